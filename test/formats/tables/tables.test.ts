import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { CSV, textEncoder } from '../../../dist/src/formats/tables/text.js';
import { folderWith, readCsv } from '../../support/command.ts';

const SCENE = {
  ticks: 3,
  world: { ground: 0 },
  entities: [
    { position: [-29_999_000.00001, 0.5, -0.5], velocity: [0, -0.3, 0], gravity: 0, restitution: 0.5 },
    { position: [-29_999_000, 5, 0], lifetime: 1 },
  ],
};

async function write(scenario, table, name) {
  const file = join(folderWith(), name);
  await runScenario(scenario, { [table]: file });
  return file;
}

test.each([
  [
    'out',
    `id,x,y,z,vx,vy,vz,state,bounces
0,-29999000.00001,0.20000,-0.50000,0.00000,0.15000,0.00000,moving,1
1,-29999000.00000,4.96000,0.00000,0.00000,-0.04000,0.00000,removed,0
`,
  ],
  [
    'trace',
    `tick,id,x,y,z,vx,vy,vz,state
0,0,-29999000.00001,0.50000,-0.50000,0.00000,-0.30000,0.00000,moving
1,0,-29999000.00001,0.20000,-0.50000,0.00000,-0.30000,0.00000,moving
2,0,-29999000.00001,0.05000,-0.50000,0.00000,0.15000,0.00000,moving
3,0,-29999000.00001,0.20000,-0.50000,0.00000,0.15000,0.00000,moving
0,1,-29999000.00000,5.00000,0.00000,0.00000,0.00000,0.00000,moving
1,1,-29999000.00000,4.96000,0.00000,0.00000,-0.04000,0.00000,removed
`,
  ],
  [
    'events',
    `tick,id,type,x,y,z,face,block,speed,other,vx,vy,vz,sensor,cause
2,0,impact,-29999000.00001,0.00000,-0.50000,up,stone,0.30000,,0.00000,-0.30000,0.00000,,
1,1,removed,-29999000.00000,4.96000,0.00000,,,0.04000,,0.00000,-0.04000,0.00000,,lifetime
`,
  ],
])('the %s table is exact, by id and then tick, and alike in all three formats', async (table, text) => {
  const csv = await write(SCENE, table, 'table.csv');
  expect(readFileSync(csv, 'utf8')).toBe(text);
  const typed = (cell) => (cell === '' ? null : Number.isNaN(Number(cell)) ? cell : Number(cell));
  const rows = readCsv(csv).map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, typed(cell)])),
  );
  const lines = readFileSync(await write(SCENE, table, 'table.jsonl'), 'utf8')
    .trimEnd()
    .split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual(rows);
  expect(
    await parquetReadObjects({ file: await asyncBufferFromFile(await write(SCENE, table, 'table.PARQUET')) }),
  ).toEqual(rows);
});

test.each([0, 70_000])('a Parquet table of %i rows reads back whole', async (count) => {
  const entities = count ? [{ count, position: [0, 0, 0] }] : [];
  const rows = await parquetReadObjects({
    file: await asyncBufferFromFile(await write({ ticks: 1, entities }, 'out', 'out.parquet')),
  });
  expect(rows.map(({ id }) => id)).toEqual([...Array(count).keys()]);
});

test('text stays text in a spreadsheet', () => {
  const chunks = [];
  const labels = ['=1+1', 'slab[a=1,b=2]', 'say "hi"'];
  textEncoder(CSV, [{ name: 'block', kind: 'label', labels }], (bytes) => chunks.push(Buffer.from(bytes))).write(
    Float64Array.of(0, 1, 2),
  );
  expect(Buffer.concat(chunks).toString()).toBe(`block\n'=1+1\n"slab[a=1,b=2]"\n"say ""hi"""\n`);
});

test.each([1, 2])('a run stopped on %i threads leaves the old file, and no other', async (threads) => {
  const folder = folderWith({ 'out.csv': 'old' });
  const controller = new AbortController();
  const endless = { ticks: 2e9, world: { ground: 0 }, entities: [{ count: 100, position: [0, 9, 0], restitution: 1 }] };
  const options = {
    threads,
    out: join(folder, 'out.csv'),
    signal: controller.signal,
    onProgress: () => controller.abort(new Error('enough')),
  };
  await expect(runScenario(endless, options)).rejects.toThrow('enough');
  expect([readdirSync(folder), readFileSync(options.out, 'utf8')]).toEqual([['out.csv'], 'old']);
});

test('contacts and fluids that are modelled bring no warning', async () => {
  const warningsOf = async (fields, fill = []) =>
    (await runScenario({ ticks: 60, world: { ground: 0, fill }, entities: [{ position: [0, 3, 0], ...fields }] }))
      .warnings;
  const under = (block) => [{ from: [-1, 0, -1], to: [0, 0, 0], block }];
  expect(await warningsOf({ preset: 'item', velocity: [0.2, 0, 0] })).toEqual([]);
  expect(await warningsOf({ preset: 'egg' }, under('water'))).toEqual([]);
  expect(await warningsOf({ preset: 'minecart' }, under('rail'))).toEqual([expect.stringContaining('met rail')]);
});
