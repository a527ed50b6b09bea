// Every page is followed from top to bottom, in a folder of its own where tickfall is installed.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, ROOT, tickfall } from '../support/command.ts';

const PAGES = [
  'README.md',
  'README.zh-CN.md',
  'examples/server/README.md',
  'examples/flying-squid/README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');
const squeezed = (text) => text.replace(/ +/g, ' ').trim();

function node(words, cwd) {
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { cwd, encoding: 'utf8' });
  return { status, stdout, stderr };
}

/** Nothing for a command that is npm's. */
function runLine(line, folder) {
  const [program, ...words] = line.replace(/^npx /, '').split(' ');
  if (program === 'npm') return undefined;
  if (program === 'cp') return cpSync(...words.map((path) => join(folder, path)));
  if (program === 'node') return node(words, folder);
  expect(program).toBe('tickfall');
  // Serving goes on until it is stopped, so the same page is written to a file.
  return tickfall(
    words.join(' ') + (words[0] === 'view' && !words.includes('--html') ? ' --html page.html' : ''),
    folder,
  );
}

/**
 * A block whose first line is a comment with a file's name is saved as that. Other JavaScript is run, and so are shell blocks.
 * In a guide, a text block is part of what the last command printed.
 */
function follow(page, folder) {
  let [printed, checks] = ['', 0];
  const expectDone = (what, result) => {
    expect(result, what).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(/\w/) });
    expect(result.stdout, what).not.toMatch(/undefined|NaN/);
    [printed, checks] = [result.stdout, checks + 1];
  };
  for (const [, language, code] of textOf(page).matchAll(/^```(\w+)\n(.*?)^```/gms)) {
    const [name, lines] = [code.match(/^(?:#|\/\/) (\w+\.\w+)\n/)?.[1], code.trimEnd().split('\n')];
    if (name) writeFileSync(join(folder, name), code);
    else if (language === 'js') expectDone(code, node(['--input-type=module', '--eval', code], folder));
    else if (language === 'text' && page.includes('guides'))
      for (const line of lines) expect(squeezed(printed)).toContain(squeezed(line));
    else if (language === 'sh')
      for (const line of lines) {
        const result = runLine(line, folder);
        if (result) expectDone(line, result);
      }
  }
  return checks;
}

test.each(PAGES.filter((page) => /^```js$|^```sh\n[^`]*tickfall /m.test(textOf(page))))(
  'the commands and samples of %s work',
  (page) => {
    const folder = folderWith();
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(ROOT, join(folder, 'node_modules/tickfall'), 'junction');
    symlinkSync(join(ROOT, 'node_modules/bitecs'), join(folder, 'node_modules/bitecs'), 'junction');
    // The guides are for a stranger's folder, and the other pages for a clone.
    if (!page.includes('guides')) cpSync(join(ROOT, 'scenarios'), join(folder, 'scenarios'), { recursive: true });
    expect(follow(page, folder)).toBeGreaterThan(0);
  },
);

test('links lead to files, and to their headings', () => {
  const anchorOf = ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const links = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)/g)].map(([, file, anchor]) => [
      file ? join(dirname(page), file) : page,
      anchor,
    ]),
  );
  expect(links.length).toBeGreaterThan(PAGES.length);
  const leads = ([file, anchor]) =>
    existsSync(join(ROOT, file)) &&
    (!anchor || [...textOf(file).matchAll(/^#+ (.+)/gm)].map(anchorOf).includes(anchor));
  expect(links.filter((link) => !leads(link))).toEqual([]);
});
