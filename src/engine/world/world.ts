// The public face of a live world. Each method checks its arguments before it changes anything.

import type { World as EcsWorld } from 'bitecs';
import { InputError } from '../../core/errors.js';
import { formatHash } from '../../core/hash.js';
import { quickCheckOf } from '../../core/quick-check.js';
import { checked, ticksSchema } from '../../core/schema.js';
import { vectorToBlocks } from '../../core/units.js';
import { type Vector, ZERO } from '../../core/vector.js';
import { asList, type VectorLike, vectorCheckOf, withLists } from '../../core/vector-like.js';
import { areMixed, MIXED_COLLIDERS } from '../entities/collider-counts.js';
import { POSITION, VELOCITY } from '../entities/columns.js';
import type { SpawnFieldsLike } from '../entities/fields.js';
import {
  type OnEnterName,
  type SensorFields,
  type SensorFieldsLike,
  type SensorMoveOptions,
  sensorSchema,
} from '../entities/sensor-fields.js';
import type { Components } from '../simulation/components.js';
import { type Counters, countersOf } from '../simulation/counters.js';
import type { WorldEvent } from '../simulation/events.js';
import { limitWarnings } from '../simulation/limit-notes.js';
import { checkedWorldOptions, type WorldOptions } from '../simulation/options.js';
import { meetingWarnings } from '../simulation/unmodelled-log.js';
import { type BlockMap, checkIsMap } from '../voxels/block-map.js';
import { blockPositionSchema } from '../voxels/options.js';
import type { MapTurn } from '../voxels/turn-block.js';
import { turnedMap, turnSchema } from '../voxels/turn-map.js';
import { type FieldChanges, setFields } from './changing.js';
import { type Checkpoint, Checkpoints } from './checkpoint.js';
import { applyRadialImpulse, type Explosion, type ExplosionHit, explode, type RadialImpulse } from './explosions.js';
import type { Handles } from './population.js';
import { type Preview, preview, rehearse } from './preview.js';
import { applyImpulse, applyImpulses, setPosition, setVelocities, setVelocity } from './pushes.js';
import { queryBox, queryRadius } from './queries.js';
import { type RaycastHit, type RaycastOptions, raycast } from './raycast.js';
import { BulkReader, type EntityView, type FloatArray, wholeViewOf } from './reading.js';
import { NOT_IN_ROSTER } from './roster.js';
import { exportEntities, importEntities, restore, snapshot } from './saving.js';
import { checkedBlock, checkSectionPosition, loadSection, type SectionData, type SectionStates } from './sections.js';
import { checkSensorName, moveSensor, moveSensors } from './sensor-moves.js';
import { Spawner } from './spawner.js';
import { admit, arrivalsOf, type SpawnGroup } from './spawning.js';
import { WorldState } from './state.js';
import { type Controls, steer } from './steering.js';
import { fieldsAt, type StoredFields } from './stored-fields.js';
import { awaitedSections, type WaitingEntity, waitingEntities } from './waiting.js';

const checkTicks = quickCheckOf(ticksSchema, 'ticks');
const checkBlockPosition = vectorCheckOf(blockPositionSchema, 'position');
const checkFrom = vectorCheckOf(blockPositionSchema, 'from');
const checkTo = vectorCheckOf(blockPositionSchema, 'to');

interface Parts {
  readonly state: WorldState;
  readonly reader: BulkReader;
  readonly spawner: Spawner;
  readonly checkpoints: Checkpoints;
}

/** A live world, in blocks and ticks. An entity's handle is its id: they count from 0, and none is used twice. */
export class World {
  #parts: Parts | undefined;

