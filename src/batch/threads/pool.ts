import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { MessagePort } from 'node:worker_threads';
import type { Piscina } from 'piscina';
import { InputError } from '../../core/errors.js';
import { shippedFile } from '../../core/shipped.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import type { Job } from './job.js';
import { pauseFor } from './pause.js';
import type { Reply, Task } from './serve.js';

/** Each thread has this many tasks under way: enough to ride out a slow one, and few enough to bound memory. */
const TASKS_AHEAD = 4;

export interface PoolOptions {
  /** If this is 1, the calling thread does the work. */
  readonly threads: number;
  /** A message costs about as much as a small chunk, so several travel together. */
  readonly chunksPerTask: number;
  readonly signal?: AbortSignal;
  /** Gives a port to a GPU, for a task of one chunk. */
  readonly connect?: () => MessagePort;
}

async function* runHere<Plan, Result>(
  job: Job<Plan, Result>,
  plan: Plan,
  chunks: Iterable<Chunk>,
  { signal, connect }: PoolOptions,
) {
  const run = await job.open(plan);
  const pause = () => pauseFor(signal);
  for (const chunk of chunks) {
    await pause();
    yield await run(chunk, pause, connect?.());
  }
}

/** The last tasks grow ever smaller, so that the threads finish together. */
function* tasksOf(chunks: Iterable<Chunk>, chunksPerTask: number, threads: number): Generator<Chunk[]> {
  const shares = 2 * threads;
  const waiting: Chunk[] = [];
  for (const chunk of chunks)
    if (waiting.push(chunk) > shares * (chunksPerTask - 1)) yield waiting.splice(0, chunksPerTask);
  while (waiting.length > 0) yield waiting.splice(0, Math.ceil(waiting.length / shares));
}

function threadFailure(cause: unknown): Error {
  const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, '');
  return new Error(`a worker thread failed: ${reason}. If memory is short, use fewer threads.`, { cause });
}

/** A pool of threads that all work on the same job. */
export class ThreadPool<Result, Part = Chunk> {
  /** Only the first failure is kept. Stopping the other threads fails their tasks too, which would hide the cause. */
  private failure: Error | undefined;
  private stopping: Promise<void> | undefined;

  private constructor(private readonly pool: Piscina<Task<Part>, Reply<Result>>) {
    // An idle worker reports its failure here. A busy one rejects its task's promise.
    pool.on('error', (cause) => this.fail(cause));
  }

  static async start<Plan, Result, Part>(
    job: Job<Plan, Result, Part>,
    plan: Plan,
    threads: number,
  ): Promise<ThreadPool<Result, Part>> {
    const filename = shippedFile(job.workerFile);
    // Piscina finds its threads' script beside its own file, so it must stay out of a user's bundle.
    const { Piscina }: typeof import('piscina') = createRequire(filename)('piscina');
    return new ThreadPool(
      new Piscina({
        filename: pathToFileURL(filename).href,
        workerData: plan,
        minThreads: threads,
        maxThreads: threads,
        // A second task waits at each worker, so that it need not wait for this thread between the two.
        concurrentTasksPerWorker: 2,
        // The caller's own flags, such as --eval, are not for the workers.
        execArgv: [],
        recordTiming: false,
        // Most workers make little garbage, and the default nursery would be most of each one's memory.
        resourceLimits: { maxYoungGenerationSizeMb: job.nurseryMegabytes ?? 3 },
      }),
    );
  }

  async run(chunks: Part[], port?: MessagePort): Promise<Result[]> {
    // Piscina would start new threads for it.
    if (this.stopping) throw this.fail('the threads were stopped');
    const reply = await this.pool.run({ chunks, port }, { transferList: port && [port] }).catch((cause) => {
      throw this.fail(cause);
    });
    if ('problem' in reply) throw new InputError(reply.problem, reply.place);
    return reply.results;
  }

  stop(): Promise<void> {
    this.stopping ??= this.pool.destroy();
    return this.stopping;
  }

  /** Stops all threads at once. Results come in order, so a failure would otherwise wait for all earlier tasks. */
  private fail(cause: unknown): Error {
    this.failure ??= threadFailure(cause);
    this.stop();
    return this.failure;
  }
}

async function* runInPool<Plan, Result>(
  job: Job<Plan, Result>,
  plan: Plan,
  chunks: Iterable<Chunk>,
  { threads, chunksPerTask, signal, connect }: PoolOptions,
) {
  const pool = await ThreadPool.start(job, plan, threads);
  const stop = () => pool.stop();
  signal?.addEventListener('abort', stop);
  const underWay: Promise<Result[] | Error>[] = [];
  const oldest = async () => {
    const results = await (underWay.shift() as (typeof underWay)[0]);
    signal?.throwIfAborted();
    if (results instanceof Error) throw results;
    return results;
  };
  try {
    for (const task of tasksOf(chunks, chunksPerTask, threads)) {
      signal?.throwIfAborted();
      underWay.push(pool.run(task, connect?.()).catch((error: Error) => error));
      if (underWay.length === threads * TASKS_AHEAD) yield* await oldest();
    }
    while (underWay.length > 0) yield* await oldest();
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
}

/** For work that comes in rounds, each of which depends on the results of the last. */
export interface Crew<Result, Part> {
  /** Gives the results in the order of the parts. */
  run(parts: readonly Part[]): Promise<Result[]>;
  stop(): Promise<void>;
}

export async function startCrew<Plan, Result, Part>(
  job: Job<Plan, Result, Part>,
  plan: Plan,
  { threads, signal }: Pick<PoolOptions, 'threads' | 'signal'>,
): Promise<Crew<Result, Part>> {
  signal?.throwIfAborted();
  if (threads === 1) {
    const run = await job.open(plan);
    const pause = () => pauseFor(signal);
    return {
      async run(parts) {
        const results: Result[] = [];
        for (const part of parts) results.push(await run(part, pause));
        return results;
      },
      stop: async () => {},
    };
  }
  const pool = await ThreadPool.start(job, plan, threads);
  const stop = () => {
    signal?.removeEventListener('abort', stop);
    return pool.stop();
  };
  signal?.addEventListener('abort', stop);
  return {
    async run(parts) {
      // Of several refusals, the first in order is the one that a single thread would give.
      const replies = await Promise.allSettled(parts.map((part) => pool.run([part])));
      signal?.throwIfAborted();
      return replies.flatMap((reply) => {
        if (reply.status === 'rejected') throw reply.reason;
        return reply.value;
      });
    },
    stop,
  };
}

/** Yields the chunks' results in order, whichever thread finishes first. */
export function runChunks<Plan, Result>(
  job: Job<Plan, Result>,
  plan: Plan,
  chunks: Iterable<Chunk>,
  options: PoolOptions,
): AsyncGenerator<Result> {
  return (options.threads === 1 ? runHere : runInPool)(job, plan, chunks, options);
}
