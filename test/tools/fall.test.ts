import { createWorld, fall } from 'tickfall';
import { expect, test } from 'vitest';

test.each([
  { preset: 'tnt', delay: 7, velocity: [0.2, 1, 0] },
  { preset: 'minecart', velocity: [3, 0, 0] },
  { preset: 'minecart', velocity: [3, 0, 0], restitution: 0.5 },
  { preset: 'slow_falling', velocity: [0, 1, 0], groundDrag: 0.5, delay: 2 },
])('the calculator flies %j as a world does', async (entity) => {
  const { path } = (await createWorld()).preview({ position: [0, 0, 0], ...entity }, 30);
  for (const tick of [0, 5, 7, 8, 30])
    expect(fall({ ...entity, ticks: tick }).position).toEqual(path[tick].map((each) => expect.closeTo(each, 2)));
});

test('a delay puts off every tick that the calculator names', () => {
  const [prompt, late] = [0, 7].map((delay) => fall({ preset: 'tnt', velocity: [0, 1, 0], height: 5, delay }));
  const ticksOf = ({ ticks, lifetime, ticksToFall, apex }) => [ticks, lifetime, ticksToFall, apex.tick];
  expect(ticksOf(late)).toEqual(ticksOf(prompt).map((tick) => tick + 7));
  expect([late.position, late.apex.y]).toEqual([prompt.position, prompt.apex.y]);
});
