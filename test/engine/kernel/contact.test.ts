import fc from 'fast-check';
import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { ORDERS } from '../../../src/analytic/flight.ts';
import { boxOf } from '../../reference/shapes.ts';
import { ReferenceWorld } from '../../reference/world.ts';
import { CUBES, entityOf, fillOf, listOf, REACH, ROOM, runs, SHAPES } from '../../support/scenes.ts';
import { BILLIARD, buildRoom, follow, impactsOf, units } from '../../support/worlds.ts';

const AXES = [0, 1, 2];
const DIRECTIONS = AXES.flatMap((axis) => [-1, 1].map((sign) => [0, 0, 0].with(axis, sign)));
const SIGNS = [-1, 0, 1];

test.each([
  ['cubes', CUBES],
  ['partial shapes', SHAPES],
])('among %s, no swept entity ever overlaps a block or leaves a closed room', async (_, blocks) => {
  let checked = 0;
  const scene = fc.asyncProperty(
    listOf(fillOf(blocks), 0, 30),
    listOf(entityOf('swept', 150), 20, 30),
    async (fills, entities) => {
      const [world, terrain] = [await createWorld({ blocks }), new ReferenceWorld({ blocks })];
      for (const { from, to, block } of [...ROOM, ...fills])
        for (const each of [world, terrain]) each.fill(from, to, block);
      const free = entities
        .map((fields) => ({ fields, id: world.spawn(fields) }))
        .filter(({ id }) => world.get(id).state !== 'buried');
      while (world.tick < 60) {
        world.step();
        for (const { fields, id } of free.filter((entity) => world.has(entity.id))) {
          const [halfWidth, height] = [fields.size[0] / 2, fields.size[1]].map((length) => BigInt(units(length)));
          const box = boxOf({ p: world.get(id).position.map((each) => BigInt(units(each))), halfWidth, height });
          if (terrain.shapesIn(box).length > 0) throw new Error(`entity ${id} overlaps a block at tick ${world.tick}`);
          if ([...box.low, ...box.high].some((edge) => Math.abs(Number(edge)) > units(REACH)))
            throw new Error(`entity ${id} left`);
          checked++;
        }
      }
    },
  );
  await fc.assert(scene, runs(30));
  expect(checked).toBeGreaterThan(10_000);
});

describe('shots at a 3 x 3 x 3 cube', () => {
  const shoot = async (middle, velocity) => {
    const world = await createWorld();
    world.fill([0, 0, 0], [2, 2, 2], 'stone');
    const ball = world.spawn({
      ...BILLIARD,
      bounceFriction: 0.5,
      position: middle.with(1, middle[1] - 0.125),
      velocity,
    });
    world.step(4);
    return world.get(ball);
  };

  test.each(DIRECTIONS)('a seam acts like a face, on side (%i, %i, %i)', async (...normal) => {
    const velocity = normal.map((sign) => (sign === 0 ? 0.0625 : -sign * 0.5));
    // The ball's middle, or one of its edges, is on a seam at the very instant of contact.
    for (const across of [1.5, 1, 2, 0.875, 1.125, 1.875]) {
      for (const along of [1.5, 1, 0.875, 2.125]) {
        const offsets = [across, along];
        const atContact = normal.map((sign) => (sign === 0 ? offsets.shift() : 1.5 + sign * 1.625));
        const ball = await shoot(
          atContact.map((each, axis) => each - 1.5 * velocity[axis]),
          velocity,
        );
        expect(ball).toMatchObject({ bounces: 1, velocity: normal.map((sign) => (sign === 0 ? 0.03125 : sign * 0.5)) });
      }
    }
  });

  const diagonals = SIGNS.flatMap((x) => SIGNS.flatMap((y) => SIGNS.map((z) => [x, y, z]))).filter(
    (signs) => signs.filter(Boolean).length > 1,
  );

  test.each(diagonals)('an edge or corner met dead on sends it straight back, from (%i, %i, %i)', async (...signs) => {
    for (const along of [1.5, 1, 0.875]) {
      const start = signs.map((sign) => (sign === 0 ? along : 1.5 + sign * 2.375));
      const ball = await shoot(
        start,
        signs.map((sign) => 0 - sign * 0.5),
      );
      expect(ball).toMatchObject({ bounces: 1, velocity: signs.map((sign) => sign * 0.5) });
    }
  });
});

