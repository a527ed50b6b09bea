import type { World as EcsWorld } from 'bitecs';
import { Column, Report, State } from '../../assembly/contract/entity.js';
import { describeAt, InputError, underField } from '../core/errors.js';
import { formatHash } from '../core/hash.js';
import { MAX_COLLIDERS, MAX_ENTITY_IDS, MAX_LIVE_ENTITIES, MAX_TICKS } from '../core/limits.js';
import { checked, integerIn } from '../core/schema.js';
import { toBlocks } from '../core/units.js';
import { perAxis, type Vector } from '../core/vector.js';
import { grouped, quoted } from '../core/words.js';
import { bodyOf, warnOfRounding } from '../entities/body.js';
import { type EntityState, STATE_NAMES } from '../entities/codes.js';
import { type SpawnFields, spawnSchema } from '../entities/fields.js';
import { DEFAULT_GAME } from '../laws/presets.js';
import type { BlockMap } from '../voxels/block-map.js';
import { VoxelGrid } from '../voxels/grid.js';
import { blockNameSchema, blockPositionSchema } from '../voxels/options.js';
import { checkInRange, Terrain } from '../voxels/terrain.js';
import type { Components } from './components.js';
import { EventLog, type WorldEvent } from './events.js';
import { limitWarnings } from './limit-notes.js';
import { type WorldOptions, worldOptionsSchema } from './options.js';
import { Simulation } from './simulation.js';

const ticksSchema = integerIn(0, MAX_TICKS);

/** In blocks and ticks. */
export interface EntityView {
  readonly position: Vector;
  readonly velocity: Vector;
  readonly state: EntityState;
  readonly bounces: number;
  readonly tag: number;
}

interface Parts {
  readonly terrain: Terrain;
  readonly simulation: Simulation;
  readonly log: EventLog;
}

/** A live world. An entity's handle is its id: they count from 0, and none is used twice. */
export class World {
  #parts: Parts | undefined;
  readonly #slots = new Map<number, number>();
  readonly #warnings = new Map<string, string>();
  #nextId = 0;
  #colliderCount = 0;
  #events: readonly WorldEvent[] | undefined;
  /** Entities that have ended stay in the hash, as their last rows stay in a run's table. */
  #endedHash = 0n;

  private constructor(
    parts: Parts,
    readonly game: string,
    readonly seed: number,
  ) {
    this.#parts = parts;
  }

  static async create(options: WorldOptions = {}): Promise<World> {
    const { game = DEFAULT_GAME, seed = 0, ...terrainOptions } = checked(worldOptionsSchema, options);
    const terrain = new Terrain(terrainOptions);
    const log = new EventLog();
    const simulation: Simulation = await Simulation.create({ ...terrain.data, grid: terrain.grid }, (records) =>
      log.take(records, simulation.store.columns),
    );
    return new World({ terrain, simulation, log }, game, seed);
  }

  /** Ticks stepped so far. */
  get tick(): number {
    return this.#live.simulation.tick;
  }

  get origin(): Vector {
    return this.#live.terrain.origin;
  }

  /** Of the whole of the last `step`, by tick, then entity, then time within the tick. */
  get events(): readonly WorldEvent[] {
    const { log, simulation } = this.#live;
    this.#events ??= log.toEvents(simulation.scene);
    return this.#events;
  }

