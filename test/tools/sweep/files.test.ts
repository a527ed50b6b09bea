import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { DuckDBInstance } from '@duckdb/node-api';
import { runSweep } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { COMMAND, folderWith, ROOT, tickfall, tickfallJson } from '../../support/command.ts';
import { gzipped, sponge } from '../../support/map-files.ts';
import { bucketScene, gridOf, rowsOf, started, until } from '../../support/sweeps.ts';

const isSame = (a, b) => readFileSync(a).equals(readFileSync(b));

test('the bytes are the same at any thread count, and DuckDB reads the same rows from all three formats', async () => {
  const grid = gridOf(150, 120);
  const scene = bucketScene({ ...grid, vary: { ignore: ['=1+1'], preset: ['item', 'ball'], ...grid.vary } });
  const scenario = {
    ...scene,
    ticks: 60,
    sensors: [...scene.sensors, { name: '=1+1', min: [0, 0, 0], max: [1, 1, 1] }],
  };
  const folder = folderWith();
  for (const format of ['csv', 'jsonl', 'parquet']) {
    for (const threads of [1, 3])
      expect(await runSweep(scenario, { threads, out: join(folder, `${threads}.${format}`) })).toMatchObject({
        threads,
        kept: 36_000,
      });
    expect(isSame(join(folder, `1.${format}`), join(folder, `3.${format}`))).toBe(true);
  }
  expect(readdirSync(folder).length).toBe(6);
  const database = await (await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' })).connect();
  const read = async (name) => {
    const rows = (
      await database.runAndReadAll('select * from query_table($1)', [join(folder, name)])
    ).getRowObjectsJS();
    return rows
      .map((row) => JSON.stringify(row, (_, value) => (typeof value === 'bigint' ? Number(value) : value)))
      .join('\n');
  };
  const expected = (await rowsOf(scenario)).map((row) => JSON.stringify(row)).join('\n');
  expect(expected).toMatch(/"restTick":null[^}]*"hit":true/);
  expect([await read('1.parquet'), await read('1.jsonl')].map((rows) => rows === expected)).toEqual([true, true]);
  // In a spreadsheet the name stays text.
  expect((await read('1.csv')) === expected.replaceAll('"=1+1"', `"'=1+1"`)).toBe(true);
});

