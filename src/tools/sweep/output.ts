// From a sweep's shards to its table, journal and report.

import { randomUUID } from 'node:crypto';
import { ParquetThread } from '../../batch/sweep/parquet-job.js';
import { pauseFor } from '../../batch/threads/pause.js';
import { InputError } from '../../core/errors.js';
import { canonicalPath, checkOutputs, PendingFile, TakenOver, writeWhole } from '../../core/files/pending-file.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { provenanceOf } from '../../formats/tables/provenance.js';
import type { TableEncoder, TableMetadata } from '../../formats/tables/table.js';
import { isParquet, openTable } from '../../formats/tables/table-file.js';
import { EarlierRows } from './earlier-rows.js';
import { JOURNAL_SUFFIX, Journal } from './journal.js';
import type { RunSweepOptions } from './options.js';
import { Report } from './report/report.js';
import { type ReadySweep, shardsOf, threadsFor } from './schedule.js';
import { SweepTally } from './summary.js';

const PARTIAL_SUFFIX = '.partial';

interface SweepTable {
  readonly file: PendingFile;
  readonly encoder: TableEncoder | ParquetThread;
}

export async function fill(
  scenario: Scenario,
  plan: ReadySweep,
  options: RunSweepOptions,
  journal?: Journal,
  table?: SweepTable,
  earlier?: EarlierRows,
) {
  const write = (rows: Float64Array) => table?.encoder.write(rows);
  const report = options.report === undefined ? undefined : new Report(plan, scenario);
  const tally = new SweepTally(scenario, plan, (rows) => report?.add(rows));
  const rows = plan.variation.rowCount;
  const tellProgress = (resumedRows: number) =>
    options.onProgress?.({ share: tally.rowsDone / rows, rows, doneRows: tally.rowsDone, resumedRows });
  for (const shard of journal?.replay() ?? []) {
    await write(tally.add(shard));
    tellProgress(tally.rowsDone);
    await pauseFor(options.signal);
  }
  const resumedRows = tally.rowsDone;
  for await (const shard of shardsOf(plan, options, resumedRows, journal?.token ?? randomUUID(), earlier?.chunks)) {
    journal?.append(shard);
    earlier?.check(shard);
    await write(tally.add(shard));
    tellProgress(resumedRows);
  }
  await write(tally.bestRows());
  const summary = tally.summary();
  await table?.encoder.finish();
  if (report) writeWhole(options.report as string, report.html(summary), table && [table.file]);
  else table?.file.commit();
  const settled = earlier?.settle() ?? { resumedRows, warnings: [] };
  return { ...summary, ...settled, warnings: [...settled.warnings, ...summary.warnings] };
}

function withRowsKept(error: unknown): unknown {
  const kept = 'The finished rows are kept: add --resume to go on.';
  if (error instanceof InputError) return new InputError(`${error.problem} ${kept}`, error.place);
  return error instanceof Error ? new Error(`${error.message} ${kept}`, { cause: error }) : error;
}

/** These files lie beside the target of any link, so that a sweep resumes under any name of its table. */
function beside(table: string, suffix: string): string {
  return canonicalPath(table) + suffix;
}

export function checkFiles({ files }: Scenario, { out, report }: RunSweepOptions): void {
  const ofTable = out === undefined ? [] : [out, beside(out, JOURNAL_SUFFIX), beside(out, PARTIAL_SUFFIX)];
  checkOutputs(files, [...ofTable.map((path) => ['out', path] as const), ['report', report]]);
  // These files are opened late, so try them now to refuse a path that cannot be written.
  for (const path of [out, report]) if (path !== undefined) new PendingFile(path).discard();
}

function metadataOf(scenario: Scenario, { variation, ticks, selection }: ReadySweep): TableMetadata {
  // No single value is true of a setting that the rows vary.
  const varied = (['game', 'seed', 'ticks'] as const).filter((name) => variation.changes(name));
  return provenanceOf(scenario, {
    table: 'sweep',
    ticks,
    selection: JSON.stringify(selection.options),
    ...Object.fromEntries(varied.map((name) => [name, undefined])),
  });
}

export async function fillFile(scenario: Scenario, plan: ReadySweep, options: RunSweepOptions, path: string) {
  const journal = new Journal(beside(path, JOURNAL_SUFFIX), plan, options.resume ?? false);
  let isWorthKeeping = true;
  try {
    const columns = plan.selection.columns.all;
    const metadata = isParquet(path) ? metadataOf(scenario, plan) : undefined;
    const { file, encoder } = await openTable(path, columns, metadata, PARTIAL_SUFFIX);
    let thread: ParquetThread | undefined;
    try {
      // A sweep on one thread has no work to hand out.
      if (isParquet(path) && threadsFor(plan, options) !== 1)
        thread = await ParquetThread.start(columns, (bytes) => file.write(bytes), metadata);
      const earlier = journal.outdated && new EarlierRows(journal.outdated, plan);
      if (earlier) {
        await earlier.save(journal, path, options);
        journal.restart();
      }
      const filled = await fill(scenario, plan, options, journal, { file, encoder: thread ?? encoder }, earlier);
      isWorthKeeping = false;
      return filled;
    } finally {
      file.discard();
      await thread?.stop();
    }
  } catch (error) {
    if (error instanceof TakenOver || journal.outdated) throw error;
    // An impossible launch would fail again, and correcting it changes the scenario, so nothing could be resumed.
    isWorthKeeping = !journal.isEmpty && !(error instanceof InputError && error.place.field?.[0] === 'sweep');
    throw isWorthKeeping && error !== options.signal?.reason ? withRowsKept(error) : error;
  } finally {
    if (isWorthKeeping) journal.close();
    else journal.remove();
  }
}
