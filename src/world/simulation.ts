import { Column } from '../../assembly/contract/entity.js';
import { NEVER_TICK, UNITS_PER_BLOCK } from '../../assembly/contract/units.js';
import { AXES, type Vector } from '../core/vector.js';
import type { Body } from '../entities/body.js';
import { Kernel, type RecordListener } from '../kernel/kernel.js';
import type { VoxelGrid } from '../voxels/grid.js';
import type { Material } from '../voxels/materials.js';
import { EntityStore } from './entity-store.js';
import { TerrainMirror } from './terrain-mirror.js';

export interface Scene {
  readonly origin: Vector;
  readonly grid: VoxelGrid;
  readonly materials: readonly Material[];
}

/**
 * A kernel with its terrain and its entities, in slots and units, trusting its caller. It is the one
 * engine under both a live `World` and the chunks of a batch.
 */
export class Simulation {
  readonly store: EntityStore;
  tick = 0;
  private readonly mirror: TerrainMirror;

  private constructor(
    private readonly kernel: Kernel,
    readonly scene: Scene,
  ) {
    this.mirror = new TerrainMirror(kernel, scene.grid, scene.materials);
    this.store = new EntityStore(kernel);
  }

  static async create(scene: Scene, onRecords: RecordListener): Promise<Simulation> {
    return new Simulation(await Kernel.load(onRecords), scene);
  }

  /** Writes one body into a run of slots, with rising ids. They come to life with `admit`. */
  write(body: Body, firstSlot: number, count: number, firstId: number): void {
    const { columns } = this.store;
    for (let column = 0; column < Column.Count; column++) {
      const value = this.storedValue(column, body[column]);
      if (count === 1) columns[column][firstSlot] = value;
      else columns[column].fill(value, firstSlot, firstSlot + count);
    }
    for (let index = 0; index < count; index++) columns[Column.Id][firstSlot + index] = firstId + index;
  }

  /** What a column holds for a body's value. */
  storedValue(column: number, value: number): number {
    if (column === Column.ExpiryTick) return Math.min(this.tick + value, NEVER_TICK);
    const axis = column - Column.X;
    return axis >= 0 && axis < AXES.length ? value - this.scene.origin[axis] * UNITS_PER_BLOCK : value;
  }

  /** Whether the entity written in `slot` is inside a block. */
  isObstructed(slot: number): boolean {
    return this.kernel.exports.isObstructed(slot) !== 0;
  }

  /** `areClear` says that `isObstructed` has passed them all. */
  admit(firstSlot: number, count: number, areClear = false): void {
    this.copyTerrain();
    this.kernel.exports.admit(firstSlot, firstSlot + count, areClear);
  }

  /** Returns the entity-ticks spent awake. */
  step(ticks: number): number {
    if (ticks === 0) return 0;
    this.copyTerrain();
    const { exports } = this.kernel;
    // Entities learn of edits only here, so a block that came and went between two steps did nothing.
    for (const { low, high } of this.scene.grid.takeEdits()) exports.disturb(this.store.slotsEnd, ...low, ...high);
    const awakeEntityTicks = exports.step(this.store.slotsEnd, this.tick, this.tick + ticks);
    this.tick += ticks;
    return Number(awakeEntityTicks);
  }

  /** The sum of the hashes of the entities in these slots. */
  hash(firstSlot = 0, slotsEnd = this.store.slotsEnd): bigint {
    return this.kernel.exports.hashSlots(firstSlot, slotsEnd);
  }

  /** Completes `Column.Notes` with the faults that show in where entities are now. */
  noteFinalFaults(): void {
    this.kernel.exports.noteFinalFaults(this.store.slotsEnd);
  }

  private copyTerrain(): void {
    if (this.scene.grid.hasChanges) this.mirror.copyChanges();
  }
}
