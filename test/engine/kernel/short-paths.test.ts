// The counters prove that each short path is taken where it should be, and that nothing far away turns one off.
import { createWorld } from 'tickfall';
import { loadScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { Launcher } from '../../../dist/src/batch/sweep/launcher.js';
import { openPlan, planSweep } from '../../../dist/src/batch/sweep/plan.js';
import { countersOf } from '../../../dist/src/engine/simulation/counters.js';
import { folderWith, tickfall } from '../../support/command.ts';
import { rowsOf } from '../../support/sweeps.ts';
import { columnOf, createDebugWorld } from '../../support/worlds.ts';

const LIVELY = { gravity: 0.002, restitution: 0.95, bounceFriction: 0 };
const COUNT = 500;

/** Balls in a room of 64 x 32 x 64, after a first tick. */
async function room(fields, options, furnish = () => {}) {
  const world = await createWorld(options);
  world.fill([-16, -16, -16], [79, 47, 79], 'stone');
  world.fill([0, 0, 0], [63, 31, 63], 'air');
  furnish(world);
  const spread = (index, step) => ((index * step) % 997) / 997;
  for (let index = 0; index < COUNT; index++) {
    const position = [1 + 62 * spread(index, 311), 1 + 29 * spread(index, 577), 1 + 62 * spread(index, 733)];
    world.spawn({ position, velocity: [101, 419, 877].map((step) => spread(index, step) - 0.5), ...fields });
    columnOf(world, 'reports').fill(0);
  }
  world.step();
  return world;
}

function countersAfter(world, ticks) {
  world.step(ticks);
  return world.counters;
}

describe.each([
  ['swept', LIVELY],
  ['scoreboard', { preset: 'classic' }],
])('%s balls in a room', (_, fields) => {
  test('skip most ticks, and bounce without the full rule', async () => {
    const counters = countersAfter(await room(fields), 400);
    expect([counters.awake, counters.fastPathTicks + counters.fullRuleTicks]).toEqual([COUNT, 400 * COUNT]);
    expect(counters.skippedTicks).toBeGreaterThan(0.9 * 400 * COUNT);
    expect(counters.simpleBounces).toBeGreaterThan(0.9 * counters.contacts);
    expect(counters.fullRuleTicks).toBeLessThan(0.01 * 400 * COUNT);
  });

  test('fly a single tick where they lie in the store', async () => {
    const world = await room(fields);
    world.step(50);
    expect(countersAfter(world, 1).inPlaceTicks).toBeGreaterThan(0.9 * COUNT);
  });

  test.each([
    ['slime', {}, (world) => world.setBlock([-16, -16, -16], 'slime_block')],
    ['a fence', {}, (world) => world.setBlock([-16, -16, -16], 'oak_fence')],
    ['a sensor', {}, (world) => world.addSensor({ name: 'far', min: [300, 0, 0], max: [301, 1, 1] })],
    ['unloaded terrain', { unloaded: 'wait' }, undefined],
  ])('are not slowed by %s far away', async (_, options, furnish) => {
    const { terrainLookups, ...plain } = countersAfter(await room(fields), 400);
    const counters = countersAfter(await room(fields, options, furnish), 400);
    expect(counters).toMatchObject(plain);
    expect(counters.terrainLookups).toBeLessThan(2 * terrainLookups);
  });
});

test('a far sensor does not keep an entity in the open from skipping', async () => {
  const world = await createWorld({ ground: 0 });
  world.addSensor({ name: 'far', min: [500, 0, 0], max: [501, 1, 1] });
  world.spawn({ ...LIVELY, position: [0, 50, 0] });
  expect(countersAfter(world, 200)).toMatchObject({ sensorTests: 0, fullRuleTicks: 0 });
  expect(world.counters.skippedTicks).toBeGreaterThan(150);
});

/** Makes a scene twice, and holds one long step to single ticks, which take no skip, run or drift. Returns the first world. */
async function steppedBothWays(ticks, furnish) {
  const [atOnce, oneByOne] = [await createDebugWorld(), await createDebugWorld()];
  for (const world of [atOnce, oneByOne]) furnish(world);
  atOnce.step(ticks);
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    oneByOne.step();
    events.push(...oneByOne.events);
  }
  expect([atOnce.events, atOnce.hash()]).toEqual([events, oneByOne.hash()]);
  return atOnce;
}

describe.each([
  ['skippedTicks', 0],
  ['registerTicks', 0.001],
])('%s in a clear box that is near a sensor', (counter, drag) => {
  /** The ball rises by about 2.5 blocks in 50 ticks, and then falls again. */
  const thrownUnder = (sensorY) => (world) => {
    world.addSensor({ name: 'near', min: [-1, sensorY, -1], max: [1, sensorY + 1, 1] });
    world.spawn({ position: [0, 0, 0], velocity: [0, 0.1, 0], gravity: 0.002, drag });
  };

  test('cover a path that keeps away from the sensor', async () => {
    const world = await steppedBothWays(100, thrownUnder(6));
    expect(columnOf(world, 'nearSensors')[world.ecsIdOf(0)]).toBe(-1);
    expect(world.counters[counter]).toBeGreaterThan(80);
    expect(world.counters).toMatchObject({ sensorTests: 0, fullRuleTicks: 0 });
  });

  test('do not pass over a sensor that only the apex touches', async () => {
    const { events } = await steppedBothWays(100, thrownUnder(2.6));
    expect(events.map(({ type }) => type)).toEqual(['enter', 'leave']);
  });
});

