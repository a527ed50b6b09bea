import { createWorld, UNITS_PER_BLOCK } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { createDebugWorld } from '../../support/worlds.ts';

class Vec3 {
  constructor(x, y, z) {
    Object.assign(this, { x, y, z });
  }
}

test.each([
  ['objects', (x, y, z) => ({ x, y, z })],
  ['instances of a class', (x, y, z) => new Vec3(x, y, z)],
  ['typed arrays', (...numbers) => Float32Array.from(numbers)],
])('%s are vectors to every call', async (_, form) => {
  const play = async (at) => {
    const world = await createWorld({ origin: at(16, 0, 0), ground: 0 });
    world.fill(at(3, 0, 0), at(4, 1, 2), 'stone');
    world.setBlock(at(1, 0, 2), 'ice');
    for (const section of [at(1, 0, 2), at(2, 0, 2)]) world.loadSection(section, { palette: ['stone'] });
    world.unloadSection(at(1, 0, 2));
    world.addSensor({ name: 'a', min: at(0, 1, 2), max: at(3, 4, 5) });
    world.moveSensor('a', at(0, 1, 3), at(3, 4, 6));
    const fields = { position: at(1, 2, 3), velocity: at(0.5, 0, 0.25) };
    for (const each of [fields, fields, { ...fields, acceleration: at(0, 0.25, 0.5) }]) world.spawn(each);
    world.spawnMany([fields]);
    world.spawnMany({ positions: [1, 5, 1], velocity: at(0, 1, 2) });
    world.set(0, { position: at(2, 3, 4) });
    world.setPosition(1, at(1, 3, 2));
    world.setVelocity(1, at(1, 0, 2));
    world.applyImpulse(2, at(0, 1, 2));
    expect(fields.position).toEqual(at(1, 2, 3));
    return [
      world.applyRadialImpulse({ position: at(1, 2, 4), radius: 3, strength: 1 }),
      world.explode({ position: at(1, 2, 4), power: 2 }),
      world.getBlock(at(1, 0, 2)),
      world.raycast(at(0, 1, 1), at(9, 1, 2)),
      world.queryBox(at(0, 1, 2), at(3, 4, 5)),
      world.queryRadius(at(1, 2, 3), 1),
      world.preview(fields, 3),
      world.snapshot(),
    ];
  };
  expect(await play(form)).toEqual(await play((...numbers) => numbers));
});

test('the calls for many do what those for one do in turn, and leave checkpoints as they were', async () => {
  const [bulk, single] = [await createDebugWorld({ ground: 0 }), await createDebugWorld({ ground: 0 })];
  const names = ['b', 'a', 'b'];
  for (const world of [bulk, single]) {
    world.spawnMany(
      [{ mass: 0.003 }, { preset: 'classic' }, { mass: 700 }].map((each, x) => ({ ...each, position: [x, 0, 0] })),
    );
    for (const name of ['a', 'b']) world.addSensor({ name, min: [-5, 0, -1], max: [-4, 2, 1] });
  }
  const saved = [];
  for (let tick = 0; tick < 24; tick++) {
    const entities = [2, 0, 1, 0];
    const values = Float64Array.from({ length: 12 }, (_, at) => Math.sin(tick + at) / 1000);
    const boxes = names.flatMap((_, index) => [(tick % 5) * 2 - 4 + index, 0, -1, (tick % 5) * 2 - 3.5 + index, 2, 1]);
    const options = { sweep: tick % 4 > 0 };
    const [many, one] = tick % 2 ? ['applyImpulses', 'applyImpulse'] : ['setVelocities', 'setVelocity'];
    bulk[many](entities, values);
    bulk.moveSensors(names, boxes, options);
    for (const [index, entity] of entities.entries()) single[one](entity, values.subarray(3 * index, 3 * index + 3));
    for (const [index, name] of names.entries())
      single.moveSensor(
        name,
        boxes.slice(6 * index, 6 * index + 3),
        boxes.slice(6 * index + 3, 6 * index + 6),
        options,
      );
    if (tick % 7 === 3) saved.push([bulk.checkpoint(), single.snapshot()]);
    for (const world of [bulk, single]) world.step();
    expect([bulk.hash(), bulk.events, bulk.sensors]).toEqual([single.hash(), single.events, single.sensors]);
  }
  for (const [checkpoint, snapshot] of saved) {
    bulk.rollback(checkpoint);
    expect(bulk.snapshot()).toEqual(snapshot);
  }
});

