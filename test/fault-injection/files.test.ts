import { spawnSync } from 'node:child_process';
import { chmodSync, linkSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportDatapack, exportView, initScenario, inspectMap, runScenario, runSweep } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { COMMAND, folderWith } from '../support/command.ts';
import { chunk, region } from '../support/map-files.ts';
import { schematic } from './limits/big-files.js';
import { contentsOf, IS_WINDOWS, SCENE } from './support.ts';

const MAP = schematic([9, 9, 9]);
const CUT = { from: [0, 0, 0], to: [3, 3, 3] };

/** The usual name of each output, and a call that writes it from a scenario's file. */
const WRITERS = {
  'run --out': ['out.csv', (file, out) => runScenario(file, { out })],
  'run --trace': ['out.parquet', (file, trace) => runScenario(file, { trace })],
  'run --events': ['out.jsonl', (file, events) => runScenario(file, { events })],
  'sweep --out': ['out.csv', (file, out) => runSweep(file, { out })],
  'sweep --report': ['out.html', (file, report) => runSweep(file, { report })],
  'view --html': ['out.html', (file, html) => exportView(file, { html })],
  'datapack --out': ['out.zip', (file, out) => exportDatapack(file, { out })],
};
const writers = Object.entries(WRITERS).map(([name, [out, write]]) => ({ name, out, write }));

/** A scenario that reads a file of each kind. Returns the way from a name to its path. */
async function inputsIn(folder, csv = '球 表.csv') {
  const at = (...names) => join(folder, ...names);
  mkdirSync(at('世界 一', 'region'), { recursive: true });
  writeFileSync(at('世界 一', 'region', 'r.0.0.mca'), await region([chunk(0, 0, [0], () => 'stone')]));
  writeFileSync(at('地图 #1.schem'), MAP);
  writeFileSync(at(csv), 'x,y,z\n0,5,0\n');
  const maps = [
    { file: '地图 #1.schem', at: [50, 0, 0] },
    { file: '世界 一', at: [90, 0, 0], ...CUT },
  ];
  const entities = [...SCENE.entities, { preset: 'classic', file: csv }];
  writeFileSync(at('场景 100%.json'), JSON.stringify({ ...SCENE, world: { ground: 0, import: maps }, entities }));
  return at;
}

test.each(writers)('$name takes spaces and Chinese in every path', async ({ out, write }) => {
  const at = await inputsIn(folderWith());
  await write(at('场景 100%.json'), at(`结果 ${out}`));
  await write(at('场景 100%.json'), at(out));
  expect(readFileSync(at(`结果 ${out}`)).equals(readFileSync(at(out)))).toBe(true);
});

test.skipIf(IS_WINDOWS)('a scenario in a linked folder reads, and spares, the files above its real one', async () => {
  const folder = folderWith({ 'in.csv': 'x,y,z\n9,9,9\n' });
  const at = await inputsIn(join(folder, 'real'), 'in.csv');
  const world = { import: [{ file: '../世界 一', ...CUT }] };
  mkdirSync(at('deep'));
  writeFileSync(at('deep/s.json'), JSON.stringify({ ticks: 20, world, entities: [{ file: '../in.csv' }] }));
  symlinkSync(at('deep'), join(folder, 'link'));
  const linked = join(folder, 'link/s.json');
  expect((await runScenario(linked)).hash).toBe((await runScenario(at('deep/s.json'))).hash);
  await expect(runScenario(linked, { out: at('in.csv') })).rejects.toThrow('is also read');
});

