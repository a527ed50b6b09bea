// A tick of all the entities that collide. Before each contact, it looks at every pair anew for the soonest.
import {
  betweenAxes,
  bodyOf,
  canCollide,
  centreOf,
  findContacts,
  findCrowds,
  hasOverlappedLong,
  isSlow,
  scatter,
  skinOf,
  surveyRoom,
} from './contacts.ts';
import {
  AXES,
  abs,
  add,
  amountAlong,
  checkRange,
  checkReach,
  directionOf,
  dot,
  isZero,
  largest,
  MAX_SPEED,
  max,
  min,
  OutOfRange,
  partOf,
  S,
  sign,
  squareRoot,
  subtract,
  vectorAlong,
  ZERO,
} from './integers.ts';
import { pastOf, solvePiles, stop } from './piles.ts';
import { moveAmongSensors, obey } from './sensors.ts';
import { wake, wakeSleepers } from './sleepers.ts';
import { arrive, firstContact, MAX_CONTACTS, moveUntil, supportedAxes, takeSegment } from './swept.ts';
import { copyOf, emitState, emitter, endTick, fly, hasEnded } from './tick.ts';

const END = 1n << 30n;
const FINE = 16n;

const STRICT_IMPACTS = 8;

const isHalted = ({ impacts }) => impacts >= MAX_CONTACTS;
const canJam = ({ weight, entity }) => weight > 0n && entity.restitution < S;
const breaks = ({ entity }) => entity.onImpact === 'remove';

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
    if (body.hasHitEntity && canJam(body)) Object.assign(body, { isJammed: true, isPiled: true });
  }
  const contact = isZero(move) ? undefined : firstContact(entity, move, terrain);
  const terrainTime = contact ? startTime + ((END - startTime) * contact.time[0]) / contact.time[1] : END;
  body.segment = { startTime, move, centre: centreOf(entity), contact, terrainTime };
  orLose(body, () => checkReach(add(entity.p, moveUntil(contact, move))));
}

const doneBy = ({ startTime, move }, time, fineness) => partOf(move, fineness * (time - startTime), END - startTime);
const finePlace = (segment, time) => add(partOf(segment.centre, FINE), doneBy(segment, time, FINE));
const apartAt = (a, b, time) => subtract(finePlace(b.segment, time), finePlace(a.segment, time));

/** The share of `move`, in parts of END, after which a point that starts `apart` is within `reach` of the origin. */
function shareToSphere(apart, move, reach) {
  if (dot(apart, apart) <= reach ** 2n) return 0n;
  if (dot(apart, move) >= 0n) return END;
  const length = squareRoot(dot(move, move));
  const toClosest = -dot(apart, move) / length;
  const closest = add(apart, partOf(move, toClosest, length));
  if (dot(closest, closest) >= reach ** 2n) return END;
  return min(END, (max(0n, toClosest - squareRoot(reach ** 2n - dot(closest, closest))) * END) / length);
}

function shareToCapsule(apart, move, reach, stems) {
  if (stems === 0n) return shareToSphere(apart, move, reach);
  const toCylinder = shareToSphere(apart.with(1, 0n), move.with(1, 0n), reach);
  const height = apart[1] + (move[1] * toCylinder) / END;
  if (toCylinder === END || abs(height) <= stems) return toCylinder;
  return shareToSphere(apart.with(1, apart[1] - sign(height) * stems), move, reach);
}

function timeOfImpact(a, b) {
  if (a.segment.afterImpact === b.segment || b.segment.afterImpact === a.segment) return END;
  const arePiled = a.isPiled && b.isPiled;
  if (arePiled && (a.isOverlapping || b.isOverlapping)) return END;
  const start = max(a.segment.startTime, b.segment.startTime);
  const apart = apartAt(a, b, start);
  const move = subtract(apartAt(a, b, END), apart);
  const [reach, stems, skin] = [a.radius + b.radius, a.stem + b.stem, skinOf(a, b)].map((each) => FINE * each);
  const line = betweenAxes(apart, stems);
  const isCollapsing = Math.max(a.impacts, b.impacts) >= STRICT_IMPACTS && dot(line, line) >= (reach - skin) ** 2n;
  const leastApproach = reach * (isCollapsing || a.isPiled || b.isPiled ? skin : 2n * FINE);
  const closes = (from, rest) => -dot(betweenAxes(from, stems), rest) > leastApproach;
  if (!closes(apart, move)) return END;
  const isSprung = arePiled && !a.hasHitEntity && !b.hasHitEntity && a.contacts.some(({ other }) => other === b);
  const share = shareToCapsule(apart, move, isSprung ? reach - reach / 4n : reach, stems);
  const done = partOf(move, share, END);
  return closes(add(apart, done), subtract(move, done)) ? start + (share * (END - start)) / END : END;
}

