// Release 0.1.0 wrote or read these fixtures, so they must never be written again.
// Its snapshot and exported entities are tested in engine/world/snapshots.test.ts, and its journal in tools/sweep/files.test.ts.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { exportDatapack, runScenario, runSweep } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith, ROOT, readCsv } from '../support/command.ts';

const FIXTURES = join(ROOT, 'test/fixtures');

test.each([
  ['run', runScenario],
  ['sweep', runSweep],
])('a scenario of version 1 gives the %s table that it gave then', async (name, tabulate) => {
  const out = join(folderWith(), 'out.csv');
  await tabulate(join(FIXTURES, 'scenario-v1.yaml'), { out, threads: 1 });
  // Later releases may add columns.
  expect(readCsv(out)).toMatchObject(readCsv(FIXTURES, `scenario-v1-${name}.csv`));
});

describe('a datapack with a record of version 1', () => {
  const PACK = readFileSync(join(FIXTURES, 'datapack-v1.zip'));
  const SCENARIO = { ticks: 20, world: { ground: 0 }, entities: [{ preset: 'classic', position: [0, 5, 0] }] };

  test('is replaced by a new export', async () => {
    const folder = folderWith({ 'old.zip': PACK });
    for (const name of ['old.zip', 'new.zip']) await exportDatapack(SCENARIO, { out: join(folder, name) });
    expect(readdirSync(folder)).toEqual(['new.zip', 'old.zip']);
    expect(readFileSync(join(folder, 'old.zip'))).toEqual(readFileSync(join(folder, 'new.zip')));
  });

  test('is kept if its owner has changed it', async () => {
    const out = join(folderWith(), 'old.zip');
    const changed = Buffer.from(zipSync({ ...unzipSync(PACK), 'pack.mcmeta': Buffer.from('{}') }));
    writeFileSync(out, changed);
    await expect(exportDatapack(SCENARIO, { out })).rejects.toThrow('has pack.mcmeta, which was added or changed');
    expect(readFileSync(out)).toEqual(changed);
  });
});
