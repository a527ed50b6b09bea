import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetMetadata } from 'hyparquet';
import { runScenario, runSweep } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../../support/command.ts';
import { bucketScene, gridOf } from '../../support/sweeps.ts';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

function metadataOf(path) {
  const pairs = parquetMetadata(new Uint8Array(readFileSync(path)).buffer).key_value_metadata;
  return Object.fromEntries(pairs.map(({ key, value }) => [key.replace(/^tickfall\./, ''), value]));
}

test('each table of a run says where it came from, well enough to make it again', async () => {
  const scene = { ...bucketScene(gridOf(3, 4)), seed: 9, game: '1.20.1' };
  const folder = folderWith({ 's.json': scene });
  const tables = Object.fromEntries(['out', 'trace', 'events'].map((name) => [name, join(folder, `${name}.parquet`)]));
  const { physicsVersion } = await runScenario(join(folder, 's.json'), { ...tables, row: 5, ticks: 33 });
  const { scenario, ticks, row } = metadataOf(tables.out);
  expect(JSON.parse(scenario)).toEqual(JSON.parse(JSON.stringify(scene)));
  for (const [table, path] of Object.entries(tables)) {
    expect(metadataOf(path)).toEqual({
      version,
      physicsVersion: String(physicsVersion),
      game: '1.20.1',
      seed: '9',
      table,
      ticks: '33',
      row: '5',
      scenario,
      scenarioSha256: createHash('sha256').update(scenario).digest('hex'),
    });
  }
  const out = join(folder, 'again.parquet');
  await runScenario(JSON.parse(scenario), { out, ticks: Number(ticks), row: Number(row), threads: 2, verify: 'off' });
  expect(readFileSync(out).equals(readFileSync(tables.out))).toBe(true);
});

test("a sweep's table has its selection, and the same bytes at any thread count", async () => {
  const folder = folderWith();
  const [one, two] = ['1', '2'].map((name) => join(folder, `${name}.parquet`));
  const scene = bucketScene(gridOf(100, 90));
  await runSweep(scene, { out: one, ticks: 20, best: 5, least: 'x', threads: 1 });
  await runSweep(scene, {
    least: 'x',
    best: 5,
    hits: false,
    out: two,
    ticks: 20,
    threads: 2,
    report: join(folder, 'r.html'),
  });
  expect(metadataOf(two)).toMatchObject({ version, table: 'sweep', ticks: '20', selection: '{"best":5,"least":"x"}' });
  expect(readFileSync(one).equals(readFileSync(two))).toBe(true);
});

test('no folder is named, and no setting that the rows vary', async () => {
  const map = join(ROOT, 'scenarios/arena.schem');
  const folder = folderWith({ 'balls.csv': 'x,y,z\n1,50,1\n' });
  const out = join(folder, 'a.parquet');
  await runSweep(
    {
      $schema: join(ROOT, 'scenario.schema.json'),
      ticks: 2,
      world: { import: [{ file: map }] },
      entities: [{ position: [0, 50, 0] }, { file: join(folder, 'balls.csv') }],
      sweep: { vary: { 'world.import.0.file': [map], game: ['1.20.1', '1.21.4'] } },
    },
    { out },
  );
  const { scenario, game } = metadataOf(out);
  expect([scenario.match(/arena\.schem|balls\.csv/g).length, /[/\\]/.test(scenario), game]).toEqual([
    3,
    false,
    undefined,
  ]);
});

test('of a huge scenario only the digest is kept', async () => {
  const out = join(folderWith(), 'a.parquet');
  const entities = Array.from({ length: 25_000 }, (_, index) => ({ preset: 'ball', position: [index / 7, 5, 0] }));
  await runScenario({ ticks: 0, entities }, { out });
  const { scenario, scenarioSha256 } = metadataOf(out);
  expect([scenario, scenarioSha256.length]).toEqual([undefined, 64]);
});
