// Joins many modules into one script: for each page, and for each thing that starts a Node process or thread.

import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { build } from 'vite';

/** So three.js and Plot are no dependencies of the package. */
const PAGES = { viewer: 'src/viewer/page/main.ts', report: 'src/sweep/report/page/main.ts' };
const PAGES_FOLDER = 'dist/src/page-kit';

/**
 * Node takes longer to load their 400 modules than a small run takes. Each is replaced where it is. They are all
 * two folders deep in dist, like every module that finds a file by `import.meta.url`.
 */
const STARTERS = ['dist/src/cli/main.js', 'dist/src/run/worker.js', 'dist/src/sweep/worker.js'];
/** These load on demand, or know their own files. */
const LEFT_OUT = ['piscina', 'bullmq', 'ioredis', 'webgpu', /binary\.generated\.js$/];

async function bundle(options, more) {
  const [{ output }] = [
    await build({ configFile: false, logLevel: 'warn', build: { write: false, license: true, ...options }, ...more }),
  ].flat();
  const assetOf = (ending) => String(output.find(({ fileName }) => fileName.endsWith(ending)).source);
  return { chunks: output.filter(({ type }) => type === 'chunk'), licences: assetOf('license.md'), assetOf };
}

async function bundlePage([name, entry]) {
  const { chunks, licences, assetOf } = await bundle({ lib: { entry, name, formats: ['iife'] } });
  const script = `${chunks[0].code}\n/*\n${licences.replaceAll('*/', '* /')}*/\n`;
  // Either of these would end or confuse the <script> element that it goes into. They occur only in strings and patterns.
  writeFileSync(`${PAGES_FOLDER}/${name}.bundle.js`, script.replace(/<(?=\/script|!--)/gi, '\\x3c'));
  writeFileSync(`${PAGES_FOLDER}/${name}.bundle.css`, assetOf('.css'));
}

async function bundleStarter(entry) {
  const chunkFileNames = `${basename(entry, '.js')}.[name].js`;
  const rolldownOptions = { external: LEFT_OUT, output: { chunkFileNames } };
  const { chunks, licences } = await bundle(
    { ssr: entry, emitAssets: true, minify: true, rolldownOptions },
    { ssr: { noExternal: true } },
  );
  for (const { fileName, code } of chunks) writeFileSync(join(dirname(entry), fileName), code);
  writeFileSync(entry.replace(/js$/, 'licences.md'), licences);
}

export async function bundleAll() {
  mkdirSync(PAGES_FOLDER, { recursive: true });
  await Promise.all([...Object.entries(PAGES).map(bundlePage), ...STARTERS.map(bundleStarter)]);
}
