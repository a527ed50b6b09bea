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
  const stays = entity.attached ? isHeld(entity, terrain) : isAtRest(entity, terrain, supportedAxes(entity, terrain));
  if (entity.state !== 'resting' || !stays) Object.assign(entity, { state: 'moving', attached: false });
}

function runStages(entity, terrain, emit) {
  const stateBefore = entity.state;
  let supported = [];
  for (const stage of entity.order) {
    if (stage === 'A') accelerate(entity);
    if (stage === 'D') drag(entity);
    if (stage === 'S') supported = (entity.contact === 'swept' ? stepSwept : stepScoreboard)(entity, terrain, emit);
    if (entity.state !== stateBefore) return;
  }
  for (const axis of supported) [entity.v[axis], entity.r[axis]] = [0n, 0n];
  if (isAtRest(entity, terrain, supported)) entity.state = 'resting';
}

const hasEnded = ({ state }) => state === 'lost' || state === 'removed';

/** Takes one entity through one tick, and returns its events. */
export function runTick(entity, terrain, tick) {
  if (hasEnded(entity)) return [];
  let events = [];
  const emit = (type, impact) => {
    const contact = impact && { face: FACES[impact.axis][Number(impact.travel < 0n)], block: impact.block.name };
    events.push({ type, tick, entity: entity.id, p: [...entity.p], v: [...entity.v], ...contact });
  };
  examine(entity, terrain);
  const before = { ...entity, p: [...entity.p], v: [...entity.v], a: [...entity.a], r: [...entity.r] };
  // A resting entity runs its stages like any other, so agreement shows that skipping them changes nothing.
  const isStuck = entity.contact === 'swept' && entity.attached;
  try {
    if (entity.state !== 'buried' && !isStuck) runStages(entity, terrain, emit);
  } catch (error) {
    if (!(error instanceof OutOfRange)) throw error;
    Object.assign(entity, before, { state: 'lost' });
    events = [];
  }
  if (entity.state !== before.state) emit(entity.state === 'resting' ? 'rest' : entity.state);
  if (tick === entity.expiryTick && !hasEnded(entity)) {
    entity.state = 'removed';
    emit('removed');
  }
  return events;
}
