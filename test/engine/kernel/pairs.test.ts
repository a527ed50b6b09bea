import fc from 'fast-check';
import { createWorld, ticksToCollision, velocitiesAfterCollision } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { ORDERS } from '../../../src/analytic/flight.ts';
import { between, entityOf, listOf, ROOM, runs, vectorOf } from '../../support/scenes.ts';
import { BILLIARD, buildRoom, pairsOf, units } from '../../support/worlds.ts';

const PUCK = { ...BILLIARD, collideEntities: true };
const dot = (a, b) => a.reduce((sum, each, axis) => sum + each * b[axis], 0);

async function after(ticks, balls, options = {}) {
  const world = await createWorld(options);
  const ids = balls.map((fields) => world.spawn({ ...PUCK, ...fields }));
  world.step(ticks);
  return { world, balls: ids.map((id) => world.get(id)), velocities: ids.map((id) => world.get(id).velocity) };
}

describe('two balls', () => {
  test.each(ORDERS)('of equal mass swap velocities head on, in order %s', async (order) => {
    const { velocities, world, balls } = await after(5, [
      { position: [0, 0, 0], velocity: [0.3, 0, 0], order, tag: 7 },
      { position: [1.25, 0, 0], velocity: [-0.1, 0, 0], order },
    ]);
    expect(velocities).toEqual([
      [-0.1, 0, 0],
      [0.3, 0, 0],
    ]);
    expect(balls.map(({ position, bounces }) => [position[0], bounces])).toEqual([
      [0.5, 1],
      [1.75, 1],
    ]);
    expect(world.events).toEqual([
      { type: 'pair', tick: 3, entity: 0, other: 1, tag: 7, position: [0.75, 0, 0], velocity: [0.3, 0, 0], speed: 0.3 },
      { type: 'pair', tick: 3, entity: 1, other: 0, tag: 0, position: [1, 0, 0], velocity: [-0.1, 0, 0], speed: 0.1 },
    ]);
  });

  test.each([0.02, 0.1, 0.2, 0.24])('part at right angles after a hit %d off centre', async (offset) => {
    const { velocities } = await after(9, [
      { position: [0, 0, offset], velocity: [0.5, 0, 0] },
      { position: [2, 0, 0] },
    ]);
    const speeds = velocities.map((velocity) => Math.hypot(...velocity));
    expect(Math.min(...speeds)).toBeGreaterThan(0.03);
    expect(Math.abs(dot(...velocities)) / speeds[0] / speeds[1]).toBeLessThan(3e-4);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])(
    'of masses 1 and %d follow the formula for a head-on hit',
    async (mass) => {
      const { velocities } = await after(9, [
        { position: [0, 0, 0], velocity: [0.5, 0, 0] },
        { position: [2, 0, 0], mass },
      ]);
      expect(velocities.map(([x]) => units(x))).toEqual([
        units((0.5 * (1 - mass)) / (1 + mass)) + 0,
        units(1 / (1 + mass)),
      ]);
    },
  );

  test('meet within a tick at any speed and size, as the closed form says', () => {
    const ball = fc.record({
      diameter: fc.oneof(fc.constantFrom(0.01, 0.25, 16), between(0.01, 2, 2)),
      velocity: fc.oneof(vectorOf(between(-1, 1)), vectorOf(between(-40, 40))),
      mass: between(0.001, 1000),
      restitution: between(0, 1),
      aim: vectorOf(between(-0.2, 0.2)),
    });
    return fc.assert(
      fc.asyncProperty(ball, ball, async (...pair) => {
        const spheres = pair.map((each) => ({
          ...each,
          centre: each.aim.map((off, axis) => units(off * each.diameter - 40.5 * each.velocity[axis]) / 1e5),
        }));
        const ticks = ticksToCollision(...spheres);
        fc.pre(ticks > 0);
        const { velocities } = await after(
          41,
          spheres.map(({ centre: [x, y, z], diameter, aim: _, ...fields }) => ({
            ...fields,
            size: diameter,
            position: [x, y - diameter / 2, z],
          })),
        );
        const touching = spheres.map((each) => ({
          ...each,
          centre: each.centre.map((at, axis) => at + ticks * each.velocity[axis]),
        }));
        const fastest = Math.max(1, ...pair.map(({ velocity }) => Math.hypot(...velocity)));
        const bound = 0.0002 * fastest * Math.max(1, 0.5 / (pair[0].diameter + pair[1].diameter));
        for (const [index, expected] of velocitiesAfterCollision(...touching).entries())
          expect(Math.hypot(...expected.map((each, axis) => each - velocities[index][axis]))).toBeLessThan(bound);
      }),
      runs(300),
    );
  });

  test('of the least size collide at the greatest speed, and miss by a hair', async () => {
    const cross = (z) =>
      after(1, [
        { position: [-150, 0, 0], velocity: [200, 0, 0], size: 0.01 },
        { position: [150, 0, z], velocity: [-200, 0, 0], size: 0.01 },
      ]);
    expect((await cross(0)).velocities).toEqual([
      [-200, 0, 0],
      [200, 0, 0],
    ]);
    expect((await cross(0.01)).world.events).toEqual([]);
  });

  test('whose paths cross at different times do not collide', async () => {
    const { world } = await after(1, [
      { position: [-1, 0, 0], velocity: [10, 0, 0] },
      { position: [0, 0, -9], velocity: [0, 0, 10] },
    ]);
    expect(world.events).toEqual([]);
  });

  test('meet on the way back from a wall, and never through one', async () => {
    const world = await createWorld();
    world.fill([5, -2, -2], [5, 2, 2], 'glass_pane');
    world.spawn({ ...PUCK, position: [3, 0.2, 0.5], velocity: [9, 0, 0] });
    const [behind, beyond] = [1, 7].map((x) => world.spawn({ ...PUCK, position: [x, 0.2, 0.5] }));
    world.step();
    expect([behind, beyond].map((id) => world.get(id).velocity[0])).toEqual([-9, 0]);
  });
});

