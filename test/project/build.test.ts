// The real scripts/build.js, in a small project whose compilers are quick stand-ins.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { contentsOf } from '../fault-injection/support.ts';
import { folderWith, ROOT } from '../support/command.ts';

const step = (name) =>
  `export function ${name}() { if (process.env.KILL_IN === '${name}') process.kill(process.pid, 'SIGKILL'); }`;

function project() {
  const folder = folderWith({ 'package.json': { type: 'module' } });
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  cpSync(join(ROOT, 'scripts'), join(folder, 'scripts'), { recursive: true });
  write('scripts/build-kernel.js', step('buildKernel'));
  write('scripts/bundle.js', step('bundleAll'));
  write('scripts/unused-types.js', step('removeUnusedTypes'));
  write('src/formats/scenario/schema.js', 'export const scenarioJsonSchema = () => ({});');
  write(
    'node_modules/typescript/bin/tsc',
    "require('fs').cpSync('src', process.argv.at(-1) + '/src', { recursive: true });",
  );
  const build = (words = [], env = {}) =>
    spawnSync(process.execPath, ['scripts/build.js', ...words], {
      cwd: folder,
      encoding: 'utf8',
      env: { ...process.env, npm_command: 'run', ...env },
    }).stderr;
  return { folder, write, build };
}

const BUILDING = expect.stringMatching(/^Building tickfall.*\n$/);

test('a build runs, and says so, only when a source, a flag or an output has changed', () => {
  const { folder, write, build } = project();
  const changes = [
    () => {},
    () => write('assembly/new/folder/file.ts', ''),
    () => write('tsconfig.json', '{}'),
    () => rmSync(join(folder, 'dist/src/formats/scenario/schema.js')),
  ];
  for (const change of changes) {
    change();
    expect([build(), build()]).toEqual([BUILDING, '']);
  }
  expect([build(['--debug']), build(['--debug']), build()]).toEqual([BUILDING, '', BUILDING]);
});

test.each(['buildKernel', 'bundleAll'])('a build that is killed in %s leaves the old one whole', (name) => {
  const { folder, write, build } = project();
  build();
  const [names, before] = [readdirSync(folder), contentsOf(join(folder, 'dist'))];
  write('src/new.js', 'new');
  build([], { KILL_IN: name });
  expect(contentsOf(join(folder, 'dist'))).toEqual(before);
  expect([build(), readdirSync(folder)]).toEqual([BUILDING, names]);
  expect(contentsOf(join(folder, 'dist'))[join('src/new.js')]).toBe('new');
});
