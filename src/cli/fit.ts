import { Command } from 'commander';
import { counted, printable } from '../core/words.js';
import { loadScenario } from '../formats/scenario/files.js';
import { type FitOptions, type FitResult, fit } from '../tools/fit/fit.js';
import { labelOf } from '../tools/fit/verdict.js';
import type { TrialProgress } from '../tools/search/trials.js';
import { numberFlag } from './flags.js';
import { decimal, report, seconds, table } from './layout.js';
import { longTask, showStatus, whileSaying } from './long-task.js';
import { describeAnswer } from './search.js';

function describeFit(result: FitResult, options: FitOptions): string[] {
  const { best, undetermined, samples, launches, threads } = result;
  const values = Object.entries(best).map(([key, value]) =>
    [key, labelOf(value), undetermined.includes(key) ? 'undetermined' : ''].map(printable),
  );
  const errors = [
    ['Rmse', `${decimal(result.rmse)} blocks`],
    ['Worst', `${decimal(result.worst)} blocks`],
    ['Noise', result.noise === null ? 'unknown, with so few samples' : `about ${decimal(result.noise)} blocks`],
    ...(options.report === undefined ? [] : [['Report', printable(options.report)]]),
  ];
  const work = `${counted(launches, 'launch', 'launches')} in ${seconds(result.seconds)} on ${counted(threads, 'thread')}`;
  return [
    `Compared ${counted(samples.length, 'sample')} with ${work}. ${result.fits ? 'These values fit' : 'Nothing fits. The nearest'}:`,
    '',
    ...table(values, 3),
    '',
    ...table(errors, 2),
    ...describeAnswer(result, result.warnings),
  ];
}

/** Most fits end long before their budget does, so a bar would mislead. */
function onProgress({ launches }: TrialProgress): void {
  showStatus(`Fitting: ${counted(launches, 'launch', 'launches')} so far`);
}

export function fitCommand(fail: () => void): Command {
  return new Command('fit')
    .description("find the values within the ranges of a scenario's sweep that reproduce observed positions")
    .argument('<file>', 'a scenario with a sweep, in YAML or JSON')
    .requiredOption('--observed <file>', 'a CSV file with the columns tick, x, y and z')
    .option('--report <file>', 'write a page with the samples, the fitted path and the residuals (.html)')
    .option('--budget <n>', 'the most launches (default: 1,000,000)', numberFlag)
    .option('--threads <n>', 'default: every core, or one for short launches', numberFlag)
    .action(async (file: string, { json, ...options }: FitOptions & { json?: boolean }) => {
      const scenario = await whileSaying(`Reading ${file}…`, () => loadScenario(file));
      const result = await longTask(({ signal }) => fit(scenario, { ...options, signal, onProgress }));
      report(result, json, () => describeFit(result, options));
      if (!result.fits) fail();
    });
}