describe.skipIf(IS_WINDOWS)('an output', () => {
  test.each(writers)('of $name is refused if it is an input, by any link', async ({ out, write }) => {
    const folder = folderWith();
    const at = await inputsIn(folder);
    const inputs = ['场景 100%.json', '地图 #1.schem', '球 表.csv', '世界 一/region/r.0.0.mca'];
    const links = [...inputs.map((input) => [symlinkSync, input]), [linkSync, inputs[2]]];
    for (const [index, [link, input]] of links.entries()) link(at(input), at(index + out));
    const before = contentsOf(folder);
    for (const index of links.keys())
      await expect(write(at(inputs[0]), at(index + out))).rejects.toThrow(/(is also|is there already).*another path/);
    expect(contentsOf(folder)).toEqual(before);
  });

  test.each(writers)('of $name spares an input, however its path is spelt', async ({ out, write }) => {
    const folder = folderWith();
    const at = await inputsIn(folder);
    const writeTo = (path) => write(at('场景 100%.json'), `${folder}/${path}`);
    linkSync(at('球 表.csv'), at(out));
    const before = contentsOf(folder);
    await expect(writeTo(`missing/../${out}`)).rejects.toThrow('its folder does not exist');
    for (const path of [`${out}/`, `世界 一/../${out}`])
      await expect(writeTo(path)).rejects.toThrow(/is also|is there already|\.html/);
    expect(contentsOf(folder)).toEqual(before);

    symlinkSync(at('世界 一', 'region'), at('link'));
    await writeTo(`link/../${out}`);
    expect([readFileSync(at(out), 'utf8'), statSync(at('世界 一', out)).isFile()]).toEqual(['x,y,z\n0,5,0\n', true]);
  });

  test.each(writers)('of $name goes where its link leads, to a new file or an old one', async ({ out, write }) => {
    const folder = folderWith({ 's.json': SCENE, [out]: 'precious' });
    const at = (path) => join(folder, path);
    mkdirSync(at('real/deep'), { recursive: true });
    symlinkSync('real/deep', at('link'));
    symlinkSync(`link/../${out}`, at(`latest-${out}`));
    for (let time = 0; time < 2; time++) await write(at('s.json'), at(`latest-${out}`));
    expect(readFileSync(at(`latest-${out}`)).equals(readFileSync(at(`real/${out}`)))).toBe(true);
    expect(readFileSync(at(out), 'utf8')).toBe('precious');
  });

  test.each(writers)('of $name is refused if it is spelt as a folder', async ({ out, write }) => {
    const folder = folderWith({ 's.json': SCENE });
    await expect(write(join(folder, 's.json'), `${folder}/${out}/`)).rejects.toThrow(/Name a file|\.html/);
    expect(Object.keys(contentsOf(folder))).toEqual(['s.json']);
  });

  test('of datapack is refused if it is a linked folder of packs', async () => {
    const folder = folderWith();
    symlinkSync(folderWith(), join(folder, 'datapacks'));
    await expect(exportDatapack(SCENE, { out: join(folder, 'datapacks') })).rejects.toThrow('ball.zip');
  });

  test('of init spares a file, however its path is spelt', async () => {
    const folder = folderWith({ 'mine.yaml': 'precious' });
    await expect(initScenario(`${folder}/missing/../mine.yaml`)).rejects.toThrow('its folder does not exist');
    await expect(initScenario(`${folder}/mine.yaml/`)).rejects.toThrow('exists already');
    expect(readFileSync(join(folder, 'mine.yaml'), 'utf8')).toBe('precious');
  });

  test('of inspect or datapack is refused if it is or holds the input', async () => {
    const folder = folderWith();
    const at = await inputsIn(folder);
    symlinkSync(at('世界 一/region/r.0.0.mca'), at('region.csv'));
    symlinkSync(at('地图 #1.schem'), at('map.csv'));
    const before = contentsOf(folder);
    await expect(inspectMap(at('世界 一'), { ...CUT, blocks: at('region.csv') })).rejects.toThrow("a world's folder");
    await expect(inspectMap(at('地图 #1.schem'), { blocks: at('map.csv') })).rejects.toThrow('the map itself');
    for (const out of [folder, at('世界 一'), at('球 表.csv')])
      await expect(exportDatapack(at('场景 100%.json'), { out })).rejects.toThrow('is there already');
    expect(contentsOf(folder)).toEqual(before);
  });

  test.each(['real.csv.journal', 'real.csv.partial'])('of a sweep spares an input named %s', async (name) => {
    const folder = folderWith({ 'real.csv': 'old' });
    const at = await inputsIn(folder, name);
    symlinkSync(at('real.csv'), at('link.csv'));
    const before = contentsOf(folder);
    await expect(runSweep(at('场景 100%.json'), { out: at('link.csv'), resume: true })).rejects.toThrow('is also read');
    expect(contentsOf(folder)).toEqual(before);
  });

  test('that replaces a private file is private', async () => {
    const out = join(folderWith({ 'out.csv': 'old' }), 'out.csv');
    chmodSync(out, 0o600);
    await runScenario(SCENE, { out });
    expect(statSync(out).mode & 0o777).toBe(0o600);
  });

  test.each(writers)('of $name that cannot be made gets a remedy', async ({ out, write }) => {
    const folder = folderWith({ 's.json': SCENE });
    for (const [name, problem] of [
      [`s.json/${out}`, 'is a file, and not a folder'],
      ['长'.repeat(100) + out, 'its name is too long'],
    ])
      await expect(write(join(folder, 's.json'), join(folder, name))).rejects.toThrow(problem);
    expect(Object.keys(contentsOf(folder))).toEqual(['s.json']);
  });

  test.each([
    'run s.json --out old.csv --trace old.parquet',
    'sweep s.json --report old.html',
    'view s.json --html old.html',
    'inspect map.schem --blocks old.csv',
    'datapack s.json --out old.zip',
    'datapack s.json --out old',
  ])('of %s stays as it was if the disk takes no more', async (words) => {
    const folder = folderWith({
      's.json': SCENE,
      'map.schem': MAP,
      'old.csv': '1',
      'old.parquet': '2',
      'old.html': '3',
    });
    for (const out of ['old', 'old.zip']) await exportDatapack(SCENE, { out: join(folder, out), namespace: 'old' });
    const before = contentsOf(folder);
    const limited = ['-c', `ulimit -f 1; exec "$0" "$1" ${words}`, process.execPath, COMMAND];
    const { status, stderr } = spawnSync('sh', limited, { cwd: folder, encoding: 'utf8' });
    expect(stderr).toMatch(/^tickfall: cannot write old.*: it would pass the size.*\n$/);
    expect([status, contentsOf(folder)]).toEqual([2, before]);
  });
});

