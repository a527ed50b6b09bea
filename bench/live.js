// What a game server asks of a live world: one step at a time, rollbacks, edits, and many small worlds.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createWorld } from 'tickfall';
import { loadMap, loadScenario } from 'tickfall/node';
import { formatHash } from '../dist/src/core/hash.js';
import { grouped } from '../dist/src/core/words.js';
import { POSITION, VELOCITY } from '../dist/src/engine/entities/columns.js';
import { ChunkWorld } from '../dist/src/engine/simulation/chunk-world.js';
import { shippedScenario } from '../dist/src/formats/scenario/shipped.js';
import { withEntityCount } from '../dist/src/tools/run/benchmark.js';
import { millisecondsOf, percentile, shownMs, tickSpread } from './measure.js';
import { ARENA_FILE, LIVELY } from './scenes.js';

const ARENA_BALL = { ...LIVELY, size: 0.25 };

/** A live world with the very balls that a run of arena/swept starts with. */
async function liveArena(count) {
  const scenario = withEntityCount(await loadScenario(shippedScenario('arena-swept')), count);
  const batch = await ChunkWorld.create(scenario, () => {});
  const { firstSlot } = batch.load({ firstId: 0, count });
  const { columns } = batch.simulation.store;
  const vectors = (vector) =>
    Float64Array.from({ length: 3 * count }, (_, at) => columns[vector[at % 3]][firstSlot + Math.floor(at / 3)] / 1e5);
  const world = await createWorld();
  world.importMap(await loadMap(ARENA_FILE));
  world.spawnMany({ ...ARENA_BALL, positions: vectors(POSITION), velocities: vectors(VELOCITY) });
  if (world.hash() !== formatHash(batch.simulation.hash())) throw new Error('The live world is not the scenario.');
  return world;
}

const repeated = (count, work) => Array.from({ length: count }, (_, index) => work(index));

/** Spread over the arena's air, and each twice: placed, and then cleared. */
function editOf(world, index) {
  const place = index >> 1;
  const position = [1 + ((place * 37) % 126), 20 + ((place * 11) % 42), 1 + ((place * 59) % 125)];
  return () => world.setBlock(position, index % 2 === 0 ? 'stone' : 'air');
}

const playerAt = (player, tick) => {
  const min = [4 + ((player * 12.1 + tick * 0.2) % 120), 20 + (player % 30), 4 + ((player * 37) % 120)];
  return [min, [min[0] + 0.6, min[1] + 1.8, min[2] + 0.6]];
};

export async function steps() {
  const rows = [
    ['100,000 balls, 1,000 calls of step()', 'median', '99th percentile', 'slowest', 'first', 'times the median'],
  ];
  const into = new Float32Array(300_000);
  const ways = {
    alone: (world) => () => world.step(),
    'with their events as objects': (world) => () => {
      world.step();
      return world.events;
    },
    'with all changed positions read': (world) => () => {
      world.step();
      world.readPositions(world.changed, into);
    },
    'with 100 sensors that move': (world) => {
      const names = repeated(100, (player) => {
        const [min, max] = playerAt(player, 0);
        return world.addSensor({ name: `player ${player}`, min, max });
      });
      return () => {
        for (const [player, name] of names.entries()) world.moveSensor(name, ...playerAt(player, world.tick));
        world.step();
      };
    },
  };
  for (const [name, prepare] of Object.entries(ways)) {
    const world = await liveArena(100_000);
    const tick = prepare(world);
    const times = repeated(1000, () => millisecondsOf(tick));
    rows.push([name, ...tickSpread(times), shownMs(times[0]), (times[0] / percentile(times, 0.5)).toFixed(1)]);
    if (world.changed.length < 99_000) throw new Error('The balls have stopped.');
  }
  return rows;
}

/** The median leaves out the few calls in which the collector ran. */
function bytesAllocatedBy(work) {
  const growths = repeated(1000, () => {
    const before = process.memoryUsage();
    work();
    const after = process.memoryUsage();
    return after.heapUsed - before.heapUsed + (after.arrayBuffers - before.arrayBuffers);
  });
  return percentile(growths, 0.5);
}

