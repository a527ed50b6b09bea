import { join } from 'node:path';
import { runScenario, runSweep } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/command.ts';

const world = { ground: 0, fill: [{ from: [4, 0, -1], to: [6, 3, 1], block: 'water' }] };

test('a CSV file gives delay, power, stepHeight and buoyancy as entries do', async () => {
  const lines = [
    'x,y,z,Preset,Delay,power,step height,buoyancy,lifetime',
    '0,0,0,tnt,5,2,,,9',
    '1,0,0,player,,,1,,',
    '5,1,0,,3,,,1.5,',
  ];
  const file = join(folderWith({ 'e.csv': lines.join('\n') }), 'e.csv');
  const entities = [
    { position: [0, 0, 0], preset: 'tnt', delay: 5, power: 2, lifetime: 9 },
    { position: [1, 0, 0], preset: 'player', stepHeight: 1 },
    { position: [5, 1, 0], delay: 3, buoyancy: 1.5 },
  ];
  const read = await runScenario({ ticks: 30, world, entities: [{ file }] });
  expect([read.hash, read.warnings]).toEqual([(await runScenario({ ticks: 30, world, entities })).hash, []]);
});

test('the table of a run with a pearl starts the next without a warning', async () => {
  const out = join(folderWith(), 'out.csv');
  await runScenario({ ticks: 2, entities: [{ preset: 'ender_pearl', position: [0, 9, 0] }] }, { out });
  expect((await runScenario({ ticks: 2, entities: [{ file: out }] })).warnings).toEqual([]);
});

test.each([
  [-0.5, [expect.stringContaining('entities[0].position: is inside a block')]],
  [0.1, []],
])('a sweep doubts a ray that starts at a height of %d only if that is inside a block', async (y, warnings) => {
  const entities = [{ preset: 'arrow', position: [0.5, y, 0.5] }];
  expect((await runSweep({ world, entities, sweep: { vary: { pitch: [-10] } } })).warnings).toEqual(warnings);
});
