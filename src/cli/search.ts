import { Command } from 'commander';
import { rankedBy } from '../batch/sweep/selection.js';
import { counted, printable } from '../core/words.js';
import { loadScenario } from '../formats/scenario/files.js';
import { type Answer, yamlOf } from '../tools/search/answer.js';
import { type SearchOptions, type SearchResult, search } from '../tools/search/search.js';
import { nearestFlag, numberFlag } from './flags.js';
import { report, seconds, table } from './layout.js';
import { longTask, whileSaying } from './long-task.js';

const SHOWN_OUTCOMES = 'hitRate hit miss arrivalX arrivalY arrivalZ x y z state bounces'.split(' ');

/** The YAML comes last and has only a comment above it, so that all from there on can be pasted. */
export function describeAnswer(answer: Answer, warnings: readonly string[]): string[] {
  return [
    ...warnings.flatMap((warning) => ['', `Warning  ${printable(warning)}`]),
    '',
    '# Put this in the scenario, in place of what it has under the same keys.',
    ...yamlOf(answer).split('\n').map(printable),
  ];
}

function describeRetest({ best, retest }: SearchResult): string[] {
  if (!best.hitRate) return [];
  const caveat = 'The hitRate above tends to be too high, as this launch was chosen for it.';
  if (retest === null) return ['', `${caveat} A greater budget would test it again.`];
  const percent = Number((100 * retest.hitRate).toFixed(1));
  return [
    '',
    `Expect it to hit ${percent}% of the time, as it did in ${counted(retest.repeats, 'new repeat')}.`,
    caveat,
  ];
}

function describeSearch(result: SearchResult, options: SearchOptions): string[] {
  const { best, varied, launches, threads } = result;
  const names = [...new Set([...varied, rankedBy(options) ?? [], ...SHOWN_OUTCOMES].flat())].filter(
    (name) => name in best,
  );
  return [
    `Searched ${counted(launches, 'launch', 'launches')} in ${seconds(result.seconds)} on ${counted(threads, 'thread')}. The best:`,
    '',
    ...table([names, names.map((name) => String(best[name] ?? ''))].map((row) => row.map(printable))),
    ...describeRetest(result),
    ...describeAnswer(result, result.warnings),
  ];
}

export function searchCommand(): Command {
  return new Command('search')
    .description("find the best launch within the ranges of a scenario's sweep, without a grid")
    .argument('<file>', 'a scenario with a sweep, in YAML or JSON')
    .option('--least <column>', 'best is the least of this (default: the greatest hitRate, then the least miss)')
    .option('--greatest <column>', 'best is the greatest of this')
    .option('--nearest <column=value>', 'best is the nearest to this, as in x=20.5', nearestFlag)
    .option('--hits', 'any launch that hits is better than any that misses')
    .option('--budget <n>', 'the most launches (default: 20,000, and 1,000 more for each repeat)', numberFlag)
    .option('--ticks <n>', "how long each launch may fly, in place of the scenario's ticks", numberFlag)
    .option('--threads <n>', 'default: every core, or one for short launches', numberFlag)
    .action(async (file: string, { json, ...options }: SearchOptions & { json?: boolean }) => {
      const scenario = await whileSaying(`Reading ${file}…`, () => loadScenario(file));
      const result = await longTask((controls) => search(scenario, { ...options, ...controls }));
      report(result, json, () => describeSearch(result, options));
    });
}
