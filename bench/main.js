// The figures of docs/performance.md. `npm run bench -- drag threads` runs just those parts.
// The part `workloads` takes --against FOLDER, --only TEXT and --rounds N. The part `tenfold` takes --rounds N.
// The part `soak` takes --ticks N.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { loadScenario } from 'tickfall/node';
import { seconds } from '../dist/src/cli/layout.js';
import { grouped } from '../dist/src/core/words.js';
import { shippedScenario } from '../dist/src/formats/scenario/shipped.js';
import { withEntityCount } from '../dist/src/tools/run/benchmark.js';
import { explosions } from './explosions.js';
import { gpu } from './gpu.js';
import { REGION, temporarySchematic } from './land.js';
import { edits, emptyWorlds, garbage, rollbacks, steps } from './live.js';
import { locality } from './locality.js';
import { interleaved, median, runner, runParts, speedUp, timing } from './measure.js';
import { crowds, fullArena, tenfold } from './pairs.js';
import { inArena, SCENES, SCOREBOARD, SWEPT } from './scenes.js';
import { soak } from './soak.js';
import { sweeps } from './sweeps.js';
import { walkers } from './walkers.js';
import { workloads } from './workloads.js';

const RULES = ['scoreboard', 'swept'];

async function arena(rule, entities) {
  return withEntityCount(await loadScenario(shippedScenario(`arena-${rule}`)), entities);
}

async function threads() {
  const counts = [...new Set([1, 2, availableParallelism()])];
  const rows = [['A million balls, 1,000 ticks', 'median', 'entity-ticks/s', 'times one thread']];
  for (const rule of RULES) {
    const scenario = await arena(rule, 1_000_000);
    const runs = Object.fromEntries(counts.map((count) => [count, runner(scenario, count)]));
    const times = await interleaved(7, runs);
    for (const count of counts) {
      const ratio = count === 1 ? '' : speedUp(times[1], times[count]);
      rows.push([`arena/${rule}, threads: ${count}`, ...timing(times[count], runs[count].awakeEntityTicks), ratio]);
    }
  }
  return rows;
}

async function drag() {
  const rows = [['65,536 balls, 1,000 ticks, drag 0.001', 'median', 'entity-ticks/s', 'share of the speed without']];
  for (const [rule, fields] of Object.entries({ scoreboard: SCOREBOARD, swept: SWEPT })) {
    const [plain, dragged] = [await inArena(fields)(65_536), await inArena({ ...fields, drag: 0.001 })(65_536)];
    const runs = { plain: runner(plain, 1), dragged: runner(dragged, 1) };
    const times = await interleaved(9, runs);
    const perTick = (name) => times[name].map((time) => time / runs[name].awakeEntityTicks);
    rows.push([
      `arena/${rule}`,
      ...timing(times.dragged, runs.dragged.awakeEntityTicks),
      speedUp(perTick('plain'), perTick('dragged')),
    ]);
  }
  return rows;
}

/** What the arena does not show. */
async function scenes() {
  const rows = [['Whole runs, one thread', 'entities', 'awake', 'median', 'entity-ticks/s']];
  for (const [name, [count, sceneOf]] of Object.entries(SCENES)) {
    const scenario = await sceneOf(count);
    const run = runner(scenario, 1);
    const times = (await interleaved(5, { run })).run;
    const awake = `${Number(((100 * run.awakeEntityTicks) / scenario.entityCount / scenario.ticks).toPrecision(2))}%`;
    rows.push([name, grouped(count), awake, ...timing(times, run.awakeEntityTicks)]);
  }
  return rows;
}

async function sizes() {
  const counts = [100_000, 1_000_000, 10_000_000];
  const rows = [['1,000 ticks, one thread: ns an entity-tick', ...counts.map(grouped)]];
  for (const rule of RULES) {
    const runs = [];
    for (const count of counts) runs.push(runner(await arena(rule, count), 1));
    const times = await interleaved(3, runs);
    rows.push([
      `arena/${rule}`,
      ...runs.map((run, index) => ((1e9 * median(times[index])) / run.awakeEntityTicks).toFixed(2)),
    ]);
  }
  return rows;
}

async function startUp() {
  const folder = mkdtempSync(join(tmpdir(), 'tickfall-bench-'));
  const timed = (words) => () => {
    const startedMs = performance.now();
    execFileSync(process.execPath, words, { cwd: folder });
    return (performance.now() - startedMs) / 1000;
  };
  try {
    writeFileSync(join(folder, 'ball.yaml'), 'world: { ground: 0 }\nentities: [{ position: [0, 10, 0] }]\n');
    const command = fileURLToPath(new URL('../bin/tickfall.js', import.meta.url));
    const { bare, ball } = await interleaved(21, {
      bare: timed(['-e', '0']),
      ball: timed([command, 'run', 'ball.yaml']),
    });
    return [
      ['A whole process', 'median', 'times as long'],
      ['node -e 0', seconds(median(bare))],
      ['run of one ball', seconds(median(ball)), speedUp(ball, bare)],
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function inOwnProcess(scenario, entities, ticks) {
  const script = fileURLToPath(new URL('peak-memory.js', import.meta.url));
  const run = JSON.parse(execFileSync(process.execPath, [script, JSON.stringify({ scenario, entities, ticks })]));
  return { ...run, peak: `${Math.round(run.peakBytes / 1e6)} MB` };
}

function memory() {
  const rows = RULES.map((rule) => {
    const run = inOwnProcess(shippedScenario(`arena-${rule}`), 1e7, 100);
    return [`arena/${rule}, threads: ${run.threads}`, seconds(run.simulateSeconds), run.peak];
  });
  return [['Ten million balls, 100 ticks', 'time', 'peak memory'], ...rows];
}

async function maps() {
  const load = (...files) => {
    const run = inOwnProcess(
      { world: { import: files.map((file) => ({ file, at: [0, 0, 0] })) }, entities: [{ position: [0, -9, 0] }] },
      1,
      1,
    );
    return [seconds(run.wholeSeconds), run.peak, String(run.sections)];
  };
  const air = await temporarySchematic([256, 256, 256], ['air'], new Int8Array(256 ** 3));
  const publicMaps = process.env.TICKFALL_MAPS ? ['sponge2-256cube.schem', REGION] : [];
  return [
    ['From a file to the first tick', 'time', 'peak memory', 'sections stored'],
    ['no map', ...load()],
    ['256 x 256 x 256 of air', ...load(air)],
    ...publicMaps.map((name) => [name, ...load(join(process.env.TICKFALL_MAPS, name))]),
  ];
}

const PARTS = {
  workloads,
  drag,
  threads,
  sizes,
  startUp,
  scenes,
  crowds,
  tenfold,
  fullArena,
  explosions,
  memory,
  maps,
  locality,
  steps,
  garbage,
  rollbacks,
  edits,
  emptyWorlds,
  walkers,
  soak,
  sweeps,
  gpu,
};
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    against: { type: 'string' },
    only: { type: 'string' },
    rounds: { type: 'string' },
    ticks: { type: 'string' },
  },
});
await runParts(PARTS, positionals, values);
