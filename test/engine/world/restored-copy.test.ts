// A world keeps caches that a snapshot leaves out. If one of them is ever stale, the world parts from its restored copy.
import fc from 'fast-check';
import { createWorld, presetNames } from 'tickfall';
import { expect, test } from 'vitest';
import {
  callFor,
  changeActs,
  hitBoxActs,
  pushesIn,
  removeAct,
  sectionActs,
  sensorActsIn,
  spawnAct,
} from '../../support/acts.ts';
import {
  between,
  colliding,
  entityOf,
  fillOf,
  listOf,
  MEDIA,
  merged,
  ROOM,
  runs,
  SHAPES,
  vectorOf,
} from '../../support/scenes.ts';
import { buildRoom, createDebugWorld } from '../../support/worlds.ts';

const some = (...values) => fc.constantFrom(...values);
const often = (weight, arbitrary) => ({ weight, arbitrary });
const act = (kind, fields) => fc.record({ kind: some(kind), pick: fc.nat(), ...fields });

const thrown = fc.record({
  preset: some('arrow', 'arrow', 'item', 'snowball', 'tnt', 'ball'),
  position: vectorOf(between(-4, 4)),
  velocity: vectorOf(between(-6, 6)),
});
const ofGame = fc.record({
  preset: some(...presetNames('1.21.7').filter((name) => !['ball', 'classic'].includes(name))),
  position: vectorOf(between(-4, 4)),
  velocity: vectorOf(between(-0.5, 0.5)),
});
const walker = fc.record({ preset: some('player'), position: vectorOf(between(-4, 4)) });
const timing = fc.record({ delay: some(0, 0, 1, 7), power: some(0, 0.5, 2), lifetime: some(1, 5, 30, 1000) });
const entity = fc.oneof(
  often(2, ofGame),
  merged(fc.oneof(ofGame, entityOf('swept', 1), entityOf('scoreboard', 1)), timing),
  merged(entityOf('swept', 1, 2), colliding, timing, fc.record({ buoyancy: some(0, 0.5, 2) })),
  often(3, thrown),
  entityOf('swept', 2),
  entityOf('scoreboard', 1),
  merged(entityOf('swept', 1, 1), colliding),
);
const BLOCKS = { ...SHAPES, ...MEDIA };
const block = some('air', 'air', 'air', ...Object.keys(BLOCKS));

const anyAct = fc.oneof(
  often(10, act('step', { argument: some(1, 1, 1, 2, 9, 40) })),
  often(6, spawnAct(entity)),
  often(6, act('setBlockBeside', { argument: fc.record({ offset: vectorOf(some(-0.4, 0, 0.4)), block }) })),
  often(4, act('setBlock', { argument: fc.record({ position: vectorOf(some(-100, -6, 3, 50, 100)), block }) })),
  often(3, act('clearAround')),
  often(2, act('fill', { argument: fillOf(BLOCKS) })),
  often(2, fc.oneof(...sensorActsIn())),
  often(8, fc.oneof(...hitBoxActs)),
  often(5, fc.oneof(...changeActs)),
  often(2, fc.oneof(act('shoot', { argument: thrown }), spawnAct(walker))),
  often(2, fc.oneof(...pushesIn(), removeAct)),
  often(2, fc.oneof(act('checkpoint'), act('rollback'), act('reimport'), act('preview'))),
  fc.oneof(...sectionActs(BLOCKS)),
  act('spawnMany', { argument: listOf(entity, 0, 9) }),
  act('removeMany'),
);

const outcomeOf = (world) => [world.hash(), world.events, world.waitingEntities()];

async function compareWithCopies(options, clutter, acts) {
  const [world, copy] = [await createDebugWorld(options), await createWorld()];
  for (const { from, to, block } of [...ROOM, ...clutter]) world.fill(from, to, block);
  const checkpoints = [];
  for (const each of acts) {
    if (each.kind === 'checkpoint') checkpoints.push(world.checkpoint());
    else if (each.kind === 'rollback' && checkpoints.length > 0)
      world.rollback(checkpoints[each.pick % checkpoints.length]);
    else if (each.kind === 'step') {
      copy.restore(world.snapshot());
      for (const one of [world, copy]) one.step(each.argument);
      expect(outcomeOf(world)).toEqual(outcomeOf(copy));
    } else if (each.kind !== 'rollback') {
      const call = callFor(each, world);
      if (!call) continue;
      // These look at sensors and terrain at once, so they too may meet a stale cache.
      const isCompared = ['steer', 'set', 'explode'].includes(each.kind);
      if (isCompared) copy.restore(world.snapshot());
      for (const one of isCompared ? [world, copy] : [world]) one[call[0]](...call.slice(1));
      if (isCompared) expect(copy.hash(), each.kind).toBe(world.hash());
    }
  }
}

test('after any sequence of calls, each step and change equals that of a copy restored just before it', () => {
  const options = fc.record({
    blocks: fc.constant(SHAPES),
    unloaded: some('air', 'air', 'wait', 'solid'),
    ground: some(undefined, -4),
    game: some('1.21.1', '26.2'),
  });
  return fc.assert(
    fc.asyncProperty(options, listOf(fillOf(BLOCKS), 0, 25), listOf(anyAct, 150, 300), compareWithCopies),
    runs(40),
  );
});

test('a stuck arrow falls when its block goes, whatever is placed far away in the same tick', async () => {
  const world = await createWorld({ ground: 0 });
  world.fill([3, 0, -20], [3, 20, 20], 'stone');
  world.setBlock([1, 5, 3], 'stone');
  const arrow = world.spawn({ preset: 'arrow', position: [0.5, 3.5, 0.5], yaw: -91, pitch: -38 });
  world.step(60);
  expect(world.get(arrow).position[1]).toBeGreaterThan(5);
  world.setBlock([3, 5, 0], 'air');
  world.setBlock([100, 50, 100], 'stone');
  world.step(60);
  expect(world.get(arrow)).toMatchObject({
    state: 'resting',
    position: [expect.any(Number), 0.05, expect.any(Number)],
  });
});

test('a world that moves to a smaller memory goes on as one that never grew', async () => {
  const [grown, plain] = [await createWorld(), await createWorld()];
  const kernelBytes = () => grown.components.Position.x.buffer.byteLength;
  const setAll = (name) => {
    for (let index = 0; index < 5000; index++)
      grown.setBlock([32 * (index % 70), 200, 32 * Math.floor(index / 70)], name);
  };
  for (const world of [grown, plain]) {
    buildRoom(world, [3, 30, 3]);
    world.addSensor({ name: 'floor', min: [0, 0, 0], max: [3, 1, 3] });
    for (let index = 0; index < 60; index++)
      world.spawn({
        position: [1 + (index % 2), index / 3, 1 + index / 70],
        size: 0.6,
        collideEntities: index % 3 > 0,
      });
  }
  const stepBoth = (ticks) => {
    for (const world of [grown, plain]) world.step(ticks);
    expect([grown.hash(), grown.events]).toEqual([plain.hash(), plain.events]);
  };
  setAll('stone');
  stepBoth(40);
  expect(kernelBytes()).toBeGreaterThan(40e6);
  setAll('air');
  stepBoth(100);
  expect(kernelBytes()).toBeLessThan(4e6);
});
