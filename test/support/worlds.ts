import { createWorld } from 'tickfall';
import { Column } from '../../dist/assembly/contract/entity.js';

/** A world whose entities ask for no events, as those of a batch do. Ended entities stay in it. */
export async function createQuietWorld(options) {
  const world = await createWorld(options);
  const spawn = world.spawn.bind(world);
  world.spawn = (fields) => {
    const entity = spawn(fields);
    const { x } = world.components.Position;
    const reports = new Int32Array(x.buffer, x.byteOffset + (Column.Reports - Column.X) * x.byteLength, x.length);
    reports[world.indexOf(entity)] = 0;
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
