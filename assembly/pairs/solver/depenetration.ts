// Bodies that start a tick inside each other are moved apart, a little in each tick. Only their positions change, so
// they gain no speed from it. Terrain stops the push as it stops any move.

import { Column } from '../../abi/columns.generated';
import { Note } from '../../abi/entity';
import { MAX_POSITION_UNITS } from '../../abi/units';
import { AMOUNT_BITS, directionOf, lengthOf, vectorAlong } from '../../math/direction';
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
} from '../../math/vector';
import { beginRecords } from '../../report/records';
import { senseMove } from '../../rules/sensors/triggers';
import { firstFaces } from '../../rules/swept/move';
import { sweep } from '../../rules/swept/time-of-impact';
import { mixed } from '../../store/hash';
import { addNotes, getVector, setVector } from '../../store/lane';
import { skinOf } from '../colliders';
import { Candidate, Flag } from '../narrow-phase/candidate';
import { isNearer, neighbourAt } from '../narrow-phase/neighbours';
import { isSupported } from '../narrow-phase/support';

/** A push is at most a quarter of the radius on each axis, and a quarter of the overlap. */
const PUSH_SHIFT = 2;
/** A crowded body keeps its direction for 16 ticks, so that it can get out but does not stay stuck on a wall. */
const DRIFT_SHIFT = 4;
const SCATTER_BITS = 10;
const SCATTER_MASK = (1 << SCATTER_BITS) - 1;

function scatterOn(bits: i32, axis: i32): i32 {
  return 2 * ((bits >> (axis * SCATTER_BITS)) & SCATTER_MASK) - SCATTER_MASK;
}

/** Hashes two numbers to a vector whose components are odd, and between ±2^SCATTER_BITS. */
function scatter(a: i32, b: i32): v128 {
  const bits = mixed(mixed(a + 1) + b);
  return vector(scatterOn(bits, X), scatterOn(bits, Y), scatterOn(bits, Z));
}

/** The contact normal of an overlap, from `body` toward `other`. It is not normalized. */
function lineBetween(body: Candidate, other: Candidate, apart: v128, distance: i32, arePiled: bool): v128 {
  const byId = body.id < other.id ? 1 : -1;
  if (distance === 0) return multiply(splat(byId), scatter(min(body.id, other.id), max(body.id, other.id)));
  // Level pushes could never lift a body out of a layer that is too full, so in a pile the normal always slopes.
  const leastRise = distance >> 1;
  if (!arePiled || yOf(body.acceleration) === 0 || abs(yOf(apart)) >= leastRise) return apart;
  return withAxis(apart, Y, leastRise * (yOf(apart) === 0 ? byId : yOf(apart) < 0 ? -1 : 1));
}

function pushFrom(body: Candidate, other: Candidate): v128 {
  const narrower = min(body.radius, other.radius);
  const touching = body.radius + other.radius - skinOf(narrower);
  const apart = subtract(other.centre, body.centre);
  if (other.has(Flag.Crowded) || !isNearer(apart, touching - skinOf(narrower))) return zero();
  const distance = i32(lengthOf(apart));
  const arePiled = isSupported(body) && isSupported(other);
  const line = lineBetween(body, other, apart, distance, arePiled);
  // In a pile only the upper body gives way, so that overlaps clear from the bottom up.
  // A grounded body also makes room, since the upper one may be wedged in a corner.
  const downward = arePiled ? dot(line, body.acceleration) : 0;
  const shares = downward > 0 ? 2 : i32(downward === 0 || body.has(Flag.Grounded));
  const amount = shares * (min(touching - distance, narrower) >> PUSH_SHIFT);
  return vectorAlong(directionOf(line), -(i64(amount) << AMOUNT_BITS));
}

function wantedPush(body: Candidate, tick: i32): v128 {
  const most = body.radius >> PUSH_SHIFT;
  if (body.has(Flag.Crowded)) return partOf(scatter(body.id, tick >> DRIFT_SHIFT), most, 1 << SCATTER_BITS);
  let sum = zero();
  for (let at = body.firstNeighbour; at < body.neighboursEnd; at++) sum = add(sum, pushFrom(body, neighbourAt(at)));
  return greatest(splat(-most), least(sum, splat(most)));
}

/** Moves the body, but not `body.centre`, which the others still read. Returns true if a sensor stops it. */
export function pushApart(body: Candidate, tick: i32): bool {
  const lane = body.lane;
  const push = wantedPush(body, tick);
  if (body.has(Flag.Crowded)) addNotes(lane, Note.Crowded);
  for (let axes = nonZeroAxes(push); axes !== 0; axes &= axes - 1) {
    const start = getVector(lane, Column.X);
    const move = withAxis(zero(), ctz(axes), along(push, ctz(axes)));
    const done = firstFaces(lane, start, move) === 0 ? move : sweep.moveBefore;
    if (nonZeroAxes(done) === 0 || !isWithin(add(start, done), MAX_POSITION_UNITS)) continue;
    setVector(lane, Column.X, add(start, done));
    body.flags |= Flag.Pushed | Flag.HitEntity | Flag.StaleProxy | Flag.Awake;
    beginRecords(tick);
    if (senseMove(lane, done)) return true;
  }
  return false;
}