describe('a sweep that is stopped', () => {
  const SCENARIO = { ...bucketScene(gridOf(300, 400)), ticks: 150 };
  const journalBytes = (folder, out) => statSync(join(folder, `${out}.journal`), { throwIfNoEntry: false })?.size ?? 0;

  async function stoppedBy(signal, folder, out) {
    const { child, ended } = started(`sweep s.json --out ${out} --threads 1 --resume`, folder);
    const before = journalBytes(folder, out);
    await until(() => expect(journalBytes(folder, out)).toBeGreaterThan(before + 1_200_000));
    child.kill(signal);
    return ended;
  }

  function expectResumed(folder, out) {
    expect(existsSync(join(folder, out))).toBe(false);
    const { rows, resumedRows } = tickfallJson(`sweep s.json --out ${out} --resume --threads 2`, folder);
    expect([resumedRows > 4000, resumedRows < rows]).toEqual([true, true]);
    tickfallJson(`sweep s.json --out whole-${out}`, folder);
    expect(isSame(join(folder, out), join(folder, `whole-${out}`))).toBe(true);
    expect(readdirSync(folder).filter((name) => /journal|partial/.test(name))).toEqual([]);
  }

  test('by Ctrl-C and then by kill -9 goes on to the bytes of one that was not', async () => {
    const folder = folderWith({ 's.json': SCENARIO });
    expect(await stoppedBy('SIGINT', folder, 'rows.parquet')).toBe(130);
    expect(await stoppedBy('SIGKILL', folder, 'rows.parquet')).toBe('SIGKILL');
    expectResumed(folder, 'rows.parquet');
  });

  test.skipIf(process.platform === 'win32')('by a disk that takes no more does too', () => {
    const folder = folderWith({ 's.json': SCENARIO });
    const limited = ['-c', 'ulimit -f 6000; exec "$0" "$1" sweep s.json --out rows.csv', process.execPath, COMMAND];
    const { status, stderr } = spawnSync('sh', limited, { cwd: folder, encoding: 'utf8' });
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/^tickfall: cannot write .*rows.csv.journal.* kept.* --resume.*\n$/),
    ]);
    expectResumed(folder, 'rows.csv');
  });

  test('is taken over by a second while it is suspended, and then writes nothing', async () => {
    const folder = folderWith({ 's.json': SCENARIO });
    const first = started('sweep s.json --out rows.csv --threads 1', folder);
    await until(() => expect(journalBytes(folder, 'rows.csv')).toBeGreaterThan(1_200_000));
    first.child.kill('SIGSTOP');
    await stoppedBy('SIGKILL', folder, 'rows.csv');
    first.child.kill('SIGCONT');
    expect([await first.ended, first.output]).toEqual([2, expect.stringContaining('has taken over rows.csv')]);
    expectResumed(folder, 'rows.csv');
  });

  test('loses no more of a damaged journal than what follows the damage', async () => {
    const folder = folderWith({ 's.json': SCENARIO });
    await stoppedBy('SIGKILL', folder, 'rows.jsonl');
    const journal = readFileSync(join(folder, 'rows.jsonl.journal'));
    journal[800_000] ^= 1;
    writeFileSync(join(folder, 'rows.jsonl.journal'), journal);
    expectResumed(folder, 'rows.jsonl');
  });

  test('is not resumed with another scenario, map or choice of rows, and not written over', async () => {
    const scenario = { ...SCENARIO, world: { ...SCENARIO.world, import: [{ file: 'map.schem', at: [100, 0, 0] }] } };
    const folder = folderWith({ 's.json': scenario, 'other.json': { ...scenario, ticks: 151 } });
    copyFileSync(join(ROOT, 'scenarios/arena.schem'), join(folder, 'map.schem'));
    await stoppedBy('SIGINT', folder, 'rows.csv');
    const size = journalBytes(folder, 'rows.csv');
    const refusal = (words) => tickfall(`sweep ${words} --out rows.csv`, folder);
    const changed = { status: 2, stderr: expect.stringContaining('has changed since') };
    expect(refusal('s.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('add --resume to go on, or delete it'),
    });
    expect([refusal('other.json --resume'), refusal('s.json --resume --hits')]).toMatchObject([changed, changed]);
    writeFileSync(join(folder, 'map.schem'), await gzipped(sponge([2, 2, 2], () => 'stone')));
    expect([refusal('s.json --resume'), journalBytes(folder, 'rows.csv')]).toMatchObject([changed, size]);
  });
});

test('the ends of 32 bits, and sizes and drags in pairs, are written as they were given', () => {
  const vary = {
    tag: [-(2 ** 31)],
    collisionLayers: [2 ** 32 - 1],
    size: [[0.5, 1], 2],
    drag: [{ horizontal: 0.1, vertical: 0 }],
  };
  const folder = folderWith({
    's.json': { ticks: 1, entities: [{ position: [0, 0, 0], velocity: [1, 0, 0], order: 'DSA' }], sweep: { vary } },
  });
  tickfallJson('sweep s.json --out rows.jsonl', folder);
  const rows = readFileSync(join(folder, 'rows.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows).toMatchObject([
    { tag: -(2 ** 31), 'size.width': 0.5, 'size.height': 1, 'drag.horizontal': 0.1, 'drag.vertical': 0, x: 0.9 },
    { collisionLayers: -1, 'size.width': 2, 'size.height': 2 },
  ]);
});

