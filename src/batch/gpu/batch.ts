// A job's chunks on a GPU. The pool's threads still spawn them and read their results, which for a fast GPU is most of
// the work. The calling thread owns the device, and queues each chunk as it comes, so that one is sent or fetched
// while another is computed.

import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import type { Job } from '../threads/job.js';
import { type PoolOptions, runChunks } from '../threads/pool.js';
import type { Adapter } from './adapter.js';
import { Device } from './device.js';
import { Dispatcher } from './dispatcher.js';
import { type Greeting, inboxOf, type Order, type Verdict } from './messages.js';
import { WORKGROUP_LANES } from './settings.js';
import { LANE_BYTES } from './store.js';

/** More would fill a large GPU better, but each thread first has to make as many bitecs entities. */
const CHUNK_LANES = { hardware: 1 << 17, software: 1 << 14 };
/** With one, nothing overlaps. Each holds a chunk, of about 70 MB. */
const FEEDING_THREADS = { least: 2, most: 16 };

export class Gpu {
  private isDone = false;
  private readonly stop = () => this.device.end(this.signal?.reason);

  private constructor(
    private readonly device: Device,
    private readonly signal: AbortSignal | undefined,
  ) {
    signal?.addEventListener('abort', this.stop);
    if (signal?.aborted) this.stop();
  }

  /** With the signal, all that waits for it ends. */
  static async open(signal?: AbortSignal): Promise<Gpu> {
    return new Gpu(await Device.open(), signal);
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

  get defaultThreads(): number {
    return Math.max(FEEDING_THREADS.least, Math.min(availableParallelism(), FEEDING_THREADS.most));
  }

  /** Optional: it keeps the shader's compiling out of the first chunk's time. */
  async compile(ruleBits: number): Promise<void> {
    await this.device.pipeline(ruleBits);
  }

  /** As the pool's `runChunks`. A fault of the GPU stops it as the signal would. */
  async *runChunks<Plan, Result>(
    job: Job<Plan, Result>,
    plan: Plan,
    chunks: Iterable<Chunk>,
    { threads }: PoolOptions,
  ): AsyncGenerator<Result> {
    const { device } = this;
    let hasScene: (dispatcher: Dispatcher) => void;
    let dispatcher: Promise<Dispatcher> | undefined;

    const serve = async (port: MessagePort) => {
      const inbox = inboxOf(port);
      port.postMessage({ wantsScene: !dispatcher } satisfies Greeting);
      dispatcher ??= new Promise((resolve) => {
        hasScene = resolve;
      });
      const order = await inbox<Order>();
      if (!order) return;
      if (order.scene) hasScene(new Dispatcher(device, order.scene));
      await (await dispatcher).carryOut(order, (ticks) => port.postMessage(ticks));
      port.postMessage(order.words, [order.words.buffer]);
      const verdict = await inbox<Verdict>();
      if (verdict) device.fail(`gave a wrong result: ${verdict}`);
    };
    const connect = () => {
      const { port1, port2 } = new MessageChannel();
      const served = serve(port1).catch((error) => device.end(error));
      // However that ends, no thread is left waiting, and no port keeps the process alive.
      const close = () => port1.close();
      device.outcomeOf(served).then(close, close);
      return port2;
    };

    yield* runChunks(job, plan, chunks, { threads, chunksPerTask: 1, signal: device.ended, connect });
    dispatcher?.then((each) => each.freeBuffers());
    this.isDone = true;
  }

  close(): void {
    this.signal?.removeEventListener('abort', this.stop);
    if (this.isDone && !this.device.ended.aborted) this.device.keepAsSpare();
    else this.device.close();
  }
}
