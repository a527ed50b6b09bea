import { execFileSync } from 'node:child_process';
import {
  addComponent,
  addEntity,
  createRelation,
  hasComponent,
  observe,
  onAdd,
  onRemove,
  query,
  removeEntity,
  withAutoRemoveSubject,
} from 'bitecs';
import { createWorld, STATE_CODES } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../support/command.ts';

describe('spawning in bulk equals spawning singly', () => {
  const rows = Array.from({ length: 50 }, (_, index) => ({
    position: [index / 3, index % 4, 1000.000005],
    velocity: [0.01 * index, 0.3, -0.1],
    tag: 7 - index,
  }));

  test.each([
    {},
    { preset: 'fireball' },
    { preset: 'snowball', yaw: 30 },
    { collideEntities: true, size: 1, lifetime: 30 },
  ])('for %j', async (shared) => {
    const ways = [
      (world) => rows.map((row) => world.spawn({ ...shared, ...row })),
      (world) => world.spawnMany(rows.map((row) => ({ ...shared, ...row }))),
      (world) =>
        world.spawnMany({
          ...shared,
          positions: Float64Array.from(rows.flatMap(({ position }) => position)),
          velocities: rows.flatMap(({ velocity }) => velocity),
          tags: Int32Array.from(rows, ({ tag }) => tag),
        }),
    ];
    const results = [];
    for (const spawn of ways) {
      const world = await createWorld({ ground: 1, origin: [0, 0, 1000] });
      world.step(3);
      const handles = spawn(world);
      world.removeMany([handles[3], handles[1], handles[3]]);
      world.step(40);
      results.push([handles, world.hash(), world.events, world.entities.length]);
    }
    expect(results).toEqual([results[0], results[0], results[0]]);
    expect(results[0][3]).toBe(48);
  });
});

test('growing from 1 to a million keeps every entity intact', async () => {
  const world = await createWorld();
  const births = [];
  for (let count = 1; births.length < 1e6; count = Math.min(3 * count, 1e6 - births.length)) {
    const placeOf = (at) => [(births.length + Math.floor(at / 3)) / 100, 0, 0][at % 3];
    const positions = Float64Array.from({ length: 3 * count }, (_, at) => placeOf(at));
    for (const _ of world.spawnMany({ positions, velocity: [0, 0, 1], gravity: 0 })) births.push(world.tick);
    world.step();
  }
  const read = new Float64Array(3e6);
  world.readPositions(world.entities, read);
  expect(births.findIndex((tick, id) => read[3 * id] !== id / 100 || read[3 * id + 2] !== world.tick - tick)).toBe(-1);
});

test('changed lists just those that a step or the host has changed, and arrays read as get does', async () => {
  const world = await createWorld({ ground: 0, origin: [100, 0, 0] });
  for (let index = 0; index < 60; index++)
    world.spawn({
      position: [100 + (index % 5) * 0.3, index / 4, 0],
      restitution: 0.3,
      collideEntities: index % 2 === 0,
      lifetime: 40 + 3 * index,
    });
  let before = new Map();
  const counts = new Set();
  for (let tick = 0; tick < 200; tick++) {
    if (tick === 120) world.fill([99, -1, -1], [100, -1, 1], 'air');
    if (tick === 90) world.setPosition(59, [120, -5, 0]);
    world.step();
    const now = new Map([...world.entities].map((entity) => [entity, world.get(entity)]));
    const motionOf = (view) => view && `${view.position} ${view.velocity} ${view.state} ${view.bounces}`;
    const differs = ([entity, view]) => view.state === 'moving' || motionOf(view) !== motionOf(before.get(entity));
    const { changed } = world;
    expect([...changed]).toEqual([...now].filter(differs).map(([entity]) => entity));
    const [positions, velocities, states] = [new Float64Array(180), new Float64Array(180), new Uint8Array(60)];
    world.readPositions(changed, positions);
    world.readVelocities(changed, velocities);
    world.readStates(changed, states);
    for (const [index, entity] of changed.entries()) {
      const vectorIn = (values) => [...values.subarray(3 * index, 3 * index + 3)];
      expect(now.get(entity)).toMatchObject({
        position: vectorIn(positions),
        velocity: vectorIn(velocities),
        state: Object.keys(STATE_CODES).find((name) => STATE_CODES[name] === states[index]),
      });
    }
    counts.add(changed.length);
    before = now;
  }
  expect([counts.has(0), counts.has(60)]).toEqual([true, true]);
});

