import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadScenario, runSweep } from 'tickfall/node';
import { expect, test } from 'vitest';
import { rowOutcomes } from '../../../dist/src/tools/run/row-outcomes.js';
import { folderWith } from '../../support/command.ts';
import { bucketScene, gridOf, outcomesOfRun, rowsOf, yardScene } from '../../support/sweeps.ts';

test.each([
  ['balls', {}, false],
  ['balls that expire', { lifetime: 25 }, false],
  ['balls that stick', { onImpact: 'stick' }, true],
  ['balls that break', { onImpact: 'remove' }, true],
  ['classic balls', { preset: 'classic', gravity: 0.04 }, false],
  ['items', { preset: 'item' }, false],
  ['items that break', { preset: 'item', onImpact: 'remove' }, true],
  ['TNT', { preset: 'tnt', delay: 3, lifetime: 40 }, false],
  ['arrows', { preset: 'arrow' }, true],
  ['pearls', { preset: 'ender_pearl' }, true],
])('the first contact and the end of %s are those of their events', async (_, entity, endsOnImpact) => {
  const scenario = yardScene(entity);
  const rows = await rowsOf(scenario);
  for (const row of rows) {
    const { row: expected, speeds } = await outcomesOfRun(scenario, { row: row.run });
    expect(row).toMatchObject(expected);
    expect(row.endSpeed).toBe(speeds.stop ?? (endsOnImpact ? speeds.contact : undefined) ?? speeds.last);
  }
  expect(new Set(rows.map(({ stoppedBy }) => stoppedBy))).toEqual(new Set([null, 'net', 'fire']));
  expect(new Set(rows.map(({ firstContactBlock }) => firstContactBlock)).size).toBeGreaterThan(2);
});

test('a contact with an entity has a place and no block', async () => {
  const ball = { gravity: 0, collideEntities: true, size: 1 };
  const entities = [
    { ...ball, position: [0, 5, 0], yaw: -90 },
    { ...ball, position: [4, 5, 0] },
  ];
  const scenario = { ticks: 20, world: { ground: 0 }, entities, sweep: { vary: { speed: [0.4] } } };
  const [row] = await rowsOf(scenario);
  expect(row).toMatchObject({ firstContactTick: 8, firstContactBlock: null });
  expect(row).toMatchObject((await outcomesOfRun(scenario, { row: 0 })).row);
});

test('lying on a floor is a contact with that floor', async () => {
  const world = { fill: [{ from: [0, 0, 0], to: [0, 0, 0], block: 'oak_slab' }] };
  const sweep = { vary: { preset: ['ball', 'item'] } };
  for (const row of await rowsOf({ ticks: 9, world, entities: [{ position: [0.5, 0.5, 0.5] }], sweep }))
    expect(row).toMatchObject({ firstContactTick: 1, firstContactY: 0.5, firstContactBlock: 'oak_slab', endSpeed: 0 });
});

test('a launch that is lost has an end, and places far from the origin are exact', async () => {
  const entities = [{ position: [19_990, 3, 0], velocity: [3, 0, 4] }];
  const scenario = {
    ticks: 2000,
    world: { ground: 0, origin: [0, 0, 0] },
    entities,
    sweep: { vary: { gravity: [0.05, -0.1] } },
  };
  const rows = await rowsOf(scenario);
  expect([rows[0].firstContactX > 20_000, rows[1].state]).toEqual([true, 'lost']);
  for (const row of rows) expect(row).toMatchObject((await outcomesOfRun(scenario, { row: row.run })).row);
});

test('stoppedBy follows a name that is varied', async () => {
  const sensors = [{ name: 'a', min: [-1, 0, -1], max: [1, 1, 1] }];
  const vary = { 'sensors.0.name': ['a', 'b', 'c'], 'sensors.0.onEnter': ['report', 'stick'] };
  const rows = await rowsOf({ ticks: 50, sensors, entities: [{ position: [0, 5, 0] }], sweep: { vary } });
  expect(rows.map(({ stoppedBy }) => stoppedBy)).toEqual([null, 'a', null, 'b', null, 'c']);
});

test('rows rank by the new columns, with null last, and a report has them', async () => {
  const scenario = yardScene({ preset: 'snowball' });
  const rows = await rowsOf(scenario);
  const report = join(folderWith(), 'report.html');
  for (const name of ['range', 'endSpeed', 'endTick', 'firstContactX']) {
    const { best } = await runSweep(scenario, { greatest: name, report });
    expect(best[0][name]).toBe(Math.max(...rows.map((row) => row[name] ?? -Infinity)));
  }
  const page = readFileSync(report, 'utf8');
  expect([page.includes('stoppedBy: net'), page.includes('firstContactBlock: ')]).toEqual([true, false]);
});

test('one row alone is as its table has it', async () => {
  const scenario = await loadScenario(bucketScene({ ...gridOf(3, 4), repeats: 5, spread: { pitch: 3 } }));
  for (const ticks of [undefined, 20])
    for (const row of await rowsOf(scenario, { ticks }))
      expect(await rowOutcomes(scenario, row.run, ticks)).toEqual(row);
  await expect(rowOutcomes(scenario, 12)).rejects.toThrow('row: cannot be 12');
});
