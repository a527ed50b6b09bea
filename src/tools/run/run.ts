import { PHYSICS_VERSION } from '../../../assembly/abi/units.js';
import { backendResult, gpuFor, runChunksOn } from '../../batch/backend.js';
import { type Backend, type BackendResult, backendSchema, threadsSchema } from '../../batch/backend-options.js';
import type { Gpu } from '../../batch/gpu/batch.js';
import { unfitForGpu } from '../../batch/gpu/refusal.js';
import { ruleBitsOf } from '../../batch/gpu/settings.js';
import type { CheckResult } from '../../batch/run/flight-checker.js';
import { leftOverEvents, type RunPlan, runJob } from '../../batch/run/job.js';
import { columnsOf, TABLE_NAMES, type TableName } from '../../batch/run/rows.js';
import { VERIFY_MODES, type VerifyMode } from '../../batch/run/sample.js';
import { type Schedule, scheduleOf } from '../../batch/run/schedule.js';
import { addTally, emptyTally, type Tally } from '../../batch/run/tally.js';
import type { SweepRow } from '../../batch/sweep/columns.js';
import { checkOutputs, commitAll, PendingFile } from '../../core/files/pending-file.js';
import { formatHash } from '../../core/hash.js';
import { MAX_CHUNK_ENTITIES } from '../../core/limits.js';
import {
  checked,
  choice,
  flagSchema,
  functionSchema,
  integerIn,
  mapping,
  signalSchema,
  ticksSchema,
} from '../../core/schema.js';
import { countsByState, type EntityState, RULE_CODES } from '../../engine/entities/codes.js';
import { collidingRange, mayPushEachOther } from '../../engine/entities/colliding.js';
import { contactRulesOf } from '../../engine/entities/groups.js';
import { type Counters, countersOf } from '../../engine/simulation/counters.js';
import { type ScenarioInput, scenarioFrom } from '../../formats/scenario/files.js';
import { locatedIfOwn, locating } from '../../formats/scenario/locate.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { scenarioOfRow } from '../../formats/scenario/sweep/row.js';
import { rowSchema } from '../../formats/scenario/sweep/schema.js';
import { provenanceOf } from '../../formats/tables/provenance.js';
import { isParquet, openTable, type TableFile, tablePathSchema } from '../../formats/tables/table-file.js';
import { htmlPathSchema } from '../page-kit/html.js';
import { RunReport } from './report/report.js';
import { rowOutcomes } from './row-outcomes.js';
import { type FaultCounts, faultCounts, resultWarnings } from './warnings.js';

const PROGRESS_INTERVAL_MS = 100;

export interface Progress {
  /** How much is done, from 0 to 1. */
  readonly share: number;
}

export interface RunOptions {
  /** Overrides the scenario's `ticks`. */
  readonly ticks?: number;
  /** Replays one row of the scenario's sweep. */
  readonly row?: number;
  /** Default: every core, or the calling thread for a small run. */
  readonly threads?: number;
  /** How many entities a thread takes at a time. Those that collide always go together. */
  readonly chunkSize?: number;
  /** Default: cpu. A GPU takes no entities that collide or push each other, and writes no trace, events or report. */
  readonly backend?: Backend;
  /** Which entities to check against the closed forms. Default: a seeded sample. */
  readonly verify?: VerifyMode;
  /** A .csv, .jsonl or .parquet file for each entity's last state. */
  readonly out?: string;
  /** A table file for each entity's state at every tick. */
  readonly trace?: string;
  /** A table file for impacts and changes of state. */
  readonly events?: string;
  /** An .html file for a page of where and when the entities ended. */
  readonly report?: string;
  /** Adds `counters` to the result. */
  readonly profile?: boolean;
  /** Stops the run, which then throws the signal's reason and leaves no file. */
  readonly signal?: AbortSignal;
  /** Called about ten times a second. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface RunResult extends BackendResult {
  readonly entities: number;
  readonly ticks: number;
  readonly hash: string;
  readonly physicsVersion: number;
  readonly states: Readonly<Record<EntityState, number>>;
  /** The number of threads used, which is at most the number of chunks. */
  readonly threads: number;
  /** Ticks spent `moving`, summed over entities. */
  readonly awakeEntityTicks: number;
  /** From the start of the first chunk to the end of the last: spawning, stepping, checking and hashing. */
  readonly simulateSeconds: number;
  readonly verify: Readonly<CheckResult>;
  readonly faults: FaultCounts;
  /** The kernel's work, if `profile` asked for it. */
  readonly counters?: Counters;
  /** With `row`, that row as the sweep's table has it. */
  readonly outcomes?: SweepRow;
  readonly warnings: readonly string[];
}

export const runOptionsSchema = mapping({
  ticks: ticksSchema,
  row: rowSchema,
  threads: threadsSchema,
  chunkSize: integerIn(1, MAX_CHUNK_ENTITIES),
  backend: backendSchema,
  verify: choice(VERIFY_MODES),
  out: tablePathSchema,
  trace: tablePathSchema,
  events: tablePathSchema,
  report: htmlPathSchema,
  profile: flagSchema,
  signal: signalSchema,
  onProgress: functionSchema,
}).partial();

