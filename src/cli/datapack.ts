import { Command } from 'commander';
import { counted, grouped, printable } from '../core/words.js';
import { type DatapackOptions, type DatapackResult, exportDatapack } from '../tools/datapack/datapack.js';
import { numberFlag } from './flags.js';
import { report, table } from './layout.js';

function describePack(result: DatapackResult, options: DatapackOptions): string[] {
  const { flying, most } = result.commandsPerBallTick;
  const { build } = result;
  const rows = [
    ['Commands', `${flying} per ball per tick in flight, and at most ${most}`],
    [
      'Room',
      `for ${grouped(result.mostBalls)} moving balls at their most, under the game's limit; those at rest take none`,
    ],
    ['To use', `put it into a world's datapacks folder, then /reload and /function ${result.namespace}:spawn`],
    ...(build
      ? [
          [
            'To build',
            `/function ${result.namespace}:build, with ${counted(build.fills, 'fill')} in ${counted(build.ticks, 'tick')}`,
          ],
        ]
      : []),
    ...(options.throw ? [['To throw', 'right-click a carrot on a stick']] : []),
    ...result.sensors.map(({ name, hook }) => ['Sensor', `${printable(JSON.stringify(name))} runs ${hook}`]),
    ...result.warnings.map((warning) => ['Note', warning]),
  ];
  return [
    `Wrote ${options.out} for Java Edition ${result.game}, with ${counted(result.entities, 'ball')}.`,
    '',
    ...table(rows, 2),
  ];
}

export function datapackCommand(): Command {
  return new Command('datapack')
    .description("export a scenario's scoreboard entities as a datapack for Java Edition")
    .argument('<file>', 'a scenario, in YAML or JSON')
    .requiredOption('--out <path>', 'a folder, or a .zip file')
    .option('--game <version>', "1.20.4 or later (default: the scenario's)")
    .option('--namespace <name>', 'of its functions and objectives (default: tickfall)')
    .option('--row <n>', "export one row of the scenario's sweep", numberFlag)
    .option('--item <id>', 'the item that shows a ball (default: apple)')
    .option('--no-throw', 'let no carrot on a stick throw a ball')
    .option('--terrain', "add a function that builds the scenario's blocks")
    .action(async (file: string, { json, ...options }: DatapackOptions & { json?: boolean }) => {
      report(await exportDatapack(file, options), json, (result) => describePack(result, options));
    });
}
