// How a run is cut up. None of this can change its result.

import { availableParallelism } from 'node:os';
import { InputError } from '../../core/errors.js';
import { MAX_ROWS_PER_CHUNK } from '../../core/limits.js';
import { grouped } from '../../core/words.js';
import { interactingRange } from '../../engine/entities/colliding.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import { chunksOf } from '../threads/job.js';
import type { RunPlan } from './job.js';
import type { TableName } from './rows.js';

/** Below this, starting threads would take longer than the work. */
const POOL_WORTH_ENTITY_TICKS = 100_000_000;

/** Spawning, hashing and writing an entity cost about as much as this many ticks. */
const ENTITY_OVERHEAD_TICKS = 50;

/** Its columns fit a processor's cache, and its bitecs entities, made once a thread, take little time. */
const CHUNK_ENTITIES = 1024;

/** In a run of under ENTITY_OVERHEAD_TICKS, the host's work for each chunk costs more than cache misses, so chunks are larger. */
const SHORT_RUN_CHUNK_ENTITIES = 4096;

/** Tasks are small enough that the threads finish together, and large enough that messages cost little. */
const TASKS_PER_THREAD = 32;
const TASK_ENTITIES = 16_384;

/** For tables whose rows grow with the ticks, the entity-ticks that a chunk may cover. */
const TABLE_ENTITY_TICKS = { out: Infinity, trace: 250_000, events: 1_000_000 };

/**
 * The same for entities that collide or push each other. Each chunk of those simulates them all again, so it takes all
 * that it can. Their events are divided only once they prove too many: see chunk-events.ts.
 */
const COLLIDING_TABLE_ENTITY_TICKS = { out: Infinity, trace: MAX_ROWS_PER_CHUNK, events: Infinity };

export interface Schedule {
  readonly threads: number;
  readonly chunks: Iterable<Chunk>;
  readonly chunksPerTask: number;
}

export function scheduleOf(
  { scenario: { entityCount, ticks, groups }, tables }: RunPlan,
  wanted: { readonly threads?: number; readonly chunkSize?: number },
): Schedule {
  if (tables.includes('trace') && ticks >= MAX_ROWS_PER_CHUNK) {
    const problem = `a trace holds at most ${grouped(MAX_ROWS_PER_CHUNK)} rows for an entity. Use fewer ticks.`;
    throw new InputError(problem, { field: ['trace'] });
  }
  const mostWithin = (entityTicks: Record<TableName, number>) =>
    Math.max(1, Math.min(entityCount, ...tables.map((table) => Math.floor(entityTicks[table] / (ticks + 1)))));
  const among = interactingRange(groups, ticks) ?? { firstId: 0, count: 0 };
  const afterId = among.firstId + among.count;
  const collidingSize = mostWithin(COLLIDING_TABLE_ENTITY_TICKS);
  const collidingChunks = Math.ceil(among.count / collidingSize);
  const loners = entityCount - among.count;

  const isWorthPool = collidingChunks > 1 || loners * (ticks + ENTITY_OVERHEAD_TICKS) >= POOL_WORTH_ENTITY_TICKS;
  const threads = wanted.threads ?? (isWorthPool ? availableParallelism() : 1);
  const share = Math.ceil(loners / threads);
  const mostByRows = mostWithin(TABLE_ENTITY_TICKS);
  const usualSize = ticks < ENTITY_OVERHEAD_TICKS ? SHORT_RUN_CHUNK_ENTITIES : CHUNK_ENTITIES;
  const chunkSize = Math.max(1, Math.min(wanted.chunkSize ?? Math.min(usualSize, share), mostByRows));
  const taskEntities = collidingChunks > 1 ? 0 : Math.min(share / TASKS_PER_THREAD, TASK_ENTITIES, mostByRows);

  function* chunks(): Generator<Chunk> {
    yield* chunksOf(among.firstId, chunkSize);
    for (const chunk of chunksOf(afterId, collidingSize, among.firstId)) yield { ...chunk, among };
    yield* chunksOf(entityCount, chunkSize, afterId);
  }
  return {
    threads: Math.max(1, Math.min(threads, Math.ceil(loners / chunkSize) + collidingChunks)),
    chunks: chunks(),
    chunksPerTask: Math.max(1, Math.floor(taskEntities / chunkSize)),
  };
}
