// One stage of one case, in the working folder.
import assert from 'node:assert/strict';
import { Worker } from 'node:worker_threads';
import { LIMITS } from './table.js';

const CAP_BYTES = 4 * 2 ** 30;

// A limit on address space would stop WebAssembly, which reserves far more than it uses. So a thread watches.
const WATCHER = `setInterval(() => {
  if (process.memoryUsage.rss() <= ${CAP_BYTES}) return;
  require('node:fs').writeSync(2, 'Error: over the cap on memory');
  process.kill(process.pid, 'SIGKILL');
}, 20);`;
new Worker(WATCHER, { eval: true }).unref();

const [stage, name] = process.argv.slice(2);
const amount = Number(process.argv[4]);
const { most, refusal, prepare, use, gives = amount } = LIMITS[name];

if (stage === 'prepare') await prepare(amount);
else if (amount > most) await assert.rejects(async () => use(amount), { name: 'InputError', message: refusal });
else assert.deepEqual(await use(amount), gives);
console.log(`${process.uptime().toFixed(1)} s, ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`);
