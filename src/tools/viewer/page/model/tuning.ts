// What the sliders change: fields of a scenario's entries, in its data and in its text.

import { isMap, parseDocument, stringify } from 'yaml';
import { toBlocks } from '../../../../core/units.js';
import type { Vector } from '../../../../core/vector.js';
import { fieldOf } from '../../../../engine/entities/fields.js';
import { contactRulesOf, type EntityGroup, valuesIn } from '../../../../engine/entities/groups.js';
import { isRange } from '../../../../engine/entities/ranges.js';
import { ScenarioDocument } from '../../../../formats/scenario/document.js';
import type { EntityEntry, ScenarioData } from '../../../../formats/scenario/schema.js';

export const KNOBS = [
  { field: 'gravity', label: 'Gravity', most: 0.1, step: 0.0005, column: 'accelerationY', sign: -1 },
  { field: 'drag', label: 'Drag', most: 0.1, step: 0.0005, column: 'verticalDrag', sign: 1 },
  { field: 'restitution', label: 'Restitution', most: 1, step: 0.01, column: 'restitution', sign: 1 },
  { field: 'bounceFriction', label: 'Bounce friction', most: 1, step: 0.01, column: 'bounceFriction', sign: 1 },
  { field: 'groundDrag', label: 'Ground friction', most: 1, step: 0.01, column: 'groundDrag', sign: 1 },
] as const;

export type Knob = (typeof KNOBS)[number];

/** For each entry, the fields that take the place of its own. */
export type Tuning = readonly EntityEntry[];

/** The game's rule has no restitution or friction to tune. Giving one would put the entity under another rule. */
export function canTune({ field }: Knob, group: EntityGroup): boolean {
  return contactRulesOf(group).every((rule) => fieldOf(field).rules?.includes(rule) ?? true);
}

/** Every number in a field, be that a range or a pair. */
function numbersIn(value: unknown): number[] {
  return typeof value === 'number' ? [value] : Object.values(value ?? {}).flatMap(numbersIn);
}

/** The least and the greatest value that any entity of these groups can have. */
export function spanOf({ field, column, sign }: Knob, groups: readonly EntityGroup[]): readonly [number, number] {
  let [least, greatest] = [Infinity, -Infinity];
  const include = (value: number) => {
    [least, greatest] = [Math.min(least, value), Math.max(greatest, value)];
  };
  for (const group of groups) {
    for (const units of valuesIn(group, column)) include(toBlocks(sign * units + 0));
    if (field === 'drag') for (const units of valuesIn(group, 'horizontalDrag')) include(toBlocks(units));
    const drawn = group.fields?.[field];
    if (isRange(drawn)) numbersIn(drawn).forEach(include);
    const acceleration = group.fields?.acceleration;
    if (field === 'gravity' && isRange(acceleration))
      for (const end of [acceleration.min, acceleration.max]) include(0 - end[1]);
  }
  return [least, greatest];
}

/** An entry cannot have both gravity and an acceleration. */
export function changeOf({ field }: Knob, value: number, { acceleration }: EntityEntry): EntityEntry {
  if (field !== 'gravity' || !acceleration) return { [field]: value };
  const pulled = (vector: Vector): Vector => [vector[0], 0 - value, vector[2]];
  return {
    acceleration: isRange(acceleration)
      ? { min: pulled(acceleration.min), max: pulled(acceleration.max) }
      : pulled(acceleration),
  };
}

export function tunedData(data: ScenarioData, tuning: Tuning): ScenarioData {
  return { ...data, entities: data.entities.map((entry, index) => ({ ...entry, ...tuning[index] })) };
}

function editedYaml(text: string, tuning: Tuning, ticks: number | undefined): string {
  const document = parseDocument(text, { merge: true });
  if (ticks !== undefined) document.set('ticks', ticks);
  for (const [index, changes] of tuning.entries()) {
    const entry = document.getIn(['entities', index]);
    if (!isMap(entry)) continue;
    for (const [field, value] of Object.entries(changes))
      entry.set(field, typeof value === 'number' ? value : document.createNode(value, { flow: true }));
  }
  return document.toString({ lineWidth: 0 });
}

/** `ticks` takes the place of the file's. It keeps the comments, unless aliases would carry a change to where it does not belong. */
export function tunedText(text: string, tuning: Tuning, ticks?: number): string {
  if (ticks === undefined && tuning.every((changes) => Object.keys(changes).length === 0)) return text;
  const read = (each: string) => new ScenarioDocument('', each).read() as ScenarioData;
  const wanted = { ...tunedData(read(text), tuning), ...(ticks !== undefined && { ticks }) };
  if (text.trimStart().startsWith('{')) return `${JSON.stringify(wanted, null, 2)}\n`;
  const edited = editedYaml(text, tuning, ticks);
  return JSON.stringify(read(edited)) === JSON.stringify(wanted)
    ? edited
    : stringify(wanted, { aliasDuplicateObjects: false });
}
