import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../support/command.ts';

const APP = `import { readFileSync, rmSync } from 'node:fs';
import { shippedFile } from './dist/src/core/shipped.js';
rmSync(shippedFile('node_modules'), { recursive: true });
console.log(JSON.parse(readFileSync(shippedFile('node_modules/piscina/package.json'))).name);`;

test('a bundle trusts no folder above it, unpacks again what was cleared away, and leaves nothing', async () => {
  const [folder, temporary] = [folderWith(), folderWith()];
  await build({ stdin: { contents: '' }, outfile: join(folder, 'bin/tickfall.js') });
  const outfile = join(folder, 'a/b/c/app.mjs');
  await build({ stdin: { contents: APP, resolveDir: ROOT }, outfile, bundle: true, platform: 'node', format: 'esm' });
  const env = { ...process.env, TMPDIR: temporary, TEMP: temporary };
  const output = execFileSync(process.execPath, [outfile], { env, encoding: 'utf8' });
  expect([output, readdirSync(temporary)]).toEqual(['piscina\n', []]);
});
