// A whole world, or some of its entities, to bytes and back. Reading checks all, and touches no world.

import * as z from 'zod';
import { MAX_POSITION_UNITS, PHYSICS_VERSION, UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { InputError } from '../../core/errors.js';
import { formatHash } from '../../core/hash.js';
import { MAX_ENTITY_IDS, MAX_SENSORS, MAX_SIZE_BLOCKS, REACH_BLOCKS } from '../../core/limits.js';
import { checked, integerIn, listOf, mapping, ticksSchema, vectorOf } from '../../core/schema.js';
import { toUnits } from '../../core/units.js';
import { AXES, type Vector } from '../../core/vector.js';
import { type EntityTable, valueAt } from '../entities/entity-table.js';
import { layersSchema } from '../entities/field-table.js';
import { onEnterSchema } from '../entities/sensor-fields.js';
import { sensorNameSchema } from '../entities/sensor-names.js';
import { ANY_INT32 } from '../entities/state-columns.js';
import type { FormerBody } from '../simulation/former-bodies.js';
import { gameSchema, seedSchema, worldOptionsSchema } from '../simulation/options.js';
import { plainSensor, type Sensor } from '../simulation/sensors.js';
import { blockPositionSchema } from '../voxels/options.js';
import { Terrain } from '../voxels/terrain.js';
import { damaged, Reader, sensible, Writer } from './bytes.js';
import { readEntities, writeEntities } from './entities.js';
import { readSections, type SavedTerrain, writeSections } from './sections.js';

/** All of a world's state but its entities and its blocks. */
export interface WorldHeader {
  readonly game: string;
  readonly seed: number;
  readonly tick: number;
  readonly nextId: number;
  /** The sum of the hashes of the entities that have ended and gone. */
  readonly endedHash: bigint;
  readonly sensors: readonly Sensor[];
  readonly formerBodies?: readonly FormerBody[];
}

export interface Snapshot extends WorldHeader {
  readonly terrain: Terrain;
  readonly entities: EntityTable;
}

const REACH_UNITS = REACH_BLOCKS * UNITS_PER_BLOCK;
const corner = vectorOf(integerIn(-REACH_UNITS, REACH_UNITS)).refine(([, y]) => Math.abs(y) <= MAX_POSITION_UNITS);
const boxSchema = mapping({ low: corner, high: corner }).refine(({ low, high }) =>
  AXES.every((axis) => low[axis] < high[axis]),
);
const sensorSchema = mapping({
  name: sensorNameSchema,
  onEnter: onEnterSchema,
  box: boxSchema.optional(),
  former: boxSchema.optional(),
  start: boxSchema.optional(),
  mask: layersSchema.optional(),
}).refine(({ box, former }) => box ?? former);

const int32 = integerIn(...ANY_INT32);
const side = integerIn(0, toUnits(MAX_SIZE_BLOCKS));
const formerBodySchema = z.tuple([int32, side, side, int32, int32, int32, int32]);

const worldHeaderSchema = mapping({
  physicsVersion: z.number(),
  options: worldOptionsSchema.extend({ game: gameSchema, seed: seedSchema }),
  tick: ticksSchema,
  nextId: integerIn(0, MAX_ENTITY_IDS),
  endedHash: z.string().regex(/^[0-9a-f]{16}$/),
  sensors: listOf(sensorSchema).refine(({ length }) => length <= 2 * MAX_SENSORS),
  formerBodies: listOf(formerBodySchema).optional(),
});

const entitiesHeaderSchema = mapping({ physicsVersion: z.number(), origin: blockPositionSchema });

/** Uses `entities` up. */
export function writeSnapshot({
  game,
  seed,
  tick,
  nextId,
  endedHash,
  sensors,
  formerBodies,
  terrain,
  entities,
}: Omit<Snapshot, 'terrain'> & { terrain: SavedTerrain }): Uint8Array {
  const writer = new Writer();
  const { ground, origin, blocks, unloaded } = terrain.options;
  writer.json({
    physicsVersion: PHYSICS_VERSION,
    options: { game, seed, ground, origin, blocks, unloaded },
    tick,
    nextId,
    endedHash: formatHash(endedHash),
    sensors: sensors.map(plainSensor),
    formerBodies: formerBodies?.length ? formerBodies : undefined,
  });
  writeEntities(writer, entities, tick);
  writeSections(writer, terrain);
  return writer.finish('snapshot');
}

export function readSnapshot(bytes: unknown): Snapshot {
  const reader = new Reader(bytes, 'snapshot');
  const json = reader.json();
  const { options, tick, nextId, endedHash, sensors, formerBodies } = sensible(() => checked(worldHeaderSchema, json));
  const { game, seed, ...terrainOptions } = options;
  const terrain = sensible(() => new Terrain(terrainOptions, game));
  const entities = readEntities(reader, tick);
  if (entities.count > 0 && valueAt(entities.columns.id, entities.count - 1) >= nextId)
    throw damaged('an entity has a handle that was never given out');
  readSections(reader, terrain);
  reader.end();
  return { game, seed, tick, nextId, endedHash: BigInt(`0x${endedHash}`), sensors, formerBodies, terrain, entities };
}

/** Uses `entities` up. */
export function writeExport(entities: EntityTable, tick: number, origin: Vector): Uint8Array {
  const writer = new Writer();
  writer.json({ physicsVersion: PHYSICS_VERSION, origin });
  writeEntities(writer, entities, tick);
  return writer.finish('entities');
}

/** For a world at this tick and origin. */
export function readExport(bytes: unknown, tick: number, origin: Vector): EntityTable {
  const reader = new Reader(bytes, 'entities');
  const json = reader.json();
  const header = sensible(() => checked(entitiesHeaderSchema, json));
  if (AXES.some((axis) => header.origin[axis] !== origin[axis])) {
    const problem = `is from a world with origin [${header.origin.join(', ')}], and this one has [${origin.join(', ')}]`;
    throw new InputError(`${problem}. Create both with the same origin.`);
  }
  const entities = readEntities(reader, tick);
  reader.end();
  return entities;
}
