import fs, { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { exportDatapack } from 'tickfall/node';
import { expect, test, vi } from 'vitest';
import { writePack } from '../../../src/tools/datapack/output.ts';
import { folderWith, tickfall, tickfallJson } from '../../support/command.ts';
import { filesIn } from '../../support/game.ts';

const BALL = { preset: 'classic', position: [8, 9, 8] };
const SCENARIO = { entities: [BALL] };

test.each([
  ['1.20.4', { pack_format: 26 }, 's'],
  ['1.20.6', { pack_format: 41 }, 's'],
  ['1.21', { pack_format: 48 }, ''],
  ['1.21.3', { pack_format: 57 }, ''],
  ['1.21.4', { pack_format: 61 }, ''],
  ['1.21.5', { pack_format: 71 }, ''],
  ['1.21.6', { pack_format: 80 }, ''],
  ['1.21.8', { pack_format: 81 }, ''],
  ['1.21.10', { min_format: 88, max_format: 88 }, ''],
  ['1.21.11', { min_format: [94, 1], max_format: [94, 1] }, ''],
  ['26.1.2', { min_format: [101, 1], max_format: [101, 1] }, ''],
  ['26.2', { min_format: [107, 1], max_format: [107, 1] }, ''],
  ['26.3', { min_format: 121, max_format: 121 }, ''],
])('for %s the pack has %j', async (game, format, plural) => {
  const out = join(folderWith(), 'pack');
  await exportDatapack(SCENARIO, { out, game, namespace: 'toy' });
  const files = filesIn(out);
  expect(JSON.parse(files['pack.mcmeta']).pack).toEqual({ ...format, description: expect.any(String) });
  expect(JSON.parse(files[`data/minecraft/tags/function${plural}/tick.json`])).toEqual({ values: ['toy:tick'] });
  expect(JSON.parse(files[`data/toy/tags/block${plural}/air.json`]).values).toEqual([
    'minecraft:air',
    'minecraft:cave_air',
    'minecraft:void_air',
  ]);
  expect(files[`data/toy/function${plural}/spawn.mcfunction`]).toContain(game === '1.20.4' ? 'Count:1b' : 'count:1');
});

test('a zip has the files of a folder, and either may be written again', () => {
  const folder = folderWith({ 's.json': SCENARIO });
  mkdirSync(join(folder, 'pack'));
  for (const more of ['--game 1.20.4 --namespace old', '']) {
    for (const out of ['pack', 'pack.zip']) {
      expect(tickfall(`datapack s.json --out ${out} ${more}`, folder)).toMatchObject({
        status: 0,
        stdout: expect.stringContaining('Terrain is not exported'),
      });
    }
  }
  const zipped = Object.entries(unzipSync(readFileSync(join(folder, 'pack.zip')))).map(([path, bytes]) => [
    path,
    strFromU8(bytes),
  ]);
  expect(Object.fromEntries(zipped)).toEqual(filesIn(join(folder, 'pack')));
  expect([zipped.some(([path]) => path.includes('old')), readdirSync(folder)]).toEqual([
    false,
    ['pack', 'pack.zip', 's.json'],
  ]);
});

test('a zip is written only if it can be replaced', () => {
  const folder = folderWith();
  const out = join(folder, 'pack.zip');
  const many = new Map(Array.from({ length: 65_535 }, (_, index) => [`${index}`, '']));
  expect(() => writePack(out, many)).toThrow('65,536 files, and a zip holds 65,535. Name a folder');
  expect(readdirSync(folder)).toEqual([]);
  writePack(out, new Map([['pack.mcmeta', ' '.repeat(65 << 20)]]));
  writePack(out, new Map([['pack.mcmeta', 'new']]));
  expect(strFromU8(unzipSync(readFileSync(out))['pack.mcmeta'])).toBe('new');
});

test('it never overwrites what it did not write', () => {
  const folder = folderWith({ 's.json': SCENARIO, 'mine.zip': 'precious' });
  for (const out of ['added', 'edited']) tickfallJson(`datapack s.json --out ${out}`, folder);
  writeFileSync(join(folder, 'added/data/notes.txt'), 'precious');
  appendFileSync(join(folder, 'edited/data/tickfall/function/load.mcfunction'), 'say hello\n');
  mkdirSync(join(folder, 'alike'));
  writeFileSync(join(folder, 'alike/tickfall.json'), JSON.stringify(SCENARIO));
  const before = filesIn(folder);
  for (const [out, problem] of [
    ['.', 'is no pack that tickfall wrote'],
    ['s.json', 'is no pack that tickfall wrote'],
    ['alike', 'is no pack that tickfall wrote'],
    ['mine.zip', 'is no pack that tickfall wrote'],
    ['added', 'has data/notes.txt, which was added or changed'],
    ['edited', 'has data/tickfall/function/load.mcfunction, which was added or changed'],
    ['no/such', 'its folder does not exist'],
  ])
    expect(tickfall(`datapack s.json --out ${out}`, folder)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(problem),
    });
  expect(filesIn(folder)).toEqual(before);
});

