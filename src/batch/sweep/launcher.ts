// Flies a batch of launches to their ends. Those that meet nothing but terrain are lanes of one world. Where other
// entities may hit or push one, a batch is one launch, among those as they were at the start.

import type { MessagePort } from 'node:worker_threads';
import { State } from '../../../assembly/abi/entity.js';
import { MilestoneWord, NO_TARGET } from '../../../assembly/abi/milestone.js';
import { RecordType, RecordWord } from '../../../assembly/abi/record.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { BLANK_BODY, type Body } from '../../engine/entities/body.js';
import { type Columns, POSITION, VELOCITY } from '../../engine/entities/columns.js';
import { type EntityTable, scatter } from '../../engine/entities/entity-table.js';
import { unknownSensor } from '../../engine/entities/sensor-names.js';
import { Workspace } from '../../engine/kernel/workspace.js';
import { FIRST_SLOT } from '../../engine/simulation/entity-store.js';
import { sceneFrom } from '../../engine/simulation/scene.js';
import { Simulation } from '../../engine/simulation/simulation.js';
import type { SweepData } from '../../formats/scenario/sweep/schema.js';
import { stepOnGpu } from '../gpu/stepper.js';
import type { LaunchWorld } from './scene-snapshot.js';

/** Their columns fit a processor's cache. */
const LANE_COUNT = 1024;
/** Between slices of so much work, a sweep on the calling thread notices Ctrl-C. */
const SLICE_ENTITY_TICKS = 1 << 19;

const LAUNCH_COLUMNS = [...POSITION, ...VELOCITY];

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
}

export class Launcher {
  /** For how many launches it has made room. */
  batchSize = 0;
  private readonly table: Workspace;
  private readonly otherSlots: Int32Array;
  private readonly unmodelled = new Map<number, Int32Array[]>();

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
    const tableWords = slotsEnd * MilestoneWord.Count;
    simulation
      .syncTerrainAndSensors()
      .beginMilestones(this.table.take(tableWords).byteOffset, slotsEnd, this.targetRow, this.wantsLeastMiss);
    const following = {
      table: () => this.table.take(tableWords),
      targetRow: this.targetRow,
      seeksLeastMiss: this.wantsLeastMiss,
    };
    if (port) await stepOnGpu(port, simulation, { firstSlot: FIRST_SLOT, count, ticks, following, pause });
    else await simulation.stepTo(ticks, Math.ceil(SLICE_ENTITY_TICKS / (count + 100 * others.count)), pause);
    simulation.kernel.exports.finishMilestones();
    simulation.noteFinalFaults();
    return { columns: store.columns, milestones: this.table.take(tableWords), unmodelled: this.unmodelled };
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
    const launches = LAUNCH_COLUMNS.map(() => new Int32Array(count));
    const [x, y, z, velocityX, velocityY, velocityZ] = launches;
    const [originX, originY, originZ] = simulation.scene.origin.map((blocks) => blocks * UNITS_PER_BLOCK);
    let run = { start: 0, body: BLANK_BODY };
    for (let index = 0; index < count; index++) {
      const body = source.bodyOf(firstLaunch + index);
      x[index] = body.x - originX;
      y[index] = body.y - originY;
      z[index] = body.z - originZ;
      velocityX[index] = body.velocityX;
      velocityY[index] = body.velocityY;
      velocityZ[index] = body.velocityZ;
      if (body === run.body) continue;
      if (index > 0) simulation.write(run.body, FIRST_SLOT + run.start, index - run.start, run.start);
      run = { start: index, body };
    }
    simulation.write(run.body, FIRST_SLOT + run.start, count - run.start, run.start);
    for (const [index, name] of LAUNCH_COLUMNS.entries())
      simulation.store.columns[name].set(launches[index], FIRST_SLOT);
  }
}
