// `npm run test:limits [word]`: each limit of docs/limits.md, at it and one past it, each in a process of its own.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LIMITS } from './table.js';

/** Only to end a hang. */
const CAP_SECONDS = 120;
/** What Node allows itself on a computer with 8 GB. */
const HEAP_MIB = 2048;
const CHILD = fileURLToPath(new URL('child.js', import.meta.url));

/** The last line that the child prints, or why there is none. */
function runStage(stage, name, amount, cwd) {
  const options = { cwd, encoding: 'utf8', timeout: CAP_SECONDS * 1000, killSignal: 'SIGKILL' };
  const words = [`--max-old-space-size=${HEAP_MIB}`, CHILD, stage, name, amount];
  const { status, signal, error, stdout, stderr } = spawnSync(process.execPath, words, options);
  if (status === 0) return { isRight: true, text: stdout.trim() };
  const reason = /^[\w ]*Error\b.*$/im.exec(stderr)?.[0] ?? signal;
  return { isRight: false, text: error ? `over ${CAP_SECONDS} s` : `${stdout.trim()} ${reason?.slice(0, 300)}` };
}

const words = process.argv.slice(2);
const chosen = Object.entries(LIMITS).filter(([name]) => words.length === 0 || words.some((w) => name.includes(w)));
let failures = 0;
for (const [name, { most, step = 1, refusal, prepare }] of chosen) {
  for (const amount of refusal ? [most, most + step] : [most]) {
    const folder = mkdtempSync(join(tmpdir(), 'tickfall limits '));
    const prepared = prepare && runStage('prepare', name, amount, folder);
    const { isRight, text } = prepared?.isRight === false ? prepared : runStage('use', name, amount, folder);
    rmSync(folder, { recursive: true });
    if (!isRight) failures++;
    console.log(`${isRight ? 'ok    ' : 'FAILED'} ${name}, ${amount > most ? 'past' : 'at'} ${most}: ${text}`);
  }
}
console.log(`${failures} failed, of ${chosen.length} limits.`);
process.exitCode = failures > 0 || chosen.length === 0 ? 1 : 0;