test.each([1, 2, 3, 4, 5, 6])(
  'a folder stays as it was, and the new pack is kept, if move %i of its replacement fails',
  async (failing) => {
    const folder = folderWith();
    const out = join(folder, 'pack');
    await exportDatapack(SCENARIO, { out });
    const before = filesIn(folder);
    const { renameSync } = fs;
    let moves = 0;
    const spy = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (++moves === failing) throw Object.assign(new Error(), { code: 'EACCES' });
      renameSync(from, to);
    });
    syncBuiltinESMExports();
    const { message } = await exportDatapack(SCENARIO, { out, namespace: 'other' }).catch((error) => error);
    spy.mockRestore();
    syncBuiltinESMExports();
    const kept = join(folderWith(), 'kept');
    renameSync(message.match(/kept as (.*) for you/)[1], kept);
    expect(filesIn(folder)).toEqual(before);
    await exportDatapack(SCENARIO, { out, namespace: 'other' });
    expect([filesIn(out), readdirSync(out)]).toEqual([filesIn(kept), readdirSync(kept)]);
  },
);

test.each([
  [
    { entities: [BALL, { position: [0, 0, 0] }] },
    {},
    'entities[1]: commands cannot run the swept rule. In each entry, set contact: scoreboard',
  ],
  [
    { entities: [{ position: [0, 0, 0], collideEntities: true }] },
    {},
    'entities[0]: commands cannot run the swept rule',
  ],
  [SCENARIO, { item: 'apple"}' }, 'item: cannot be'],
  [{ entities: [{ preset: 'item', position: [0, 0, 0] }] }, {}, 'entities[0]: commands cannot run the game rule'],
  [
    { entities: [{ ...BALL, delay: { min: 0, max: 5 } }] },
    {},
    'entities[0].delay: a pack starts all its balls at once',
  ],
  [{ entities: [{ ...BALL, power: 2 }] }, {}, 'entities[0].power: the balls of a pack cannot explode. Set power: 0'],
  [{ entities: [{ ...BALL, count: 10_001 }] }, {}, 'a pack holds from 1 to 10,000 entities'],
  [{ ...SCENARIO, game: '1.20.1' }, {}, 'game: a pack needs Java Edition 1.20.4 or later'],
  [SCENARIO, { namespace: '../up' }, 'namespace: cannot be "../up"'],
  [SCENARIO, { namespace: 'a\nop me' }, 'namespace: cannot be'],
  [SCENARIO, { namespace: 'minecraft' }, 'namespace: cannot be "minecraft"'],
])('mistake %# is refused, and writes nothing', async (scenario, options, message) => {
  const folder = folderWith();
  await expect(exportDatapack(scenario, { out: join(folder, 'pack'), ...options })).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});

test("it warns near the game's limit, and over it", async () => {
  const packOf = (count) => exportDatapack({ entities: [{ ...BALL, count }] }, { out: join(folderWith(), 'pack.zip') });
  const { mostBalls } = await packOf(1);
  const words = [];
  for (const count of [mostBalls >> 1, mostBalls, mostBalls + 1])
    words.push(/(near|over) the game's limit of 65,536/.exec((await packOf(count)).warnings.join())?.[1]);
  expect(words).toEqual([undefined, 'near', 'over']);
});

test.each([
  ['1.21.4', 'chain', 'active=true'],
  ['26.3', 'iron_chain', 'creaking_heart_state=awake'],
])('a pack for %s spells passable blocks as that version does, and requires none', async (game, chain, state) => {
  const names = ['chain', 'web', 'mod:mist', 'creaking_heart[creaking_heart_state=awake]'];
  const blocks = Object.fromEntries(names.map((name) => [name, { shape: 'none' }]));
  const out = join(folderWith(), 'pack');
  await exportDatapack({ ...SCENARIO, game: '1.12', world: { blocks } }, { out, game });
  const files = filesIn(out);
  expect(JSON.parse(files['data/tickfall/tags/block/air.json']).values.slice(3)).toEqual(
    [`minecraft:${chain}`, 'minecraft:cobweb', 'mod:mist'].map((id) => ({ id, required: false })),
  );
  expect(Object.values(files).join()).toContain(`if block $(x) $(y) $(z) #tickfall:block/creaking_heart[${state}]`);
});
