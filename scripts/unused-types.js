// Most declarations cannot be reached from the package's entries, and they would take a megabyte of each install.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { filesIn } from './files-in.js';

export function removeUnusedTypes(dist) {
  const entries = ['index', 'node'].map((name) => `${dist}/src/${name}.d.ts`);
  const list = ['node_modules/typescript/bin/tsc', '--ignoreConfig', '--listFilesOnly', '--module', 'nodenext'];
  const listing = execFileSync(process.execPath, [...list, ...entries], { encoding: 'utf8' });
  const used = new Set(listing.split(/\r?\n/).map((file) => resolve(file)));
  for (const file of filesIn(dist)) if (file.endsWith('.d.ts') && !used.has(resolve(file))) rmSync(file);
}
