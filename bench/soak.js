// An hour of a survival server: whether memory stays flat, ticks stay short, and a restored copy agrees.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createWorld } from 'tickfall';
import { grouped } from '../dist/src/core/words.js';
import { millisecondsOf, tickSpread } from './measure.js';
import { BLOCK_NAMES, ENTITIES, inputsOf, PLAYERS, PROJECTILE_LAYER, SECTIONS_IN_COLUMN } from './soak-scene.js';

const HOUR_TICKS = 72_000;
const MEMORY_SAMPLES = 12;
const SENSORS = Array.from({ length: PLAYERS }, (_, player) => `player ${player}`);

const newWorld = () => createWorld({ unloaded: 'wait', blockStates: (stateId) => BLOCK_NAMES[stateId] });
const positions = new Float64Array(3 * ENTITIES);

/** A whole tick is these, in this order. */
const PHASES = {
  'loading chunks'(world, { sectionsToLoad }) {
    for (const { at, stateIds } of sectionsToLoad) world.loadSection(at, { stateIds });
  },
  'unloading chunks'(world, { chunksToUnload }) {
    for (const [x, z] of chunksToUnload) for (let y = 0; y < SECTIONS_IN_COLUMN; y++) world.unloadSection([x, y, z]);
  },
  'moving players': (world, { boxes }) => world.moveSensors(SENSORS, boxes, { sweep: true }),
  edits(world, { edits }) {
    for (const { position, stateId } of edits) world.setBlock(position, stateId);
  },
  spawning: (world, { spawns }) => world.spawnMany(spawns),
  step: (world) => world.step(),
  'reading events and positions'(world) {
    world.readPositions(world.changed, positions);
    return world.events;
  },
  'dropping what waits': (world) => world.removeMany(world.waitingEntities().map(({ entity }) => entity)),
};

/** Returns the milliseconds of each phase, and the CPU time of all. Making up the inputs is not timed. */
function playTick(world) {
  const living = world.entities.filter((entity) => world.isAlive(entity));
  const inputs = inputsOf(world.tick, ENTITIES - living.length);
  const before = process.cpuUsage();
  const phaseMs = Object.values(PHASES).map((phase) => millisecondsOf(() => phase(world, inputs)));
  const { user, system } = process.cpuUsage(before);
  return { phaseMs, cpuMs: (user + system) / 1000 };
}

async function startedWorld() {
  const world = await newWorld();
  const { boxes } = inputsOf(0, 0);
  for (const [player, name] of SENSORS.entries()) {
    const [min, max] = [0, 3].map((offset) => [...boxes.subarray(6 * player + offset, 6 * player + offset + 3)]);
    world.addSensor({ name, min, max, onEnter: 'remove', mask: PROJECTILE_LAYER });
  }
  playTick(world);
  return world;
}

/** The snapshot that the soak itself keeps is left out. */
function memoryRow(keptBytes) {
  setFlagsFromString('--expose-gc');
  // The first collection only finds the buffers that are unused, and the second has waited until they are freed.
  for (let pass = 0; pass < 2; pass++) runInNewContext('gc')();
  const { heapUsed, external, rss } = process.memoryUsage();
  return [heapUsed, external - keptBytes, rss - keptBytes].map((bytes) => `${(bytes / 1e6).toFixed(1)} MB`);
}

export async function soak(options) {
  const ticks = Number(options.ticks ?? HOUR_TICKS);
  if (!Number.isInteger(ticks) || ticks < MEMORY_SAMPLES) {
    console.error(`--ticks must be a whole number of at least ${MEMORY_SAMPLES}.`);
    process.exit(2);
  }
  const world = await startedWorld();
  const times = Object.keys(PHASES).map(() => new Float64Array(ticks));
  const [wholeTimes, cpuTimes] = [new Float64Array(ticks), new Float64Array(ticks)];
  const memory = [
    ['Soak: memory after tick', 'JavaScript heap', 'kernel and buffers', 'resident', 'awake', 'median tick'],
  ];
  let [midway, sampledAt] = [undefined, 0];
  for (let done = 1; done <= ticks; done++) {
    const { phaseMs, cpuMs } = playTick(world);
    cpuTimes[done - 1] = cpuMs;
    for (const [phase, ms] of phaseMs.entries()) {
      times[phase][done - 1] = ms;
      wholeTimes[done - 1] += ms;
    }
    if (done === ticks >> 1) midway = world.snapshot();
    if (done < (memory.length * ticks) / MEMORY_SAMPLES) continue;
    const [medianTick] = tickSpread(wholeTimes.subarray(sampledAt, done));
    memory.push([grouped(done), ...memoryRow(midway?.length ?? 0), grouped(world.counters.awake), medianTick]);
    sampledAt = done;
  }

  const copy = await newWorld();
  copy.restore(midway);
  while (copy.tick < world.tick) playTick(copy);
  // The hash leaves out terrain and sensors, and a snapshot does not.
  const agrees = Buffer.compare(copy.snapshot(), world.snapshot()) === 0;
  if (!agrees) process.exitCode = 1;
  return [
    ...memory,
    [''],
    [`${grouped(ticks)} ticks`, 'median', '99th percentile', 'slowest'],
    ['a whole tick', ...tickSpread(wholeTimes)],
    ...Object.keys(PHASES).map((name, phase) => [`  ${name}`, ...tickSpread(times[phase])]),
    ['a whole tick, in CPU time', ...tickSpread(cpuTimes)],
    [''],
    ['The copy restored midway', agrees ? 'agrees' : 'DIFFERS'],
  ];
}