test('an impact has its tick, entity, point, face, block and speed', async () => {
  const world = await createWorld({ origin: [1000, 0, 0] });
  world.setBlock([1005, 2, 0], 'oak_slab[type=top]');
  const entity = world.spawn({ position: [1000, 2.3, 0.5], velocity: [2, 0, 0], gravity: 0, tag: 4 });
  world.step(5);
  expect(world.events).toEqual([
    {
      type: 'impact',
      tick: 3,
      entity,
      tag: 4,
      position: [1004.875, 2.3, 0.5],
      velocity: [2, 0, 0],
      speed: 2,
      face: 'west',
      block: 'oak_slab[type=top]',
      blockPosition: [1005, 2, 0],
      point: [1005, 2.5, 0.5],
    },
  ]);
});

test('an impulse goes by mass and wakes a sleeper, and an explosion fades with distance', async () => {
  const world = await createWorld({ ground: 0 });
  const [light, heavy, far] = [
    [2, 1],
    [-1, 4],
    [9, 1],
  ].map(([x, mass]) => world.spawn({ position: [x, 0, 0], mass }));
  world.step(2);
  expect(world.applyRadialImpulse({ position: [0, 0.125, 0], radius: 4, strength: 2 })).toEqual([light, heavy]);
  world.applyImpulse(heavy, [0, 2, 0]);
  expect([light, heavy, far].map((entity) => world.get(entity))).toMatchObject([
    { state: 'moving', velocity: [1, 0, 0] },
    { state: 'moving', velocity: [-0.375, 0.5, 0] },
    { state: 'resting', velocity: [0, 0, 0] },
  ]);
});

describe("the host's own bitecs components", () => {
  const Owner = { name: [] };
  const owners = (world) => query(world.ecs, [Owner, world.components.Position]).map((index) => Owner.name[index]);
  const give = (world, entity, name) => {
    addComponent(world.ecs, world.ecsIdOf(entity), Owner);
    Owner.name[world.ecsIdOf(entity)] = name;
  };

  test.each([
    ['restore', (world) => world.snapshot()],
    ['rollback', (world) => world.checkpoint()],
  ])('stay through a %s on the entities that stay, and on its own entities', async (goBack, save) => {
    const world = await createWorld();
    const own = addEntity(world.ecs, Owner);
    const [stays, returns] = ['stays', 'returns'].map((name) => {
      const entity = world.spawn({ position: [0, 0, 0] });
      give(world, entity, name);
      return entity;
    });
    const saved = save(world);
    world.remove(returns);
    give(world, world.spawn({ position: [0, 0, 0] }), 'goes');
    const arrivals = [];
    observe(world.ecs, onAdd(world.components.Status), (index) => arrivals.push(world.components.Status.id[index]));
    world[goBack](saved);
    expect([owners(world), arrivals, hasComponent(world.ecs, own, Owner)]).toEqual([['stays'], [returns], true]);
    const queried = query(world.ecs, [world.components.Position]).map((index) => world.components.Status.id[index]);
    expect(queried.toSorted()).toEqual([stays, returns]);
  });

  test('an observer can read an entity that goes, and drop another in its place', async () => {
    const world = await createWorld();
    const { Status } = world.components;
    observe(world.ecs, onRemove(Status), (index) => {
      const { position, tag } = world.get(Status.id[index]);
      if (tag === 0 && !world.isRewinding) world.spawn({ preset: 'item', position, tag: 1 });
    });
    const empty = world.checkpoint();
    world.removeMany(world.spawnMany({ positions: [1, 2, 3, 4, 5, 6] }));
    expect([...world.entities].map((entity) => world.get(entity).position)).toEqual([
      [1, 2, 3],
      [4, 5, 6],
    ]);
    world.spawn({ position: [0, 0, 0] });
    world.rollback(empty);
    expect([world.entities.length, query(world.ecs, [Status]).length]).toEqual([0, 0]);
  });

  test.each([
    ['restore', 'snapshot'],
    ['rollback', 'checkpoint'],
  ])('an observer that changes the world during a %s is refused, and that still ends whole', async (goBack, save) => {
    const world = await createWorld();
    const { Status } = world.components;
    world.spawnMany({ positions: [0, 0, 0, 1, 1, 1] });
    const [saved, before] = [world[save](), world.snapshot()];
    world.remove(0);
    world.setBlock([5, 5, 5], 'stone');
    world.spawnMany({ positions: [2, 2, 2, 3, 3, 3] });
    world.step(4);
    for (const hook of [onAdd, onRemove]) observe(world.ecs, hook(Status), () => world.spawn({ position: [0, 0, 0] }));
    expect(() => world[goBack](saved)).toThrow('cannot be changed or saved while it goes back');
    const queried = query(world.ecs, [Status]).map((index) => Status.id[index]);
    expect([world.snapshot(), queried.toSorted(), world.queryRadius([0, 0, 0], 99)]).toEqual([before, [0, 1], [0, 1]]);
  });

  test('components follow the memory when it grows', async () => {
    const world = await createWorld();
    const { Position } = world.components;
    const index = world.ecsIdOf(world.spawn({ position: [0, 5, 0] }));
    const { buffer } = Position.y;
    for (let x = 0; x < 200; x++) world.setBlock([16 * x, 0, x % 16], 'stone');
    world.preview(0, 5);
    expect([buffer.byteLength, Position.y[index]]).toEqual([0, 500_000]);
  });

  test('an entity that the host removes through bitecs leaves the world', async () => {
    const world = await createWorld();
    const RidesOn = createRelation(withAutoRemoveSubject);
    const [horse, rider, stray, last] = world.spawnMany({ positions: new Array(12).fill(0) });
    addComponent(world.ecs, world.ecsIdOf(rider), RidesOn(world.ecsIdOf(horse)));
    world.removeMany([horse, rider]);
    removeEntity(world.ecs, world.ecsIdOf(stray));
    const fresh = world.spawn({ position: [1, 0, 0] });
    world.step();
    expect([[...world.entities], world.hash()]).toEqual([[last, fresh], world.hash([last, fresh])]);
  });
});

