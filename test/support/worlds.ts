import { readFileSync } from 'node:fs';
import { createWorld } from 'tickfall';
import { COLUMN_NAMES } from '../../dist/src/engine/entities/columns.js';
import { useKernelModule } from '../../dist/src/engine/kernel/kernel.js';

const DEBUG_KERNEL = new WebAssembly.Module(readFileSync(new URL('../../dist/debug/kernel.wasm', import.meta.url)));

/** A world on the debug build of the kernel, which throws if one of its invariants breaks. */
export async function createDebugWorld(options) {
  useKernelModule(DEBUG_KERNEL);
  return createWorld(options).finally(() => useKernelModule(undefined));
}

/** One of the kernel's columns, to be written behind the world's back. */
export function columnOf(world, name) {
  const { x } = world.components.Position;
  const columnsAfterX = COLUMN_NAMES.indexOf(name) - COLUMN_NAMES.indexOf('x');
  return new Int32Array(x.buffer, x.byteOffset + columnsAfterX * x.byteLength, x.length);
}

/** A world whose entities ask for no events, as those of a batch do. Ended entities stay in it. */
export async function createQuietWorld(options) {
  const world = await createWorld(options);
  const spawn = world.spawn.bind(world);
  world.spawn = (fields) => {
    const entity = spawn(fields);
    columnOf(world, 'reports')[world.ecsIdOf(entity)] = 0;
    return entity;
  };
  return world;
}

/** No gravity and no loss. */
export const BILLIARD = { gravity: 0, restitution: 1, bounceFriction: 0 };

export const units = (blocks) => Math.round(blocks * 1e5);

/** Air from 0 up to `size`, in a shell of stone. */
export function buildRoom(world, size) {
  world.fill([-1, -1, -1], size, 'stone');
  world.fill(
    [0, 0, 0],
    size.map((side) => side - 1),
    'air',
  );
}

/** The entity after each of some single ticks, or until it stops moving, with each tick's events. */
export function follow(world, entity, ticks) {
  const path = [];
  while (path.length < ticks && (path.at(-1)?.state ?? 'moving') === 'moving') {
    world.step();
    path.push({ ...world.get(entity), events: world.events.filter((event) => event.entity === entity) });
  }
  return path;
}

/** The greatest height after each number of bounces. */
export function apexesOf(start, path) {
  const apexes = [start];
  for (const { bounces, position } of path) apexes[bounces] = Math.max(apexes[bounces] ?? 0, position[1]);
  return apexes;
}

export const impactsOf = (events) => events.filter(({ type }) => type === 'impact');
export const pairsOf = (events) => events.filter(({ type }) => type === 'pair');

/** A little of all that a world can hold. */
export async function busyWorld() {
  const blocks = { 'my:pad': { restitution: 0.9, shape: [[0, 0, 0, 1, 0.25, 1]] } };
  const world = await createWorld({
    game: '1.20.1',
    seed: 7,
    origin: [100, 0, -7],
    ground: 0,
    unloaded: 'wait',
    blocks,
  });
  world.fill([99, 0, -1], [106, 11, 6], 'stone');
  world.fill([100, 0, 0], [105, 12, 5], 'air');
  world.fill([100, 0, 0], [101, 0, 1], 'my:pad');
  world.setBlock([103, 0, 3], 'oak_fence[north=true]');
  world.addSensor({ name: 'net', min: [104, 2, 0], max: [106, 2.5, 2], onEnter: 'stick' });
  world.addSensor({ name: 'зона', min: [100, 0, 2], max: [103, 4, 6] });
  const kinds = [
    { collideEntities: true, size: 0.8, mass: 3 },
    { collideEntities: true, size: 0.5, ignore: 'net' },
    { preset: 'item' },
    { preset: 'classic', gravity: 0.02 },
    { preset: 'arrow', lifetime: 200 },
    { preset: 'snowball' },
  ];
  for (let index = 0; index < 48; index++) {
    const position = [101 + (index % 4), 3 + index / 8, 1 + (index % 5)];
    world.spawn({ ...kinds[index % 6], position, speed: 0.7, yaw: 37 * index, pitch: 60 - 3 * index, tag: index - 5 });
  }
  return world;
}

/** All that the calls show of a `busyWorld`. */
export function contentsOf(world) {
  const { game, seed, origin, tick, sensors } = world;
  const row = (y, z) => Array.from({ length: 10 }, (_, x) => world.getBlock([98 + x, y, z])).join(' ');
  const blocks = [row(-1, 0), row(0, 0), row(0, 3), row(12, 3)];
  const entities = [...world.entities].map((entity) => {
    const { position, velocity, state, bounces, tag } = world.get(entity);
    return `${entity}: ${[position, velocity, state, bounces, tag].join(' ')}`;
  });
  return { game, seed, origin, tick, sensors, blocks, entities };
}