test.each(ORDERS)(
  '%s: a slide over 100 blocks and their section borders keeps its speed, with no event',
  async (order) => {
    const world = await createWorld();
    world.fill([-60, 3, -60], [60, 3, 60], 'stone');
    const ball = world.spawn({ order, position: [-55, 4, 50], velocity: [0.125, 0, -0.11], groundDrag: 0 });
    const path = follow(world, ball, 880);
    expect(path.at(-1).position).toEqual([55, 4, -46.8]);
    for (const { velocity, bounces, events } of path)
      expect([velocity, bounces, events]).toEqual([[0.125, 0, -0.11], 0, []]);
  },
);

test.each(['stone', 'glass_pane[north=true,south=true]'])(
  'a %s wall is always hit, at 0.1 to 200 blocks per tick',
  async (block) => {
    const world = await createWorld();
    world.fill([0, -2, -2], [0, 2, 2], block);
    const speeds = [0.1, 0.99999, 1, 1.00001, 7.3, 50, 199.99999, 200].flatMap((speed) => [speed, -speed]);
    const balls = speeds.map((speed) =>
      world.spawn({
        ...BILLIARD,
        size: 0.01,
        position: [0.5 - 3.3 * Math.sign(speed), 0.5, 0.5],
        velocity: [speed, 0, 0],
      }),
    );
    world.step(40);
    expect(balls.map((ball) => world.get(ball).velocity[0])).toEqual(speeds.map((speed) => -speed));
  },
);

test.each([
  [[7, 0, 7], 1],
  [[7, 0, 9], 0],
  [[12, 0, 3], 0],
])('a move of (15, 0, 15) in one tick, with a pillar at %j, makes %i contacts', async (pillar, contacts) => {
  const world = await createWorld();
  world.fill(pillar, pillar.with(1, 3), 'stone');
  const ball = world.spawn({ ...BILLIARD, position: [0.5, 1, 0.4], velocity: [15, 0, 15] });
  world.step();
  expect(world.get(ball).bounces).toBe(contacts);
});

test.each(DIRECTIONS)('pressed toward (%i, %i, %i) for 10,000 ticks, penetration stays 0', async (...direction) => {
  const axis = direction.findIndex(Boolean);
  const along = axis === 0 ? 2 : 0;
  const face = direction[axis] > 0 ? 200 - (axis === 1 ? 0.25 : 0.125) : axis === 1 ? 0 : 0.125;
  const world = await createWorld();
  buildRoom(world, [200, 200, 200]);
  const fields = { position: [50, 50, 50].with(axis, face), velocity: [0, 0, 0].with(along, 0.01), groundDrag: 0 };
  const balls = ORDERS.map((order) =>
    world.spawn({ ...fields, order, acceleration: direction.map((sign) => sign * 0.08) }),
  );
  while (world.tick < 10_000) {
    world.step();
    for (const { position, velocity } of balls.map((ball) => world.get(ball))) {
      if (position[axis] !== face || velocity[axis] !== 0) throw new Error(`off the face at tick ${world.tick}`);
    }
  }
  for (const ball of balls)
    expect(world.get(ball)).toMatchObject({ bounces: 0, position: fields.position.with(along, 150) });
});

describe('a gap of exactly its own width', () => {
  const corridor = async (fields) => {
    const world = await createWorld();
    world.fill([-1, -1, 0], [1, 1, 9], 'stone');
    world.fill([0, 0, 0], [0, 0, 9], 'air');
    const ball = world.spawn({ gravity: 0, size: 1, bounceFriction: 0.5, ...fields });
    world.step(30);
    return { ...world.get(ball), events: world.events };
  };

  test('is passed', async () => {
    expect(await corridor({ position: [0.5, 0, -3], velocity: [0, 0, 0.5] })).toMatchObject({
      position: [0.5, 0, 12],
      events: [],
    });
  });

  test('stops motion across it, without friction', async () => {
    const ball = await corridor({ position: [0.5, 0, 1], velocity: [0.3, -0.2, 0.25] });
    expect(ball).toMatchObject({ position: [0.5, 0, 8.5], velocity: [0, 0, 0.25], bounces: 0, events: [] });
  });

  test('is not passed by one 2 units wider', async () => {
    expect((await corridor({ position: [0.5, 0, -3], velocity: [0, 0, 0.5], size: [1.00002, 1] })).bounces).toBe(1);
  });
});

