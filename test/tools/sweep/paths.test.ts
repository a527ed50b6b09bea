// Sweeps whose keys are paths in the scenario.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadScenario, runSweep } from 'tickfall/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Terrain } from '../../../dist/src/engine/voxels/terrain.js';
import { folderWith } from '../../support/command.ts';
import { bucketScene, mapScenarioFile, outcomesOfRun, rowsOf } from '../../support/sweeps.ts';

/** The scenario as a user would edit it for one row. */
function edited({ sweep, ...scenario }, row) {
  const copy = structuredClone(scenario);
  for (const key of Object.keys(sweep.vary)) {
    const isPath = /^(entities|world|sensors|game|ticks|seed)\b/.test(key);
    const names = (isPath ? key : `entities.${sweep.watch ?? 0}.${key}`)
      .split('.')
      .map((name) => ({ x: 0, y: 1, z: 2 })[name] ?? name);
    const last = names.pop();
    names.reduce((parent, name) => (parent[name] ??= {}), copy)[last] = row[key];
  }
  return copy;
}

const CANNON = {
  ticks: 70,
  world: { ground: 0 },
  entities: [
    { preset: 'tnt', position: [0.5, 0, 0.5], lifetime: 10 },
    { preset: 'tnt', position: [3.5, 0.5, 0.5], lifetime: 50 },
  ],
};
const FLOOR = {
  ticks: 60,
  world: { fill: [{ from: [-9, 0, -9], to: [40, 0, 9], block: 'stone' }] },
  sensors: [{ name: 'net', min: [6, 0, -1], max: [7, 9, 1], onEnter: 'stick' }],
  entities: [{ position: [0, 4, 0], velocity: [0.2, 0, 0] }],
};
const CLOUD = [{ count: 3, position: { min: [0, 2, 0], max: [4, 8, 4] } }];
const withEntity = (fields) => ({ ...FLOOR, entities: [{ ...FLOOR.entities[0], ...fields }] });

test.each([
  ['the charge and the delay of a cannon', CANNON, { 'entities.0.count': [1, 2, 3], delay: [0, 8] }, 1],
  ['the block of a floor', withEntity({ preset: 'item' }), { 'world.fill.0.block': ['stone', 'ice', 'slime_block'] }],
  ['the restitution of a block', FLOOR, { 'world.blocks.stone.restitution': { from: 0, to: 0.9, count: 3 } }],
  ['the place of a sensor', FLOOR, { 'sensors.0.min.x': [1, 2, 3], 'velocity.x': [0.2, 0.3] }],
  ['the ground', { ...FLOOR, world: { ground: 0 } }, { 'world.ground': [-3, 0, 2] }],
  ['the game', withEntity({ preset: 'snowball' }), { game: ['1.8', '1.21.4'] }],
  ['the ticks', FLOOR, { ticks: [1, 5, 20] }],
  ['the seed', { ...FLOOR, entities: CLOUD }, { seed: [1, 2, 3] }],
  ['the end of a range', { ...FLOOR, entities: CLOUD }, { 'entities.0.position.max.x': [1, 2, 3] }],
])('with %s varied, each row is a run of the edited scenario, and replays', async (_, scene, vary, watch = 0) => {
  const scenario = { ...scene, sweep: { vary, watch } };
  const rows = await rowsOf(scenario);
  for (const row of rows) {
    const plain = edited(scenario, row);
    const id = watch && plain.entities[0].count;
    const { row: expected } = await outcomesOfRun(plain, {}, id);
    expect(row).toMatchObject(expected);
    expect((await outcomesOfRun(scenario, { row: row.run }, id)).row).toEqual(expected);
  }
  expect(new Set(rows.map(({ x, y, endSpeed }) => [x, y, endSpeed].join())).size).toBe(rows.length);
});