describe('explode', () => {
  test.each([0, 19_999, -29_000_000])('pushes as an entity that explodes does, at x = %d', async (x) => {
    const [world, twin] = [await createDebugWorld({ ground: 0 }), await createDebugWorld({ ground: 0 })];
    const position = [x, 0.5, 0.5];
    for (const each of [world, twin]) {
      each.fill([x - 2, 0, -2], [x - 2, 5, 2], 'stone');
      each.setBlock([x, 0, 2], 'stone');
      const places = [
        [x + 4, 0, 0.5],
        [x - 4, 0, 0.5],
        [x + 0.5, 0, 3.5],
        [x + 9, 0, 0],
      ];
      each.spawnMany(places.map((place) => ({ preset: 'player', position: place })));
    }
    twin.spawn({ position, gravity: 0, power: 4, lifetime: 10 });
    for (const each of [world, twin]) each.step(10);
    const hits = world.explode({ position, power: 4 });
    expect(hits).toMatchObject([{ entity: 0, exposure: 1, distance: 4.03113 }, { entity: 2 }]);
    expect(hits[1].exposure).toBeGreaterThan(0);
    expect(hits[1].exposure).toBeLessThan(1);
    for (const ticks of [0, 1, 30]) {
      for (const each of [world, twin]) each.step(ticks);
      expect(world.hash([0, 1, 2, 3])).toBe(twin.hash([0, 1, 2, 3]));
    }
    expect(world.get(0).position[0]).toBeGreaterThan(x + 5);
  });

  test('leaves alone what is stuck or delayed, and stops a velocity at its limit', async () => {
    const world = await createDebugWorld({ ground: 0 });
    world.spawnMany([
      { preset: 'arrow', position: [0, 1, 0] },
      { position: [0, 1, 0], delay: 99 },
    ]);
    world.step(20);
    const fast = world.spawn({ position: [0, 1, 0], velocity: [200, 0, 0] });
    expect(world.explode({ position: [-1, 1, 0], power: 0 })).toEqual([]);
    expect(world.explode({ position: [-1, 1, 0], power: 4 })).toMatchObject([{ entity: fast }]);
    expect(world.get(fast).velocity[0]).toBe(199);
  });
});

test('a ray at a checkpoint meets what it met then, and changes nothing', async () => {
  const world = await createWorld({ ground: 0 });
  const x = 5_000_000;
  const rays = Array.from({ length: 60 }, (_, index) => [
    [x - 9, 4, (index % 10) / 2],
    [x + 12, index / 10 - 3, (index % 10) / 2],
  ]);
  const shoot = (options) => rays.map((ray) => world.raycast(...ray, options));
  world.addSensor({ name: 'alex', min: [x, 0, 0], max: [x + 1, 2, 1] });
  const moments = [];
  for (let tick = 0; tick < 8; tick++) {
    world.spawn({ position: [x - 3, 2, tick / 2], size: 0.8, lifetime: 3 });
    world.fill([x + 5, 0, tick % 5], [x + 5, 3, tick % 5], tick < 5 ? 'oak_fence' : 'air');
    world.moveSensors(['alex'], [x, 0, tick / 2, x + 1, 2, tick / 2 + 1], { sweep: true });
    world.step();
    moments.push([world.checkpoint(), shoot()]);
  }
  expect(new Set(moments.flatMap(([, hits]) => hits.map((hit) => hit?.type))).size).toBe(4);
  for (const goOn of [() => {}, async () => world.restore((await createWorld({ origin: [7, 7, 7] })).snapshot())]) {
    await goOn();
    const before = [world.snapshot(), world.events];
    for (const [at, hits] of moments) expect(shoot({ at })).toEqual(hits);
    expect([world.snapshot(), world.events]).toEqual(before);
  }
});

