// Does the shards of any sweep in a queue. It takes nothing from Redis but data, and checks all of that.

import { once } from 'node:events';
import { availableParallelism, hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { MAX_SWEEP_LAUNCHES } from '../../core/limits.js';
import { checked, functionSchema, integerIn, mapping, signalSchema } from '../../core/schema.js';
import { rowSchema } from '../../formats/scenario/sweep/schema.js';
import { threadsSchema } from '../backend-options.js';
import { sweepJob } from '../sweep/job.js';
import { fingerprintOf, TOKEN_PATTERN } from '../sweep/plan.js';
import { ThreadPool } from '../threads/pool.js';
import { redisAddress } from './address.js';
import {
  isRefusal,
  loadQueueing,
  planKey,
  QUEUE,
  REPLY_LIFE_SECONDS,
  ReplyKind,
  removeIfUnused,
  replyKey,
  Server,
} from './redis.js';

/** Simulating is left to threads, so a live worker always renews its locks, and short ones find a dead one soon. */
const LOCK_MS = 4000;
const STALL_CHECK_MS = 2000;
/** If this many workers die while doing one shard, its sweep fails. */
const MAX_STALLS = 5;
/** Threads for a plan that has had no shard for this long are stopped. */
const IDLE_MS = 5000;
/** How long to leave a Redis alone that has refused a command. */
const RETRY_MS = 2000;

/** Replies only while the sweep is there, so that none is left behind after it has cleaned up. */
const REPLY_SCRIPT = `if redis.call('exists', KEYS[1]) == 1 then
  redis.call('del', KEYS[2]) redis.call('rpush', KEYS[2], ARGV[1]) redis.call('expire', KEYS[2], ARGV[2]) end`;

export interface WorkerOptions {
  readonly redis: string;
  /** Default: every core. */
  readonly threads?: number;
  /** Stops it, once it has had 4 seconds to finish the shards that it has. Without one it works for ever. */
  readonly signal?: AbortSignal;
  /** Called with a sentence when it is ready, takes up a sweep, refuses one, or has trouble with Redis. */
  readonly onNotice?: (notice: string) => void;
}

export interface WorkerResult {
  readonly shards: number;
  readonly rows: number;
}

const optional = mapping({ threads: threadsSchema, signal: signalSchema, onNotice: functionSchema }).partial().shape;
const optionsSchema = mapping({ redis: redisAddress, ...optional });

const jobSchema = mapping({
  token: z.string().regex(TOKEN_PATTERN),
  fingerprint: z.string(),
  firstRow: rowSchema,
  count: integerIn(1, MAX_SWEEP_LAUNCHES),
});
type JobData = z.output<typeof jobSchema>;

interface SweepThreads {
  readonly pool: Promise<ThreadPool<Float64Array> | undefined>;
  users: number;
  idleTimer?: NodeJS.Timeout;
}

class ShardWorker {
  readonly done = { shards: 0, rows: 0 };
  private readonly threadsByToken = new Map<string, SweepThreads>();
  private isStopped = false;

  constructor(
    private readonly redis: Redis,
    private readonly threadCount: number,
    private readonly notice: (notice: string) => void,
  ) {}

  async work(data: unknown): Promise<void> {
    const job = checked(jobSchema, data);
    if (!(await this.redis.exists(planKey(job.token)))) return;
    // A shard that this worker cuts short is not at fault. Its sweep will ask for it again.
    const reply = await this.replyTo(job).catch((error) => (this.isStopped ? undefined : this.refusalOf(error)));
    const keys = [planKey(job.token), replyKey(job.token, job.firstRow)];
    if (reply) await this.redis.eval(REPLY_SCRIPT, keys.length, ...keys, reply, REPLY_LIFE_SECONDS);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([...this.threadsByToken].map(([token, threads]) => this.stopThreads(token, threads)));
  }

  private async replyTo(job: JobData): Promise<Buffer | undefined> {
    const threads = this.threadsByToken.get(job.token) ?? { pool: this.startPool(job), users: 0 };
    this.threadsByToken.set(job.token, threads);
    threads.users++;
    clearTimeout(threads.idleTimer);
    try {
      const pool = await threads.pool;
      if (!pool) return await this.stopThreads(job.token, threads);
      const [shard] = await pool.run([{ firstId: job.firstRow, count: job.count }]);
      this.done.shards++;
      this.done.rows += job.count;
      return Buffer.concat([Uint8Array.of(ReplyKind.Shard), new Uint8Array(shard.buffer)]);
    } catch (error) {
      // A failed thread stops its pool, and the sweep may be resumed at once.
      if (!(error instanceof InputError)) await this.stopThreads(job.token, threads);
      throw error;
    } finally {
      if (--threads.users === 0)
        threads.idleTimer = setTimeout(() => this.stopThreads(job.token, threads), IDLE_MS).unref();
    }
  }

  /** Returns undefined if the sweep has just ended. */
  private async startPool({ token, fingerprint }: JobData): Promise<ThreadPool<Float64Array> | undefined> {
    const [settings, world] = await this.redis.hmgetBuffer(planKey(token), 'settings', 'world');
    if (!settings || !world) return undefined;
    const plan = { settings: settings.toString(), world };
    if (fingerprintOf(plan) !== fingerprint)
      throw new InputError('the plan in Redis is not the one that its job names.');
    this.notice(`Working on sweep ${token}.`);
    return ThreadPool.start(sweepJob, plan, this.threadCount);
  }

  private async stopThreads(token: string, threads: SweepThreads): Promise<undefined> {
    if (this.threadsByToken.get(token) === threads) this.threadsByToken.delete(token);
    clearTimeout(threads.idleTimer);
    await (await threads.pool.catch(() => undefined))?.stop();
  }

  private refusalOf(error: Error): Buffer {
    const isOfSweep = error instanceof InputError && /^sweep,(vary|spread)$/.test(String(error.place.field));
    const problem = isOfSweep ? error.problem : error.message;
    const sweepKey = isOfSweep ? error.place.field?.[1] : undefined;
    this.notice(`Refused a shard: ${problem}`);
    const refusal = JSON.stringify({ worker: hostname(), problem, sweepKey });
    return Buffer.concat([Uint8Array.of(ReplyKind.Refusal), Buffer.from(refusal)]);
  }
}

/** A write that changes nothing. It fails if Redis is read-only or full. */
const tryWriting = (redis: Redis) => redis.set(`${QUEUE.prefix}:probe`, '', 'XX');

/** Says when Redis is lost, refuses the worker, or is back. */
function watchRedis(server: Server, redis: Redis, worker: Worker, notice: (text: string) => void, ready: string): void {
  const complain = ({ message }: Error) => notice(`${message[0].toUpperCase()}${message.slice(1)} Trying again.`);
  let attempts = 0;
  redis.on('reconnecting', () => {
    // A connection that went stale while this process was suspended is back at the first attempt.
    if (++attempts > 1) complain(server.errorOf());
  });
  redis.on('ready', () => {
    if (attempts > 1 && !worker.isPaused()) notice(ready);
    attempts = 0;
  });
  // BullMQ would ask again at once, and without end.
  const waitOut = async (refusal: Error) => {
    complain(server.errorOf(refusal));
    await worker.pause(true);
    do {
      // After a failover, the same name leads to the new primary.
      server.reconnect();
      await sleep(RETRY_MS, undefined, { ref: false });
    } while (!worker.closing && (await tryWriting(redis).catch(() => 'refused')) === 'refused');
    if (worker.closing) return;
    await worker.resume();
    notice(ready);
  };
  worker.on('error', (error) => {
    if (isRefusal(error) && !worker.isPaused() && !worker.closing) waitOut(error).catch(complain);
  });
  notice(ready);
}

/** Works on the sweeps in a Redis until `signal` stops it. */
export async function runWorker(options: WorkerOptions): Promise<WorkerResult> {
  checked(optionsSchema, options);
  const { threads: threadCount = availableParallelism(), signal: stop = new AbortController().signal } = options;
  let lastNotice = '';
  const notice = (text: string) => {
    if (text !== lastNotice) options.onNotice?.(text);
    lastNotice = text;
  };
  const server = new Server(options.redis);
  try {
    const redis = await server.connect();
    await server.inTime(tryWriting(redis));
    const { Worker } = await loadQueueing();
    const shards = new ShardWorker(redis, threadCount, notice);
    const worker = new Worker(QUEUE.name, ({ data }) => shards.work(data), {
      connection: redis,
      prefix: QUEUE.prefix,
      concurrency: 2 * threadCount,
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      maxStalledCount: MAX_STALLS,
    });
    // BullMQ never recovers if its second connection is cut during its greeting, so the worker is ready only after that.
    await server.inTime(worker.on('error', () => {}).waitUntilReady()).catch(() => {
      worker.close(true).catch(() => {});
      throw server.errorOf();
    });
    watchRedis(server, redis, worker, notice, `Ready for sweeps at ${server.shownName}, with threads: ${threadCount}.`);
    if (!stop.aborted) await once(stop, 'abort');
    const leave = async () => {
      await worker.close();
      // Its checks for stalled jobs have kept a key of the queue there, even with no sweep.
      if (redis.status === 'ready') await removeIfUnused(await server.queueOn(redis), redis);
    };
    // Without Redis, or with a long shard, it gives up: another worker will do what it had.
    await server.inTime(leave()).catch(() => void worker.disconnect().catch(() => {}));
    await shards.stop();
    return shards.done;
  } finally {
    server.disconnect();
  }
}
