import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportDatapack } from 'tickfall/node';
import { expect, test } from 'vitest';
import { formatBlockName } from '../../../dist/src/engine/voxels/block-name.js';
import { scenarioFrom } from '../../../dist/src/formats/scenario/files.js';
import { costOf } from '../../../dist/src/tools/datapack/cost.js';
import { Script } from '../../../dist/src/tools/datapack/script.js';
import { defineBuild } from '../../../dist/src/tools/datapack/terrain.js';
import { layoutFor } from '../../../dist/src/tools/datapack/versions.js';
import { folderWith } from '../../support/command.ts';
import { gameWith } from '../../support/game.ts';
import { cellsOf, gzipped, sponge } from '../../support/map-files.ts';
import { needCommandTrees } from '../../support/needs.ts';
import { syntaxFaultsOf, TREE_VERSIONS } from '../../support/syntax.ts';

const ballAt = (position) => ({ preset: 'classic', position });

async function buildOf(world, game = '1.21.7', position = [0.5, 70, 0.5]) {
  const [script, layout] = [new Script('tickfall'), layoutFor(game)];
  const build = defineBuild(script, await scenarioFrom({ world, entities: [ballAt(position)] }), layout);
  const files = [...script.functions.keys()].map((name) => [
    `data/tickfall/${layout.functions}/${name}.mcfunction`,
    script.textOf(name),
  ]);
  const fills = files.flatMap(([, text]) => text.split('\n')).filter((line) => line.startsWith('fill '));
  return { ...build, script, files: new Map(files), fills };
}

/** The interpreter, with a pack that has these functions too. */
async function gameOf({ files }, game = '1.21.7') {
  const out = join(folderWith(), 'pack');
  await exportDatapack({ entities: [ballAt([0, 70, 0])] }, { out, game });
  for (const [path, text] of files) {
    mkdirSync(join(out, path, '..'), { recursive: true });
    writeFileSync(join(out, path), text);
  }
  return gameWith(out, game);
}

const blocksIn = (game) =>
  new Map(
    game
      .state()
      .blocks.map(({ id, x, y, z, properties }) => [
        `${[x, y, z]}`,
        formatBlockName({ kind: id.replace('minecraft:', ''), properties }),
      ]),
  );

function paint(blocks, { from, to, block }) {
  for (const cell of cellsOf(to.map((end, axis) => end - from[axis] + 1))) {
    const key = `${cell.map((each, axis) => each + from[axis])}`;
    const name = typeof block === 'string' ? block : block(...cell);
    if (name === 'air') blocks.delete(key);
    else blocks.set(key, name);
  }
}

const volumeOf = (line) => {
  const [x0, y0, z0, x1, y1, z1] = line.split(' ').slice(1, 7).map(Number);
  return (x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1);
};

test.for(['1.20.4', '26.2'])(
  'build places ground, an import, fills and air, block for block, in %s',
  async (version) => {
    const kinds = ['air', 'oak_planks', 'oak_planks', 'oak_slab[type=top]', 'torch', 'mod:marble'];
    const mapAt = (x, y, z) => kinds[((x >> 1) + 3 * y + z * z) % kinds.length];
    const file = join(folderWith({ 'a.schem': await gzipped(sponge([7, 3, 6], mapAt)) }), 'a.schem');
    const fill = [
      { from: [-1003, 62, 2], to: [-1001, 63, 3], block: 'air' },
      { from: [-995, 64, -1], to: [-990, 66, 1], block: 'glass' },
      { from: [-993, 65, 0], to: [-993, 65, 0], block: 'air' },
    ];
    const world = { ground: 64, origin: [-999, 7, 5], import: [{ file, at: [-996, 63, -3] }], fill };
    const build = await buildOf(world, version, [-1000.5, 70, 0.5]);
    const game = await gameOf(build, version);
    const before = ['setblock -993 65 0 dirt', 'setblock -1002 62 2 dirt', 'setblock -1000 65 0 gold_block'];
    game.run('forceload add -1000 0', ...before, 'function tickfall:build');
    const expected = new Map([['-1000,65,0', 'gold_block']]);
    const ground = { from: [-1019, 61, -19], to: [-974, 63, 19], block: 'stone' };
    for (const box of [ground, { from: [-996, 63, -3], to: [-990, 65, 2], block: mapAt }, ...fill])
      paint(expected, box);
    const { forcedChunks } = game.state();
    expect(Object.fromEntries(blocksIn(game))).toEqual(Object.fromEntries(expected));
    expect(forcedChunks).toEqual([{ x: -63, z: 0 }]);
    expect(build.warnings).toEqual([expect.stringContaining('mod:marble')]);
    expect(build.fills.length).toBeLessThan(150);
    expect(build.ticks).toBe(1);
  },
);

