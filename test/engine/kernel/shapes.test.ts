import { createWorld } from 'tickfall';
import { expect, test } from 'vitest';
import { ORDERS } from '../../../src/analytic/flight.ts';
import { BILLIARD, follow, impactsOf } from '../../support/worlds.ts';

async function worldWith(block, blocks) {
  const world = await createWorld({ ground: 0, blocks });
  world.setBlock([0, 0, 0], block);
  return world;
}

test.each([
  ['oak_fence', 0.5, 1.5],
  ['oak_fence', 0.2, 0],
  ['minecraft:oak_fence[west=true]', 0.2, 1.5],
  ['cobblestone_wall', 0.5, 1.5],
  ['oak_slab', 0.5, 0.5],
  ['oak_slab[type=top]', 0.5, 1],
  ['Stone_Stairs[facing=east]', 0.25, 0.5],
  ['stone_stairs[ facing = east ]', 0.75, 1],
  ['cauldron', 0.5, 0.25],
  ['cauldron', 0.05, 1],
  ['snow[layers=3]', 0.5, 0.25],
  ['white_carpet', 0.5, 0.0625],
  ['red_bed', 0.5, 0.5625],
  ['grass_path', 0.5, 0.9375],
  ['water', 0.5, 0],
  ['grass', 0.5, 0],
  ['oak_fence_gate[open=true]', 0.5, 0],
])('dropped on %s at x = %d, a ball rests at %d', async (block, x, height) => {
  const world = await worldWith(block);
  const ball = world.spawn({ position: [x, 6, 0.5] });
  world.step(1000);
  expect(world.get(ball)).toMatchObject({ state: 'resting', position: [x, height, 0.5] });
});

test.each([0.01, 0.3, 7, 200])(
  'flying at %d, a ball hits a fence at height 1.25, and clears it at 1.5',
  async (speed) => {
    const world = await worldWith('oak_fence');
    const balls = [1.25, 1.5].map((y) => world.spawn({ ...BILLIARD, position: [-3, y, 0.5], velocity: [speed, 0, 0] }));
    world.step(Math.ceil(5 / speed));
    expect(balls.map((ball) => world.get(ball).bounces)).toEqual([1, 0]);
    expect(world.events).toMatchObject([{ face: 'west', block: 'oak_fence', position: [0.25, 1.25, 0.5] }]);
  },
);

test('a fence placed under a ball in flight is felt above its own cell', async () => {
  const world = await createWorld();
  world.fill([-20, -9, -20], [20, -9, 20], 'stone');
  world.setBlock([20, 20, 20], 'stone');
  const fly = () => world.spawn({ ...BILLIARD, position: [-3, 1.25, 0.5], velocity: [0.1, 0, 0] });
  const early = fly();
  world.step(9);
  world.setBlock([0, 0, 0], 'oak_fence');
  const late = fly();
  world.step(60);
  expect([early, late].map((ball) => world.get(ball).bounces)).toEqual([1, 1]);
});

test.each(ORDERS)('%s: exactly on slabs, a ball slides each way with no hit', async (order) => {
  const world = await createWorld();
  world.fill([-20, 0, -20], [20, 0, 20], 'smooth_stone_slab');
  for (const velocity of [
    [0.25, 0, 0],
    [-0.25, 0, 0],
    [0, 0, 0.25],
    [0, 0, -0.25],
    [0.25, 0, -0.25],
  ]) {
    const path = follow(world, world.spawn({ order, position: [0.125, 0.5, 0.125], velocity, groundDrag: 0 }), 70);
    expect(path.at(-1)).toMatchObject({
      velocity,
      bounces: 0,
      position: velocity.map((speed, axis) => (axis === 1 ? 0.5 : 0.125 + 70 * speed)),
    });
    expect(impactsOf(path.flatMap(({ events }) => events))).toEqual([]);
  }
});

test.each([
  ['red_bed', undefined, 0.528],
  ['slime_block', undefined, 0.8],
  ['slime_block', { slime_block: { restitution: 0.1 } }, 0.1],
  ['oak_slab', { oak_slab: { restitution: 0.2 }, 'minecraft:oak_slab[type=bottom]': { restitution: 0.3 } }, 0.3],
  ['oak_slab[type=top]', { 'oak_slab[type=bottom]': { restitution: 0.3 }, oak_slab: { restitution: 0.2 } }, 0.2],
  ['water', { water: { shape: 'cube', restitution: 0.4 } }, 0.4],
  ['my:net', { 'my:net': { restitution: 1 } }, 1],
])('%s, with overrides %j, gives back %d', async (block, blocks, restitution) => {
  const world = await worldWith(block, blocks);
  const ball = world.spawn({ position: [0.5, 1.2, 0.5], velocity: [0, -1, 0], gravity: 0, restitution: 0 });
  world.step();
  expect(world.get(ball).velocity[1]).toBe(restitution);
});

test('under the scoreboard rule, water and slabs are whole cubes', async () => {
  for (const block of ['water', 'oak_slab']) {
    const world = await worldWith(block);
    const ball = world.spawn({ preset: 'classic', position: [0.5, 2, 0.5], restitution: 0 });
    world.step(100);
    expect(world.get(ball).position[1]).toBe(1.00001);
  }
});

test.each([
  ['stoen', 'Did you mean "stone"?'],
  ['slime', 'Did you mean "slime_block"?'],
  ['oak_slab[tpye=top]', 'oak_slab has no property "tpye". Did you mean "type"?'],
  ['oak_slab[type=up]', 'the type of oak_slab cannot be "up". Use top, bottom or double.'],
  ['mod:gear', '"mod:gear" is not a block of game 1.21.7. If it is a mod\'s, describe it under "blocks"'],
  ['constructor', 'is not a block of game'],
])('the block %s is refused', async (block, message) => {
  await expect(worldWith(block)).rejects.toThrow(message);
});
