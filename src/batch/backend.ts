// Hands a batch to the thread pool, or through it to a GPU.

import type { Chunk } from '../engine/simulation/chunk-world.js';
import type { Backend, BackendResult } from './backend-options.js';
import type { Gpu } from './gpu/batch.js';
import type { Job } from './threads/job.js';
import { type PoolOptions, runChunks } from './threads/pool.js';

/** Nothing for the CPU. The caller closes it. */
export async function gpuFor({
  backend,
  signal,
}: {
  backend?: Backend;
  signal?: AbortSignal;
}): Promise<Gpu | undefined> {
  return backend === 'gpu' ? (await import('./gpu/batch.js')).Gpu.open(signal) : undefined;
}

export function backendResult(gpu: Gpu | undefined): BackendResult {
  return { backend: gpu ? 'gpu' : 'cpu', adapter: gpu?.adapter ?? null };
}

export function runChunksOn<Plan, Result>(
  gpu: Gpu | undefined,
  job: Job<Plan, Result>,
  plan: Plan,
  chunks: Iterable<Chunk>,
  options: PoolOptions,
): AsyncGenerator<Result> {
  return gpu ? gpu.runChunks(job, plan, chunks, options) : runChunks(job, plan, chunks, options);
}
