// Runs a job inside a worker thread.

import type { MessagePort } from 'node:worker_threads';
import { workerData } from 'piscina';
import { type ErrorPlace, InputError } from '../../core/errors.js';
import type { ChunkRunner, Job } from './job.js';

export interface Task<Part> {
  readonly chunks: readonly Part[];
  readonly port?: MessagePort;
}

/** An error loses its class between threads, so a refusal travels as data. */
export type Reply<Result> = { results: Result[] } | { problem: string; place: ErrorPlace };

export function serve<Plan, Result, Part>(job: Job<Plan, Result, Part>): (task: Task<Part>) => Promise<Reply<Result>> {
  let run: ChunkRunner<Result, Part> | undefined;
  const reply = async ({ chunks, port }: Task<Part>): Promise<Reply<Result>> => {
    try {
      run ??= await job.open(workerData);
      const results: Result[] = [];
      // A worker is stopped by ending it, so it never needs to pause.
      for (const chunk of chunks) results.push(await run(chunk, async () => {}, port));
      return { results };
    } catch (error) {
      if (error instanceof InputError) return { problem: error.problem, place: error.place };
      throw error;
    }
  };
  // Tasks share the thread's one world, so each waits for the one before.
  let lastReply: Promise<unknown> = Promise.resolve();
  return (task) => {
    const next = lastReply.then(() => reply(task));
    lastReply = next;
    return next;
  };
}
