import { setImmediate } from 'node:timers/promises';
import { InputError } from '../core/errors.js';
import type { Chunk, Job } from './job.js';
import type { Reply } from './serve.js';

/** Tasks under way for each thread: enough to ride out a slow one, and few enough to keep memory flat. */
const TASKS_AHEAD = 4;

export interface PoolOptions {
  /** With one, the calling thread does the work. */
  readonly threads: number;
  /** A message costs about as much as a small chunk, so several travel together. */
  readonly chunksPerTask: number;
  readonly signal?: AbortSignal;
}

async function* runHere<Plan, Result>(
  job: Job<Plan, Result>,
  plan: Plan,
  chunks: Iterable<Chunk>,
  { signal }: PoolOptions,
) {
  const run = await job.open(plan);
  const pause = async () => {
    await setImmediate();
    signal?.throwIfAborted();
  };
  for (const chunk of chunks) {
    await pause();
    yield await run(chunk, pause);
  }
}

function* tasksOf(chunks: Iterable<Chunk>, chunksPerTask: number): Generator<Chunk[]> {
  const task: Chunk[] = [];
  for (const chunk of chunks) if (task.push(chunk) === chunksPerTask) yield task.splice(0);
  if (task.length > 0) yield task;
}

async function* runInPool<Plan, Result>(
  job: Job<Plan, Result>,
  plan: Plan,
  chunks: Iterable<Chunk>,
  { threads, chunksPerTask, signal }: PoolOptions,
) {
  const { Piscina } = await import('piscina');
  signal?.throwIfAborted();
  const pool = new Piscina<Chunk[], Reply<Result>>({
    filename: job.workerUrl.href,
    workerData: plan,
    minThreads: threads,
    maxThreads: threads,
    // A second task waits at each worker, so that it need not wait for this thread between the two.
    concurrentTasksPerWorker: 2,
    // The caller's own flags, such as --eval, are not for the workers.
    execArgv: [],
    recordTiming: false,
    // Workers make little garbage, and the default nursery would be most of each one's memory.
    resourceLimits: { maxYoungGenerationSizeMb: 3 },
  });
  const stop = () => pool.destroy();
  signal?.addEventListener('abort', stop);
  // The failure of a worker with no task shows here, and that of one with a task in its promise.
  pool.on('error', stop);
  const underWay: Promise<Reply<Result> | Error>[] = [];
  const oldest = async () => {
    const reply = await (underWay.shift() as (typeof underWay)[0]);
    signal?.throwIfAborted();
    if (reply instanceof Error) throw new Error(`a worker thread failed: ${reply.message}`, { cause: reply });
    if ('problem' in reply) throw new InputError(reply.problem, reply.place);
    return reply.results;
  };
  try {
    for (const task of tasksOf(chunks, chunksPerTask)) {
      signal?.throwIfAborted();
      underWay.push(pool.run(task).catch((error) => (error instanceof Error ? error : new Error(String(error)))));
      if (underWay.length === threads * TASKS_AHEAD) yield* await oldest();
    }
    while (underWay.length > 0) yield* await oldest();
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
}

/** Each chunk's result, in the chunks' order whatever the threads do. */
export function runChunks<Plan, Result>(
  job: Job<Plan, Result>,
  plan: Plan,
  chunks: Iterable<Chunk>,
  options: PoolOptions,
): AsyncGenerator<Result> {
  return (options.threads === 1 ? runHere : runInPool)(job, plan, chunks, options);
}
