import { arch, availableParallelism, cpus, platform, totalmem } from 'node:os';
import { basename, extname } from 'node:path';
import * as z from 'zod';
import { PHYSICS_VERSION } from '../../../assembly/abi/units.js';
import { threadsSchema } from '../../batch/backend-options.js';
import { InputError } from '../../core/errors.js';
import { MAX_ENTITY_IDS } from '../../core/limits.js';
import { checked, integerIn, listOf, mapping, text } from '../../core/schema.js';
import { tickfallVersion } from '../../core/version.js';
import { loadScenario } from '../../formats/scenario/files.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { shippedScenario } from '../../formats/scenario/shipped.js';
import { type Comparison, compareBenchmarks, readBenchmark } from './comparison.js';
import { type Progress, type RunOptions, type RunResult, runOptionsSchema, runScenario } from './run.js';

const SHIPPED_SCENES = ['arena-scoreboard', 'arena-swept'];
const SHIPPED_ENTITY_COUNTS = [65_536, 1_000_000];
const DEFAULT_REPEAT = 3;
const MAX_REPEAT = 1000;
/** V8 optimises code only after it has run for a while, so a short run is repeated until it reaches one of these. */
const WARM_UP = { ms: 500, runs: 20 };

export interface BenchmarkOptions extends Pick<RunOptions, 'ticks' | 'signal' | 'onProgress'> {
  /** A scenario file. Default: the arena under both contact rules. */
  readonly file?: string;
  /** Counts to scale the scenario to. Default: its own, or 65,536 and a million for the arena. */
  readonly entities?: readonly number[];
  /** Default: one, and every core. */
  readonly threads?: readonly number[];
  /** Runs for each row. Default: 3. */
  readonly repeat?: number;
  /** An earlier result to set this one beside, or the path of a file that holds one as JSON. */
  readonly compare?: string | BenchmarkResult;
}

export interface Machine {
  readonly cpu: string;
  readonly cores: number;
  readonly memoryBytes: number;
  readonly platform: string;
  readonly node: string;
}

/** The run with the median time, and the times of all. */
export interface BenchmarkRow extends Omit<RunResult, 'counters' | 'outcomes'> {
  readonly scene: string;
  /** Counts awake entities only. */
  readonly entityTicksPerSecond: number;
  readonly allSeconds: readonly number[];
}

export interface BenchmarkResult {
  readonly machine: Machine;
  readonly versions: { readonly tickfall: string; readonly physics: number };
  readonly rows: readonly BenchmarkRow[];
  /** Only with `compare`. */
  readonly comparison?: Comparison;
}

const COMPARE_REMEDY = 'Use the path of a file that holds what bench --json printed.';

const optionsSchema = mapping({
  ...runOptionsSchema.pick({ ticks: true, signal: true, onProgress: true }).shape,
  file: text('Use the path of a scenario file.'),
  entities: listOf(integerIn(1, MAX_ENTITY_IDS)),
  threads: listOf(threadsSchema),
  repeat: integerIn(1, MAX_REPEAT),
  compare: z.union([text(COMPARE_REMEDY), z.looseObject({})], { error: COMPARE_REMEDY }),
}).partial();

export function thisMachine(): Machine {
  return {
    cpu: cpus()[0]?.model.trim() ?? 'unknown',
    cores: availableParallelism(),
    memoryBytes: totalmem(),
    platform: `${platform()} ${arch()}`,
    node: process.version,
  };
}

/** Each group keeps its share of the entities. */
export function withEntityCount(scenario: Scenario, entityCount: number): Scenario {
  if (entityCount === scenario.entityCount) return scenario;
  if (scenario.entityCount === 0 || scenario.groups.some(({ columns }) => columns)) {
    const problem = 'cannot scale a scenario that has no entities, or takes them from a CSV file. Leave this out.';
    throw new InputError(problem, { field: ['entities'] });
  }
  const scaled = (id: number) => Math.round((id / scenario.entityCount) * entityCount);
  const groups = scenario.groups.map((group) => ({
    ...group,
    firstId: scaled(group.firstId),
    count: scaled(group.firstId + group.count) - scaled(group.firstId),
  }));
  return { ...scenario, groups, entityCount };
}

function rowOf(scene: string, runs: readonly RunResult[]): BenchmarkRow {
  const median = runs.toSorted((a, b) => a.simulateSeconds - b.simulateSeconds)[runs.length >> 1];
  return {
    scene,
    ...median,
    entityTicksPerSecond: median.awakeEntityTicks === 0 ? 0 : median.awakeEntityTicks / median.simulateSeconds,
    allSeconds: runs.map(({ simulateSeconds }) => simulateSeconds),
  };
}

async function warmUp(run: () => Promise<RunResult>): Promise<void> {
  const endMs = performance.now() + WARM_UP.ms;
  for (let runs = 0; runs < WARM_UP.runs && performance.now() < endMs; runs++) await run();
}

/** Times whole runs after a warm-up. Each starts with an empty cache of terrain, and has its sample checked. */
export async function runBenchmark(options: BenchmarkOptions = {}): Promise<BenchmarkResult> {
  checked(optionsSchema, options);
  const { file, ticks, signal, onProgress, repeat = DEFAULT_REPEAT } = options;
  const earlier = options.compare === undefined ? undefined : await readBenchmark(options.compare);
  const threadCounts = options.threads ?? [...new Set([1, availableParallelism()])];
  const cases: { scene: string; scenario: Scenario; threads: number; runs: RunResult[] }[] = [];
  for (const path of file === undefined ? SHIPPED_SCENES.map(shippedScenario) : [file]) {
    const loaded = await loadScenario(path);
    for (const count of options.entities ?? (file === undefined ? SHIPPED_ENTITY_COUNTS : [loaded.entityCount])) {
      const [scene, scenario] = [basename(path, extname(path)), withEntityCount(loaded, count)];
      cases.push(...threadCounts.map((threads) => ({ scene, scenario, threads, runs: [] })));
    }
  }
  const allEntities = (1 + repeat) * cases.reduce((sum, { scenario }) => sum + scenario.entityCount, 0);
  let [doneEntities, doneShare] = [0, 0];
  // Round 0 is the warm-up. Rows take turns, so that a busy moment on the machine does not fall on one row alone.
  for (let round = 0; round <= repeat; round++) {
    for (const { scenario, threads, runs } of cases) {
      const onRunProgress = ({ share }: Progress) => {
        // The share must not fall back when a warm-up runs again.
        doneShare = Math.max(doneShare, (doneEntities + share * scenario.entityCount) / Math.max(1, allEntities));
        onProgress?.({ share: doneShare });
      };
      const run = () => runScenario(scenario, { ticks, threads, signal, onProgress: onRunProgress });
      if (round === 0) await warmUp(run);
      else runs.push(await run());
      doneEntities += scenario.entityCount;
    }
  }
  const result = {
    machine: thisMachine(),
    versions: { tickfall: tickfallVersion(), physics: PHYSICS_VERSION },
    rows: cases.map(({ scene, runs }) => rowOf(scene, runs)),
  };
  return earlier && result.rows.length > 0 ? { ...result, comparison: compareBenchmarks(earlier, result) } : result;
}
