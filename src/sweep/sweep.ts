import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { backendResult, gpuFor, runChunksOn } from '../backend/dispatch.js';
import type { BackendResult } from '../backend/options.js';
import { chunksOf } from '../batch/job.js';
import { InputError } from '../core/errors.js';
import { checked, flagSchema, functionSchema, mapping } from '../core/schema.js';
import type { Gpu } from '../gpu/batch.js';
import { unfitForGpu } from '../gpu/refusal.js';
import { htmlPathSchema } from '../pages/html.js';
import { type Progress, type RunOptions, runOptionsSchema } from '../run/run.js';
import { locatedIfOwn } from '../scenario/build.js';
import { type ScenarioInput, scenarioFrom } from '../scenario/files.js';
import type { Scenario } from '../scenario/scenario.js';
import { canonicalPath, checkOutputs, PendingFile, TakenOver, writeWhole } from '../tables/pending-file.js';
import { openTable } from '../tables/table-file.js';
import type { SweepRow } from './columns.js';
import { sweepJob } from './job.js';
import { JOURNAL_SUFFIX, Journal } from './journal.js';
import { type PlannedSweep, planSweep } from './plan.js';
import { queuedShards } from './queue/coordinator.js';
import { redisAddress } from './queue/redis.js';
import { Report } from './report/report.js';
import { type SelectionOptions, selectionSchema } from './selection.js';
import { MAX_SHARD_ROWS } from './shard.js';
import { checkSpeeds } from './speed-check.js';
import { type SweepSummary, SweepTally } from './summary.js';

const PARTIAL_SUFFIX = '.partial';

/** Below this, starting threads would take longer than the work. */
const POOL_WORTH_ENTITY_TICKS = 20_000_000;

export interface SweepOptions extends SelectionOptions, Pick<RunOptions, 'ticks' | 'threads' | 'backend' | 'signal'> {
  /** The URL of a Redis whose workers do the work, in place of this computer's threads. */
  readonly redis?: string;
  /** Called with a sentence when a queued sweep has no worker to take it, and by `sweep` for a software adapter. */
  readonly onNotice?: (notice: string) => void;
}

