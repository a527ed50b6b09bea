// A tick of the swept rule. In the stage Step, the AABB travels in a straight line to its time of impact, responds to
// that contact, and goes on with what is left of the move. Each straight piece is a segment of its path.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { Note, OnImpact, State } from '../../abi/entity';
import { Answer, Outcome, SENSOR_FACE } from '../../abi/rules';
import { MAX_CONTACTS_PER_TICK, MAX_SPEED_UNITS, WHOLE } from '../../abi/units';
import { isInside } from '../../math/aabb';
import { lateness, scale } from '../../math/integer';
import {
  ALL_AXES,
  add,
  along,
  axesOf,
  choose,
  hasAxis,
  isWithin,
  less,
  magnitude,
  negative,
  nonZeroAxes,
  splat,
  subtract,
  vector,
  withAxis,
  X,
  xOf,
  Y,
  yOf,
  Z,
  zero,
  zOf,
} from '../../math/vector';
import { wantsImpact } from '../../report/records';
import { tally } from '../../store/counters';
import { isInWorld } from '../../store/frame';
import {
  addNotes,
  bodyHigh,
  bodyLow,
  countBounce,
  get,
  getVector,
  hasClearBox,
  highCornerOffset,
  isInClearBox,
  lowCornerOffset,
  set,
  setVector,
} from '../../store/lane';
import { hasBorders } from '../../terrain/palette';
import { FULL_PROGRESS } from '../../terrain/sensors';
import { isMotionless, runEarlyStages, runLateStages, stop, stopAxis } from '../flight';
import { reportImpact } from '../impact-event';
import { findCatch, progressAfter, senseMove, sensorQuery } from '../sensors/triggers';
import { hasNearedUnloaded } from '../unloaded';
import { crossSurface, damp, enterMedium, leaveMedium } from './medium';
import { findRebound, rebound } from './rebound';
import { applyGroundDrag, stick, supportedAxes, touchesFace } from './support';
import { sweep, sweepTerrain } from './time-of-impact';

@unmanaged
export class Segment {
  /** What is left of the move after the segment. */
  rest: v128;
}

/** The segment that `takeSegment` last took. */
export const segment = changetype<Segment>(memory.data(offsetof<Segment>(), 16));

function noteImpact(lane: usize, axes: i32, velocity: v128, move: v128): void {
  if (wantsImpact(lane)) reportImpact(lane, getVector(lane, Column.X), axes, velocity, move);
}

/** Friction takes its share from the axes that met no face. */
function withFriction(lane: usize, values: v128, faces: i32): v128 {
  const kept = WHOLE - get(lane, Column.BounceFriction);
  return vector(
    scale(xOf(values), hasAxis(faces, X) ? WHOLE : kept),
    scale(yOf(values), hasAxis(faces, Y) ? WHOLE : kept),
    scale(zOf(values), hasAxis(faces, Z) ? WHOLE : kept),
  );
}

/** The collision response to the faces that were met at one instant, after `done` of the move. Returns the move from there. */
function respond(lane: usize, faces: i32, done: v128, overshoot: v128): v128 {
  const velocity = getVector(lane, Column.VelocityX);
  let move = overshoot;
  let impacts = 0;
  let bounced = false;
  for (let axes = faces; axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const beyond = along(overshoot, axis);
    stopAxis(lane, axis);
    // An entity that touches blocks on both sides of an axis is only stopped on it.
    if (along(done, axis) === 0 && touchesFace(lane, axis, -beyond)) {
      move = withAxis(move, axis, 0);
      continue;
    }
    const answer = findRebound(lane, axis, along(velocity, axis), beyond, sweep.restitutionAlong(axis));
    set(lane, Column.VelocityX + axis, rebound.velocity);
    move = withAxis(move, axis, rebound.move);
    if (answer !== Answer.Support) impacts |= 1 << axis;
    if (answer === Answer.Bounce) bounced = true;
  }
  if (impacts !== 0) noteImpact(lane, impacts, velocity, overshoot);
  if (!bounced) return move;
  countBounce(lane);
  if (get(lane, Column.BounceFriction) === 0) return move;
  setVector(lane, Column.VelocityX, withFriction(lane, getVector(lane, Column.VelocityX), faces));
  return withFriction(lane, move, faces);
}

/** Sweeps only the space that the clear box does not cover. The box stops a unit short of the free space that it stands for. */
function firstBlockFaces(lane: usize, start: v128, move: v128): i32 {
  const clearLow = subtract(getVector(lane, Column.ClearLowX), splat(1));
  const clearHigh = add(getVector(lane, Column.ClearHighX), splat(1));
  const room = choose(negative(move), subtract(start, clearLow), subtract(clearHigh, start));
  const isClear = hasClearBox(lane) && isInside(start, start, clearLow, clearHigh);
  const leaving = isClear ? axesOf(less(room, magnitude(move))) : ALL_AXES;
  if (leaving === 0) return 0;
  const low = add(start, lowCornerOffset(lane));
  const high = add(start, highCornerOffset(lane));
  // If it leaves through one face only, it can meet only what lies beyond that face.
  const clearDistance = select<i32>(along(add(room, subtract(high, low)), ctz(leaving)), 0, popcnt(leaving) === 1);
  sweep.ownRestitution = get(lane, Column.Restitution);
  return sweepTerrain(low, high, move, ctz(leaving), clearDistance);
}