test.each([
  ['touching, in the air', 0.25, {}],
  ['apart, in the air', 0.4, {}],
  ['touching, on a floor', 0.25, { gravity: 0.04, groundDrag: 0 }],
])('a row of five passes the motion to the last: %s', async (_, spacing, fields) => {
  const row = [0, 1, 2, 3].map((place) => ({ ...fields, position: [1 + place * spacing, 0, 0] }));
  const { balls } = await after(30, [{ ...fields, position: [0, 0, 0], velocity: [0.1, 0, 0] }, ...row], { ground: 0 });
  expect(balls.map(({ velocity, state }) => [velocity[0], state])).toEqual([
    ...Array(4).fill([0, 'resting']),
    [0.1, 'moving'],
  ]);
});

test('a gas of 1,000 keeps its energy for 10,000 ticks', async () => {
  const world = await createWorld();
  buildRoom(world, [10, 10, 10]);
  const ids = fc
    .sample(vectorOf(between(-0.3, 0.3)), { seed: 1, numRuns: 1000, unbiased: true })
    .map((velocity, index) =>
      world.spawn({
        ...PUCK,
        velocity,
        position: [1, 10, 100].map((stride) => (Math.floor(index / stride) % 10) + 0.5),
      }),
    );
  const energy = () => ids.reduce((sum, id) => sum + dot(world.get(id).velocity, world.get(id).velocity), 0);
  const before = energy();
  while (world.tick < 10_000) {
    world.step(100);
    expect(Math.abs(energy() / before - 1)).toBeLessThan(0.01);
  }
  expect(pairsOf(world.events).length).toBeGreaterThan(3000);
  expect(world.warnings).toEqual([]);
});

test('an elastic ball that bounces on another under gravity gains no height', async () => {
  const world = await createWorld({ ground: 0 });
  const [, upper] = [0, 3].map((y) => world.spawn({ collideEntities: true, restitution: 1, position: [0, y, 0] }));
  world.step(10_000);
  const heights = Array.from({ length: 100 }, () => {
    world.step();
    return world.get(upper).position[1];
  });
  expect(world.get(upper).bounces).toBeGreaterThan(400);
  expect(Math.max(...heights)).toBeCloseTo(3, 1);
});

test.each([0, 1])('one that is awake but still is hit, as entity %d', async (id) => {
  const world = await createWorld();
  const places = [{ position: [-1, 0, 0], velocity: [1, 0, 0] }].toSpliced(id, 0, { position: [0, 0, 0] });
  for (const place of places) world.spawn({ ...PUCK, ...place, order: 'SAD', gravity: 0.04 });
  world.step();
  expect(world.get(id).velocity).toEqual([1, -0.04, 0]);
});