test('a journal that is cut off or damaged gives the right table, or a refusal that spares it', async () => {
  const scenario = { ...SCENE, sweep: { vary: { pitch: { from: -80, to: 0, count: 8200 } } } };
  const out = join(folderWith(), 'rows.csv');
  let journal = Buffer.alloc(0);
  const onProgress = () => {
    journal = readFileSync(`${out}.journal`);
  };
  await runSweep(scenario, { out, onProgress });
  const whole = readFileSync(out, 'utf8');
  const headerEnd = journal.indexOf('\n');
  const places = [0, 30, headerEnd - 60, ...[0, 1, 4, 5, 9, 13, 200].map((by) => headerEnd + by), journal.length - 1];
  const outcomes = new Set();
  for (const spoilt of places.flatMap((at) => [journal.subarray(0, at), journal.with(at, journal[at] ^ 0x80)])) {
    writeFileSync(`${out}.journal`, spoilt);
    const error = await runSweep(scenario, { out, resume: true }).then(
      () => undefined,
      (reason) => reason,
    );
    outcomes.add(error?.name);
    if (error)
      expect([error.message, readFileSync(`${out}.journal`).equals(spoilt)]).toEqual([
        expect.stringContaining('cannot resume'),
        true,
      ]);
    expect(readFileSync(out, 'utf8')).toBe(whole);
  }
  expect(outcomes).toEqual(new Set([undefined, 'InputError']));
});

test.skipIf(IS_WINDOWS)('a pipe that never ends is refused at the limit', () => {
  const words = ['-c', 'yes | "$0" "$1" run /dev/stdin', process.execPath, COMMAND];
  const { status, stderr } = spawnSync('sh', words, { encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('it is over 16 MiB')]);
});
