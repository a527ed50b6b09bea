// Takes one chunk through its ticks on the GPU, in dispatches that are short enough for a desktop's watchdog.
import { Column, Contact, State } from '../../assembly/contract/entity.js';
import { MilestoneWord, NO_TARGET } from '../../assembly/contract/milestone.js';
import { UNITS_PER_BLOCK } from '../../assembly/contract/units.js';
import type { Stepper, Stretch } from '../batch/job.js';
import { AXES } from '../core/vector.js';
import type { Simulation } from '../simulation/simulation.js';
import type { Device } from './device.js';
import { differenceIn, keepSample } from './sample.js';
import type { GpuScene } from './scene.js';
import { Setting, WORKGROUP_LANES } from './settings.js';
import { CHANGING_COLUMNS, GpuStore, type Lanes, type Results } from './store.js';

/** Of plain entity-ticks, a dispatch has so many: a fifth of a second for a GPU that does 40 million a second. */
const DISPATCH_WORK = { hardware: 1 << 23, software: 1 << 19 };
/** A few entities take as long as a GPU full of them. */
const LEAST_LANES = 8192;
/** So many are queued at once. Between such windows the host notices Ctrl-C, and whether all sleep. */
const WINDOW_DISPATCHES = 64;
const SAMPLE_SLICE_ENTITY_TICKS = 1 << 20;

function largestIn(values: Int32Array): number {
  let largest = 0;
  for (let lane = 0; lane < values.length; lane++) largest = Math.max(largest, Math.abs(values[lane]));
  return largest / UNITS_PER_BLOCK;
}

/** About how many plain ticks the costliest entity's tick is worth, by the cells and sensors that it looks at. */
function weightOf(lanes: Lanes, sensorCount: number): number {
  const speed = Math.max(...AXES.map((axis) => largestIn(lanes.column(Column.VelocityX + axis))));
  const [width, height] = [2 * largestIn(lanes.column(Column.HalfWidth)), largestIn(lanes.column(Column.Height))];
  return Math.ceil(speed || 1) * Math.ceil(width || 1) ** 2 * Math.ceil(height || 1) + sensorCount / 8;
}

function lanesOf(simulation: Simulation, { firstSlot, count, following }: Stretch): Lanes {
  return {
    count,
    column: (column) => simulation.store.columns[column].subarray(firstSlot, firstSlot + count),
    get milestones() {
      return following?.table().subarray(firstSlot * MilestoneWord.Count, (firstSlot + count) * MilestoneWord.Count);
    },
  };
}

export class GpuStepper implements Stepper {
  private store: GpuStore | undefined;
  private readonly uniforms: GPUBuffer;

  constructor(
    private readonly device: Device,
    private readonly sceneOf: (simulation: Simulation) => GpuScene,
    readonly mostLanes: number,
  ) {
    this.uniforms = device.gpu.createBuffer({
      size: 16 * Math.ceil(Setting.Count / 4),
      usage: device.usage.UNIFORM | device.usage.COPY_DST,
    });
  }

  async step(simulation: Simulation, stretch: Stretch): Promise<number> {
    const { device } = this;
    if (stretch.ticks === 0) return 0;
    simulation.beginStep();
    const scene = this.sceneOf(simulation);
    const lanes = lanesOf(simulation, stretch);
    const pipeline = await device.pipeline(lanes.column(Column.Contact).includes(Contact.Swept));
    if (!this.store || this.store.capacity < lanes.count) this.store = new GpuStore(device, lanes.count);
    const settings = scene.settings.slice();
    settings.set(
      [stretch.following?.targetRow ?? NO_TARGET, Number(stretch.following?.seeksLeastMiss)],
      Setting.TargetRow,
    );
    this.store.upload(lanes, settings);
    const dispatch = this.dispatcher(pipeline, scene, this.store, settings);
    const work = DISPATCH_WORK[device.adapter.isSoftware ? 'software' : 'hardware'];
    const sliceTicks = Math.ceil(
      work / Math.max(lanes.count, LEAST_LANES) / weightOf(lanes, settings[Setting.SensorCount]),
    );
    const sample = keepSample(lanes);

    let allSleep = false;
    for (let tick = 0; ; ) {
      const firstTick = tick;
      for (let queued = 0; queued < WINDOW_DISPATCHES && tick < stretch.ticks; queued++) {
        const lastTick = allSleep ? stretch.ticks : Math.min(tick + sliceTicks, stretch.ticks);
        dispatch(tick, lastTick);
        tick = lastTick;
      }
      const stepSample = async () => {
        const sampleTicks = allSleep ? Infinity : Math.ceil(SAMPLE_SLICE_ENTITY_TICKS / sample.length);
        for (; simulation.tick < tick; await stretch.pause())
          simulation.step(Math.min(sampleTicks, tick - simulation.tick));
      };
      const awakeEntityTicks = await this.store.read((results) => {
        allSleep = !results.column(Column.State).includes(State.Moving);
        return tick < stretch.ticks ? undefined : this.takeOver(results, lanes, sample);
      }, stepSample);
      stretch.onTicks?.(tick - firstTick);
      if (awakeEntityTicks !== undefined) return awakeEntityTicks;
    }
  }

  private dispatcher(
    pipeline: GPUComputePipeline,
    scene: GpuScene,
    store: GpuStore,
    settings: Int32Array<ArrayBuffer>,
  ) {
    const { gpu } = this.device;
    const entries = [this.uniforms, scene.terrain, scene.sensors, store.buffer].map((buffer, binding) => ({
      binding,
      resource: { buffer },
    }));
    const bindings = gpu.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    // Each has a submission of its own, since that is what a watchdog times.
    return (tick: number, lastTick: number) => {
      settings.set([tick, lastTick], Setting.Tick);
      gpu.queue.writeBuffer(this.uniforms, 0, settings);
      const encoder = gpu.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(Math.ceil(settings[Setting.LaneCount] / WORKGROUP_LANES));
      pass.end();
      gpu.queue.submit([encoder.finish()]);
    };
  }

  /** Puts the results into the simulation, if its own sample agrees. Returns the entity-ticks spent awake. */
  private takeOver(results: Results, lanes: Lanes, sample: readonly number[]): number {
    const difference = differenceIn(sample, lanes, results);
    if (difference)
      throw new Error(
        `the GPU ${this.device.adapter.name} gave a wrong result: ${difference}. Update its driver, or use the cpu back end.`,
      );
    for (const column of CHANGING_COLUMNS) lanes.column(column).set(results.column(column));
    lanes.milestones?.set(results.milestones as Int32Array);
    const { awakeTicks } = results;
    let sum = 0;
    for (let lane = 0; lane < awakeTicks.length; lane++) sum += awakeTicks[lane];
    return sum;
  }
}