export async function garbage() {
  const count = 10_000;
  const world = await liveArena(count);
  const [vectors, states] = [new Float32Array(3 * count), new Uint8Array(count)];
  const reads = {
    alone: () => {},
    'with bulk reads of all that changed': () => {
      const { changed } = world;
      world.readPositions(changed, vectors);
      world.readVelocities(changed, vectors);
      world.readStates(changed, states);
    },
    'with their events as objects': () => world.events,
  };
  const rows = [['10,000 balls, a step()', 'bytes of garbage']];
  for (const [name, read] of Object.entries(reads)) {
    const checkpoint = world.checkpoint();
    const tick = () => {
      world.step();
      read();
    };
    // The first pass grows the buffers and warms the compiler. Measuring makes some garbage too, which is taken off.
    bytesAllocatedBy(tick);
    world.rollback(checkpoint);
    rows.push([name, grouped(bytesAllocatedBy(tick) - bytesAllocatedBy(() => {}))]);
    world.rollback(checkpoint);
  }
  return rows;
}

export async function rollbacks() {
  const world = await liveArena(10_000);
  world.step(20);
  let checkpoint = world.checkpoint();
  const round = (between, isRecycled) => (index) => {
    const saveMs = millisecondsOf(() => {
      checkpoint = world.checkpoint(isRecycled ? checkpoint : undefined);
    });
    const hash = world.hash();
    between(index);
    world.step(3);
    const restoreMs = millisecondsOf(() => world.rollback(checkpoint));
    if (world.hash() !== hash) throw new Error('The rollback went wrong.');
    return saveMs + restoreMs;
  };
  const churn = (index) => {
    editOf(world, 2 * index)();
    world.removeMany(repeated(10, (each) => (index * 10 + each) % 10_000));
    repeated(10, () => world.spawn({ position: [64, 60, 64] }));
  };
  let bytes;
  const whole = () =>
    millisecondsOf(() => {
      bytes = world.snapshot();
      world.restore(bytes);
    });
  return [
    ['10,000 balls, saved and restored', 'median', '99th percentile', 'slowest'],
    [
      'a recycled checkpoint',
      ...tickSpread(
        repeated(
          500,
          round(() => {}, true),
        ),
      ),
    ],
    [
      'a new checkpoint',
      ...tickSpread(
        repeated(
          500,
          round(() => {}, false),
        ),
      ),
    ],
    ['recycled, over an edit, 10 spawns and 10 removals', ...tickSpread(repeated(500, round(churn, true)))],
    ['a snapshot', ...tickSpread(repeated(30, whole))].with(0, `a snapshot of ${Math.round(bytes.length / 1000)} kB`),
  ];
}

/** An edit's work is done partly in the next step, so ticks with and without edits take turns in two like worlds. */
export async function edits() {
  const rows = [['A block edit, at the median', 'setBlock()', 'and in the next step: 1 a tick', '100 a tick']];
  for (const count of [1, 100_000]) {
    const calls = [];
    const added = [];
    for (const perTick of [1, 100]) {
      const [edited, plain] = [await liveArena(count), await liveArena(count)];
      const extras = repeated(400, (tick) => {
        for (let each = 0; each < perTick; each++)
          calls.push(millisecondsOf(editOf(edited, 2 * ((tick >> 1) * perTick + each) + (tick % 2))));
        return millisecondsOf(() => edited.step()) - millisecondsOf(() => plain.step());
      });
      added.push(shownMs(percentile(extras, 0.5) / perTick));
    }
    rows.push([count === 1 ? 'one ball' : '100,000 balls', shownMs(percentile(calls, 0.5)), ...added]);
  }
  return rows;
}

export function emptyWorlds() {
  const script = fileURLToPath(new URL('empty-worlds.js', import.meta.url));
  const { residentBytes, allocatedBytes } = JSON.parse(execFileSync(process.execPath, ['--expose-gc', script]));
  const kilobytes = (bytes) => `${Math.round(bytes / 1000)} kB`;
  return [
    ['1,000 empty worlds', 'resident', 'allocated'],
    ['each', kilobytes(residentBytes), kilobytes(allocatedBytes)],
  ];
}
