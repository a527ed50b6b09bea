// The GPU's side: takes each order through its ticks, in dispatches that are short enough for a desktop's watchdog.

import { State } from '../../../assembly/abi/entity.js';
import { WORD_BYTES } from '../../core/arrays.js';
import { MAX_GPU_SENSORS } from '../../core/limits.js';
import { grouped } from '../../core/words.js';
import { VELOCITY } from '../../engine/entities/columns.js';
import type { Device } from './device.js';
import type { Order } from './messages.js';
import { largestOf, Pace } from './pace.js';
import { unfitForGpu } from './refusal.js';
import type { SceneImage } from './scene.js';
import { Setting, WORKGROUP_LANES } from './settings.js';
import { type Lanes, resultsIn } from './store.js';

/** Enough to keep the GPU busy. A stop has to wait for all that are queued. */
const QUEUED_DISPATCHES = 3;
/** After so many slices the host looks how fast the entities are, and whether all sleep. */
const WINDOW_SLICES = 64;
const MAP_FOR_READING = 1;

/** For one order at a time. */
interface Buffers {
  readonly uniforms: GPUBuffer;
  readonly store: GPUBuffer;
  readonly staging: GPUBuffer;
}

/** No entity moves up to this tick, as all sleep or wait for the end of a delay. It is 0 if one moves now. */
function lastQuietTickOf(lanes: Lanes): number {
  const [states, birthTicks] = [lanes.column('state'), lanes.column('birthTick')];
  if (states.includes(State.Moving)) return 0;
  return birthTicks.reduce(
    (first, tick, lane) => (states[lane] === State.Waiting ? Math.min(first, tick) : first),
    Infinity,
  );
}

export class Dispatcher {
  private readonly terrain: GPUBuffer;
  private readonly sensors: GPUBuffer;
  private readonly sceneSettings: Int32Array;
  private readonly idle: Buffers[] = [];
  /** The ends of the last few dispatches, of any order. */
  private readonly queued: Promise<number>[] = [];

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
  }

  /** Leaves the results in the order's words. */
  async carryOut(order: Order, onTicks: (ticks: number) => void): Promise<void> {
    const pipeline = await this.device.pipeline(order.ruleBits);
    const buffers = this.buffersFor(order);
    this.device.gpu.queue.writeBuffer(buffers.store, 0, order.words);
    const dispatch = this.prepare(order, pipeline, buffers);
    const results = resultsIn(order.words, order.load.lanes);
    const pace = new Pace(order.load, this.device.adapter.isSoftware);
    const allLanes = results.count;

    for (let tick = 0; tick < order.ticks; ) {
      const quietTick = lastQuietTickOf(results);
      if (tick > 0) pace.noteSpeed(tick, largestOf(results, VELOCITY));
      for (let slice = 0; slice < WINDOW_SLICES && tick < order.ticks; slice++) {
        const { ticks, lanes } = tick < quietTick ? { ticks: quietTick - tick, lanes: allLanes } : pace.sliceAt(tick);
        const lastTick = Math.min(tick + ticks, order.ticks);
        for (let lane = 0; lane < allLanes; lane += lanes)
          pace.noteDispatch(await this.inTurn(() => dispatch(tick, lastTick, lane, Math.min(lanes, allLanes - lane))));
        onTicks(lastTick - tick);
        tick = lastTick;
      }
      await this.fetch(order, buffers);
    }
    this.idle.push(buffers);
  }

  /** After the last order. */
  freeBuffers(): void {
    for (const buffer of [this.terrain, this.sensors, ...this.idle.flatMap(Object.values)]) buffer.destroy();
  }

  /** Submits once there is room in the queue. Gives the milliseconds that the GPU spent on it. */
  private async inTurn(submit: () => void): Promise<number> {
    const { device, queued } = this;
    const [room, previous] = [queued.length === QUEUED_DISPATCHES ? queued.shift() : undefined, queued.at(-1)];
    let submittedMs = 0;
    const end = (async () => {
      await room;
      device.ended.throwIfAborted();
      submittedMs = performance.now();
      submit();
      await device.outcomeOf(device.gpu.queue.onSubmittedWorkDone());
      return performance.now();
    })();
    queued.push(end);
    const endedMs = await end;
    return Math.max(0, endedMs - Math.max(submittedMs, (await previous) ?? 0));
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
    return (tick: number, lastTick: number, firstLane: number, lanes: number) => {
      settings.set([tick, lastTick, firstLane], Setting.Tick);
      gpu.queue.writeBuffer(uniforms, 0, settings);
      const encoder = gpu.createCommandEncoder();
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.dispatchWorkgroups(Math.ceil(lanes / WORKGROUP_LANES));
      pass.end();
      gpu.queue.submit([encoder.finish()]);
    };
  }

  private async fetch({ words, resultWords }: Order, { store, staging }: Buffers): Promise<void> {
    const { device } = this;
    const bytes = resultWords * WORD_BYTES;
    const encoder = device.gpu.createCommandEncoder();
    encoder.copyBufferToBuffer(store, 0, staging, 0, bytes);
    device.gpu.queue.submit([encoder.finish()]);
    await device.outcomeOf(staging.mapAsync(MAP_FOR_READING, 0, bytes));
    words.set(new Int32Array(staging.getMappedRange(0, bytes)));
    staging.unmap();
  }
}
