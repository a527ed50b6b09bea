import { join } from 'node:path';
import { exportDatapack } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../../support/command.ts';
import { filesIn } from '../../support/game.ts';
import { needCommandTrees } from '../../support/needs.ts';
import { syntaxFaultsOf, TREE_VERSIONS } from '../../support/syntax.ts';

const PATH = 'data/a/function/b.mcfunction';

const BAD_COMMANDS = [
  'scoreboard players set @s a',
  'scoreboard players add @s a -1',
  'scoreboard players set @s a 2147483648',
  'scoreboard players operation @s a ^= @s b',
  'execute if score @s a matches 1.5 run kill @s',
  'execute as @e[colour=red] run kill @s',
  'execute if block 0 0 #a:b run kill @s',
  'execute as @s run',
  'data get entity @e Pos',
  'summon item_display 0 0 0 {Tags:["a"}',
  'tellraw @a "open',
  'function A:b',
  'kill @s now',
  'bounce @s',
  '/kill @s',
  '$kill @s',
  '$tp @s $(x) $(y) $(z) $(yaw)',
  'tp @s $(x) 0 0',
];

test.for(TREE_VERSIONS)('the check of syntax rejects bad commands and files for %s', (version, context) => {
  needCommandTrees(context);
  const faults = syntaxFaultsOf({ [PATH]: BAD_COMMANDS.join('\n') }, version);
  expect(BAD_COMMANDS.filter((_, index) => !faults.some((fault) => fault.startsWith(`${PATH}:${index + 1}:`)))).toEqual(
    [],
  );
  const files = {
    'pack.mcmeta': '{',
    'data/a/tags/block/b.json': '{"values":["A b"]}',
    'data/a/function/B.mcfunction': '',
  };
  expect(syntaxFaultsOf(files, version)).toHaveLength(3);
});

test('the check of syntax tells versions apart', (context) => {
  needCommandTrees(context);
  const files = { [PATH]: 'fill 0 0 0 1 1 1 stone strict' };
  expect(TREE_VERSIONS.map((version) => syntaxFaultsOf(files, version).length > 0)).toEqual([true, false]);
});

test.for([
  ['1.20.4', '1.20.4'],
  ['26.1', '26.1'],
  ['26.3', '26.1'],
])('a pack for %s fits the command tree of %s', async ([game, version], context) => {
  needCommandTrees(context);
  const out = join(folderWith(), 'pack');
  await exportDatapack(join(ROOT, 'scenarios/golf.yaml'), { out, game });
  expect(syntaxFaultsOf(filesIn(out), version)).toEqual([]);
});
