import { Command } from 'commander';
import { counted, grouped, printable } from '../core/words.js';
import {
  type BenchmarkOptions,
  type BenchmarkResult,
  type BenchmarkRow,
  runBenchmark,
} from '../tools/run/benchmark.js';
import type { ComparedRow, Comparison } from '../tools/run/comparison.js';
import { listFlag, numberFlag } from './flags.js';
import { rate, report, seconds, table } from './layout.js';
import { longTask } from './long-task.js';

const VERDICTS = { faster: 'faster', slower: 'slower', noise: 'within the noise' };

function describeVerdict({ verdict, speedup }: ComparedRow): string {
  if (verdict !== 'unknown') return VERDICTS[verdict];
  return speedup === null ? 'not comparable' : 'too few runs to tell';
}

function describeComparison(rows: readonly BenchmarkRow[], comparison: Comparison): string[] {
  const header = ['scene', 'entities', 'threads', 'earlier', 'now', 'speed-up', 'interval', 'verdict'];
  const times = (ratio: number) => (ratio < 1000 ? ratio.toFixed(2) : 'over 1,000');
  const body = comparison.rows.map((compared, index) => [
    printable(rows[index].scene),
    ...[rows[index].entities, rows[index].threads].map(grouped),
    ...[compared.earlierSeconds, rows[index].simulateSeconds].map(seconds),
    compared.speedup === null ? '' : times(compared.speedup),
    compared.interval?.map(times).join(' to ') ?? '',
    describeVerdict(compared),
  ]);
  const noteOf = (subject: string, differences: readonly string[]) =>
    differences.length === 0 ? [] : [printable(`${subject}: ${differences.join('; ')}.`)];
  return [
    '',
    ...table([header, ...body], 1),
    '',
    ...noteOf('The setup differs', comparison.differences),
    ...comparison.rows.flatMap(({ differences }, index) => noteOf(`Row ${index + 1} differs`, differences)),
    "A difference is beyond the noise if it is at least 5%, and Welch's interval leaves out 1. The intervals hold together",
    'with 95% confidence. They need --repeat 2 or more on both sides, and more runs narrow them.',
  ];
}

function describeBenchmark({ machine, versions, rows, comparison }: BenchmarkResult): string[] {
  const header = [
    'scene',
    'entities',
    'ticks',
    'threads',
    'median',
    'range',
    'entity-ticks/s',
    'awake',
    'check',
    'hash',
  ];
  const body = rows.map((row) => [
    printable(row.scene),
    ...[row.entities, row.ticks, row.threads].map(grouped),
    seconds(row.simulateSeconds),
    `${seconds(Math.min(...row.allSeconds))} to ${seconds(Math.max(...row.allSeconds))}`,
    rate(row.entityTicksPerSecond),
    `${Math.round((100 * row.awakeEntityTicks) / Math.max(1, row.entities * row.ticks))}%`,
    row.verify.failures === 0 ? 'passed' : 'FAILED',
    row.hash,
  ]);
  return [
    `tickfall ${versions.tickfall}, physics version ${versions.physics}`,
    `${machine.cpu}, ${counted(machine.cores, 'core')}, ${machine.platform}, Node ${machine.node}`,
    '',
    ...table([header, ...body], 1),
    '',
    'Speed counts only entities that are awake. Times include spawning, checking and hashing, and not starting threads.',
    ...(comparison ? describeComparison(rows, comparison) : []),
  ];
}

export function benchCommand(fail: () => void): Command {
  return new Command('bench')
    .description('measure throughput on this computer')
    .argument('[file]', 'a scenario (default: the arena, under both contact rules)')
    .option('--entities <list>', 'entity counts to scale it to, such as 1e4,1e6', listFlag)
    .option('--threads <list>', 'thread counts (default: one, and every core)', listFlag)
    .option('--ticks <n>', "in place of the scenario's ticks", numberFlag)
    .option('--repeat <n>', 'timed runs for each row, after a warm-up (default: 3)', numberFlag)
    .option('--compare <file>', 'set the times beside those of an earlier bench --json')
    .action(async (file: string | undefined, { json, ...options }: BenchmarkOptions & { json?: boolean }) => {
      const benchmark = await longTask((controls) => runBenchmark({ file, ...options, ...controls }));
      report(benchmark, json, describeBenchmark);
      if (benchmark.rows.some(({ verify }) => verify.failures > 0)) fail();
    });
}
