import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../support/command.ts';
import { distanceOf, eventsOf, twinsWith, worldWith } from '../../support/twins.ts';

const CHARGE = { preset: 'tnt', position: [0.5, 0, 0.5], lifetime: 3 };
const WALL = [[2, 0, -3], [2, 0, 3], 'stone'];
const TARGETS = [
  'player',
  'item',
  'tnt',
  'minecart',
  'boat',
  'experience_orb',
  'falling_block',
  'arrow',
  'ender_pearl',
];

test('an entity that comes after the charge moves in the same tick, and one before it in the next', async () => {
  const { world, spawn, step } = await twinsWith();
  const target = (x) => spawn({ preset: 'tnt', position: [x, 0, 0.5] });
  const [before, charge, after] = [target(-1.5), spawn(CHARGE), target(2.5)];
  step(3);
  expect([world.get(before).position[0], world.get(after).position[0]]).toEqual([-1.5, expect.closeTo(3.25, 2)]);
  expect(world.events.filter(({ tick }) => tick === 3).slice(0, 4)).toMatchObject([
    { type: 'pushed', entity: before, other: charge },
    { type: 'explode', entity: charge, power: 4, position: [0.5, 0.06125, 0.5] },
    { type: 'removed', entity: charge, cause: 'lifetime' },
    { type: 'pushed', entity: after, other: charge },
  ]);
  step(20);
});

describe.each(['1.8.9', '1.20.1', '26.2'])('in %s', (game) => {
  test.each([1, 8])('charges push every kind past a low wall as in the model, in steps of %i', async (ticks) => {
    const { world, spawn, step } = await twinsWith([WALL], { game });
    for (const [index, preset] of [...TARGETS, ...TARGETS].entries()) {
      spawn({ preset, position: [3.9 + 0.113 * index, 0.31 + 0.171 * (index % 9), 0.237 * index - 2], power: 0 });
      if (index % 6 === 3) spawn({ ...CHARGE, position: [0.41, 0.53, 0.013 + index / 10], delay: index % 4 });
    }
    step(8, 0.02);
    expect(eventsOf(world, 'pushed').length).toBeGreaterThan(10);
    for (let done = 0; done < 24; done += ticks) step(ticks, 0.02);
  });

  test('a cannon throws its shot as in the model', async () => {
    const { world, spawn, step } = await twinsWith(
      [
        [[0, 0, 0], [0, 0, 0], 'water'],
        [[2, 0, 0], [2, 0, 0], 'oak_slab'],
      ],
      { game },
    );
    for (let count = 0; count < 10; count++) spawn({ preset: 'tnt', position: [0.5, 0, 0.5] });
    const shot = spawn({ preset: 'tnt', position: [2.5, 0.5, 0.5], delay: 30 });
    step(109, 0.02);
    expect(world.get(shot).position[0]).toBeGreaterThan(100);
  });
});

test('a wall shields wholly, and nothing is pushed from twice the power away', async () => {
  const world = await worldWith([[[2, 0, -3], [2, 5, 3], 'stone']]);
  world.spawn(CHARGE);
  const [, near] = [3.5, -7.4, -7.6].map((x) => world.spawn({ preset: 'item', position: [x, 0, 0.5] }));
  world.step(5);
  expect(eventsOf(world, 'pushed').map(({ entity }) => entity)).toEqual([near]);
});

test.each([
  ['swept', { mass: 50 }],
  ['scoreboard', { preset: 'classic' }],
  ['colliding', { collideEntities: true }],
])('a %s entity is pushed, and explodes itself', async (_, fields) => {
  const world = await worldWith();
  const ball = world.spawn({ ...fields, position: [4.5, 0, 0.5] });
  world.step(50);
  const charge = world.spawn({ ...fields, position: [0.5, 0, 0.5], power: 4, lifetime: 5 });
  world.step(5);
  const [pushed] = eventsOf(world, 'pushed');
  expect(pushed).toMatchObject({ entity: ball, other: charge, tick: 55, speed: expect.closeTo(0.5, 2) });
  world.step(5);
  expect(world.get(ball).position[0]).toBeGreaterThan(6);
});

test('colliders that are removed by meeting explode, and say why', async () => {
  const world = await worldWith();
  const mine = { gravity: 0, collideEntities: true, onImpact: 'remove', power: 2 };
  for (const side of [-1, 1]) world.spawn({ ...mine, position: [side, 5, 0], velocity: [-side / 4, 0, 0] });
  const witness = world.spawn({ gravity: 0, position: [0, 6, 0] });
  world.step(10);
  expect(eventsOf(world, 'removed').map(({ cause }) => cause)).toEqual(['pair', 'pair']);
  expect(eventsOf(world, 'pushed').map(({ entity }) => entity)).toEqual([witness, witness]);
  expect(world.get(witness).velocity[1]).toBeGreaterThan(1);
});

