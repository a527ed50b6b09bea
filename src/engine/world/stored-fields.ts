// The way back from an entity's columns to the fields that `spawn` takes. It follows the table of fields, so a new field
// with one column needs nothing here.

import * as z from 'zod';
import { Switch } from '../../../assembly/abi/game.js';
import { DEFAULT_GAME } from '../../analytic/game-version.js';
import { type PresetName, presetNames } from '../../analytic/presets.js';
import { toBlocks, vectorToBlocks } from '../../core/units.js';
import { perAxis, type Vector } from '../../core/vector.js';
import { type Body, bodyOf, presetOf } from '../entities/body.js';
import { RULE_NAMES, type RuleName } from '../entities/codes.js';
import { ACCELERATION, type ColumnName, type Columns, VELOCITY } from '../entities/columns.js';
import { type EntityFields, FIELD_NAMES, type FieldName, fieldOf, type SpawnFields } from '../entities/fields.js';
import { placeAt } from '../entities/places.js';
import { timesOf } from './clocks.js';
import type { WorldState } from './state.js';

/** An entity's fields as `spawn` takes them, with lists for vectors. */
export interface StoredFields extends SpawnFields {
  preset: PresetName;
  velocity: Vector;
  contact: RuleName;
}

const columnsOf = (name: FieldName) => Object.keys(fieldOf(name).columns ?? {}) as ColumnName[];

/** The columns that say what an entity is, as opposed to where it is, how fast and how old. */
export const TRAIT_COLUMNS: readonly ColumnName[] = [
  ...FIELD_NAMES.flatMap(columnsOf).filter((name) => name !== 'ignoringAges'),
  ...ACCELERATION,
  'pointRadius',
  'kind',
  'switches',
];

export function isUsedBy(contact: RuleName, name: FieldName): boolean {
  return fieldOf(name).rules?.includes(contact) ?? true;
}

/** The inverse of a field's one column, which holds the code of a name or a multiple of a number. */
function decoderOf(name: FieldName): (stored: number) => unknown {
  const { schema, columns = {} } = fieldOf(name);
  const encode = Object.values(columns)[0].encode as (value: unknown) => number;
  if (schema instanceof z.ZodEnum) return (stored) => schema.options.find((option) => encode(option) === stored);
  return (stored) => stored / encode(1);
}

const PLAIN_FIELDS = FIELD_NAMES.filter(
  (name) => columnsOf(name).length === 1 && name !== 'collisionMask' && name !== 'ignoreTicks',
).map((name) => ({ name, column: columnsOf(name)[0], decode: decoderOf(name) }));

const presetBodies = new Map<string, readonly (readonly [PresetName, Body])[]>();

/** An entity does not keep the name of its preset. This is the one of its kind that it differs from least. */
function nearestPreset(columns: Columns, slot: number, game: string): PresetName {
  const bodies = presetBodies.get(game) ?? presetNames(game).map((preset) => [preset, bodyOf({ preset }, game)]);
  presetBodies.set(game, bodies);
  const fallsSlowly = columns.switches[slot] & Switch.SlowFalling;
  let [nearest, fewest]: [PresetName | undefined, number] = [undefined, Infinity];
  for (const [preset, body] of bodies) {
    if (body.kind !== columns.kind[slot] || fallsSlowly & ~body.switches) continue;
    const differences = TRAIT_COLUMNS.filter((name) => body[name] !== columns[name][slot]).length;
    if (differences < fewest) [nearest, fewest] = [preset, differences];
  }
  // An imported entity may be of a kind that this world's game lacks.
  return nearest ?? (game === DEFAULT_GAME ? 'ball' : nearestPreset(columns, slot, DEFAULT_GAME));
}

function forcesOf(columns: Columns, slot: number, hasThrust: boolean): EntityFields {
  // Any gravity that is given would hold on the way up too.
  if (columns.switches[slot] & Switch.SlowFalling) return {};
  const [x, y, z] = perAxis((axis) => toBlocks(columns[ACCELERATION[axis]][slot]));
  return hasThrust || x !== 0 || z !== 0 ? { acceleration: [x, y, z] } : { gravity: 0 - y };
}

/** A point has a size only if it collides. */
function sizeOf({ halfWidth, height, pointRadius }: Columns, slot: number): EntityFields['size'] {
  if (halfWidth[slot] !== 0) return [toBlocks(2 * halfWidth[slot]), toBlocks(height[slot])];
  return toBlocks(2 * pointRadius[slot]) || undefined;
}

export function fieldsAt({ simulation, terrain, game }: WorldState, slot: number): StoredFields {
  const { columns } = simulation.store;
  const at = (name: ColumnName) => columns[name][slot];
  const preset = nearestPreset(columns, slot, game);
  const collideEntities = (at('layers') | at('mask')) !== 0;
  const isIgnored = ([low, high]: readonly number[]) => low === at('ignoredLow') && high === at('ignoredHigh');
  const all: EntityFields = {
    preset,
    position: vectorToBlocks(placeAt(columns, slot), terrain.origin),
    velocity: perAxis((axis) => toBlocks(at(VELOCITY[axis]))),
    ...forcesOf(columns, slot, presetOf({ preset }, game).thrust !== undefined),
    drag: { horizontal: toBlocks(at('horizontalDrag')), vertical: toBlocks(at('verticalDrag')) },
    size: sizeOf(columns, slot),
    collideEntities,
    collisionLayers: at('layers') || at('loneLayers') ^ 1,
    collisionMask: collideEntities ? at('mask') : undefined,
    ignore: at('ignoredLow')
      ? simulation.sensors.inOrder.find(({ key, box }) => box && isIgnored(key))?.name
      : undefined,
    ...timesOf(columns, slot, simulation.tick),
  };
  for (const { name, column, decode } of PLAIN_FIELDS) (all as Record<string, unknown>)[name] = decode(at(column));
  const fields: Record<string, unknown> = {};
  for (const name of FIELD_NAMES)
    if (all[name] !== undefined && isUsedBy(RULE_NAMES[at('contact')], name)) fields[name] = all[name];
  return fields as unknown as StoredFields;
}
