import { AXES, abs, checkRange, MAX_SPEED, OutOfRange, S, sign } from './integers.ts';
import { isScoreboardStill, stepScoreboard } from './scoreboard.ts';
import { boxOf, isHeld, stepSwept, supportedAxes } from './swept.ts';

const FACES = [
  ['west', 'east'],
  ['down', 'up'],
  ['north', 'south'],
];

function accelerate(entity) {
  for (const axis of AXES) entity.v[axis] += entity.a[axis];
  checkRange(entity.v, MAX_SPEED);
}

function drag({ v, r, drag: shares }) {
  for (const axis of AXES) {
    const t = v[axis] * (S - shares[axis]) + r[axis];
    v[axis] = sign(t) * ((abs(t) + 49999n) / S);
    r[axis] = t - v[axis] * S;
  }
}

function isAtRest(entity, terrain, supported) {
  const isStill = AXES.every((axis) => entity.v[axis] === 0n && (entity.a[axis] === 0n || supported.includes(axis)));
  return isStill && (entity.contact === 'swept' || isScoreboardStill(entity, terrain));
}

/** Buries, frees or wakes. The reference does this before every tick, where the kernel waits for an edit. */
export function examine(entity, terrain) {
  if (entity.contact === 'scoreboard') {
    if (!isAtRest(entity, terrain, [])) entity.state = 'moving';
    return;
  }
  const { low, high } = boxOf(entity);
  if (terrain.shapesIn({ low, high }).length > 0) {
    Object.assign(entity, { state: 'buried', attached: false, v: [0n, 0n, 0n], r: [0n, 0n, 0n] });
    return;
  }
  const stays = entity.attached
    ? isHeld(entity, terrain)
    : entity.layers !== 0 || isAtRest(entity, terrain, supportedAxes(entity, terrain));
  if (entity.state !== 'resting' || !stays) Object.assign(entity, { state: 'moving', attached: false });
}

/** Runs the stages A and D on one side of S: 0 for before it, and 1 for after. */
export function fly(entity, side) {
  for (const stage of entity.order.split('S')[side]) (stage === 'A' ? accelerate : drag)(entity);
}

export function endTick(entity, terrain, supported) {
  fly(entity, 1);
  for (const axis of supported) [entity.v[axis], entity.r[axis]] = [0n, 0n];
  if (isAtRest(entity, terrain, supported)) entity.state = 'resting';
}

export const hasEnded = ({ state }) => state === 'lost' || state === 'removed';
export const copyOf = (entity) => ({
  ...entity,
  p: [...entity.p],
  v: [...entity.v],
  a: [...entity.a],
  r: [...entity.r],
});

/** The function that adds an entity's events to `events`. */
export function emitter(entity, tick, events) {
  return (type, impact, other) => {
    const contact = impact && { face: FACES[impact.axis][Number(impact.travel < 0n)], block: impact.block.name };
    events.push({ type, tick, entity: entity.id, p: [...entity.p], v: [...entity.v], ...contact, ...other });
  };
}

export const emitState = ({ state }, emit) => emit(state === 'resting' ? 'rest' : state);

/** Takes one entity that collides with no other through one tick, and returns its events. */
export function runTick(entity, terrain, tick) {
  const events = [];
  const emit = emitter(entity, tick, events);
  const before = copyOf(entity);
  // A resting entity runs its stages like any other, so agreement shows that skipping them changes nothing.
  if (entity.state === 'buried' || (entity.contact === 'swept' && entity.attached)) return [];
  try {
    fly(entity, 0);
    const supported = (entity.contact === 'swept' ? stepSwept : stepScoreboard)(entity, terrain, emit);
    if (entity.state === before.state) endTick(entity, terrain, supported);
  } catch (error) {
    if (!(error instanceof OutOfRange)) throw error;
    Object.assign(entity, before, { state: 'lost' });
    events.length = 0;
  }
  if (entity.state !== before.state) emitState(entity, emit);
  return events;
}
