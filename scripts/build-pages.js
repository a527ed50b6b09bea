// Bundles each page into one script, so that three.js and Plot are no dependencies of the package.
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'vite';

const ENTRIES = { viewer: 'src/viewer/page/main.ts', report: 'src/sweep/report/page/main.ts' };
const FOLDER = 'dist/src/pages';

async function buildPage([name, entry]) {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, license: true, lib: { entry, name, formats: ['iife'] } },
  });
  const { code } = output.find(({ type }) => type === 'chunk');
  const assetOf = (ending) => String(output.find(({ fileName }) => fileName.endsWith(ending)).source);
  const licences = assetOf('license.md').replaceAll('*/', '* /');
  // Either of these would end or confuse the <script> element that it goes into. They occur only in strings and patterns.
  const script = `${code}\n/*\n${licences}*/\n`.replace(/<(?=\/script|!--)/gi, '\\x3c');
  writeFileSync(`${FOLDER}/${name}.bundle.js`, script);
  writeFileSync(`${FOLDER}/${name}.bundle.css`, assetOf('.css'));
}

export async function buildPages() {
  mkdirSync(FOLDER, { recursive: true });
  await Promise.all(Object.entries(ENTRIES).map(buildPage));
}
