import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tickfall, tickfallJson } from '../support/command.ts';

test('the starter runs with no warning, its sweep has hits, and its schema line leads to the schema', () => {
  const folder = folderWith();
  expect(tickfallJson('init 场景.yml', folder)).toEqual({ file: '场景.yml' });
  expect(tickfallJson('run 场景.yml', folder)).toMatchObject({ warnings: [], states: { resting: 1001 } });
  expect(tickfallJson('sweep 场景.yml', folder).hits).toBeGreaterThan(0);
  const [, address] = readFileSync(join(folder, '场景.yml'), 'utf8').match(/^# yaml-language-server: \$schema=(\S+)\n/);
  expect(address.startsWith('file:') ? fileURLToPath(address) : resolve(folder, address)).toBe(
    join(ROOT, 'scenario.schema.json'),
  );
});

test.each([
  ['init', 'scenario.yaml exists already'],
  ['init new.json', 'End its name with .yaml'],
  ['init nowhere/new.yaml', 'its folder does not exist'],
])('%s is refused, and changes nothing', (words, message) => {
  const folder = folderWith({ 'scenario.yaml': 'mine' });
  expect(tickfall(words, folder)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect([readFileSync(join(folder, 'scenario.yaml'), 'utf8'), existsSync(join(folder, 'new.json'))]).toEqual([
    'mine',
    false,
  ]);
});
