import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { exportDatapack, runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { ORDERS } from '../../../src/analytic/flight.ts';
import { folderWith, ROOT } from '../../support/command.ts';
import { gameWith } from '../../support/game.ts';
import { ballIn, bothOf, chunksAround, expectSameTicks, motionOf, roomAt } from '../../support/packs.ts';
import { units } from '../../support/worlds.ts';

test("classic-room gives the kernel's integers, tick for tick", async () => {
  const scenario = JSON.parse(readFileSync(join(ROOT, 'test/cases/classic-room.json')));
  expect(await expectSameTicks(scenario, [0, 0, 15, 15])).toBeGreaterThan(20);
});

test.each([
  ['negative coordinates', [-19, -7, -3], undefined, '1.20.4'],
  ['an origin far from 0', [29_998_990, 60, -29_999_003], [29_999_000, 64, -29_999_000], '1.21.11'],
])('so do %s, under both divisions, with ground drag and a lifetime', async (_, corner, origin, version) => {
  const entities = [
    { division: 'floor', groundDrag: 0.07 },
    { division: 'truncate', groundDrag: 0.1 },
    { velocity: [-0.25, 0, -0.5], gravity: 0, restitution: 1, bounceFriction: 0, lifetime: 50 },
    { position: corner.map((each) => each + 0.5) },
  ].map((fields) => ballIn(corner, fields));
  const scenario = { ticks: 110, world: { origin, fill: roomAt(corner) }, entities };
  expect(await expectSameTicks(scenario, chunksAround(corner), version)).toBeGreaterThan(20);
});

test.each(ORDERS)('so does order %s with drag, ties included', async (order) => {
  const corner = [-3, -2, -2];
  const entities = [
    { drag: { horizontal: 0.01234, vertical: 0.02 }, gravity: undefined, acceleration: [0.003, -0.02, -0.001] },
    { drag: 0.5, velocity: [0.30001, -0.30003, -0.00005], division: 'truncate' },
  ].map((fields) => ballIn(corner, { order, ...fields }));
  expect(
    await expectSameTicks({ ticks: 70, world: { fill: roomAt(corner) }, entities }, chunksAround(corner)),
  ).toBeGreaterThan(2);
});

test('no product wraps at 200 blocks per tick, and a ball that leaves the range goes', async () => {
  const extreme = {
    preset: 'classic',
    position: [0.5, 0.5, 0.5],
    gravity: 0,
    restitution: 0.99999,
    bounceFriction: 0.00001,
  };
  const entities = [
    ...['floor', 'truncate'].flatMap((division) =>
      [200, -200, 199.99999, -199.99001].map((speed) => ({
        ...extreme,
        division,
        velocity: [0, speed, 0],
        drag: 0.00001,
      })),
    ),
    { ...extreme, velocity: [0, 200, 0], restitution: 1 },
    { ...extreme, velocity: [0, -199.9, 0], gravity: 0.06, position: [5, 0, 5] },
    { ...extreme, velocity: [0, 9, 0], position: [5, 19_980, 5] },
  ];
  const fill = [200, -200].map((y) => ({ from: [0, y - 1, 0], to: [0, y + 1, 0], block: 'stone' }));
  expect(await expectSameTicks({ ticks: 8, world: { fill }, entities }, [0, 0, 15, 15])).toBeGreaterThanOrEqual(9);
});

test('a ball waits at a chunk that is not loaded, and then goes on as it would have', async () => {
  const entities = [{ preset: 'classic', position: [14, 5, 8], velocity: [0.3, 0.1, 0], drag: 0.01 }];
  const { game, world, expected, actual } = await bothOf({ entities }, [0, 0, 15, 15]);
  for (let tick = 0; tick < 20; tick++) game.tick();
  world.step(6);
  expect(actual()).toEqual(expected());
  game.run('forceload add 16 0');
  for (let tick = 0; tick < 10; tick++) game.tick();
  world.step(10);
  expect([actual(), world.get(0).position[0] > 17]).toEqual([expected(), true]);
});

test('a ball stays in the dimension that it was spawned in', async () => {
  const out = join(folderWith(), 'pack');
  await exportDatapack({ entities: [{ preset: 'classic', position: [8, 9, 8] }] }, { out });
  const game = gameWith(out);
  game.run(
    ...['forceload add 0 0', 'function tickfall:spawn'].map((line) => `execute in minecraft:the_nether run ${line}`),
  );
  expect(game.tick().motion).toEqual([[0, 800_000, 899_800, 800_000, 0, -200, 0]]);
  expect(game.state().entities.find(({ type }) => type.includes('display')).dimension).toBe('minecraft:the_nether');
});

test('the commands that it reports for a tick of flight are those that run', async () => {
  const ball = { preset: 'classic', position: [8, 9, 8], drag: 0.01 };
  const [one, two] = [await bothOf({ entities: [ball] }, [0, 0]), await bothOf({ entities: [ball, ball] }, [0, 0])];
  const more = two.game.tick().commands - one.game.tick().commands;
  // The interpreter counts an `execute` whose conditions hold twice: once more for what it runs.
  const { flying } = one.result.commandsPerBallTick;
  expect([more >= flying, more < 1.15 * flying]).toEqual([true, true]);
});

test.each([
  [0, 0, 0],
  [-29_999_000, 0, 1_000_000],
])(
  'with the origin at [%d, %d, %d], a carrot on a stick throws an apple like the first entity, where the player looks',
  async (...origin) => {
    const [x, , z] = origin;
    const entities = [{ preset: 'classic', position: [x + 1, 9, z + 1], speed: 0.8, drag: 0.03 }];
    const out = join(folderWith(), 'pack');
    await exportDatapack({ world: { origin }, entities }, { out, namespace: 'my_toy' });
    const game = gameWith(out);
    game.run(
      `forceload add ${x} ${z} ${x + 15} ${z + 15}`,
      `tp @a ${x + 2.5} 64.0 ${z + 3.25} -90 -30`,
      'scoreboard players set @a my_toy.used 1',
    );
    game.tick();
    const [thrown] = game.balls();
    expect(thrown).toMatchObject({ px: 250_000, pz: 325_000, vx: 69_282, vz: 0, item: { id: 'minecraft:apple' } });
    expect([thrown.py / 1e5, thrown.vy / 1e5]).toEqual([expect.closeTo(65.62, 4), expect.closeTo(0.4, 4)]);
    const world = await createWorld();
    const [position, velocity] = [0, 3].map((at) =>
      motionOf(thrown)
        .slice(at, at + 3)
        .map((each) => each / 1e5),
    );
    world.spawn({ preset: 'classic', drag: 0.03, position, velocity });
    world.step(5);
    for (let tick = 0; tick < 5; tick++) game.tick();
    expect(game.balls().map(motionOf)).toEqual([[...world.get(0).position, ...world.get(0).velocity].map(units)]);

    game.run('function my_toy:uninstall');
    expect([game.balls(), Object.keys(game.state().objectives)]).toEqual([[], []]);
  },
);

test('balls pass through the blocks that have shape: none, as in the kernel', async () => {
  const blocks = {
    cobweb: { shape: 'none' },
    'oak_fence_gate[open=true]': { shape: 'none' },
    oak_slab: { shape: 'none' },
    'oak_slab[type=top]': { shape: 'cube' },
    'mod:mist': { shape: 'none' },
    'mod:hatch[open=true]': { shape: 'none' },
  };
  const passes = {
    cobweb: true,
    'oak_fence_gate[open=true]': true,
    'oak_fence_gate[open=false]': false,
    'oak_slab[type=bottom]': true,
    'oak_slab[type=top]': false,
    poppy: false,
  };
  const names = Object.keys(passes);
  const scenario = {
    world: { blocks, fill: names.map((block, x) => ({ from: [x, 2, 0], to: [x, 2, 0], block })) },
    entities: names.map((_, x) => ({ preset: 'classic', position: [x + 0.5, 3.5, 0.5], velocity: [0, -0.3, 0] })),
  };
  const { game, world, expected } = await bothOf(scenario, [0, 0, 15, 15]);
  while (world.tick < 10) {
    world.step();
    expect(game.tick().motion).toEqual(expected());
  }
  expect(names.map((_, entity) => world.get(entity).position[1] < 2)).toEqual(Object.values(passes));
});

test.each(['1.20.4', '1.21.11'])(
  "in %s a restitution that is set for a block counts in place of the ball's",
  async (version) => {
    const blocks = {
      sand: { restitution: 0 },
      chain: { restitution: 1 },
      oak_slab: { restitution: 0.25 },
      'oak_slab[type=top]': { restitution: 0.9 },
      'mod:rubber': { restitution: 1 },
    };
    const kept = { sand: 0, 'oak_slab[type=bottom]': 0.25, 'oak_slab[type=top]': 0.9, slime_block: 0.5 };
    const ball = { preset: 'classic', gravity: 0, restitution: 0.5, bounceFriction: 0 };
    const scenario = {
      world: { blocks, fill: Object.keys(kept).map((block, x) => ({ from: [x, 2, 2], to: [x, 2, 2], block })) },
      entities: Object.keys(kept).flatMap((_, x) => [
        { ...ball, position: [x + 0.5, 3.5, 2.5], velocity: [0, -0.4, 0] },
        { ...ball, position: [x + 0.5, 2.5, 1.5], velocity: [0, 0, 0.4] },
      ]),
    };
    const { game, world, expected, actual } = await bothOf(scenario, [0, 0, 15, 15], version);
    while (world.tick < 4) {
      world.step();
      expect(game.tick().motion).toEqual(expected());
    }
    expect(actual().map(([, , , , , vy, vz]) => vy - vz)).toEqual(
      Object.values(kept).flatMap((share) => [share * 40_000, share * 40_000]),
    );
  },
);

test('overrides that the scoreboard rule ignores are named, and cost no command', async () => {
  const blocks = { ice: { slipperiness: 0.5 }, stone: { shape: [[0, 0, 0, 1, 0.5, 1]] }, poppy: { shape: 'cube' } };
  const scenario = { ticks: 1, world: { blocks }, entities: [{ preset: 'classic', position: [0, 9, 0] }] };
  const { commandsPerBallTick, warnings } = await exportDatapack(scenario, { out: join(folderWith(), 'pack') });
  const ignored = [/ice\.slipperiness: the scoreboard rule ignores/, /stone\.shape: the scoreboard rule ignores/].map(
    (pattern) => expect.stringMatching(pattern),
  );
  expect([commandsPerBallTick, warnings.slice(0, -1)]).toEqual([{ flying: 28, most: 203 }, ignored]);
  expect((await runScenario(scenario)).warnings).toEqual(ignored);
  expect((await runScenario({ ...scenario, entities: [{ position: [0, 9, 0] }] })).warnings).toEqual([]);
});
