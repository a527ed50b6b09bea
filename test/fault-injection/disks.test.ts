// How Windows, exFAT and network drives behave, played by mocks of Node's file functions.
import fs, { readdirSync, readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { exportDatapack, exportView, runScenario, runSweep } from 'tickfall/node';
import { expect, onTestFinished, test, vi } from 'vitest';
import { PendingFile, writeWhole } from '../../dist/src/core/files/pending-file.js';
import { folderWith } from '../support/command.ts';
import { contentsOf, SCENE } from './support.ts';

/** `replacement` gets the real function, and then the arguments. */
function mock(name, replacement) {
  const real = fs[name];
  const spy = vi.spyOn(fs, name).mockImplementation((...values) => replacement(real, ...values));
  syncBuiltinESMExports();
  const restore = () => {
    spy.mockRestore();
    syncBuiltinESMExports();
  };
  onTestFinished(restore);
  return restore;
}

function failing(name, code, pattern) {
  return mock(name, (real, ...values) => {
    if (values.some((value) => pattern.test(value))) throw Object.assign(new Error(), { code });
    return real(...values);
  });
}

const keptIn = ({ message }) => [...message.matchAll(/kept as (.*?) for you/g)].map(([, path]) => readFileSync(path));

test.each([
  ['run', 'EBUSY', 'busy.csv', (out) => runScenario(SCENE, { out })],
  ['run', 'EACCES', 'busy.parquet', (trace) => runScenario(SCENE, { trace })],
  ['sweep', 'EPERM', 'busy.csv', (out) => runSweep(SCENE, { out, resume: true })],
  ['view', 'EBUSY', 'busy.html', (html) => exportView(join(folderWith({ 's.json': SCENE }), 's.json'), { html })],
  ['datapack', 'EPERM', 'busy.zip', (out) => exportDatapack(SCENE, { out })],
])('%s keeps and names its finished file if the rename gets %s', async (_, code, name, write) => {
  const folder = folderWith();
  const restore = failing('renameSync', code, /busy\.\w+$/);
  const kept = keptIn(await write(join(folder, name)).catch((error) => error));
  restore();
  await write(join(folder, name));
  expect(kept.map((bytes) => bytes.equals(readFileSync(join(folder, name))))).toEqual([true]);
});

test('an output that is open elsewhere stays as it was, and does not cost the other outputs', async () => {
  const folder = folderWith({ 'busy.csv': 'old', 'busy.html': 'old' });
  const at = (name) => join(folder, name);
  failing('renameSync', 'EBUSY', /busy\.\w+$/);
  const errors = [
    await runScenario(SCENE, { out: at('busy.csv'), trace: at('a.csv'), events: at('busy.jsonl') }).catch((e) => e),
    await runSweep(SCENE, { out: at('b.csv'), report: at('busy.html') }).catch((error) => error),
    await runSweep(SCENE, { out: at('busy.csv'), report: at('c.html') }).catch((error) => error),
  ];
  expect(errors.map((error) => keptIn(error).length)).toEqual([2, 1, 1]);
  expect(contentsOf(folder)).toMatchObject({
    'busy.csv': 'old',
    'busy.html': 'old',
    'a.csv': expect.stringMatching(/^tick,id/),
    'b.csv': expect.stringMatching(/^run,pitch/),
    'c.html': expect.stringContaining('</html>'),
    'busy.csv.journal': expect.stringContaining('fingerprint'),
  });
});

test('a journal that cannot be deleted does not fail a finished sweep', async () => {
  failing('rmSync', 'EBUSY', /journal$/);
  expect((await runSweep(SCENE, { out: join(folderWith(), 'rows.csv') })).rows).toBe(50);
});

let inode = 1n;
test.each([
  ['change at every look', () => inode++],
  ['are all the same', () => 7n],
  ['are 0', () => 0n],
])('where inode numbers %s, outputs are written, inputs spared and takeovers seen', async (_, nextInode) => {
  const folder = folderWith({
    's.json': { ...SCENE, entities: [SCENE.entities[0], { file: 'in.csv' }] },
    'in.csv': 'x,y,z\n0,5,0\n',
  });
  const at = (name) => join(folder, name);
  for (const name of ['statSync', 'fstatSync', 'lstatSync'])
    mock(name, (real, ...values) => {
      const stats = real(...values);
      return stats && Object.assign(stats, { ino: nextInode() });
    });
  for (let time = 0; time < 2; time++) {
    await runScenario(at('s.json'), { out: at('out.csv') });
    await runSweep(at('s.json'), { out: at('rows.csv') });
  }
  await expect(runScenario(at('s.json'), { out: at('in.csv') })).rejects.toThrow('is also read');

  const [first, second] = [0, 1].map(() => new PendingFile(at('shared.csv'), '.partial'));
  expect(() => first.write(Buffer.from('first'))).toThrow('has taken over');
  first.discard();
  second.write(Buffer.from('second'));
  second.commit();
  second.discard();
  expect(readFileSync(at('shared.csv'), 'utf8')).toBe('second');
  expect(readdirSync(folder).sort()).toEqual(['in.csv', 'out.csv', 'rows.csv', 's.json', 'shared.csv']);
});

test('a file of any length holds just what was written', () => {
  const path = join(folderWith(), 'file');
  for (let length = 0; length < 80; length++) {
    const bytes = Buffer.from(Array.from({ length }, (_, index) => index + 1));
    writeWhole(path, bytes);
    expect(readFileSync(path)).toEqual(bytes);
    const file = new PendingFile(path);
    for (let at = 0; at < length; at += 7) file.write(bytes.subarray(at, at + 7));
    file.commit();
    file.discard();
    expect(readFileSync(path)).toEqual(bytes);
  }
});
