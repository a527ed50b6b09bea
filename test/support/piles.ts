// Builds piles of default balls, and measures them.
import fc from 'fast-check';
import { createWorld } from 'tickfall';
import { between } from './scenes.ts';
import { buildRoom } from './worlds.ts';

export const DIAMETER = 0.25;
export const BALL = { collideEntities: true };

/** Seeded places for balls between the walls of a pit. */
export const placesIn = (side, height, numRuns) =>
  fc.sample(fc.tuple(between(0.125, side - 0.125), between(0, height), between(0.125, side - 0.125)), {
    seed: 1,
    numRuns,
    unbiased: true,
  });

export const ballsOf = (world) => [...world.entities].map((id) => ({ id, ...world.get(id) }));
export const awakeIn = (world) => ballsOf(world).filter(({ state }) => state === 'moving');
export const heightsIn = (world) => ballsOf(world).map(({ position }) => position[1]);
export const meanOf = (values) => values.reduce((sum, each) => sum + each, 0) / values.length;

/** Steps until all sleep, and throws if they do not within `mostTicks`. */
export function settle(world, mostTicks = 1500) {
  const lastTick = world.tick + mostTicks;
  do {
    if (world.tick >= lastTick) throw new Error(`${awakeIn(world).length} are awake after ${mostTicks} ticks`);
    world.step(50);
  } while (awakeIn(world).length > 0);
  return world;
}

/** A pit with its floor at 0, and ground far below that, with a ball at each of the places. */
export async function pitWith(side, places, fields = {}) {
  const world = await createWorld({ ground: -12 });
  buildRoom(world, [side, 60, side]);
  world.spawnMany({ ...BALL, ...fields, positions: places.flat() });
  return world;
}

/** As a share of the diameter. */
export function deepestOverlap(world, diameter = DIAMETER) {
  const places = ballsOf(world)
    .map(({ position }) => position)
    .sort((a, b) => a[1] - b[1]);
  let least = diameter ** 2;
  for (const [index, a] of places.entries()) {
    for (let next = index + 1; places[next]?.[1] < a[1] + diameter; next++) {
      const b = places[next];
      least = Math.min(least, (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
    }
  }
  return 1 - Math.sqrt(least) / diameter;
}
