// Redis and BullMQ, which load only when a queue is asked for, and the names that a sweep's keys have there.

import type { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError } from '../../core/errors.js';
import { importOptional } from '../../core/shipped.js';
import { type RedisAddress, readAddress } from './address.js';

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

/** Silence is counted in intervals of a timer, which does not run while the process is suspended. */
const BEAT_MS = 250;

/** How long a server has to close a connection from its side. */
const PARTING_MS = 200;

/** The usual reasons why a Redis cannot be used, in plain words. */
const REASONS: readonly (readonly [RegExp, string])[] = [
  [
    /WRONGPASS|NOAUTH|invalid password/,
    'the password is wrong, or has been changed. Check the password in the URL or in TICKFALL_REDIS_PASSWORD',
  ],
  [/READONLY|master -> replica/, 'it is read-only, as a replica is. Use the URL of the primary'],
  [/certificate/, 'its certificate is not trusted. Check the host in the URL, and NODE_EXTRA_CA_CERTS'],
  [/OOM/, 'it is out of memory. Raise its maxmemory'],
];

export const sweepKeys = (token = '*') => `${QUEUE.prefix}:sweep:${token}`;
export const planKey = (token: string) => `${sweepKeys(token)}:plan`;
export const replyKey = (token: string, firstRow: number) => `${sweepKeys(token)}:${firstRow}`;

/** A reply is a shard, or a refusal as JSON, after one byte that says which. */
export enum ReplyKind {
  Shard,
  Refusal,
}

export async function loadQueueing() {
  try {
    const [{ Queue, Worker }, { Redis }] = await Promise.all([
      importOptional<typeof import('bullmq')>('bullmq'),
      importOptional<typeof import('ioredis')>('ioredis'),
    ]);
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

/** Whether the server answered with an error, and did not merely fail to answer. */
export const isRefusal = (error: Error) => error.name === 'ReplyError';

/** A Redis that a user has named. No message shows more of its URL than the host and the port. */
export class Server {
  readonly shownName: string;
  private readonly address: RedisAddress;
  private redis: Redis | undefined;
  private lastFault: Error | undefined;

  constructor(url: string) {
    this.address = readAddress(url);
    const { host, port } = this.address;
    this.shownName = `${host.includes(':') ? `[${host}]` : host}:${port}`;
  }

  /** After the first success, the client reconnects whenever it is cut off. */
  async connect(): Promise<Redis> {
    const { Redis } = await loadQueueing();
    let hasConnected = false;
    const retryStrategy = (attempt: number) => (hasConnected ? Math.min(200 * attempt, 2000) : null);
    const redis = new Redis({
      ...this.address,
      lazyConnect: true,
      maxRetriesPerRequest: null,
      connectTimeout: PATIENCE_MS,
      disconnectTimeout: PARTING_MS,
      retryStrategy,
    });
    this.redis = redis;
    redis.on('error', (error) => this.noteFault(error));
    redis.on('ready', () => {
      this.lastFault = undefined;
    });
    const greet = async () => {
      await redis.connect();
      // ioredis goes on in database 0 when it cannot select the one in the URL.
      await (this.address.db ? redis.select(this.address.db) : redis.ping());
    };
    try {
      await this.inTime(greet().catch((error) => Promise.reject(this.noteFault(error))));
    } catch {
      const reason = this.reasonOf(this.lastFault);
      const remedy = reason.includes('URL') ? '' : ' Check that it runs, and the URL.';
      throw new InputError(`cannot use Redis at ${this.shownName}: ${reason}.${remedy}`, { field: ['redis'] });
    }
    hasConnected = true;
    return redis;
  }

  async queueOn(redis: Redis): Promise<Queue> {
    const { Queue } = await loadQueueing();
    const options = { connection: redis, prefix: QUEUE.prefix, streams: { events: { maxLen: KEPT_EVENTS } } };
    return new Queue(QUEUE.name, options).on('error', (error) => this.noteFault(error));
  }

  /** The error has no `cause`, since an error of ioredis carries its command, which may hold the password. */
  errorOf(fault = this.lastFault): Error {
    const what = fault && isRefusal(fault) ? `Redis at ${this.shownName} refused` : `lost Redis at ${this.shownName}`;
    return new Error(`${what}: ${this.reasonOf(fault)}.`);
  }

  /** Gives up on work that waits too long for the server. */
  async inTime<Result>(work: Promise<Result>, patienceMs = PATIENCE_MS): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    let [silentMs, lastBeatMs] = [0, Date.now()];
    const silence = new Promise<never>((_, reject) => {
      timer = setInterval(() => {
        const wasSuspended = Date.now() - lastBeatMs > PATIENCE_MS;
        lastBeatMs = Date.now();
        silentMs = wasSuspended ? 0 : silentMs + BEAT_MS;
        // A connection may die, with no sign, while a computer sleeps.
        if (wasSuspended) this.reconnect();
        if (silentMs >= patienceMs) reject(this.errorOf());
      }, BEAT_MS);
    });
    try {
      return await Promise.race([work, silence]);
    } catch (error) {
      throw isRefusal(error as Error) ? this.errorOf(error as Error) : error;
    } finally {
      clearInterval(timer);
    }
  }

  /** Commands that are under way are sent again. */
  reconnect(): void {
    if (this.redis?.status === 'ready') this.redis.disconnect(true);
  }

  disconnect(): void {
    this.redis?.disconnect();
  }

  private noteFault(error: Error): Error {
    if (!/^Connection is closed/.test(error.message)) this.lastFault = error;
    return error;
  }

  private reasonOf(fault?: NodeJS.ErrnoException & { previousErrors?: Error[] }): string {
    if (!fault) return 'it does not answer';
    // The reason for a transaction's refusal is among the errors before it.
    const { message } = fault.previousErrors?.[0] ?? fault;
    // A server that does not know a command quotes its arguments, which may include the password.
    const plain = message.replace(/, with args.*|\.$/s, '');
    const { password } = this.address;
    const known = REASONS.find(([pattern]) => pattern.test(plain))?.[1];
    return known ?? fault.code ?? (password ? plain.replaceAll(password, '…') : plain);
  }
}
