// The options of a sweep.

import { redisAddress } from '../../batch/queue/address.js';
import { type SelectionOptions, selectionSchema } from '../../batch/sweep/selection.js';
import { flagSchema, functionSchema, mapping } from '../../core/schema.js';
import { htmlPathSchema } from '../page-kit/html.js';
import { type Progress, type RunOptions, runOptionsSchema } from '../run/run.js';

export interface SweepOptions extends SelectionOptions, Pick<RunOptions, 'ticks' | 'threads' | 'backend' | 'signal'> {
  /** The URL of a Redis whose workers do the work, in place of this computer's threads. */
  readonly redis?: string;
  /** Called with a sentence when a queued sweep has no worker, when another release's rows are saved, and by `sweep` for a software adapter. */
  readonly onNotice?: (notice: string) => void;
}

export interface SweepProgress extends Progress {
  readonly rows: number;
  readonly doneRows: number;
  /** How many of the finished rows come from an earlier run. */
  readonly resumedRows: number;
}

export interface RunSweepOptions extends SweepOptions {
  /** A .csv, .jsonl or .parquet file. Until it is whole, a journal lies beside it. */
  readonly out?: string;
  /** An .html file for a page of all the rows, kept or not. */
  readonly report?: string;
  /** Go on from the journal, if there is one. */
  readonly resume?: boolean;
  /** Called after each shard. */
  readonly onProgress?: (progress: SweepProgress) => void;
}

const { ticks, threads, backend, signal, out } = runOptionsSchema.shape;
const iteratorFields = {
  ticks,
  threads,
  backend,
  signal,
  ...selectionSchema.shape,
  redis: redisAddress.optional(),
  onNotice: functionSchema.optional(),
};
export const iteratorSchema = mapping(iteratorFields);
export const fileSchema = mapping({
  ...iteratorFields,
  out,
  report: htmlPathSchema.optional(),
  resume: flagSchema.optional(),
  onProgress: functionSchema.optional(),
});
