import fc from 'fast-check';
import { createWorld, presetNames } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { FIELD_NAMES } from '../../../dist/src/engine/entities/fields.js';
import { runs } from '../../support/scenes.ts';
import { buildRoom, createDebugWorld } from '../../support/worlds.ts';

const HERE = [0.5, 5, 0.5];
const crossingsOf = (world) => world.events.flatMap(({ type, sensor }) => (sensor ? [`${type} ${sensor}`] : []));

async function floorWorld(options) {
  const world = await createDebugWorld({ ground: 0, ...options });
  world.addSensor({ name: 'archer', min: [50, 0, 50], max: [51, 2, 51] });
  return world;
}

const ODD_ENTITIES = [
  { drag: { horizontal: 0.1, vertical: 0.02 }, size: [0.3, 1.1], restitution: 0.3, bounceFriction: 0.2, mass: 7 },
  { collideEntities: true, collisionLayers: 6, collisionMask: -3, groundDrag: 0.5, buoyancy: 1.5, order: 'DSA' },
  { collideEntities: true, collisionLayers: 0, acceleration: [0.01, 0, -0.02], onImpact: 'stick', tag: -9 },
  { preset: 'classic', division: 'truncate', restSpeed: 0.1, collisionLayers: 4 },
  { preset: 'player', stepHeight: 1, gravity: 0.03, ignore: 'archer', ignoreTicks: 9, lifetime: 70, delay: 4 },
  { preset: 'player', gravity: 0.01 },
  { preset: 'tnt', power: 0, contact: 'swept' },
  { position: [-25_000_000.12345, 7, 3_000_000.5] },
];
const ALL_ENTITIES = [...presetNames().map((preset) => ({ preset })), ...ODD_ENTITIES].map((fields) => ({
  position: HERE,
  velocity: [0.2, 0.3, -0.1],
  ...fields,
}));

describe('fieldsOf', () => {
  test.each(ALL_ENTITIES)('spawns an entity with the same bits: %j', async (fields) => {
    const [world, copy] = [await floorWorld(), await floorWorld()];
    copy.spawn(world.fieldsOf(world.spawn(fields)));
    expect(copy.snapshot()).toEqual(world.snapshot());
  });

  test('gives back every field that an entity keeps', async () => {
    const world = await floorWorld();
    for (const fields of ODD_ENTITIES)
      expect(world.fieldsOf(world.spawn({ position: HERE, ...fields }))).toMatchObject(fields);
    const given = new Set(ALL_ENTITIES.flatMap((fields) => Object.keys(world.fieldsOf(world.spawn(fields)))));
    expect(FIELD_NAMES.filter((name) => !given.has(name))).toEqual(['speed', 'yaw', 'pitch']);
  });

  test('names the preset, though an egg is a snowball', async () => {
    const world = await createWorld();
    const names = presetNames().map((preset) => world.fieldsOf(world.spawn({ preset, position: HERE })).preset);
    expect(names).toEqual(presetNames().map((name) => (name === 'egg' ? 'snowball' : name)));
  });

  test('gives the times that are left, and age counts from the end of the delay', async () => {
    const world = await floorWorld();
    const entity = world.spawn({ position: HERE, delay: 4, lifetime: 20, ignore: 'archer', ignoreTicks: 9 });
    world.step(3);
    expect(world.fieldsOf(entity)).toMatchObject({ delay: 1, lifetime: 20, ignoreTicks: 9 });
    expect(world.get(entity).age).toBe(0);
    world.step(6);
    expect(world.fieldsOf(entity)).toMatchObject({ lifetime: 15, ignoreTicks: 4 });
    expect(world.get(entity).age).toBe(5);
    world.step(14);
    expect(world.isAlive(entity)).toBe(true);
    world.step();
    expect([world.has(entity), world.isAlive(entity), world.isAlive(99)]).toEqual([true, false, false]);
    expect(world.events).toMatchObject([{ type: 'removed', cause: 'lifetime' }]);
  });
});

