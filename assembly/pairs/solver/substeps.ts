// Finds the move and the new velocity of every member of a pile, in small steps of one pass each, as in Macklin and
// others, "Small steps in physics simulation" (2019). Normals stay as they were at the start of the tick.
//
// It is a Jacobi method. In each substep, every contact reads the same state, and adds its impulse to a sum of integers on
// either body. So the order of the contacts cannot change a bit, and two equal masses keep their momentum exactly.
//
// With n substeps, a body's offset counts in nths of a unit, so that a substep adds just its velocity.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { Pile } from '../../abi/entity';
import { MAX_SPEED_UNITS } from '../../abi/units';
import { clamped } from '../../math/aabb';
import { DIRECTION_BITS } from '../../math/direction';
import {
  add,
  choose,
  dot,
  greatest,
  least,
  less,
  multiply,
  negative,
  partOf,
  scaled,
  splat,
  subtract,
  unless,
  zero,
} from '../../math/vector';
import { applyDrag } from '../../rules/flight';
import { damp } from '../../rules/swept/medium';
import { Buffer } from '../../store/buffer';
import { tally } from '../../store/counters';
import { setVector } from '../../store/lane';
import { Candidate, candidateAt, candidates, Flag, nobody } from '../narrow-phase/candidate';
import {
  afterFriction,
  BACKSTOP_SKINS,
  backstopShareOf,
  CONTACT_BYTES,
  DAMPING_32NDS,
  EQUAL_SHARE,
  FIRMNESS_BITS,
  RestingContact,
  SHARE_BITS,
  STIFFNESS_32NDS,
  speedLimitOf,
} from '../narrow-phase/contact-law';
import { contactAt, restingContacts } from '../narrow-phase/contacts';
import { Island, movingEndOf, rootOf } from './islands';

/** A spring's stiffness and damping count in parts of 2 to this power. */
const FACTOR_BITS = 20;

/**
 * Friction between two bodies takes 1/64 of their relative velocity in a substep, but at most 1/16 of their impulse on each
 * axis. It is weak, as real balls would roll, and only keeps a pile from rattling.
 */
const FRICTION_SHIFT = 6;
const MOST_FRICTION_SHIFT = 4;
/** An overlap beyond the spring's end shrinks by an eighth for each body in a substep. That adds no speed. */
const PUSH_SHIFT = 3;
/** A contact answers no more speed than this, which keeps the sums of impulses within 32 bits. */
const MOST_CLOSING_UNITS = MAX_SPEED_UNITS / 16;

/** A resting contact as the substeps need it. Its lengths count in nths of a unit. */
@unmanaged
class Spring {
  normal: v128;
  a: Candidate;
  b: Candidate;
  depth: i32;
  elasticDepth: i32;
  backstopDepth: i32;
  stiffness: i32;
  damping: i32;
  shareA: i32;
  shareB: i32;
  /** The `backstopShareOf` the heavier body. It is negative if that body is `a`. */
  backstopShare: i32;
}

const SPRING_BYTES = 64;

/** Those that touch come first, which makes a branch easy to predict. */
const springs = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));
const members = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));

function isSupported(body: Candidate): bool {
  return (rootOf(body).island & Island.Supported) !== 0;
}

function makeSpring(spring: Spring, contact: RestingContact, body: Candidate, substeps: i32): void {
  const ratio = (contact.substeps << FACTOR_BITS) / substeps;
  spring.normal = contact.normal;
  spring.a = contact.a;
  spring.b = contact.b;
  spring.shareA = contact.shareA;
  spring.shareB = contact.shareB;
  spring.backstopShare = backstopShareOf(contact, contact.b) - backstopShareOf(contact, contact.a);
  spring.depth = contact.depth * substeps;
  spring.backstopDepth = BACKSTOP_SKINS * contact.skin * substeps;
  // In the air there is no weight to bear, and a spring would only turn an overlap into speed.
  spring.elasticDepth = isSupported(body) ? contact.elasticDepth * substeps : 0;
  spring.stiffness =
    ((contact.firmness * STIFFNESS_32NDS) << (FACTOR_BITS - FIRMNESS_BITS - 5)) / (substeps * substeps);
  // A body that is not spaced may have several times as many contacts, and all of them together must not overshoot.
  spring.damping = (ratio * DAMPING_32NDS) >> (contact.a.was(Pile.Spaced) && contact.b.was(Pile.Spaced) ? 5 : 7);
  // The sleeper is a part of the pile to continuous collision detection too.
  contact.other(body).flags |= Flag.Piled;
}

