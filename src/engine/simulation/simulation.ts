import { Counter } from '../../../assembly/abi/counters.js';
import { NEVER_TICK, UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { coarseBoxAround, middleOf } from '../../core/frames.js';
import { AXES, perAxis, type UnitBox, type Vector } from '../../core/vector.js';
import type { Body } from '../entities/body.js';
import { COLUMN_INDEX, COLUMN_NAMES } from '../entities/columns.js';
import { bodyAt, placeRow } from '../entities/places.js';
import { BOX_WORDS, putBox } from '../kernel/boxes.js';
import type { KernelExports } from '../kernel/exports.js';
import { Kernel, type RecordListener } from '../kernel/kernel.js';
import { Workspace } from '../kernel/workspace.js';
import { addEdit, type Edit } from '../voxels/edits.js';
import { EntityStore } from './entity-store.js';
import { FormerBodies } from './former-bodies.js';
import type { Scene } from './scene.js';
import { SensorMirror, SensorSet } from './sensors.js';
import { type TerrainImage, TerrainMirror } from './terrain-mirror.js';

/** Covers the overhang of any shape, and the gap across which the widest collider leans on a wall. */
const EDIT_MARGIN_BLOCKS = 2;

/**
 * A kernel with its terrain, its sensors and its entities, in slots and units, trusting its caller. It is the one
 * engine under both a live `World` and the chunks of a batch.
 */
export class Simulation {
  readonly store: EntityStore;
  readonly sensors = new SensorSet();
  readonly formerBodies = new FormerBodies();
  sensorMirror: SensorMirror;
  tick = 0;
  /** Entities learn of edits only at a step, so a block that came and went between two steps did nothing. */
  unreviewedEdits: Edit[] = [];
  /** The lists of a live world's bulk reads. `slotList` must hold only slots, as the next read tries them again. */
  slotList: Workspace;
  idList: Workspace;
  private terrainMirror: TerrainMirror;
  private workspace: Workspace;

  private constructor(
    public kernel: Kernel,
    public scene: Scene,
  ) {
    this.terrainMirror = new TerrainMirror(kernel, scene);
    this.sensorMirror = new SensorMirror(kernel);
    this.store = new EntityStore(kernel);
    this.workspace = new Workspace(kernel);
    this.slotList = new Workspace(kernel);
    this.idList = new Workspace(kernel);
  }

  static async create(scene: Scene, onRecords: RecordListener): Promise<Simulation> {
    return new Simulation(await Kernel.load(onRecords), scene);
  }

  /** The entities must be replaced too, as their clear boxes are those of the old terrain. */
  useScene(scene: Scene, maxCacheBits?: number): void {
    this.terrainMirror.dispose();
    this.terrainMirror = new TerrainMirror(this.kernel, scene, maxCacheBits);
    this.scene = scene;
    scene.grid.takeEdits();
  }

  /** A WebAssembly memory never shrinks. So once most of it has been freed, everything moves to a new kernel. */
  releaseWastedMemory(): void {
    this.syncTerrain();
    if (!this.kernel.heap.isMostlyWasted) return;
    this.kernel = this.kernel.successor();
    this.terrainMirror = new TerrainMirror(this.kernel, this.scene);
    this.sensorMirror = new SensorMirror(this.kernel);
    this.workspace = new Workspace(this.kernel);
    this.slotList = new Workspace(this.kernel);
    this.idList = new Workspace(this.kernel);
    this.store.moveTo(this.kernel);
  }

  /** `syncTerrain`, with the sensors too. Only ticks need those, and copying them costs as much as they are many. */
  syncTerrainAndSensors(): KernelExports {
    this.sensorMirror.copy(this.sensors);
    return this.syncTerrain();
  }

  /** The kernel's functions, once it has the terrain as it now is. */
  syncTerrain(): KernelExports {
    const { exports } = this.kernel;
    if (!this.scene.grid.hasChanges) return exports;
    this.terrainMirror.copyChanges();
    for (const edit of this.scene.grid.takeEdits()) {
      if (!edit.onlyClears) exports.forgetBoxes(...edit.low, ...edit.high);
      addEdit(this.unreviewedEdits, edit);
    }
    return exports;
  }

  forgetEdits(): void {
    this.syncTerrain();
    this.unreviewedEdits = [];
  }

  /** Writes one body into a run of slots, with rising ids. They come to life with `admit`. */
  write(body: Body, firstSlot: number, count: number, firstId: number): void {
    const row = this.workspace.take(COLUMN_NAMES.length);
    row.set(Object.values(body));
    this.adaptRow(row, body);
    this.kernel.exports.writeRows(firstSlot, firstSlot + count, firstId, row.byteOffset);
  }

  /** Writes one entity, from what each column is to hold, and brings it to life. */
  admitRow(slot: number, row: Int32Array): void {
    const exports = this.syncForAdmission();
    this.workspace.take(row.length).set(row);
    // A plain call would tie the optimised code to this one kernel, and the next world would have it all compiled again.
    exports.admitRow.call(undefined, slot, this.tick, this.workspace.address);
  }

  /** What a clock's column holds for a body's value. The store counts birth and expiry from tick 0. */
  storedTick(ticksFromNow: number): number {
    return Math.min(this.tick + ticksFromNow, NEVER_TICK);
  }

  /** Gives a row with a body's values the place and the clocks that the store holds for it. */
  adaptRow(row: Int32Array, body: Body): void {
    placeRow(row, body, this.scene.origin);
    row[COLUMN_INDEX.birthTick] = this.storedTick(body.birthTick);
    row[COLUMN_INDEX.expiryTick] = this.storedTick(body.expiryTick);
  }

  /** Goes to another tick, once the store holds the entities of that tick. */
  jumpTo(tick: number): void {
    this.store.adopt();
    this.tick = tick;
  }

  /** `areClear` says that none is inside a block. */
  admit(firstSlot: number, count: number, areClear = false): void {
    this.syncForAdmission().admit(firstSlot, firstSlot + count, this.tick, areClear);
  }

  /** What comes before a step's first tick: entities learn of sensors that they are in, and of edits. */
  beginStep(): void {
    this.syncTerrainAndSensors();
    const { sensors } = this;
    this.senseTeleports(this.store.slotsEnd, sensors.hasMoved);
    this.formerBodies.replace();
    sensors.settle();
    if (this.unreviewedEdits.length > 0) this.reviewEdits();
  }

  /** Tells the entities of the attached store which sensors they have entered and left since the last step. */
  senseTeleports(slotsEnd: number, haveSensorsMoved: boolean): void {
    this.formerBodies.lend(this.kernel, this.workspace);
    this.kernel.exports.senseTeleports(slotsEnd, this.tick, haveSensorsMoved);
  }

  /** Returns the entity-ticks spent awake. */
  step(ticks: number): number {
    if (ticks === 0) return 0;
    this.beginStep();
    const awakeBefore = this.kernel.countOf(Counter.AwakeTicks);
    this.kernel.exports.step(this.store.slotsEnd, this.tick, this.tick + ticks);
    this.tick += ticks;
    return this.kernel.countOf(Counter.AwakeTicks) - awakeBefore;
  }

  /** Steps up to `tick` in slices with a pause after each, or in one once all sleep. */
  async stepTo(tick: number, sliceTicks: number, pause: () => Promise<void>): Promise<void> {
    for (let allSleep = false; this.tick < tick; await pause())
      allSleep = this.step(Math.min(allSleep ? Infinity : sliceTicks, tick - this.tick)) === 0;
  }

  terrainImage(): TerrainImage {
    this.syncTerrain();
    return this.terrainMirror.image();
  }

  /** The slots of the living entities that touch a box, in no order. */
  findInBox(box: UnitBox): Int32Array {
    const list = this.workspace.take(this.store.slotsEnd);
    const { low, high } = coarseBoxAround(box);
    const near = list.subarray(0, this.kernel.exports.findInBox(this.store.slotsEnd, list.byteOffset, ...low, ...high));
    return near.filter((slot) => {
      const body = bodyAt(this.store.columns, slot);
      return AXES.every((axis) => body.low[axis] <= box.high[axis] && box.low[axis] <= body.high[axis]);
    });
  }

  /** The low corner, in units, of a block that a waiting entity needs. */
  findAwaited(slot: number): Vector | undefined {
    const exports = this.syncTerrain();
    if (!exports.findAwaited(slot, this.workspace.take(BOX_WORDS).byteOffset)) return undefined;
    const corner = this.workspace.take(BOX_WORDS);
    return perAxis((axis) => corner[axis] + middleOf(this.store.columns.anchor[slot], axis));
  }

  /** The sum of the hashes of the entities in these slots. */
  hash(firstSlot = 0, slotsEnd = this.store.slotsEnd): bigint {
    return this.kernel.exports.hashSlots(firstSlot, slotsEnd, this.tick, this.kernel.hashKeys.address);
  }

  hashOf(slots: ArrayLike<number>): bigint {
    const list = this.workspace.take(slots.length);
    list.set(slots);
    return this.kernel.exports.hashListed(list.byteOffset, slots.length, this.tick, this.kernel.hashKeys.address);
  }

  /** Completes the column `notes` with the faults that show in where entities are now. */
  noteFinalFaults(): void {
    this.kernel.exports.noteFinalFaults(this.store.slotsEnd);
  }

  private syncForAdmission(): KernelExports {
    // A new entity's clear box knows whether a sensor is near. If any has moved, the next step looks again anyway.
    if (!this.sensors.hasMoved) this.sensorMirror.copy(this.sensors);
    return this.syncTerrain();
  }

  private reviewEdits(): void {
    const filling = this.unreviewedEdits.filter(({ onlyClears }) => !onlyClears);
    const edits = [...filling, ...this.unreviewedEdits.splice(0).filter(({ onlyClears }) => onlyClears)];
    const words = this.workspace.take(edits.length * BOX_WORDS);
    for (const [index, { low, high }] of edits.entries()) {
      putBox(
        words,
        index * BOX_WORDS,
        coarseBoxAround({
          low: perAxis((axis) => (low[axis] - EDIT_MARGIN_BLOCKS) * UNITS_PER_BLOCK),
          high: perAxis((axis) => (high[axis] + EDIT_MARGIN_BLOCKS) * UNITS_PER_BLOCK),
        }),
      );
    }
    this.kernel.exports.reviewEdits(this.store.slotsEnd, this.tick, words.byteOffset, edits.length, filling.length);
  }
}
