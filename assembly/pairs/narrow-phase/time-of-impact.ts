// The time of impact of two spheres, each on a straight segment.
//
// The usual quadratic would need 128 bits, so this finds the point of closest approach, and steps back from there by
// Pythagoras. Positions count in sixteenths of a unit here, which keeps the contact normal accurate at any speed.

import { Counter } from '../../abi/counters';
import { highOfMove, lowOfMove, overlaps } from '../../math/aabb';
import { lengthOf } from '../../math/direction';
import { squareRoot } from '../../math/integer';
import { add, dot, nonZeroAxes, partOf, splat, subtract } from '../../math/vector';
import { tally } from '../../store/counters';
import { skinOf } from '../colliders';
import { Candidate, doneBy, Flag, TICK_END } from './candidate';
import { areBothGrounded, shoves } from './support';

const FINE_BITS = 4;

/** Rounding can close a gap by this much, so a pair that closes no more in the rest of the tick does not hit. */
const LEAST_CLOSING_UNITS = 2;
/**
 * After this many contacts in a tick, a pair must close by a skin. That cuts short inelastic collapse, the endless
 * series of ever smaller impacts in a row of bodies.
 */
const STRICT_CONTACTS = 8;

function fine(units: v128): v128 {
  return i32x4.shl(units, FINE_BITS);
}

export function apartAt(a: Candidate, b: Candidate, time: i32): v128 {
  const done = subtract(doneBy(b, fine(b.move), time), doneBy(a, fine(a.move), time));
  return add(fine(subtract(b.centre, a.centre)), done);
}

function isShoving(body: Candidate, other: Candidate): bool {
  return shoves(body, other) && nonZeroAxes(body.velocity) !== 0;
}

/** Whether an impact between these two is a part of the settling of a pile, and so passes on no momentum. */
export function isRestingContact(a: Candidate, b: Candidate): bool {
  if (!(a.has(Flag.Supported) || b.has(Flag.Supported)) || areBothGrounded(a, b)) return false;
  return a.isSlow && b.isSlow && !isShoving(a, b) && !isShoving(b, a);
}

function pathsAreNear(a: Candidate, b: Candidate): bool {
  const reach = splat(a.radius + b.radius + skinOf(a.radius));
  const low = subtract(lowOfMove(a.centre, a.path), reach);
  const high = add(highOfMove(a.centre, a.path), reach);
  return overlaps(low, high, lowOfMove(b.centre, b.path), highOfMove(b.centre, b.path));
}

function hasJustHit(body: Candidate, other: Candidate): bool {
  return body.partner === other && body.partnerSegmentId === other.segmentId;
}

/** Returns TICK_END if they do not hit. The result depends on the two segments alone, not on who asks or when. */
export function timeOfImpact(a: Candidate, b: Candidate): i32 {
  if (!pathsAreNear(a, b) || hasJustHit(a, b) || hasJustHit(b, a)) return TICK_END;
  tally(Counter.PairTests);
  const start = max(a.startTime, b.startTime);
  const apart = apartAt(a, b, start);
  const move = subtract(fine(subtract(add(b.centre, b.move), add(a.centre, a.move))), apart);
  const approach = -dot(apart, move);
  if (approach <= 0) return TICK_END;
  const reach = i64(a.radius + b.radius) << FINE_BITS;
  const isTolerant = max(a.contacts, b.contacts) >= STRICT_CONTACTS || isRestingContact(a, b);
  const leastApproach = reach * ((isTolerant ? skinOf(min(a.radius, b.radius)) : LEAST_CLOSING_UNITS) << FINE_BITS);
  if (approach <= leastApproach) return TICK_END;

  const length = lengthOf(move);
  const toClosest = approach / length;
  const closest = add(apart, partOf(move, toClosest, length));
  const spare = reach * reach - dot(closest, closest);
  if (spare <= 0) return TICK_END;
  const toContact = max<i64>(0, toClosest - i64(squareRoot(spare, reach)));
  if (toContact >= length) return TICK_END;
  const done = partOf(move, toContact, length);
  if (-dot(add(apart, done), subtract(move, done)) <= leastApproach) return TICK_END;
  return start + i32((toContact * (TICK_END - start)) / length);
}
