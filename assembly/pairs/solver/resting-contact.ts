// Resting contact is what holds a pile still, which impulses alone never do.
//
// To a slow, supported body, its supported neighbours are as fixed as terrain. Each is a constraint that forbids motion
// toward it. The body's velocity is projected onto the motions that remain, by Hildreth's method ("A quadratic
// programming procedure", 1957), so it slides until the constraints hold it, and then sleeps. No force passes down a
// pile, so a pile of any height neither sags nor jitters, and each body is solved on its own.

import { Column } from '../../abi/columns.generated';
import { OnImpact, State } from '../../abi/entity';
import { AMOUNT_BITS, amountAlong, axisDirection, directionOf, vectorAlong } from '../../math/direction';
import { add, isWithin, largest, nonZeroAxes, splat, subtract, zero } from '../../math/vector';
import { runEarlyStages, stop } from '../../rules/flight';
import { damp } from '../../rules/swept/medium';
import { touchesFace } from '../../rules/swept/support';
import { Buffer } from '../../store/buffer';
import { stored } from '../../store/columns';
import { bodyHigh, bodyLow, get, set, setVector } from '../../store/lane';
import { addMarks, clearMarks, PairMark } from '../../store/pair-marks';
import { overlapsShape } from '../../terrain/shapes';
import { skinOf } from '../colliders';
import { Candidate, Flag } from '../narrow-phase/candidate';
import { neighbourAt } from '../narrow-phase/neighbours';
import { areBothGrounded, isSupported, shoves } from '../narrow-phase/support';
import { pushApart } from './depenetration';
import { lose, wake } from './segments';

/** A motion that is not free after this many corrections is jammed. */
const MOST_CORRECTIONS = 24;
/** Motion into a constraint is allowed below 1/64 of the body's acceleration. A motion of 1/8 of it is still. */
const TOLERANCE_SHIFT = 6;
const STILL_SHIFT = 3;

const SIDES = 6;

@unmanaged
class Constraint {
  direction: v128;
  /** The accumulated correction: how much this constraint has taken from the motion so far. */
  taken: i64;
  /** The lower rank wins a tie. It is the other entity's id, or below zero for terrain. */
  rank: i32;
}

const CONSTRAINT_BYTES = 32;

@unmanaged
class Constraints extends Buffer {
  count: i32;
}

const constraints = changetype<Constraints>(memory.data(offsetof<Constraints>(), 16));

function constraintAt(index: i32): Constraint {
  return changetype<Constraint>(constraints.address + index * CONSTRAINT_BYTES);
}

function addConstraint(direction: v128, rank: i32): void {
  const constraint = constraintAt(constraints.count++);
  constraint.direction = direction;
  constraint.rank = rank;
}

/**
 * Walls count from a skin away, as neighbours do. A level floor must be touched, or the body would rest above it.
 * Under a slanted acceleration every face is a wall, or the body would rattle between a face and the neighbour that it
 * slides off.
 */
function addTerrain(body: Candidate): void {
  const lane = body.lane;
  const skin = skinOf(body.radius);
  if (!overlapsShape(subtract(bodyLow(lane), splat(skin)), add(bodyHigh(lane), splat(skin)))) return;
  const isUpright = popcnt(nonZeroAxes(body.acceleration)) === 1;
  for (let side = 0; side < SIDES; side++) {
    const sign = 2 * (side & 1) - 1;
    const isFloor = isUpright && sign * get(lane, Column.AccelerationX + (side >> 1)) > 0;
    if (touchesFace(lane, side >> 1, sign, isFloor ? 1 : skin))
      addConstraint(axisDirection(side >> 1, sign), side - SIDES);
  }
}