  private constructor(state: WorldState) {
    this.#parts = {
      state,
      reader: new BulkReader(state),
      spawner: new Spawner(state),
      checkpoints: new Checkpoints(state),
    };
  }

  /** @internal */
  static async create(options: WorldOptions = {}): Promise<World> {
    return new World(await WorldState.create(checkedWorldOptions(options)));
  }

  get game(): string {
    return this.#state.game;
  }

  get seed(): number {
    return this.#state.seed;
  }

  get origin(): Vector {
    return this.#state.terrain.origin;
  }

  /** Ticks stepped so far. */
  get tick(): number {
    return this.#state.simulation.tick;
  }

  /** Entities that were lost or removed in the previous call are gone after this one. */
  step(ticks = 1): void {
    this.#changing.step(checkTicks(ticks));
  }

  /** Of the whole of the last `step`, by tick, then entity, then time within the tick. */
  get events(): readonly WorldEvent[] {
    return this.#state.events;
  }

  /** The work of the last `step`. */
  get counters(): Counters {
    return countersOf(this.#state.counts);
  }

  /** About imported maps, the first time that rounding changed each coefficient, and the limits and unmodelled blocks that entities have met. */
  get warnings(): string[] {
    const { simulation, population, terrain, warnings, meetings } = this.#state;
    const notes = simulation.store.columns.notes;
    const countOf = (note: number) => population.roster.slots.filter((slot) => notes[slot] & note).length;
    return [
      ...warnings.values(),
      ...terrain.palette.warnings,
      ...limitWarnings(countOf),
      ...meetingWarnings(meetings),
      ...(areMixed(population.colliders) ? [MIXED_COLLIDERS] : []),
    ];
  }

  /** Lets go of the kernel and its memory. The world cannot be used again. */
  dispose(): void {
    this.#parts = undefined;
  }

  // Entities

  /** Returns the new entity's handle. */
  spawn(fields: SpawnFieldsLike): number {
    return this.#settled.spawner.spawn(fields);
  }

  /** The same as spawning each in turn, but all or none. Returns their handles. */
  spawnMany(entities: readonly SpawnFieldsLike[] | SpawnGroup): number[] {
    const arrivals = arrivalsOf(this.#changing, entities);
    const first = admit(this.#changing, arrivals);
    const handles = Array.from({ length: arrivals.table.count }, (_, index) => first + index);
    rehearse(this.#state, handles);
    return handles;
  }

  /** At once, and with no event. */
  remove(entity: number): void {
    this.#changing.simulation.store.remove([this.ecsIdOf(entity)]);
  }

  removeMany(entities: Handles): void {
    const { simulation, population } = this.#changing;
    simulation.store.remove(population.slotsOf(entities));
  }

  /** Changes the fields that are named, and keeps the rest. Times count from now. */
  set(entity: number, fields: FieldChanges): void {
    setFields(this.#changing, entity, fields);
  }

  /** It jumps there with the velocity that it has, through anything between. */
  setPosition(entity: number, position: VectorLike): void {
    setPosition(this.#changing, entity, position);
  }

  setVelocity(entity: number, velocity: VectorLike): void {
    setVelocity(this.#changing, entity, velocity);
  }

  /** Adds `impulse / mass` to its velocity. */
  applyImpulse(entity: number, impulse: VectorLike): void {
    applyImpulse(this.#changing, entity, impulse);
  }

  /** `values` has x, y and z for each entity in turn. It changes all or none. */
  setVelocities(entities: Handles, values: ArrayLike<number>): void {
    setVelocities(this.#changing, entities, values);
  }

  /** `values` has x, y and z for each entity in turn. It changes all or none. */
  applyImpulses(entities: Handles, values: ArrayLike<number>): void {
    applyImpulses(this.#changing, entities, values);
  }

  /** The game's explosion, at once. Blocks shield from it. Returns those that it pushed, in rising order. */
  explode(explosion: Explosion): ExplosionHit[] {
    return explode(this.#changing, explosion);
  }

  /** A push away from a point, which blocks do not shield from. Returns the entities that it pushed. */
  applyRadialImpulse(blast: RadialImpulse): number[] {
    return applyRadialImpulse(this.#changing, blast);
  }

  /** A living entity's input, which holds until the next call. */
  steer(entity: number, controls: Controls): void {
    steer(this.#changing, entity, controls);
  }

  // Reading

  has(entity: number): boolean {
    return this.#state.population.roster.slotOf(entity) !== NOT_IN_ROSTER;
  }

  /** False for one that is lost or removed, which the world still has until the next step. */
  isAlive(entity: number): boolean {
    const { population } = this.#state;
    return population.isLiving(population.roster.slotOf(entity));
  }

  get(entity: number): EntityView {
    const { simulation } = this.#state;
    return wholeViewOf(simulation, () => simulation.store.columns, this.ecsIdOf(entity), simulation.tick);
  }

  /** The fields with which `spawn` makes one like it, as it is now. Times are those that are left. */
  fieldsOf(entity: number): StoredFields {
    return fieldsAt(this.#state, this.ecsIdOf(entity));
  }

  /** All handles, in rising order. */
  get entities(): Int32Array {
    return this.#live.reader.all();
  }

  /**
   * The handles, in rising order, of those whose position, velocity or state the last step changed, or the host
   * has since the step before it. The next reading of this writes over them.
   */
  get changed(): Int32Array {
    return this.#live.reader.changed();
  }

  /** Writes x, y and z of each entity in turn. */
  readPositions(entities: Handles, into: FloatArray): void {
    this.#live.reader.vectors(entities, POSITION, this.origin, into);
  }

  readVelocities(entities: Handles, into: FloatArray): void {
    this.#live.reader.vectors(entities, VELOCITY, ZERO, into);
  }

  /** Writes one of `STATE_CODES` for each. */
  readStates(entities: Handles, into: Uint8Array): void {
    this.#live.reader.states(entities, into);
  }

  /** The bitecs world, to `query` with `components`, and to add the host's own to. */
  get ecs(): EcsWorld {
    return this.#state.simulation.store.ecs;
  }

  /** Read-only. Any call may put another array into a component. */
  get components(): Components {
    return this.#state.simulation.store.components;
  }

  /** The entity's bitecs id, which is its index in `components`. Another entity may have it later. */
  ecsIdOf(entity: number): number {
    return this.#state.population.slotOf(entity);
  }

  // Terrain. Entities notice an edit at the next step.

  /** Sets every block between two corners, both included. `block` is a name, or a number that `blockStates` knows. */
  fill(from: VectorLike, to: VectorLike, block: string | number): void {
    const state = this.#changing;
    state.terrain.fill(checkFrom(from), checkTo(to), checkedBlock(state, block));
  }

  setBlock(position: VectorLike, block: string | number): void {
    const state = this.#changing;
    const corner = checkBlockPosition(position);
    state.terrain.fill(corner, corner, checkedBlock(state, block));
  }

  getBlock(position: VectorLike): string {
    return this.#state.terrain.blockAt(checkBlockPosition(position));
  }

  /** Pastes a map with its lowest corner at `at`: by default 0, or for Anvil where it was. Its air clears what is there. */
  importMap(map: BlockMap, at?: VectorLike, turn: MapTurn = {}): void {
    checkIsMap(map);
    const turned = turnedMap(map, checked(turnSchema, turn, 'turn'));
    const { terrain, warnings } = this.#changing;
    for (const warning of terrain.paste(turned, checked(blockPositionSchema, asList(at ?? map.corner), 'at')))
      warnings.set(warning, warning);
  }

  /** `section` counts cubes of 16 blocks: a block's coordinates, each divided by 16 and rounded down. */
  loadSection(section: VectorLike, data: SectionData | SectionStates): void {
    loadSection(this.#changing, section, data);
  }

  /** Makes it what it was when the world was new, and frees its memory. */
  unloadSection(section: VectorLike): void {
    this.#changing.terrain.unloadSection(checkSectionPosition(section));
  }

  /** For each entity that is `waiting`, a section that it needs. Once that is loaded it may need another. */
  awaitedSections(): Vector[] {
    return awaitedSections(this.#state);
  }

  /** Those that wait for terrain, in rising order. It leaves out those that wait for the end of a `delay`. */
  waitingEntities(): WaitingEntity[] {
    return waitingEntities(this.#state);
  }

  // Sensors. Entities notice a change at the next step.

  /** Returns its name, by which the other calls and events know it. */
  addSensor(fields: SensorFieldsLike): string {
    const given = checked(sensorSchema, withLists(fields, ['min', 'max']));
    this.#changing.simulation.sensors.add(given, this.origin);
    return given.name;
  }

  /** It jumps there, or with `sweep` travels there through the next tick. It may change its size. */
  moveSensor(name: string, min: VectorLike, max: VectorLike, options?: SensorMoveOptions): void {
    moveSensor(this.#changing, name, min, max, options);
  }

  /** `boxes` has x, y and z of `min`, and then of `max`, for each sensor in turn. It moves all or none. */
  moveSensors(names: readonly string[], boxes: ArrayLike<number>, options?: SensorMoveOptions): void {
    moveSensors(this.#changing, names, boxes, options);
  }

  removeSensor(name: string): void {
    const { sensors } = this.#changing.simulation;
    sensors.remove(sensors.named(checkSensorName(name), 'name'));
  }

  /** In the order of their names. */
  get sensors(): (SensorFields & { onEnter: OnEnterName })[] {
    const inBlocks = (corner: Vector) => vectorToBlocks(corner, this.origin);
    return this.#state.simulation.sensors.inOrder.flatMap(({ name, box, onEnter, mask }) =>
      box
        ? [{ name, min: inBlocks(box.low), max: inBlocks(box.high), onEnter, ...(mask !== undefined && { mask }) }]
        : [],
    );
  }

  // Questions, which change nothing

  /** The first block, sensor or entity on the line, if there is any. */
  raycast(from: VectorLike, to: VectorLike, options: RaycastOptions = {}): RaycastHit | undefined {
    return raycast(this.#state, this.#live.checkpoints, from, to, options);
  }

  /** The living entities whose boxes touch this one, in rising order. */
  queryBox(min: VectorLike, max: VectorLike): number[] {
    return queryBox(this.#state, min, max);
  }

  /** The living entities whose boxes touch this sphere, in rising order. */
  queryRadius(position: VectorLike, radius: number): number[] {
    return queryRadius(this.#state, position, radius);
  }

  /** What the next ticks would do to an entity, or to one spawned with these fields, if no other got in its way. */
  preview(entity: SpawnFieldsLike | number, ticks: number): Preview {
    return preview(this.#state, entity, ticks);
  }

  // Saving, going back and comparing

  /** Of the id and whole state of every entity, or of the chosen ones. It leaves out terrain and sensors. */
  hash(entities?: Handles): string {
    const { simulation, population } = this.#state;
    if (entities === undefined) return formatHash(population.endedHash + simulation.hash());
    return formatHash(simulation.hashOf(population.slotsOf(entities)));
  }

  /** The whole world, as bytes that any later release opens. */
  snapshot(): Uint8Array {
    return snapshot(this.#changing);
  }

  /** Becomes the world of a snapshot, options included. Bad bytes are refused, and then nothing changes. */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    restore(this.#changing, snapshot);
  }

  /** A cheap snapshot, for `rollback` of this world. Given one that is no longer needed, it writes over that. */
  checkpoint(recycled?: Checkpoint): Checkpoint {
    return this.#settled.checkpoints.take(recycled);
  }

  rollback(checkpoint: Checkpoint): void {
    this.#settled.checkpoints.rollBack(checkpoint);
  }

  /** True only for the bitecs observers that a `restore` or a `rollback` calls, which may read the world but not change it. */
  get isRewinding(): boolean {
    return this.#state.isRewinding;
  }

  /** The exact state of some entities, for `importEntities` in a world with the same origin. */
  exportEntities(entities: Handles): Uint8Array {
    return exportEntities(this.#state, entities);
  }

  /** Each takes the place of the one with its handle, or is added under that handle. Returns the handles. */
  importEntities(bytes: Uint8Array | ArrayBuffer): number[] {
    return importEntities(this.#changing, bytes);
  }

  get #live(): Parts {
    if (!this.#parts) throw new InputError('this world has been disposed. Create a new one.');
    return this.#parts;
  }

  get #settled(): Parts {
    if (!this.#live.state.isRewinding) return this.#live;
    throw new InputError(
      'the world cannot be changed or saved while it goes back. Have the observer ask isRewinding first.',
    );
  }

  /** The state, for a call that changes it. */
  get #changing(): WorldState {
    return this.#settled.state;
  }

  get #state(): WorldState {
    return this.#live.state;
  }
}

export function createWorld(options?: WorldOptions): Promise<World> {
  return World.create(options);
}
