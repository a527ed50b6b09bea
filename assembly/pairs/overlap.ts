// Entities that start inside each other are moved apart, a little each tick. Only their places change, so
// they gain no speed from it, and terrain stops the push as it stops any move.

import { Column } from '../abi/columns.generated';
import { Note } from '../abi/entity';
import { MAX_POSITION_UNITS } from '../abi/units';
import { AMOUNT_BITS, directionOf, lengthOf, vectorAlong } from '../math/direction';
import {
  add,
  along,
  dot,
  greatest,
  isWithin,
  least,
  multiply,
  nonZeroAxes,
  partOf,
  splat,
  subtract,
  vector,
  withAxis,
  X,
  Y,
  yOf,
  Z,
  zero,
} from '../math/vector';
import { beginRecords } from '../report/records';
import { senseMove } from '../rules/sensors/triggers';
import { firstFaces } from '../rules/swept/move';
import { sweep } from '../rules/swept/time-of-impact';
import { mixed } from '../store/hash';
import { addNotes, getVector, setVector } from '../store/lane';
import { bears } from './bearing';
import { skinOf } from './colliders';
import { Mover, Trait } from './mover';
import { isNearer, neighbourAt } from './touching';

/** A push is at most this part of the radius on each axis, and this part of the overlap. */
const PUSH_SHIFT = 2;
/** A crowd's members keep their directions for 2 to this power ticks: long enough to get out, but not stuck on a wall. */
const DRIFT_SHIFT = 4;
const SCATTER_BITS = 10;
const SCATTER_MASK = (1 << SCATTER_BITS) - 1;

function scatterOn(bits: i32, axis: i32): i32 {
  return 2 * ((bits >> (axis * SCATTER_BITS)) & SCATTER_MASK) - SCATTER_MASK;
}

/** A vector drawn from two numbers, with odd components between ±2^SCATTER_BITS. */
function scatter(a: i32, b: i32): v128 {
  const bits = mixed(mixed(a + 1) + b);
  return vector(scatterOn(bits, X), scatterOn(bits, Y), scatterOn(bits, Z));
}

/** From `mover` toward `other`, for an overlap. */
function lineBetween(mover: Mover, other: Mover, apart: v128, distance: i32, arePiled: bool): v128 {
  const byId = mover.id < other.id ? 1 : -1;
  if (distance === 0) return multiply(splat(byId), scatter(min(mover.id, other.id), max(mover.id, other.id)));
  // Level pushes could never lift one out of a layer that is too full, so in a pile they always slope.
  const leastRise = distance >> 1;
  if (!arePiled || yOf(mover.acceleration) === 0 || abs(yOf(apart)) >= leastRise) return apart;
  return withAxis(apart, Y, leastRise * (yOf(apart) === 0 ? byId : yOf(apart) < 0 ? -1 : 1));
}

function pushFrom(mover: Mover, other: Mover): v128 {
  const narrower = min(mover.radius, other.radius);
  const touching = mover.radius + other.radius - skinOf(narrower);
  const apart = subtract(other.centre, mover.centre);
  if (other.has(Trait.Crowded) || !isNearer(apart, touching - skinOf(narrower))) return zero();
  const distance = i32(lengthOf(apart));
  const arePiled = bears(mover) && bears(other);
  const line = lineBetween(mover, other, apart, distance, arePiled);
  // In a pile the upper one does all the giving way, so that overlaps clear from the bottom up.
  // One that is grounded also makes room, since the upper one may be wedged in a corner.
  const lean = arePiled ? dot(line, mover.acceleration) : 0;
  const shares = lean > 0 ? 2 : i32(lean === 0 || mover.has(Trait.Grounded));
  const amount = shares * (min(touching - distance, narrower) >> PUSH_SHIFT);
  return vectorAlong(directionOf(line), -(i64(amount) << AMOUNT_BITS));
}

function wantedPush(mover: Mover, tick: i32): v128 {
  const most = mover.radius >> PUSH_SHIFT;
  if (mover.has(Trait.Crowded)) return partOf(scatter(mover.id, tick >> DRIFT_SHIFT), most, 1 << SCATTER_BITS);
  let sum = zero();
  for (let at = mover.firstNeighbour; at < mover.neighboursEnd; at++) sum = add(sum, pushFrom(mover, neighbourAt(at)));
  return greatest(splat(-most), least(sum, splat(most)));
}

/** Moves the entity, and leaves `mover.centre` where the tick began, for the others to read. True if a sensor stops it. */
export function pushApart(mover: Mover, tick: i32): bool {
  const lane = mover.lane;
  const push = wantedPush(mover, tick);
  if (mover.has(Trait.Crowded)) addNotes(lane, Note.Crowded);
  for (let axes = nonZeroAxes(push); axes !== 0; axes &= axes - 1) {
    const start = getVector(lane, Column.X);
    const move = withAxis(zero(), ctz(axes), along(push, ctz(axes)));
    const done = firstFaces(lane, start, move) === 0 ? move : sweep.moveBefore;
    if (nonZeroAxes(done) === 0 || !isWithin(add(start, done), MAX_POSITION_UNITS)) continue;
    setVector(lane, Column.X, add(start, done));
    mover.traits |= Trait.Pushed | Trait.Met | Trait.Unlisted | Trait.Awake;
    beginRecords(tick);
    if (senseMove(lane, done)) return true;
  }
  return false;
}
