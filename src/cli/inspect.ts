import { Command } from 'commander';
import { counted, grouped, printable } from '../core/words.js';
import type { MapSummary } from '../formats/maps/summary.js';
import { type InspectOptions, inspectMap } from '../tools/inspect.js';
import { listFlag } from './flags.js';
import { report, table } from './layout.js';
import { whileSaying } from './long-task.js';

const MOST_KINDS_SHOWN = 15;

function describeMap(
  { format, size, corner, nonAir, shapes, kinds, warnings }: MapSummary,
  options: InspectOptions,
): string[] {
  const share = (count: number) => `${((100 * count) / Math.max(1, nonAir)).toFixed(1)}%`;
  const counts = Object.entries(kinds);
  const facts = [
    ['Format', format],
    ['Size', `${size.join(' x ')}${corner.some(Boolean) ? `, with its lowest corner at ${corner.join(', ')}` : ''}`],
    ['Blocks', `${grouped(nonAir)} that are not air, of ${counted(counts.length, 'kind')}`],
    ['Shapes', `${share(shapes.cube)} whole cubes, ${share(shapes.partial)} other shapes, ${share(shapes.none)} none`],
    ...(options.blocks === undefined ? [] : [['Wrote', options.blocks]]),
    ...warnings.map((warning) => ['Warning', printable(warning)]),
  ];
  const rows = counts
    .slice(0, MOST_KINDS_SHOWN)
    .map(([kind, count]) => [printable(kind), grouped(count), share(count)]);
  const more =
    counts.length > rows.length ? [`and ${counted(counts.length - rows.length, 'more kind')}, which --json lists`] : [];
  return [...table(facts, 2), '', ...table([['kind', 'count', 'share'], ...rows], 1), ...more];
}

export function inspectCommand(): Command {
  return new Command('inspect')
    .description('say what a map holds')
    .argument(
      '<map>',
      "a .schem, .schematic, .litematic, .nbt, .snbt, .bp, .mcstructure, .mca or .vox file, or a world's folder or zip",
    )
    .option('--blocks <file>', 'write x,y,z,block for all but air (.csv, .jsonl or .parquet)')
    .option('--from <x,y,z>', 'a corner of the box to cut from a region or a world', listFlag)
    .option('--to <x,y,z>', 'the opposite corner', listFlag)
    .action(async (path: string, { json, ...options }: InspectOptions & { json?: boolean }) => {
      const summary = await whileSaying(`Reading ${path}…`, () => inspectMap(path, options));
      report(summary, json, () => describeMap(summary, options));
    });
}