/** Returns the end of the springs. */
function gatherSprings(substeps: i32): usize {
  springs.reserve(restingContacts.end, 0);
  let end = springs.address;
  for (let pass = 0; pass < 2; pass++) {
    for (let at = CONTACT_BYTES; at < restingContacts.end; at += CONTACT_BYTES) {
      const contact = contactAt(at);
      if (i32(contact.depth > 0) === pass) continue;
      const body = movingEndOf(contact);
      if (body === nobody() || !body.has(Flag.Solved) || rootOf(body).substeps !== substeps) continue;
      makeSpring(changetype<Spring>(end), contact, body, substeps);
      end += SPRING_BYTES;
    }
  }
  return end;
}

function shared(amounts: v128, share: i32): v128 {
  return share === EQUAL_SHARE ? amounts : scaled(amounts, share, SHARE_BITS);
}

function pushApart(spring: Spring, excess: i32): void {
  const push = scaled(spring.normal, excess >> PUSH_SHIFT, DIRECTION_BITS);
  spring.a.pushes = subtract(spring.a.pushes, shared(push, spring.shareA + max(0, -spring.backstopShare)));
  spring.b.pushes = add(spring.b.pushes, shared(push, spring.shareB + max(0, spring.backstopShare)));
}

/** The size of an impulse, which never pulls. */
function sizeOf(spring: Spring, depth: i32, closing: i64): i32 {
  return i32(max<i64>(0, i64(depth) * spring.stiffness + closing * spring.damping) >> FACTOR_BITS);
}

/** The spare fourth word of a body's impulses adds up their sizes, which is its load. */
function give(body: Candidate, impulse: v128, size: i32, share: i32): void {
  body.impulses = add(body.impulses, shared(i32x4.replace_lane(impulse, 3, size), share));
}

function applyBackstop(spring: Spring, size: i32): void {
  const isOnA = spring.backstopShare < 0;
  give(
    isOnA ? spring.a : spring.b,
    scaled(spring.normal, isOnA ? -size : size, DIRECTION_BITS),
    size,
    abs(spring.backstopShare),
  );
}

function solveSprings(end: usize): void {
  for (let address = springs.address; address < end; address += SPRING_BYTES) {
    const spring = changetype<Spring>(address);
    const a = spring.a;
    const b = spring.b;
    const depth = spring.depth + i32(dot(subtract(a.offset, b.offset), spring.normal) >> DIRECTION_BITS);
    if (depth <= 0) continue;
    const relative = clamped(
      subtract(a.solverVelocity, b.solverVelocity),
      splat(-MOST_CLOSING_UNITS),
      splat(MOST_CLOSING_UNITS),
    );
    const closing = dot(relative, spring.normal) >> DIRECTION_BITS;
    const elastic = min(depth, spring.elasticDepth);
    const size = sizeOf(spring, elastic, closing);
    const slip = i32x4.shr_s(add(relative, splat(1 << (FRICTION_SHIFT - 1))), FRICTION_SHIFT);
    const grip = splat(size >> MOST_FRICTION_SHIFT);
    const impulse = add(scaled(spring.normal, size, DIRECTION_BITS), clamped(slip, i32x4.neg(grip), grip));
    give(a, i32x4.neg(impulse), size, spring.shareA);
    give(b, impulse, size, spring.shareB);
    if (spring.backstopShare !== 0 && depth > spring.backstopDepth)
      applyBackstop(spring, sizeOf(spring, max(0, elastic - spring.backstopDepth), closing));
    const excess = depth - spring.elasticDepth;
    if (excess > 0) pushApart(spring, excess);
  }
}

