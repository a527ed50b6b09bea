import { join } from 'node:path';
import { aim, exportDatapack, loadScenario, runSweep } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith, tickfall, tickfallJson } from '../../support/command.ts';

const FLOOR = { from: [0, 0, 0], to: [30, 3, 30], block: 'stone' };
const throwOf = (entity, sensor = { min: [20, 4, 0], max: [30, 5, 30] }) => ({
  ticks: 100,
  world: { fill: [FLOOR] },
  sensors: [{ name: 'spot', ...sensor }],
  entities: [{ preset: 'ender_pearl', position: [1, 5.52, 9], yaw: -90, ...entity }],
  sweep: { vary: { pitch: { from: -40, to: 0, step: 4 } }, target: 'spot' },
});

test.each([
  [{}, []],
  [{ position: [1, 4, 9] }, [expect.stringContaining('1.52 above the feet')]],
  [
    { position: [1001, 5.52, 9] },
    [expect.stringContaining('far from all blocks, which lie between [0, 0, 0] and [31, 4, 31]')],
  ],
])('a sweep and aim doubt the start %j', async (entity, warnings) => {
  expect((await runSweep(throwOf(entity))).warnings).toEqual(warnings);
  expect((await aim(throwOf(entity), { to: [20, 4, 9] })).warnings).toEqual(warnings);
});

test('a target in the ground is doubted, and a buried start is refused by aim', async () => {
  const { hits, warnings } = await runSweep(throwOf({}, { min: [20, 1, 8], max: [21, 2, 9] }));
  expect([hits, warnings]).toEqual([0, [expect.stringContaining('sweep.target: has no air in it')]]);
  await expect(aim(throwOf({ position: [1, 2, 9] }), { to: [20, 4, 9] })).rejects.toThrow(
    'position: is inside a block',
  );
});

test.each([
  ['swept', []],
  ['scoreboard', [expect.stringContaining('every block but air is a whole cube')]],
])('a hollow block that nothing hits is judged by the %s rule', async (contact, warnings) => {
  const scenario = {
    ...throwOf({}, { min: [20.2, 4.3, 9.2], max: [20.8, 4.9, 9.8] }),
    world: { fill: [FLOOR, { from: [20, 4, 9], to: [20, 4, 9], block: 'cauldron' }] },
    entities: [{ contact, position: [1, 9, 9], speed: 0.1 }],
  };
  expect(await runSweep(scenario, { ticks: 2 })).toMatchObject({ hits: 0, warnings });
});

test("a sensor with a fill's keys is told of its own corners", async () => {
  await expect(loadScenario(throwOf({}, { from: [0, 0, 0], to: [0, 0, 0] }))).rejects.toThrow('which are points');
});

test('a list flag takes spaces, and does not split thousands', () => {
  expect(tickfallJson('fall ball --ticks 0 --position 1,\t2\t3').position).toEqual([1, 2, 3]);
  expect(tickfall('bench --entities 10,000').stderr).toContain('Leave out the commas');
});

test("a datapack tells the rule's faults, and does not take the place of the folder of packs", async () => {
  const scenario = { world: { ground: 0 }, entities: [{ preset: 'classic', position: [0, 1, 0] }], ticks: 9000 };
  const folder = folderWith();
  expect((await exportDatapack(scenario, { out: join(folder, 'a.zip') })).warnings.join()).toContain('may never land');
  await expect(exportDatapack(scenario, { out: join(folder, 'datapacks') })).rejects.toThrow('ball.zip');
});