test('so it is with a map, its turn and a table of entities', async () => {
  const file = await mapScenarioFile();
  const scenario = JSON.parse(readFileSync(file, 'utf8'));
  const loaded = await loadScenario(file);
  const rows = await rowsOf(loaded);
  for (const row of rows) {
    const plain = edited(scenario, row);
    for (const each of [plain.world.import[0], plain.entities[0]]) each.file = join(file, '..', each.file);
    expect(row).toMatchObject((await outcomesOfRun(plain)).row);
    expect(row).toMatchObject((await outcomesOfRun(loaded, { row: row.run })).row);
  }
  expect(new Set(rows.map(({ firstContactBlock }) => firstContactBlock))).toEqual(
    new Set(['stone', 'ice', 'slime_block']),
  );
});

test('in YAML, the game 1.20 is not 1.2', async () => {
  const text = 'ticks: 5\nentities: [{ preset: arrow, position: [0, 9, 0] }]\nsweep:\n  vary:\n    game: [1.8, 1.20]\n';
  const rows = await rowsOf(join(folderWith({ 's.yaml': text }), 's.yaml'));
  expect(rows.map(({ game }) => game)).toEqual(['1.8', '1.20']);
});

test('a spread may move the target', async () => {
  const sensors = [{ name: 'gate', min: [-1, -9, -1], max: [1, 0, 1] }];
  const sweep = {
    vary: { 'sensors.0.offset.x': [0, 3, 9] },
    target: 'gate',
    goal: 'enter',
    repeats: 400,
    spread: { 'sensors.0.offset.x': 3 },
  };
  const rows = await rowsOf({ ticks: 20, sensors, entities: [{ position: [0, 1, 0], size: 1 }], sweep });
  expect(rows.map(({ hit }) => hit)).toEqual([true, false, false]);
  for (const [row, share] of [0.5, 0.25, 0].entries()) expect(Math.abs(rows[row].hitRate - share)).toBeLessThan(0.07);
});

test('each map is pasted once, however often its key changes', async () => {
  const paste = vi.spyOn(Terrain.prototype, 'paste');
  onTestFinished(() => paste.mockRestore());
  const scenario = await loadScenario(await mapScenarioFile(300));
  paste.mockClear();
  let shards = 0;
  await runSweep(scenario, { threads: 1, onProgress: () => shards++ });
  expect([shards > 2, paste.mock.calls.length]).toEqual([true, 4]);
});

test('the bytes are the same on two threads, and after a resume', async () => {
  const scenario = await loadScenario(await mapScenarioFile(300));
  const folder = folderWith();
  const [one, two, resumed] = ['one', 'two', 'resumed'].map((name) => join(folder, `${name}.csv`));
  await runSweep(scenario, { threads: 1, out: one });
  expect(await runSweep(scenario, { threads: 2, out: two })).toMatchObject({ threads: 2 });
  const stop = new AbortController();
  await expect(
    runSweep(scenario, { threads: 1, out: resumed, signal: stop.signal, onProgress: () => stop.abort() }),
  ).rejects.toThrow();
  expect((await runSweep(scenario, { out: resumed, resume: true })).resumedRows).toBeGreaterThan(0);
  expect([two, resumed].map((file) => readFileSync(file).equals(readFileSync(one)))).toEqual([true, true]);
});

test.each([
  ['entites.0.delay', 'entities.0.delay'],
  ['entities.0.dealy', 'entities.0.delay'],
  ['entities.1.delay', 'entities.0.delay'],
  ['entities.delay', 'entities.0.delay'],
  ['world.fills.0.block', 'world.fill.0.block'],
  ['world.fill.2.block', 'world.fill.1.block'],
  ['world.fill.0.blok', 'world.fill.0.block'],
  ['fill.0.block', 'world.fill.0.block'],
  ['world.blocks.ice.restitutoin', 'world.blocks.ice.restitution'],
  ['sensors.bucket.min.x', 'sensors.0.min.x'],
  ['sensor.0.min.x', 'sensors.0.min.x'],
  ['sensors.0.min.0', 'sensors.0.min.x'],
  ['entities.0.position.1', 'entities.0.position.y'],
  ['tick', 'ticks'],
  ['gmae', 'game'],
  ['cuont', 'count'],
])('the wrong path %s gets %s', (key, right) =>
  expect(loadScenario(bucketScene({ vary: { [key]: [1] } }))).rejects.toThrow(`Did you mean "${right}"?`),
);