test.each(['ball', 'classic'].flatMap((preset) => [-1, -16, -17].map((x) => [preset, x])))(
  'a %s falls through the hole at x = %i, and not beside it',
  async (preset, x) => {
    const world = await createWorld();
    world.fill([-20, 0, -2], [3, 0, 2], 'stone');
    world.setBlock([x, 0, -1], 'air');
    const balls = [x - 1, x, x + 1].map((cell) => world.spawn({ preset, position: [cell + 0.5, 3, -0.5] }));
    world.step(200);
    expect(balls.map((ball) => world.get(ball).position[1] < 0)).toEqual([false, true, false]);
  },
);

test('an entity inside a block is buried until the block goes', async () => {
  const world = await createWorld({ ground: 0 });
  world.setBlock([0, 5, 0], 'stone');
  const balls = [0.5, 3.5].map((x) => world.spawn({ position: [x, 5.5, 0.5], velocity: [0.01, 0.1, 0] }));
  expect(balls.map((ball) => world.get(ball).state)).toEqual(['buried', 'moving']);
  world.setBlock([3, 5, 0], 'stone');
  world.step(10);
  for (const ball of balls) expect(world.get(ball)).toMatchObject({ state: 'buried', velocity: [0, 0, 0] });
  world.fill([0, 5, 0], [3, 5, 0], 'air');
  world.step();
  expect(balls.map((ball) => world.get(ball).position)).toEqual([
    [0.5, 5.46, 0.5],
    [3.5, 5.46, 0.5],
  ]);
});

test('faces met at one instant make one bounce, with friction once', async () => {
  const world = await createWorld();
  buildRoom(world, [9, 9, 9]);
  const ball = world.spawn({
    gravity: 0,
    restitution: 0.5,
    bounceFriction: 0.25,
    position: [0.625, 4, 0.375],
    velocity: [-1, 1, -0.5],
  });
  world.step();
  expect(world.get(ball)).toMatchObject({ bounces: 1, velocity: [0.5, 0.75, 0.25], position: [0.375, 4.875, 0.25] });
  expect(world.events).toMatchObject([
    { type: 'impact', face: 'east', block: 'stone', position: [0.125, 4.5, 0.125], speed: 1.5 },
  ]);
});

test('past the limit on contacts, motion is dropped and safety is not', async () => {
  const world = await createWorld();
  buildRoom(world, [1, 1, 1]);
  const ball = world.spawn({ ...BILLIARD, position: [0.5, 0.5, 0.5], velocity: [200, 0, 0] });
  world.step();
  expect(world.get(ball)).toMatchObject({ bounces: 64, position: [0.125, 0.5, 0.5], velocity: [200, 0, 0] });
});

test.each([
  ['arrow', 'resting', ['impact', 'rest']],
  ['snowball', 'removed', ['impact', 'removed']],
])('an %s ends at its first contact, even with slime', async (preset, state, types) => {
  const world = await createWorld();
  world.fill([10, -20, -3], [10, 20, 3], 'slime_block');
  const entity = world.spawn({ preset, contact: 'swept', size: 0.5, position: [0, 0, 0.5], yaw: -90 });
  world.step(50);
  expect(world.get(entity)).toMatchObject({ state, bounces: 0, position: impactsOf(world.events)[0].position });
  expect(world.get(entity).position[0]).toBe(9.75);
  expect(world.events.map(({ type }) => type)).toEqual(types);
});

