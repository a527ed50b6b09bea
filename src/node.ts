// The part of the library that needs Node: scenario files, threads, tables and queues.

export { type AimOptions, type AimResult, aim, type Shot } from './aim/aim.js';
export type { Backend } from './backend/options.js';
export { InputError } from './core/errors.js';
export { type DatapackOptions, type DatapackResult, exportDatapack } from './datapack/datapack.js';
export type { Adapter } from './gpu/adapter.js';
export { initScenario } from './init/init.js';
export { type InspectOptions, inspectMap } from './inspect/inspect.js';
export { loadMap } from './maps/files.js';
export {
  type BenchmarkOptions,
  type BenchmarkResult,
  type BenchmarkRow,
  type Machine,
  runBenchmark,
} from './run/benchmark.js';
export { type Progress, type RunOptions, type RunResult, runScenario } from './run/run.js';
export type { FaultCounts } from './run/warnings.js';
export { loadScenario, type ScenarioInput } from './scenario/files.js';
export type { Scenario } from './scenario/scenario.js';
export type { EntityEntry, ScenarioData } from './scenario/schema.js';
export type { SweepRow } from './sweep/columns.js';
export type { RunSweepOptions, SweepOptions, SweepProgress } from './sweep/options.js';
export { runWorker, type WorkerOptions, type WorkerResult } from './sweep/queue/worker.js';
export { runSweep, type SweepResult, sweep } from './sweep/sweep.js';
export type { CheckResult, Deviation } from './verify/flight-checker.js';
export type { VerifyMode } from './verify/sample.js';
export {
  type ExportViewOptions,
  type ExportViewResult,
  exportView,
  type ServeViewOptions,
  serveView,
  type Viewer,
} from './viewer/view.js';
