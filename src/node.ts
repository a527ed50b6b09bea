// The part of the library that needs Node: scenario files, threads and tables.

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
export { loadScenario } from './scenario/files.js';
export type { Scenario } from './scenario/scenario.js';
export type { ScenarioData } from './scenario/schema.js';
export type { Miss } from './verify/flight-checker.js';
