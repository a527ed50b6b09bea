// Which machine steps a batch.
import type { Chunk, Job } from '../batch/job.js';
import { type PoolOptions, runChunks } from '../batch/pool.js';
import { choice } from '../core/schema.js';
import type { Gpu } from '../gpu/batch.js';
import type { Adapter } from '../gpu/device.js';

export const backendSchema = choice(['cpu', 'gpu']);

export type Backend = 'cpu' | 'gpu';

export interface BackendResult {
  readonly backend: Backend;
  /** Null on the CPU. */
  readonly adapter: Adapter | null;
}

/** Nothing for the CPU. The caller closes it. */
export async function gpuFor(backend: Backend | undefined): Promise<Gpu | undefined> {
  return backend === 'gpu' ? (await import('../gpu/batch.js')).Gpu.open() : undefined;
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
