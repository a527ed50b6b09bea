import { readFileSync } from 'node:fs';
import { createWorld, getPreset, presetNames } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { compareWithModel, GAME_BOUND_BLOCKS } from '../../../dist/src/tools/verify/game-law.js';
import { distanceOf, eventsOf, twinsWith, worldWith } from '../../support/twins.ts';
import { createDebugWorld, createQuietWorld, follow } from '../../support/worlds.ts';

const SEED = Number(process.env.SEED ?? 100);
const gamePresets = (game) => presetNames(game).filter((name) => getPreset(name, { game }).kind);

describe.each(['1.8.9', '1.13.2', '1.14.4', '1.20.1', '1.21.4', '26.3'])('over random terrain in %s', (game) => {
  test('the kernel stays near the model, but for a few that graze an edge', async () => {
    const comparisons = compareWithModel(await createDebugWorld({ game }), SEED, 5 * Number(process.env.RUNS ?? 1));
    expect(comparisons.filter(({ distance, grazes }) => distance > GAME_BOUND_BLOCKS && !grazes)).toEqual([]);
    expect(comparisons.filter(({ grazes }) => grazes).length).toBeLessThan(0.03 * comparisons.length);
  });

  test('long steps give what single ticks give', async () => {
    const worlds = [
      await createDebugWorld({ game }),
      await createDebugWorld({ game }),
      await createQuietWorld({ game }),
    ];
    const [single, long, quiet] = worlds;
    for (const world of worlds) {
      const launches = compareWithModel(world, SEED, 1).map(({ launch }) => launch);
      for (const height of [0, 3, 40]) {
        for (const { preset, position, velocity } of launches)
          world.spawn({
            preset,
            position: position.with(1, position[1] + height),
            velocity: velocity.map((each) => (each * height) / 20),
          });
      }
    }
    for (const ticks of [1, 7, 50, 100]) {
      for (let done = 0; done < ticks; done++) {
        single.step();
      }
      for (const world of [long, quiet]) world.step(ticks);
      expect([long.hash(), quiet.hash()]).toEqual([single.hash(), single.hash()]);
    }
    expect(quiet.counters.fastPathTicks).toBeGreaterThan(0);
  });
});

test('the comparison with the model notices a kernel that is wrong', async () => {
  const world = await createWorld();
  const spawnMany = world.spawnMany.bind(world);
  world.spawnMany = (launches) => spawnMany(launches.map((launch) => ({ ...launch, order: 'DSA' })));
  const strays = compareWithModel(world, SEED, 1).filter(
    ({ distance, grazes }) => distance > GAME_BOUND_BLOCKS && !grazes,
  );
  expect(strays.length).toBeGreaterThan(8);
});

test('with default settings, every capture of the game is followed to 0.005 blocks', async ({ skip }) => {
  if (!process.env.TICKFALL_CONTACTS) skip('needs a file of captures in TICKFALL_CONTACTS');
  const captures = JSON.parse(readFileSync(process.env.TICKFALL_CONTACTS, 'utf8'));
  expect(captures.length).toBeGreaterThan(0);
  for (const { name, game, preset, position, velocity, fill, samples } of captures) {
    const world = await createWorld({ game });
    for (const { from, to, block } of fill) world.fill(from, to, block);
    const entity = world.spawn({ preset, position, velocity });
    for (const [tick, ...state] of samples) {
      world.step(tick - world.tick);
      expect(distanceOf(world.get(entity).position, state), `${name} in tick ${tick}`).toBeLessThan(0.005);
    }
  }
});

describe('where the game differs from a bouncing box', () => {
  const ICE = [[-2, -1, -2], [60, -1, 2], 'ice'];

  test('a pearl passes a gap that is narrower than its box', async () => {
    const world = await worldWith([[[3, 0, 0], [3, 9, 0], 'stone']]);
    const pearl = world.spawn({ preset: 'ender_pearl', position: [0.5, 5, 1.05], velocity: [1.5, 0, 0] });
    expect(follow(world, pearl, 100).at(-1).position[0]).toBeGreaterThan(20);
  });

  test("a pearl's thrower arrives where the pearl began the tick in which it hit", async () => {
    const world = await worldWith([[[48, 0, -2], [48, 30, 2], 'stone']]);
    const path = follow(world, world.spawn({ preset: 'ender_pearl', position: [0, 9, 0], velocity: [10, 0, 0] }), 9);
    expect(path.at(-1).position[0]).toBe(48);
    expect(path.at(-2).position[0]).toBeCloseTo(39, 1);
    expect(eventsOf(world, 'removed')).toMatchObject([{ cause: 'impact', arrival: path.at(-2).position }]);
  });

  test('an arrow flies from eye height in a tunnel 2 high', async () => {
    const twins = await twinsWith([[[-2, 2, -2], [60, 2, 2], 'stone']]);
    const arrow = twins.spawn({ preset: 'arrow', position: [0.5, 1.62, 0.5], velocity: [3, 0, 0] });
    twins.step(20);
    expect(twins.world.get(arrow).position[0]).toBeGreaterThan(20);
    expect(twins.world.get(arrow).state).toBe('resting');
  });

  test('a player takes hundreds of ticks to sink through a cobweb', async () => {
    const twins = await twinsWith([[[0, 0, 0], [0, 1, 0], 'cobweb']]);
    twins.spawn({ preset: 'player', position: [0.5, 5, 0.5] });
    while (!twins.modelled[0].onGround) twins.step();
    expect(twins.world.tick).toBeGreaterThan(400);
  });

  test.each([
    ['TNT stops on ice as it does on stone', 'tnt', [ICE], 0, [1, 4]],
    ['an item glides on a slab that lies on ice', 'item', [ICE, [[-2, 0, -2], [60, 0, 2], 'oak_slab']], 0.5, [20, 30]],
    ['a minecart is clamped, and halved on the ground', 'minecart', [], 0, [0.5, 1]],
  ])('%s', async (_, preset, fills, y, [least, greatest]) => {
    const twins = await twinsWith(fills);
    const entity = twins.spawn({ preset, position: [0, y, 0.5], velocity: [1, 0, 0], lifetime: 1000 });
    twins.step(400);
    const { position, state } = twins.world.get(entity);
    expect([position[0] > least, position[0] < greatest, state]).toEqual([true, true, 'resting']);
  });

  test('a stream carries an item, and a bubble column lifts one', async () => {
    const stream = [0, 1, 2, 3, 4, 5, 6, 7].map((x) => [[x, 0, 0], [x, 0, 0], `water[level=${x}]`]);
    const twins = await twinsWith([...stream, [[0, 0, 5], [0, 20, 5], 'bubble_column[drag=false]']]);
    const [carried, lifted] = [0.5, 5.5].map((z) => twins.spawn({ preset: 'item', position: [0.5, 0, z] }));
    twins.step(35);
    expect(twins.world.get(carried).position[0]).toBeGreaterThan(5);
    expect(twins.world.get(lifted).position[1]).toBeGreaterThan(15);
  });
});

