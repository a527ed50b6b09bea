import fc from 'fast-check';
import { createWorld } from 'tickfall';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { lossOf, meetingOf } from '../../reference/points.ts';
import { agree } from '../../support/agree.ts';
import {
  between,
  colliding,
  collidingPoint,
  entityOf,
  listOf,
  merged,
  roomOf,
  runs,
  SHAPES,
  vectorOf,
} from '../../support/scenes.ts';
import { rowsOf } from '../../support/sweeps.ts';
import { BILLIARD, buildRoom, createDebugWorld, pairsOf, units } from '../../support/worlds.ts';

const BALL = { preset: 'classic', collideEntities: true, ...BILLIARD };
const dot = (a, b) => a.reduce((sum, each, axis) => sum + each * b[axis], 0);
const velocitiesOf = (world) => [...world.entities].map((entity) => world.get(entity).velocity.map(units));

async function worldOf(entities, options) {
  const world = await createDebugWorld(options);
  for (const fields of entities) world.spawn({ ...BALL, ...fields });
  return world;
}

const HEAD_ON = [{ position: [0.5, 1, 0.5], velocity: [0.1, 0, 0] }, { position: [1.5, 1, 0.5] }];

test('the kernel equals the reference at every speed and size', () => {
  const aimed = (reach, size) =>
    fc
      .tuple(vectorOf(between(-reach, reach)), vectorOf(between(-size, size)), between(0.01, size, 2))
      .map(([position, miss, width]) => ({
        position,
        velocity: position.map((each, axis) => Math.max(-200, Math.min(200, units(miss[axis] / 2 - each) / 1e5))),
        size: [width, width],
        collideEntities: true,
      }));
  const scenes = [
    [200, 16],
    [200, 0.02],
    [20, 1],
    [0.01, 0.02],
    [0.001, 16],
  ].map((scale) => listOf(merged(entityOf('scoreboard', 1), aimed(...scale)), 2, 12));
  const steps = fc.constant([{ ticks: 1 }, { ticks: 3 }]);
  return agree(100, { options: fc.constant({}), fills: fc.constant([]), entities: fc.oneof(...scenes), steps }, [
    'pair',
  ]);
});

test('the kernel equals the reference where colliders of both rules share a room', () => {
  const entity = fc.oneof(
    merged(entityOf('scoreboard', 2, 2), collidingPoint),
    merged(entityOf('swept', 2, 2), colliding),
  );
  const step = fc.record({
    ticks: fc.constantFrom(1, 7, 30),
    removals: listOf(fc.nat(), 0, 2),
    arrivals: listOf(entity, 0, 3),
  });
  const scene = {
    options: fc.constant({ blocks: SHAPES }),
    fills: fc.constant(roomOf(3)),
    entities: listOf(entity, 8, 20),
  };
  return agree(12, { ...scene, steps: listOf(step, 3, 5) }, ['pair', 'rest']);
});

test('every number of the law fits a score, even where the normal is a few steps long', () => {
  const near = (...values) => fc.tuple(fc.constantFrom(...values), fc.bigInt(-9000n, 9000n)).map(([a, b]) => a + b);
  const fast = near(39_990_000n, -39_990_000n, 0n);
  const reach = fc.oneof(fc.bigInt(1000n, 20_000n), fc.bigInt(1000n, 1_600_000n));
  const lossIn = (apart, closing, radii) => {
    const meeting = meetingOf(apart, closing, radii);
    return meeting && lossOf(meeting, 100_000n, 1n);
  };
  fc.assert(
    fc.property(
      vectorOf(fc.oneof(near(0n), fast)),
      vectorOf(fc.oneof(fast, fc.bigInt(-400n, 400n))),
      reach,
      (...pair) => {
        expect(lossIn(...pair.map((each) => each.map?.((value) => -value) ?? each))).toEqual(
          lossIn(...pair)?.map((each) => -each),
        );
      },
    ),
    runs(5000),
  );
  expect(lossIn([4100n, 4100n, 4100n], [40_000_000n, 40_000_000n, 40_000_000n], 9000n)).toHaveLength(3);
});

