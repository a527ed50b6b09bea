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
  beginTick,
  canCollide,
  canRest,
  centreOf,
  directionOf,
  findContacts,
  isSlow,
  shoves,
  skinOf,
  stop,
  vectorAlong,
  wake,
} from './piles.ts';
import { moveAmongSensors } from './sensors.ts';
import { arrive, firstContact, MAX_CONTACTS, moveUntil, supportedAxes, takeSegment } from './swept.ts';
import { copyOf, emitState, emitter, endTick, hasEnded } from './tick.ts';

const END = 1n << 30n;
const FINE = 16n;

const isHalted = ({ contacts }) => contacts >= MAX_CONTACTS;

function orLose(body, action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof OutOfRange)) throw error;
    Object.assign(body.entity, copyOf(body.before), { state: 'lost' });
  }
}

function beginSegment(body, terrain, startTime, wanted) {
  const { entity } = body;
  let move = entity.state === 'moving' ? wanted : ZERO;
  if (isHalted(body) && !isZero(move)) {
    move = ZERO;
    if (body.hasHitEntity && canRest(entity) && entity.restitution < S) stop(entity);
  }
  const contact = isZero(move) ? undefined : firstContact(entity, move, terrain);
  const terrainTime = contact ? startTime + ((END - startTime) * contact.time[0]) / contact.time[1] : END;
  body.segment = { startTime, move, centre: centreOf(entity), terrainTime };
  orLose(body, () => checkRange(add(entity.p, moveUntil(contact, move)), MAX_POSITION));
}

const doneBy = ({ startTime, move }, time, fineness) => partOf(move, fineness * (time - startTime), END - startTime);
const finePlace = (segment, time) => add(partOf(segment.centre, FINE), doneBy(segment, time, FINE));
const apartAt = (a, b, time) => subtract(finePlace(b.segment, time), finePlace(a.segment, time));

const isShoving = (body, other) => shoves(body, other) && !isZero(body.entity.v);
const isRestingContact = (a, b) =>
  (a.isSupported || b.isSupported) &&
  !isShoving(a, b) &&
  !isShoving(b, a) &&
  !(a.isGrounded && b.isGrounded) &&
  isSlow(a.entity) &&
  isSlow(b.entity);