/** Gathers a body's constraints. Returns false if the body is unsupported, or no entity constrains it. */
function findConstraints(body: Candidate): bool {
  if (!isSupported(body)) return false;
  constraints.reserve((body.neighboursEnd - body.firstNeighbour + SIDES) * CONSTRAINT_BYTES, 0);
  constraints.count = 0;
  for (let at = body.firstNeighbour; at < body.neighboursEnd; at++) {
    const other = neighbourAt(at);
    const apart = subtract(other.centre, body.centre);
    if (isSupported(other) && !areBothGrounded(body, other) && !shoves(body, other) && nonZeroAxes(apart) !== 0)
      addConstraint(directionOf(apart), other.id);
  }
  if (constraints.count === 0) return false;
  if (get(body.lane, Column.OnImpact) === OnImpact.Bounce) addTerrain(body);
  return true;
}

/**
 * Returns the nearest motion that violates no constraint. Each correction is for the constraint with the greatest
 * error. It takes away the motion into that constraint, or gives back what was taken in excess.
 */
function projectMotion(body: Candidate, motion: v128): v128 {
  const tolerance = (i64(largest(body.acceleration) >> TOLERANCE_SHIFT) + 1) << AMOUNT_BITS;
  for (let index = 0; index < constraints.count; index++) constraintAt(index).taken = 0;
  for (let corrections = 0; corrections < MOST_CORRECTIONS; corrections++) {
    let worst = constraintAt(0);
    let correction: i64 = 0;
    for (let index = 0; index < constraints.count; index++) {
      const constraint = constraintAt(index);
      const amount = max(amountAlong(motion, constraint.direction), -constraint.taken);
      if (abs(amount) < abs(correction) || (abs(amount) === abs(correction) && constraint.rank > worst.rank)) continue;
      worst = constraint;
      correction = amount;
    }
    if (abs(correction) < tolerance) return motion;
    worst.taken += correction;
    motion = subtract(motion, vectorAlong(worst.direction, correction));
  }
  return zero();
}

function isStill(body: Candidate, motion: v128): bool {
  return isWithin(motion, largest(body.acceleration) >> STILL_SHIFT);
}

/** Whether the constraints hold the body against its acceleration. */
function isHeldStill(body: Candidate): bool {
  return isStill(body, projectMotion(body, body.acceleration));
}

function staysAsleep(body: Candidate): bool {
  if (body.has(Flag.Pushed)) return false;
  return !body.canRest || body.has(Flag.Grounded) || (findConstraints(body) && isHeldStill(body));
}

/** A sleeper beside an awake body is examined again in the next tick, when that body may have gone. */
function noteSettled(body: Candidate): void {
  addMarks(body.slot, PairMark.Settled);
  for (let at = body.firstNeighbour; at < body.neighboursEnd; at++) {
    if (stored(neighbourAt(at).slot, Column.State) === State.Moving) clearMarks(body.slot, PairMark.Settled);
  }
}

function solveRestingContacts(body: Candidate): void {
  const velocity = projectMotion(body, body.velocity);
  if (nonZeroAxes(subtract(velocity, body.velocity)) !== 0) body.flags |= Flag.HitEntity | Flag.StaleProxy;
  setVector(body.lane, Column.VelocityX, velocity);
  if (body.has(Flag.Pushed) || !isStill(body, velocity) || !isHeldStill(body)) return;
  stop(body.lane);
  set(body.lane, Column.State, State.Resting);
}

/** Starts a candidate's tick: overlaps part, a sleeper wakes or stays, the early stages run, and resting contacts hold. */
export function beginCandidate(body: Candidate, tick: i32): void {
  if (body.has(Flag.Examined)) {
    if (pushApart(body, tick)) return;
    if (body.state === State.Resting && staysAsleep(body)) noteSettled(body);
    else wake(body);
  }
  if (body.state !== State.Moving) return;
  if (body.damping !== 0) damp(body.lane, body.damping);
  if (!runEarlyStages(body.lane)) lose(body);
  else if (body.has(Flag.Examined) && body.isSlow && findConstraints(body)) solveRestingContacts(body);
}
