// Builds dist/, unless it is up to date. The new one is made beside it, so a build that is stopped leaves the old one whole.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { filesIn } from './files-in.js';
import { removeUnusedTypes } from './unused-types.js';

const SCHEMA = 'scenario.schema.json';
const STAMP = 'dist/.stamp';
const INPUTS = ['src', 'assembly', 'shaders', 'scenarios', 'scripts', ...readdirSync('.').filter(isSettings).sort()];
const OUTPUTS = ['dist', SCHEMA, 'src/engine/kernel/binary.generated.ts', 'assembly/abi/columns.generated.ts'];
/** A build's own folders have this name, and then the id of its process. */
const WORK_PREFIX = '.build-';

function isSettings(name) {
  return /^(package|tsconfig|asconfig).*\.json$/.test(name);
}

/** It goes by contents, since git and editors change the times of files that they leave as they were. */
function digestOf(paths, leftOut) {
  const hash = createHash('sha256');
  for (const file of paths.flatMap(filesIn))
    if (!leftOut.includes(file)) hash.update(`\0${file}\0`).update(readFileSync(file));
  return hash.digest('hex');
}

/** npx hides what a build prints, so then it goes straight to the terminal, if there is one. */
function say(text) {
  console.error(text);
  if (process.env.npm_command !== 'exec' || process.stderr.isTTY) return;
  try {
    writeFileSync(process.platform === 'win32' ? '\\\\.\\CONOUT$' : '/dev/tty', `${text}\n`, { flag: 'r+' });
  } catch {}
}

function isRunning(processId) {
  try {
    return process.kill(processId, 0);
  } catch {
    return false;
  }
}

/** Removes the folders of this build, and of any that was stopped. */
function removeWorkFolders() {
  for (const name of readdirSync('.').filter((each) => each.startsWith(WORK_PREFIX))) {
    const processId = Number.parseInt(name.slice(WORK_PREFIX.length), 10);
    if (processId === process.pid || !isRunning(processId)) rmSync(name, { recursive: true, force: true });
  }
}

function replaceDist(fresh) {
  // With a listener, a signal cannot end the process between the two renames.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  const old = `${fresh}-old`;
  if (existsSync('dist')) renameSync('dist', old);
  try {
    renameSync(fresh, 'dist');
  } catch (error) {
    if (existsSync(old)) renameSync(old, 'dist');
    throw error;
  }
}

async function build(fresh) {
  // These take a second to load, which a build that is up to date should not wait for.
  const [{ buildKernel }, { bundleAll }] = await Promise.all([import('./build-kernel.js'), import('./bundle.js')]);
  await buildKernel(fresh);
  const compile = ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json', '--outDir', fresh];
  execFileSync(process.execPath, compile, { stdio: 'inherit' });
  removeUnusedTypes(fresh);
  const { scenarioJsonSchema } = await import(`../${fresh}/src/formats/scenario/schema.js`);
  writeFileSync(`${fresh}/${SCHEMA}`, `${JSON.stringify(scenarioJsonSchema(), null, 2)}\n`);
  renameSync(`${fresh}/${SCHEMA}`, SCHEMA);
  await bundleAll(fresh);
  replaceDist(fresh);
}

const inputs = `${digestOf(INPUTS, OUTPUTS)} ${process.argv.slice(2).join(' ')}`;
const stamp = () => `${inputs}\n${digestOf(OUTPUTS, [STAMP])}\n`;
removeWorkFolders();
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== stamp()) {
  say('Building tickfall, which takes about half a minute.');
  try {
    await build(WORK_PREFIX + process.pid);
    writeFileSync(STAMP, stamp());
  } finally {
    removeWorkFolders();
  }
}
