// The part of the library that needs Node: scenario files, threads, tables and queues.

export type { Backend } from './batch/backend-options.js';
export type { Adapter } from './batch/gpu/adapter.js';
export { runWorker, type WorkerOptions, type WorkerResult } from './batch/queue/worker.js';
export type { CheckResult, Deviation } from './batch/run/flight-checker.js';
export type { VerifyMode } from './batch/run/sample.js';
export type { SweepRow } from './batch/sweep/columns.js';
export { InputError } from './core/errors.js';
export { loadMap } from './formats/maps/files.js';
export { loadScenario, type ScenarioInput } from './formats/scenario/files.js';
export type { Observation } from './formats/scenario/observed.js';
export type { Scenario } from './formats/scenario/scenario.js';
export type { EntityEntry, ScenarioData } from './formats/scenario/schema.js';
export { type AimOptions, type AimResult, aim, type Shot } from './tools/aim/aim.js';
export { type DatapackOptions, type DatapackResult, exportDatapack } from './tools/datapack/datapack.js';
export { type FitOptions, type FitResult, fit } from './tools/fit/fit.js';
export type { FittedSample } from './tools/fit/samples.js';
export { initScenario } from './tools/init.js';
export { type InspectOptions, inspectMap } from './tools/inspect.js';
export {
  type BenchmarkOptions,
  type BenchmarkResult,
  type BenchmarkRow,
  type Machine,
  runBenchmark,
} from './tools/run/benchmark.js';
export type { ComparedRow, Comparison } from './tools/run/comparison.js';
export { type Progress, type RunOptions, type RunResult, runScenario } from './tools/run/run.js';
export type { FaultCounts } from './tools/run/warnings.js';
export type { Retest } from './tools/search/retest.js';
export { type SearchOptions, type SearchResult, search } from './tools/search/search.js';
export type { TrialProgress } from './tools/search/trials.js';
export type { RunSweepOptions, SweepOptions, SweepProgress } from './tools/sweep/options.js';
export { runSweep, type SweepResult, sweep } from './tools/sweep/sweep.js';
export {
  type ExportViewOptions,
  type ExportViewResult,
  exportView,
  type ServeViewOptions,
  serveView,
  type Viewer,
} from './tools/viewer/view.js';
