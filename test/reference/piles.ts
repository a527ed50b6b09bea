// The start of a tick for entities that collide: crowds, overlaps and piles. Every entity is examined against
// every other in every tick, asleep or not, so agreement shows that the broad phase and the settled marks miss nothing.
import {
  AXES,
  abs,
  add,
  dot,
  isZero,
  largest,
  MAX_POSITION,
  max,
  min,
  partOf,
  sign,
  squareRoot,
  subtract,
  ZERO,
} from './integers.ts';
import { moveAmongSensors, obey } from './sensors.ts';
import { touching } from './shapes.ts';
import { firstContact, moveUntil } from './swept.ts';
import { fly } from './tick.ts';

const ONE = 1n << 26n;
const MAX_CROWD = 16;

export const centreOf = ({ p, height }) => add(p, [0n, height / 2n, 0n]);
export const canCollide = (a, b) => a !== b && (a.layers & b.mask) !== 0 && (b.layers & a.mask) !== 0;
export const skinOf = (a, b = a) => min(a.halfWidth, b.halfWidth) / 16n;
export const canRest = ({ a, onImpact }) => !isZero(a) && onImpact !== 'remove';
export const isSlow = (entity) =>
  canRest(entity) && largest(entity.v) ** 2n <= max(9n * largest(entity.a), 2n * entity.halfWidth) * largest(entity.a);
export const stop = (entity) => Object.assign(entity, { v: [...ZERO], r: [...ZERO] });

export function directionOf(line) {
  const long = largest(line) < 1n << 29n ? undefined : line;
  return long ? partOf(long, ONE, squareRoot(dot(long, long))) : directionOf(partOf(line, 2n));
}

/** In 256ths of a unit. */
export const amountAlong = (vector, direction) => (dot(vector, direction) * 256n) >> 26n;
export const vectorAlong = (direction, amount) =>
  direction.map((cosine) => sign(cosine * amount) * ((abs(cosine * amount) + 128n * ONE) / (256n * ONE)));

function mixed(number) {
  const round = (bits, mixer) => Math.imul(bits, mixer) ^ (Math.imul(bits, mixer) >>> 15);
  return round(round(number, 0x7feb352d), 0x846ca68b);
}

const scatter = (a, b) => AXES.map((axis) => BigInt(2 * ((mixed(mixed(a + 1) + b) >> (10 * axis)) & 1023) - 1023));

const isStuck = ({ attached, isCaught }) => Boolean(attached || isCaught);

/** For each axis on which the entity is accelerated, whether terrain holds it. */
function terrainSupportOf(entity, terrain) {
  const isPressed = (axis) =>
    entity.onImpact === 'bounce' && touching(entity, terrain, axis, entity.a[axis]).length > 0;
  return AXES.filter((axis) => entity.a[axis] !== 0n).map((axis) => isStuck(entity) || isPressed(axis));
}

/** Gives each body its `neighbours`, and `isCrowded`, `isGrounded` and `isSupported`. */
export function findContacts(bodies, terrain) {
  for (const body of bodies) {
    const { entity } = body;
    const near = bodies
      .filter((other) => canCollide(entity, other.entity))
      .map((other) => ({ other, apart: subtract(centreOf(other.entity), centreOf(entity)) }));
    const within = (distanceTo) =>
      near.filter(({ other, apart }) => dot(apart, apart) < distanceTo(other.entity) ** 2n);
    body.isCrowded =
      entity.state === 'moving' && within((other) => min(entity.halfWidth, other.halfWidth)).length > MAX_CROWD;
    body.neighbours = within((other) => entity.halfWidth + other.halfWidth + skinOf(entity, other));
    const support = terrainSupportOf(entity, terrain);
    body.isGrounded = canRest(entity) && support.every(Boolean);
    body.isSupportedBySleep = canRest(entity) && !support.some(Boolean) && entity.state === 'resting';
    body.isSupported = canRest(entity) && !body.isCrowded && (support.some(Boolean) || body.isSupportedBySleep);
  }
  for (const body of bodies)
    body.neighbours =
      body.isCrowded || isStuck(body.entity) ? [] : body.neighbours.filter(({ other }) => !other.isCrowded);
  const under = ({ entity, neighbours }) =>
    neighbours.filter(({ apart }) => dot(apart, entity.a) > 0n).map(({ other }) => other);
  const isUndermined = (body) =>
    body.isSupportedBySleep &&
    body.isSupported &&
    (under(body).length === 0 || under(body).some((other) => other.isSupportedBySleep && !other.isSupported));
  for (let next = bodies.find(isUndermined); next; next = bodies.find(isUndermined)) next.isSupported = false;
  const liesOnSupported = (body) =>
    !body.isSupported && canRest(body.entity) && under(body).some((other) => other.isSupported);
  for (let next = bodies.find(liesOnSupported); next; next = bodies.find(liesOnSupported)) next.isSupported = true;
}

