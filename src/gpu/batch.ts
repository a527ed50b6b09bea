// A job's chunks on a GPU, as batch/pool.ts does them on threads. Two are under way at a time, each in a world and
// buffers of its own, so that one is spawned, sent or fetched while the other is computed.
import { setImmediate } from 'node:timers/promises';
import type { Chunk, ChunkRunner, Job } from '../batch/job.js';
import type { Simulation } from '../simulation/simulation.js';
import { type Adapter, Device } from './device.js';
import { type GpuScene, uploadScene } from './scene.js';
import { WORKGROUP_LANES } from './settings.js';
import { GpuStepper } from './stepper.js';
import { LANE_BYTES } from './store.js';

const CHUNKS_UNDER_WAY = 2;
/** The first fills the largest GPUs of today. */
const CHUNK_LANES = { hardware: 1 << 18, software: 1 << 14 };

export class Gpu {
  private constructor(private readonly device: Device) {}

  static async open(): Promise<Gpu> {
    return new Gpu(await Device.open());
  }

  get adapter(): Adapter {
    return this.device.adapter;
  }

  get warnings(): string[] {
    const { name, isSoftware } = this.adapter;
    return isSoftware
      ? [`The adapter ${name} is a software one. It gives the same results, far slower than the cpu back end.`]
      : [];
  }

  /** The most entities in a chunk, by default or if so many are wanted. */
  chunkLanes(wanted = CHUNK_LANES[this.adapter.isSoftware ? 'software' : 'hardware']): number {
    const { mostBufferBytes, gpu } = this.device;
    return Math.min(
      wanted,
      Math.floor(mostBufferBytes / LANE_BYTES),
      gpu.limits.maxComputeWorkgroupsPerDimension * WORKGROUP_LANES,
    );
  }

  /** Each chunk's result, in the chunks' order. */
  async *runChunks<Plan, Result>(
    job: Job<Plan, Result>,
    plan: Plan,
    chunks: Iterable<Chunk>,
    signal?: AbortSignal,
  ): AsyncGenerator<Result> {
    const { device } = this;
    let scene: GpuScene | undefined;
    const sceneOf = (simulation: Simulation) => {
      scene ??= uploadScene(device, simulation);
      return scene;
    };
    const pause = async () => {
      await setImmediate();
      signal?.throwIfAborted();
    };
    const stop = () => device.close(signal?.reason);
    const underWay: Promise<{ run: ChunkRunner<Result>; result: Result }>[] = [];
    signal?.addEventListener('abort', stop);
    try {
      for (const chunk of chunks) {
        await pause();
        const done = underWay.length === CHUNKS_UNDER_WAY ? await underWay.shift() : undefined;
        const run = done?.run ?? (await job.open(plan, new GpuStepper(device, sceneOf, this.chunkLanes())));
        underWay.push(run(chunk, pause).then((result) => ({ run, result })));
        // Its failure shows when its turn comes.
        underWay.at(-1)?.catch(() => {});
        if (done) yield done.result;
      }
      for (const each of underWay) yield (await each).result;
    } finally {
      signal?.removeEventListener('abort', stop);
    }
  }

  close(): void {
    this.device.close();
  }
}
