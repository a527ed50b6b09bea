import {
  AXES,
  abs,
  add,
  ceiling,
  checkRange,
  checkReach,
  compare,
  floor,
  isZero,
  MAX_SPEED,
  max,
  min,
  S,
  sign,
  squareRoot,
  subtract,
  truncate,
  ZERO,
} from './integers.ts';
import { catchTime, moveAmongSensors, obey } from './sensors.ts';
import { boxOf, impactOn, restitutionOf, shapeHit, touching } from './shapes.ts';

export const MAX_CONTACTS = 64;

function meeting(box, move, shape) {
  const moving = AXES.filter((axis) => move[axis] !== 0n);
  const gap = (axis) => (move[axis] > 0n ? shape.low[axis] - box.high[axis] : box.low[axis] - shape.high[axis]);
  const through = (axis) => (move[axis] > 0n ? shape.high[axis] - box.low[axis] : box.high[axis] - shape.low[axis]);
  const entry = (axis) => [gap(axis), abs(move[axis])];
  const time = moving.map(entry).toSorted(compare).at(-1);
  if (moving.some((axis) => compare([through(axis), abs(move[axis])], time) <= 0)) return [];
  return [{ time, axes: moving.filter((axis) => compare(entry(axis), time) === 0), block: shape.block }];
}

function firstBlocks(entity, move, terrain) {
  const box = boxOf(entity);
  const path = {
    low: AXES.map((axis) => box.low[axis] + min(move[axis], 0n)),
    high: AXES.map((axis) => box.high[axis] + max(move[axis], 0n)),
  };
  const meetings = terrain.shapesIn(path).flatMap((shape) => meeting(box, move, shape));
  if (meetings.length === 0) return undefined;
  const { time } = meetings.toSorted((a, b) => compare(a.time, b.time))[0];
  const counted = [];
  for (const rank of [1, 2, 3]) {
    const stopped = counted.flatMap(({ axes }) => axes);
    const isNew = ({ axes }) => axes.length === rank && !axes.some((axis) => stopped.includes(axis));
    counted.push(...meetings.filter((each) => compare(each.time, time) === 0 && isNew(each)));
  }
  const blocksOn = (axis) => counted.filter(({ axes }) => axes.includes(axis)).map(({ block }) => block);
  const restitutionOn = (axis) =>
    blocksOn(axis)
      .map((block) => restitutionOf(entity, block))
      .reduce(max);
  return { time, faces: AXES.filter((axis) => blocksOn(axis).length > 0), restitutionOn };
}

/** With blocks, or with a sensor that stops entities. */
export function firstContact(entity, move, terrain) {
  const [blocks, time] = [firstBlocks(entity, move, terrain), catchTime(entity, move, terrain)];
  return time && !(blocks && compare(blocks.time, time) < 0) ? { time } : blocks;
}

/** The new velocity and the rest of the move on one axis, and what kind of contact it was. */
function rebound(entity, axis, overshoot, e) {
  if (entity.a[axis] === 0n) {
    return { velocity: truncate(-entity.v[axis] * e, S), move: truncate(-overshoot * e, S), kind: 'bounce' };
  }
  const outward = -sign(overshoot);
  const [g, v] = [-outward * entity.a[axis], outward * entity.v[axis]];
  const arriving = max(0n, (2n * v - g) ** 2n - 8n * g * abs(overshoot));
  const incoming = g > 0n && entity.drag[axis] > 0n ? max(0n, arriving - g * g) : arriving;
  const outgoing = floor(floor(incoming * e, S) * e, S);
  if (g > 0n && outgoing <= g * g)
    return { velocity: 0n, move: 0n, kind: arriving > 16n * g * g ? 'landing' : 'support' };
  const leaving = max(0n, v + floor(squareRoot(incoming) * (S + e), 2n * S));
  const keepingEnergy = (g > 0n ? floor : ceiling)(outgoing - (2n * leaving - g) ** 2n, 8n * g);
  const mirrored = truncate(abs(overshoot) * e, S);
  const height = g > 0n ? min(keepingEnergy, mirrored + S / 32n) : max(keepingEnergy, mirrored - S / 32n);
  return { velocity: outward * leaving, move: outward * min(max(height, 0n), MAX_SPEED), kind: 'bounce' };
}

