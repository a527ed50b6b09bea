// The figures of docs/performance.md. `npm run bench -- baseline threads` runs just those parts.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Int16, Int32, write } from 'nbtify';
import { createWorld } from 'tickfall';
import { loadScenario } from 'tickfall/node';
import { seconds, table } from '../dist/src/cli/layout.js';
import { shippedScenario, thisMachine, withEntityCount } from '../dist/src/run/benchmark.js';
import { edits, emptyWorlds, rollbacks, steps } from './live.js';
import { interleaved, median, runner, speedUp, timing } from './measure.js';
import { ARENA_FILE, crowds, fullArena, havok } from './pairs.js';
import { plainArena, timeBaseline, timeStepping } from './plain-arena.js';
import { sweeps } from './sweeps.js';

const RULES = ['scoreboard', 'swept'];

async function arena(rule, entities) {
  return withEntityCount(await loadScenario(shippedScenario(`arena-${rule}`)), entities);
}

async function baseline() {
  const scenarios = await Promise.all(RULES.map((rule) => arena(rule, 65_536)));
  const plain = await plainArena(scenarios[0]);
  const contenders = { 'baseline.mjs': () => timeBaseline(plain) };
  const awakeEntityTicks = { 'baseline.mjs': scenarios[0].entityCount * plain.ticks };
  for (const [index, scenario] of scenarios.entries()) {
    const ways = { stepping: () => timeStepping(scenario), 'whole run': runner(scenario, 1) };
    await ways['whole run']();
    for (const [way, run] of Object.entries(ways)) {
      contenders[`arena/${RULES[index]}, ${way}`] = run;
      awakeEntityTicks[`arena/${RULES[index]}, ${way}`] = ways['whole run'].awakeEntityTicks;
    }
  }
  const times = await interleaved(15, contenders);
  const rows = Object.entries(times).map(([name, each], index) => [
    name,
    ...timing(each, awakeEntityTicks[name]),
    index === 0 ? '' : speedUp(times['baseline.mjs'], each),
  ]);
  return [['65,536 balls, 1,000 ticks, one thread', 'median', 'entity-ticks/s', 'times the baseline'], ...rows];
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

/** What the arena flatters: drag, and entities that spend their time on the ground. */
async function scenes() {
  const position = { min: [1, 20, 1], max: [127, 63, 127] };
  const velocity = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };
  const kinds = {
    'arena/swept with drag 0.001': { gravity: 0.002, restitution: 0.95, bounceFriction: 0, drag: 0.001 },
    'default balls, until they rest': {},
  };
  const rows = [['65,536 entities in the arena, one thread', 'median', 'entity-ticks/s']];
  for (const [name, fields] of Object.entries(kinds)) {
    const entities = [{ count: 65_536, position, velocity, ...fields }];
    const run = runner(await loadScenario({ world: { import: [{ file: ARENA_FILE }] }, entities }), 1);
    rows.push([name, ...timing((await interleaved(3, { run })).run, run.awakeEntityTicks)]);
  }
  return rows;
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
  const folder = mkdtempSync(join(tmpdir(), 'tickfall-bench-'));
  try {
    const air = join(folder, 'air.schem');
    const side = new Int16(256);
    const cube = {
      Width: side,
      Height: side,
      Length: side,
      Palette: { air: new Int32(0) },
      BlockData: new Int8Array(256 ** 3),
    };
    writeFileSync(air, await write(cube, { rootName: '', endian: 'big', compression: 'gzip' }));
    const publicMaps = process.env.TICKFALL_MAPS ? ['sponge2-256cube.schem', 'anvil-1.16/r.0.-1.mca'] : [];
    return [
      ['From a file to the first tick', 'time', 'peak memory', 'sections stored'],
      ['no map', ...load()],
      ['256 x 256 x 256 of air', ...load(air)],
      ...publicMaps.map((name) => [name, ...load(join(process.env.TICKFALL_MAPS, name))]),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function sleepers() {
  const stepper = async (height, restitution) => {
    const world = await createWorld({ ground: 0 });
    for (let index = 0; index < 100_000; index++) {
      world.spawn({ position: [index % 300, height * (1 + (index % 97)), Math.floor(index / 300)], restitution });
    }
    world.step();
    return () => {
      const startedMs = performance.now();
      for (let tick = 0; tick < 100; tick++) world.step();
      return (performance.now() - startedMs) / 100_000;
    };
  };
  const times = await interleaved(9, { flying: await stepper(1, 1), resting: await stepper(0, 0) });
  const micros = (each) => `${Math.round(median(each) * 1e6)} µs`;
  return [
    ['100,000 balls in a live world', 'a step()', 'times as fast'],
    ['bouncing', micros(times.flying)],
    ['resting', micros(times.resting), speedUp(times.flying, times.resting)],
  ];
}

const PARTS = {
  baseline,
  threads,
  scenes,
  havok,
  crowds,
  fullArena,
  memory,
  maps,
  sleepers,
  steps,
  rollbacks,
  edits,
  emptyWorlds,
  sweeps,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (names.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}
const { cpu, cores, platform, node } = thisMachine();
console.log(`${cpu}, ${cores} cores, ${platform}, Node ${node}. Speed counts only entities that are awake.`);
for (const name of names) console.log(['', ...table(await PARTS[name](), 1)].join('\n'));
