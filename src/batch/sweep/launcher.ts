// Flies a batch of launches to their ends. Those that meet nothing but terrain are lanes of one world. Where other
// entities may hit or push one, a batch is one launch, among those as they were at the start.

import type { MessagePort } from 'node:worker_threads';
import { State } from '../../../assembly/abi/entity.js';
import { MilestoneWord, NO_TARGET } from '../../../assembly/abi/milestone.js';
import { RecordType, RecordWord } from '../../../assembly/abi/record.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { type UnitBox, unionOf } from '../../core/vector.js';
import { BLANK_BODY, type Body } from '../../engine/entities/body.js';
import { type Columns, POSITION, VELOCITY } from '../../engine/entities/columns.js';
import { type EntityTable, scatter } from '../../engine/entities/entity-table.js';
import { bodyAt, placeAt, setPlace } from '../../engine/entities/places.js';
import { unknownSensor } from '../../engine/entities/sensor-names.js';
import { Workspace } from '../../engine/kernel/workspace.js';
import { FIRST_SLOT } from '../../engine/simulation/entity-store.js';
import { sceneFrom } from '../../engine/simulation/scene.js';
import { Simulation } from '../../engine/simulation/simulation.js';
import type { SweepData } from '../../formats/scenario/sweep/schema.js';
import { stepOnGpu } from '../gpu/stepper.js';
import { gapBetween, isMeasurable, SURE_MISS_UNITS } from './miss.js';
import type { LaunchWorld } from './scene-snapshot.js';

/** Their columns fit a processor's cache. */
const LANE_COUNT = 1024;
/** Between slices of so much work, a sweep on the calling thread notices Ctrl-C. */
const SLICE_ENTITY_TICKS = 1 << 19;

const LAUNCH_COLUMNS = [...POSITION, 'anchor', ...VELOCITY] as const;

function startsFor(count: number): Pick<Columns, (typeof LAUNCH_COLUMNS)[number]> {
  return Object.fromEntries(LAUNCH_COLUMNS.map((name) => [name, new Int32Array(count)])) as Columns;
}

export interface BodySource {
  /** Where this gives the object that it gave last, only the position and the velocity in it have changed. */
  bodyOf(launch: number): Body;
}

/** By slot. Valid until the next launch. */
export interface Flights {
  readonly columns: Columns;
  /** `MilestoneWord.Count` words for each. */
  readonly milestones: Int32Array;
  /** The records of the type `Unmodelled`, by the index of the launch. Those of its company count as its own. */
  readonly unmodelled: ReadonlyMap<number, readonly Int32Array[]>;
  /** The least misses that were too long for the kernel to measure, in units. */
  readonly longLeastMisses?: ReadonlyMap<number, number>;
}

export class Launcher {
  /** For how many launches it has made room. */
  batchSize = 0;
  private readonly table: Workspace;
  private readonly otherSlots: Int32Array;
  private readonly unmodelled = new Map<number, Int32Array[]>();
  /** How the present batch started, by the index of the launch. It has only the LAUNCH_COLUMNS. */
  private starts = startsFor(0);

  private constructor(
    private readonly simulation: Simulation,
    private readonly others: EntityTable,
    private readonly targetRow: number,
    private readonly wantsLeastMiss: boolean,
  ) {
    simulation.kernel.onRecords = (records) => this.keepUnmodelled(records);
    this.table = new Workspace(simulation.kernel);
    this.makeRoom(others.count === 0 ? LANE_COUNT : 1);
    this.otherSlots = Int32Array.from({ length: others.count }, () => simulation.store.add());
  }

  static async create({ terrain, sensors, others }: LaunchWorld, { target, goal }: SweepData): Promise<Launcher> {
    const simulation = await Simulation.create(sceneFrom(terrain), () => {});
    const mattering = sensors.filter(({ name, onEnter, box }) => box && (name === target || onEnter !== 'report'));
    simulation.sensors.replace(mattering);
    const targetRow = simulation.sensors.rows.findIndex(({ name }) => name === target);
    if (target !== undefined && targetRow < 0) throw unknownSensor(target, [], 'target');
    return new Launcher(simulation, others, target === undefined ? NO_TARGET : targetRow, goal === 'enter');
  }

  /** The launches' slots are one run, so this cannot follow other entities. */
  makeRoom(launches: number): void {
    const { store } = this.simulation;
    store.reserve(FIRST_SLOT + launches + this.others.count);
    for (; this.batchSize < launches; this.batchSize++) store.add();
  }