/** The solver applies the acceleration itself, so of the stages only Drag is run. In the air, terrain is no wall. */
function beginMember(body: Candidate, substeps: i32): void {
  if (body.damping !== 0) damp(body.lane, body.damping);
  applyDrag(body.lane);
  body.gain = partOf(body.acceleration, 1, substeps);
  body.solverVelocity = add(body.velocity, subtract(body.acceleration, multiply(body.gain, splat(substeps))));
  const most = splat(MAX_SPEED_UNITS + body.radius);
  body.roomLow = multiply(
    isSupported(body) ? greatest(body.roomLow, i32x4.neg(most)) : i32x4.neg(most),
    splat(substeps),
  );
  body.roomHigh = multiply(isSupported(body) ? least(body.roomHigh, most) : most, splat(substeps));
  body.speedLimit = isSupported(body) ? speedLimitOf(body) : MAX_SPEED_UNITS;
}

function integrateMembers(end: usize): void {
  for (let entry = members.address; entry < end; entry += 4) {
    const body = load<Candidate>(entry);
    const pushed = add(add(body.solverVelocity, body.gain), i32x4.replace_lane(body.impulses, 3, 0));
    const velocity = afterFriction(pushed, body.gain, i32x4.extract_lane(body.impulses, 3));
    const mostPush = splat(body.radius);
    const move = add(
      clamped(velocity, splat(-body.speedLimit), splat(body.speedLimit)),
      clamped(body.pushes, i32x4.neg(mostPush), mostPush),
    );
    const wanted = add(body.offset, move);
    body.offset = clamped(wanted, body.roomLow, body.roomHigh);
    const isBlocked = choose(negative(velocity), less(wanted, body.roomLow), less(body.roomHigh, wanted));
    body.solverVelocity = clamped(unless(velocity, isBlocked), splat(-MAX_SPEED_UNITS), splat(MAX_SPEED_UNITS));
    body.impulses = zero();
    body.pushes = zero();
  }
}

/** The springs between bodies that were spawned inside each other hold energy from nowhere. They may move them, but not throw them. */
function finalVelocityOf(body: Candidate): v128 {
  if (!(body.hasOverlappedLong || body.has(Flag.Invaded)) || !isSupported(body)) return body.solverVelocity;
  const most = splat(body.weight);
  return clamped(body.solverVelocity, least(body.startVelocity, i32x4.neg(most)), greatest(body.startVelocity, most));
}

function solveWith(substeps: i32): void {
  members.reserve(4 * candidates.count, 0);
  let membersEnd = members.address;
  for (let index = 0; index < candidates.count; index++) {
    const body = candidateAt(index);
    if (!body.has(Flag.Solved) || rootOf(body).substeps !== substeps) continue;
    beginMember(body, substeps);
    store<Candidate>(membersEnd, body);
    membersEnd += 4;
  }
  const springsEnd = gatherSprings(substeps);
  tally(Counter.RestingContacts, (springsEnd - springs.address) / SPRING_BYTES);
  for (let substep = 0; substep < substeps; substep++) {
    solveSprings(springsEnd);
    integrateMembers(membersEnd);
  }
  for (let entry = members.address; entry < membersEnd; entry += 4) {
    const body = load<Candidate>(entry);
    setVector(body.lane, Column.VelocityX, finalVelocityOf(body));
    body.travel = partOf(body.offset, 1, substeps);
  }
}

/** Piles with the same count of substeps are solved together. `substepCounts` has a bit for each such count. */
export function solvePiles(substepCounts: u64): void {
  for (; substepCounts !== 0; substepCounts &= substepCounts - 1) solveWith(i32(ctz(substepCounts)));
}