describe('a journal that another release wrote', () => {
  // Never write this file again. A new format version adds its own beside it.
  const JOURNAL = readFileSync(join(ROOT, 'test/fixtures/journal-v1.bin'));
  const SCENARIO = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/journal-v1.json')));
  const linesOf = (folder, name) => readFileSync(join(folder, name), 'utf8').trim().split('\n');
  const resume = (scenario, folder) => runSweep(scenario, { out: join(folder, 'rows.csv'), resume: true });

  async function wholeOf(scenario) {
    const folder = folderWith();
    await resume(scenario, folder);
    return linesOf(folder, 'rows.csv');
  }

  test('is resumed if its rows come out the same', async () => {
    const folder = folderWith({ 'rows.csv.journal': JOURNAL });
    expect(await resume(SCENARIO, folder)).toMatchObject({ rows: 30, resumedRows: 8, warnings: [] });
    expect([readdirSync(folder), linesOf(folder, 'rows.csv')]).toEqual([['rows.csv'], await wholeOf(SCENARIO)]);
  });

  test('otherwise has its rows saved under an unused name, and the sweep starts anew', async () => {
    const folder = folderWith({ 'rows.csv.journal': JOURNAL, 'rows.physics-2.csv': 'mine' });
    const changed = { ...SCENARIO, world: { ...SCENARIO.world, blocks: { stone: { restitution: 0 } } } };
    expect(await resume(changed, folder)).toMatchObject({
      resumedRows: 0,
      warnings: [expect.stringMatching(/finished 8 rows.* rows are in .*rows\.physics-2\.2\.csv/)],
    });
    expect(['rows.csv', 'rows.physics-2.2.csv', 'rows.physics-2.csv'].map((name) => linesOf(folder, name))).toEqual([
      await wholeOf(changed),
      // The saved rows have the columns of their release, which end at hitRate.
      (await wholeOf(SCENARIO)).slice(0, 9).map((line) => line.split(',').slice(0, 17).join()),
      ['mine'],
    ]);
  });

  test.each([{ target: undefined, repeats: undefined, spread: undefined }, { samples: 11 }])(
    'is refused and kept if the sweep now has %o',
    async (change) => {
      const folder = folderWith({ 'rows.csv.journal': JOURNAL });
      await expect(resume({ ...SCENARIO, sweep: { ...SCENARIO.sweep, ...change } }, folder)).rejects.toThrow(
        'has changed since',
      );
      expect([readdirSync(folder), readFileSync(join(folder, 'rows.csv.journal'))]).toEqual([
        ['rows.csv.journal'],
        JOURNAL,
      ]);
    },
  );

  const SAME = [-(2 ** 31), { resumedRows: 1 }, ['rows.csv']];
  const OTHER = [8, { resumedRows: 0 }, ['rows.csv', 'rows.physics-1.csv']];

  test.each([
    [1, ...SAME],
    [1, ...OTHER],
    [2, ...SAME],
    [2, ...OTHER],
  ])(
    'is read by the columns that it lists, here in format %d with tag %d',
    async (formatVersion, tag, result, files) => {
      const columns = ['run', 'restTick', 'tag'].map((name) => ({
        name,
        kind: 'integer',
        mayBeNull: name === 'restTick',
      }));
      const layout = { formatVersion, physicsVersion: 1, release: '0.0.1', countWords: 5, columns };
      const header = JSON.stringify({ format: 'tickfall sweep journal', ...layout, fingerprint: '', token: 't' });
      const shard =
        formatVersion === 1
          ? Int32Array.of(0, 1, 1, 0, 0, 0, -(2 ** 31), tag)
          : Float64Array.of(0, 1, 1, 0, 0, 0, Infinity, tag);
      const record = [Uint32Array.of(shard.byteLength, crc32(shard)), shard].map(({ buffer }) => Buffer.from(buffer));
      const folder = folderWith({ 'rows.csv.journal': Buffer.concat([Buffer.from(`${header}\n`), ...record]) });
      const scenario = { ticks: 1, entities: [{ position: [0, 9, 0] }], sweep: { vary: { tag: [-(2 ** 31), 9] } } };
      expect([await resume(scenario, folder), readdirSync(folder)]).toMatchObject([result, files]);
      for (const saved of files.slice(1)) expect(linesOf(folder, saved)).toEqual(['run,restTick,tag', '0,,8']);
    },
  );
});

test('a launch that cannot be, between the ends of a range, names its values and leaves no file', () => {
  const vary = { 'velocity.x': [150], speed: [100], yaw: { from: -170, to: 170, count: 5 } };
  const folder = folderWith({ 's.json': { ticks: 1, entities: [{ position: [0, 0, 0] }], sweep: { vary } } });
  const { status, stderr } = tickfall('sweep s.json --out rows.csv', folder);
  expect([status, stderr, readdirSync(folder)]).toEqual([
    2,
    expect.stringContaining('s.json:1: sweep.vary: with velocity.x 150, speed 100, yaw -85, velocity:'),
    ['s.json'],
  ]);
});
