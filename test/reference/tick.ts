import { AXES, abs, checkRange, MAX_SPEED, OutOfRange, S, sign } from './integers.ts';
import { isScoreboardStill, stepScoreboard } from './scoreboard.ts';
import { stepSwept } from './swept.ts';

function accelerate(entity) {
  for (const axis of AXES) entity.v[axis] += entity.a[axis];
  checkRange(entity.v, MAX_SPEED);
}

export function drag({ v, r, drag: shares }) {
  for (const axis of AXES) {
    const t = v[axis] * (S - shares[axis]) + r[axis];
    v[axis] = sign(t) * ((abs(t) + 49999n) / S);
    r[axis] = t - v[axis] * S;
  }
}

export function isAtRest(entity, terrain, supported) {
  const isStill = AXES.every((axis) => entity.v[axis] === 0n && (entity.a[axis] === 0n || supported.includes(axis)));
  return isStill && (entity.contact === 'swept' || isScoreboardStill(entity, terrain));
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
  inside: new Set(entity.inside),
});

/** The function that adds an entity's events to `events`. */
export function emitter(entity, tick, events) {
  return (type, more) => events.push({ type, tick, entity: entity.id, p: [...entity.p], v: [...entity.v], ...more });
}

export const emitState = ({ state, cause = 'impact' }, emit) =>
  emit(state === 'resting' ? 'rest' : state, state === 'removed' && { cause });

/** Takes one entity that collides with no other through one tick, and returns its events. */
export function runTick(entity, terrain, tick) {
  const events = [];
  const emit = emitter(entity, tick, events);
  const before = copyOf(entity);
  // A resting entity runs its stages like any other, so agreement shows that skipping them changes nothing.
  if (
    ['buried', 'waiting'].includes(entity.state) ||
    entity.isCaught ||
    (entity.contact === 'swept' && entity.attached)
  )
    return [];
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
