// The state that suits an entity's surroundings. The reference finds it before every tick, where the kernel waits for a reason.
import { AXES, isZero, OutOfRange } from './integers.ts';
import { blockAt, stepScoreboard } from './scoreboard.ts';
import { isInStickySensor } from './sensors.ts';
import { boxOf, grown } from './shapes.ts';
import { isHeld, MAX_CONTACTS, supportedAxes, takeSegment } from './swept.ts';
import { copyOf, fly, isAtRest } from './tick.ts';

const isBorder = (block, world) => world.unloaded === 'wait' && block?.name === 'unloaded';
const reachesBorder = (box, world) => world.shapesIn(box).some(({ block }) => isBorder(block, world));

const isInUnloaded = (entity, world) =>
  entity.contact === 'swept' ? reachesBorder(boxOf(entity), world) : isBorder(blockAt(world, entity.p), world);

function tryTick(entity, world) {
  fly(entity, 0);
  if (entity.contact === 'scoreboard') {
    if (AXES.some((axis) => isBorder(blockAt(world, entity.p.with(axis, entity.p[axis] + entity.v[axis])), world)))
      return true;
    stepScoreboard(entity, world, () => {});
    return isInUnloaded(entity, world);
  }
  for (let segments = 0, move = entity.v; segments < MAX_CONTACTS && !isZero(move); segments++) {
    move = takeSegment(entity, world, move, () => {});
    if (reachesBorder(grown(boxOf(entity), 1n), world)) return true;
  }
  return false;
}

export function waitIfDue(entity, world) {
  if (world.unloaded !== 'wait' || entity.state !== 'moving') return;
  const { sensors } = world;
  world.sensors = new Map();
  try {
    if (tryTick(copyOf(entity), world)) entity.state = 'waiting';
  } catch (error) {
    if (!(error instanceof OutOfRange)) throw error;
  }
  world.sensors = sensors;
}

export function detach(entity) {
  entity.isCaught = false;
  if (entity.contact === 'swept') entity.attached = false;
}

function staysAtRest(entity, world) {
  entity.isCaught &&= isInStickySensor(entity, world);
  if (entity.isCaught) return true;
  if (entity.contact === 'scoreboard') return isAtRest(entity, world, []);
  if (entity.attached) return isHeld(entity, world);
  return entity.layers !== 0 || isAtRest(entity, world, supportedAxes(entity, world));
}

export function examine(entity, world) {
  const wasWaiting = entity.state === 'waiting';
  if (isInUnloaded(entity, world)) {
    entity.state = 'waiting';
    return;
  }
  if (wasWaiting)
    entity.state = entity.isCaught || (entity.contact === 'swept' && entity.attached) ? 'resting' : 'moving';
  const isBuried = entity.contact === 'swept' && world.shapesIn(boxOf(entity)).length > 0;
  if (!isBuried && entity.state === 'resting' && staysAtRest(entity, world)) return;
  entity.isNewlyBuried = isBuried && (entity.isNewlyBuried || entity.state !== 'buried');
  detach(entity);
  Object.assign(entity, isBuried ? { state: 'buried', v: [0n, 0n, 0n], r: [0n, 0n, 0n] } : { state: 'moving' });
  if (wasWaiting) waitIfDue(entity, world);
}
