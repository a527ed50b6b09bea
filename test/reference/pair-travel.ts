// A tick of all the entities that collide. Before each contact, it looks at every pair anew for the soonest.
import {
  AXES,
  abs,
  add,
  checkRange,
  dot,
  isZero,
  MAX_POSITION,
  MAX_SPEED,
  max,
  OutOfRange,
  partOf,
  S,
  sign,
  squareRoot,
  subtract,
  ZERO,
} from './integers.ts';
import {
  amountAlong,
  canLean,
  canMeet,
  centreOf,
  directionOf,
  isSlow,
  setOff,
  shoves,
  skinOf,
  stop,
  survey,
  vectorAlong,
  wake,
} from './piles.ts';
import { moveAmongSensors } from './sensors.ts';
import { arrive, firstContact, MAX_CONTACTS, moveUntil, supportedAxes, takeLeg } from './swept.ts';
import { copyOf, emitState, emitter, endTick, hasEnded } from './tick.ts';

const END = 1n << 30n;
const FINE = 16n;

const isHalted = ({ contacts }) => contacts >= MAX_CONTACTS;

function orLose(mover, action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof OutOfRange)) throw error;
    Object.assign(mover.entity, copyOf(mover.before), { state: 'lost' });
  }
}

function beginLeg(mover, terrain, since, wanted) {
  const { entity } = mover;
  let move = entity.state === 'moving' ? wanted : ZERO;
  if (isHalted(mover) && !isZero(move)) {
    move = ZERO;
    if (mover.hasMet && canLean(entity) && entity.restitution < S) stop(entity);
  }
  const contact = isZero(move) ? undefined : firstContact(entity, move, terrain);
  const terrainTime = contact ? since + ((END - since) * contact.time[0]) / contact.time[1] : END;
  mover.leg = { since, move, centre: centreOf(entity), terrainTime };
  orLose(mover, () => checkRange(add(entity.p, moveUntil(contact, move)), MAX_POSITION));
}

const doneBy = ({ since, move }, time, fineness) => partOf(move, fineness * (time - since), END - since);
const finePlace = (leg, time) => add(partOf(leg.centre, FINE), doneBy(leg, time, FINE));
const apartAt = (a, b, time) => subtract(finePlace(b.leg, time), finePlace(a.leg, time));

const isShoving = (mover, other) => shoves(mover, other) && !isZero(mover.entity.v);
const wouldLean = (a, b) =>
  (a.isBorne || b.isBorne) &&
  !isShoving(a, b) &&
  !isShoving(b, a) &&
  !(a.isGrounded && b.isGrounded) &&
  isSlow(a.entity) &&
  isSlow(b.entity);

function meetingTime(a, b) {
  if (a.leg.afterMeeting === b.leg || b.leg.afterMeeting === a.leg) return END;
  const start = max(a.leg.since, b.leg.since);
  const apart = apartAt(a, b, start);
  const move = subtract(apartAt(a, b, END), apart);
  const reach = FINE * (a.entity.halfWidth + b.entity.halfWidth);
  const isBlunt = a.contacts >= 8 || b.contacts >= 8 || wouldLean(a, b);
  const closes = (line, rest) => -dot(line, rest) > reach * FINE * (isBlunt ? skinOf(a.entity, b.entity) : 2n);
  if (!closes(apart, move)) return END;
  const length = squareRoot(dot(move, move));
  const toClosest = -dot(apart, move) / length;
  const closest = add(apart, partOf(move, toClosest, length));
  if (dot(closest, closest) >= reach ** 2n) return END;
  const toContact = max(0n, toClosest - squareRoot(reach ** 2n - dot(closest, closest)));
  const done = partOf(move, toContact, length);
  if (toContact >= length || !closes(add(apart, done), subtract(move, done))) return END;
  return start + (toContact * (END - start)) / length;
}

function payForHeight({ entity, leg }, time) {
  const shift = subtract(partOf(entity.v, END - time, END), subtract(leg.move, doneBy(leg, time, 1n)));
  for (const axis of AXES.filter((each) => abs(shift[each]) > 4n && shift[each] * entity.a[each] < 0n)) {
    const twice = 2n * entity.v[axis] + (entity.a[axis] * (2n * time - END)) / END;
    const slower = sign(twice) * squareRoot(max(0n, twice ** 2n + 8n * entity.a[axis] * shift[axis]));
    entity.v = entity.v.with(axis, entity.v[axis] + (slower - twice) / 2n);
  }
}

