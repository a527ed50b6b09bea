import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { ballsOf, settle } from '../../support/piles.ts';
import { BILLIARD, buildRoom, pairsOf } from '../../support/worlds.ts';

const PUCK = { ...BILLIARD, collideEntities: true };
/** Its axis runs from 0.3 to 1.5 above its feet. */
const FIGURE = { ...PUCK, size: [0.6, 1.8], position: [0, 0, 0] };
const near = (vector) => vector.map((each) => expect.closeTo(each, 4));

async function after(ticks, entities) {
  const world = await createWorld();
  for (const fields of entities) world.spawn(fields);
  world.step(ticks);
  return world;
}

describe('an entity that is taller than it is wide', () => {
  test.each([
    ['feet', 0.05, true],
    ['head', 1.6, true],
    ['hat', 1.85, false],
  ])('has a snowball thrown at its %s, %d high: hit is %s', async (_, y, isHit) => {
    const snowball = {
      preset: 'snowball',
      collideEntities: true,
      gravity: 0,
      position: [-4, y, 0],
      velocity: [1.5, 0, 0],
    };
    expect(pairsOf((await after(5, [FIGURE, snowball])).events).length).toBe(isHit ? 2 : 0);
  });

  // The radii add up to 0.5, so an offset of 0.3 or 0.4 makes a 3-4-5 triangle.
  test.each([
    ['side', [1, 0], -0.5, [1, 0, 0]],
    ['side, off centre', [0.5, 0.3], -0.4, [0.8, 0, -0.6]],
    ['top cap', [1.8, 0], -0.4, [0.8, -0.6, 0]],
    ['bottom cap', [-0.1, 0], -0.3, [0.6, 0.8, 0]],
  ])('is hit on its %s where and how geometry says', async (_, [centreY, z], x, normal) => {
    const world = await after(1, [
      FIGURE,
      { ...PUCK, size: 0.4, position: [-1, centreY - 0.2, z], velocity: [1, 0, 0] },
    ]);
    expect(pairsOf(world.events)[1].position).toEqual(near([x, centreY - 0.2, z]));
    expect(world.get(0).velocity).toEqual(near(normal.map((each) => each * normal[0])));
  });

  test.each([
    ['side by side', [-2, 1.1, 0], [2, 0, 0], [-0.6, 1.1, 0], [2, 0, 0]],
    ['from above', [0, 3, 0], [0, -2, 0], [0, 1.8, 0], [0, -2, 0]],
    ['foot to head', [-2, 1.56, 0], [2, 0, 0], [-0.48, 1.56, 0], [1.28, -0.96, 0]],
  ])('meets another %s', async (_, position, velocity, place, given) => {
    const world = await after(1, [FIGURE, { ...FIGURE, position, velocity }]);
    expect(pairsOf(world.events)[1].position).toEqual(near(place));
    expect(world.get(0).velocity).toEqual(near(given));
  });

  test('hits a ball with its head in the tick in which it was struck', async () => {
    const striker = { ...PUCK, position: [-0.5, 0.8, 0], velocity: [2, 0, 0] };
    const world = await after(1, [FIGURE, striker, { ...PUCK, position: [1.5, 1.375, 0] }]);
    expect(world.get(2).velocity).toEqual([2, 0, 0]);
  });

  test('bears another on its head in a shaft', async () => {
    const world = await createWorld();
    buildRoom(world, [1, 9, 1]);
    for (const y of [0, 3]) world.spawn({ collideEntities: true, size: [1, 2.5], position: [0.5, y, 0.5] });
    expect(ballsOf(settle(world))[1].position[1]).toBeCloseTo(2.5, 1);
  });
});