function checkSuitsGpu({ scenario, tables }: RunPlan, { profile, report }: RunOptions): void {
  if (report !== undefined)
    throw unfitForGpu('a GPU gives only last states, and a report needs events', 'Leave out report');
  if (profile) throw unfitForGpu('a GPU keeps no counters', 'Leave out profile');
  if (collidingRange(scenario.groups))
    throw unfitForGpu('a GPU cannot do entities that collide with each other', 'Remove collideEntities');
  if (mayPushEachOther(scenario.groups, scenario.ticks))
    throw unfitForGpu(
      'a GPU cannot do explosions that push other entities',
      'Set power: 0 on the entities that explode',
    );
  const table = tables.find((name) => name !== 'out');
  if (table) throw unfitForGpu(`a GPU gives only last states, and no ${table}`, 'Leave that table out');
}

async function simulate(
  plan: RunPlan,
  { chunks, ...pool }: Schedule,
  files: ReadonlyMap<TableName, TableFile>,
  report: RunReport | undefined,
  { signal, onProgress }: RunOptions,
  scenario: Scenario,
  gpu: Gpu | undefined,
): Promise<Tally> {
  const { entityCount, ticks } = plan.scenario;
  const share = () => Number(Atomics.load(plan.progress, 0)) / Math.max(1, entityCount * ticks);
  const timer = onProgress && setInterval(() => onProgress({ share: share() }), PROGRESS_INTERVAL_MS);
  const total = emptyTally();
  try {
    for await (const { tally, rows, endings, leftOver } of runChunksOn(gpu, runJob, plan, chunks, {
      ...pool,
      signal,
    })) {
      addTally(total, tally);
      if (endings) report?.add(endings);
      for (const [table, { encoder }] of files) encoder.write(rows[table] as Float64Array);
      for await (const events of leftOverEvents(plan, leftOver, signal)) files.get('events')?.encoder.write(events);
    }
  } catch (error) {
    throw locatedIfOwn(error, scenario);
  } finally {
    clearInterval(timer);
  }
  onProgress?.({ share: 1 });
  return total;
}

export async function runScenario(input: ScenarioInput, options: RunOptions = {}): Promise<RunResult> {
  checked(runOptionsSchema, options);
  const whole = await scenarioFrom(input);
  const scenario = scenarioOfRow(whole, options.row, options.ticks);
  const { seed, game, terrain, groups, entityCount } = scenario;
  const report = options.report === undefined ? undefined : new RunReport(scenario, options.row);
  // A sensor that only reports has no effect but its events.
  const sensors = scenario.sensors.filter(
    ({ onEnter }) => onEnter !== 'report' || options.events !== undefined || report,
  );
  const ticks = options.ticks ?? scenario.ticks;
  const outputs = [...TABLE_NAMES, 'report' as const].map((name) => [name, options[name]] as const);
  checkOutputs(scenario.files, outputs);
  const plan: RunPlan = {
    scenario: { seed, game, terrain, sensors, groups, entityCount, ticks },
    verify: options.verify ?? 'sample',
    tables: TABLE_NAMES.filter((table) => options[table] !== undefined),
    wantsEndings: report !== undefined,
    progress: new BigInt64Array(new SharedArrayBuffer(BigInt64Array.BYTES_PER_ELEMENT)),
  };
  if (options.backend === 'gpu') checkSuitsGpu(plan, options);
  const outcomes = options.row !== undefined && (await rowOutcomes(whole, options.row, options.ticks, options.signal));
  const gpu = await gpuFor(options);
  const files = new Map<TableName, TableFile>();
  let page: PendingFile | undefined;
  try {
    const wanted = gpu
      ? { threads: options.threads ?? gpu.defaultThreads, chunkSize: gpu.chunkLanes(options.chunkSize) }
      : options;
    const schedule = locating(scenario, () => scheduleOf(plan, wanted));
    for (const table of plan.tables) {
      const path = options[table] as string;
      const metadata = isParquet(path) ? provenanceOf(scenario, { table, ticks, row: options.row }) : undefined;
      files.set(table, await openTable(path, columnsOf(table, plan.scenario), metadata));
    }
    if (options.report !== undefined) page = new PendingFile(options.report);
    if (entityCount > 0) await gpu?.compile(ruleBitsOf(groups.flatMap(contactRulesOf).map((name) => RULE_CODES[name])));
    const tally = await simulate(plan, schedule, files, report, options, scenario, gpu);
    for (const { encoder } of files.values()) encoder.finish();
    const result: RunResult = {
      entities: entityCount,
      ticks,
      hash: formatHash(tally.hash),
      physicsVersion: PHYSICS_VERSION,
      states: countsByState(tally.states),
      threads: schedule.threads,
      ...backendResult(gpu),
      awakeEntityTicks: tally.awakeEntityTicks,
      simulateSeconds: Math.max(0, tally.endedMs - tally.startedMs) / 1000,
      verify: tally.check,
      faults: faultCounts(tally),
      ...(outcomes && { outcomes }),
      ...(options.profile && { counters: countersOf(tally.counts) }),
      warnings: [...scenario.warnings, ...(gpu?.warnings ?? []), ...resultWarnings(tally)],
    };
    if (report) page?.write(report.html(result));
    commitAll([...Array.from(files.values(), ({ file }) => file), ...(page ? [page] : [])]);
    return result;
  } finally {
    page?.discard();
    for (const { file } of files.values()) file.discard();
    gpu?.close();
  }
}
