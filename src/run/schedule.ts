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

/** A thread makes bitecs entities for one chunk only, and waits idle for part of its last: so, many chunks. */
const CHUNKS_PER_THREAD = 64;

/** The least is a few of the kernel's tiles, and the most still fits a processor's cache. */
const CHUNK_ENTITIES = { least: 512, most: 8192 };

/** For tables whose rows grow with the ticks, the entity-ticks that a chunk may cover. */
const TABLE_ENTITY_TICKS = { out: Infinity, trace: 250_000, events: 1_000_000 };

export interface Schedule {
  readonly threads: number;
  readonly chunkSize: number;
}

export function scheduleOf({ scenario: { entityCount, ticks }, tables }: RunPlan, wanted: Partial<Schedule>): Schedule {
  if (tables.includes('trace') && ticks >= MAX_ROWS_PER_CHUNK) {
    const problem = `a trace holds at most ${grouped(MAX_ROWS_PER_CHUNK)} rows for an entity. Use fewer ticks.`;
    throw new InputError(problem, { field: ['trace'] });
  }
  const cost = ticks + ENTITY_OVERHEAD_TICKS;
  const threads = wanted.threads ?? (entityCount * cost < POOL_WORTH_ENTITY_TICKS ? 1 : availableParallelism());
  const { least, most } = CHUNK_ENTITIES;
  const share = Math.ceil(entityCount / threads);
  const byWork = Math.min(least * Math.ceil(share / CHUNKS_PER_THREAD / least), most, share);
  const byRows = tables.map((table) => Math.floor(TABLE_ENTITY_TICKS[table] / (ticks + 1)));
  const chunkSize = Math.max(1, Math.min(wanted.chunkSize ?? byWork, ...byRows));
  return { threads: Math.max(1, Math.min(threads, Math.ceil(entityCount / chunkSize))), chunkSize };
}