describe('blocks by number', () => {
  const NAMES = { 0: 'air', 1: 'stone', 80: 'water', 70000: 'minecraft:oak_slab[type=top]' };
  const numbers = Object.keys(NAMES).map(Number);
  const indices = Array.from({ length: 4096 }, (_, cell) => (cell * cell + (cell >> 5)) % 4);

  test.each([[[0, 0, 0]], [[3, 5, -7]]])('are those by name, from the origin %j', async (origin) => {
    const [numbered, named] = [
      await createWorld({ origin, blockStates: (id) => NAMES[id] }),
      await createWorld({ origin }),
    ];
    const stateIds = indices.map((index) => numbers[index]);
    for (const [x, form] of [stateIds, Uint32Array.from(stateIds)].entries()) {
      numbered.loadSection([x, 0, 0], { stateIds: form });
      named.loadSection([x, 0, 0], { palette: Object.values(NAMES), blocks: indices });
    }
    numbered.loadSection([0, 1, 0], { stateIds: 80 });
    named.loadSection([0, 1, 0], { palette: ['water'] });
    for (const [world, block] of [
      [numbered, 1],
      [named, 'stone'],
    ]) {
      world.fill([0, 40, 0], [3, 41, 3], block);
      world.setBlock([0, 17, 0], block);
    }
    expect(numbered.snapshot()).toEqual(named.snapshot());
  });

  test('are asked for once each, through restores and rollbacks', async () => {
    const asked = [];
    const world = await createWorld({ blockStates: (id) => asked.push(id) && NAMES[id] });
    const other = await createWorld();
    other.setBlock([0, 0, 0], 'ice');
    const checkpoint = world.checkpoint();
    for (const goOn of [() => {}, () => world.restore(other.snapshot()), () => world.rollback(checkpoint)]) {
      goOn();
      world.loadSection([1, 0, 0], { stateIds: new Uint16Array(4096).fill(1, 256) });
      world.setBlock([5, 0, 0], 80);
      expect(
        [
          [16, 0, 0],
          [16, 1, 0],
          [5, 0, 0],
        ].map((at) => world.getBlock(at)),
      ).toEqual(['air', 'stone', 'water']);
    }
    expect(asked).toEqual([0, 1, 80]);
  });

  test('need blockStates', async () => {
    const world = await createWorld();
    expect(() => world.setBlock([0, 0, 0], 1)).toThrow('block: this world knows no blocks by number');
    await expect(createWorld({ blockStates: NAMES })).rejects.toThrow(
      'blockStates: cannot be a mapping. Use a function.',
    );
  });
});

test.each([1, 10])('the host finds who waits for which section, and since when, in steps of %d', async (ticks) => {
  const world = await createWorld({ unloaded: 'wait' });
  const step = (total) => Array.from({ length: total / ticks }, () => world.step(ticks));
  world.loadSection([0, 0, 0], { palette: ['air'] });
  const flier = world.spawn({ position: [12.5, 8, 8], velocity: [1, 0, 0], gravity: 0 });
  const stray = world.spawn({ position: [-8, 40, 8] });
  world.spawn({ position: [-8, 40, 8], delay: 99 });
  step(20);
  // The first tick that the flier misses is tick 4.
  const waiting = [
    { entity: flier, section: [1, 0, 0], ticks: 17 },
    { entity: stray, section: [-1, 2, 0], ticks: 20 },
  ];
  expect(world.waitingEntities()).toEqual(waiting);
  const checkpoint = world.checkpoint();
  world.loadSection([1, 0, 0], { palette: ['air'] });
  step(20);
  expect(world.waitingEntities()).toEqual([
    { entity: flier, section: [2, 0, 0], ticks: 4 },
    { ...waiting[1], ticks: 40 },
  ]);
  world.rollback(checkpoint);
  expect(world.waitingEntities()).toEqual(waiting);
  const copy = await createWorld();
  copy.restore(world.snapshot());
  expect(copy.waitingEntities()).toEqual(waiting);
  copy.step(3);
  expect([copy.waitingEntities().map(({ ticks }) => ticks), [...copy.changed]]).toEqual([
    [20, 23],
    [0, 1, 2],
  ]);
  copy.step();
  copy.importEntities(world.exportEntities([flier]));
  expect(copy.waitingEntities()[0]).toEqual(waiting[0]);
  expect([...copy.changed]).toContain(flier);
  const young = await createWorld({ unloaded: 'wait' });
  young.importEntities(world.exportEntities([flier]));
  expect([young.waitingEntities()[0].ticks, [...young.changed]]).toEqual([0, [flier]]);
});

test('a mob that waits at a border walks on when it is steered away from it', async () => {
  const world = await createWorld({ unloaded: 'wait', ground: 0 });
  world.loadSection([0, 0, 0], { palette: ['air'] });
  const mob = world.spawn({ preset: 'player', position: [14, 0, 8] });
  for (let tick = 0; tick < 30; tick++) {
    world.steer(mob, { forward: 1, yaw: -90 });
    world.step();
  }
  expect(world.waitingEntities()).toEqual([{ entity: mob, section: [1, 0, 0], ticks: 20 }]);
  world.steer(mob, { forward: 1, yaw: 90 });
  world.step(20);
  expect(world.get(mob).state).toBe('moving');
  expect(world.get(mob).position[0]).toBeLessThan(13);
});

test('Position and its anchor give a place anywhere', async () => {
  const world = await createWorld();
  const index = world.ecsIdOf(world.spawn({ position: [-29_000_000.5, 3, 100_000.25] }));
  const { x, z, anchor } = world.components.Position;
  expect(x[index] / UNITS_PER_BLOCK + 40_000 * ((anchor[index] << 16) >> 16)).toBe(-29_000_000.5);
  expect(z[index] / UNITS_PER_BLOCK + 40_000 * (anchor[index] >> 16)).toBe(100_000.25);
});
