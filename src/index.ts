// The library. It imports nothing from Node, so it runs in a browser too; files and threads are in node.ts.
export { PHYSICS_VERSION, UNITS_PER_BLOCK } from '../assembly/contract/units.js';
export { type ErrorPlace, type FieldPath, InputError } from './core/errors.js';
export type { Vector } from './core/vector.js';
export { type EntityState, type Face, STATE_CODES } from './entities/codes.js';
export { type Fall, type FallOptions, type FallState, fall } from './entities/fall.js';
export type { EntityFields, SpawnFields } from './entities/fields.js';
export type { SensorFields } from './entities/sensor-fields.js';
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
export { type MapCut, type ReadMapOptions, readAnvilFolder, readMap } from './maps/read-map.js';
export { type MapSummary, summariseMap } from './maps/summary.js';
export type { Components } from './simulation/components.js';
export type { ImpactEvent, PairEvent, SensorEvent, StateEvent, WorldEvent } from './simulation/events.js';
export type { WorldOptions } from './simulation/options.js';
export type { LawCheck } from './verify/law-check.js';
export { type VerifyResult, verifyLaws } from './verify/laws.js';
export type { BlockMap } from './voxels/block-map.js';
export type { ShapeBox } from './voxels/catalogue.js';
export type { BlockOverride } from './voxels/materials.js';
export type { MapTurn } from './voxels/turn-block.js';
export type { Checkpoint } from './world/checkpoint.js';
export type { Handles } from './world/population.js';
export type { Preview } from './world/preview.js';
export type { RadialImpulse } from './world/pushes.js';
export type { RaycastHit, RaycastOptions } from './world/raycast.js';
export type { EntityView, FloatArray } from './world/reading.js';
export type { SectionData } from './world/sections.js';
export type { SpawnGroup } from './world/spawning.js';
export { createWorld, type World } from './world/world.js';
