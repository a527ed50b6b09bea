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

test.for(TREE_VERSIONS)('so does a pack for %s that has every feature', async (game, context) => {
  needCommandTrees(context);
  const ball = { preset: 'classic', position: [-7.5, 70, 3] };
  const blocks = {
    no_collision: { shape: 'none' },
    'oak_slab[type=top]': { shape: 'cube' },
    oak_slab: { shape: 'none' },
    sand: { restitution: 0 },
  };
  const sensors = ['cup', 'Hole 1', '"}$(x)', 'a', 'b', 'c'].map((name, index) => ({
    name,
    min: [index, 60, -30_000],
    max: [index + 1, 65, 9],
    onEnter: ['stick', 'remove', 'report'][index % 3],
    mask: [undefined, -2][index % 2],
  }));
  const entities = [
    {
      ...ball,
      order: 'SDA',
      drag: 0.01,
      groundDrag: 0.1,
      division: 'truncate',
      lifetime: 9,
      ignore: 'cup',
      ignoreTicks: 3,
    },
    { ...ball, collideEntities: true, size: 0.5, collisionLayers: 2, acceleration: [0.01, 0, -0.01] },
    { ...ball, collideEntities: true, collisionMask: 2 },
  ];
  const out = join(folderWith(), 'pack');
  const scenario = { ticks: 1, world: { ground: 64, origin: [-16, 64, 32], blocks }, sensors, entities };
  await exportDatapack(scenario, { out, game, namespace: 'my-golf.2', item: 'snowball', terrain: true });
  expect(syntaxFaultsOf(filesIn(out), game, { mask: -1, distance: '.875', sx: '-.00001' })).toEqual([]);
});
