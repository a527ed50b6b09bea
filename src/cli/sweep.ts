import { Command } from 'commander';
import { rankedBy } from '../batch/sweep/selection.js';
import { counted, grouped, printable } from '../core/words.js';
import { loadScenario } from '../formats/scenario/files.js';
import type { RunSweepOptions, SweepProgress } from '../tools/sweep/options.js';
import { runSweep, type SweepResult } from '../tools/sweep/sweep.js';
import { nearestFlag, numberFlag } from './flags.js';
import { rate, report, seconds, table } from './layout.js';
import { barOf, longTask, notify, showStatus, whileSaying } from './long-task.js';
import { describeStates } from './run.js';

const REDRAW_MS = 100;
const SHOWN_OUTCOMES = [
  'hitRate',
  'hit',
  'miss',
  'arrivalX',
  'arrivalY',
  'arrivalZ',
  'x',
  'y',
  'z',
  'state',
  'bounces',
];

function describeBest({ best, varied, hits, states }: SweepResult, options: RunSweepOptions): string[] {
  if (best.length === 0) return hits === 0 ? ['', 'No row hit. Without --hits, this lists the nearest misses.'] : [];
  const { ticks } = options;
  const wanted = ['run', ...varied, rankedBy(options) ?? 'run', ...SHOWN_OUTCOMES];
  const names = [...new Set(wanted)].filter((name) => name in best[0]);
  const rows = best.map((row) => names.map((name) => printable(String(row[name] ?? ''))));
  return [
    '',
    hits === 0
      ? `No row hit${states.moving > 0 ? ', and some were still moving, so more ticks may help' : ''}. The best rows:`
      : 'The best rows:',
    ...table([names, ...rows]),
    '',
    `To replay one, give run the flags --row ${best[0].run}${ticks === undefined ? '' : ` --ticks ${ticks}`} --trace FILE.`,
  ];
}

function describeSweep(result: SweepResult, options: RunSweepOptions): string[] {
  const { rows, launches, ticks, threads, hits, kept, resumedRows } = result;
  const what = `${counted(rows, 'row')}${launches > rows ? ` (${grouped(launches)} launches)` : ''} of ${counted(ticks, 'tick')}`;
  const facts = [
    ...(hits === null ? [] : [['Hits', grouped(hits)]]),
    ['States', describeStates(result.states)],
    ...(resumedRows === 0 ? [] : [['Resumed', `after ${counted(resumedRows, 'row')}`]]),
    ...(options.out === undefined ? [] : [['Wrote', `${options.out}, with ${counted(kept, 'row')}`]]),
    ...(options.report === undefined ? [] : [['Report', options.report]]),
    ...result.warnings.map((warning) => ['Warning', warning]),
  ];
  const where = threads === 0 ? 'through the queue' : `on ${result.adapter?.name ?? counted(threads, 'thread')}`;
  return [
    `Swept ${what} in ${seconds(result.seconds)} ${where}.`,
    '',
    ...table(facts, 2),
    ...describeBest(result, options),
  ];
}

/** The rate and the time left count only the work of this run, and not the rows that were resumed. */
function progressBar(): (progress: SweepProgress) => void {
  let startedMs = performance.now();
  let drawnMs = 0;
  return ({ share, rows, doneRows, resumedRows }) => {
    const nowMs = performance.now();
    if (doneRows === resumedRows) startedMs = nowMs;
    if (nowMs - drawnMs < REDRAW_MS) return;
    drawnMs = nowMs;
    const [newRows, elapsedSeconds] = [doneRows - resumedRows, (nowMs - startedMs) / 1000];
    const pace = newRows === 0 ? 'resuming' : `${rate(newRows / elapsedSeconds)} rows/s`;
    showStatus(`${barOf(share, elapsedSeconds, newRows / rows)}  ${pace}`);
  };
}

export function sweepCommand(): Command {
  return new Command('sweep')
    .description('simulate a scenario once for each combination of its sweep, with a row of outcomes for each')
    .argument('<file>', 'a scenario with a sweep, in YAML or JSON')
    .option('--out <file>', 'write a row for each combination (.csv, .jsonl or .parquet)')
    .option('--report <file>', 'write a page with a heat map, the landing points and the best rows (.html)')
    .option('--resume', 'go on from where an interrupted sweep to that file got')
    .option('--hits', 'keep only the rows that hit')
    .option('--best <n>', 'keep only the best n rows', numberFlag)
    .option('--least <column>', 'best is the least of this (default: the greatest hitRate, then the least miss)')
    .option('--greatest <column>', 'best is the greatest of this')
    .option('--nearest <column=value>', 'best is the nearest to this, as in x=20.5', nearestFlag)
    .option('--ticks <n>', "how long each launch may fly, in place of the scenario's ticks", numberFlag)
    .option('--threads <n>', 'default: every core, or one for a small sweep', numberFlag)
    .option('--backend <name>', 'cpu (the default), or gpu')
    .option('--redis <url>', 'queue the work there, for `tickfall worker`')
    .action(async (file: string, { json, ...options }: RunSweepOptions & { json?: boolean }) => {
      const scenario = await whileSaying(`Reading ${file}…`, () => loadScenario(file));
      const result = await longTask(
        ({ signal }) => runSweep(scenario, { ...options, signal, onProgress: progressBar(), onNotice: notify }),
        options.out === undefined ? undefined : 'any finished rows are kept. Add --resume to go on.',
      );
      report(result, json, () => describeSweep(result, options));
    });
}
