import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { BILLIARD } from '../../support/worlds.ts';

describe.each(['swept', 'scoreboard'])('under the %s rule', (contact) => {
  async function speedAfterWall(block, blocks, restitution) {
    const world = await createWorld({ blocks });
    world.fill([3, -2, -2], [3, 2, 2], block);
    const ball = world.spawn({ ...BILLIARD, contact, restitution, position: [0.4, 0.5, 0.5], velocity: [0.5, 0, 0] });
    world.step(20);
    return world.get(ball).velocity[0];
  }

  test.each([
    [0.1, 0.8, -0.05],
    [0, 0.8, 0],
    [1, 0.2, -0.5],
  ])("a block set to restitution %d counts in place of the entity's %d", async (set, own, speed) => {
    expect(await speedAfterWall('sand', { sand: { restitution: set } }, own)).toBe(speed);
    expect(await speedAfterWall('stone', { sand: { restitution: set } }, own)).toBe(-own / 2);
  });

  test.each([['none'], [[]]])('a block with shape %j is passable', async (shape) => {
    expect(await speedAfterWall('glass', { glass: { shape } }, 1)).toBe(0.5);
  });
});

test.each([
  [0.000014, 0.001, 0.014],
  [-0.0000004, 0.001, -0.0004],
  [0.00003, 2, 0.00002],
  [1, 3, 0.33333],
])('an impulse of %d on mass %d gives %d', async (impulse, mass, speed) => {
  const world = await createWorld();
  const ball = world.spawn({ position: [0, 0, 0], mass });
  world.applyImpulse(ball, [impulse, 0, 0]);
  expect(world.get(ball).velocity).toEqual([speed, 0, 0]);
});

test('a radial impulse is divided by the mass before it is rounded', async () => {
  const world = await createWorld();
  const ball = world.spawn({ position: [1, -0.125, 0], mass: 0.001 });
  world.applyRadialImpulse({ position: [0, 0, 0], radius: 2, strength: 0.000014 });
  expect(world.get(ball).velocity).toEqual([0.007, 0, 0]);
});
