// Runs the plain loops, in JavaScript and in C, from the very start that a run of the scenario has.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { scheduleOf } from '../dist/src/batch/run/schedule.js';
import { ChunkWorld } from '../dist/src/engine/simulation/chunk-world.js';
import { VoxelGrid } from '../dist/src/engine/voxels/grid.js';

const COLUMNS = {
  x: 'x',
  y: 'y',
  z: 'z',
  vx: 'velocityX',
  vy: 'velocityY',
  vz: 'velocityZ',
  ay: 'accelerationY',
};
const ARENA_CELLS = 128 * 64 * 128;

function copyOf({ store }, { firstSlot, count }) {
  return Object.fromEntries(
    Object.entries(COLUMNS).map(([name, column]) => [name, store.columns[column].slice(firstSlot, firstSlot + count)]),
  );
}

/** The balls before and after the kernel has run them, and the arena as the baseline indexes it. */
export async function plainArena(scenario) {
  const world = await ChunkWorld.create(scenario, () => {});
  const span = world.load({ firstId: 0, count: scenario.entityCount });
  const start = copyOf(world.simulation, span);
  world.simulation.step(scenario.ticks);
  const grid = new VoxelGrid(scenario.terrain.grid);
  const solid = Uint8Array.from({ length: ARENA_CELLS }, (_, index) =>
    grid.blockAt([index & 127, index >> 14, (index >> 7) & 127]),
  );
  return { start, end: copyOf(world.simulation, span), solid, ticks: scenario.ticks };
}

/** Seconds spent stepping, as the baseline is timed: in chunks as a run does it, and from a cold cache. */
export async function timeStepping(scenario) {
  const world = await ChunkWorld.create(scenario, () => {});
  let spentMs = 0;
  for (const chunk of scheduleOf({ scenario, tables: [] }, { threads: 1 }).chunks) {
    world.load(chunk);
    const startedMs = performance.now();
    world.simulation.step(scenario.ticks);
    spentMs += performance.now() - startedMs;
  }
  return spentMs / 1000;
}

/** So that both are known to have done the same work. */
function checkEnd(balls, end) {
  for (const [name, values] of Object.entries(balls)) {
    if (values.some((value, index) => value !== end[name][index]))
      throw new Error(`A plain loop and the kernel differ in ${name}.`);
  }
}

/** Seconds, at its best: a first call on a fresh thread. */
export async function timeBaseline({ start, end, solid, ticks }) {
  const worker = new Worker(new URL('./baseline-worker.js', import.meta.url), {
    workerData: { balls: start, solid, ticks },
  });
  const [{ balls, seconds }] = await once(worker, 'message');
  checkEnd(balls, end);
  return seconds;
}

/** Compiles peers/loop.c into `folder`, and returns what times it. Nothing if there is no compiler. */
export function compileLoop(folder) {
  const [source, program] = [fileURLToPath(new URL('peers/loop.c', import.meta.url)), join(folder, 'loop')];
  if (
    spawnSync(process.env.CC ?? 'cc', ['-O3', '-march=native', '-o', program, source], { stdio: 'inherit' }).status !==
    0
  )
    return undefined;
  return ({ start, end, solid, ticks }) => {
    const count = start.x.length;
    const input = Buffer.concat([...Object.values(start), solid].map(({ buffer }) => new Uint8Array(buffer)));
    const { stdout, stderr, status } = spawnSync(program, [count, ticks], { input, maxBuffer: Infinity });
    if (status !== 0) throw new Error('The C loop failed.');
    const { buffer } = new Uint8Array(stdout);
    checkEnd(
      Object.fromEntries(
        Object.keys(start).map((name, index) => [name, new Int32Array(buffer, 4 * index * count, count)]),
      ),
      end,
    );
    return Number(stderr);
  };
}