describe('set', () => {
  test.each(ALL_ENTITIES)('with the fields that it has changes no bit, in flight or at rest: %j', async (fields) => {
    const [world, twin] = [await floorWorld(), await floorWorld()];
    for (const each of [world, twin]) each.spawn(fields);
    for (const ticks of [2, 5, 30, 400]) {
      if (world.isAlive(0)) world.set(0, { tag: 5 });
      if (world.isAlive(0)) world.set(0, { ...world.fieldsOf(0), tag: fields.tag ?? 0 });
      for (const each of [world, twin]) each.step(ticks);
      expect(world.hash()).toBe(twin.hash());
    }
  });

  test.each([
    [{}, { gravity: 0.1, size: 2 }],
    [{ gravity: 0.1 }, { acceleration: [0.1, 0, 0] }, { acceleration: [0.1, 0, 0] }],
    [{}, { contact: 'scoreboard' }],
    [{ preset: 'item' }, { restitution: 0.5 }],
    [{ preset: 'item' }, { collideEntities: false }, { preset: 'item' }],
    [{ preset: 'item', contact: 'swept' }, { contact: 'game' }],
    [{ preset: 'tnt', tag: 3, mass: 2 }, { preset: 'arrow' }],
    [{ preset: 'classic' }, { preset: 'tnt' }],
    [{ collideEntities: true, collisionMask: 2 }, { collideEntities: false }, {}],
    [{ collisionLayers: 4 }, { collideEntities: true }],
    [{ drag: 0.1 }, { drag: { vertical: 0.3 } }, { drag: { horizontal: 0.1, vertical: 0.3 } }],
    [{ velocity: [1, 1, 1] }, { speed: 1, yaw: 30 }, { speed: 1, yaw: 30 }],
    [{ lifetime: 3, mass: 4, ignore: 'archer' }, { lifetime: null, mass: null, ignore: null }, {}],
    [{}, { delay: 3, lifetime: 9, power: 2 }],
    [{ delay: 9 }, { delay: 2, position: [9_000_000, 3, 0] }],
  ])('from %j with %j is the entity that a spawn gives', async (before, changes, after = { ...before, ...changes }) => {
    const [world, twin] = [await floorWorld(), await floorWorld()];
    world.set(world.spawn({ position: HERE, ...before }), changes);
    twin.spawn({ position: HERE, ...after });
    for (const ticks of [0, 5, 100]) {
      for (const each of [world, twin]) each.step(ticks);
      expect([world.hash(), world.events]).toEqual([twin.hash(), twin.events]);
    }
  });

  test('keeps the age, wakes a sleeper, and leaves an arrow stuck', async () => {
    const world = await floorWorld();
    const [ball, arrow] = world.spawnMany([{ position: [0, 0, 0] }, { preset: 'arrow', position: HERE }]);
    world.step(50);
    world.set(ball, { gravity: -0.01 });
    world.set(arrow, { gravity: -0.01, lifetime: 11 });
    world.step(10);
    expect(world.get(ball)).toMatchObject({ state: 'moving', velocity: [0, 0.1, 0], age: 60 });
    expect(world.get(arrow)).toMatchObject({ state: 'resting', age: 60 });
    world.step();
    expect(world.events).toMatchObject([{ type: 'removed', entity: arrow, tick: 61 }]);
  });

  test('moves an entity as setPosition and setVelocity do', async () => {
    const [world, twin] = [await floorWorld(), await floorWorld()];
    for (const each of [world, twin]) {
      each.spawnMany(['arrow', 'player', 'ball'].map((preset) => ({ preset, position: HERE })));
      each.step(30);
    }
    for (const entity of world.entities) {
      world.set(entity, { position: [3, 2, 1], velocity: [0.1, 0.2, 0] });
      twin.setPosition(entity, [3, 2, 1]);
      twin.setVelocity(entity, [0.1, 0.2, 0]);
    }
    expect(world.snapshot()).toEqual(twin.snapshot());
  });

  test('drops what lay on an entity that ceases to collide, and buries one that grows into a wall', async () => {
    const world = await floorWorld();
    const ball = { collideEntities: true, size: 1, restitution: 0 };
    const [low, high] = world.spawnMany([0, 1].map((y) => ({ ...ball, position: [0.5, y, 0.5] })));
    world.fill([-1, 0, -1], [1, 3, 1], 'stone');
    world.fill([0, 0, 0], [0, 3, 0], 'air');
    world.step(200);
    expect(world.get(high).state).toBe('resting');
    expect(world.get(high).position[1]).toBeCloseTo(1, 1);
    world.set(low, { collideEntities: false, size: 3 });
    world.step(200);
    expect([world.get(low).state, world.get(high).position[1]]).toEqual(['buried', 0]);
  });

  test.each([
    [{}, { size: 4 }, ['enter near']],
    [{ size: 4 }, { size: 1 }, ['leave near']],
    [{ size: 4, ignore: 'near' }, { ignore: 'all' }, ['leave all', 'enter near']],
    [{}, { collisionLayers: 2 }, ['enter second']],
    [{ collisionLayers: 2 }, { collideEntities: true }, []],
  ])('from %j with %j, sensors tell what changed, also after going back', async (fields, changes, crossings) => {
    const world = await floorWorld();
    world.addSensor({ name: 'all', min: [-9, 0, -9], max: [9, 9, 9] });
    world.addSensor({ name: 'second', min: [-9, 0, -9], max: [9, 9, 9], mask: 2 });
    world.addSensor({ name: 'near', min: [1, 0, 0], max: [2, 1, 1] });
    const entity = world.spawn({ position: [0, 0, 0], ...fields });
    world.step(5);
    world.set(entity, changes);
    const [checkpoint, snapshot] = [world.checkpoint(), world.snapshot()];
    expect(crossingsOf(world.preview(entity, 1))).toEqual(crossings);
    for (const goBack of [() => {}, () => world.rollback(checkpoint), () => world.restore(snapshot)]) {
      goBack();
      world.step();
      expect(crossingsOf(world)).toEqual(crossings);
      world.step();
      expect(crossingsOf(world)).toEqual([]);
    }
  });

  test('a sensor lets go of an entity that comes to ignore it', async () => {
    const world = await floorWorld();
    world.addSensor({ name: 'web', min: [0, 3, 0], max: [1, 4, 1], onEnter: 'stick' });
    const entity = world.spawn({ position: HERE, restitution: 0 });
    world.step(50);
    expect(world.get(entity).position[1]).toBe(4);
    world.set(entity, { ignore: 'web' });
    world.step(50);
    expect(world.get(entity).position[1]).toBe(0);
  });

  test('at random keeps the invariants, and a world goes on as its copy without caches does', async () => {
    const change = fc.constantFrom(
      ...['ball', 'classic', 'item', 'arrow', 'player', 'slow_falling'].map((preset) => ({
        preset,
        collideEntities: null,
      })),
      ...[0.2, 1, [0.6, 2.5]].map((size) => ({ contact: 'swept', size, collideEntities: true })),
      ...[1, 2, 3].map((bits) => ({
        contact: 'swept',
        collideEntities: true,
        collisionLayers: bits,
        collisionMask: bits,
      })),
      ...[0, 0.04, -0.02].map((gravity) => ({ gravity })),
      ...[0, 0.05].map((drag) => ({ drag })),
      ...[0, 7].map((delay) => ({ delay })),
      ...['net', null].map((ignore) => ({ ignore, ignoreTicks: 30 })),
      ...[3, 15.9, 18].map((x) => ({ position: [x, 1, 2] })),
      { contact: 'scoreboard' },
      { collideEntities: false },
      { velocity: [0.6, 0.2, 0.1] },
      { lifetime: 60, power: 1 },
    );
    const acts = fc.array(fc.tuple(fc.nat(11), change, fc.constantFrom(0, 0, 1, 3, 60)), {
      minLength: 30,
      maxLength: 40,
    });
    const play = async (script) => {
      const [world, copy] = [await createDebugWorld({ unloaded: 'wait' }), await createDebugWorld()];
      world.fill([-16, -16, -16], [15, 15, 15], 'air');
      buildRoom(world, [4, 6, 4]);
      world.addSensor({ name: 'net', min: [0, 0, 0], max: [1, 1, 4], onEnter: 'stick' });
      for (let index = 0; index < 12; index++)
        world.spawn({ position: [1.5 + (index % 2), index / 3, 2], size: 0.9, restitution: 0, collideEntities: true });
      world.step(100);
      for (const [entity, changes, ticks] of script) {
        if (world.isAlive(entity)) world.set(entity, changes);
        copy.restore(world.snapshot());
        for (const each of [world, copy]) each.step(ticks);
        expect([world.hash(), world.events]).toEqual([copy.hash(), copy.events]);
      }
    };
    await fc.assert(fc.asyncProperty(acts, play), runs(25));
  });
});