  async fly(
    source: BodySource,
    firstLaunch: number,
    count: number,
    ticks: number,
    pause: () => Promise<void>,
    port?: MessagePort,
  ): Promise<Flights> {
    const { simulation, others } = this;
    const table = () => this.table.take((FIRST_SLOT + count) * MilestoneWord.Count);
    const sliceTicks = Math.ceil(SLICE_ENTITY_TICKS / (count + 100 * others.count));
    const following = { table, targetRow: this.targetRow, seeksLeastMiss: this.wantsLeastMiss };
    this.load(source, firstLaunch, count);
    if (port) await stepOnGpu(port, simulation, { firstSlot: FIRST_SLOT, count, ticks, following, pause });
    else await simulation.stepTo(ticks, sliceTicks, pause);
    simulation.kernel.exports.finishMilestones();
    const unmeasured = this.wantsLeastMiss ? this.unmeasuredSlots(table(), count) : [];
    let longLeastMisses: Map<number, number> | undefined;
    if (unmeasured.length > 0) {
      this.load(source, firstLaunch, count);
      longLeastMisses = await this.traceLeastMisses(unmeasured, ticks, pause);
      await simulation.stepTo(ticks, sliceTicks, pause);
      simulation.kernel.exports.finishMilestones();
    }
    simulation.noteFinalFaults();
    return { columns: simulation.store.columns, milestones: table(), unmodelled: this.unmodelled, longLeastMisses };
  }

  private get target(): UnitBox {
    return this.simulation.sensors.rows[this.targetRow].box as UnitBox;
  }

  /** Goes back to tick 0, with these launches. */
  private load(source: BodySource, firstLaunch: number, count: number): void {
    const { simulation, others } = this;
    const { store } = simulation;
    const slotsEnd = FIRST_SLOT + count;
    simulation.tick = 0;
    this.unmodelled.clear();
    store.columns.state.fill(State.Vacant);
    this.write(source, firstLaunch, count);
    // Launches that share a world must not meet or push each other.
    if (others.count === 0) for (const column of [store.columns.layers, store.columns.power]) column.fill(0);
    scatter(others, store.columns, this.otherSlots);
    store.adopt();
    simulation.admit(FIRST_SLOT, count);
    simulation
      .syncTerrainAndSensors()
      .beginMilestones(
        this.table.take(slotsEnd * MilestoneWord.Count).byteOffset,
        slotsEnd,
        this.targetRow,
        this.wantsLeastMiss,
      );
  }

  /** The launches whose least miss the kernel may have cut short. */
  private unmeasuredSlots(milestones: Int32Array, count: number): number[] {
    const slots: number[] = [];
    for (let slot = FIRST_SLOT; slot < FIRST_SLOT + count; slot++) {
      if (milestones[slot * MilestoneWord.Count + MilestoneWord.LeastMiss] < SURE_MISS_UNITS) continue;
      const start = placeAt(this.starts as Columns, slot - FIRST_SLOT);
      const flight = unionOf({ low: start, high: start }, bodyAt(this.simulation.store.columns, slot));
      if (!isMeasurable(unionOf(flight, this.target))) slots.push(slot);
    }
    return slots;
  }

  /** Steps one tick at a time for as long as any of the slots may move. */
  private async traceLeastMisses(
    slots: readonly number[],
    ticks: number,
    pause: () => Promise<void>,
  ): Promise<Map<number, number>> {
    const { simulation, target } = this;
    const missOf = (slot: number) => gapBetween(bodyAt(simulation.store.columns, slot), target);
    const mayMove = (slot: number) => {
      const state = simulation.store.columns.state[slot];
      return state < State.Lost && (this.others.count > 0 || (state !== State.Resting && state !== State.Buried));
    };
    const misses = new Map(slots.map((slot) => [slot, missOf(slot)]));
    for (let moving = slots; moving.length > 0 && simulation.tick < ticks; moving = moving.filter(mayMove)) {
      await pause();
      simulation.step(1);
      for (const slot of moving) misses.set(slot, Math.min(misses.get(slot) as number, missOf(slot)));
    }
    return misses;
  }

  private keepUnmodelled(records: Int32Array): void {
    for (let at = 0; at < records.length; at += RecordWord.Count) {
      if (records[at + RecordWord.Type] !== RecordType.Unmodelled) continue;
      const launch = this.others.count === 0 ? records[at + RecordWord.Id] : 0;
      const kept = this.unmodelled.get(launch) ?? [];
      kept.push(records.slice(at, at + RecordWord.Count));
      this.unmodelled.set(launch, kept);
    }
  }

  private write(source: BodySource, firstLaunch: number, count: number): void {
    const { simulation } = this;
    const starts = startsFor(count);
    const { velocityX, velocityY, velocityZ } = starts;
    const [originX, originY, originZ] = simulation.scene.origin.map((blocks) => blocks * UNITS_PER_BLOCK);
    let run = { start: 0, body: BLANK_BODY };
    for (let index = 0; index < count; index++) {
      const body = source.bodyOf(firstLaunch + index);
      setPlace(starts, index, body.x - originX, body.y - originY, body.z - originZ);
      velocityX[index] = body.velocityX;
      velocityY[index] = body.velocityY;
      velocityZ[index] = body.velocityZ;
      if (body === run.body) continue;
      if (index > 0) simulation.write(run.body, FIRST_SLOT + run.start, index - run.start, run.start);
      run = { start: index, body };
    }
    simulation.write(run.body, FIRST_SLOT + run.start, count - run.start, run.start);
    for (const name of LAUNCH_COLUMNS) simulation.store.columns[name].set(starts[name], FIRST_SLOT);
    this.starts = starts;
  }
}