test.each(['1.8.9', '1.20.1', '26.2'])(
  'in %s, flight in the open takes short paths, which give what the full rule gives',
  async (game) => {
    // The game's rule takes no notice of this block, but no short path goes through it.
    const options = { game, ground: 0, blocks: { 'test:mist': { shape: [], damping: 0.5 } } };
    const [open, misty] = [await createQuietWorld(options), await createDebugWorld(options)];
    misty.fill([-16, 0, -16], [47, 63, 47], 'test:mist');
    // Spit always runs the full rule, and a fireball would leave the mist.
    const presets = gamePresets(game).filter((name) => !['llama_spit', 'fireball'].includes(name));
    const launches = presets.flatMap((preset) =>
      [{}, { drag: 0 }, { order: 'DAS' }].flatMap((fields) =>
        [
          [0.3, 0.5, 0.004],
          [0.45, -0.1, -0.1],
        ].map((velocity) => ({ ...fields, preset, position: [0, 25, 0], velocity, power: 0 })),
      ),
    );
    for (const world of [open, misty]) {
      for (const fields of launches) world.spawn(fields);
      world.step(25);
    }
    expect(open.counters.fastPathTicks).toBeGreaterThan(0.8 * 25 * launches.length);
    expect([misty.counters.fastPathTicks, misty.hash()]).toEqual([0, open.hash()]);
    for (const world of [open, misty]) world.step(45);
    expect(misty.hash()).toBe(open.hash());
  },
);

describe.each(['1.8.9', '1.16.5', '26.2'])('in %s, what has stopped', (game) => {
  const STOPPING = ['player', 'item', 'tnt', 'minecart', 'boat', 'experience_orb', 'fishing_bobber', 'arrow'];

  async function sleeperOf(preset, ticks, block = 'stone') {
    const twins = await twinsWith([[[-4, 3, -4], [4, 3, 4], block]], { game });
    twins.spawn({ preset, position: [0.5, 4.5, 0.5], velocity: [0.03, 0, 0.01], lifetime: 9000, power: 0 });
    twins.step(ticks);
    return twins;
  }

  test.each(STOPPING)('sleeps, and falls as the model does when its floor goes: %s', async (preset) => {
    for (const ticks of preset === 'item' ? [100, 101, 102, 103] : [100]) {
      const { world, step, fill } = await sleeperOf(preset, ticks);
      step(4);
      expect([world.get(0).state, world.counters.awake]).toEqual(['resting', 0]);
      fill([-4, 3, -4], [4, 3, 4], 'air');
      for (let done = 0; done < 30; done++) step(1, 0.005);
      expect(world.get(0).position[1]).toBeLessThan(1);
    }
  });

  test.each(STOPPING)('is pushed by an explosion as in the model: %s', async (preset) => {
    for (const lifetime of preset === 'item' ? [1, 2, 3, 4] : [1]) {
      const { spawn, step } = await sleeperOf(preset, 100);
      spawn({ preset: 'tnt', position: [-3, 4, 0.2], lifetime });
      for (let done = 0; done < 30; done++) step();
    }
  });

  test.each(STOPPING.slice(0, -1))('feels water that is poured on it: %s', async (preset) => {
    const { fill, step } = await sleeperOf(preset, 101);
    fill([-1, 4, -1], [0, 4, 2], 'water');
    fill([1, 4, -1], [1, 4, 2], 'water[level=3]');
    for (let done = 0; done < 20; done++) step(1, 0.02);
  });

  test.each(['slime_block', 'soul_sand', 'ice', 'oak_fence', 'red_bed'])('sleeps on %s too', async (block) => {
    const world = await worldWith([[[-9, 0, -9], [9, 0, 9], block]], { game });
    for (const preset of STOPPING)
      world.spawn({ preset, position: [0.5, 2, 0.5], velocity: [0.01, 0, 0], lifetime: 9000 });
    world.step(2000);
    expect(STOPPING.filter((_, entity) => world.get(entity).state !== 'resting')).toEqual([]);
  });
});

test('a sleeping item feels the ice that is put under its slab, and a current that starts beside it', async () => {
  const { spawn, step, fill, world } = await twinsWith([[[0, 0, 0], [0, 0, 0], 'water[level=7]']]);
  const item = spawn({ preset: 'item', position: [0.2, 0, 0.5] });
  step(200);
  fill([1, 0, 0], [1, 0, 0], 'water');
  step(30, 0.02);
  expect(world.get(item).position[0]).toBeLessThan(0);
});
