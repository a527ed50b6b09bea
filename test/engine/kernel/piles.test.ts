import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import {
  awakeIn,
  BALL,
  ballsOf,
  DIAMETER,
  deepestOverlap,
  heightsIn,
  meanOf,
  pitWith,
  placesIn,
  settle,
} from '../../support/piles.ts';
import { buildRoom, pairsOf, units } from '../../support/worlds.ts';

const GRAVITY = 0.04;

const energyOf = (world) =>
  meanOf(ballsOf(world).map(({ position, velocity }) => GRAVITY * position[1] + Math.hypot(...velocity) ** 2 / 2));

const outsidePit = (world, side) =>
  ballsOf(world).filter(({ position: [x, y, z] }) => y < 0 || Math.min(x, z) < 0.125 || Math.max(x, z) > side - 0.125);

/** Pours balls into a pit, so many a tick, until all sleep. Checks on the way that none is in a wall. */
async function pour(side, places, perTick, fields = {}) {
  const world = await pitWith(side, places.slice(0, perTick), fields);
  for (let poured = perTick; poured < places.length; poured += perTick) {
    world.step();
    world.spawnMany({ ...BALL, ...fields, positions: places.slice(poured, poured + perTick).flat() });
  }
  for (let tick = 0; tick < 60; tick += 3) {
    world.step(3);
    expect(outsidePit(world, side)).toEqual([]);
  }
  expect(outsidePit(settle(world, 3000), side)).toEqual([]);
  return world;
}

test.each([
  ['all at once', 5, placesIn(5, 20, 2000), Infinity],
  ['in a stream', 5, placesIn(1, 0, 2000).map(([x, , z]) => [x + 2, 6, z + 2]), 8],
  ['from one point', 5, Array(2000).fill([2.5, 1, 2.5]), Infinity],
  ['into a shaft, on top of each other', 1, placesIn(1, 0, 200), Infinity],
])('balls poured %s all fall asleep, and hardly overlap', async (_, side, places, perTick) => {
  expect(deepestOverlap(await pour(side, places, perTick))).toBeLessThan(0.1);
});

test.each([
  { preset: 'item' },
  { order: 'SDA' },
  { gravity: 0.002, restitution: 0.3 },
  { acceleration: [0.01, -0.04, 0] },
  { acceleration: [0, -0.04, -0.02] },
])('a pile of %j settles too', async (fields) => {
  expect(deepestOverlap(await pour(2, placesIn(2, 6, 300), Infinity, fields))).toBeLessThan(0.1);
});

test('under a gravity of 0.0001 too, a pile settles, and throws nothing up', async () => {
  const world = await pitWith(1, placesIn(1, 2, 100), { gravity: 0.0001 });
  world.step(100);
  expect(Math.max(...heightsIn(world))).toBeLessThan(2 + DIAMETER);
  expect(deepestOverlap(settle(world, 4000))).toBeLessThan(0.1);
});

test('balls that float bear each other up, and fall asleep', async () => {
  const world = await pitWith(2, placesIn(2, 5, 250), { buoyancy: 2 });
  world.fill([0, 0, 0], [1, 4, 1], 'water');
  expect(deepestOverlap(settle(world))).toBeLessThan(0.1);
  expect(Math.min(...heightsIn(world))).toBeGreaterThan(4);
  world.fill([0, 0, 0], [1, 4, 1], 'air');
  expect(Math.max(...heightsIn(settle(world)))).toBeLessThan(1.25);
});

describe('a pile 40 balls deep', () => {
  const saved = {};
  async function deepPile() {
    saved.bytes ??= settle(await pitWith(2, placesIn(2, 40, 3200))).snapshot();
    const world = await createWorld();
    world.restore(saved.bytes);
    world.step();
    return world;
  }

  test('sleeps wholly, overlaps by at most a tenth, and then neither creeps nor costs anything', async () => {
    const world = await deepPile();
    const before = ballsOf(world).map(({ position }) => position);
    expect(Math.max(...heightsIn(world))).toBeGreaterThan(39 * DIAMETER);
    expect(deepestOverlap(world)).toBeLessThan(0.1);
    world.step(1e9);
    expect(ballsOf(world).map(({ position }) => position)).toEqual(before);
    expect(world.counters).toMatchObject({
      fullRuleTicks: 0,
      fastPathTicks: 0,
      pairTests: 0,
      restingContacts: 0,
      terrainLookups: 0,
    });
    expect(world.events).toEqual([]);
  });

  test('wakes less than a tenth of itself when a ball is dropped on it', async () => {
    const world = await deepPile();
    world.spawn({ ...BALL, position: [1, Math.max(...heightsIn(world)) + 1, 1] });
    const awake = Array.from({ length: 80 }, () => {
      world.step();
      return world.counters.awake;
    });
    expect(Math.max(...awake)).toBeGreaterThan(1);
    expect(Math.max(...awake)).toBeLessThan(320);
    expect(awake.at(-1)).toBe(0);
  });

  test('slumps below a quarter of its height without its walls, and loses energy all the way', async () => {
    const world = await deepPile();
    const height = meanOf(heightsIn(world));
    world.fill([-60, -1, -60], [60, -1, 60], 'stone');
    world.fill([-1, 0, -1], [2, 60, 2], 'air');
    // At first, the springs give back what the weight has stored in them.
    for (let before = 1.001 * energyOf(world), round = 0; round < 12; round++) {
      world.step(5);
      expect(energyOf(world)).toBeLessThanOrEqual(before);
      before = energyOf(world);
    }
    expect(meanOf(heightsIn(settle(world)).map((y) => Math.max(y, 0)))).toBeLessThan(height / 4);
  });
});

