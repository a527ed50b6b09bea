// The response to an impact between two spheres. It is usually an impulse along the line between their centres. Slow
// bodies in a pile stop instead, and so does a body that hits one which has used up its contacts for the tick.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { Note, OnImpact, State } from '../../abi/entity';
import { RecordType } from '../../abi/record';
import { MAX_CONTACTS_PER_TICK, MAX_SPEED_UNITS, WHOLE } from '../../abi/units';
import { amountAlong, directionOf, vectorAlong } from '../../math/direction';
import { squareRoot } from '../../math/integer';
import { along, dot, isWithin, nonZeroAxes, partOf, subtract } from '../../math/vector';
import { beginRecords, recordWithOther } from '../../report/records';
import { stop, stopAxis } from '../../rules/flight';
import { supportedAxes } from '../../rules/swept/support';
import { tally } from '../../store/counters';
import { addNotes, countBounce, get, set, setVector } from '../../store/lane';
import { Candidate, doneBy, Flag, TICK_END } from '../narrow-phase/candidate';
import { apartAt, isRestingContact } from '../narrow-phase/time-of-impact';
import { advance, beginSegment, isHalted, lose, wake } from './segments';

/** Rounding alone can put the end of a segment this far from where its velocity leads. */
const ROUNDING_UNITS = 4;

/**
 * To conserve energy, a bounce off terrain ends its segment lower than its velocity leads. The segment after a
 * collision follows the velocity, and so would gain height from nothing. This takes the energy of that height out of
 * the speed.
 */
function payForHeight(body: Candidate, time: i32): void {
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
  body.flags |= Flag.HitEntity;
  beginSegment(body, time, partOf(body.velocity, TICK_END - time, TICK_END));
}

function haltAt(body: Candidate, time: i32): void {
  if (isHalted(body)) return;
  body.contacts = MAX_CONTACTS_PER_TICK;
  continueFrom(body, time);
}

/** The body stops. If it were only turned aside, it would climb, and rattle in its hollow for ever. */
function restAt(body: Candidate, time: i32, toward: v128): void {
  if (body.state !== State.Moving) return;
  if (dot(body.velocity, toward) > 0) stop(body.lane);
  body.contacts++;
  continueFrom(body, time);
}

/** `impulse` is the J of docs/physics.md, as an amount along the line between the centres. */
function applyImpulse(body: Candidate, other: Candidate, time: i32, toward: v128, impulse: i64): void {
  const lane = body.lane;
  const otherMass = get(other.lane, Column.Mass);
  recordWithOther(lane, RecordType.Pair, other.id);
  wake(body);
  if (get(lane, Column.OnImpact) === OnImpact.Remove) {
    set(lane, Column.State, State.Removed);
    addNotes(lane, Note.RemovedByPair);
  } else {
    changeVelocity(body, vectorAlong(toward, (impulse * otherMass) / (get(lane, Column.Mass) + otherMass)));
    countBounce(lane);
  }
  // Only the narrower body counts the contact, so that a boulder in a hail of pebbles does not reach the limit.
  body.contacts += i32(body.radius <= other.radius);
  continueFrom(body, time);
}

/** Begins a new segment for each of the two bodies that the impact changes. `a` has the lower id. */
export function resolveImpact(a: Candidate, b: Candidate, time: i32, tick: i32): void {
  tally(Counter.FullRuleContacts);
  const toB = directionOf(apartAt(a, b, time));
  const toA = i32x4.neg(toB);
  beginRecords(tick);
  advance(a, time);
  advance(b, time);
  if (isHalted(a) || isHalted(b)) {
    haltAt(a, time);
    haltAt(b, time);
  } else if (isRestingContact(a, b)) {
    restAt(a, time, toB);
    restAt(b, time, toA);
  } else {
    payForHeight(a, time);
    payForHeight(b, time);
    const restitution = max(get(a.lane, Column.Restitution), get(b.lane, Column.Restitution));
    const impulse = (max<i64>(0, amountAlong(subtract(a.velocity, b.velocity), toB)) * (WHOLE + restitution)) / WHOLE;
    applyImpulse(a, b, time, toB, impulse);
    applyImpulse(b, a, time, toA, impulse);
  }
}
