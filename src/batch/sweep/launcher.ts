// Flies a batch of launches to their ends. Those that meet nothing but terrain are lanes of one world. Where other
// entities may hit or push one, a batch is one launch, among those.

import type { MessagePort } from 'node:worker_threads';
import { State } from '../../../assembly/abi/entity.js';
import { MilestoneWord, NO_TARGET } from '../../../assembly/abi/milestone.js';
import { RecordType, RecordWord } from '../../../assembly/abi/record.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { AXES, type UnitBox, unionOf } from '../../core/vector.js';
import { BLANK_BODY } from '../../engine/entities/body.js';
import { type Columns, POSITION, VELOCITY } from '../../engine/entities/columns.js';
import { bodyAt, coordinateAt, placeAt, setPlace } from '../../engine/entities/places.js';
import { unknownSensor } from '../../engine/entities/sensor-names.js';
import { Workspace } from '../../engine/kernel/workspace.js';
import { FIRST_SLOT } from '../../engine/simulation/entity-store.js';
import { sceneFrom } from '../../engine/simulation/scene.js';
import type { Sensor } from '../../engine/simulation/sensors.js';
import { Simulation } from '../../engine/simulation/simulation.js';
import { spawnSpan } from '../../engine/simulation/spawn-groups.js';
import { stepOnGpu } from '../gpu/stepper.js';
import { BodyMaker } from './bodies.js';
import { gapBetween, isMeasurable, SURE_MISS_UNITS } from './miss.js';
import type { OpenPlan } from './plan.js';
import type { Launches, Stage } from './stages.js';

/** Their columns fit a processor's cache. */
const LANE_COUNT = 1024;
/** Between slices of so much work, a sweep on the calling thread notices Ctrl-C. */
const SLICE_ENTITY_TICKS = 1 << 19;
/** Each change of terrain clears the cache of free space, so a varied terrain gets only 2^8 pages of it, which are 3 MB. */
const VARIED_CACHE_BITS = 8;

const LAUNCH_COLUMNS = [...POSITION, 'anchor', ...VELOCITY] as const;

type LaunchColumn = (typeof LAUNCH_COLUMNS)[number];

function columnsOf(make: (name: LaunchColumn) => Int32Array): Pick<Columns, LaunchColumn> {
  return Object.fromEntries(LAUNCH_COLUMNS.map((name) => [name, make(name)])) as Columns;
}

function sliceTicksOf({ company }: Stage, batch: Int32Array): number {
  return Math.ceil(SLICE_ENTITY_TICKS / (batch.length + 100 * (company?.count ?? 0)));
}

/** By slot. Valid until the next batch. */
export interface Flights {
  /** The launch in each slot from FIRST_SLOT on. */
  readonly launches: Int32Array;
  readonly stage: Stage;
  readonly columns: Columns;
  /** Where each launch started, by its index. */
  readonly starts: Columns;
  /** By their rows in the kernel. */
  readonly sensors: readonly Sensor[];
  /** `MilestoneWord.Count` words for each. */
  readonly milestones: Int32Array;
  /** The records of the type `Unmodelled`, by the index of the launch. Those of its company count as its own. */
  readonly unmodelled: ReadonlyMap<number, readonly Int32Array[]>;
  /** The least misses that were too long for the kernel to measure, in units. */
  readonly longLeastMisses?: ReadonlyMap<number, number>;
}

export class Launcher {
  private readonly table: Workspace;
  private readonly bodies: BodyMaker;
  private readonly unmodelled = new Map<number, Int32Array[]>();
  /** How the present batch started, by the index of the launch. It has only the LAUNCH_COLUMNS. */
  private starts = columnsOf(() => new Int32Array());
  private slotCount = 0;
  private stage: Stage | undefined;
  private targetRow = NO_TARGET;

  private constructor(
    private readonly simulation: Simulation,
    private readonly plan: OpenPlan,
  ) {
    simulation.kernel.onRecords = (records) => this.keepUnmodelled(records);
    this.table = new Workspace(simulation.kernel);
    this.bodies = new BodyMaker(plan.variation, simulation.scene.origin);
  }

