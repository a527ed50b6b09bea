import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';

// The store then ends in the last word of a page, and a walk over a set must not read past its summary.
test.each([992, 1000, 1007])('a chunk of %i entities steps those and no others', async (count) => {
  const { counters, awakeEntityTicks } = await runScenario(
    {
      ticks: 40,
      world: { ground: 0 },
      sensors: [{ name: 'aside', min: [9, 0, 9], max: [10, 1, 10] }],
      entities: [{ count, position: { min: [0, 1, 0], max: [5, 9, 5] }, restitution: 1 }],
    },
    { profile: true },
  );
  expect([counters.awake, awakeEntityTicks]).toEqual([count, 40 * count]);
});
