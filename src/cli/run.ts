import { Command } from 'commander';
import type { Deviation } from '../batch/run/flight-checker.js';
import { TABLE_NAMES } from '../batch/run/rows.js';
import { counted, grouped, printable } from '../core/words.js';
import { loadScenario } from '../formats/scenario/files.js';
import { type RunOptions, type RunResult, runScenario } from '../tools/run/run.js';
import { numberFlag } from './flags.js';
import { decimal, rate, report, seconds, table } from './layout.js';
import { longTask, whileSaying } from './long-task.js';

function describeDeviation({ id, fromTick, tick, quantity, actual, expected, bound }: Deviation): string {
  const flight = `entity ${id}, ticks ${fromTick} to ${tick}`;
  return `${flight}: ${quantity} is ${decimal(actual)}, and should be ${decimal(expected, 7)} ± ${decimal(bound, 7)}`;
}

function describeCheck({ checked, failures, flights }: RunResult['verify']): string {
  const entities = counted(checked, 'entity', 'entities');
  if (failures > 0) return `FAILED: ${grouped(failures)} of ${entities} strayed from the closed forms`;
  if (checked > 0 && flights === 0) return `nothing to compare: of ${entities}, none had a tick of free flight`;
  return checked === 0 ? 'none' : `passed: ${counted(flights, 'flight')} of ${entities} against the closed forms`;
}

export function describeStates(states: RunResult['states']): string {
  const present = Object.entries(states).filter(([, count]) => count > 0);
  return present.map(([state, count]) => `${grouped(count)} ${state}`).join(', ') || 'none';
}

function describeRun(result: RunResult, options: RunOptions): string[] {
  const { entities, ticks, simulateSeconds, threads, awakeEntityTicks, states, verify } = result;
  const what = `${counted(entities, 'entity', 'entities')} for ${counted(ticks, 'tick')}`;
  const rows = [
    [
      'Speed',
      `${rate(awakeEntityTicks && awakeEntityTicks / simulateSeconds)} entity-ticks per second, counting only those awake`,
    ],
    ['States', describeStates(states)],
    ['Check', describeCheck(verify)],
    ...verify.deviations.map((deviation) => ['', describeDeviation(deviation)]),
    ['Hash', `${result.hash} (physics version ${result.physicsVersion})`],
    ...[...TABLE_NAMES, 'report' as const].flatMap((name) =>
      options[name] === undefined ? [] : [['Wrote', options[name]]],
    ),
    ...result.warnings.map((warning) => ['Warning', warning]),
  ];
  return [
    `Simulated ${what} in ${seconds(simulateSeconds)} on ${result.adapter?.name ?? counted(threads, 'thread')}.`,
    '',
    ...table(rows, 2),
    ...(result.outcomes
      ? [
          '',
          ...table(
            Object.entries(result.outcomes).map(([name, cell]) => [name, printable(String(cell ?? ''))]),
            2,
          ),
        ]
      : []),
    ...(result.counters
      ? ['', ...table(Object.entries(result.counters).map(([name, count]) => [name, grouped(count)]))]
      : []),
  ];
}

export function runCommand(fail: () => void): Command {
  return new Command('run')
    .description('simulate a scenario, and check it against the closed forms')
    .argument('<file>', 'a scenario, in YAML or JSON')
    .option('--ticks <n>', "how long to run, in place of the scenario's ticks", numberFlag)
    .option('--row <n>', "replay one row of the scenario's sweep", numberFlag)
    .option('--threads <n>', 'default: every core, or one for a small run', numberFlag)
    .option('--chunk-size <n>', 'how many entities a thread takes at a time', numberFlag)
    .option('--backend <name>', 'cpu (the default), or gpu')
    .option('--out <file>', "write each entity's last state (.csv, .jsonl or .parquet)")
    .option('--trace <file>', "write each entity's state at every tick")
    .option('--events <file>', 'write impacts and changes of state')
    .option('--report <file>', 'write a page of where and when the entities ended (.html)')
    .option('--verify <which>', 'check a sample (the default), all, or off')
    .option('--profile', "print the counters of the kernel's work")
    .action(async (file: string, { json, ...options }: RunOptions & { json?: boolean }) => {
      // Nothing is written yet, so while this reads, Ctrl-C may simply end the process.
      const scenario = await whileSaying(`Reading ${file}…`, () => loadScenario(file));
      const result = await longTask((controls) => runScenario(scenario, { ...options, ...controls }));
      report(result, json, () => describeRun(result, options));
      if (result.verify.failures > 0) fail();
    });
}
