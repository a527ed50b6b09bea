import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const COMMAND = join(ROOT, 'bin/tickfall.js');

/** A new folder with these files, gone when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tickfall test '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
  }
  return folder;
}

/** Runs the built command. `words` are split at spaces. */
export function tickfall(words, cwd = ROOT, command = COMMAND) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [command, ...words.split(' ').filter(Boolean)], {
    cwd,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}

export function tickfallJson(words, cwd) {
  const { stdout, stderr } = tickfall(`${words} --json`, cwd);
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** For tables with no quoted cell. */
export function readCsv(...path) {
  const [header, ...rows] = readFileSync(join(...path), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index]])));
}