export interface SweepProgress extends Progress {
  readonly rows: number;
  readonly doneRows: number;
  /** Of those, how many an earlier run did. */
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

export interface SweepResult extends SweepSummary, BackendResult {
  readonly resumedRows: number;
  /** 0 with Redis. */
  readonly threads: number;
  readonly seconds: number;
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
const iteratorSchema = mapping(iteratorFields);
const fileSchema = mapping({
  ...iteratorFields,
  out,
  report: htmlPathSchema.optional(),
  resume: flagSchema.optional(),
  onProgress: functionSchema.optional(),
});

/** A sweep that is ready to start. Whoever has it closes its GPU. */
interface ReadySweep extends PlannedSweep {
  readonly gpu: Gpu | undefined;
}

async function planned(scenario: Scenario, options: RunSweepOptions): Promise<ReadySweep> {
  const { hits, best, least, greatest, nearest, redis, backend } = options;
  if (redis !== undefined && options.threads !== undefined)
    throw new InputError('the workers do the work of a queued sweep. Give it to them instead.', { field: ['threads'] });
  const selection = { hits: hits || undefined, best, least, greatest, nearest };
  const plan = await planSweep(scenario, options.ticks ?? scenario.ticks, selection, options.report !== undefined);
  if (backend === 'gpu' && redis !== undefined)
    throw unfitForGpu("a queue's workers use their threads", 'Leave the queue out');
  if (backend === 'gpu' && plan.isAmongOthers)
    throw unfitForGpu('a GPU cannot do launches that collide with other entities', 'Remove collideEntities');
  await checkSpeeds(plan.variation, scenario.terrain.origin, options.signal);
  return { ...plan, gpu: await gpuFor(options) };
}

function rowsPerShardOf({ gpu, variation, rowsPerShard }: ReadySweep): number {
  if (!gpu) return rowsPerShard;
  return Math.max(1, Math.floor(Math.min(gpu.chunkLanes(), MAX_SHARD_ROWS) / (1 + variation.repeats)));
}

function threadsFor(sweep: ReadySweep, options: SweepOptions): number {
  if (options.redis !== undefined) return 0;
  const { variation, entityTicks, gpu } = sweep;
  const usual = gpu?.defaultThreads ?? (entityTicks < POOL_WORTH_ENTITY_TICKS ? 1 : availableParallelism());
  return Math.min(options.threads ?? usual, Math.ceil(variation.rowCount / rowsPerShardOf(sweep)));
}

/** In row order, from `firstRow` on. */
function shardsOf(
  sweep: ReadySweep,
  options: SweepOptions,
  firstRow: number,
  token: string,
): AsyncGenerator<Int32Array> {
  const chunks = chunksOf(sweep.variation.rowCount, rowsPerShardOf(sweep), firstRow);
  if (options.redis !== undefined) return queuedShards(sweep, chunks, { ...options, url: options.redis, token });
  const pool = { threads: threadsFor(sweep, options), chunksPerTask: 1, signal: options.signal };
  return runChunksOn(sweep.gpu, sweepJob, sweep.plan, chunks, pool);
}

/** The rows of a scenario's sweep, in order. Work runs only a little ahead of the reader, and ends when that stops. */
export async function* sweep(input: ScenarioInput, options: SweepOptions = {}): AsyncGenerator<SweepRow> {
  checked(iteratorSchema, options);
  const scenario = await scenarioFrom(input);
  let plan: ReadySweep | undefined;
  try {
    plan = await planned(scenario, options);
    for (const warning of plan.gpu?.warnings ?? []) (options.onNotice ?? process.emitWarning)(warning);
    const { columns } = plan.selection;
    const tally = new SweepTally(plan);
    for await (const shard of shardsOf(plan, options, 0, randomUUID())) yield* columns.objectsOf(tally.add(shard));
    yield* columns.objectsOf(tally.bestRows());
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  } finally {
    plan?.gpu?.close();
  }
}

async function fill(
  scenario: Scenario,
  plan: ReadySweep,
  options: RunSweepOptions,
  journal: Journal | undefined,
  write: (rows: Int32Array) => void,
) {
  const report = options.report === undefined ? undefined : new Report(plan, scenario);
  const tally = new SweepTally(plan, (rows) => report?.add(rows));
  const rows = plan.variation.rowCount;
  for (const shard of journal?.replay() ?? []) {
    write(tally.add(shard));
    options.onProgress?.({ share: tally.rowsDone / rows, rows, doneRows: tally.rowsDone, resumedRows: tally.rowsDone });
    await setImmediate();
    options.signal?.throwIfAborted();
  }
  const resumedRows = tally.rowsDone;
  for await (const shard of shardsOf(plan, options, resumedRows, journal?.token ?? randomUUID())) {
    journal?.append(shard);
    write(tally.add(shard));
    options.onProgress?.({ share: tally.rowsDone / rows, rows, doneRows: tally.rowsDone, resumedRows });
  }
  write(tally.bestRows());
  const summary = tally.summary(scenario);
  if (report) writeWhole(options.report as string, report.html(summary));
  return { ...summary, resumedRows };
}

function withRowsKept(error: unknown): unknown {
  const kept = 'The finished rows are kept: add --resume to go on.';
  if (error instanceof InputError) return new InputError(`${error.problem} ${kept}`, error.place);
  return error instanceof Error ? new Error(`${error.message} ${kept}`, { cause: error }) : error;
}

function checkFiles({ files }: Scenario, { out, report }: RunSweepOptions): void {
  // The unfinished table lies beside the file that a link leads to.
  const ofTable = out === undefined ? [] : [out, out + JOURNAL_SUFFIX, canonicalPath(out) + PARTIAL_SUFFIX];
  checkOutputs(files, [...ofTable.map((path) => ['out', path] as const), ['report', report]]);
  // It is written last, and a path that cannot be written should not wait until then.
  if (report !== undefined) new PendingFile(report).discard();
}

async function fillFile(scenario: Scenario, plan: ReadySweep, options: RunSweepOptions, path: string) {
  const journal = new Journal(path + JOURNAL_SUFFIX, plan, options.resume ?? false);
  let isWorthKeeping = true;
  try {
    const { encoder, file } = await openTable(path, plan.selection.columns.all, PARTIAL_SUFFIX);
    try {
      const filled = await fill(scenario, plan, options, journal, (rows) => encoder.write(rows));
      encoder.finish();
      file.commit();
      isWorthKeeping = false;
      return filled;
    } finally {
      file.discard();
    }
  } catch (error) {
    if (error instanceof TakenOver) throw error;
    // A launch that cannot be will never pass, and mending it changes the scenario.
    isWorthKeeping = !journal.isEmpty && !(error instanceof InputError && error.place.field?.[0] === 'sweep');
    throw isWorthKeeping && error !== options.signal?.reason ? withRowsKept(error) : error;
  } finally {
    if (isWorthKeeping) journal.close();
    else journal.remove();
  }
}

/** Runs a scenario's sweep into a table, or with no `out` only for its summary. */
export async function runSweep(input: ScenarioInput, options: RunSweepOptions = {}): Promise<SweepResult> {
  checked(fileSchema, options);
  if (options.resume && options.out === undefined)
    throw new InputError('needs out, beside which the journal lies. Name the same table as before.', {
      field: ['resume'],
    });
  const scenario = await scenarioFrom(input);
  const startedMs = performance.now();
  let plan: ReadySweep | undefined;
  try {
    plan = await planned(scenario, options);
    checkFiles(scenario, options);
    const filled = await (options.out === undefined
      ? fill(scenario, plan, options, undefined, () => {})
      : fillFile(scenario, plan, options, options.out));
    const seconds = (performance.now() - startedMs) / 1000;
    return {
      ...filled,
      threads: threadsFor(plan, options),
      ...backendResult(plan.gpu),
      seconds,
      warnings: [...filled.warnings, ...(plan.gpu?.warnings ?? [])],
    };
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  } finally {
    plan?.gpu?.close();
  }
}
