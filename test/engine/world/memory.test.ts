import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from '../../support/command.ts';

const HELD_AFTER = (options, work) => `
import { createWorld } from 'tickfall';
const world = await createWorld(${JSON.stringify(options)});
const places = Array.from({ length: 20000 }, (_, index) => [16 * (index % 140), 40, 16 * Math.floor(index / 140)]);
${work}
world.step();
for (let round = 0; round < 3; round++) await new Promise((resolve) => setTimeout(() => resolve(gc())));
const { heapUsed, external } = process.memoryUsage();
console.log(heapUsed + external, world.tick);
`;

const each = (...calls) => `for (const at of places) { ${calls.join('; ')} }`;
const [PLACE, BREAK, STEP] = ['world.setBlock(at, "stone")', 'world.setBlock(at, "air")', 'world.step()'];

test.each([
  ['one after another', { ground: 0 }, each(PLACE, STEP, BREAK, STEP)],
  ['all at once', { ground: 0 }, `${each(PLACE)} ${STEP}; ${each(BREAK)}`],
  ['after a checkpoint that is dropped', {}, `${each(PLACE)} world.checkpoint(); ${each(BREAK)}`],
  ['in loaded air', { unloaded: 'wait' }, `world.fill([0, 32, 0], [2239, 47, 2287], "air"); ${each(PLACE, BREAK)}`],
])('a block placed and broken in each of 20,000 sections leaves little behind: %s', (_, options, work) => {
  const words = ['--expose-gc', '--input-type=module', '--eval', HELD_AFTER(options, work)];
  const { stdout, stderr } = spawnSync(process.execPath, words, { cwd: ROOT, encoding: 'utf8' });
  expect(stderr).toBe('');
  // Loaded air has a cache of free space, which is counted although its pages are never touched.
  expect(Number.parseInt(stdout, 10)).toBeLessThan(options.unloaded ? 160e6 : 40e6);
});