test('a hit is within 1% of the closed form', async () => {
  const world = await createWorld();
  const direction = vectorOf(between(-1, 1))
    .filter((vector) => dot(vector, vector) > 0.1)
    .map((vector) => vector.map((each) => each / Math.hypot(...vector)));
  fc.assert(
    fc.property(
      direction,
      direction,
      between(0.02, 16, 2),
      between(0.05, 4),
      between(0, 0.95),
      between(0, 1),
      (normal, way, size, share, time, restitution) => {
        fc.pre(dot(normal, way) > 0.2);
        const speed = size * share;
        const velocity = way.map((each) => each * speed);
        const position = normal.map((each, axis) => each * size + velocity[axis] * time);
        const pair = [{ position: [0, 0, 0], velocity }, { position }].map((fields) =>
          world.spawn({ ...BALL, size, restitution, ...fields }),
        );
        world.step();
        const exact = normal.map((each) => (each * dot(normal, velocity) * (1 + restitution)) / 2);
        const error = Math.hypot(...world.get(pair[1]).velocity.map((each, axis) => each - exact[axis]));
        expect(error).toBeLessThan(0.01 * speed + 4 * ((size + speed) / 1e4 + 1e-5));
        for (const entity of pair) world.remove(entity);
      },
    ),
    runs(1000),
  );
});

test('balls that close at 50 times their reach in a tick still meet', () => {
  fc.assert(
    fc.property(vectorOf(fc.bigInt(-1_250_000n, 1_250_000n)), fc.bigInt(1n, 99n), (closing, percent) => {
      fc.pre(closing.some((each) => each > 100_000n));
      expect(
        meetingOf(
          closing.map((each) => (each * percent) / 100n),
          closing,
          25_000n,
        ),
      ).toBeDefined();
    }),
    runs(3000),
  );
});

test('a cluster keeps its momentum exactly, and gains no energy', () => {
  const ball = fc.record({
    position: vectorOf(between(-0.4, 0.4)),
    velocity: vectorOf(between(-0.3, 0.3)),
    size: between(0.1, 1, 2),
  });
  const momentumOf = (world) => [0, 1, 2].map((axis) => velocitiesOf(world).reduce((sum, each) => sum + each[axis], 0));
  const energyOf = (world) => velocitiesOf(world).reduce((sum, each) => sum + dot(each, each), 0);
  let meetings = 0;
  const property = fc.asyncProperty(listOf(ball, 2, 30), async (balls) => {
    const world = await worldOf(balls);
    const [momentum, energy] = [momentumOf(world), energyOf(world)];
    while (world.tick < 10) {
      world.step();
      meetings += pairsOf(world.events).length;
      expect(momentumOf(world)).toEqual(momentum);
      expect(energyOf(world)).toBeLessThanOrEqual(energy);
    }
  });
  return fc.assert(property, runs(60)).then(() => expect(meetings).toBeGreaterThan(1000));
});

test('a meeting frees a ball that a sensor holds', async () => {
  const world = await worldOf(HEAD_ON);
  world.addSensor({ name: 'cup', min: [1.4, 0, 0], max: [2, 2, 1], onEnter: 'stick' });
  world.step(20);
  const types = world.events.filter(({ entity }) => entity === 1).map(({ type }) => type);
  expect(types).toEqual(['enter', 'rest', 'pair', 'leave']);
});

async function busyRoom() {
  const world = await createDebugWorld();
  buildRoom(world, [4, 4, 4]);
  for (let index = 0; index < 40; index++) {
    const position = [0.3 + (index % 7) / 2, 0.4 + (index % 5) / 2, 0.3 + (index % 3)];
    const fuse = index % 13 === 0 && { power: 0.3, lifetime: 20 + index };
    const fields = {
      gravity: 0.02,
      restitution: 0.5,
      restSpeed: 0.04,
      groundDrag: 0.2,
      delay: index % 4 === 0 ? index : 0,
    };
    world.spawn({ ...BALL, ...fields, ...fuse, size: 0.4, position, speed: 0.2, yaw: index * 50 });
  }
  return world;
}

test('many ticks at once, single ticks, a snapshot and a checkpoint all agree', async () => {
  const [whole, single, copy] = [await busyRoom(), await busyRoom(), await createDebugWorld()];
  whole.step(120);
  const events = [];
  let checkpoint = null;
  while (single.tick < 120) {
    if (single.tick === 30) copy.restore(single.snapshot());
    if (single.tick === 45) checkpoint = single.checkpoint();
    single.step();
    events.push(...single.events);
  }
  copy.step(90);
  expect(events).toEqual(whole.events);
  expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(['pair', 'pushed', 'rest']));
  expect([single.hash(), copy.hash()]).toEqual([whole.hash(), whole.hash()]);
  single.rollback(checkpoint);
  single.step(75);
  expect(single.hash()).toBe(whole.hash());
});

