// From what a host says of new entities to a table of them. All is checked before any of them exists.

import * as z from 'zod';
import { Report } from '../../../assembly/abi/entity.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { describeAt, InputError, underField } from '../../core/errors.js';
import { anchorOf, withinFrame } from '../../core/frames.js';
import { quickCheckOf } from '../../core/quick-check.js';
import { checked, mapping } from '../../core/schema.js';
import { toUnits } from '../../core/units.js';
import { AXES, type Axis, perAxis, type Vector } from '../../core/vector.js';
import { withLists } from '../../core/vector-like.js';
import { type Body, bodyOf, contactOf, presetOf, warnOfRounding } from '../entities/body.js';
import { RULE_CODES, reachOfRule } from '../entities/codes.js';
import { COLUMN_NAMES, POSITION, VELOCITY } from '../entities/columns.js';
import { blankTable, type EntityTable, setValue } from '../entities/entity-table.js';
import { FIELDS, VECTOR_COMPONENTS } from '../entities/field-table.js';
import {
  type EntityFields,
  entityFieldsSchema,
  type SpawnFields,
  type SpawnFieldsLike,
  spawnSchema,
  VECTOR_FIELDS,
} from '../entities/fields.js';
import { setPlace } from '../entities/places.js';
import { checkInRange, isInRange } from '../voxels/terrain.js';
import { checkList, checkNumbers } from './lists.js';
import type { WorldState } from './state.js';

/** Entities that are alike but for what the arrays say. Those hold x, y and z for each in turn, or one tag. */
export interface SpawnGroup extends Omit<SpawnFieldsLike, 'position'> {
  readonly positions: ArrayLike<number>;
  /** In place of `velocity`. */
  readonly velocities?: ArrayLike<number>;
  /** In place of `tag`. */
  readonly tags?: ArrayLike<number>;
}

/** New entities, and the warnings that they bring if they come to be. */
export interface Arrivals {
  readonly table: EntityTable;
  readonly warnings: Map<string, string>;
}

const checkListedFields = quickCheckOf(spawnSchema);
export const checkSpawnFields = (fields: unknown) => checkListedFields(withLists(fields, VECTOR_FIELDS));

const GROUP_REMEDY = 'Give x, y and z for each entity in turn, and one tag for each.';

const unchecked = z.custom<ArrayLike<number>>().optional();
const { position: _position, ...sharedFields } = entityFieldsSchema.shape;
const groupSchema = mapping({ positions: unchecked, velocities: unchecked, tags: unchecked, ...sharedFields });

export function storedBody({ game, terrain, simulation }: WorldState, fields: SpawnFields): Body {
  const body = bodyOf(fields, game);
  checkInRange(fields.position, terrain.origin, 'position', reachOfRule(body.contact));
  if (fields.ignore !== undefined) simulation.sensors.named(fields.ignore, 'ignore');
  body.reports |= Report.Events;
  const place = perAxis((axis) => body[POSITION[axis]] - terrain.origin[axis] * UNITS_PER_BLOCK);
  body.anchor = anchorOf(place[0], place[2]);
  [body.x, body.y, body.z] = withinFrame(place, body.anchor);
  body.birthTick = simulation.storedTick(body.birthTick);
  body.expiryTick = simulation.storedTick(body.expiryTick);
  return body;
}

export function noteRounding(fields: EntityFields, warnings: Map<string, string>): void {
  warnOfRounding(fields, (field, warning) => {
    if (!warnings.has(field)) warnings.set(field, describeAt({ field: [field] }, warning));
  });
}

function tableOf(count: number, bodyAt: (row: number) => Body): EntityTable {
  const table = count === 0 ? blankTable(0) : { count, columns: bodyAt(0) };
  for (let row = 1; row < count; row++) {
    const body = bodyAt(row);
    for (const column of COLUMN_NAMES) setValue(table, column, row, body[column]);
  }
  return table;
}

function checkedBody(world: WorldState, fields: unknown, warnings: Map<string, string>): Body {
  const given = checkSpawnFields(fields);
  noteRounding(given, warnings);
  return storedBody(world, given);
}