test('a stuck arrow minds only the block that holds it', async () => {
  const world = await createWorld();
  world.fill([3, 0, 0], [3, 1, 0], 'stone');
  const arrow = world.spawn({ preset: 'arrow', contact: 'swept', position: [0, 0.2, 0.5], yaw: -90 });
  world.step(3);
  world.setBlock([3, 1, 0], 'air');
  world.step();
  expect(world.get(arrow).state).toBe('resting');
  world.setBlock([3, 0, 0], 'air');
  world.step(2);
  expect(world.get(arrow)).toMatchObject({ state: 'moving', position: [2.75, 0.15, 0.5] });
});

test('a scene moved by whole blocks, or mirrored, gives the moved or mirrored path to the unit', async () => {
  const symmetric = Object.fromEntries(Object.entries(SHAPES).filter(([name]) => !/step|arm/.test(name)));
  const play = async (fills, entities, signs, shift) => {
    const world = await createWorld({ blocks: symmetric });
    const cell = (point) => point.map((each, axis) => (signs[axis] < 0 ? -each - 1 : each) + shift[axis]);
    const turn = (vector) => vector.map((each, axis) => each * signs[axis] + 0);
    for (const { from, to, block } of [...ROOM, ...fills]) world.fill(cell(from), cell(to), block);
    const ids = entities.map(({ position, velocity, acceleration, ...fields }) =>
      world.spawn({
        ...fields,
        position: turn(position).map((each, axis) => each + shift[axis]),
        velocity: turn(velocity),
        acceleration: turn(acceleration),
      }),
    );
    world.step(300);
    const back = ({ position, velocity }) => [
      turn(position.map((each, axis) => units(each - shift[axis]))),
      turn(velocity),
    ];
    return [ids.map((id) => [back(world.get(id)), world.get(id).state, world.get(id).bounces]), world.events.map(back)];
  };
  const sign = fc.constantFrom(-1, 1);
  const shift = fc.integer({ min: -19_000, max: 19_000 });
  const scene = [
    listOf(fillOf(symmetric), 0, 30),
    listOf(entityOf('swept', 10), 10, 30),
    fc.tuple(sign, fc.constant(1), sign),
    fc.tuple(shift, shift, shift),
  ];
  await fc.assert(
    fc.asyncProperty(...scene, async (fills, entities, signs, offset) => {
      expect(await play(fills, entities, signs, offset)).toEqual(await play(fills, entities, [1, 1, 1], [0, 0, 0]));
    }),
    runs(25),
  );
});

test('what sticks is not held by a corner that it never hit', async () => {
  const world = await createWorld();
  for (const cell of [0, 1]) world.setBlock([cell, 0, cell], 'stone');
  const arrow = world.spawn({ preset: 'arrow', position: [0.75, 1.5, 0.75], velocity: [0, -1, 0] });
  world.step();
  world.setBlock([0, 0, 0], 'air');
  world.step();
  expect(world.get(arrow).state).toBe('moving');
});

test.each(['stick', 'remove'])(
  'with onImpact: %s, a face reached at the very end of a move counts',
  async (onImpact) => {
    const world = await createWorld();
    world.setBlock([0, 1, 0], 'stone');
    world.spawn({ position: [0.5, 0.71, 0.5], velocity: [0, 0.08, 0], onImpact });
    world.step(20);
    expect(impactsOf(world.events)).toMatchObject([{ tick: 1, face: 'down', position: [0.5, 0.75, 0.5] }]);
  },
);

test.each([0.00001, -0.00001, 0.0001, -0.002, 0.002])(
  'at acceleration %d, a fast bounce ends near where a mirror would',
  async (push) => {
    const world = await createWorld();
    world.fill([100, -9, -9], [100, 9, 9], 'stone');
    const speeds = Array.from({ length: 50 }, (_, index) => 101 + index * 0.91237);
    const balls = speeds.map((speed) =>
      world.spawn({
        position: [-0.125, 0, 0],
        velocity: [speed, 0, 0],
        acceleration: [push, 0, 0],
        order: 'SAD',
        restitution: 0.7,
      }),
    );
    world.step();
    for (const [index, ball] of balls.entries()) {
      expect(Math.abs(world.get(ball).position[0] - (99.875 - 0.7 * (speeds[index] - 100)))).toBeLessThan(
        1 / 32 + Math.abs(push) + 0.00002,
      );
    }
  },
);