  static async create(plan: OpenPlan): Promise<Launcher> {
    return new Launcher(await Simulation.create(sceneFrom(plan.stages.world.terrain), () => {}), plan);
  }

  /** Flies all the launches to their ends, and yields them a batch at a time, in any order. */
  async *fly(launches: Launches, pause: () => Promise<void>, port?: MessagePort): AsyncGenerator<Flights> {
    for (const [stage, batch] of this.batchesOf(launches, port ? Infinity : LANE_COUNT))
      yield await this.flyBatch(stage, launches, batch, pause, port);
  }

  /** Gives x, y and z in units, for each of the rising `ticks`, for each launch. One that has ended stays where it did. */
  async trace(launches: Launches, ticks: readonly number[], pause: () => Promise<void>): Promise<Float64Array> {
    const { simulation } = this;
    const places = new Float64Array(3 * ticks.length * launches.count);
    for (const [stage, batch] of this.batchesOf(launches, LANE_COUNT)) {
      this.load(stage, launches, batch);
      for (const [sample, tick] of ticks.entries()) {
        const sliceTicks = sliceTicksOf(stage, batch);
        if (tick - simulation.tick > sliceTicks) await simulation.stepTo(tick, sliceTicks, pause);
        else simulation.step(tick - simulation.tick);
        const { columns } = simulation.store;
        for (let index = 0; index < batch.length; index++)
          for (const axis of AXES)
            places[3 * (batch[index] * ticks.length + sample) + axis] = coordinateAt(columns, FIRST_SLOT + index, axis);
      }
      await pause();
    }
    return places;
  }

  private *batchesOf(launches: Launches, laneCount: number): Generator<[Stage, Int32Array]> {
    for (const [stage, sharing] of this.plan.stages.sort(launches)) {
      const size = Math.min(stage.company || stage.spawnsWatched ? 1 : laneCount, sharing.length);
      for (let first = 0; first < sharing.length; first += size) yield [stage, sharing.subarray(first, first + size)];
    }
  }

  private async flyBatch(
    stage: Stage,
    launches: Launches,
    batch: Int32Array,
    pause: () => Promise<void>,
    port?: MessagePort,
  ): Promise<Flights> {
    const { simulation } = this;
    const { ticks } = stage;
    const count = batch.length;
    const seeksLeastMiss = this.plan.variation.data.sweep.goal === 'enter';
    const table = () => this.table.take((FIRST_SLOT + count) * MilestoneWord.Count);
    const begin = () => {
      this.load(stage, launches, batch);
      simulation
        .syncTerrainAndSensors()
        .beginMilestones(table().byteOffset, FIRST_SLOT + count, this.targetRow, seeksLeastMiss);
    };
    begin();
    const following = { table, targetRow: this.targetRow, seeksLeastMiss };
    if (port) await stepOnGpu(port, simulation, { firstSlot: FIRST_SLOT, count, ticks, following, pause });
    else await simulation.stepTo(ticks, sliceTicksOf(stage, batch), pause);
    simulation.kernel.exports.finishMilestones();
    const unmeasured = seeksLeastMiss ? this.unmeasuredSlots(table(), count) : [];
    let longLeastMisses: Map<number, number> | undefined;
    if (unmeasured.length > 0) {
      begin();
      longLeastMisses = await this.traceLeastMisses(unmeasured, ticks, pause);
      await simulation.stepTo(ticks, sliceTicksOf(stage, batch), pause);
      simulation.kernel.exports.finishMilestones();
    }
    simulation.noteFinalFaults();
    const { unmodelled } = this;
    return {
      launches: batch,
      stage,
      columns: simulation.store.columns,
      starts: this.starts as Columns,
      sensors: simulation.sensors.rows,
      milestones: table(),
      unmodelled,
      longLeastMisses,
    };
  }

  private get target(): UnitBox {
    return this.simulation.sensors.rows[this.targetRow].box as UnitBox;
  }

