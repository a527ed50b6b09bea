import { Command } from 'commander';
import { counted, grouped } from '../core/words.js';
import { type BenchmarkOptions, type BenchmarkResult, runBenchmark } from '../tools/run/benchmark.js';
import { listFlag, numberFlag } from './flags.js';
import { rate, report, seconds, table } from './layout.js';
import { longTask } from './long-task.js';

function describeBenchmark({ machine, rows }: BenchmarkResult): string[] {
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
    row.scene,
    ...[row.entities, row.ticks, row.threads].map(grouped),
    seconds(row.simulateSeconds),
    `${seconds(Math.min(...row.allSeconds))} to ${seconds(Math.max(...row.allSeconds))}`,
    rate(row.entityTicksPerSecond),
    `${Math.round((100 * row.awakeEntityTicks) / Math.max(1, row.entities * row.ticks))}%`,
    row.verify.failures === 0 ? 'passed' : 'FAILED',
    row.hash,
  ]);
  return [
    `${machine.cpu}, ${counted(machine.cores, 'core')}, ${machine.platform}, Node ${machine.node}`,
    '',
    ...table([header, ...body], 1),
    '',
    'Speed counts only entities that are awake. Times include spawning, checking and hashing, and not starting threads.',
  ];
}

export function benchCommand(fail: () => void): Command {
  return new Command('bench')
    .description('measure throughput on this computer')
    .argument('[file]', 'a scenario (default: the arena, under both contact rules)')
    .option('--entities <list>', 'entity counts to scale it to, such as 1e4,1e6', listFlag)
    .option('--threads <list>', 'thread counts (default: one, and every core)', listFlag)
    .option('--ticks <n>', "in place of the scenario's ticks", numberFlag)
    .option('--repeat <n>', 'runs for each row (default: 3)', numberFlag)
    .action(async (file: string | undefined, { json, ...options }: BenchmarkOptions & { json?: boolean }) => {
      const benchmark = await longTask((controls) => runBenchmark({ file, ...options, ...controls }));
      report(benchmark, json, describeBenchmark);
      if (benchmark.rows.some(({ verify }) => verify.failures > 0)) fail();
    });
}
