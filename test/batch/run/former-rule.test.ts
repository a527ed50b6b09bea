import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/command.ts';

/** The SHA-256 of the trace that version 0.1.0 writes for this scenario without `contact`, `power` and `damping`. */
const FORMER_TRACE = 'f431fc2c38cded3e01e74bc8156a891e172fb814aa4c219883ec876618ca0404';

test('contact: swept, power: 0 and damping: 0 give the paths of version 0.1.0', async () => {
  const fill = ['water', 'lava', 'cobweb', 'ice', 'oak_slab'].map((block, x) => ({
    from: [x, 0, 0],
    to: [x, 1, 4],
    block,
  }));
  const blocks = { water: { damping: 0 }, lava: { damping: 0 }, cobweb: { damping: 0 } };
  const entities = ['ball', 'item', 'tnt', 'player', 'minecart', 'arrow', 'ender_pearl'].map((preset) => ({
    preset,
    contact: 'swept',
    power: 0,
    count: 20,
    position: { min: [0, 3, 0], max: [5, 6, 5] },
    velocity: { min: [-0.2, -0.2, -0.2], max: [0.2, 0.2, 0.2] },
  }));
  const trace = join(folderWith(), 'trace.csv');
  await runScenario({ ticks: 120, world: { ground: 0, fill, blocks }, entities }, { trace });
  expect(createHash('sha256').update(readFileSync(trace)).digest('hex')).toBe(FORMER_TRACE);
});