function recoil(mover, other, toward, impulse, terrain) {
  const { entity } = mover;
  mover.emit('pair', { other: other.id });
  wake(mover);
  if (entity.halfWidth <= other.halfWidth) mover.contacts++;
  if (entity.onImpact === 'remove') {
    entity.state = 'removed';
    return;
  }
  const supported = supportedAxes(entity, terrain);
  entity.v = subtract(entity.v, vectorAlong(toward, (impulse * other.mass) / (entity.mass + other.mass)));
  for (const axis of supported) {
    if (entity.v[axis] * entity.a[axis] < 0n && abs(entity.v[axis]) <= abs(entity.a[axis]))
      [entity.v[axis], entity.r[axis]] = [0n, 0n];
  }
  entity.bounces++;
  orLose(mover, () => checkRange(entity.v, MAX_SPEED));
}

/** Returns those of the two whose motion it changes. */
function answerMeeting(a, b, toB, terrain, time) {
  const toward = (mover) => partOf(toB, mover === a ? 1n : -1n);
  if (isHalted(a) || isHalted(b)) {
    return [a, b].filter((mover) => !isHalted(mover)).map((mover) => Object.assign(mover, { contacts: MAX_CONTACTS }));
  }
  if (wouldLean(a, b)) {
    const awake = [a, b].filter(({ entity }) => entity.state === 'moving');
    for (const mover of awake) {
      if (dot(mover.entity.v, toward(mover)) > 0n) stop(mover.entity);
      mover.contacts++;
    }
    return awake;
  }
  for (const mover of [a, b]) payForHeight(mover, time);
  const closing = max(0n, amountAlong(subtract(a.entity.v, b.entity.v), toB));
  const impulse = (closing * (S + max(a.entity.restitution, b.entity.restitution))) / S;
  recoil(a, b.entity, toward(a), impulse, terrain);
  recoil(b, a.entity, toward(b), impulse, terrain);
  return [a, b];
}

function meet(a, b, terrain, time) {
  const toB = directionOf(apartAt(a, b, time));
  for (const { entity, leg, emit } of [a, b]) moveAmongSensors(entity, doneBy(leg, time, 1n), terrain, emit);
  const changed = answerMeeting(a, b, toB, terrain, time);
  for (const mover of changed) {
    mover.hasMet = true;
    beginLeg(mover, terrain, time, partOf(mover.entity.v, END - time, END));
  }
  for (const mover of changed) mover.leg.afterMeeting = (mover === a ? b : a).leg;
}

function meetTerrain(mover, terrain) {
  let rest = ZERO;
  orLose(mover, () => {
    rest = takeLeg(mover.entity, terrain, mover.leg.move, mover.emit);
  });
  mover.contacts++;
  beginLeg(mover, terrain, mover.leg.terrainTime, rest);
}

/** Of equal times the first found wins: terrain, and then pairs in the order of their ids. */
function soonestEvent(movers, terrain) {
  let soonest = { time: END };
  const consider = (time, hold) => {
    if (time < soonest.time) soonest = { time, hold };
  };
  const present = movers.filter(({ entity }) => !hasEnded(entity));
  for (const mover of present) consider(mover.leg.terrainTime, () => meetTerrain(mover, terrain));
  const free = present.filter(({ isCrowded }) => !isCrowded);
  for (const [index, a] of free.entries()) {
    for (const b of free.slice(index + 1).filter(({ entity }) => canMeet(a.entity, entity))) {
      const time = meetingTime(a, b);
      consider(time, () => meet(a, b, terrain, time));
    }
  }
  return soonest.hold;
}

function finish(mover, terrain) {
  const { entity, leg, emit } = mover;
  if (entity.state === 'moving' && !isZero(leg.move)) takeLeg(entity, terrain, leg.move, emit);
  if (entity.state !== 'moving') return;
  endTick(entity, terrain, arrive(entity, terrain));
  if (mover.isPushed || mover.isCrowded) entity.state = 'moving';
}

/** `colliders` are moving or resting, in the order of their ids. Returns their events. */
export function runPairTick(colliders, terrain, tick) {
  const events = [];
  const movers = colliders.map((entity) => ({
    entity,
    before: copyOf(entity),
    emit: emitter(entity, tick, events),
    contacts: 0,
  }));
  survey(movers, terrain);
  for (const mover of movers) {
    orLose(mover, () => setOff(mover, terrain, tick));
    beginLeg(mover, terrain, 0n, [...mover.entity.v]);
  }
  for (let hold = soonestEvent(movers, terrain); hold; hold = soonestEvent(movers, terrain)) hold();
  for (const mover of movers.filter(({ wasAwake }) => wasAwake)) {
    orLose(mover, () => finish(mover, terrain));
    if (mover.entity.state !== 'moving') emitState(mover.entity, mover.emit);
  }
  return events;
}
