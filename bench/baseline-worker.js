// The baseline at its best: its first call, on a thread of its own. Later calls are slower, and so is
// every typed array on a thread where a WebAssembly memory has grown.
import { parentPort, workerData } from 'node:worker_threads';
import { stepPlain } from './baseline.mjs';

const { balls, solid, ticks } = workerData;
const startedMs = performance.now();
stepPlain(balls, solid, ticks);
parentPort.postMessage({ balls, seconds: (performance.now() - startedMs) / 1000 });
