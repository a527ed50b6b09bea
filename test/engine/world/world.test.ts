import { query } from 'bitecs';
import fc from 'fast-check';
import { createWorld, InputError, UNITS_PER_BLOCK } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { listOf, runs, vectorOf } from '../../support/scenes.ts';
import { buildRoom } from '../../support/worlds.ts';

test('components are bitecs components, and views on the state itself', async () => {
  const world = await createWorld({ origin: [1000, 0, 0] });
  const { Position, Velocity } = world.components;
  const [gone, ball] = [0, 1].map(() => world.spawn({ position: [1002, 5, 0] }));
  world.remove(gone);
  expect([...query(world.ecs, [Position, Velocity])]).toEqual([world.ecsIdOf(ball)]);
  const { x, y } = world.components.Position;
  world.step();
  expect([x[world.ecsIdOf(ball)], y[world.ecsIdOf(ball)]]).toEqual([2 * UNITS_PER_BLOCK, 4.96 * UNITS_PER_BLOCK]);
});

test('growth keeps every entity intact', async () => {
  const world = await createWorld();
  for (let index = 0; index < 20_000; index++) {
    world.spawn({ position: [index, 0, 0], velocity: [0, 0, 1], gravity: 0, tag: -index });
    if (index % 1000 === 999) world.step();
  }
  for (let index = 0; index < 20_000; index += 7) {
    expect(world.get(index)).toMatchObject({ position: [index, 0, 20 - Math.floor(index / 1000)], tag: 0 - index });
  }
});

test('an ended entity is readable until the next step, and its handle is never used again', async () => {
  const world = await createWorld();
  const tnt = world.spawn({ preset: 'tnt', position: [0, 0, 0], tag: 9 });
  world.step(79);
  expect(world.get(tnt).state).toBe('moving');
  world.step(5);
  expect(world.get(tnt).state).toBe('removed');
  expect(world.events).toMatchObject([
    { type: 'explode' },
    { type: 'removed', tick: 80, entity: tnt, tag: 9, position: world.get(tnt).position },
  ]);
  const hash = world.hash();
  world.step();
  expect([world.has(tnt), world.hash()]).toEqual([false, hash]);
  expect(world.spawn({ position: [0, 0, 0] })).not.toBe(tnt);
  expect(() => world.get(tnt)).toThrow('entity: 0 is not in this world');
});

test.each([
  [{ position: [30_019_999, 0, 0], velocity: [0.5, 0, 0], gravity: 0 }, 3, [30_020_000, 0, 0], [0.5, 0, 0]],
  [{ position: [0, -19_999.9, 0], preset: 'classic', gravity: 0.05 }, 2, [0, -19_999.95, 0], [0, -0.05, 0]],
  [{ position: [0, 0, 0], velocity: [0, -199.92, 0] }, 3, [0, -399.96, 0], [0, -200, 0]],
])('leaving the range gives lost, in the last valid state: %j', async (fields, tick, position, velocity) => {
  const world = await createWorld();
  const entity = world.spawn(fields);
  world.step(10);
  expect(world.get(entity)).toMatchObject({ state: 'lost', position, velocity });
  expect(world.events).toMatchObject([{ type: 'lost', tick }]);
});

test('a scene at x = 29,999,000 matches the same scene at 0', async () => {
  const play = async (x) => {
    const world = await createWorld({ origin: [x, 0, -x], ground: 4 });
    world.fill([x + 3, 4, -x - 9], [x + 3, 9, -x + 9], 'stone');
    const ball = world.spawn({ position: [x + 0.12345, 8, -x], velocity: [0.3, 0, 0.01] });
    world.step(500);
    return [world.hash(), world.get(ball).bounces, Math.round((world.get(ball).position[0] - x) * 1e5)];
  };
  expect(await play(29_999_000)).toEqual(await play(0));
});

test('the hash covers every field, and neither the terrain nor how the ticks were cut', async () => {
  const hashOf = async (fields, steps = [0]) => {
    const world = await createWorld();
    buildRoom(world, [5 + steps[0], 5, 5]);
    world.spawn({ position: [1, 2, 3], ...fields });
    for (const ticks of steps.slice(1)) world.step(ticks);
    return world.hash();
  };
  const variants = [
    {},
    { position: [1, 2, 3.00001] },
    { tag: 1 },
    { mass: 2 },
    { order: 'SAD' },
    { lifetime: 9 },
    { groundDrag: 0 },
    { drag: 0.1 },
  ];
  expect(new Set(await Promise.all(variants.map((fields) => hashOf(fields)))).size).toBe(variants.length);
  expect(await hashOf({}, [0, 100])).toBe(await hashOf({}, [7, 1, 60, 39]));
});

test.each([
  [0.000005, 0.00001],
  [-0.000005, -0.00001],
  [0.000015, 0.00002],
  [1.000025, 1.00003],
  [0.0000049999, 0],
  [-8192.000015, -8192.00002],
])('input %d rounds to %d', async (given, kept) => {
  const world = await createWorld();
  expect(world.get(world.spawn({ position: [given, 0, 0] })).position[0]).toBe(kept);
});