function pushFrom(
  { entity, isSupported, isGrounded },
  { other: { entity: other, isSupported: isOtherSupported }, apart },
) {
  const [widths, skin] = [entity.halfWidth + other.halfWidth, skinOf(entity, other)];
  if (dot(apart, apart) >= (widths - 2n * skin) ** 2n) return ZERO;
  const distance = squareRoot(dot(apart, apart));
  const byId = entity.id < other.id ? 1n : -1n;
  const arePiled = isSupported && isOtherSupported;
  let line = apart;
  if (distance === 0n) line = partOf(scatter(Math.min(entity.id, other.id), Math.max(entity.id, other.id)), byId);
  else if (arePiled && entity.a[1] !== 0n && abs(apart[1]) < distance / 2n)
    line = apart.with(1, (sign(apart[1]) || byId) * (distance / 2n));
  const shares = arePiled ? max(1n + sign(dot(line, entity.a)), isGrounded ? 1n : 0n) : 1n;
  const depth = min(widths - skin - distance, min(entity.halfWidth, other.halfWidth));
  return vectorAlong(directionOf(line), -256n * shares * (depth / 4n));
}

/** True if a sensor stops it. */
function push(body, terrain, tick) {
  const { entity } = body;
  const most = entity.halfWidth / 4n;
  const wanted = body.isCrowded
    ? partOf(scatter(entity.id, tick >> 4), most, 1024n)
    : body.neighbours.map((neighbour) => pushFrom(body, neighbour)).reduce(add, ZERO);
  for (const axis of AXES.filter((each) => wanted[each] !== 0n)) {
    const move = ZERO.with(axis, max(-most, min(wanted[axis], most)));
    const done = moveUntil(firstContact(entity, move, terrain), move);
    if (isZero(done) || largest(add(entity.p, done)) > MAX_POSITION) continue;
    Object.assign(body, { isPushed: true, wasAwake: true });
    if (obey(entity, moveAmongSensors(entity, done, terrain, body.emit))) return true;
  }
  return false;
}

export const shoves = (body, other) => body.isGrounded && body.entity.mass > other.entity.mass;

/** The directions in which a supported body cannot go, in the order in which they win ties. */
function constraintsOf(body, terrain) {
  const { entity, neighbours, isGrounded } = body;
  const entities = neighbours
    .filter(({ other, apart }) => other.isSupported && !(isGrounded && other.isGrounded) && !isZero(apart))
    .filter(({ other }) => !shoves(body, other))
    .map(({ apart }) => directionOf(apart));
  if (entities.length === 0 || entity.onImpact !== 'bounce') return entities;
  const isFloor = (axis, side) => side * entity.a[axis] > 0n && isZero(entity.a.with(axis, 0n));
  const isBlocked = (axis, side) =>
    touching(entity, terrain, axis, side, isFloor(axis, side) ? 1n : skinOf(entity)).length > 0;
  const walls = AXES.flatMap((axis) =>
    [-1n, 1n].filter((side) => isBlocked(axis, side)).map((side) => ZERO.with(axis, side * ONE)),
  );
  return [...walls, ...entities];
}

function projectMotion(entity, constraints, wanted) {
  const taken = constraints.map(() => 0n);
  let motion = wanted;
  for (let corrections = 0; corrections < 24; corrections++) {
    const amounts = constraints.map((direction, index) => max(amountAlong(motion, direction), -taken[index]));
    const worst = amounts.map(abs).indexOf(largest(amounts));
    if (abs(amounts[worst]) < 256n * (largest(entity.a) / 64n + 1n)) return motion;
    taken[worst] += amounts[worst];
    motion = subtract(motion, vectorAlong(constraints[worst], amounts[worst]));
  }
  return [...ZERO];
}

export function wake(body) {
  if (body.entity.state === 'resting') body.hasHitEntity = true;
  Object.assign(body.entity, { state: 'moving', attached: false, isCaught: false });
  body.wasAwake = true;
}

export function beginTick(body, terrain, tick) {
  const { entity } = body;
  const isStopped = push(body, terrain, tick);
  body.hasHitEntity = body.isPushed;
  if (isStopped) return;
  const constraints = body.isSupported ? constraintsOf(body, terrain) : [];
  const isStill = (motion) => largest(motion) <= largest(entity.a) / 8n;
  const isHeldStill = constraints.length > 0 && isStill(projectMotion(entity, constraints, entity.a));
  if (entity.state === 'resting' && !body.isPushed && (!canRest(entity) || body.isGrounded || isHeldStill)) return;
  wake(body);
  fly(entity, 0);
  if (constraints.length === 0 || !isSlow(entity)) return;
  const free = projectMotion(entity, constraints, entity.v);
  body.hasHitEntity ||= !isZero(subtract(free, entity.v));
  entity.v = free;
  if (!body.isPushed && isHeldStill && isStill(free)) stop(entity).state = 'resting';
}
