// Entities that do not meet are independent, so a large run is many small ones. A job says what to do
// with one chunk of ids; the pool decides where and when.

import type { MessagePort } from 'node:worker_threads';
import type { Chunk } from '../../engine/simulation/chunk-world.js';

/**
 * `pause` lets the thread do other things now and then, and throws if the batch was stopped. A `port` leads to the GPU
 * that is to step this chunk.
 */
export type ChunkRunner<Result, Part = Chunk> = (
  chunk: Part,
  pause: () => Promise<void>,
  port?: MessagePort,
) => Promise<Result>;

/** The plan and the results cross between threads, so they are plain data. */
export interface Job<Plan, Result, Part = Chunk> {
  /** Called once on each thread. */
  open(plan: Plan): Promise<ChunkRunner<Result, Part>>;
  /** The path, in this package, of a module whose default export is `serve(job)`. */
  readonly workerFile: string;
  /** The size of each thread's young generation, for a job that makes much garbage. */
  readonly nurseryMegabytes?: number;
}

export function* chunksOf(endId: number, chunkSize: number, startId = 0): Generator<Chunk> {
  for (let firstId = startId; firstId < endId; firstId += chunkSize) {
    yield { firstId, count: Math.min(chunkSize, endId - firstId) };
  }
}
