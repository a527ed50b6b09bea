// The part of the library that needs Node: scenario files, threads, tables and queues.

export { type AimOptions, type AimResult, aim, type Shot } from './aim/aim.js';
export { type DatapackOptions, type DatapackResult, exportDatapack } from './datapack/datapack.js';
export { loadMap } from './maps/files.js';
export {
  type Benchmark,
  type BenchmarkOptions,
  type BenchmarkRow,
  type Machine,
  runBenchmark,
} from './run/benchmark.js';
export { type InspectOptions, inspectMap } from './run/inspect.js';
export { type RunOptions, type RunResult, runScenario } from './run/run.js';
export { loadScenario, type ScenarioInput } from './scenario/files.js';
export type { Scenario } from './scenario/scenario.js';
export type { ScenarioData } from './scenario/schema.js';
export type { SweepRow } from './sweep/columns.js';
export { runWorker, type WorkerOptions, type WorkerResult } from './sweep/queue/worker.js';
export {
  runSweep,
  type SweepFileOptions,
  type SweepOptions,
  type SweepProgress,
  type SweepResult,
  sweep,
} from './sweep/sweep.js';
export type { Miss } from './verify/flight-checker.js';
export { exportView, serveView, type Viewer, type ViewFileOptions, type ViewOptions } from './viewer/view.js';