  private enter(stage: Stage): void {
    const { simulation } = this;
    const { target } = this.plan.variation.data.sweep;
    if (stage.terrain.grid !== simulation.scene.grid.data)
      simulation.useScene(sceneFrom(stage.terrain), VARIED_CACHE_BITS);
    if (stage.sensors !== this.stage?.sensors) {
      simulation.sensors.replace(
        stage.sensors.filter(({ name, onEnter, box }) => box && (name === target || onEnter !== 'report')),
      );
      const row = simulation.sensors.rows.findIndex(({ name }) => name === target);
      if (target !== undefined && row < 0) throw unknownSensor(target, [], 'target').under('sweep');
      this.targetRow = target === undefined ? NO_TARGET : row;
    }
    this.stage = stage;
  }

  /** Goes back to tick 0, with these launches. They take the first slots, as the kernel follows those. */
  private load(stage: Stage, launches: Launches, batch: Int32Array): void {
    const { simulation } = this;
    const { store } = simulation;
    const { watchedId, company = { firstId: 0, count: 0 } } = stage;
    this.enter(stage);
    store.reserve(FIRST_SLOT + batch.length + company.count);
    // bitecs gives out its ids in order, so the slots are one run.
    for (; this.slotCount < batch.length + company.count; this.slotCount++) store.add();
    simulation.tick = 0;
    this.unmodelled.clear();
    store.columns.state.fill(State.Vacant);
    store.adopt();
    if (stage.spawnsWatched) spawnSpan(simulation, stage, { firstId: watchedId, firstSlot: FIRST_SLOT, count: 1 });
    else this.write(launches, batch, stage);
    this.starts = columnsOf((name) => store.columns[name].slice(FIRST_SLOT, FIRST_SLOT + batch.length));
    const companyEnd = company.firstId + company.count;
    let firstSlot = FIRST_SLOT + 1;
    for (const [firstId, endId] of [
      [company.firstId, Math.min(watchedId, companyEnd)],
      [Math.max(watchedId + 1, company.firstId), companyEnd],
    ]) {
      if (endId <= firstId) continue;
      spawnSpan(simulation, stage, { firstId, firstSlot, count: endId - firstId });
      firstSlot += endId - firstId;
    }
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
      return (
        state < State.Lost && (this.stage?.company !== undefined || (state !== State.Resting && state !== State.Buried))
      );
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
      const launch = this.stage?.company || this.stage?.spawnsWatched ? 0 : records[at + RecordWord.Id];
      const kept = this.unmodelled.get(launch) ?? [];
      kept.push(records.slice(at, at + RecordWord.Count));
      this.unmodelled.set(launch, kept);
    }
  }

  private write(launches: Launches, batch: Int32Array, { company, watchedId }: Stage): void {
    const { simulation } = this;
    const count = batch.length;
    const firstId = company ? watchedId : 0;
    const starts = columnsOf(() => new Int32Array(count));
    const { velocityX, velocityY, velocityZ } = starts;
    const [originX, originY, originZ] = simulation.scene.origin.map((blocks) => blocks * UNITS_PER_BLOCK);
    let run = { start: 0, body: BLANK_BODY };
    for (let index = 0; index < count; index++) {
      // Where this gives the object that it gave last, only the position and the velocity in it have changed.
      const body = this.bodies.bodyOf(launches.valuesOf(batch[index]), launches.repeatOf(batch[index]));
      setPlace(starts, index, body.x - originX, body.y - originY, body.z - originZ);
      velocityX[index] = body.velocityX;
      velocityY[index] = body.velocityY;
      velocityZ[index] = body.velocityZ;
      if (body === run.body) continue;
      if (index > 0) simulation.write(run.body, FIRST_SLOT + run.start, index - run.start, firstId + run.start);
      run = { start: index, body };
    }
    simulation.write(run.body, FIRST_SLOT + run.start, count - run.start, firstId + run.start);
    const { columns } = simulation.store;
    for (const name of LAUNCH_COLUMNS) columns[name].set(starts[name], FIRST_SLOT);
    // Launches that share a world must not meet or push each other, but sensors still go by their layers.
    for (let slot = FIRST_SLOT; !company && slot < FIRST_SLOT + count; slot++) {
      if (columns.layers[slot] !== 0) columns.loneLayers[slot] = columns.layers[slot] ^ 1;
      columns.layers[slot] = 0;
      columns.power[slot] = 0;
    }
    simulation.admit(FIRST_SLOT, count);
  }
}
