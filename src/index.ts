// The library. It imports nothing from Node, so it runs in a browser too; files and threads are in node.ts.
export { PHYSICS_VERSION, UNITS_PER_BLOCK } from '../assembly/contract/units.js';
export { type FieldPath, InputError, type Place } from './core/errors.js';
export type { Vector } from './core/vector.js';
export type { EntityState, Face } from './entities/codes.js';
export { type Fall, type FallOptions, type FallState, fall } from './entities/fall.js';
export type { EntityFields, SpawnFields } from './entities/fields.js';
export { type Sphere, ticksToCollision, velocitiesAfterCollision } from './laws/collision.js';
export {
  distanceAfter,
  type Flight,
  type Forces,
  ORDERS,
  type Order,
  terminalVelocity,
  ticksToTerminal,
  velocityAfter,
} from './laws/flight.js';
export { apexOf, ticksToFall, velocityToReach } from './laws/inverses.js';
export { getPreset, type Preset, type PresetName, type PresetOptions, presetNames } from './laws/presets.js';
export type { RegionFolder } from './maps/anvil.js';
export { type MapCut, type ReadMapOptions, readMap, readWorldMap } from './maps/read-map.js';
export { type MapSummary, summariseMap } from './maps/summary.js';
export type { LawCheck } from './verify/law-check.js';
export { type LawReport, verifyLaws } from './verify/laws.js';
export type { BlockMap } from './voxels/block-map.js';
export type { ShapeBox } from './voxels/catalogue.js';
export type { BlockOverride } from './voxels/materials.js';
export type { Components } from './world/components.js';
export type { ImpactEvent, PairEvent, WorldEvent } from './world/events.js';
export type { WorldOptions } from './world/options.js';
export { createWorld, type EntityView, type World } from './world/world.js';