test('a wind charge at the feet throws a player up, and pushes no other wind charge', async () => {
  const { world, spawn, step } = await twinsWith();
  const player = spawn({ preset: 'player', position: [0.5, 0, 0.5] });
  step(10);
  spawn({ preset: 'wind_charge', position: [0.5, 1.62, 0.5], velocity: [0, -1.5, 0] });
  spawn({ preset: 'wind_charge', position: [1, 1, 0.5], velocity: [0.1, 0, 0] });
  step(2);
  expect(eventsOf(world, 'explode')).toMatchObject([{ power: 1.2, position: [0.5, 0.25, 0.5] }]);
  step(11);
  expect(world.get(player).position[1]).toBeGreaterThan(5);
});

test('1,000 TNT on one point all explode, and push a shot 1,000 times as hard as one does', async () => {
  const fire = async (count) => {
    const world = await worldWith();
    const shot = world.spawn({ preset: 'ender_pearl', position: [6.5, 5, 0.5], gravity: 0 });
    world.spawnMany(Array(count).fill(CHARGE));
    world.step(3);
    expect([eventsOf(world, 'explode').length, eventsOf(world, 'lost')]).toEqual([count, []]);
    return world.get(shot).velocity;
  };
  const [one, thousand] = [await fire(1), await fire(1000)];
  expect(thousand[0]).toBeGreaterThan(20);
  expect(thousand).toEqual(one.map((each) => expect.closeTo(1000 * each, 1)));
});

test('with power 0, or when a sensor removes it, TNT pushes nothing', async () => {
  const world = await worldWith();
  world.addSensor({ name: 'bin', min: [1, 0, 0], max: [2, 1, 1], onEnter: 'remove' });
  world.spawn({ ...CHARGE, power: 0 });
  world.spawn({ ...CHARGE, position: [1.5, 1.1, 0.5] });
  world.spawn({ preset: 'item', position: [-1, 0, 0.5] });
  world.step(9);
  expect(
    eventsOf(world, 'removed')
      .map(({ cause }) => cause)
      .sort(),
  ).toEqual(['lifetime', 'sensor']);
  expect([...eventsOf(world, 'explode'), ...eventsOf(world, 'pushed')]).toEqual([]);
});

test('a push past the greatest speed makes an entity lost', async () => {
  const world = await worldWith();
  for (let count = 0; count < 300; count++) world.spawn(CHARGE);
  const item = world.spawn({ preset: 'item', position: [1.5, 0, 0.5] });
  world.step(3);
  expect(eventsOf(world, 'lost')).toMatchObject([{ entity: item, tick: 3 }]);
});

describe('a delayed entity', () => {
  test.each(['ball', 'classic', 'item', 'tnt', 'ender_pearl'])(
    '%s waits untouched, and then lives as a new one',
    async (preset) => {
      const fields = { preset, position: [1.5, 3, 0.5], velocity: [0.1, 0.2, 0], lifetime: 40 };
      const [late, fresh] = [await worldWith(), await worldWith()];
      for (const world of [late, fresh]) world.addSensor({ name: 'start', min: [1, 2, 0], max: [2, 4, 1] });
      late.spawn({ ...fields, delay: 7 });
      late.spawn(CHARGE);
      late.step(7);
      expect(late.get(0)).toMatchObject({ position: fields.position, velocity: fields.velocity, state: 'waiting' });
      expect([late.events.filter(({ entity }) => entity === 0), late.awaitedSections()]).toEqual([[], []]);
      fresh.spawn(fields);
      for (const world of [late, fresh]) world.step(45);
      expect(late.events).toEqual(fresh.events.map((event) => ({ ...event, tick: event.tick + 7 })));
      expect(late.get(0)).toEqual(fresh.get(0));
    },
  );

  test('is buried only when it starts', async () => {
    const world = await worldWith();
    world.spawn({ position: [0.5, -2, 0.5], delay: 3 });
    world.step(9);
    expect(world.events).toMatchObject([{ type: 'buried', tick: 4 }]);
  });

  test('takes a new position and velocity, and still waits', async () => {
    const world = await worldWith();
    world.spawn({ preset: 'item', position: [0, 5, 0], delay: 3 });
    world.setPosition(0, [4, 5, 0]);
    world.setVelocity(0, [1, 0, 0]);
    world.step(4);
    expect(distanceOf(world.get(0).position, [5, 4.96, 0])).toBeLessThan(1e-9);
  });
});

