// Where a sweep's shards are made: on threads, on a GPU, or by a queue's workers.

import { availableParallelism } from 'node:os';
import { gpuFor, runChunksOn } from '../../batch/backend.js';
import type { Gpu } from '../../batch/gpu/batch.js';
import { unfitForGpu } from '../../batch/gpu/refusal.js';
import { queuedShards } from '../../batch/queue/coordinator.js';
import { sweepJob } from '../../batch/sweep/job.js';
import { type PlannedSweep, planSweep } from '../../batch/sweep/plan.js';
import { MAX_SHARD_ROWS } from '../../batch/sweep/shard.js';
import { chunksOf } from '../../batch/threads/job.js';
import { InputError } from '../../core/errors.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { sweepOf } from '../../formats/scenario/sweep/row.js';
import type { RunSweepOptions, SweepOptions } from './options.js';
import { checkSpeeds } from './speed-check.js';

/** Below this, starting threads would take longer than the work. */
const POOL_WORTH_ENTITY_TICKS = 20_000_000;

/** A sweep that is ready to start. Whoever has it closes its GPU. */
export interface ReadySweep extends PlannedSweep {
  readonly gpu: Gpu | undefined;
}

export async function planned(scenario: Scenario, options: RunSweepOptions): Promise<ReadySweep> {
  const { hits, best, least, greatest, nearest, redis, backend } = options;
  if (redis !== undefined && options.threads !== undefined)
    throw new InputError('the workers do the work of a queued sweep. Give it to them instead.', { field: ['threads'] });
  if (backend === 'gpu' && redis !== undefined)
    throw unfitForGpu("a queue's workers use their threads", 'Leave the queue out');
  const selection = { hits: hits || undefined, best, least, greatest, nearest };
  sweepOf(scenario).variation.checkRows();
  const plan = planSweep(scenario, options.ticks, selection, options.report !== undefined);
  if (backend === 'gpu' && plan.isAmongOthers)
    throw unfitForGpu(
      'a GPU cannot do launches that collide with other entities or are pushed by their explosions',
      'Remove collideEntities, and set power: 0',
    );
  if (backend === 'gpu' && plan.variation.changesScene)
    throw unfitForGpu('a GPU can vary only the fields of one entity', 'Vary nothing else');
  await checkSpeeds(plan.variation, scenario.terrain.origin, options.signal);
  return { ...plan, gpu: await gpuFor(options) };
}

function rowsPerShardOf({ gpu, variation, rowsPerShard }: ReadySweep): number {
  if (!gpu) return rowsPerShard;
  return Math.max(1, Math.floor(Math.min(gpu.chunkLanes(), MAX_SHARD_ROWS) / (1 + variation.repeats)));
}

export function threadsFor(sweep: ReadySweep, options: SweepOptions): number {
  if (options.redis !== undefined) return 0;
  const { variation, launchCost, gpu } = sweep;
  const entityTicks = variation.rowCount * (1 + variation.repeats) * launchCost;
  const usual = gpu?.defaultThreads ?? (entityTicks < POOL_WORTH_ENTITY_TICKS ? 1 : availableParallelism());
  return Math.min(options.threads ?? usual, Math.ceil(variation.rowCount / rowsPerShardOf(sweep)));
}

function* chunksFrom(sweep: ReadySweep, firstRow: number, given: readonly Chunk[]): Generator<Chunk> {
  yield* given;
  const nextRow = given.reduce((row, { count }) => row + count, firstRow);
  yield* chunksOf(sweep.variation.rowCount, rowsPerShardOf(sweep), nextRow);
}

/** Yields shards in row order, from `firstRow` on. The first of them cover exactly `firstChunks`. */
export function shardsOf(
  sweep: ReadySweep,
  options: SweepOptions,
  firstRow: number,
  token: string,
  firstChunks: readonly Chunk[] = [],
): AsyncGenerator<Float64Array> {
  const chunks = chunksFrom(sweep, firstRow, firstChunks);
  if (options.redis !== undefined) return queuedShards(sweep, chunks, { ...options, url: options.redis, token });
  const pool = { threads: threadsFor(sweep, options), chunksPerTask: 1, signal: options.signal };
  return runChunksOn(sweep.gpu, sweepJob, sweep.plan, chunks, pool);
}
