import { Command } from 'commander';
import { printable, shellWord } from '../core/words.js';
import { initScenario, STARTER_FILE } from '../tools/init.js';
import { report, table } from './layout.js';

function describeStarter({ file }: { file: string }): string[] {
  const word = printable(shellWord(file));
  const steps = [
    [`  npx tickfall run ${word}`, 'simulates it'],
    [`  npx tickfall view ${word}`, 'shows it in the browser'],
    [`  npx tickfall sweep ${word}`, 'finds the throws that end in the bucket'],
  ];
  return [`Wrote ${printable(file)}. Its comments explain it.`, '', ...table(steps, 2)];
}

export function initCommand(): Command {
  return new Command('init')
    .description('write a commented scenario to start from')
    .argument('[file]', 'a .yaml file that does not exist yet', STARTER_FILE)
    .action(async (file: string, { json }: { json?: boolean }) =>
      report(await initScenario(file), json, describeStarter),
    );
}
