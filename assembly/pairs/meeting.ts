// When two legs meet, and what a meeting does.
//
// Places count in sixteenths of a unit here, so that the line between two centres is true enough at any
// speed. A meeting is found from the point of closest approach, since the usual quadratic needs 128 bits.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { OnImpact, State } from '../abi/entity';
import { MAX_CONTACTS_PER_TICK, MAX_SPEED_UNITS, WHOLE } from '../abi/units';
import { highOfMove, lowOfMove, overlaps } from '../math/aabb';
import { amountAlong, directionOf, lengthOf, vectorAlong } from '../math/direction';
import { squareRoot } from '../math/integer';
import { add, dot, isWithin, nonZeroAxes, partOf, splat, subtract } from '../math/vector';
import { beginRecords, recordPair } from '../report/records';
import { stop } from '../rules/flight';
import { tally } from '../store/counters';
import { countBounce, get, set } from '../store/lane';
import { skinOf } from './colliders';
import { areBothGrounded, shoves } from './leaning';
import { advance, beginLeg, doneBy, isHalted, lose, TICK_END, wake } from './legs';
import { Mover, Trait } from './mover';
import { kick, payForHeight } from './recoil';

const FINE_BITS = 4;

/** A pair that would close by no more than this in the rest of the tick is not approaching: that much is rounding. */
const LEAST_CLOSING_UNITS = 2;
/** After so many contacts in a tick it takes a skin, which cuts short the endless ever smaller hits of a row. */
const KEEN_CONTACTS = 8;

function fine(units: v128): v128 {
  return i32x4.shl(units, FINE_BITS);
}

function apartAt(a: Mover, b: Mover, time: i32): v128 {
  const done = subtract(doneBy(b, fine(b.move), time), doneBy(a, fine(a.move), time));
  return add(fine(subtract(b.centre, a.centre)), done);
}

function isShoving(mover: Mover, other: Mover): bool {
  return shoves(mover, other) && nonZeroAxes(mover.velocity) !== 0;
}

/** Whether a meeting would be a part of a pile's settling, and no collision. */
function wouldLean(a: Mover, b: Mover): bool {
  if (!(a.has(Trait.Borne) || b.has(Trait.Borne)) || areBothGrounded(a, b)) return false;
  return a.isSlow && b.isSlow && !isShoving(a, b) && !isShoving(b, a);
}

function pathsAreNear(a: Mover, b: Mover): bool {
  const reach = splat(a.radius + b.radius + skinOf(a.radius));
  const low = subtract(lowOfMove(a.centre, a.path), reach);
  const high = add(highOfMove(a.centre, a.path), reach);
  return overlaps(low, high, lowOfMove(b.centre, b.path), highOfMove(b.centre, b.path));
}

function hasJustMet(mover: Mover, other: Mover): bool {
  return mover.partner === other && mover.partnerLeg === other.leg;
}

/** TICK_END if they do not meet. It depends on the two legs alone, and not on who asks or when. */
export function meetingTime(a: Mover, b: Mover): i32 {
  if (!pathsAreNear(a, b) || hasJustMet(a, b) || hasJustMet(b, a)) return TICK_END;
  tally(Counter.PairTests);
  const start = max(a.since, b.since);
  const apart = apartAt(a, b, start);
  const move = subtract(fine(subtract(add(b.centre, b.move), add(a.centre, a.move))), apart);
  const approach = -dot(apart, move);
  if (approach <= 0) return TICK_END;
  const reach = i64(a.radius + b.radius) << FINE_BITS;
  const isBlunt = max(a.contacts, b.contacts) >= KEEN_CONTACTS || wouldLean(a, b);
  const leastApproach = reach * ((isBlunt ? skinOf(min(a.radius, b.radius)) : LEAST_CLOSING_UNITS) << FINE_BITS);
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

function goOn(mover: Mover, time: i32): void {
  if (mover.state === State.Moving && !isWithin(mover.velocity, MAX_SPEED_UNITS)) lose(mover);
  mover.traits |= Trait.Met;
  beginLeg(mover, time, partOf(mover.velocity, TICK_END - time, TICK_END));
}

function haltAt(mover: Mover, time: i32): void {
  if (isHalted(mover)) return;
  mover.contacts = MAX_CONTACTS_PER_TICK;
  goOn(mover, time);
}

/** Were it only turned aside, it would climb for the rest of the tick, and rattle in its hollow for ever. */
function leanAt(mover: Mover, time: i32, toward: v128): void {
  if (mover.state !== State.Moving) return;
  if (dot(mover.velocity, toward) > 0) stop(mover.lane);
  mover.contacts++;
  goOn(mover, time);
}

/** `impulse` is the J of the law, as an amount along the line between the centres. */
function recoil(mover: Mover, other: Mover, time: i32, toward: v128, impulse: i64): void {
  const lane = mover.lane;
  const otherMass = get(other.lane, Column.Mass);
  recordPair(lane, other.id);
  wake(mover);
  if (get(lane, Column.OnImpact) === OnImpact.Remove) {
    set(lane, Column.State, State.Removed);
  } else {
    kick(mover, vectorAlong(toward, (impulse * otherMass) / (get(lane, Column.Mass) + otherMass)));
    countBounce(lane);
  }
  // A boulder in a hail has not had too many contacts. Each hailstone counts its own.
  mover.contacts += i32(mover.radius <= other.radius);
  goOn(mover, time);
}

/** Begins a new leg for each of the two that the meeting changes. `a` has the lower id. */
export function meet(a: Mover, b: Mover, time: i32, tick: i32): void {
  tally(Counter.FullRuleContacts);
  const toB = directionOf(apartAt(a, b, time));
  const toA = i32x4.neg(toB);
  beginRecords(tick);
  advance(a, time);
  advance(b, time);
  if (isHalted(a) || isHalted(b)) {
    haltAt(a, time);
    haltAt(b, time);
  } else if (wouldLean(a, b)) {
    leanAt(a, time, toB);
    leanAt(b, time, toA);
  } else {
    payForHeight(a, time);
    payForHeight(b, time);
    const restitution = max(get(a.lane, Column.Restitution), get(b.lane, Column.Restitution));
    const impulse = (max<i64>(0, amountAlong(subtract(a.velocity, b.velocity), toB)) * (WHOLE + restitution)) / WHOLE;
    recoil(a, b, time, toB, impulse);
    recoil(b, a, time, toA, impulse);
  }
}