describe('who meets whom', () => {
  const headOn = (first, second) =>
    after(9, [
      { position: [0, 0, 0], velocity: [0.3, 0, 0], ...first },
      { position: [1, 0, 0], ...second },
    ]);

  test.each([
    [{}, {}, true],
    [{}, { collideEntities: false }, false],
    [{ collisionLayers: 2, collisionMask: ~2 }, { collisionLayers: 2, collisionMask: ~2 }, false],
    [{ collisionLayers: 2, collisionMask: ~2 }, {}, true],
    [{ collisionLayers: 2 }, { collisionMask: 1 }, false],
    [{ collisionLayers: 2 ** 31 }, { collisionMask: 0x80000000 }, true],
    [{ collisionLayers: 0 }, {}, false],
  ])('%j and %j: %s', async (first, second, meet) => {
    expect((await headOn(first, second)).velocities.map(([x]) => x)).toEqual(meet ? [0, 0.3] : [0.3, 0]);
  });

  test('what breaks on impact gives its push and ends there', async () => {
    const { balls, world } = await headOn({ onImpact: 'remove' }, {});
    expect(balls).toMatchObject([{ state: 'removed', position: [0.75, 0, 0] }, { velocity: [0.3, 0, 0] }]);
    expect(world.events.filter(({ entity }) => entity === 0).map(({ type }) => type)).toEqual(['pair', 'removed']);
  });

  test('a mask without collisions, or in a wrong form, is refused', async () => {
    const world = await createWorld();
    const position = [0, 0, 0];
    expect(() => world.spawn({ position, mask: 1 })).toThrow('Did you mean "collisionMask"?');
    expect(() => world.spawn({ position, collisionLayers: [1, 2] })).toThrow('a bit for each layer');
    expect(() => world.spawn({ position, collisionMask: 1 })).toThrow(/collisionMask.*collideEntities: true/);
  });

  test('a collider that meets nobody goes as any other entity does', () =>
    fc.assert(
      fc.asyncProperty(listOf(entityOf('swept', 4), 5, 20), async (entities) => {
        const play = async (extra) => {
          const world = await createWorld();
          for (const { from, to, block } of ROOM) world.fill(from, to, block);
          const ids = entities.map((fields) => world.spawn({ ...fields, ...extra }));
          world.step(100);
          const isKept = ({ entity }) => world.get(entity).state !== 'lost';
          return [ids.map((id) => world.get(id)), world.events.filter(isKept)];
        };
        expect(await play({ collideEntities: true, collisionMask: 0 })).toEqual(await play({}));
      }),
      runs(30),
    ));
});

test('a ball pinched at the limit of contacts is reported, and passes through nothing', async () => {
  const world = await createWorld();
  buildRoom(world, [4, 1, 1]);
  const light = world.spawn({ ...PUCK, position: [0.2, 0.3, 0.5], mass: 0.001 });
  const heavy = world.spawn({ ...PUCK, position: [1, 0.3, 0.5], velocity: [-0.01, 0, 0], mass: 1000 });
  while (world.tick < 200) {
    world.step();
    expect(world.get(heavy).position[0] - world.get(light).position[0]).toBeGreaterThan(0.2);
  }
  expect(world.warnings).toEqual([expect.stringContaining('limit of 64 contacts')]);
});

describe('the closed form', () => {
  const [first, second] = [
    { centre: [0, 0, 0], velocity: [2, 0, 0], diameter: 4, mass: 1, restitution: 0 },
    { centre: [10, 3, 0], velocity: [0, 0, 0], diameter: 6, mass: 3, restitution: 0.5 },
  ];

  test('gives a hit worked out on a 3-4-5 triangle', () => {
    expect(ticksToCollision(first, second)).toBe(3);
    const velocities = velocitiesAfterCollision({ ...first, centre: [6, 0, 0] }, second);
    expect(velocities.flat().map(units)).toEqual([0.56, -1.08, 0, 0.48, 0.36, 0].map(units));
  });

  test('leaves alone two that part or miss, and refuses nonsense by name', () => {
    const parting = { ...first, velocity: [-1, 0, 0] };
    expect([
      ticksToCollision(parting, second),
      ticksToCollision({ ...first, diameter: 1 }, { ...second, diameter: 1 }),
    ]).toEqual([null, null]);
    expect(velocitiesAfterCollision(parting, second)).toEqual([parting.velocity, second.velocity]);
    expect(() => velocitiesAfterCollision(first, { ...second, mass: 0 })).toThrow('second.mass');
  });
});
