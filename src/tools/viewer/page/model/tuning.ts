// What the sliders change: fields of a scenario's entries, in its data and in its text.

import { isMap, parseDocument, stringify } from 'yaml';
import { toBlocks } from '../../../../core/units.js';
import type { Vector } from '../../../../core/vector.js';
import type { Body } from '../../../../engine/entities/body.js';
import { fieldOf } from '../../../../engine/entities/fields.js';
import { contactRulesOf, type EntityGroup } from '../../../../engine/entities/groups.js';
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

export function knobValue({ column, sign }: Knob, body: Body): number {
  return toBlocks(sign * body[column] + 0);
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

function editedYaml(text: string, tuning: Tuning): string {
  const document = parseDocument(text, { merge: true });
  for (const [index, changes] of tuning.entries()) {
    const entry = document.getIn(['entities', index]);
    if (!isMap(entry)) continue;
    for (const [field, value] of Object.entries(changes))
      entry.set(field, typeof value === 'number' ? value : document.createNode(value, { flow: true }));
  }
  return document.toString({ lineWidth: 0 });
}

/** It keeps the comments, unless aliases would carry a change to where it does not belong. */
export function tunedText(text: string, tuning: Tuning): string {
  if (tuning.every((changes) => Object.keys(changes).length === 0)) return text;
  const read = (each: string) => new ScenarioDocument('', each).read() as ScenarioData;
  const wanted = tunedData(read(text), tuning);
  if (text.trimStart().startsWith('{')) return `${JSON.stringify(wanted, null, 2)}\n`;
  const edited = editedYaml(text, tuning);
  return JSON.stringify(read(edited)) === JSON.stringify(wanted)
    ? edited
    : stringify(wanted, { aliasDuplicateObjects: false });
}
