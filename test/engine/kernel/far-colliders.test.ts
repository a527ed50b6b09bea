import { createWorld } from 'tickfall';
import { expect, test } from 'vitest';

const toUnits = (blocks) => Math.round(blocks * 1e5);

/** A pit with a sensor, a crowd, a rain of balls and a capsule. Returns what happens, counted from the corner. */
async function pitAt(x, z) {
  const world = await createWorld();
  const at = ([east, up, south]) => [x + east, up, z + south];
  const back = ([east, up, south]) => [toUnits(east) - toUnits(x), toUnits(up), toUnits(south) - toUnits(z)];
  world.fill(at([-3, -1, -3]), at([2, 9, 2]), 'stone');
  world.fill(at([-2, 0, -2]), at([1, 9, 1]), 'air');
  world.addSensor({ name: 'drain', min: at([-0.2, 0, -0.2]), max: at([0.2, 0.1, 0.2]), onEnter: 'remove' });
  for (let index = 0; index < 400; index++) {
    const place =
      index < 60 ? [0, 2, 0] : [((index * 37) % 30) / 10 - 1.5, 1 + index / 50, ((index * 53) % 29) / 10 - 1.5];
    const velocity = [((index % 7) - 3) / 20, 0, ((index % 5) - 2) / 20];
    world.spawn({ position: at(place), velocity, size: index % 50 ? 0.4 : [0.6, 1.8], collideEntities: true });
  }
  world.step(250);
  return {
    entities: [...world.entities].map((entity) => [back(world.get(entity).position), world.get(entity).state]),
    events: world.events.map(({ type, tick, entity, position }) => [type, tick, entity, back(position)].join()),
  };
}

const home = await pitAt(0, 0);

test.each([
  [20_000, -20_000],
  [21_475, 7],
  [-29_999_001, 29_980_000],
])('a pile around x = %i, z = %i does what it does around the origin', async (x, z) => {
  expect(home.events.filter((line) => line.startsWith('removed')).length).toBeGreaterThan(3);
  expect(await pitAt(x, z)).toEqual(home);
});

test('colliders that are 2^32 units apart do not meet', async () => {
  const world = await createWorld();
  const fields = { gravity: 0, collideEntities: true };
  world.spawn({ position: [0, 0, 0], velocity: [0.1, 0, 0], ...fields });
  world.spawn({ position: [2 ** 32 / 1e5 + 1, 0, 0], ...fields });
  world.step(30);
  expect(world.get(0).position).toEqual([3, 0, 0]);
});
