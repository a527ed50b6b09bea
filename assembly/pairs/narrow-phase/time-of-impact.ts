// The time of impact of two spheres or upright capsules, each on a straight segment.
//
// The usual quadratic would need 128 bits, so this finds the point of closest approach, and steps back from there by
// Pythagoras. Positions count in sixteenths of a unit here, which keeps the contact normal accurate at any speed.

import { Counter } from '../../abi/counters';
import { directionOf, lengthOf } from '../../math/direction';
import { squareRoot } from '../../math/integer';
import { add, dot, isNearer, partOf, subtract, vector, withAxis, Y, yOf } from '../../math/vector';
import { tally } from '../../store/counters';
import { comesNear, staysApart } from '../broad-phase/proxies';
import { betweenAxes, skinOf } from '../colliders';
import { Candidate, doneBy, Flag, TICK_END } from './candidate';
import { haveContact } from './contacts';

const FINE_BITS = 4;

/** Rounding can close a gap by this much, so a pair that closes no more in the rest of the tick does not hit. */
const LEAST_CLOSING_UNITS = 2;
/**
 * After this many contacts in a tick, a pair must close by a skin, unless it overlaps by one. That cuts short inelastic
 * collapse, the endless series of ever smaller impacts in a row of bodies.
 */
export const STRICT_CONTACTS = 8;

function fine(units: v128): v128 {
  return i32x4.shl(units, FINE_BITS);
}

function apartAt(a: Candidate, b: Candidate, time: i32): v128 {
  const done = subtract(doneBy(b, fine(b.move), time), doneBy(a, fine(a.move), time));
  return add(fine(subtract(b.centre, a.centre)), done);
}

function stemsOf(a: Candidate, b: Candidate): i32 {
  return (a.stem + b.stem) << FINE_BITS;
}

/** From `a` to `b`, for two that hit at this time. */
export function normalAt(a: Candidate, b: Candidate, time: i32): v128 {
  return directionOf(betweenAxes(apartAt(a, b, time), stemsOf(a, b)));
}

export function areBothPiled(a: Candidate, b: Candidate): bool {
  return a.has(b.flags & Flag.Piled);
}

function hasJustHit(body: Candidate, other: Candidate): bool {
  return body.partner === other && body.partnerSegmentId === other.segmentId;
}

/** The share of `move`, in parts of TICK_END, after which a point that starts `apart` is within `reach` of the origin. */
function shareToSphere(apart: v128, move: v128, reach: i64): i32 {
  if (dot(apart, apart) <= reach * reach) return 0;
  const approach = -dot(apart, move);
  if (approach <= 0) return TICK_END;
  const length = lengthOf(move);
  const toClosest = approach / length;
  const closest = add(apart, partOf(move, toClosest, length));
  const spare = reach * reach - dot(closest, closest);
  if (spare <= 0) return TICK_END;
  const toContact = max<i64>(0, toClosest - i64(squareRoot(spare, reach)));
  return toContact >= length ? TICK_END : i32((toContact * TICK_END) / length);
}

/** The same for a capsule. The point meets the endless cylinder first, and if that is beyond the stem, the cap on that side. */
function shareToCapsule(apart: v128, move: v128, reach: i64, stems: i32): i32 {
  const share = shareToSphere(withAxis(apart, Y, 0), withAxis(move, Y, 0), reach);
  const height = yOf(apart) + i32((i64(yOf(move)) * share) / TICK_END);
  if (share === TICK_END || abs(height) <= stems) return share;
  return shareToSphere(subtract(apart, vector(0, height < 0 ? -stems : stems, 0)), move, reach);
}

/** Returns TICK_END if they do not hit. The result depends on the two segments alone, not on who asks or when. */
export function timeOfImpact(a: Candidate, b: Candidate): i32 {
  const arePiled = areBothPiled(a, b);
  // Those that were spawned inside each other are left to the solver.
  if (arePiled && (a.has(Flag.Overlapping) || b.has(Flag.Overlapping))) return TICK_END;
  if (hasJustHit(a, b) || hasJustHit(b, a)) return TICK_END;
  tally(Counter.PairTests);
  const start = max(a.startTime, b.startTime);
  const apart = apartAt(a, b, start);
  const move = subtract(fine(subtract(add(b.centre, b.move), add(a.centre, a.move))), apart);
  const stems = stemsOf(a, b);
  const line = betweenAxes(apart, stems);
  let reach = i64(a.radius + b.radius) << FINE_BITS;
  const skin = skinOf(min(a.radius, b.radius)) << FINE_BITS;
  const isCollapsing = max(a.contacts, b.contacts) >= STRICT_CONTACTS && !isNearer(line, i32(reach) - skin);
  const isTolerant = isCollapsing || a.has(Flag.Piled) || b.has(Flag.Piled);
  const leastApproach = reach * (isTolerant ? skin : LEAST_CLOSING_UNITS << FINE_BITS);
  if (staysApart(line, move, reach, leastApproach)) return TICK_END;
  // Where a spring has kept two apart, only their cores, of three quarters of the width, are hard.
  if (arePiled && !a.has(Flag.HasHitEntity) && !b.has(Flag.HasHitEntity) && haveContact(a, b)) reach -= reach >> 2;
  if (staysApart(line, move, reach, 0) || !comesNear(apart, move, i32(reach) + stems)) return TICK_END;
  const share = stems === 0 ? shareToSphere(apart, move, reach) : shareToCapsule(apart, move, reach, stems);
  if (share === TICK_END) return TICK_END;
  const done = partOf(move, share, TICK_END);
  if (-dot(betweenAxes(add(apart, done), stems), subtract(move, done)) <= leastApproach) return TICK_END;
  return start + i32((i64(share) * (TICK_END - start)) / TICK_END);
}