function payForHeight({ entity, segment, isShifted }, time) {
  if (isShifted) return;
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
  if (entity.halfWidth <= other.halfWidth) body.impacts++;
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

function continueFrom(body, terrain, time) {
  Object.assign(body, { hasHitEntity: true, isShifted: false });
  beginSegment(body, terrain, time, partOf(body.entity.v, END - time, END));
}

function waitAt(body, terrain, time, toward, isJammed) {
  const { move } = body.segment;
  Object.assign(body, { isPiled: true, isShifted: true, hasHitEntity: true, isJammed: body.isJammed || isJammed });
  body.impacts++;
  beginSegment(body, terrain, time, dot(move, toward) > 0n ? ZERO : subtract(move, doneBy(body.segment, time, 1n)));
}

function respond(a, b, toB, terrain, time) {
  const pair = [a, b];
  const toward = (body) => partOf(toB, body === a ? 1n : -1n);
  const closing = () => amountAlong(subtract(a.entity.v, b.entity.v), toB);
  if (pair.some(isHalted)) {
    for (const body of pair.filter((each) => !isHalted(each)))
      continueFrom(Object.assign(body, { impacts: MAX_CONTACTS }), terrain, time);
    return;
  }
  const isSoft = a.isPiled && b.isPiled && closing() >> 8n <= min(a.speedLimit, b.speedLimit);
  const isWaiting = closing() <= 0n && (a.isPiled || b.isPiled);
  const areJammed =
    Math.max(a.impacts, b.impacts) >= STRICT_IMPACTS &&
    pair.every(canJam) &&
    pair.some(({ entity }) => supportedAxes(entity, terrain).length === 0);
  if (isSoft || (!pair.some(breaks) && (isWaiting || areJammed))) {
    for (const body of pair) if (body.entity.state === 'moving') waitAt(body, terrain, time, toward(body), !isSoft);
    return;
  }
  for (const body of pair) payForHeight(body, time);
  const impulse = (max(0n, closing()) * (S + max(a.entity.restitution, b.entity.restitution))) / S;
  applyImpulse(a, b.entity, toward(a), impulse, terrain);
  applyImpulse(b, a.entity, toward(b), impulse, terrain);
  for (const body of pair) continueFrom(body, terrain, time);
}

function resolveImpact(a, b, terrain, time) {
  const toB = directionOf(betweenAxes(apartAt(a, b, time), FINE * (a.stem + b.stem)));
  for (const { entity, segment, emit } of [a, b]) moveAmongSensors(entity, doneBy(segment, time, 1n), terrain, emit);
  const before = [a.segment, b.segment];
  respond(a, b, toB, terrain, time);
  if (a.segment !== before[0]) a.segment.afterImpact = b.segment;
  if (b.segment !== before[1]) b.segment.afterImpact = a.segment;
}

/** Returns what is left of the move. A body that was pushed against terrain, more than thrown, slides along it. */
function meetTerrain(body, terrain) {
  const {
    entity,
    segment: { move, contact },
    emit,
  } = body;
  const isInto = (axis) => contact.faces?.includes(axis) && entity.v[axis] * move[axis] > 0n;
  const into = AXES.map((axis) => (isInto(axis) ? entity.v[axis] : 0n));
  if (!contact.faces || entity.onImpact !== 'bounce' || !body.isShifted || !isSlow(body, largest(into)))
    return takeSegment(entity, terrain, move, emit);
  const done = moveUntil(contact, move);
  entity.v = subtract(entity.v, into);
  obey(entity, moveAmongSensors(entity, done, terrain, emit));
  return AXES.map((axis) => (contact.faces.includes(axis) ? 0n : move[axis] - done[axis]));
}

function resolveTerrainImpact(body, terrain) {
  let rest = ZERO;
  orLose(body, () => {
    rest = meetTerrain(body, terrain);
  });
  body.impacts++;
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
  if (!body.isSolved) endTick(entity, terrain, arrive(entity, terrain));
  else if (body.isNearFloor) arrive(entity, terrain);
  if (body.isCrowded || body.isJammed) entity.state = 'moving';
}

/** Finds the `travel` of an awake body that is in no pile. */
function beginTick(body, tick) {
  const { entity } = body;
  body.isSolved = body.isCrowded && hasOverlappedLong(body);
  if (body.isSolved) stop(entity);
  else fly(entity, 0);
  body.isShifted = body.isCrowded;
  body.travel = add(entity.v, body.isCrowded ? scatter(entity.id, tick >> 4, 2n * body.radius) : ZERO);
}

/** `colliders` are moving or resting, in the order of their ids. Returns their events. */
export function runPairTick(colliders, terrain, tick) {
  const events = [];
  const bodies = colliders.map((entity) => ({
    ...bodyOf(entity),
    before: copyOf(entity),
    emit: emitter(entity, tick, events),
    impacts: 0,
  }));
  findCrowds(bodies);
  for (const body of bodies) surveyRoom(body, terrain);
  findContacts(bodies);
  wakeSleepers(bodies);
  solvePiles(bodies);
  for (const body of bodies) {
    if (body.entity.state === 'moving' && !body.isSolved) orLose(body, () => beginTick(body, tick));
    beginSegment(body, terrain, 0n, body.travel);
  }
  for (let handle = soonestEvent(bodies, terrain); handle; handle = soonestEvent(bodies, terrain)) handle();
  for (const body of bodies.filter(({ hasBeenAwake }) => hasBeenAwake)) {
    orLose(body, () => finish(body, terrain));
    if (body.entity.state !== 'moving') emitState(body.entity, body.emit);
    body.entity.past = pastOf(body);
  }
  return events;
}