  /** About imported maps, the first time that rounding changed each coefficient, and limits that entities have met. */
  get warnings(): string[] {
    const { columns } = this.#live.simulation.store;
    const slots = [...this.#slots.values()];
    const countOf = (note: number) => slots.filter((slot) => columns[Column.Notes][slot] & note).length;
    return [...this.#warnings.values(), ...limitWarnings(countOf)];
  }

  /** The bitecs world, to `query` with `components`. */
  get ecs(): EcsWorld {
    return this.#live.simulation.store.ecs;
  }

  /** Read-only, and valid until the next call that changes the world. */
  get components(): Components {
    return this.#live.simulation.store.components;
  }

  /** Sets every block between two corners, both included. Entities notice at the next step. */
  fill(from: Vector, to: Vector, block: string): void {
    const corners = [checked(blockPositionSchema, from, 'from'), checked(blockPositionSchema, to, 'to')] as const;
    this.#live.terrain.fill(...corners, checked(blockNameSchema, block, 'block'));
  }

  setBlock(position: Vector, block: string): void {
    const corner = checked(blockPositionSchema, position, 'position');
    this.#live.terrain.fill(corner, corner, checked(blockNameSchema, block, 'block'));
  }

  /** Pastes a map with its lowest corner at `at`: by default 0, or for Anvil where it was. Its air clears what is there. */
  importMap(map: BlockMap, at?: Vector): void {
    if (!(map?.grid instanceof VoxelGrid))
      throw new InputError('is no map. Use what readMap gives.', { field: ['map'] });
    const warnings = this.#live.terrain.paste(map, checked(blockPositionSchema, at ?? map.corner, 'at'));
    for (const warning of warnings) this.#warnings.set(warning, warning);
  }

  getBlock(position: Vector): string {
    return this.#live.terrain.blockAt(checked(blockPositionSchema, position, 'position'));
  }

  /** Returns the new entity's handle. */
  spawn(fields: SpawnFields): number {
    const { simulation } = this.#live;
    const given = checked(spawnSchema, fields);
    const body = bodyOf(given, this.game);
    underField(['position'], () => checkInRange(given.position, this.origin));
    if (this.#slots.size === MAX_LIVE_ENTITIES || this.#nextId === MAX_ENTITY_IDS) {
      const limits = `${grouped(MAX_LIVE_ENTITIES)} entities at once and ${grouped(MAX_ENTITY_IDS)} in all`;
      throw new InputError(`a world holds at most ${limits}. Remove some, or run a scenario as a batch.`);
    }
    if (body[Column.Layers] !== 0 && this.#colliderCount === MAX_COLLIDERS) {
      const problem = `at most ${grouped(MAX_COLLIDERS)} entities of a world collide with each other. Remove some.`;
      throw new InputError(problem, { field: ['collideEntities'] });
    }
    if (body[Column.Layers] !== 0) this.#colliderCount++;
    warnOfRounding(given, (field, warning) => {
      if (!this.#warnings.has(field)) this.#warnings.set(field, describeAt({ field: [field] }, warning));
    });
    body[Column.Reports] |= Report.Events;
    const slot = simulation.store.add();
    simulation.write(body, slot, 1, this.#nextId);
    simulation.admit(slot, 1);
    this.#slots.set(this.#nextId, slot);
    return this.#nextId++;
  }

  /** Entities that were lost or removed in the previous call are gone after this one. */
  step(ticks = 1): void {
    const { simulation, log } = this.#live;
    if (this.tick + checked(ticksSchema, ticks, 'ticks') > MAX_TICKS) {
      throw new InputError(`a world lasts at most ${grouped(MAX_TICKS)} ticks. Start a new one.`, { field: ['ticks'] });
    }
    log.forEachEnded((slot, id) => {
      if (!this.has(id)) return;
      this.#endedHash += simulation.hash(slot, slot + 1);
      this.remove(id);
    });
    log.count = 0;
    this.#events = undefined;
    simulation.step(ticks);
  }

  has(entity: number): boolean {
    return this.#slots.has(entity);
  }

  get(entity: number): EntityView {
    const slot = this.indexOf(entity);
    const { columns } = this.#live.simulation.store;
    return {
      position: perAxis((axis) => toBlocks(columns[Column.X + axis][slot], this.origin[axis])),
      velocity: perAxis((axis) => toBlocks(columns[Column.VelocityX + axis][slot])),
      state: STATE_NAMES[columns[Column.State][slot] - State.Moving],
      bounces: columns[Column.Bounces][slot],
      tag: columns[Column.Tag][slot],
    };
  }

  /** The entity's bitecs id, which is its index in `components`. Another entity may have it later. */
  indexOf(entity: number): number {
    const slot = this.#slots.get(entity);
    if (slot !== undefined) return slot;
    const problem = `${quoted(entity)} is not in this world: it has ended, was removed, or never existed. Ask has() first.`;
    throw new InputError(problem, { field: ['entity'] });
  }

  /** At once, and with no event. */
  remove(entity: number): void {
    const { store } = this.#live.simulation;
    const slot = this.indexOf(entity);
    if (store.columns[Column.Layers][slot] !== 0) this.#colliderCount--;
    store.remove(slot);
    this.#slots.delete(entity);
  }

  /** Of every entity's id and whole state, and not of the terrain. */
  hash(): string {
    return formatHash(this.#endedHash + this.#live.simulation.hash());
  }

  /** Lets go of the kernel and its memory. The world cannot be used again. */
  dispose(): void {
    this.#parts = undefined;
    this.#events = undefined;
    this.#slots.clear();
  }

  get #live(): Parts {
    if (!this.#parts) throw new InputError('this world has been disposed. Create a new one.');
    return this.#parts;
  }
}

export function createWorld(options?: WorldOptions): Promise<World> {
  return World.create(options);
}
