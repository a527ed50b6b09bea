import { randomUUID } from 'node:crypto';
import { backendResult } from '../../batch/backend.js';
import type { BackendResult } from '../../batch/backend-options.js';
import type { SweepRow } from '../../batch/sweep/columns.js';
import { InputError } from '../../core/errors.js';
import { checked } from '../../core/schema.js';
import { type ScenarioInput, scenarioFrom } from '../../formats/scenario/files.js';
import { locatedIfOwn } from '../../formats/scenario/locate.js';
import { fileSchema, iteratorSchema, type RunSweepOptions, type SweepOptions } from './options.js';
import { checkFiles, fill, fillFile } from './output.js';
import { planned, type ReadySweep, shardsOf, threadsFor } from './schedule.js';
import { type SweepSummary, SweepTally } from './summary.js';

export interface SweepResult extends SweepSummary, BackendResult {
  readonly resumedRows: number;
  /** This is 0 if the workers of a queue did the work. */
  readonly threads: number;
  readonly seconds: number;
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
    const tally = new SweepTally(scenario, plan);
    for await (const shard of shardsOf(plan, options, 0, randomUUID())) yield* columns.objectsOf(tally.add(shard));
    yield* columns.objectsOf(tally.bestRows());
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  } finally {
    plan?.gpu?.close();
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
    checkFiles(scenario, options);
    plan = await planned(scenario, options);
    const filled = await (options.out === undefined
      ? fill(scenario, plan, options)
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