test("a sweep's launch skips its first ascent, and still has its apex", async () => {
  const launch = { position: [0, 0, 0], velocity: [0, 0.1, 0], gravity: 0.002 };
  const scenario = { ticks: 60, entities: [launch], sweep: { vary: { tag: [0] } } };
  const { plan } = planSweep(await loadScenario(scenario), scenario.ticks, {});
  const launcher = await Launcher.create(openPlan(plan));
  await launcher.fly({ count: 1, valuesOf: () => [0], repeatOf: () => 0 }, async () => {}).next();
  expect(countersOf(launcher.simulation.kernel.counts).skippedTicks).toBeGreaterThan(55);

  const { path } = (await createWorld()).preview(launch, scenario.ticks);
  const [{ apex, y }] = await rowsOf(scenario);
  expect(apex).toBe(Math.max(...path.map((position) => position[1])));
  expect(apex).toBeGreaterThan(y);
});

describe('an item in still water', () => {
  const afloat = (x, speed) => (world) => {
    world.fill([x - 5, 0, -5], [x + 1, 2, 5], 'water');
    world.spawn({ preset: 'item', position: [x + 0.5, 2, 0.5], velocity: [speed, 0, 0] });
  };

  test('floats without the full rule', async () => {
    const { counters } = await steppedBothWays(1000, afloat(0, -0.03));
    expect(counters.slideTicks).toBeGreaterThan(20 * counters.fullRuleTicks);
  });

  test('is lost where it drifts out of the range', async () => {
    const world = await steppedBothWays(100, afloat(30_019_999, 0.03));
    expect(world.get(0).state).toBe('lost');
  });
});

test('flowers do not cut the clear box of a swept entity', async () => {
  const counters = countersAfter(await room(LIVELY, {}, (world) => world.fill([0, 0, 0], [63, 0, 63], 'poppy')), 400);
  expect(counters).toEqual(countersAfter(await room(LIVELY), 400));
});

test('a slow ball slides without the full rule', async () => {
  const world = await createWorld({ ground: 0 });
  world.spawn({ position: [0.3, 0, 0.5], velocity: [0.01, 0, 0] });
  const { slideTicks, fullRuleTicks } = countersAfter(world, 200);
  expect(slideTicks).toBeGreaterThan(20 * fullRuleTicks);
});

test('sleepers cost a step nothing', async () => {
  const world = await createWorld({ ground: 0 });
  world.spawnMany({ positions: new Float64Array(3 * 20_000) });
  world.spawn({ position: [0, 500, 0] });
  world.step(2);
  expect(countersAfter(world, 1)).toMatchObject({ awake: 1, fastPathTicks: 1, fullRuleTicks: 0, terrainLookups: 0 });
});

test('pairs are counted', async () => {
  const world = await createWorld();
  for (const side of [-1, 1])
    world.spawn({ position: [side, 0, 0], velocity: [-side / 4, 0, 0], gravity: 0, collideEntities: true });
  const { pairTests, contacts, awake } = countersAfter(world, 10);
  expect([pairTests > 0, contacts, awake]).toEqual([true, 1, 2]);
});

test('colliders fly in place until they meet, and sleepers beside them add no work', async () => {
  const world = await createDebugWorld({ ground: 0 });
  world.spawnMany({ positions: new Float64Array(3 * 2000) });
  world.spawn({ position: [9, 0, 9], collideEntities: true });
  world.step(2);
  for (const side of [-1, 1])
    world.spawn({ position: [2 * side, 50, 0], velocity: [-side / 4, 0, 0], gravity: 0, collideEntities: true });
  const counters = countersAfter(world, 20);
  expect(counters).toMatchObject({ awake: 2, contacts: 1, inPlaceTicks: counters.fastPathTicks });
  expect(counters.fastPathTicks + counters.fullRuleTicks).toBe(40);
  expect(counters.fullRuleTicks).toBeGreaterThanOrEqual(2);
  expect(counters.fullRuleTicks).toBeLessThanOrEqual(6);
});

test('run --profile prints the counters', () => {
  const folder = folderWith({ 's.json': { ticks: 50, entities: [{ count: 3000, position: [0, 9, 0] }] } });
  const { counters, awakeEntityTicks } = JSON.parse(tickfall('run s.json --profile --json', folder).stdout);
  expect([counters.awake, counters.fastPathTicks + counters.fullRuleTicks]).toEqual([3000, awakeEntityTicks]);
  expect(tickfall('run s.json --profile', folder).stdout).toMatch(
    new RegExp(`fastPathTicks +${counters.fastPathTicks.toLocaleString('en')}`),
  );
});

test.each([
  ['x', 400_000_000, 'InsideClearBox'],
  ['state', 2, 'SleeperIsStill'],
  ['layers', 1, 'InItsSets'],
])('the debug build notices a column %s that is written behind its back', async (column, value, invariant) => {
  const world = await createDebugWorld();
  const ball = world.spawn({ position: [0, 9, 0] });
  world.step();
  columnOf(world, column)[world.ecsIdOf(ball)] = value;
  expect(() => world.step()).toThrow(invariant);
});

test.each(['ASD', 'ADS', 'SAD', 'SDA', 'DAS', 'DSA'])(
  'flight with drag runs in registers, in the order %s',
  async (order) => {
    const [inRuns, oneByOne] = [await createDebugWorld(), await createDebugWorld()];
    for (const world of [inRuns, oneByOne]) {
      world.spawn({ position: [0, 0, 0], velocity: [-0.7, 1.3, 0.4], drag: 0.02, order });
      world.spawn({
        position: [0, 0, 0],
        velocity: [0.7, -1.3, 0],
        acceleration: [-0.01, 0.03, 0.002],
        drag: 0.01,
        order,
      });
    }
    inRuns.step(300);
    for (let tick = 0; tick < 300; tick++) oneByOne.step();
    expect(inRuns.counters.registerTicks).toBeGreaterThan(0.8 * 600);
    expect(inRuns.hash()).toBe(oneByOne.hash());
  },
);