describe('a run with explosions', () => {
  const position = { min: [-5, 1, -5], max: [5, 5, 5] };
  const scenario = {
    ticks: 90,
    world: { ground: 0, fill: [{ from: [-3, 0, -3], to: [0, 0, 0], block: 'water' }] },
    entities: [
      ...['ball', 'classic', 'item', 'player', 'slow_falling', 'minecart', 'boat', 'arrow', 'ender_pearl'].map(
        (preset) => ({ preset, count: 8, position, delay: { min: 0, max: 20 } }),
      ),
      { preset: 'tnt', count: 12, position, lifetime: { min: 1, max: 60 }, delay: { min: 0, max: 20 } },
      { preset: 'wind_charge', count: 8, position, yaw: 0, pitch: { min: 10, max: 90 } },
      { count: 20, position, collideEntities: true, buoyancy: 2 },
      { preset: 'experience_orb', count: 8, position },
    ],
  };

  test('is the same at any thread count and chunk size, and passes its check', async () => {
    const run = async (threads, chunkSize) => {
      const folder = folderWith();
      const tables = Object.fromEntries(['out', 'trace', 'events'].map((name) => [name, join(folder, `${name}.csv`)]));
      const { hash, verify } = await runScenario(scenario, { threads, chunkSize, verify: 'all', ...tables });
      return { hash, verify, files: Object.values(tables).map((file) => readFileSync(file, 'utf8')) };
    };
    const first = await run(1);
    expect(first.verify).toMatchObject({ checked: 120, failures: 0 });
    expect(first.files[0]).toMatch(/^id,.*,arrivalX,arrivalY,arrivalZ\n/);
    expect(first.files[2]).toMatch(/^.*,cause,power,arrivalX,arrivalY,arrivalZ\n[\s\S]*,pushed,/);
    expect(await run(2, 7)).toEqual(first);
    expect((await runScenario(scenario, { verify: 'off', chunkSize: 1 })).hash).toBe(first.hash);
  });

  test.each(['ball', 'classic', 'boat'])(
    'passes its check where a %s, which lacks drag, is pushed into the air',
    async (preset) => {
      const entities = [
        { preset, count: 50, position },
        { preset: 'tnt', count: 4, position, lifetime: { min: 1, max: 40 } },
      ];
      const { verify } = await runScenario({ ticks: 90, world: { ground: 0 }, entities }, { verify: 'all' });
      expect(verify).toMatchObject({ checked: 54, failures: 0 });
    },
  );

  test('has the hash of a live world', async () => {
    const entities = [...TARGETS, 'ball', 'classic'].flatMap((preset, index) => [
      { preset, position: [index / 2, 3, 1], delay: index % 3 },
      { ...CHARGE, delay: 5 * index },
    ]);
    const world = await createWorld({ ground: 0 });
    world.spawnMany(entities);
    while (world.tick < 100) world.step();
    expect((await runScenario({ ticks: 100, world: { ground: 0 }, entities })).hash).toBe(world.hash());
  });

  test('is refused at once if one world cannot hold it', async () => {
    const tnt = (count) => ({ preset: 'tnt', count, position });
    await expect(runScenario({ entities: [tnt(100_001)] })).rejects.toThrow(/entities\[0\].*100,000.*power: 0/);
    await expect(runScenario({ entities: [tnt(1), { count: 4e6, position }] })).rejects.toThrow(/at most 4,000,000/);
  });
});

test('thousands of explosions far away change nothing for charges that push each other', async () => {
  async function survivorAmong(farPerNear) {
    const world = await createWorld({ ground: 0 });
    for (let near = 0; near < 6; near++) {
      world.spawn({ ...CHARGE, position: [near, 0, near % 2] });
      for (let far = 0; far < farPerNear; far++) world.spawn({ ...CHARGE, position: [100 + 20 * far, 0, 20 * near] });
    }
    const survivor = world.spawn({ ...CHARGE, position: [3, 0, 3], lifetime: 80 });
    world.step(3);
    return world.get(survivor).velocity;
  }
  const alone = await survivorAmong(0);
  expect(alone[2]).toBeGreaterThan(1);
  expect(await survivorAmong(300)).toEqual(alone);
});
