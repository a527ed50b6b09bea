import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { COMMAND, folderWith, ROOT, readCsv, tickfall, tickfallJson } from '../support/command.ts';
import { csvOf, range, recorded, sceneOf, THROW, TRUTH } from '../support/recordings.ts';

/** Runs the scenario with the YAML that a command printed pasted into it, and returns where its entities end. */
function endsAfterPasting(scenario, stdout, folder) {
  const pasted = parse(stdout.slice(stdout.indexOf('# Put this')));
  writeFileSync(join(folder, 'pasted.json'), JSON.stringify({ ...scenario, ...pasted }));
  expect(tickfall('run pasted.json --out ends.csv', folder).status).toBe(0);
  return readCsv(folder, 'ends.csv').map(({ x, y, z }) => [x, y, z].map(Number));
}

test('search tunes a cannon, and its pasted answer makes the same shot', () => {
  const vary = {
    'entities.0.count': range(1, 12),
    delay: range(1, 45),
    'world.fill.3.block': ['air', 'stone_slab'],
    'sensors.0.offset.x': range(0, 0.5),
  };
  const cannon = {
    ...parse(readFileSync(join(ROOT, 'scenarios/cannon.yaml'), 'utf8')),
    sensors: [{ name: 'wall', min: [40, 64, -1], max: [42, 70, 2] }],
    sweep: { watch: 1, vary, target: 'wall' },
  };
  const folder = folderWith({ 'a.json': cannon });
  const words = 'search a.json --budget 1000 --ticks 140 --threads 1';
  const { best, changes } = tickfallJson(words, folder);
  expect([best.hit, Object.keys(changes)]).toEqual([true, ['ticks', 'world', 'sensors', 'entities']]);
  expect(endsAfterPasting(cannon, tickfall(words, folder).stdout, folder).at(-1)).toEqual([best.x, best.y, best.z]);
});

test('search exits with 0 if nothing hits', () => {
  const { status, stdout } = tickfall('search scenarios/bucket.yaml --ticks 2 --budget 100');
  expect([status, stdout]).toEqual([0, expect.stringContaining('does not hit the target. It was still moving')]);
});

test('fit reads a trace of run, and its pasted answer makes the same flight', () => {
  const scenario = { ticks: 60, ...sceneOf() };
  const folder = folderWith({ 'a.json': scenario, 'true.json': { ...scenario, entities: [{ ...THROW, ...TRUTH }] } });
  tickfall('run true.json --trace trace.csv', folder);
  const { best, rmse, worst, undetermined, samples } = tickfallJson('fit a.json --observed trace.csv', folder);
  expect({ best, rmse, worst, undetermined }).toEqual({ best: TRUTH, rmse: 0, worst: 0, undetermined: [] });
  const { status, stdout } = tickfall('fit a.json --observed trace.csv', folder);
  expect([status, endsAfterPasting(scenario, stdout, folder)]).toEqual([0, [samples.at(-1).fitted]]);
});

test('fit exits with 1 if nothing fits, and still writes its report', async () => {
  const folder = folderWith({ 'a.json': sceneOf({ gravity: range(0.1, 0.2) }), 'a.csv': csvOf(await recorded()) });
  const { status, stdout } = tickfall('fit a.json --observed a.csv --report a.html', folder);
  expect([status, stdout, readdirSync(folder)]).toEqual([
    1,
    expect.stringContaining('Nothing fits'),
    ['a.csv', 'a.html', 'a.json'],
  ]);
});

test.each([
  ['search a.json', /a\.json.*sweep: has no target/],
  ['search a.json --least gravty', /--least: .*Did you mean "gravity"/],
  ['fit a.json --observed bad.csv', /bad\.csv:3: y: /],
  ['fit a.json --observed two.csv', /two\.csv:3: .*more than one entity/],
  ['fit a.json --observed a.html --report a.html', /--report: a\.html is also read/],
])('%s is refused with one message', (words, message) => {
  const folder = folderWith({
    'a.json': sceneOf(),
    'a.html': 'tick,x,y,z\n1,0,4,0',
    'bad.csv': 'tick,x,y,z\n1,0,4,0\n2,0,high,0',
    'two.csv': 'tick,id,x,y,z\n1,0,0,4,0\n1,1,0,4,0',
  });
  const { status, stdout, stderr } = tickfall(words, folder);
  expect([status, stdout, stderr.trim().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]]);
});

test.skipIf(process.platform === 'win32')('Ctrl-C stops a fit, and leaves no report', async () => {
  const rows = Array.from({ length: 5000 }, (_, index) => ({ tick: 10 * index, x: index % 7, y: index % 5, z: 0 }));
  const folder = folderWith({ 'a.json': sceneOf(), 'a.csv': csvOf(rows) });
  const watcher = watch(folder);
  const words = 'fit a.json --observed a.csv --report a.html'.split(' ');
  const child = spawn(process.execPath, [COMMAND, ...words], { cwd: folder });
  // A fit tries its report's path just before it starts.
  await once(watcher, 'change');
  watcher.close();
  child.kill('SIGINT');
  const [[message], [status]] = await Promise.all([once(child.stderr, 'data'), once(child, 'close')]);
  expect([status, String(message), readdirSync(folder)]).toEqual([
    130,
    'tickfall: interrupted; nothing was written.\n',
    ['a.csv', 'a.json'],
  ]);
});
