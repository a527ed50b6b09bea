import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ParquetThread } from '../../dist/src/batch/sweep/parquet-job.js';
import { COMMAND, folderWith, ROOT } from '../support/command.ts';
import { ENDLESS, started, until } from '../support/sweeps.ts';
import { schematic } from './limits/big-files.js';
import { contentsOf, IS_WINDOWS, SCENE } from './support.ts';

const untilWriting = (folder) => until(() => expect(readdirSync(folder).join()).toContain('.partial'));
const runNode = (words, options) =>
  spawnSync(process.execPath, words, { encoding: 'utf8', timeout: 90_000, ...options });

test.each([
  ['run', 'kill', 'exited'],
  ['sweep', 'kill', 'exited'],
  ['run', 'start', 'exited'],
  ['sweep', 'memory', 'memory limit'],
])('%s ends with one message when a thread fails (%s), though others have work', (command, HARM, reason) => {
  const folder = folderWith({ 's.json': ENDLESS, 'out.csv': 'old' });
  const before = contentsOf(folder);
  const harm = ['--import', new URL('harm-threads.js', import.meta.url).href];
  const { status, stderr } = runNode([...harm, COMMAND, command, 's.json', '--threads', '2', '--out', 'out.csv'], {
    cwd: folder,
    env: { ...process.env, HARM },
  });
  expect(stderr).toMatch(new RegExp(`^tickfall: a worker thread failed: .*${reason}.* fewer threads\\.\n$`));
  expect([status, contentsOf(folder)]).toEqual([1, before]);
});

test('a table is refused, and not cut short, if the thread that encodes it ends while it is idle', async () => {
  const thread = await ParquetThread.start([{ name: 'run', kind: 'integer' }], () => {});
  onTestFinished(() => thread.stop());
  await thread.write(Float64Array.of(1, 2, 3));
  await thread.reply;
  await thread.pool.pool.threads[0].terminate();
  await expect(thread.finish()).rejects.toThrow('a worker thread failed');
});

describe.skipIf(IS_WINDOWS)('signals', () => {
  test.each([
    ['run s.json --threads 1 --out out.csv', ['SIGTERM'], 143],
    ['run s.json --threads 2 --out out.csv', ['SIGINT', 'SIGINT'], 130],
    ['sweep s.json --threads 2 --out out.csv', ['SIGHUP'], 129],
    ['sweep s.json --threads 2 --out out.parquet', ['SIGINT'], 130],
  ])('%s, stopped by %j, leaves the old file and no other', async (words, signals, status) => {
    const folder = folderWith({ 's.json': ENDLESS, 'out.csv': 'old' });
    const before = contentsOf(folder);
    const running = started(words, folder);
    await untilWriting(folder);
    for (const signal of signals) running.child.kill(signal);
    expect([await running.ended, contentsOf(folder)]).toEqual([status, before]);
    expect(running.output).toMatch(/^tickfall: interrupted; .*\n$/);
  });

  test('a second signal does not wait for the first, and leaves no file either', async () => {
    const folder = folderWith({ 's.json': ENDLESS });
    const running = started('run s.json --threads 2 --out out.csv', folder);
    await untilWriting(folder);
    // Both are then there before it can act on one.
    for (const signal of ['SIGSTOP', 'SIGINT', 'SIGTERM', 'SIGCONT']) running.child.kill(signal);
    expect([130, 143]).toContain(await running.ended);
    expect([running.output, readdirSync(folder)]).toEqual([
      'tickfall: interrupted; nothing was written.\n',
      ['s.json'],
    ]);
  });

  test('Ctrl-C stops inspect while it writes', async () => {
    const folder = folderWith({ 'map.schem': schematic([256, 128, 256]) });
    const running = started('inspect map.schem --blocks blocks.csv', folder);
    await untilWriting(folder);
    running.child.kill('SIGINT');
    expect([await running.ended, running.output, readdirSync(folder)]).toEqual([
      130,
      'tickfall: interrupted; nothing was written.\n',
      ['map.schem'],
    ]);
  });

  test('Ctrl-C while the input is read ends the process', async () => {
    const folder = folderWith();
    spawnSync('mkfifo', [join(folder, 's.json')]);
    const running = started('datapack s.json --out pack', folder);
    const pipe = await open(join(folder, 's.json'), 'w');
    onTestFinished(() => pipe.close());
    running.child.kill('SIGINT');
    expect([await running.ended, readdirSync(folder)]).toEqual(['SIGINT', ['s.json']]);
  });

  test('Ctrl-C while a pack is written lets it become whole', () => {
    const folder = folderWith({ 's.json': SCENE });
    const interrupt = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
      const { renameSync } = fs;
      fs.renameSync = (...paths) => { process.kill(process.pid, 'SIGINT'); renameSync(...paths); };
      syncBuiltinESMExports();`;
    const words = ['--import', `data:text/javascript,${encodeURIComponent(interrupt)}`, COMMAND, 'datapack', 's.json'];
    expect(runNode([...words, '--out', 'pack'], { cwd: folder }).status).toBe(0);
    expect(readdirSync(folder)).toEqual(['pack', 's.json']);
  });
});

test('a host that exits in the middle of a run is left no unfinished file', () => {
  const folder = folderWith();
  const script = `import { runScenario } from 'tickfall/node';
    await runScenario(${JSON.stringify(ENDLESS)}, { threads: 1, out: process.argv[1], onProgress: () => process.exit(7) });`;
  const { status } = runNode(['--input-type=module', '--eval', script, join(folder, 'out.csv')], { cwd: ROOT });
  expect([status, readdirSync(folder)]).toEqual([7, []]);
});

test.each([
  ['run s.json --out out.csv', 0, ['out.csv', 's.json']],
  ['run none.json', 2, ['s.json']],
])('with stdout and stderr closed, %s still has its status and its files', async (words, status, files) => {
  const folder = folderWith({ 's.json': SCENE });
  const child = spawn(process.execPath, [COMMAND, ...words.split(' ')], { cwd: folder });
  child.stdout.destroy();
  child.stderr.destroy();
  expect([(await once(child, 'close'))[0], readdirSync(folder)]).toEqual([status, files]);
});
