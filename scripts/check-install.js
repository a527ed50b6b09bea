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
import { promisify } from 'node:util';
import { build, preview } from 'vite';
import { launchChromium } from './chromium.js';

const MOST_INSTALL_BYTES = 30e6;

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SAMPLE = readFileSync(join(ROOT, 'README.md'), 'utf8').match(/```js\n([^`]+)```/)[1];
const NODE_SAMPLE = `import { type RunResult, runScenario } from 'tickfall/node';
const result: RunResult = await runScenario({ entities: [{ position: [0, 9, 0] }] }, { threads: 2 });
// @ts-expect-error: the types must be real ones.
result.hash.toFixed();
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

/** The library's own declarations are checked too, and the main entry's without Node's. */
function checkTypes(project) {
  writeFileSync(join(project, 'sample.ts'), SAMPLE);
  writeFileSync(join(project, 'batch.ts'), NODE_SAMPLE);
  const strictly = (...words) => runTool(project, 'tsc', '--noEmit', '--strict', '--target', 'es2023', ...words);
  strictly('--module', 'esnext', '--moduleResolution', 'bundler', 'sample.ts');
  strictly(
    '--module',
    'nodenext',
    '--lib',
    'es2022',
    '--types',
    'node',
    '--typeRoots',
    join(ROOT, 'node_modules/@types'),
    'sample.ts',
    'batch.ts',
  );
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
  await checkInBrowser(project, browser, lastLine);
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), 'tickfall-install-'));
try {
  // The install from git builds, which takes a minute, so the two go side by side.
  const sources = Object.entries({ git: gitUrlIn, tarball: tarballIn });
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
