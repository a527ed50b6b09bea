// Has a sweep's shards done by workers. The plan lies in Redis once, and a job only names rows of it. A window of
// shards is under way at a time, and each reply is taken out as soon as it is next, so Redis's memory stays bounded.
// Any shard may be done twice, and anything that Redis loses is put there again.

import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError } from '../../core/errors.js';
import { printable } from '../../core/words.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import { CELL_BYTES } from '../../formats/tables/table.js';
import type { PlannedSweep } from '../sweep/plan.js';
import { isSoundShard, ShardWord } from '../sweep/shard.js';
import {
  PATIENCE_MS,
  PLAN_LIFE_SECONDS,
  planKey,
  ReplyKind,
  removeIfUnused,
  replyKey,
  Server,
  sweepKeys,
} from './redis.js';

/** This many shards are queued at a time. The reply for each takes up to about 600 kB. */
const WINDOW_SHARDS = 128;
const POLL_SECONDS = 1;
const POLLS_BEFORE_NOTICE = 3;
/** Sending a large plan, or riding out a restart, may take longer than connecting. */
const WORKING_PATIENCE_MS = 2 * PATIENCE_MS;
const MAX_PLAN_BYTES = 256 << 20;

export interface QueueOptions {
  readonly url: string;
  readonly token: string;
  readonly signal?: AbortSignal;
  readonly onNotice?: (notice: string) => void;
}

class Coordinator {
  constructor(
    private readonly sweep: PlannedSweep,
    private readonly options: QueueOptions,
    private readonly server: Server,
    private readonly redis: Redis,
    private readonly queue: Queue,
  ) {}

  /** Stores the plan in Redis if it is missing, and renews its expiry. */
  async publish(): Promise<void> {
    const key = planKey(this.options.token);
    if (await this.ask(this.redis.expire(key, PLAN_LIFE_SECONDS))) return;
    const { settings, world } = this.sweep.packed();
    const transaction = this.redis.multi().hset(key, { settings, world: Buffer.from(world) });
    const replies = await this.ask(transaction.expire(key, PLAN_LIFE_SECONDS).exec());
    for (const [error] of replies ?? []) if (error) throw this.server.errorOf(error);
  }

  /** Skips chunks whose replies are left from before a resume. BullMQ itself skips jobs that it has already. */
  async enqueue(chunks: readonly Chunk[]): Promise<void> {
    const { token } = this.options;
    const isDone = await this.ask(
      Promise.all(chunks.map(({ firstId }) => this.redis.exists(replyKey(token, firstId)))),
    );
    const jobs = chunks
      .filter((_, index) => !isDone[index])
      .map(({ firstId, count }) => ({
        name: 'shard',
        data: { token, fingerprint: this.sweep.packed().fingerprint, firstRow: firstId, count },
        opts: { jobId: this.jobId(firstId), removeOnComplete: true, removeOnFail: { count: WINDOW_SHARDS } },
      }));
    if (jobs.length > 0) await this.ask(this.queue.addBulk(jobs));
  }

  async shardOf(chunk: Chunk, window: readonly Chunk[]): Promise<Float64Array> {
    for (let idlePolls = 0; ; ) {
      this.options.signal?.throwIfAborted();
      await this.publish();
      const reply = await this.ask(this.redis.blpopBuffer(replyKey(this.options.token, chunk.firstId), POLL_SECONDS));
      if (reply) return this.read(reply[1], chunk);
      const state = await this.ask(this.queue.getJobState(this.jobId(chunk.firstId)));
      if (state === 'unknown') await this.enqueue(window);
      if (state === 'failed') {
        const job = await this.ask(this.queue.getJob(this.jobId(chunk.firstId)));
        throw new Error(`no worker could do the rows from ${chunk.firstId} on: ${printable(job?.failedReason ?? '')}`);
      }
      // Removing the queue starts by pausing it, and whoever did that may have died half way.
      if (await this.ask(this.queue.isPaused())) await this.ask(this.queue.resume());
      idlePolls = (await this.isAnyWorkerBusy()) ? 0 : idlePolls + 1;
      if (idlePolls === POLLS_BEFORE_NOTICE) this.noticeIdleness(state === 'active');
    }
  }