test('build goes on in later ticks, and lets go of the chunks that it loaded', async () => {
  const fill = Array.from({ length: 40 }, (_, index) => ({
    from: [index * 50, 5, 0],
    to: [index * 50, 5, 0],
    block: 'dirt',
  }));
  const build = await buildOf({ fill });
  const game = await gameOf(build);
  game.run('function tickfall:build');
  const counts = [blocksIn(game).size];
  while (counts.length < 4) {
    game.tick();
    counts.push(blocksIn(game).size);
  }
  expect([build.ticks, counts, game.state().forcedChunks]).toEqual([3, [16, 32, 40, 40], []]);
});

test('build waits for a chunk that is slow to load', async () => {
  const build = await buildOf({ fill: [{ from: [99, 5, 0], to: [99, 5, 0], block: 'dirt' }] });
  // The interpreter loads a chunk at once, so the test does that itself, later.
  for (const [path, text] of build.files) build.files.set(path, text.replaceAll('forceload add', 'say'));
  const game = await gameOf(build);
  game.run('function tickfall:build');
  game.tick();
  expect(blocksIn(game).size).toBe(0);
  game.run('forceload add 99 0');
  game.tick();
  expect([...blocksIn(game)]).toEqual([['99,5,0', 'dirt']]);
});

test('no fill and no tick passes a limit of the game', async () => {
  const checkered = sponge([40, 30, 40], (x, y, z) => ((x + y + z) % 2 ? 'dirt' : 'stone'));
  const file = join(folderWith({ 'a.schem': await gzipped(checkered) }), 'a.schem');
  const fill = [{ from: [-70, -100, -70], to: [-1, 400, -1], block: 'stone' }];
  const { fills, script, warnings } = await buildOf({ import: [{ file, at: [0, 0, 0] }], fill });
  expect(fills.reduce((most, line) => Math.max(most, volumeOf(line)), 0)).toBe(32_768);
  expect(fills.reduce((sum, line) => sum + volumeOf(line), 0)).toBe(40 * 30 * 40 + 70 * 384 * 70);
  for (const lines of script.functions.values())
    expect(costOf(script, lines, true).operations).toBeLessThan(65_536 / 2);
  expect(warnings).toEqual([expect.stringContaining('-64 to 319')]);
});

test("blocks are spelt for the pack's game, and one that has no name becomes stone", async () => {
  const blocks = ['iron_chain', 'oak_leaves', 'legacy:999'];
  const fill = blocks.map((block, x) => ({ from: [x, 0, 0], to: [x, 0, 0], block }));
  const { fills, warnings } = await buildOf({ fill, blocks: { 'legacy:999': { shape: 'cube' } } }, '1.21');
  expect(fills.map((line) => line.split(' ')[7]).sort()).toEqual(
    ['chain', 'oak_leaves[persistent=true]', 'stone'].map((name) => `minecraft:${name}`),
  );
  expect(warnings).toEqual([expect.stringContaining('builds stone')]);
});

test.for([
  [[999, 20, 999], /16,000,000 blocks/],
  [[2999, 0, 2999], /4,096 columns/],
])('too much terrain is refused: %j', async ([to, message]) => {
  await expect(buildOf({ fill: [{ from: [0, 0, 0], to, block: 'stone' }] })).rejects.toThrow(message);
});

test.for(TREE_VERSIONS)('build fits the command tree of %s', async (version, context) => {
  needCommandTrees(context);
  const fill = [{ from: [-200, 64, 0], to: [200, 64, 0], block: 'oak_slab[type=top]' }];
  expect(syntaxFaultsOf((await buildOf({ ground: 64, fill }, version)).files, version)).toEqual([]);
});
