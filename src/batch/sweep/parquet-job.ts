// Encodes a sweep's Parquet on a thread of its own, so that the thread that hands out work is never busy for long.
// That thread gives the usual encoder the rows in their order, so the bytes are the same as without it.

import type { ByteSink, TableColumn } from '../../formats/tables/table.js';
import type { Job } from '../threads/job.js';
import { ThreadPool } from '../threads/pool.js';

/** The rows of this many shards may wait for the encoder. That rides out a row group, and bounds memory. */
const MOST_WAITING = 32;

/** It takes rows, or null at the table's end, and gives the bytes that they complete. */
export const parquetJob: Job<readonly TableColumn[], Uint8Array[], Int32Array | null> = {
  async open(columns) {
    const { parquetEncoder } = await import('../../formats/tables/parquet.js');
    const parts: Uint8Array[] = [];
    const encoder = parquetEncoder(columns, (bytes) => parts.push(bytes.slice()));
    return async (rows) => {
      if (rows) encoder.write(rows);
      else encoder.finish();
      return parts.splice(0);
    };
  },
  workerFile: 'dist/src/batch/parquet-thread.js',
};

/** Whoever has one must stop it. */
export class ParquetThread {
  private readonly waiting: (Int32Array | null)[] = [];
  /** Piscina may reorder the tasks that it queues, so there is only ever one. */
  private reply: Promise<Uint8Array[][] | Error> = Promise.resolve([]);
  private isBusy = false;

  private constructor(
    private readonly pool: ThreadPool<Uint8Array[], Int32Array | null>,
    private readonly sink: ByteSink,
  ) {}

  static async start(columns: readonly TableColumn[], sink: ByteSink): Promise<ParquetThread> {
    return new ParquetThread(await ThreadPool.start(parquetJob, columns, 1), sink);
  }

  async write(rows: Int32Array): Promise<void> {
    // A view would take all of its buffer along to the other thread.
    if (rows.length > 0) this.waiting.push(rows.slice());
    if (this.waiting.length >= (this.isBusy ? MOST_WAITING : 1)) await this.send();
  }

  async finish(): Promise<void> {
    this.waiting.push(null);
    await this.send();
    await this.receive();
  }

  stop(): Promise<void> {
    return this.pool.stop();
  }

  private async send(): Promise<void> {
    await this.receive();
    this.isBusy = true;
    this.reply = this.pool
      .run(this.waiting.splice(0))
      .catch((error: Error) => error)
      .finally(() => {
        this.isBusy = false;
      });
  }

  private async receive(): Promise<void> {
    const results = await this.reply;
    if (results instanceof Error) throw results;
    for (const bytes of results.flat()) this.sink(bytes);
  }
}