  /** Takes away this sweep's keys and jobs, and the queue itself if no other sweep uses it. */
  async cleanUp(window: readonly Chunk[]): Promise<void> {
    const { redis, queue } = this;
    // If Redis is out of reach, the keys that are left there expire by themselves.
    if (redis.status !== 'ready') return;
    // Without the plan, workers add nothing more.
    await redis.del(planKey(this.options.token));
    await Promise.all(window.map(({ firstId }) => queue.remove(this.jobId(firstId))));
    for await (const keys of redis.scanStream({ match: `${sweepKeys(this.options.token)}:*`, count: 1000 }))
      if (keys.length > 0) await redis.del(keys);
    await removeIfUnused(queue, redis);
  }

  private read(reply: Buffer, { firstId, count }: Chunk): Float64Array {
    if (reply[0] === ReplyKind.Refusal) {
      const { worker, problem, sweepKey } = JSON.parse(reply.toString('utf8', 1));
      if (sweepKey) throw new InputError(String(problem), { field: ['sweep', String(sweepKey)] });
      throw new Error(printable(`the worker on ${worker} refused: ${problem}`));
    }
    const shard = new Float64Array(Math.floor((reply.length - 1) / CELL_BYTES));
    reply.copy(new Uint8Array(shard.buffer), 0, 1);
    const isSound = isSoundShard(shard, this.sweep.selection.columns.width, firstId, firstId + count);
    if (isSound && shard[ShardWord.RowCount] === count) return shard;
    throw new Error(
      `a worker's reply for the rows from ${firstId} on makes no sense. Use the same release everywhere.`,
    );
  }

  /** A dead worker's jobs stay active until another worker finds them, but their locks expire. */
  private async isAnyWorkerBusy(): Promise<boolean> {
    const locks = (await this.ask(this.queue.getRanges(['active'], 0, -1))).map((id) => this.queue.toKey(`${id}:lock`));
    return locks.length > 0 && (await this.ask(this.redis.exists(locks))) > 0;
  }

  private noticeIdleness(wasAbandoned: boolean): void {
    const cause = wasAbandoned ? 'A worker has died or stopped answering, and no other has taken its rows. ' : '';
    this.options.onNotice?.(
      `${cause}Waiting for a worker at ${this.server.shownName}. Start one with: tickfall worker --redis URL`,
    );
  }

  private jobId(firstRow: number): string {
    return `${this.options.token}-${firstRow}`;
  }

  private ask<Result>(request: Promise<Result>): Promise<Result> {
    return this.server.inTime(request, WORKING_PATIENCE_MS);
  }
}

/** Yields the chunks' shards in order. */
export async function* queuedShards(
  sweep: PlannedSweep,
  chunks: Iterator<Chunk>,
  options: QueueOptions,
): AsyncGenerator<Float64Array> {
  if (sweep.packed().world.length + sweep.plan.settings.length > MAX_PLAN_BYTES)
    throw new InputError(`the terrain takes over ${MAX_PLAN_BYTES >> 20} MiB. Import less of it.`, {
      field: ['redis'],
    });
  const server = new Server(options.url);
  const window: Chunk[] = [];
  let coordinator: Coordinator | undefined;
  try {
    const redis = await server.connect();
    coordinator = new Coordinator(sweep, options, server, redis, await server.queueOn(redis));
    await coordinator.publish();
    for (;;) {
      const waiting = window.length;
      while (window.length < WINDOW_SHARDS) {
        const { done, value } = chunks.next();
        if (done) break;
        window.push(value);
      }
      if (window.length === 0) return;
      await coordinator.enqueue(window.slice(waiting));
      const shard = await coordinator.shardOf(window[0], window);
      window.shift();
      yield shard;
    }
  } finally {
    if (coordinator) await server.inTime(coordinator.cleanUp(window)).catch(() => {});
    server.disconnect();
  }
}
