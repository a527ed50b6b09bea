import { createWorld, InputError } from 'tickfall';
import { Vec3 } from 'vec3';
import { expect, test } from 'vitest';
import { NO_KEYS, prismarineOf } from '../../support/prismarine.ts';

const layer = (block, from, to = from) => ({ from: [-60, from, -60], to: [60, to, 60], block });
const ahead = (block, z, y, top = y) => ({ from: [-60, y, z], to: [60, top, 60], block });
const FLOOR = layer('stone', -1);

async function standingOn(fill, options = {}) {
  const world = await createWorld(options);
  for (const { from, to, block } of fill) world.fill(from, to, block);
  const player = world.spawn({ preset: 'player', position: [0.5, 0, 0.5] });
  world.step(5);
  return [world, player];
}

test.each([
  [{ forward: 1 }, [0, 4.317]],
  [{ forward: 1, sprint: true }, [0, 5.612]],
  [{ forward: -0.5, yaw: 90 }, [2.159, 0]],
  [{ strafe: 1 }, [4.317, 0]],
  [{ forward: 1, strafe: -1 }, [-3.115, 3.115]],
])("with %j it goes at the game's speed", async (controls, [x, z]) => {
  const [world, player] = await standingOn([FLOOR]);
  expect(world.get(player).state).toBe('resting');
  world.steer(player, controls);
  world.step(40);
  const before = world.get(player).position;
  world.step(20);
  const after = world.get(player).position;
  expect([after[0] - before[0], after[2] - before[2]]).toEqual([expect.closeTo(x, 3), expect.closeTo(z, 3)]);
  world.steer(player, { sprint: true });
  world.step(20);
  expect(world.get(player).state).toBe('resting');
});

test('a jump is 1.252 blocks high', async () => {
  const [world, player] = await standingOn([FLOOR]);
  world.steer(player, { jump: true });
  const heights = Array.from({ length: 24 }, () => {
    world.step();
    return world.get(player).position[1];
  });
  expect(Math.max(...heights)).toBeCloseTo(1.252, 3);
  expect(heights.slice(12)).toEqual(heights.slice(0, 12));
});

const SCENES = {
  stone: [FLOOR],
  ice: [layer('ice', -1)],
  slabs: [FLOOR, ahead('oak_slab', 2, 0), ahead('stone', 4, 0), ahead('oak_slab', 5, 1)],
  stairs: [
    FLOOR,
    ...[0, 1, 2, 3].flatMap((y) => [ahead('oak_stairs[facing=south]', 2 + y, y), ahead('stone', 3 + y, y)]),
  ],
  'whole steps': [FLOOR, ahead('stone', 3, 0), ahead('stone', 6, 1)],
  'a low ceiling': [FLOOR, layer('stone', 2)],
  'a ladder': [FLOOR, ahead('ladder[facing=north]', 2, 0, 5), ahead('stone', 3, 0, 5)],
  // At the surface, prismarine-physics has the rule of the versions before 1.13.
  'the bed of a lake': [FLOOR, layer('water', 0, 30), ahead('stone', 3, 0, 2)],
  cobwebs: [FLOOR, ahead('cobweb', 2, 0)],
};

const KEYS = {
  walks: () => ({ forward: true }),
  hops: () => ({ forward: true, jump: true }),
  'sprints and leaps': (tick) => ({ forward: true, sprint: true, jump: tick % 17 < 3 }),
};

const CASES = Object.keys(SCENES).flatMap((scene) => Object.keys(KEYS).map((keys) => [keys, scene]));

test.each(CASES)('a player who %s over %s moves as in prismarine-physics', async (keys, scene) => {
  const [world, player] = await standingOn(SCENES[scene], { game: '1.20' });
  const simulate = prismarineOf(SCENES[scene], '1.20');
  const yaw = 20;
  const theirs = {
    pos: new Vec3(0.5, 0, 0.5),
    vel: new Vec3(0, 0, 0),
    yaw: Math.PI - (yaw * Math.PI) / 180,
    pitch: 0,
    control: NO_KEYS,
    depthStrider: 0,
    jumpTicks: 0,
  };
  for (let tick = 0; tick < 5; tick++) simulate(theirs);
  for (let tick = 1; tick <= 100; tick++) {
    const pressed = KEYS[keys](tick);
    world.steer(player, { ...pressed, forward: 1, yaw });
    world.step();
    theirs.control = { ...NO_KEYS, ...pressed };
    simulate(theirs);
    expect(theirs.pos.distanceTo(new Vec3(...world.get(player).position)), `tick ${tick}`).toBeLessThan(0.002);
  }
});

test('it swims up, and climbs out on to a bank', async () => {
  const [world, player] = await standingOn([FLOOR, layer('water', 0, 2), ahead('stone', 6, 0, 2)]);
  world.steer(player, { forward: 1, jump: true });
  world.step(120);
  world.steer(player, {});
  world.step(30);
  expect(world.get(player)).toMatchObject({ state: 'resting', position: [0.5, 3, expect.any(Number)] });
});

test('honey halves the speed of a jump', async () => {
  const [world, player] = await standingOn([layer('honey_block', -1)]);
  const height = world.get(player).position[1];
  world.steer(player, { jump: true });
  world.step();
  expect(world.get(player).position[1] - height).toBeCloseTo(0.21, 5);
});

test('controls outlast a teleport, a snapshot and a long step', async () => {
  const [world, player] = await standingOn(SCENES['whole steps']);
  world.steer(player, { forward: 1, jump: true, sprint: true, yaw: -30 });
  world.step(3);
  world.setPosition(player, [0, 0, -9]);
  const copy = await createWorld();
  copy.restore(world.snapshot());
  for (let tick = 0; tick < 80; tick++) world.step();
  copy.step(80);
  expect(copy.hash()).toBe(world.hash());
  expect(world.get(player).position[2]).toBeGreaterThan(7);
});

test('bad controls, or an entity that cannot walk, are refused and change nothing', async () => {
  const [world, player] = await standingOn([FLOOR]);
  const item = world.spawn({ preset: 'item', position: [0, 1, 0] });
  const swept = world.spawn({ preset: 'player', contact: 'swept', position: [0, 1, 0] });
  const before = world.snapshot();
  for (const [entity, controls, message] of [
    [player, { forward: 1.5 }, 'controls.forward'],
    [player, { forward: 1, yaw: Number.NaN }, 'controls.yaw'],
    [player, { foward: 1 }, 'forward'],
    [player, undefined, 'controls'],
    [item, { forward: 1 }, 'cannot walk'],
    [swept, { forward: 1 }, 'cannot walk'],
  ]) {
    expect(() => world.steer(entity, controls)).toThrow(InputError);
    expect(() => world.steer(entity, controls)).toThrow(message);
  }
  expect(world.snapshot()).toEqual(before);
});
