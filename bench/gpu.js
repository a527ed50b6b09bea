// The GPU back end beside the CPU's threads. On a software adapter it takes few balls, and shows only that this runs.
import { runScenario } from 'tickfall/node';
import { ChunkWorld } from '../dist/src/batch/chunk-world.js';
import { chunksOf } from '../dist/src/batch/job.js';
import { rate, seconds } from '../dist/src/cli/layout.js';
import { grouped } from '../dist/src/core/words.js';
import { Gpu } from '../dist/src/gpu/batch.js';
import { interleaved, median } from './measure.js';
import { inArena, SCOREBOARD, SWEPT } from './scenes.js';

/** Seconds for upload, ticks, the CPU's sample and read-back, with no overlap between chunks and without spawning. */
async function timeStepping(gpu, scenario) {
  let spentMs = 0;
  const open = async (_, stepper) => {
    const world = await ChunkWorld.create(scenario, () => {});
    return async (_chunk, pause) => {
      for (const chunk of chunksOf(scenario.entityCount, stepper.mostLanes)) {
        const span = world.load(chunk);
        const startedMs = performance.now();
        await stepper.step(world.simulation, { ...span, ticks: scenario.ticks, pause });
        spentMs += performance.now() - startedMs;
      }
    };
  };
  await gpu.runChunks({ open }, undefined, [{}]).next();
  return spentMs / 1000;
}

function timeWhole(scenario, backend, hashes) {
  return async () => {
    const startedMs = performance.now();
    if (hashes.add((await runScenario(scenario, { backend })).hash).size > 1) throw new Error('The back ends differ.');
    return (performance.now() - startedMs) / 1000;
  };
}

export async function gpu() {
  const opened = await Gpu.open().catch((error) => error);
  if (opened instanceof Error) return [[opened.problem ?? opened.message]];
  try {
    const count = opened.adapter.isSoftware ? 16_384 : 8_000_000;
    const rows = [
      [
        `${grouped(count)} balls, 1,000 ticks, ${opened.adapter.name}`,
        'stepping and transfers',
        'entity-ticks/s',
        'all of run',
        'on the CPU',
      ],
    ];
    for (const [rule, fields] of Object.entries({ scoreboard: SCOREBOARD, swept: SWEPT })) {
      const [scenario, hashes] = [await inArena(fields)(count), new Set()];
      const times = await interleaved(3, {
        stepping: () => timeStepping(opened, scenario),
        gpu: timeWhole(scenario, 'gpu', hashes),
        cpu: timeWhole(scenario, 'cpu', hashes),
      });
      const [stepping, onGpu, onCpu] = Object.values(times).map(median);
      rows.push([
        `arena/${rule}`,
        seconds(stepping),
        rate((count * scenario.ticks) / stepping),
        seconds(onGpu),
        seconds(onCpu),
      ]);
    }
    return rows;
  } finally {
    opened.close();
  }
}
