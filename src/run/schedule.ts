// How a run is cut up. None of this can change its result.
import { availableParallelism } from 'node:os';
import { InputError } from '../core/errors.js';
import { MAX_ROWS_PER_CHUNK } from '../core/limits.js';
import { grouped } from '../core/words.js';
import type { RunPlan } from './job.js';

/** Below this, starting threads would take longer than the work. */
const POOL_WORTH_ENTITY_TICKS = 100_000_000;

/** Spawning, hashing and writing an entity cost about as much as this many ticks. */
const ENTITY_OVERHEAD_TICKS = 50;

/** Its columns fit a processor's cache, and its bitecs entities, made once a thread, take little time. */
const CHUNK_ENTITIES = 1024;

/** Tasks are small enough that the threads finish together, and large enough that messages cost little. */
const TASKS_PER_THREAD = 32;
const TASK_ENTITIES = 16_384;

/** For tables whose rows grow with the ticks, the entity-ticks that a chunk may cover. */
const TABLE_ENTITY_TICKS = { out: Infinity, trace: 250_000, events: 1_000_000 };

export interface Schedule {
  readonly threads: number;
  readonly chunkSize: number;
  readonly chunksPerTask: number;
}

export function scheduleOf({ scenario: { entityCount, ticks }, tables }: RunPlan, wanted: Partial<Schedule>): Schedule {
  if (tables.includes('trace') && ticks >= MAX_ROWS_PER_CHUNK) {
    const problem = `a trace holds at most ${grouped(MAX_ROWS_PER_CHUNK)} rows for an entity. Use fewer ticks.`;
    throw new InputError(problem, { field: ['trace'] });
  }
  const cost = ticks + ENTITY_OVERHEAD_TICKS;
  const threads = wanted.threads ?? (entityCount * cost < POOL_WORTH_ENTITY_TICKS ? 1 : availableParallelism());
  const share = Math.ceil(entityCount / threads);
  const mostByRows = Math.min(...tables.map((table) => Math.floor(TABLE_ENTITY_TICKS[table] / (ticks + 1))));
  const chunkSize = Math.max(1, Math.min(wanted.chunkSize ?? Math.min(CHUNK_ENTITIES, share), mostByRows));
  return {
    threads: Math.max(1, Math.min(threads, Math.ceil(entityCount / chunkSize))),
    chunkSize,
    chunksPerTask: Math.max(1, Math.floor(Math.min(share / TASKS_PER_THREAD, TASK_ENTITIES, mostByRows) / chunkSize)),
  };
}
