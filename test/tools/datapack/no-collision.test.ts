import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { exportDatapack } from 'tickfall/node';
import { expect, test } from 'vitest';
import { BLOCK_TABLE_JSON } from '../../../dist/src/engine/voxels/block-table.generated.js';
import { shapelessBlocks, shapeOf } from '../../../dist/src/engine/voxels/catalogue.js';
import { matches } from '../../../dist/src/engine/voxels/spelling.js';
import { folderWith } from '../../support/command.ts';
import { gameWith } from '../../support/game.ts';

const NO_COLLISION = { no_collision: { shape: 'none' } };

const OWN = {
  cobweb: { shape: 'cube' },
  birch_fence_gate: { shape: 'cube' },
  'water[level=3]': { shape: 'cube' },
  'snow[layers=2]': { shape: 'none' },
  torch: { restitution: 0.1 },
};

const BARE_WALL = 'cobblestone_wall[east=none,north=none,south=none,west=none';
const PASSABLE = [
  'short_grass',
  'torch',
  'light',
  'water[level=0]',
  'oak_fence_gate[open=true]',
  'snow[layers=1]',
  'snow[layers=2]',
  `${BARE_WALL},up=false]`,
  'mod:blue_torch',
];
const SOLID = [
  'stone',
  'oak_fence_gate[open=false]',
  'oak_door[open=true]',
  'snow[layers=3]',
  `${BARE_WALL},up=true]`,
  'cobweb',
  'birch_fence_gate[open=true]',
  'water[level=3]',
];
const BLOCKS = [...PASSABLE, ...SOLID];

const fill = BLOCKS.map((block, z) => ({ from: [2, 0, z], to: [2, 0, z], block }));
const ballsOf = (fields) =>
  BLOCKS.map((_, z) => ({ ...fields, position: [1.25, 0.5, z + 0.5], velocity: [0.4, 0, 0] }));
const CLASSIC = { preset: 'classic', gravity: 0 };

async function worldWith(blocks, fields) {
  const world = await createWorld({ blocks });
  for (const { from, to, block } of fill) world.fill(from, to, block);
  world.spawnMany(ballsOf(fields));
  return world;
}

const statesOf = (world) => BLOCKS.map((_, entity) => world.get(entity));
const passedIn = (world) => BLOCKS.filter((_, entity) => world.get(entity).position[0] > 3);

test("no_collision lets scoreboard balls through what has no shape, and a block's own shape wins", async () => {
  const [world, plain] = [await worldWith({ ...OWN, ...NO_COLLISION }, CLASSIC), await worldWith({}, CLASSIC)];
  const copy = await createWorld();
  copy.restore(world.snapshot());
  for (const each of [world, plain, copy]) each.step(8);
  expect([passedIn(world), passedIn(copy), passedIn(plain)]).toEqual([PASSABLE, PASSABLE, []]);
});

test.for(['ball', 'item', 'arrow'])('no_collision changes nothing for a %s', async (preset) => {
  const worlds = [await worldWith(NO_COLLISION, { preset }), await worldWith({}, { preset })];
  const [events, plainEvents] = worlds.map((world) => world.step(30));
  expect([events, statesOf(worlds[0])]).toEqual([plainEvents, statesOf(worlds[1])]);
});

test.for(['1.20.4', '26.2'])('a pack for %s lets balls through the same blocks', async (version) => {
  const [out, blocks] = [join(folderWith(), 'pack'), { ...NO_COLLISION, ...OWN }];
  await exportDatapack({ world: { blocks, fill }, entities: ballsOf(CLASSIC) }, { out, game: version });
  const [game, world] = [gameWith(out, version), await worldWith(blocks, CLASSIC)];
  game.run(
    'forceload add -16 0 16 31',
    'function tickfall:spawn',
    ...fill.map(({ from, block }) => `setblock ${from.join(' ')} ${block}`),
  );
  while (world.tick < 8) {
    world.step();
    const expected = statesOf(world).map(({ position, velocity }, id) => [
      id,
      ...[...position, ...velocity].map((each) => Math.round(each * 1e5)),
    ]);
    expect(game.tick().motion).toEqual(expected);
  }
});

test('no_collision costs a pack no command', async () => {
  const costWith = async (blocks) =>
    (await exportDatapack({ world: { blocks }, entities: ballsOf(CLASSIC) }, { out: join(folderWith(), 'pack') }))
      .commandsPerBallTick;
  expect(await costWith(NO_COLLISION)).toEqual(await costWith({}));
});

test('the patterns of a pack match exactly the states that have no shape', () => {
  const patterns = shapelessBlocks();
  for (const { kinds, properties, shapeBy } of JSON.parse(BLOCK_TABLE_JSON).families) {
    let states = [{}];
    for (const key of shapeBy)
      states = states.flatMap((state) => properties[key].map((value) => ({ ...state, [key]: value })));
    const blocks = kinds.flatMap((kind) => states.map((state) => ({ kind, properties: state })));
    expect(blocks.filter((block) => patterns.some((pattern) => matches(block, pattern)))).toEqual(
      blocks.filter((block) => shapeOf(block).length === 0),
    );
  }
});

test.for([{ shape: 'cube' }, {}, { shape: 'none', restitution: 1 }])('no_collision refuses %j', async (override) => {
  await expect(createWorld({ blocks: { no_collision: override } })).rejects.toThrow(
    'write no_collision: { shape: none }',
  );
});

test('no_collision is no block to place, and works in an old game', async () => {
  const world = await createWorld({ game: '1.12', blocks: NO_COLLISION });
  expect(() => world.setBlock([0, 0, 0], 'no_collision')).toThrow('is not a block');
});