/** The axes of the faces that `move` meets first, SENSOR_FACE, or 0. At one instant, a sensor comes before a block. */
export function firstFaces(lane: usize, start: v128, move: v128): i32 {
  const faces = firstBlockFaces(lane, start, move);
  if (!findCatch(lane, start, move)) return faces;
  if (faces !== 0 && lateness(sensorQuery.catchDistance, sensorQuery.catchTravel, sweep.distance, sweep.travel) > 0)
    return faces;
  sweep.setImpact(move, sensorQuery.catchDistance, sensorQuery.catchTravel);
  return SENSOR_FACE;
}

/** The faces that `move` would meet at once. */
function facesTouched(lane: usize, move: v128): i32 {
  if (isInClearBox(lane)) return 0;
  const faces = sweepTerrain(bodyLow(lane), bodyHigh(lane), move, X, 0);
  return sweep.distance === 0 ? faces : 0;
}

/** For an entity that sticks or breaks, a face that it reaches at the very end of its move counts too. */
function endsOnImpact(lane: usize, facesMet: i32, move: v128): bool {
  const faces = facesMet !== 0 ? facesMet : facesTouched(lane, move);
  if (faces === 0) return false;
  tally(Counter.FullRuleContacts);
  noteImpact(lane, faces, getVector(lane, Column.VelocityX), move);
  if (get(lane, Column.OnImpact) === OnImpact.Remove) {
    set(lane, Column.State, State.Removed);
  } else {
    stop(lane);
    stick(lane, faces, move);
    set(lane, Column.State, State.Resting);
  }
  return true;
}

/** Goes as far as the `faces` that `firstFaces` has just found for `move`, or all the way, and responds to them. */
export function takeSegment(lane: usize, faces: i32, move: v128): i32 {
  const done = faces === 0 ? move : sweep.moveBefore;
  const end = add(getVector(lane, Column.X), done);
  segment.rest = zero();
  if (!isInWorld(end)) return Outcome.OutOfRange;
  setVector(lane, Column.X, end);
  if (senseMove(lane, done, faces === 0 ? FULL_PROGRESS : progressAfter(lane, sweep.distance, sweep.travel))) return 0;
  if (get(lane, Column.OnImpact) !== OnImpact.Bounce) return endsOnImpact(lane, faces, move) ? Outcome.Touched : 0;
  if (faces === 0) return 0;
  tally(Counter.FullRuleContacts);
  segment.rest = respond(lane, faces, done, subtract(move, done));
  return isWithin(getVector(lane, Column.VelocityX), MAX_SPEED_UNITS) ? Outcome.Touched : Outcome.OutOfRange;
}

function travel(lane: usize): i32 {
  let outcome = 0;
  let contacts = 0;
  for (let move = getVector(lane, Column.VelocityX); nonZeroAxes(move) !== 0; move = segment.rest) {
    if (contacts++ === MAX_CONTACTS_PER_TICK) {
      addNotes(lane, Note.ContactLimit);
      break;
    }
    outcome |= takeSegment(lane, firstFaces(lane, getVector(lane, Column.X), move), move);
    if (outcome & Outcome.OutOfRange) break;
    if (
      hasBorders() &&
      (outcome & Outcome.Unloaded) === 0 &&
      hasNearedUnloaded(lane, getVector(lane, Column.X), splat(1))
    )
      outcome |= Outcome.Unloaded;
  }
  return outcome;
}

/** Ends a tick whose path had this outcome: resting contacts, ground drag, the late stages, and coming to rest. */
export function finishTick(lane: usize, outcome: i32): i32 {
  if (outcome & Outcome.OutOfRange || get(lane, Column.State) !== State.Moving) return outcome;
  // An entity that sticks or breaks is never supported. Its next move into the face is its impact.
  const supported = get(lane, Column.OnImpact) === OnImpact.Bounce ? supportedAxes(lane) : 0;
  if (supported !== 0) outcome |= Outcome.Touched | supported;
  if (hasAxis(supported, Y)) applyGroundDrag(lane);
  if (!runLateStages(lane)) return outcome | Outcome.OutOfRange;
  for (let axes = supported; axes !== 0; axes &= axes - 1) stopAxis(lane, ctz(axes));
  if (isMotionless(lane, supported)) set(lane, Column.State, State.Resting);
  return outcome;
}

export function runTick(lane: usize): i32 {
  const damping = enterMedium(lane);
  if (damping !== 0) damp(lane, damping);
  const outcome = runEarlyStages(lane) ? finishTick(lane, travel(lane)) | crossSurface(lane) : Outcome.OutOfRange;
  if (damping === 0) return outcome;
  leaveMedium(lane);
  return outcome | Outcome.Irregular;
}