function timeOfImpact(a, b) {
  if (a.segment.afterImpact === b.segment || b.segment.afterImpact === a.segment) return END;
  const start = max(a.segment.startTime, b.segment.startTime);
  const apart = apartAt(a, b, start);
  const move = subtract(apartAt(a, b, END), apart);
  const reach = FINE * (a.entity.halfWidth + b.entity.halfWidth);
  const isTolerant = a.contacts >= 8 || b.contacts >= 8 || isRestingContact(a, b);
  const closes = (line, rest) => -dot(line, rest) > reach * FINE * (isTolerant ? skinOf(a.entity, b.entity) : 2n);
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

function payForHeight({ entity, segment }, time) {
  const shift = subtract(partOf(entity.v, END - time, END), subtract(segment.move, doneBy(segment, time, 1n)));
  for (const axis of AXES.filter((each) => abs(shift[each]) > 4n && shift[each] * entity.a[each] < 0n)) {
    const twice = 2n * entity.v[axis] + (entity.a[axis] * (2n * time - END)) / END;
    const slower = sign(twice) * squareRoot(max(0n, twice ** 2n + 8n * entity.a[axis] * shift[axis]));
    entity.v = entity.v.with(axis, entity.v[axis] + (slower - twice) / 2n);
  }
}

function applyImpulse(body, other, toward, impulse, terrain) {
  const { entity } = body;
  body.emit('pair', { other: other.id });
  wake(body);
  if (entity.halfWidth <= other.halfWidth) body.contacts++;
  if (entity.onImpact === 'remove') {
    Object.assign(entity, { state: 'removed', cause: 'pair' });
    return;
  }
  const supported = supportedAxes(entity, terrain);
  entity.v = subtract(entity.v, vectorAlong(toward, (impulse * other.mass) / (entity.mass + other.mass)));
  for (const axis of supported) {
    if (entity.v[axis] * entity.a[axis] < 0n && abs(entity.v[axis]) <= abs(entity.a[axis]))
      [entity.v[axis], entity.r[axis]] = [0n, 0n];
  }
  entity.bounces++;
  orLose(body, () => checkRange(entity.v, MAX_SPEED));
}

/** Returns those of the two whose motion it changes. */
function respond(a, b, toB, terrain, time) {
  const toward = (body) => partOf(toB, body === a ? 1n : -1n);
  if (isHalted(a) || isHalted(b)) {
    return [a, b].filter((body) => !isHalted(body)).map((body) => Object.assign(body, { contacts: MAX_CONTACTS }));
  }
  if (isRestingContact(a, b)) {
    const awake = [a, b].filter(({ entity }) => entity.state === 'moving');
    for (const body of awake) {
      if (dot(body.entity.v, toward(body)) > 0n) stop(body.entity);
      body.contacts++;
    }
    return awake;
  }
  for (const body of [a, b]) payForHeight(body, time);
  const closing = max(0n, amountAlong(subtract(a.entity.v, b.entity.v), toB));
  const impulse = (closing * (S + max(a.entity.restitution, b.entity.restitution))) / S;
  applyImpulse(a, b.entity, toward(a), impulse, terrain);
  applyImpulse(b, a.entity, toward(b), impulse, terrain);
  return [a, b];
}

function resolveImpact(a, b, terrain, time) {
  const toB = directionOf(apartAt(a, b, time));
  for (const { entity, segment, emit } of [a, b]) moveAmongSensors(entity, doneBy(segment, time, 1n), terrain, emit);
  const changed = respond(a, b, toB, terrain, time);
  for (const body of changed) {
    body.hasHitEntity = true;
    beginSegment(body, terrain, time, partOf(body.entity.v, END - time, END));
  }
  for (const body of changed) body.segment.afterImpact = (body === a ? b : a).segment;
}

function resolveTerrainImpact(body, terrain) {
  let rest = ZERO;
  orLose(body, () => {
    rest = takeSegment(body.entity, terrain, body.segment.move, body.emit);
  });
  body.contacts++;
  beginSegment(body, terrain, body.segment.terrainTime, rest);
}

/** Of equal times the first found wins: terrain, and then pairs in the order of their ids. */
function soonestEvent(bodies, terrain) {
  let soonest = { time: END };
  const consider = (time, handle) => {
    if (time < soonest.time) soonest = { time, handle };
  };
  const present = bodies.filter(({ entity }) => !hasEnded(entity));
  for (const body of present) consider(body.segment.terrainTime, () => resolveTerrainImpact(body, terrain));
  const free = present.filter(({ isCrowded }) => !isCrowded);
  for (const [index, a] of free.entries()) {
    for (const b of free.slice(index + 1).filter(({ entity }) => canCollide(a.entity, entity))) {
      const time = timeOfImpact(a, b);
      consider(time, () => resolveImpact(a, b, terrain, time));
    }
  }
  return soonest.handle;
}

function finish(body, terrain) {
  const { entity, segment, emit } = body;
  if (entity.state === 'moving' && !isZero(segment.move)) takeSegment(entity, terrain, segment.move, emit);
  if (entity.state !== 'moving') return;
  endTick(entity, terrain, arrive(entity, terrain));
  if (body.isPushed || body.isCrowded) entity.state = 'moving';
}

/** `colliders` are moving or resting, in the order of their ids. Returns their events. */
export function runPairTick(colliders, terrain, tick) {
  const events = [];
  const bodies = colliders.map((entity) => ({
    entity,
    before: copyOf(entity),
    emit: emitter(entity, tick, events),
    contacts: 0,
  }));
  findContacts(bodies, terrain);
  for (const body of bodies) {
    orLose(body, () => beginTick(body, terrain, tick));
    beginSegment(body, terrain, 0n, [...body.entity.v]);
  }
  for (let handle = soonestEvent(bodies, terrain); handle; handle = soonestEvent(bodies, terrain)) handle();
  for (const body of bodies.filter(({ wasAwake }) => wasAwake)) {
    orLose(body, () => finish(body, terrain));
    if (body.entity.state !== 'moving') emitState(body.entity, body.emit);
  }
  return events;
}