export function arrivalOf(world: WorldState, fields: SpawnFieldsLike): Arrivals {
  const warnings = new Map<string, string>();
  return { table: { count: 1, columns: checkedBody(world, fields, warnings) }, warnings };
}

function listedArrivals(world: WorldState, list: readonly SpawnFieldsLike[]): Arrivals {
  const warnings = new Map<string, string>();
  world.population.checkRoom(list.length, list.length);
  const bodyAt = (row: number) => underField(['entities', row], () => checkedBody(world, list[row], warnings));
  return { table: tableOf(list.length, bodyAt), warnings };
}

function groupArrivals(world: WorldState, group: SpawnGroup): Arrivals {
  const { positions = [], velocities, tags, ...shared } = checked(groupSchema, withLists(group, VECTOR_FIELDS));
  checkList(group.positions, 'positions', 'numbers');
  const count = Math.ceil(positions.length / AXES.length);
  const { origin } = world.terrain;
  const vectorAt = (values: ArrayLike<number>, row: number): Vector =>
    perAxis((axis) => values[AXES.length * row + axis]);
  world.population.checkRoom(count, count);
  checkNumbers(positions, 'positions', AXES.length * count, VECTOR_COMPONENTS.position, GROUP_REMEDY);
  for (const [field, each] of [
    ['velocity', velocities],
    ['tag', tags],
  ] as const) {
    if (each !== undefined && shared[field] !== undefined)
      throw new InputError('cannot be given beside a value for each entity. Keep one of the two.', { field: [field] });
  }
  if (velocities !== undefined)
    checkNumbers(velocities, 'velocities', AXES.length * count, VECTOR_COMPONENTS.velocity, GROUP_REMEDY);
  if (tags !== undefined) checkNumbers(tags, 'tags', count, FIELDS.tag.schema, GROUP_REMEDY);
  const reach = reachOfRule(RULE_CODES[contactOf(shared, presetOf(shared, world.game))]);
  for (let row = 0; row < count; row++) {
    if (!isInRange(vectorAt(positions, row), origin, reach))
      underField(['positions', AXES.length * row], () =>
        checkInRange(vectorAt(positions, row), origin, undefined, reach),
      );
  }
  const warnings = new Map<string, string>();
  noteRounding(shared, warnings);
  const bodyAt = (row: number) =>
    storedBody(world, { ...shared, position: origin, ...(velocities && { velocity: vectorAt(velocities, row) }) });
  // A launch adds to each velocity, and thrust follows it.
  const isPlain = (shared.speed ?? shared.yaw ?? shared.pitch ?? presetOf(shared, world.game).thrust) === undefined;
  const table =
    velocities && !isPlain
      ? tableOf(count, bodyAt)
      : ({ count, columns: storedBody(world, { ...shared, position: origin }) } as EntityTable);
  const columnOf = (valueAt: (row: number) => number) => new Int32Array(count).map((_, row) => valueAt(row));
  const places = {
    x: new Int32Array(count),
    y: new Int32Array(count),
    z: new Int32Array(count),
    anchor: new Int32Array(count),
  };
  const unitsAt = (row: number, axis: Axis) =>
    toUnits(positions[AXES.length * row + axis]) - origin[axis] * UNITS_PER_BLOCK;
  for (let row = 0; row < count; row++) setPlace(places, row, unitsAt(row, 0), unitsAt(row, 1), unitsAt(row, 2));
  Object.assign(table.columns, places);
  if (velocities && isPlain)
    for (const axis of AXES)
      table.columns[VELOCITY[axis]] = columnOf((row) => toUnits(velocities[AXES.length * row + axis]));
  if (tags) table.columns.tag = Int32Array.from(tags);
  return { table, warnings };
}

export function arrivalsOf(world: WorldState, entities: readonly SpawnFieldsLike[] | SpawnGroup): Arrivals {
  return Array.isArray(entities) ? listedArrivals(world, entities) : groupArrivals(world, entities as SpawnGroup);
}

/** Returns the first handle. */
export function admit(world: WorldState, { table, warnings }: Arrivals): number {
  const firstId = world.population.add(table);
  world.expectEventsOf(table.count);
  for (const [field, warning] of warnings) if (!world.warnings.has(field)) world.warnings.set(field, warning);
  return firstId;
}
