// The GPU's side: takes each order through its ticks, in dispatches that are short enough for a desktop's watchdog.
import { Column, State } from '../../assembly/contract/entity.js';
import { MAX_GPU_SENSORS } from '../core/limits.js';
import { grouped } from '../core/words.js';
import type { Device } from './device.js';
import type { Order } from './messages.js';
import { unfitForGpu } from './refusal.js';
import type { SceneImage } from './scene.js';
import { Setting, WORKGROUP_LANES } from './settings.js';
import { resultsIn } from './store.js';

/** Plain entity-ticks in a dispatch. It starts at what a weak GPU does in a fifth of a second. */
const DISPATCH_WORK = { hardware: 1 << 23, software: 1 << 19, most: 1 << 27 };
/** It grows to what this GPU has been seen to do in so long. */
const DISPATCH_MS = 50;
/** A few entities take as long as a GPU full of them. */
const LEAST_LANES = 8192;
/** So many are queued at once. Between such windows the host tells its progress, and notices whether all sleep. */
const WINDOW_DISPATCHES = 64;
const MAP_FOR_READING = 1;

/** For one order at a time. */
interface Buffers {
  readonly uniforms: GPUBuffer;
  readonly store: GPUBuffer;
  readonly staging: GPUBuffer;
}

export class Dispatcher {
  private readonly terrain: GPUBuffer;
  private readonly sensors: GPUBuffer;
  private readonly sceneSettings: Int32Array;
  private readonly idle: Buffers[] = [];
  private work: number;

  constructor(
    private readonly device: Device,
    { terrain, sensors, settings }: SceneImage,
  ) {
    if (terrain.length > device.mostBufferBytes) {
      const [needed, held] = [terrain.length, device.mostBufferBytes].map((bytes) => grouped(bytes >> 20));
      throw unfitForGpu(`the terrain takes ${needed} MiB, and a buffer of this GPU holds ${held}`, 'Import less of it');
    }
    if (settings[Setting.SensorCount] > MAX_GPU_SENSORS)
      throw unfitForGpu(
        `a GPU takes at most ${MAX_GPU_SENSORS} sensors that stop entities or are the target`,
        'Use fewer',
      );
    this.terrain = device.bufferWith(terrain);
    this.sensors = device.bufferWith(sensors);
    this.sceneSettings = settings;
    this.work = DISPATCH_WORK[device.adapter.isSoftware ? 'software' : 'hardware'];
  }

  /** Leaves the results in the order's words. */
  async carryOut(order: Order, onTicks: (ticks: number) => void): Promise<void> {
    const pipeline = await this.device.pipeline(order.hasSwept);
    const startedMs = performance.now();
    const buffers = this.buffersFor(order);
    this.device.gpu.queue.writeBuffer(buffers.store, 0, order.words);
    const dispatch = this.prepare(order, pipeline, buffers);
    const results = resultsIn(order.words, order.settings[Setting.LaneCount]);
    const sliceTicks = Math.ceil(this.work / Math.max(results.count, LEAST_LANES) / order.weight);

    for (let tick = 0; tick < order.ticks; ) {
      const firstTick = tick;
      const allSleep = !results.column(Column.State).includes(State.Moving);
      for (let queued = 0; queued < WINDOW_DISPATCHES && tick < order.ticks; queued++) {
        const lastTick = allSleep ? order.ticks : Math.min(tick + sliceTicks, order.ticks);
        dispatch(tick, lastTick);
        tick = lastTick;
      }
      await this.fetch(order, buffers);
      onTicks(tick - firstTick);
    }
    this.idle.push(buffers);
    // The time includes waiting for other orders, so this errs on the short side.
    const seenWork = (results.awakeEntityTicks() * DISPATCH_MS) / (performance.now() - startedMs);
    if (seenWork > this.work) this.work = Math.min(seenWork, DISPATCH_WORK.most);
  }

  private buffersFor({ words, settings }: Order): Buffers {
    const spare = this.idle.pop();
    if (spare && spare.store.size >= words.byteLength) return spare;
    for (const buffer of Object.values(spare ?? {})) buffer.destroy();
    const { gpu, usage } = this.device;
    const make = ({ byteLength }: Int32Array, use: number) =>
      gpu.createBuffer({ size: byteLength, usage: use | usage.COPY_DST });
    return {
      uniforms: make(settings, usage.UNIFORM),
      store: make(words, usage.STORAGE | usage.COPY_SRC),
      staging: make(words, usage.MAP_READ),
    };
  }

  private prepare(order: Order, pipeline: GPUComputePipeline, { uniforms, store }: Buffers) {
    const { gpu } = this.device;
    const settings = order.settings.map((word, index) => word | this.sceneSettings[index]);
    const entries = [uniforms, this.terrain, this.sensors, store].map((buffer, binding) => ({
      binding,
      resource: { buffer },
    }));
    const bindings = gpu.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    // Each has a submission of its own, since that is what a watchdog times.
    return (tick: number, lastTick: number) => {
      settings.set([tick, lastTick], Setting.Tick);
      gpu.queue.writeBuffer(uniforms, 0, settings);
      const encoder = gpu.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(Math.ceil(settings[Setting.LaneCount] / WORKGROUP_LANES));
      pass.end();
      gpu.queue.submit([encoder.finish()]);
    };
  }

  private async fetch({ words, resultWords }: Order, { store, staging }: Buffers): Promise<void> {
    const { device } = this;
    const bytes = resultWords * words.BYTES_PER_ELEMENT;
    const encoder = device.gpu.createCommandEncoder();
    encoder.copyBufferToBuffer(store, 0, staging, 0, bytes);
    device.gpu.queue.submit([encoder.finish()]);
    await device.outcomeOf(staging.mapAsync(MAP_FOR_READING, 0, bytes));
    words.set(new Int32Array(staging.getMappedRange(0, bytes)));
    staging.unmap();
  }
}
