// Installs tickfall as a stranger would, from a tarball of the current build and from a git URL, each in an empty
// folder outside the checkout, and uses it there. It needs git, the registry and Chromium.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import { build as esbuild } from 'esbuild';
import { build, preview } from 'vite';
import { launchChromium } from './chromium.js';

const MOST_INSTALL_BYTES = 30e6;

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SAMPLE = readFileSync(join(ROOT, 'README.md'), 'utf8').match(/```js\n([^`]+)```/)[1];
const NODE_SAMPLE = `import { type RunResult, runScenario } from 'tickfall/node';
const result: Promise<RunResult> = runScenario({ entities: [{ position: [0, 9, 0] }] }, { threads: 2 });
// @ts-expect-error: the types must be real ones.
result.then(({ hash }) => hash.toFixed());
`;

const EVENT_SAMPLE = `import type { WorldEvent } from 'tickfall';
type EventOf<Type> = Extract<WorldEvent, { type: Type }>;
type Unmatched = { [Type in WorldEvent['type']]: [EventOf<Type>] extends [never] ? Type : never }[WorldEvent['type']];
export const isEveryTypeMatched: [Unmatched] extends [never] ? true : false = true;
export const sensorOf = (event: EventOf<'enter'>): ['enter', string] => [event.type, event.sensor];
`;
/** It uses all that the library loads by name: every kind of thread, a shipped scenario, both pages and the queue. */
const BUNDLE_SAMPLE = `import { InputError } from 'tickfall';
import { exportView, initScenario, runScenario, runSweep, runWorker } from 'tickfall/node';
initScenario('bundled.yaml').then(async ({ file }) => {
  const run = await runScenario(file, { threads: 2 });
  const sweep = await runSweep(file, { threads: 2, out: 'bundled.parquet', report: 'bundled.html' });
  const { bytes } = await exportView(file, { html: 'bundled-view.html' });
  const refusal = await runWorker({ redis: 'redis://127.0.0.1:0' }).catch((error) => error instanceof InputError && error.message);
  console.log(JSON.stringify([run.threads, run.hash, sweep.hits, bytes > 1e6, refusal]));
});
`;

const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
const runTool = (cwd, name, ...words) => run(cwd, join(ROOT, 'node_modules/.bin', name), ...words);

function tarballIn(folder) {
  run(ROOT, 'npm', 'pack', '--ignore-scripts', '--pack-destination', folder);
  const tarball = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.tgz')),
  );
  runTool(ROOT, 'publint', 'run', tarball, '--strict');
  return tarball;
}

/** Of the working tree, so that it also checks what is not committed yet. */
function gitUrlIn(folder) {
  const repository = join(folder, 'repository');
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), join(repository, file));
  const git = (...words) => run(repository, 'git', '-c', 'user.name=tickfall', '-c', 'user.email=', ...words);
  git('init');
  git('add', '--all');
  git('commit', '--no-gpg-sign', '--message', 'The working tree');
  // Git for Windows turns line endings into CRLF by default.
  git('clone', '--config', 'core.autocrlf=true', '.', '../clone');
  assert.doesNotMatch(run(join(folder, 'clone'), 'git', 'ls-files', '--eol'), /w\/(crlf|mixed)/);
  return `git+${pathToFileURL(repository)}`;
}

/** On disk, where a small file takes a whole block. */
function bytesIn(folder) {
  return readdirSync(folder, { recursive: true }).reduce(
    (sum, name) => sum + 512 * lstatSync(join(folder, name)).blocks,
    0,
  );
}

function checkCommand(project) {
  const tickfall = (...words) => JSON.parse(run(project, 'npx', '--no', 'tickfall', ...words, '--json'));
  const { file } = tickfall('init');
  assert(existsSync(join(project, readFileSync(join(project, file), 'utf8').match(/\$schema=(\S+)/)[1])));
  const [alone, threaded] = ['1', '2'].map((threads) => tickfall('run', file, '--threads', threads));
  assert.deepEqual([threaded.threads, threaded.hash, threaded.verify.failures], [2, alone.hash, 0]);
  assert(tickfall('sweep', file, '--out', 'throws.parquet', '--report', 'throws.html').hits > 0);
  assert(tickfall('view', file, '--html', 'view.html').bytes > 1e6);
}

/** Each bundle runs in a folder of its own, with no node_modules in or above it. */
async function checkBundles(project) {
  writeFileSync(join(project, 'app.js'), BUNDLE_SAMPLE);
  const outputs = [];
  for (const [format, name] of Object.entries({ esm: 'app.mjs', cjs: 'app.cjs' })) {
    const away = `${project} ${format}`;
    const options = { bundle: true, platform: 'node', format, outfile: join(away, name) };
    const { warnings } = await esbuild({ entryPoints: [join(project, 'app.js')], ...options });
    assert.deepEqual(warnings, []);
    outputs.push(run(away, process.execPath, name));
  }
  const unbundled = run(project, process.execPath, 'app.js');
  assert.match(unbundled, /^\[2,.*,true,.*npm install bullmq ioredis/);
  assert.deepEqual(outputs, [unbundled, unbundled]);
}

/** The library's own declarations are checked too, and the main entry's without Node's. */
function checkTypes(project) {
  const samples = { 'sample.ts': SAMPLE, 'events.ts': EVENT_SAMPLE, 'batch.ts': NODE_SAMPLE };
  for (const [name, text] of Object.entries(samples)) writeFileSync(join(project, name), text);
  const strictly = (flags, ...more) =>
    runTool(project, 'tsc', ...`--noEmit --strict --target es2023 ${flags}`.split(' '), ...more);
  const withNode = ['--lib', 'es2022', '--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
  strictly('--module esnext --moduleResolution bundler sample.ts');
  strictly('--module nodenext sample.ts batch.ts', ...withNode);
  // Up to TypeScript 5, commonjs means this resolution, which does not read a package's exports.
  strictly('--module commonjs --moduleResolution node10 --ignoreDeprecations 6.0 events.ts batch.ts', ...withNode);
  run(project, process.execPath, '--input-type=commonjs', '--eval', "require('tickfall'), require('tickfall/node')");
}

/** The sample's last line has the world's hash. */
async function checkInBrowser(project, browser, lastLine) {
  writeFileSync(join(project, 'index.html'), '<script type="module" src="sample.js"></script>');
  await build({ root: project, logLevel: 'error' });
  const server = await preview({ root: project, preview: { host: '127.0.0.1', port: 0 } });
  try {
    const page = await browser.newPage();
    const hash = lastLine.match(/[0-9a-f]{16}/)[0];
    const printed = page.waitForEvent('console', (message) => message.text().includes(hash));
    await Promise.all([printed, page.goto(server.resolvedUrls.local[0])]);
  } finally {
    await server.close();
  }
}

async function install(project, source) {
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await promisify(execFile)('npm', ['install', '--prefer-offline', '--no-audit', source], { cwd: project });
}

async function check(project, browser) {
  const bytes = bytesIn(join(project, 'node_modules'));
  assert(bytes < MOST_INSTALL_BYTES, `the install takes ${bytes} bytes`);
  checkCommand(project);
  writeFileSync(join(project, 'sample.js'), SAMPLE);
  const lastLine = run(project, process.execPath, 'sample.js').trim().split('\n').at(-1);
  checkTypes(project);
  await checkBundles(project);
  await checkInBrowser(project, browser, lastLine);
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

const { 'skip-git': skipsGit } = parseArgs({ options: { 'skip-git': { type: 'boolean' } } }).values;
const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), 'tickfall-install-'));
try {
  // The install from git builds, which takes a minute, so the two go side by side.
  const sources = Object.entries({ ...(!skipsGit && { git: gitUrlIn }), tarball: tarballIn });
  const outcomes = await Promise.allSettled(
    sources.map(async ([name, sourceIn]) => {
      const project = join(folder, `${name} 项目`);
      await install(project, sourceIn(folder));
      console.log(`From ${name}: it works, and takes ${await check(project, browser)}.`);
    }),
  );
  for (const { status, reason } of outcomes) if (status === 'rejected') throw reason;
} catch (error) {
  console.error(error.stdout ?? '');
  throw error;
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
