import fc from 'fast-check';
import { createWorld, getPreset, presetNames, verifyLaws } from 'tickfall';
import { runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { ORDERS } from '../../../src/analytic/flight.ts';
import { between, runs } from '../../support/scenes.ts';
import { apexesOf, follow, impactsOf, units } from '../../support/worlds.ts';

const order = fc.constantFrom(...ORDERS);

async function drop(height, fields, ticks) {
  const world = await createWorld({ ground: 0 });
  const path = follow(world, world.spawn({ position: [0.5, height, 0.5], ...fields }), ticks);
  return { path, last: path.at(-1), apexes: apexesOf(height, path) };
}

test('the laws of flight, bounce, billiards and the game hold for every order and preset', async () => {
  const { checks, checked, failures } = await verifyLaws();
  expect(checks.filter(({ passed }) => !passed)).toEqual([]);
  expect([checked, failures]).toEqual([checks.length, 0]);
  const ofGame = checks.filter(({ law, quantity }) => law === 'game' && quantity === 'position');
  expect(new Set(ofGame.map(({ subject }) => subject))).toEqual(
    new Set(presetNames().filter((name) => getPreset(name).kind)),
  );
  for (const law of ['flight', 'bounce', 'billiard']) {
    expect(new Set(checks.filter((check) => check.law === law).map((check) => check.order))).toEqual(new Set(ORDERS));
  }
});

test.each(ORDERS)('%s: restitution 1 never climbs, in 10,000 bounces', async (order) => {
  const world = await createWorld({ ground: 0 });
  const ball = world.spawn({ order, position: [0.5, 10, 0.5], gravity: 0.08, restitution: 1 });
  const [heights, slot] = [world.components.Position.y, world.ecsIdOf(ball)];
  let highest = 0;
  while (world.components.Status.bounces[slot] < 10_000 && world.tick < 400_000) {
    world.step();
    highest = Math.max(highest, heights[slot]);
  }
  expect(world.get(ball).bounces).toBe(10_000);
  expect(highest).toBeLessThanOrEqual(units(10.011));
  expect(Math.max(...follow(world, ball, 40).map(({ position }) => position[1]))).toBeGreaterThan(9.9);
});

test('apex n is within 0.05 of 10·e^2n at any gravity up to 0.08', () =>
  fc.assert(
    fc.asyncProperty(
      order,
      fc.oneof(between(0.00001, 0.0005), between(0.0005, 0.08)),
      between(0.05, 1),
      async (order, gravity, restitution) => {
        const { apexes } = await drop(10, { order, gravity, restitution }, 12 * Math.sqrt(20 / gravity));
        expect(apexes.length).toBeGreaterThan(1);
        for (const [n, apex] of apexes.slice(0, -1).entries())
          expect(Math.abs(apex - 10 * restitution ** (2 * n))).toBeLessThanOrEqual(0.05);
      },
    ),
    runs(120),
  ));

test('without drag, a ball rests on the surface on time', () =>
  fc.assert(
    fc.asyncProperty(
      order,
      between(0.00001, 0.5),
      between(0, 0.99),
      fc.oneof(between(0, 0.2), between(0, 30)),
      async (order, gravity, restitution, height) => {
        const world = await createWorld({ ground: 0 });
        const ball = world.spawn({ position: [0.5, height, 0.5], order, gravity, restitution });
        world.step(Math.floor((Math.sqrt((2 * height) / gravity) * (1 + restitution)) / (1 - restitution) + 3));
        expect(world.get(ball)).toMatchObject({ state: 'resting', position: [0.5, 0, 0.5], velocity: [0, 0, 0] });
      },
    ),
    runs(1500),
  ));

test('with any drag, no apex gains more than g/8 + 1 unit, and the ball rests', () =>
  fc.assert(
    fc.asyncProperty(
      order,
      between(0.005, 0.3),
      fc.oneof(between(0, 0.99999), fc.constantFrom(0.999, 0.99999)),
      between(0.01, 0.95),
      between(0, 3),
      async (order, gravity, restitution, drag, height) => {
        const { apexes, last } = await drop(height, { order, gravity, restitution, drag }, 50_000);
        for (let n = 1; n < apexes.length; n++)
          expect(units(apexes[n] - apexes[n - 1])).toBeLessThanOrEqual(units(gravity) / 8 + 1);
        expect(last).toMatchObject({ state: 'resting', position: [0.5, 0, 0.5] });
      },
    ),
    runs(500),
  ));

test('the same launch on stone, ice and slime gives three results', async () => {
  const results = {};
  for (const block of ['stone', 'ice', 'slime_block']) {
    const world = await createWorld();
    world.fill([-2, -1, -2], [200, -1, 2], block);
    const ball = world.spawn({ position: [0, 3, 0], velocity: [0.3, 0, 0], restitution: 0.5 });
    world.step(5000);
    results[block] = [world.get(ball).position[0], world.get(ball).bounces, world.events.at(-1).tick];
  }
  expect(results).toMatchInlineSnapshot(`
    {
      "ice": [
        103.64139,
        4,
        1911,
      ],
      "slime_block": [
        32.03816,
        14,
        362,
      ],
      "stone": [
        14.53369,
        4,
        184,
      ],
    }
  `);
});

test.each([
  ['stone', 0.05, 0.95],
  ['ice', 0.05, 0.9975],
  ['blue_ice', 0.05, 0.99862],
  ['slime_block', 0.4, 0.8],
  ['stone', 1, 0],
])('on %s, groundDrag %d leaves %d of the speed', async (block, groundDrag, kept) => {
  const world = await createWorld();
  world.fill([-3, -1, -3], [3, -1, 3], block);
  const ball = world.spawn({ position: [0, 0, 0], velocity: [1, 0, -1], groundDrag });
  world.step();
  expect(world.get(ball).velocity).toEqual([kept, 0, 0 - kept]);
});

test('across two blocks, the greater restitution and the lesser slipperiness count', async () => {
  const world = await createWorld();
  world.fill([-1, -1, -9], [-1, -1, 9], 'slime_block');
  world.fill([0, -1, -9], [0, -1, 9], 'ice');
  const dropped = world.spawn({ position: [0.1, 0.5, 0], velocity: [0, -1, 0], gravity: 0, restitution: 0 });
  const slid = world.spawn({ position: [0.1, 0, 0], velocity: [0, 0, 1], groundDrag: 0.4 });
  world.step();
  expect([world.get(dropped).velocity[1], world.get(slid).velocity[2]]).toEqual([0.8, 0.8]);
});

test('a dead landing is an impact, and no bounce', async () => {
  const { path, last } = await drop(10, { preset: 'item' }, 100);
  expect(impactsOf(path.flatMap(({ events }) => events))).toMatchObject([
    { face: 'up', block: 'stone', position: [0.5, 0, 0.5] },
  ]);
  expect(last).toMatchObject({ state: 'resting', bounces: 0 });
});

describe.each(ORDERS)('%s', (order) => {
  test('off a ledge it falls', async () => {
    const world = await createWorld();
    world.setBlock([0, -1, 0], 'stone');
    const ball = world.spawn({ order, position: [0.5, 0, 0.5], velocity: [0.1, 0, 0], groundDrag: 0 });
    expect(follow(world, ball, 9).map(({ position }) => position[1] < 0)).toEqual([
      ...Array(7).fill(false),
      true,
      true,
    ]);
  });

  test('a sleeper moves in the tick after its block goes', async () => {
    const world = await createWorld({ ground: 0 });
    const balls = [0.5, 2.5].map((x) => world.spawn({ order, position: [x, 1, 0.5] }));
    world.step(200);
    expect(balls.map((ball) => world.get(ball).state)).toEqual(['resting', 'resting']);
    world.fill([0, -1, 0], [1, -1, 0], 'air');
    world.step();
    expect(balls.map((ball) => world.get(ball).state)).toEqual(['moving', 'resting']);
    expect(world.events).toEqual([]);
  });
});

test('100,000 sleepers run one tick each, however long the run', async () => {
  const entities = [{ count: 100_000, position: { min: [0, 0, 0], max: [99, 0, 99] } }];
  const result = await runScenario({ ticks: 2_000_000_000, world: { ground: 0 }, entities }, { threads: 1 });
  expect(result).toMatchObject({ awakeEntityTicks: 100_000, states: { resting: 100_000 } });
});
