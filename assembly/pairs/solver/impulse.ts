// The response to an impact between two bodies. It is usually an impulse along the normal. Within a pile, the bodies
// only wait there for the rest of the tick, with the velocities that they have, and the solver answers in the next.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { Note, State } from '../../abi/entity';
import { RecordType } from '../../abi/record';
import { MAX_CONTACTS_PER_TICK, MAX_SPEED_UNITS, WHOLE } from '../../abi/units';
import { AMOUNT_BITS, amountAlong, vectorAlong } from '../../math/direction';
import { squareRoot } from '../../math/integer';
import { along, dot, isWithin, nonZeroAxes, partOf, subtract, zero } from '../../math/vector';
import { beginRecords, recordWithOther } from '../../report/records';
import { stopAxis } from '../../rules/flight';
import { supportedAxes } from '../../rules/swept/support';
import { tally } from '../../store/counters';
import { addNotes, countBounce, get, set, setVector, useFrameOf } from '../../store/lane';
import { Candidate, doneBy, Flag, TICK_END } from '../narrow-phase/candidate';
import { speedLimitOf } from '../narrow-phase/contact-law';
import { areBothPiled, normalAt, STRICT_CONTACTS } from '../narrow-phase/time-of-impact';
import { advance, beginSegment, canJam, isHalted, lose, wake } from './segments';

/** Rounding alone can put the end of a segment this far from where its velocity leads. */
const ROUNDING_UNITS = 4;

/**
 * To conserve energy, a bounce off terrain ends its segment lower than its velocity leads. The segment after a
 * collision follows the velocity, and so would gain height from nothing. This takes the energy of that height out of
 * the speed.
 */
function payForHeight(body: Candidate, time: i32): void {
  if (body.has(Flag.Shifted)) return;
  const rest = subtract(body.move, doneBy(body, body.move, time));
  const shift = subtract(partOf(body.velocity, TICK_END - time, TICK_END), rest);
  for (let axes = nonZeroAxes(body.acceleration); axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const acceleration = i64(along(body.acceleration, axis));
    const work = acceleration * along(shift, axis);
    if (work >= 0 || abs(along(shift, axis)) <= ROUNDING_UNITS) continue;
    const velocity = get(body.lane, Column.VelocityX + axis);
    // This is twice the velocity, at this instant, of the parabola through the positions at whole ticks.
    const twice = 2 * i64(velocity) + (acceleration * (2 * i64(time) - TICK_END)) / TICK_END;
    const lost = i32((abs(twice) - i64(squareRoot(max<i64>(0, twice * twice + 8 * work), abs(twice)))) >> 1);
    set(body.lane, Column.VelocityX + axis, twice < 0 ? velocity + lost : velocity - lost);
  }
}

/**
 * A change too weak to lift the body off its support for a whole tick does not lift it at all. From a hair above the
 * floor it would fall with a whole tick of acceleration, which a slope turns into more speed than it was given.
 */
function changeVelocity(body: Candidate, change: v128): void {
  const supported = supportedAxes(body.lane);
  setVector(body.lane, Column.VelocityX, subtract(body.velocity, change));
  for (let axes = supported; axes !== 0; axes &= axes - 1) {
    const velocity = along(body.velocity, ctz(axes));
    const acceleration = along(body.acceleration, ctz(axes));
    if (i64(velocity) * acceleration < 0 && abs(velocity) <= abs(acceleration)) stopAxis(body.lane, ctz(axes));
  }
}

function continueFrom(body: Candidate, time: i32): void {
  if (body.state === State.Moving && !isWithin(body.velocity, MAX_SPEED_UNITS)) lose(body);
  body.flags = (body.flags | Flag.Touched | Flag.HasHitEntity) & ~Flag.Shifted;
  beginSegment(body, time, partOf(body.velocity, TICK_END - time, TICK_END));
}

function haltAt(body: Candidate, time: i32): void {
  if (isHalted(body)) return;
  body.contacts = MAX_CONTACTS_PER_TICK;
  continueFrom(body, time);
}

/** The body joins the pile, and goes no further in this tick if its move leads toward the other. */
function waitAt(body: Candidate, time: i32, toward: v128, isJammed: bool): void {
  if (body.state !== State.Moving) return;
  const rest = subtract(body.move, doneBy(body, body.move, time));
  body.flags |= Flag.Piled | Flag.Shifted | Flag.Touched | Flag.HasHitEntity | (isJammed ? Flag.Jammed : 0);
  body.contacts++;
  beginSegment(body, time, dot(body.move, toward) > 0 ? zero() : rest);
}

function breaksOrBounces(a: Candidate, b: Candidate): bool {
  return a.has(Flag.Breaks) || b.has(Flag.Breaks) || !canJam(a) || !canJam(b);
}

function isOnTerrain(body: Candidate): bool {
  useFrameOf(body.lane);
  return supportedAxes(body.lane) !== 0;
}

/** Impacts that follow each other ever faster are the collapse of a pile, unless they are among balls on a table. */
function areJammed(a: Candidate, b: Candidate): bool {
  if (max(a.contacts, b.contacts) < STRICT_CONTACTS || breaksOrBounces(a, b)) return false;
  return !isOnTerrain(a) || !isOnTerrain(b);
}

/** `impulse` is the J of docs/physics.md, as an amount along the line between the centres. */
function applyImpulse(body: Candidate, other: Candidate, time: i32, toward: v128, impulse: i64): void {
  const lane = body.lane;
  useFrameOf(lane);
  recordWithOther(lane, RecordType.Pair, other.id);
  wake(body);
  if (body.has(Flag.Breaks)) {
    set(lane, Column.State, State.Removed);
    addNotes(lane, Note.RemovedByPair);
  } else {
    changeVelocity(body, vectorAlong(toward, (impulse * other.mass) / (body.mass + other.mass)));
    countBounce(lane);
  }
  // Only the narrower body counts the contact, so that a boulder in a hail of pebbles does not reach the limit.
  body.contacts += i32(body.radius <= other.radius);
  continueFrom(body, time);
}

/** Begins a new segment for each of the two bodies that the impact changes. `a` has the lower id. */
export function resolveImpact(a: Candidate, b: Candidate, time: i32, tick: i32): void {
  tally(Counter.FullRuleContacts);
  const toB = normalAt(a, b, time);
  const toA = i32x4.neg(toB);
  beginRecords(tick);
  advance(a, time);
  advance(b, time);
  const closing = amountAlong(subtract(a.velocity, b.velocity), toB);
  const isSoft = areBothPiled(a, b) && closing >> AMOUNT_BITS <= min(speedLimitOf(a), speedLimitOf(b));
  // One that waits is hit again by whatever has pushed it, though it may be the faster of the two.
  const isWaiting =
    closing <= 0 && (a.has(Flag.Piled) || b.has(Flag.Piled)) && !a.has(Flag.Breaks) && !b.has(Flag.Breaks);
  if (isHalted(a) || isHalted(b)) {
    haltAt(a, time);
    haltAt(b, time);
  } else if (isSoft || isWaiting || areJammed(a, b)) {
    waitAt(a, time, toB, !isSoft);
    waitAt(b, time, toA, !isSoft);
  } else {
    payForHeight(a, time);
    payForHeight(b, time);
    const restitution = max(get(a.lane, Column.Restitution), get(b.lane, Column.Restitution));
    const impulse = (max<i64>(0, amountAlong(subtract(a.velocity, b.velocity), toB)) * (WHOLE + restitution)) / WHOLE;
    applyImpulse(a, b, time, toB, impulse);
    applyImpulse(b, a, time, toA, impulse);
  }
}
