import fc from 'fast-check';
import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { between } from '../../support/scenes.ts';
import { buildRoom, pairsOf } from '../../support/worlds.ts';

const DIAMETER = 0.25;
const BALL = { collideEntities: true };

/** As a share of the diameter. */
function deepestOverlap(balls) {
  let least = DIAMETER ** 2;
  for (const [index, { position: a }] of balls.entries()) {
    for (const { position: b } of balls.slice(0, index))
      least = Math.min(least, (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
  }
  return 1 - Math.sqrt(least) / DIAMETER;
}

const placesIn = (side, height, numRuns) =>
  fc.sample(fc.tuple(between(0.125, side - 0.125), between(0, height), between(0.125, side - 0.125)), {
    seed: 1,
    numRuns,
    unbiased: true,
  });

/** Pours balls into a pit, so many a tick, until all sleep. Checks at every tick that none is in a wall. */
async function pour(side, places, perTick, fields = {}) {
  const world = await createWorld();
  buildRoom(world, [side, 60, side]);
  const ids = [];
  let balls = [];
  while (world.tick < 3000 && (ids.length < places.length || balls.some(({ state }) => state !== 'resting'))) {
    for (const position of places.slice(ids.length, ids.length + perTick))
      ids.push(world.spawn({ ...BALL, ...fields, position }));
    world.step();
    balls = ids.map((id) => world.get(id));
    const isOut = ({ position: [x, y, z] }) => y < 0 || Math.min(x, z) < 0.125 || Math.max(x, z) > side - 0.125;
    expect(balls.filter(isOut)).toEqual([]);
  }
  return { world, balls };
}

test.each([
  ['all at once', 5, placesIn(5, 20, 2000), Infinity],
  ['in a stream', 5, placesIn(1, 0, 2000).map(([x, , z]) => [x + 2, 6, z + 2]), 8],
  ['from one point', 5, Array(2000).fill([2.5, 1, 2.5]), Infinity],
  ['into a shaft, on top of each other', 1, placesIn(1, 0, 200), Infinity],
])('balls poured %s all fall asleep, and hardly overlap', async (_, side, places, perTick) => {
  const { balls } = await pour(side, places, perTick);
  expect(balls.filter(({ state }) => state !== 'resting')).toEqual([]);
  expect(deepestOverlap(balls)).toBeLessThan(0.1);
});

test.each([
  { preset: 'item' },
  { order: 'SDA' },
  { gravity: 0.002, restitution: 0.3 },
  { acceleration: [0.01, -0.04, 0] },
  { acceleration: [0, -0.04, -0.02] },
])('a pile of %j settles too', async (fields) => {
  const { balls } = await pour(2, placesIn(2, 6, 300), Infinity, fields);
  expect(balls.filter(({ state }) => state !== 'resting')).toEqual([]);
  expect(deepestOverlap(balls)).toBeLessThan(0.1);
});

test.each([
  [
    'rolls against a small heavy one',
    { size: 0.1, restitution: 0.5, position: [1.75, 0, 1.47] },
    { restitution: 0.5, velocity: [0, 0, -0.01] },
  ],
  ['is wedged by a heavy one', { size: 0.5, restitution: 0, position: [1.317, 0, 1.578] }, { restitution: 0 }],
])('a light ball that %s in a corner falls asleep', async (_, heavy, light) => {
  const world = await createWorld();
  buildRoom(world, [2, 2, 2]);
  const ids = [
    world.spawn({ ...BALL, ...heavy, mass: 10 }),
    world.spawn({ ...BALL, ...light, mass: 0.1, size: 0.5, position: [1.75, 0, 1.75] }),
  ];
  world.step(1000);
  expect(ids.map((id) => world.get(id).state)).toEqual(['resting', 'resting']);
});

test('a slow boulder rolls through a light tower', async () => {
  const world = await createWorld({ ground: 0 });
  const boulder = world.spawn({
    ...BALL,
    size: 1,
    mass: 1000,
    groundDrag: 0,
    position: [0, 0, 0],
    velocity: [0.1, 0, 0],
  });
  for (const y of [0, DIAMETER]) world.spawn({ ...BALL, position: [1, y, 0] });
  world.step(20);
  expect(world.get(boulder).position[0]).toBeCloseTo(2, 1);
});

test.each([2, 12, 300])('%d weightless balls on one point part without gaining any speed', async (count) => {
  const world = await createWorld();
  const ids = Array.from({ length: count }, () => world.spawn({ ...BALL, position: [0, 0, 0], gravity: 0 }));
  world.step(400);
  const balls = ids.map((id) => world.get(id));
  expect(deepestOverlap(balls)).toBeLessThan(0.1);
  expect(balls.filter(({ state, position }) => state !== 'resting' || Math.hypot(...position) > 2)).toEqual([]);
  expect(pairsOf(world.events)).toEqual([]);
  expect(world.warnings).toEqual(count > 17 ? [expect.stringContaining('on top of over 16 others')] : []);
});

describe('a sleeping tower', () => {
  async function tower(bottom = {}) {
    const world = await createWorld({ ground: -5 });
    world.setBlock([0, -1, 0], 'stone');
    const ids = [0, 1, 2].map((floor) =>
      world.spawn({ ...BALL, ...(floor === 0 && bottom), position: [0.5, floor * DIAMETER, 0.5] }),
    );
    world.step(20);
    const states = () => ids.map((id) => world.has(id) && world.get(id).state);
    expect(states()).toEqual(['resting', 'resting', 'resting']);
    return {
      world,
      ids,
      states,
      heights: () => ids.filter((id) => world.has(id)).map((id) => world.get(id).position[1]),
    };
  }

  test('stays to the unit, and has no events, whatever is built nearby', async () => {
    const { world, heights } = await tower();
    world.setBlock([1, 0, 0], 'stone');
    world.step(1e9);
    expect([heights(), world.events]).toEqual([[0, 0.25, 0.5], []]);
  });

  test('falls as one when the block under it goes', async () => {
    const { world, states, heights } = await tower();
    world.setBlock([0, -1, 0], 'air');
    world.step();
    expect(states()).toEqual(['moving', 'moving', 'moving']);
    expect(heights()).toEqual([-0.04, 0.21, 0.46]);
    world.step(300);
    expect(Math.max(...heights())).toBeLessThan(-4.4);
  });

  test('falls when its lowest ball is removed', async () => {
    const { world, ids, states, heights } = await tower();
    world.remove(ids[0]);
    world.step();
    expect(states()).toEqual([false, 'moving', 'moving']);
    world.step(100);
    expect(heights()[0]).toBe(0);
  });

  test('falls when its lowest ball expires in the middle of a long step', async () => {
    const { world, heights } = await tower({ lifetime: 500 });
    world.step(1000);
    expect(heights()[1]).toBe(0);
  });

  test('wakes when it is hit', async () => {
    const { world, ids } = await tower();
    world.spawn({ ...BALL, position: [-2, 0.5, 0.5], velocity: [3, 0, 0], gravity: 0 });
    world.step();
    expect(world.get(ids[2])).toMatchObject({ state: 'moving', velocity: [2.7, 0, 0] });
  });
});