function emitImpact(entity, axes, move, terrain, emit) {
  const axis = [1, 0, 2]
    .filter((each) => axes.includes(each))
    .toSorted((a, b) => Number(abs(entity.v[b]) - abs(entity.v[a])))[0];
  if (axis !== undefined) emit('impact', impactOn(axis, move[axis], shapeHit(entity, terrain, axis, move[axis])));
}

function answer(entity, terrain, contact, done, overshoot, emit) {
  const answers = AXES.map((axis) => {
    if (!contact.faces.includes(axis)) return undefined;
    if (done[axis] === 0n && touching(entity, terrain, axis, -overshoot[axis]).length > 0)
      return { velocity: 0n, move: 0n, kind: 'pinch' };
    return rebound(entity, axis, overshoot[axis], contact.restitutionOn(axis));
  });
  emitImpact(
    entity,
    AXES.filter((axis) => ['bounce', 'landing'].includes(answers[axis]?.kind)),
    overshoot,
    terrain,
    emit,
  );
  const bounced = answers.some((each) => each?.kind === 'bounce');
  const rubbed = (value) => (bounced ? truncate(value * (S - entity.bounceFriction), S) : value);
  if (bounced) entity.bounces++;
  for (const axis of contact.faces) entity.r[axis] = 0n;
  entity.v = AXES.map((axis) => answers[axis]?.velocity ?? rubbed(entity.v[axis]));
  checkRange(entity.v, MAX_SPEED);
  return AXES.map((axis) => answers[axis]?.move ?? rubbed(overshoot[axis]));
}

/** Whether a shape lies within a unit of the entity, on the sides that it is stuck by. */
export function isHeld(entity, terrain) {
  const { low, high } = boxOf(entity);
  const reach = {
    low: AXES.map((axis) => low[axis] + min(entity.attached[axis], 0n)),
    high: AXES.map((axis) => high[axis] + max(entity.attached[axis], 0n)),
  };
  return terrain.shapesIn(reach).length > 0;
}

function stick(entity, terrain, faces, move) {
  const sides = AXES.map((axis) => (faces.includes(axis) ? sign(move[axis]) : 0n));
  Object.assign(entity, { state: 'resting', attached: sides, v: [0n, 0n, 0n], r: [0n, 0n, 0n] });
  if (!isHeld(entity, terrain)) entity.attached = move.map(sign);
}

export function supportedAxes(entity, terrain) {
  return AXES.filter(
    (axis) =>
      entity.a[axis] !== 0n && entity.v[axis] === 0n && touching(entity, terrain, axis, entity.a[axis]).length > 0,
  );
}

export const moveUntil = (contact, move) =>
  contact ? move.map((travel) => truncate(travel * contact.time[0], contact.time[1])) : move;

/** Goes to the first contact and answers it. Returns what is left of the move. */
export function takeSegment(entity, terrain, move, emit) {
  let contact = firstContact(entity, move, terrain);
  const done = moveUntil(contact, move);
  checkReach(add(entity.p, done));
  if (obey(entity, moveAmongSensors(entity, done, terrain, emit))) return ZERO;
  if (entity.onImpact === 'bounce')
    return contact ? answer(entity, terrain, contact, done, subtract(move, done), emit) : ZERO;
  if (!contact) {
    contact = firstBlocks(entity, move, terrain);
    if (contact?.time[0] !== 0n) return ZERO;
  }
  emitImpact(entity, contact.faces, move, terrain, emit);
  if (entity.onImpact === 'remove') entity.state = 'removed';
  else stick(entity, terrain, contact.faces, move);
  return ZERO;
}

/** Returns the axes that are supported. */
export function stepSwept(entity, terrain, emit) {
  let move = [...entity.v];
  for (let contacts = 0; contacts < MAX_CONTACTS && !isZero(move); contacts++)
    move = takeSegment(entity, terrain, move, emit);
  return entity.isCaught || entity.state === 'removed' ? [] : arrive(entity, terrain);
}

export function arrive(entity, terrain) {
  const supported = entity.onImpact === 'bounce' ? supportedAxes(entity, terrain) : [];
  if (supported.includes(1) && entity.a[1] < 0n) {
    const slipperiness = touching(entity, terrain, 1, -1n)
      .map((block) => block.slipperiness)
      .reduce(min);
    const whole = S * 40000n;
    const kept = max(0n, whole - entity.groundDrag * (S - slipperiness));
    for (const axis of [0, 2]) entity.v[axis] = truncate(entity.v[axis] * kept, whole);
  }
  return supported;
}