test('a ball that collides explodes in its turn, as any other does', async () => {
  const stateWith = async (collideEntities) => {
    const world = await worldOf([
      { position: [0, 0, 0], power: 2, lifetime: 3, collideEntities },
      { position: [2, 0, 0], collideEntities },
    ]);
    world.step(3);
    return world.get(1).position;
  };
  expect((await stateWith(true))[0]).toBeGreaterThan(2);
  expect(await stateWith(true)).toEqual(await stateWith(false));
});

test('fieldsOf and set know the size of a ball', async () => {
  const world = await worldOf(HEAD_ON);
  const sizeAfter = (changes) => {
    world.set(1, changes);
    world.step();
    return world.fieldsOf(1).size;
  };
  const changes = [
    { tag: 1 },
    { size: 0.3 },
    { contact: 'swept' },
    { contact: 'scoreboard' },
    { collideEntities: false },
    { tag: 2 },
  ];
  expect(changes.map(sizeAfter)).toEqual([0.25, 0.3, [0.3, 0.3], 0.3, undefined, undefined]);
  expect(() => world.set(1, { size: 1 })).toThrow('set collideEntities: true');
  world.set(1, { collideEntities: true, size: 1 });
  expect(world.fieldsOf(world.spawn({ ...world.fieldsOf(1), position: [9, 9, 9] })).size).toBe(1);
  world.step();
  expect(pairsOf(world.events)).toHaveLength(2);
});

test('a preview shows a ball alone, and leaves the world as it was', async () => {
  const [world, twin] = [await worldOf(HEAD_ON), await worldOf(HEAD_ON)];
  expect(world.preview(0, 20).position).toEqual([2.5, 1, 0.5]);
  for (const each of [world, twin]) each.step(20);
  expect([world.hash(), pairsOf(world.events).length]).toEqual([twin.hash(), 2]);
});

const CROWD = {
  ticks: 150,
  world: { fill: roomOf(2) },
  entities: [
    {
      ...BALL,
      count: 60,
      gravity: 0.01,
      drag: 0.01,
      restitution: 0.6,
      size: { min: 0.2, max: 0.6 },
      position: { min: [-1, -1, -1], max: [1, 1, 1] },
      speed: 0.2,
      yaw: { min: 0, max: 360 },
    },
  ],
};

test('a run checks the flights between meetings, on any number of threads', async () => {
  const [one, two] = [
    await runScenario(CROWD, { verify: 'all', threads: 1 }),
    await runScenario(CROWD, { threads: 2 }),
  ];
  const apart = await runScenario({ ...CROWD, entities: [{ ...CROWD.entities[0], collideEntities: false }] });
  expect(one.verify).toMatchObject({ checked: 60, failures: 0 });
  expect([two.hash === one.hash, apart.hash === one.hash]).toEqual([true, false]);
  await expect(runScenario(CROWD, { backend: 'gpu' })).rejects.toThrow('Remove collideEntities');
});

test("a sweep's launch meets the other balls, and not the other launches", async () => {
  const endsOf = async (entities) => {
    const scenario = {
      ticks: 20,
      entities: entities.map((fields) => ({ ...BALL, ...fields })),
      sweep: { vary: { size: [0.25, 1.05] } },
    };
    const rows = await rowsOf(scenario);
    return rows.map(({ x }) => Math.round(x * 100) / 100).sort();
  };
  expect([await endsOf(HEAD_ON), await endsOf([HEAD_ON[0]])]).toEqual([
    [0.8, 1.2],
    [2.5, 2.5],
  ]);
});

test('there is a limit on their number', async () => {
  const ball = { ...BALL, position: [0, 0, 0] };
  await expect(runScenario({ entities: [{ ...ball, count: 10_001 }] })).rejects.toThrow('10,000 scoreboard entities');
  const world = await createWorld();
  world.spawnMany(Array(10_000).fill(ball));
  expect(() => world.spawn(ball)).toThrow('10,000 scoreboard entities');
  const other = world.spawn({ ...ball, contact: 'swept' });
  expect(() => world.set(other, { contact: 'scoreboard' })).toThrow('10,000 scoreboard entities');
  world.remove(0);
  world.set(other, { contact: 'scoreboard' });
});

test('colliders of both rules get a warning', async () => {
  const entities = [
    { ...BALL, ...HEAD_ON[0] },
    { ...BALL, ...HEAD_ON[1], contact: 'swept' },
  ];
  const [world, warning] = [await worldOf(entities), [expect.stringContaining('pass through each other')]];
  expect([world.warnings, (await runScenario({ entities })).warnings]).toEqual([warning, warning]);
  world.remove(1);
  expect(world.warnings).toEqual([]);
});
