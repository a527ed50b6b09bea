// Encodes a sweep's Parquet on a thread of its own, so that the thread that hands out work is never busy for long.
// That thread gives the usual encoder the rows in their order, so the bytes are the same as without it.

import type { ByteSink, TableColumn, TableMetadata } from '../../formats/tables/table.js';
import type { Job } from '../threads/job.js';
import { ThreadPool } from '../threads/pool.js';

/** The rows of this many shards may wait for the encoder. That covers the time that a row group takes, and bounds memory. */
const MOST_WAITING = 12;

export interface TablePart {
  /** How many parts came before this one. */
  readonly index: number;
  /** This is null at the table's end. */
  readonly rows: Float64Array | null;
}

/** It takes the parts of a table in order, and gives the bytes that each completes. */
export const parquetJob: Job<{ columns: readonly TableColumn[]; metadata?: TableMetadata }, Uint8Array[], TablePart> = {
  async open({ columns, metadata }) {
    const { parquetEncoder } = await import('../../formats/tables/parquet.js');
    const encoded: Uint8Array[] = [];
    const encoder = parquetEncoder(columns, (bytes) => encoded.push(bytes.slice()), metadata);
    let nextIndex = 0;
    return async ({ index, rows }) => {
      // Piscina replaces a thread that ends while it is idle, without an error. The new one would lack the earlier rows.
      if (index !== nextIndex++) throw new Error('the thread that encodes the table ended early');
      if (rows) encoder.write(rows);
      else encoder.finish();
      return encoded.splice(0);
    };
  },
  workerFile: 'dist/src/batch/parquet-thread.js',
  nurseryMegabytes: 24,
};

/** An encoder that works on another thread. Its owner must call `stop`, also after an error. */
export class ParquetThread {
  private readonly waiting: TablePart[] = [];
  private partCount = 0;
  /** Piscina may reorder the tasks that it queues, so only one is under way at a time. */
  private reply: Promise<Uint8Array[][] | Error> = Promise.resolve([]);
  private isBusy = false;

  private constructor(
    private readonly pool: ThreadPool<Uint8Array[], TablePart>,
    private readonly sink: ByteSink,
  ) {}

  static async start(
    columns: readonly TableColumn[],
    sink: ByteSink,
    metadata?: TableMetadata,
  ): Promise<ParquetThread> {
    return new ParquetThread(await ThreadPool.start(parquetJob, { columns, metadata }, 1), sink);
  }

  async write(rows: Float64Array): Promise<void> {
    // A view would take all of its buffer along to the other thread.
    if (rows.length > 0) this.waiting.push({ index: this.partCount++, rows: rows.slice() });
    if (this.waiting.length >= (this.isBusy ? MOST_WAITING : 1)) await this.send();
  }

  async finish(): Promise<void> {
    this.waiting.push({ index: this.partCount++, rows: null });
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
