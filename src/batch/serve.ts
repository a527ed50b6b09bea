// A job's side on a worker thread.
import { workerData } from 'piscina';
import { InputError, type Place } from '../core/errors.js';
import type { Chunk, ChunkRunner, Job } from './job.js';

/** An error loses its class between threads, so a refusal travels as data. */
export type Reply<Result> = { result: Result } | { problem: string; place: Place };

export function serve<Plan, Result>(job: Job<Plan, Result>): (chunk: Chunk) => Promise<Reply<Result>> {
  let runner: Promise<ChunkRunner<Result>> | undefined;
  return async (chunk) => {
    try {
      runner ??= job.open(workerData);
      // A worker is stopped by ending it, so it never needs to pause.
      return { result: await (await runner)(chunk, async () => {}) };
    } catch (error) {
      if (error instanceof InputError) return { problem: error.problem, place: error.place };
      throw error;
    }
  };
}
