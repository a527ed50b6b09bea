// The start of a tick for entities that collide: crowds, overlaps and piles. Every entity is examined against
// every other in every tick, asleep or not, so agreement shows that the grid and the stirring miss nothing.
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
export const canMeet = (a, b) => a !== b && (a.layers & b.mask) !== 0 && (b.layers & a.mask) !== 0;
export const skinOf = (a, b = a) => min(a.halfWidth, b.halfWidth) / 16n;
export const canLean = ({ a, onImpact }) => !isZero(a) && onImpact !== 'remove';
export const isSlow = (entity) =>
  canLean(entity) && largest(entity.v) ** 2n <= max(9n * largest(entity.a), 2n * entity.halfWidth) * largest(entity.a);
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
  const stir = (bits, mixer) => Math.imul(bits, mixer) ^ (Math.imul(bits, mixer) >>> 15);
  return stir(stir(number, 0x7feb352d), 0x846ca68b);
}

const scatter = (a, b) => AXES.map((axis) => BigInt(2 * ((mixed(mixed(a + 1) + b) >> (10 * axis)) & 1023) - 1023));

const isStuck = ({ attached, isCaught }) => Boolean(attached || isCaught);

/** For each axis on which the entity is accelerated, whether terrain holds it. */
function footingOf(entity, terrain) {
  const isPressed = (axis) =>
    entity.onImpact === 'bounce' && touching(entity, terrain, axis, entity.a[axis]).length > 0;
  return AXES.filter((axis) => entity.a[axis] !== 0n).map((axis) => isStuck(entity) || isPressed(axis));
}

/** Gives each mover its `neighbours`, and `isCrowded`, `isGrounded` and `isBorne`. */
export function survey(movers, terrain) {
  for (const mover of movers) {
    const { entity } = mover;
    const near = movers
      .filter((other) => canMeet(entity, other.entity))
      .map((other) => ({ other, apart: subtract(centreOf(other.entity), centreOf(entity)) }));
    const within = (distanceTo) =>
      near.filter(({ other, apart }) => dot(apart, apart) < distanceTo(other.entity) ** 2n);
    mover.isCrowded =
      entity.state === 'moving' && within((other) => min(entity.halfWidth, other.halfWidth)).length > MAX_CROWD;
    mover.neighbours = within((other) => entity.halfWidth + other.halfWidth + skinOf(entity, other));
    const footing = footingOf(entity, terrain);
    mover.isGrounded = canLean(entity) && footing.every(Boolean);
    mover.isAloft = canLean(entity) && !footing.some(Boolean) && entity.state === 'resting';
    mover.isBorne = canLean(entity) && !mover.isCrowded && (footing.some(Boolean) || mover.isAloft);
  }
  for (const mover of movers)
    mover.neighbours =
      mover.isCrowded || isStuck(mover.entity) ? [] : mover.neighbours.filter(({ other }) => !other.isCrowded);
  const under = ({ entity, neighbours }) =>
    neighbours.filter(({ apart }) => dot(apart, entity.a) > 0n).map(({ other }) => other);
  const isUndermined = (mover) =>
    mover.isAloft &&
    mover.isBorne &&
    (under(mover).length === 0 || under(mover).some((other) => other.isAloft && !other.isBorne));
  for (let next = movers.find(isUndermined); next; next = movers.find(isUndermined)) next.isBorne = false;
  const liesOnBorne = (mover) => !mover.isBorne && canLean(mover.entity) && under(mover).some((other) => other.isBorne);
  for (let next = movers.find(liesOnBorne); next; next = movers.find(liesOnBorne)) next.isBorne = true;
}

