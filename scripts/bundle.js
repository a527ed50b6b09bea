// Joins many modules into one script: for each page, and for each thing that starts a Node process or thread.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, posix } from 'node:path';
import { deflateSync } from 'node:zlib';
import { build } from 'vite';
import { filesIn } from './files-in.js';

/** So three.js and Plot are no dependencies of the package. */
const PAGES = { viewer: 'src/tools/viewer/page/main.ts', report: 'src/tools/reports/page/main.ts' };
const PAGES_FOLDER = 'src/tools/page-kit';

/**
 * Node takes longer to load their 400 modules than a small run takes. Each is replaced where it is. They are all
 * two folders deep in dist, like every module that finds a file by `import.meta.url`.
 */
const COMMAND = 'src/cli/main.js';
const WORKERS = ['src/batch/run-thread.js', 'src/batch/sweep-thread.js', 'src/batch/parquet-thread.js'];
const KERNEL = /binary\.generated\.js$/;
/** Piscina knows its own files, and all bundles share one kernel. */
const LEFT_OUT = ['piscina', KERNEL];

/** What a user's bundle takes along, besides the scripts of threads and pages. */
const SHIPPED = ['package.json', 'scenario.schema.json', 'scenarios', 'shaders'];
const PACKED_COPY = 'src/core/packed-copy.js';

async function bundle(options, more) {
  const [{ output }] = [
    await build({ configFile: false, logLevel: 'warn', build: { write: false, license: true, ...options }, ...more }),
  ].flat();
  const assetOf = (ending) => String(output.find(({ fileName }) => fileName.endsWith(ending)).source);
  return { chunks: output.filter(({ type }) => type === 'chunk'), licences: assetOf('license.md'), assetOf };
}

/** Returns the paths that it wrote, as `bundleStarter` does. */
async function bundlePage(dist, [name, entry]) {
  const { chunks, licences, assetOf } = await bundle({ lib: { entry, name, formats: ['iife'] } });
  const script = `${chunks[0].code}\n/*\n${licences.replaceAll('*/', '* /')}*/\n`;
  const stem = `${dist}/${PAGES_FOLDER}/${name}.bundle`;
  // Either of these would end or confuse the <script> element that it goes into. They occur only in strings and patterns.
  writeFileSync(`${stem}.js`, script.replace(/<(?=\/script|!--)/gi, '\\x3c'));
  writeFileSync(`${stem}.css`, assetOf('.css'));
  return [`${stem}.js`, `${stem}.css`];
}

async function bundleStarter(entry) {
  const chunkFileNames = `${basename(entry, '.js')}.[name].js`;
  const rolldownOptions = { external: LEFT_OUT, output: { chunkFileNames } };
  const { chunks, licences } = await bundle(
    { ssr: entry, emitAssets: true, minify: true, rolldownOptions },
    { ssr: { noExternal: true } },
  );
  const files = chunks.map(({ fileName, code }) => [`${dirname(entry)}/${fileName}`, code]);
  files.push([entry.replace(/js$/, 'licences.md'), licences]);
  for (const [path, text] of files) writeFileSync(path, text);
  return files.map(([path]) => path);
}

/** In Node, yaml is CommonJS that calls `require`, which fails in a user's ES bundle. Its build for browsers does not. */
async function includeYaml(dist) {
  const { chunks, licences } = await bundle({
    lib: { entry: 'node_modules/yaml/browser/index.js', formats: ['es'] },
    minify: false,
  });
  for (const file of filesIn(dist).filter((each) => each.endsWith('.js'))) {
    const [code, path] = [readFileSync(file, 'utf8'), posix.relative(dirname(file), `${dist}/yaml.js`)];
    if (code.includes(" from 'yaml'")) writeFileSync(file, code.replaceAll(" from 'yaml'", ` from '${path}'`));
  }
  writeFileSync(`${dist}/yaml.js`, `${chunks[0].code}\n/*\n${licences}*/\n`);
}

/** `built` are files in `dist`, which has another name until the build is done. */
function writePackedCopy(dist, built) {
  const piscina = filesIn('node_modules/piscina').filter((file) =>
    /piscina\/(dist\/.*\.m?js|package\.json|LICENSE)$/.test(file),
  );
  const files = [
    ...built,
    ...filesIn(dist).filter((file) => KERNEL.test(file)),
    ...SHIPPED.flatMap(filesIn),
    ...piscina,
  ];
  const entries = files.map((file) => [file.replace(dist, 'dist'), readFileSync(file, 'latin1')]);
  const packed = deflateSync(JSON.stringify(Object.fromEntries(entries))).toString('base64');
  writeFileSync(`${dist}/${PACKED_COPY}`, `export const PACKED_COPY = '${packed}';\n`);
}

/** Works on the compiler's output in the folder `dist`. */
export async function bundleAll(dist) {
  mkdirSync(`${dist}/${PAGES_FOLDER}`, { recursive: true });
  const [, ...built] = await Promise.all([
    ...[COMMAND, ...WORKERS].map((entry) => bundleStarter(`${dist}/${entry}`)),
    ...Object.entries(PAGES).map((page) => bundlePage(dist, page)),
  ]);
  await includeYaml(dist);
  writePackedCopy(dist, built.flat());
}
