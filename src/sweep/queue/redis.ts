// Redis and BullMQ, which load only when a queue is asked for, and the names that a sweep's keys have there.
import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';

/** BullMQ's keys start with the prefix and the name. In braces, all keys share one slot of a cluster. */
export const QUEUE = { prefix: '{tickfall}', name: 'shards' };

/** BullMQ logs events that nothing here reads. */
const KEPT_EVENTS = 100;

/** A sweep renews its plan while it runs. Without the plan, workers drop its jobs. */
export const PLAN_LIFE_SECONDS = 60;
/** Rows that a killed sweep did not take wait this long for it to resume. */
export const REPLY_LIFE_SECONDS = 3600;

/** How long a server may be silent before it counts as gone. */
export const PATIENCE_MS = 4000;

/** How long it then has to close a connection from its side. */
const PARTING_MS = 200;

export const sweepKeys = (token = '*') => `${QUEUE.prefix}:sweep:${token}`;
export const planKey = (token: string) => `${sweepKeys(token)}:plan`;
export const replyKey = (token: string, firstRow: number) => `${sweepKeys(token)}:${firstRow}`;

/** A reply is a shard, or a refusal as JSON, after one byte that says which. */
export enum ReplyKind {
  Shard,
  Refusal,
}

/** Any value will do here, since a complaint of zod's would print it. `Server` checks it. */
export const redisAddress = z.custom<string>();

export async function loadQueueing() {
  try {
    const [{ Queue, Worker }, { Redis }] = await Promise.all([import('bullmq'), import('ioredis')]);
    return { Queue, Worker, Redis };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new InputError('needs two more packages. Install them with: npm install bullmq ioredis', {
      field: ['redis'],
    });
  }
}

/** A sweep that starts meanwhile may lose jobs to this, and adds them again. */
export async function removeIfUnused(queue: Queue, redis: Redis): Promise<void> {
  for await (const keys of redis.scanStream({ match: planKey('*'), count: 1000 })) if (keys.length > 0) return;
  await queue.obliterate({ force: true });
}

/** A Redis that a user has named. No message shows more of its URL than the host and the port. */
export class Server {
  readonly shownName: string;
  private readonly connections: Redis[] = [];
  private lastFault = 'it does not answer';

  constructor(private readonly url: string) {
    const parts = typeof url === 'string' && URL.canParse(url) ? new URL(url) : undefined;
    const isSound = parts && /^rediss?:$/.test(parts.protocol) && parts.hostname && /^\/?\d*$/.test(parts.pathname);
    // An unescaped / ? or # in a password would make the start of it pass for the host.
    if (!isSound || /%(?![\da-f]{2})/i.test(url) || (parts.search + parts.hash).includes('@')) {
      const remedy = 'Use redis://host:6379, or redis://:password@host:6379/0 with signs in the password %-escaped.';
      throw new InputError(`is no Redis URL. ${remedy}`, { field: ['redis'] });
    }
    this.shownName = `${parts.hostname}:${parts.port || 6379}`;
  }

  /** Once it has connected, it connects again whenever it is cut off. */
  async connect(): Promise<Redis> {
    const { Redis } = await loadQueueing();
    let hasConnected = false;
    const retryStrategy = (attempt: number) => (hasConnected ? Math.min(200 * attempt, 2000) : null);
    const redis = new Redis(this.url, {
      lazyConnect: true,
      maxRetriesPerRequest: null,
      connectTimeout: PATIENCE_MS,
      disconnectTimeout: PARTING_MS,
      retryStrategy,
    });
    this.connections.push(redis);
    redis.on('error', (error) => this.noteFault(error));
    try {
      await this.inTime(redis.connect().then(() => redis.ping()));
      // ioredis goes on in database 0 when it cannot select the one in the URL.
      if (redis.options.db) await this.inTime(redis.select(redis.options.db));
    } catch {
      const remedy = /AUTH|WRONGPASS/.test(this.lastFault)
        ? 'Check the password in the URL.'
        : 'Check that it runs, and the URL.';
      throw new InputError(`cannot use Redis at ${this.shownName}: ${this.lastFault}. ${remedy}`, { field: ['redis'] });
    }
    hasConnected = true;
    return redis;
  }

  async queueOn(redis: Redis): Promise<Queue> {
    const { Queue } = await loadQueueing();
    const options = { connection: redis, prefix: QUEUE.prefix, streams: { events: { maxLen: KEPT_EVENTS } } };
    return new Queue(QUEUE.name, options).on('error', (error) => this.noteFault(error));
  }

  noteFault({ code, message }: NodeJS.ErrnoException): void {
    if (!/^Connection is closed/.test(message)) this.lastFault = code ?? message.replace(/\.$/, '');
  }

  /** Says whose refusal it is. That of a transaction has its reason among the errors before it. */
  worded(error: Error & { previousErrors?: Error[] }): Error {
    if (error.name !== 'ReplyError') return error;
    const { message } = error.previousErrors?.[0] ?? error;
    const reason = message.includes('OOM') ? 'it is out of memory. Raise its maxmemory' : message.replace(/\.$/, '');
    return new Error(`Redis at ${this.shownName} refused: ${reason}.`, { cause: error });
  }

  /** Gives up on work that waits too long for the server. */
  async inTime<Result>(work: Promise<Result>, patienceMs = PATIENCE_MS): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error(`lost Redis at ${this.shownName}: ${this.lastFault}.`)), patienceMs);
    });
    try {
      return await Promise.race([work, silence]);
    } catch (error) {
      throw this.worded(error as Error);
    } finally {
      clearTimeout(timer);
    }
  }

  disconnect(): void {
    for (const redis of this.connections) redis.disconnect();
  }
}