test('over three quarters of a silo leave through a hole four balls wide', async () => {
  const world = settle(await pitWith(3, placesIn(3, 20, 2500)));
  world.setBlock([1, -1, 1], 'air');
  expect(heightsIn(settle(world, 3000)).filter((y) => y < -1).length).toBeGreaterThan(0.75 * 2500);
});

test.each([
  [3, 10],
  [25, 5],
  [1, 20],
])('balls that drip on one spot from %d high, every %d ticks, make no tower', async (y, ticks) => {
  const world = await createWorld({ ground: 0 });
  for (let count = 0; count < 100; count++) {
    world.spawn({ ...BALL, position: [0.5, y, 0.5] });
    world.step(ticks);
  }
  expect(Math.max(...heightsIn(settle(world)))).toBeLessThan(3 * DIAMETER);
});

test('a tower of balls exactly on top of each other topples', async () => {
  const world = await createWorld({ ground: 0 });
  for (let floor = 0; floor < 10; floor++) world.spawn({ ...BALL, position: [0.5, floor * DIAMETER, 0.5] });
  expect(Math.max(...heightsIn(settle(world)))).toBeLessThan(DIAMETER);
});

describe('a ball of mass 1,000 among balls of 0.001', () => {
  test.each([0.25, 1])('sinks through their pile, if it is %d wide', async (size) => {
    const world = settle(await pitWith(3, placesIn(3, 8, 1200), { mass: 0.001 }));
    const top = Math.max(...heightsIn(world));
    const heavy = world.spawn({ ...BALL, size, mass: 1000, position: [1.5, top + 0.5, 1.5] });
    expect(settle(world).get(heavy).position[1]).toBeLessThan(top / 4);
  });

  test.each([0.1, 0.5, 2])('ploughs through a row of them at %d blocks a tick', async (speed) => {
    const world = await createWorld({ ground: 0 });
    const heavy = world.spawn({ ...BALL, mass: 1000, groundDrag: 0, position: [0, 0, 0], velocity: [speed, 0, 0] });
    for (let place = 0; place < 20; place++)
      world.spawn({ ...BALL, mass: 0.001, position: [1 + place * DIAMETER, 0, 0] });
    world.step(80);
    expect(world.get(heavy).position[0]).toBeGreaterThan(0.9 * 80 * speed);
  });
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

test.each([2, 9, 12, 300])('%d weightless balls on one point part without gaining any speed', async (count) => {
  const world = await createWorld();
  world.spawnMany({ ...BALL, gravity: 0, positions: Array(3 * count).fill(0) });
  world.step(400);
  expect(deepestOverlap(world)).toBeLessThan(0.1);
  expect(ballsOf(world).filter(({ state, position }) => state !== 'resting' || Math.hypot(...position) > 2)).toEqual(
    [],
  );
  expect(pairsOf(world.events)).toEqual([]);
  expect(world.warnings).toEqual(count > 9 ? [expect.stringContaining('crowds of over 9')] : []);
});

test('10,000 balls on one point spray apart, with no gain of energy and no work on each pair', async () => {
  const world = await createWorld({ ground: 0 });
  world.spawnMany({ ...BALL, positions: Array(10_000).fill([0, 5, 0]).flat() });
  const before = energyOf(world);
  while (world.tick < 40) {
    world.step();
    // Each ball against every other would be 5,000 for each.
    expect((world.counters.pairTests + world.counters.restingContacts) / 10_000).toBeLessThan(200);
    if (world.tick % 5 === 0) expect(energyOf(world)).toBeLessThan(before);
  }
  expect(meanOf(ballsOf(world).map(({ position: [x, , z] }) => Math.hypot(x, z)))).toBeGreaterThan(4);
});

test('a clump of equal balls in free space keeps its momentum to the unit', async () => {
  const world = await createWorld();
  const velocities = placesIn(2, 2, 600)
    .slice(300)
    .flat()
    .map((each) => units((each - 1) / 10) / 1e5);
  world.spawnMany({ ...BALL, gravity: 0, positions: placesIn(2, 1.75, 300).flat(), velocities });
  const momentum = () =>
    [0, 1, 2].map((axis) => ballsOf(world).reduce((sum, { velocity }) => sum + units(velocity[axis]), 0));
  const before = momentum();
  world.step(40);
  expect(world.counters.restingContacts).toBeGreaterThan(300);
  expect(momentum()).toEqual(before);
});

test('no ball of a poured pile rises above the height from which they fell', async () => {
  const world = await pitWith(2, placesIn(2, 6, 800));
  while (world.tick < 150) {
    world.step();
    expect(Math.max(...heightsIn(world))).toBeLessThan(6 + DIAMETER);
  }
});

test.each([0.5, 3, 20, 199])(
  'a ball shot into a pile at %d blocks a tick passes through no ball or wall',
  async (speed) => {
    const world = settle(await pitWith(1, placesIn(1, 6, 200)));
    const bullet = world.spawn({ ...BALL, position: [0.5, 5, 0.5], velocity: [0, -speed, 0] });
    for (let tick = 0; tick < 30; tick++) {
      world.step();
      expect(outsidePit(world, 1)).toEqual([]);
      expect(deepestOverlap(world)).toBeLessThan(0.5);
      expect(world.get(bullet).position[1]).toBeGreaterThan(1);
    }
    settle(world);
  },
);

test('in a collapse, a world goes on as its rollback, its restored copy and one with other slots do', async () => {
  const [world, shuffled, copy] = await Promise.all([1, 2, 3].map(() => createWorld({ ground: 0 })));
  const places = placesIn(2, 8, 600);
  for (const each of [world, shuffled]) {
    buildRoom(each, [2, 20, 2]);
    const dummies = places.map((position) => each.spawn({ position }));
    // The balls take the slots that these leave.
    if (each === shuffled)
      for (const id of dummies.toSorted((a, b) => ((a * 37) % 101) - ((b * 37) % 101))) each.remove(id);
    for (const [index, position] of places.entries())
      each.spawn({ ...BALL, position, mass: 1 + (index % 3), size: [0.25, index % 7 ? 0.25 : 0.5] });
    if (each === world) for (const id of dummies) each.remove(id);
    settle(each).fill([2, 0, 0], [2, 20, 1], 'air');
    each.step(4);
  }
  const checkpoint = world.checkpoint();
  copy.restore(world.snapshot());
  const futureOf = (each) =>
    Array.from({ length: 12 }, () => {
      each.step(10);
      return each.hash();
    });
  const future = futureOf(world);
  world.rollback(checkpoint);
  expect(awakeIn(world).length).toBeGreaterThan(100);
  expect([world, copy, shuffled].map(futureOf)).toEqual([future, future, future]);
});

describe('a sleeping tower in a shaft', () => {
  async function tower(bottom = {}) {
    const world = await createWorld({ ground: -5 });
    world.fill([-1, -5, -1], [1, 3, 1], 'stone');
    world.fill([0, -5, 0], [0, 3, 0], 'air');
    world.setBlock([0, -1, 0], 'stone');
    const ids = [0, 1, 2].map((floor) =>
      world.spawn({ ...BALL, ...(floor === 0 && bottom), size: 1, position: [0.5, floor, 0.5] }),
    );
    world.step(60);
    const states = () => ids.map((id) => world.has(id) && world.get(id).state);
    expect(states()).toEqual(['resting', 'resting', 'resting']);
    expect(heightsIn(world)).toEqual([0, expect.closeTo(1, 1), expect.closeTo(2, 1)]);
    return { world, ids, states, heights: heightsIn(world) };
  }

  test('stays to the unit, and has no events, whatever is built nearby', async () => {
    const { world, heights } = await tower();
    world.setBlock([1, 0, 0], 'glass');
    world.step(1e9);
    expect([heightsIn(world), world.events]).toEqual([heights, []]);
  });

  test('falls as one when the block under it goes', async () => {
    const { world, states, heights } = await tower();
    world.setBlock([0, -1, 0], 'air');
    world.step();
    expect(states()).toEqual(['moving', 'moving', 'moving']);
    expect(heightsIn(world)).toEqual(heights.map((y) => expect.closeTo(y - GRAVITY, 5)));
    expect(heightsIn(settle(world))).toEqual([-5, -4, -3].map((y) => expect.closeTo(y, 1)));
  });

  test('falls when its lowest ball is removed', async () => {
    const { world, ids, states } = await tower();
    world.remove(ids[0]);
    world.step();
    expect(states()).toEqual([false, 'moving', 'moving']);
    expect(heightsIn(settle(world))[0]).toBe(0);
  });

  test('falls when its lowest ball expires in the middle of a long step', async () => {
    const { world, ids } = await tower({ lifetime: 500 });
    world.step(1000);
    expect(world.get(ids[1]).position[1]).toBe(0);
  });

  test('wakes when it is hit', async () => {
    const { world, ids } = await tower();
    world.fill([-1, 1, 0], [1, 3, 0], 'air');
    world.spawn({
      ...BALL,
      size: 1,
      position: [-2, world.get(ids[2]).position[1], 0.5],
      velocity: [3, 0, 0],
      gravity: 0,
    });
    world.step();
    expect(world.get(ids[2])).toMatchObject({ state: 'moving', velocity: [2.7, 0, 0] });
  });
});