function pushFrom({ entity, isBorne, isGrounded }, { other: { entity: other, isBorne: isOtherBorne }, apart }) {
  const [widths, skin] = [entity.halfWidth + other.halfWidth, skinOf(entity, other)];
  if (dot(apart, apart) >= (widths - 2n * skin) ** 2n) return ZERO;
  const distance = squareRoot(dot(apart, apart));
  const byId = entity.id < other.id ? 1n : -1n;
  const arePiled = isBorne && isOtherBorne;
  let line = apart;
  if (distance === 0n) line = partOf(scatter(Math.min(entity.id, other.id), Math.max(entity.id, other.id)), byId);
  else if (arePiled && entity.a[1] !== 0n && abs(apart[1]) < distance / 2n)
    line = apart.with(1, (sign(apart[1]) || byId) * (distance / 2n));
  const shares = arePiled ? max(1n + sign(dot(line, entity.a)), isGrounded ? 1n : 0n) : 1n;
  const depth = min(widths - skin - distance, min(entity.halfWidth, other.halfWidth));
  return vectorAlong(directionOf(line), -256n * shares * (depth / 4n));
}

/** True if a sensor stops it. */
function push(mover, terrain, tick) {
  const { entity } = mover;
  const most = entity.halfWidth / 4n;
  const wanted = mover.isCrowded
    ? partOf(scatter(entity.id, tick >> 4), most, 1024n)
    : mover.neighbours.map((neighbour) => pushFrom(mover, neighbour)).reduce(add, ZERO);
  for (const axis of AXES.filter((each) => wanted[each] !== 0n)) {
    const move = ZERO.with(axis, max(-most, min(wanted[axis], most)));
    const done = moveUntil(firstContact(entity, move, terrain), move);
    if (isZero(done) || largest(add(entity.p, done)) > MAX_POSITION) continue;
    Object.assign(mover, { isPushed: true, wasAwake: true });
    if (obey(entity, moveAmongSensors(entity, done, terrain, mover.emit))) return true;
  }
  return false;
}

export const shoves = (mover, other) => mover.isGrounded && mover.entity.mass > other.entity.mass;

/** The directions in which a borne mover cannot go, in the order in which they win ties. */
function obstaclesOf(mover, terrain) {
  const { entity, neighbours, isGrounded } = mover;
  const entities = neighbours
    .filter(({ other, apart }) => other.isBorne && !(isGrounded && other.isGrounded) && !isZero(apart))
    .filter(({ other }) => !shoves(mover, other))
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

function freePart(entity, obstacles, wanted) {
  const taken = obstacles.map(() => 0n);
  let motion = wanted;
  for (let corrections = 0; corrections < 24; corrections++) {
    const amounts = obstacles.map((direction, index) => max(amountAlong(motion, direction), -taken[index]));
    const worst = amounts.map(abs).indexOf(largest(amounts));
    if (abs(amounts[worst]) < 256n * (largest(entity.a) / 64n + 1n)) return motion;
    taken[worst] += amounts[worst];
    motion = subtract(motion, vectorAlong(obstacles[worst], amounts[worst]));
  }
  return [...ZERO];
}

export function wake(mover) {
  if (mover.entity.state === 'resting') mover.hasMet = true;
  Object.assign(mover.entity, { state: 'moving', attached: false, isCaught: false });
  mover.wasAwake = true;
}

export function setOff(mover, terrain, tick) {
  const { entity } = mover;
  const isStopped = push(mover, terrain, tick);
  mover.hasMet = mover.isPushed;
  if (isStopped) return;
  const obstacles = mover.isBorne ? obstaclesOf(mover, terrain) : [];
  const isStill = (motion) => largest(motion) <= largest(entity.a) / 8n;
  const isCradled = obstacles.length > 0 && isStill(freePart(entity, obstacles, entity.a));
  if (entity.state === 'resting' && !mover.isPushed && (!canLean(entity) || mover.isGrounded || isCradled)) return;
  wake(mover);
  fly(entity, 0);
  if (obstacles.length === 0 || !isSlow(entity)) return;
  const free = freePart(entity, obstacles, entity.v);
  mover.hasMet ||= !isZero(subtract(free, entity.v));
  entity.v = free;
  if (!mover.isPushed && isCradled && isStill(free)) stop(entity).state = 'resting';
}