describe('memory', () => {
  /** What a script in a process of its own prints. Its `used` is the memory that a collection leaves. */
  const measured = (script) => {
    const start = `import { createWorld } from 'tickfall';
      const used = async () => { gc(); await new Promise(setImmediate); gc(); return process.memoryUsage(); };`;
    const words = ['--expose-gc', '--input-type=module', '--eval', start + script];
    return JSON.parse(execFileSync(process.execPath, words, { cwd: ROOT }));
  };

  test('stepping and reading 100,000 entities for 1,000 ticks makes next to no garbage', () => {
    const { grownBytes, madeBytes, readCount } = measured(`
      const world = await createWorld({ ground: 0 });
      const into = Float64Array.from({ length: 300000 }, (_, at) => 1 + ((at * 7) % 97));
      world.spawnMany({ positions: into, restitution: 1 });
      let [readCount, madeBytes] = [0, 0];
      const play = (ticks) => {
        for (let tick = 0; tick < ticks; tick++) {
          const start = process.memoryUsage().heapUsed;
          world.step();
          const { changed } = world;
          world.readPositions(changed, into);
          readCount += changed.length;
          madeBytes += Math.max(0, process.memoryUsage().heapUsed - start);
        }
      };
      play(100);
      const before = await used();
      [readCount, madeBytes] = [0, 0];
      play(1000);
      const after = await used();
      const grownBytes = after.heapUsed + after.external - before.heapUsed - before.external;
      console.log(JSON.stringify({ grownBytes, madeBytes, readCount }));`);
    expect(readCount).toBe(1e8);
    expect(grownBytes).toBeLessThan(1e6);
    // One object for each entity would be gigabytes.
    expect(madeBytes).toBeLessThan(2e7);
  });

  test('1,000 small worlds live at once, and 10,000 that come and go take no more', () => {
    const { hashes, eachBytes, grownBytes } = measured(`
      const small = async () => {
        const world = await createWorld({ ground: 0 });
        world.setBlock([1, 0, 0], 'stone');
        world.spawn({ position: [0, 2, 0.5], velocity: [0.1, 0, 0] });
        return world;
      };
      const empty = await used();
      const worlds = [];
      while (worlds.length < 1000) worlds.push(await small());
      for (let tick = 0; tick < 20; tick++) for (const world of worlds) world.step();
      const full = await used();
      const hashes = new Set(worlds.map((world) => world.hash())).size;
      for (const world of worlds) world.dispose();
      let most = 0;
      for (let round = 0; round < 10000; round++) {
        const world = await small();
        world.step();
        world.dispose();
        if (round % 100 === 0) most = Math.max(most, process.memoryUsage.rss());
      }
      console.log(JSON.stringify({ hashes, eachBytes: (full.rss - empty.rss) / 1000, grownBytes: most - full.rss }));`);
    expect(hashes).toBe(1);
    expect(eachBytes).toBeLessThan(1e6);
    expect(grownBytes).toBeLessThan(200e6);
  });
});