test('rounding a coefficient is warned of, once', async () => {
  const world = await createWorld();
  for (const restitution of [1 - 0.98, 0.123456, 0.654321]) world.spawn({ position: [0.1234567, 0, 0], restitution });
  expect(world.warnings).toEqual([expect.stringContaining('restitution: 0.123456 is rounded to 0.12346')]);
});

describe('a bad argument throws an InputError that names it, and changes nothing', () => {
  const spawn = (fields) => (world) => world.spawn({ position: [0, 0, 0], ...fields });
  test.each([
    [spawn({ position: [Number.NaN, 0, 0] }), 'position[0]: cannot be NaN'],
    [spawn({ velocity: [0, Infinity, 0] }), 'velocity[1]: cannot be Infinity'],
    [spawn({ velocity: [0, 200.00001, 0] }), 'velocity[1]: cannot be 200.00001. Use a number from -200 to 200'],
    [spawn({ velocity: [0, 0, 150], speed: 60 }), 'velocity: with the launch it comes to 210'],
    [spawn({ position: [0, 20_000.1, 0] }), "set the world's origin"],
    [spawn({ size: 16.1 }), 'size: cannot be 16.1'],
    [spawn({ size: [1, 0] }), 'size[1]: cannot be 0'],
    [spawn({ drag: { vertcal: 0.1 } }), 'drag.vertcal: unknown key. Did you mean "vertical"?'],
    [spawn({ preset: 'classic', size: 1 }), 'size: a scoreboard entity is a point, unless it collides'],
    [spawn({ division: 'floor' }), 'division: the swept rule does not use it'],
    [spawn({ gravity: 0, acceleration: [0, 0, 0] }), 'gravity: cannot be given beside acceleration'],
    [spawn({ yaw: 10 }), 'yaw: needs a speed'],
    [spawn({ position: new Float64Array(4) }), 'position: cannot be a typed array. Use a list'],
    [(world) => world.spawn({}), 'position: is missing'],
    [(world) => world.step(-1), 'ticks: cannot be -1'],
    [(world) => world.setBlock([0.5, 0, 0], 'stone'), 'position[0]: cannot be 0.5. Use a whole number'],
    [(world) => world.setBlock([0, 0, 0], 'sto ne'), 'block: "sto ne" is not a block name'],
    [(world) => world.fill([0, 0, 0], [0, 20_001, 0], 'stone'), 'origin'],
    [(world) => world.fill([0, 0, 0], [9999, 9999, 9999], 'stone'), 'would pass the limit'],
    [(world) => world.remove(5), 'entity: 5 is not in this world'],
  ])('case %#', async (call, message) => {
    const world = await createWorld();
    expect(() => call(world)).toThrow(InputError);
    expect(() => call(world)).toThrow(message);
    expect([world.hash(), world.tick, world.getBlock([0, 0, 0])]).toEqual(['0'.repeat(16), 0, 'air']);
  });

  test('also in the options, and after dispose', async () => {
    await expect(createWorld({ origin: [30_000_001, 0, 0] })).rejects.toThrow('origin[0]: cannot be 30000001');
    await expect(createWorld({ game: 1.2 })).rejects.toThrow(
      'game: cannot be 1.2. Use a Java Edition version in quotes',
    );
    const world = await createWorld();
    world.dispose();
    expect(() => world.step()).toThrow('disposed');
  });
});

test('the grid, and the kernel after any edits, hold what the last fill put there', async () => {
  const corner = vectorOf(
    fc.oneof(fc.integer({ min: -40, max: 40 }), fc.constantFrom(-33, -32, -17, -16, -1, 0, 15, 16, 31)),
  );
  const fills = listOf(fc.tuple(corner, corner, fc.constantFrom('air', 'cave_air', 'stone', 'minecraft:dirt')), 1, 12);
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: -35, max: 35 }),
      fills,
      listOf(corner, 30, 30),
      async (ground, fills, probes) => {
        const world = await createWorld({ ground });
        for (const [done, fill] of fills.entries()) {
          world.fill(...fill);
          for (const probe of probes) {
            const holds = ([from, to]) => probe.every((each, axis) => (each - from[axis]) * (each - to[axis]) <= 0);
            const block = (
              fills.slice(0, done + 1).findLast(holds)?.[2] ?? (probe[1] < ground ? 'stone' : 'air')
            ).replace(/^(cave_|minecraft:)/, '');
            const entity = world.spawn({ position: probe.map((each) => each + 0.5) });
            expect([world.getBlock(probe), world.get(entity).state]).toEqual([
              block,
              block === 'air' ? 'moving' : 'buried',
            ]);
          }
        }
      },
    ),
    runs(40),
  );
});

test('a floor 10,000 blocks square is within the limits, as its sections are alike', async () => {
  const world = await createWorld();
  world.fill([-5000, 0, -5000], [4999, 0, 4999], 'stone');
  const ball = world.spawn({ position: [4321, 5, -4321] });
  world.step(300);
  expect(world.get(ball)).toMatchObject({ state: 'resting', position: [4321, 1, -4321] });
  expect(new Set([world.getBlock([-5000, 0, 4999]), world.getBlock([0, 0, 0])])).toEqual(new Set(['stone']));
});