describe('get', () => {
  test.each(['ball', 'classic', 'item', 'player', 'arrow'])('tells when a %s is on the ground', async (preset) => {
    const world = await floorWorld();
    const entity = world.spawn({ preset, position: [0.5, 0.5, 0.5], ...(preset === 'classic' && { restitution: 0 }) });
    world.step(2);
    expect(world.get(entity)).toMatchObject({ onGround: false, inFluid: false, age: 2 });
    expect(world.preview(entity, 3000)).toMatchObject({ onGround: true, age: 3002 });
    world.step(3000);
    expect(world.get(entity)).toMatchObject({ onGround: true, inFluid: false, age: 3002 });
    world.setBlock([0, 0, 0], 'water');
    expect(world.get(entity).inFluid).toBe(true);
    world.setPosition(entity, HERE);
    expect(world.get(entity)).toMatchObject({ onGround: false, inFluid: false });
  });

  test('neither a wall nor unloaded terrain is ground', async () => {
    const world = await createDebugWorld({ unloaded: 'wait' });
    world.fill([0, 0, 0], [15, 15, 15], 'air');
    world.fill([9, 0, 0], [9, 15, 15], 'stone');
    const arrow = world.spawn({ preset: 'arrow', position: [5, 8, 5], velocity: [2, 0, 0] });
    const ball = world.spawn({ position: [5, 0, 5] });
    world.step(9);
    expect(world.get(arrow)).toMatchObject({ state: 'resting', onGround: false });
    expect(world.get(ball)).toMatchObject({ state: 'waiting', onGround: false, age: 0 });
  });
});
