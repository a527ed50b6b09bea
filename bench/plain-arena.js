// Runs baseline.mjs from the very start that a run of the scenario has.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Column } from '../dist/assembly/contract/entity.js';
import { ChunkWorld } from '../dist/src/batch/chunk-world.js';
import { scheduleOf } from '../dist/src/run/schedule.js';
import { VoxelGrid } from '../dist/src/voxels/grid.js';

const COLUMNS = {
  x: Column.X,
  y: Column.Y,
  z: Column.Z,
  vx: Column.VelocityX,
  vy: Column.VelocityY,
  vz: Column.VelocityZ,
  ay: Column.AccelerationY,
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

/** Seconds. Throws unless the baseline ends on the kernel's integers, so that both did the same work. */
export async function timeBaseline({ start, end, solid, ticks }) {
  const worker = new Worker(new URL('./baseline-worker.js', import.meta.url), {
    workerData: { balls: start, solid, ticks },
  });
  const [{ balls, seconds }] = await once(worker, 'message');
  for (const [name, values] of Object.entries(balls)) {
    if (values.some((value, index) => value !== end[name][index]))
      throw new Error(`The baseline and the kernel differ in ${name}.`);
  }
  return seconds;
}
