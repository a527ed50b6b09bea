import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tickfall } from '../support/command.ts';

const PAGES = [
  'README.md',
  'examples/server/README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const matches = (pattern) =>
  PAGES.flatMap((page) =>
    [...readFileSync(join(ROOT, page), 'utf8').matchAll(pattern)].map(([, text]) => [page, text]),
  );

test.each(matches(/```js\n([^`]+)```/g))('a sample in %s runs', (_, code) => {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', code], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  expect([status, stderr, stdout]).toEqual([0, '', expect.stringMatching(/\d/)]);
  expect(stdout).not.toMatch(/undefined|NaN/);
});

test.each(matches(/^(?:npx )?tickfall (.+)$/gm))('in %s, tickfall %s works', (_, words) => {
  const folder = folderWith();
  cpSync(join(ROOT, 'scenarios'), join(folder, 'scenarios'), { recursive: true });
  // Serving goes on until it is stopped, so the same page is written to a file.
  expect(tickfall(/^view(?!.*--html)/.test(words) ? `${words} --html page.html` : words, folder)).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test('links lead to files', () => {
  const links = matches(/\]\((?!https?:)([^)#]+)/g);
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(links.filter(([page, link]) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
});
