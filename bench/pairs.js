// Entities that collide with each other: how the cost grows with their number.
import { loadScenario } from 'tickfall/node';
import { seconds } from '../dist/src/cli/layout.js';
import { grouped } from '../dist/src/core/words.js';
import { ChunkWorld } from '../dist/src/engine/simulation/chunk-world.js';
import { interleaved, median, runner, speedUp } from './measure.js';
import { timeStepping } from './plain-arena.js';
import { ARENA_FILE, BURST, HIGH_IN_ARENA, inPit, pitOf, SWEPT, scene, within } from './scenes.js';

const TICKS = 100;
const BALL = { ...SWEPT, collideEntities: true };

/** Arena/swept with collisions on, in one arena or in a block of them. Ids are scattered over them all. */
function arenas(count, across = 1, deep = 1, ticks = TICKS, lowest = 1) {
  const maps = Array.from({ length: across * deep }, (_, index) => ({
    file: ARENA_FILE,
    at: [128 * (index % across), 0, 128 * Math.floor(index / across)],
  }));
  const position = { min: [1, lowest, 1], max: [128 * across - 1, 63, 128 * deep - 1] };
  return loadScenario({ ticks, world: { import: maps }, entities: [{ ...BALL, count, position }] });
}

async function tickSeconds(scenario) {
  const world = await ChunkWorld.create(scenario, () => {});
  world.load({ firstId: 0, count: scenario.entityCount });
  return Array.from({ length: TICKS }, () => {
    const startedMs = performance.now();
    world.simulation.step(1);
    return (performance.now() - startedMs) / 1000;
  });
}

/** Weightless and without terrain, in a cube with so many blocks to each ball. `kinds` are shares and their fields. */
function cloud(blocksEach, ...kinds) {
  return (count) => {
    const position = within(Math.round(Math.cbrt(blocksEach * count) / 2));
    const entities = kinds.map(([share, fields]) => ({
      ...BALL,
      gravity: 0,
      velocity: within(0.1),
      position,
      count: Math.round(share * count),
      ...fields,
    }));
    return loadScenario({ ticks: 20, entities });
  };
}

const SCENES = {
  'arenas of 10,000 each': (count) => (count === 10_000 ? arenas(count) : arenas(count, 5, 2)),
  'a cloud': cloud(10, [1, {}]),
  'far apart': cloud(1e8, [1, {}]),
  'a tenth 10 times as wide': cloud(100, [0.9, {}], [0.1, { size: 2.5 }]),
  'one in 1,000 at 100 a tick': cloud(10, [0.999, {}], [0.001, { velocity: within(100) }]),
};

export async function crowds() {
  const rows = [['Colliding balls, at equal density', 'ns a ball and tick: 10,000', '100,000', 'ratio']];
  for (const [name, sceneOf] of Object.entries(SCENES)) {
    const perBall = (scenario) => async () => (await timeStepping(scenario)) / scenario.entityCount / scenario.ticks;
    const { few, many } = await interleaved(7, {
      few: perBall(await sceneOf(10_000)),
      many: perBall(await sceneOf(100_000)),
    });
    rows.push([name, ...[few, many].map((each) => String(Math.round(median(each) * 1e9))), speedUp(many, few)]);
  }
  return rows;
}

const gas = (count, across, deep) => arenas(count, across, deep, 300, HIGH_IN_ARENA.position.min[1]);
const pit = (count, side) => scene(pitOf(side), 300, { ...inPit(side), collideEntities: true })(count);
const burst = scene({ ground: 0 }, 60, { ...BURST, collideEntities: true });

/** The workloads of pairs, and each with ten times the balls. The gas gets ten arenas, and the pit ten times the area. */
export async function tenfold({ rounds = 3 }) {
  const scenes = {
    gas: [await gas(10_000, 1, 1), await gas(100_000, 5, 2)],
    pit: [await pit(4000, 6), await pit(40_000, 19)],
    burst: [await burst(4000), await burst(40_000)],
  };
  const rows = [['Whole runs of colliding balls', 'balls', 'median', 'with ten times as many', 'times as long']];
  for (const [name, [small, large]] of Object.entries(scenes)) {
    const { few, many } = await interleaved(Number(rounds), { few: runner(small, 1), many: runner(large, 1) });
    rows.push([name, grouped(small.entityCount), seconds(median(few)), seconds(median(many)), speedUp(many, few)]);
  }
  return rows;
}

export async function fullArena() {
  const ticks = (await tickSeconds(await arenas(100_000))).toSorted((a, b) => a - b);
  const cells = [median(ticks), ticks[Math.floor(0.95 * TICKS)], ticks.at(-1)].map(
    (each) => `${Math.round(each * 1000)} ms`,
  );
  return [
    ['100,000 balls that collide', 'median tick', '95th percentile', 'slowest'],
    ['all in one arena', ...cells],
  ];
}
