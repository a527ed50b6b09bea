// The library. It imports nothing from Node, so it runs in a browser too; files and threads are in node.ts.

export { PHYSICS_VERSION, UNITS_PER_BLOCK } from '../assembly/abi/units.js';
export { type Sphere, ticksToCollision, velocitiesAfterCollision } from './analytic/collision.js';
export {
  distanceAfter,
  type Flight,
  type Forces,
  type Order,
  terminalVelocity,
  ticksToTerminal,
  velocityAfter,
} from './analytic/flight.js';
export { apexOf, ticksToFall, velocityToReach } from './analytic/inverses.js';
export { getPreset, type Preset, type PresetName, type PresetOptions, presetNames } from './analytic/presets.js';
export { type ErrorPlace, type FieldPath, InputError } from './core/errors.js';
export type { Vector } from './core/vector.js';
export type { VectorLike } from './core/vector-like.js';
export { type EntityState, type Face, type RemovalCause, STATE_CODES } from './engine/entities/codes.js';
export type { EntityFields, SpawnFields, SpawnFieldsLike } from './engine/entities/fields.js';
export type { SensorFields, SensorFieldsLike, SensorMoveOptions } from './engine/entities/sensor-fields.js';
export type { Components } from './engine/simulation/components.js';
export type { Counters } from './engine/simulation/counters.js';
export type {
  ExplodeEvent,
  ImpactEvent,
  PairEvent,
  PushedEvent,
  RemovedEvent,
  SensorEvent,
  SplashEvent,
  StateEvent,
  WorldEvent,
} from './engine/simulation/events.js';
export type { WorldOptions } from './engine/simulation/options.js';
export type { BlockMap } from './engine/voxels/block-map.js';
export type { ShapeBox } from './engine/voxels/catalogue.js';
export type { BlockOverride } from './engine/voxels/materials.js';
export type { MapTurn } from './engine/voxels/turn-block.js';
export type { FieldChanges } from './engine/world/changing.js';
export type { Checkpoint } from './engine/world/checkpoint.js';
export type { Explosion, ExplosionHit, RadialImpulse } from './engine/world/explosions.js';
export type { Handles } from './engine/world/population.js';
export type { Preview } from './engine/world/preview.js';
export type { RaycastHit, RaycastOptions } from './engine/world/raycast.js';
export type { EntityView, FloatArray } from './engine/world/reading.js';
export type { SectionData, SectionStates } from './engine/world/sections.js';
export type { SpawnGroup } from './engine/world/spawning.js';
export type { Controls } from './engine/world/steering.js';
export type { StoredFields } from './engine/world/stored-fields.js';
export type { WaitingEntity } from './engine/world/waiting.js';
export { createWorld, type World } from './engine/world/world.js';
export type { RegionFolder } from './formats/maps/anvil.js';
export { type MapCut, type ReadMapOptions, readAnvilFolder, readMap } from './formats/maps/read-map.js';
export { type MapSummary, summariseMap } from './formats/maps/summary.js';
export { type Fall, type FallOptions, type FallState, fall } from './tools/fall.js';
export type { LawCheck } from './tools/verify/law-check.js';
export { type VerifyResult, verifyLaws } from './tools/verify/laws.js';
