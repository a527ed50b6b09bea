// Stage S of the swept rule: the box travels a straight line to its first contact, answers it, and
// goes on with what is left of the move.
import { scale } from '../base/arithmetic';
import {
  addNotes,
  countBounce,
  get,
  getVector,
  hasClearBox,
  highCornerOffset,
  isInClearBox,
  lowCornerOffset,
  set,
  setVector,
} from '../base/lane';
import { wants } from '../base/records';
import {
  ALL_AXES,
  add,
  along,
  axesOf,
  choose,
  hasAxis,
  isInside,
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
} from '../base/vector';
import { Column, Note, OnImpact, Report, State } from '../contract/entity';
import { Answer, Outcome, SENSOR_FACE } from '../contract/rules';
import { MAX_CONTACTS_PER_TICK, MAX_POSITION_UNITS, MAX_SPEED_UNITS, WHOLE } from '../contract/units';
import { cutShort, isAtContact, isContactBefore, moveToContact, restitutionMet, sweep } from './first-contact';
import { stop, stopAxis } from './flight';
import { reportImpact } from './impact';
import { rebound, reboundMove, reboundVelocity } from './rebound';
import { catchDistance, catchTravel, findCatch, mayMeetSensors, senseMove } from './sensing';
import { applyGroundDrag, bodyHigh, bodyLow, stick, supportedAxes, touchesFace } from './support';

function noteImpact(lane: usize, axes: i32, velocity: v128, move: v128): void {
  if (wants(lane, Report.Events)) reportImpact(lane, getVector(lane, Column.X), axes, velocity, move);
}

function stickOrBreak(lane: usize, axes: i32, move: v128): void {
  noteImpact(lane, axes, getVector(lane, Column.VelocityX), move);
  if (get(lane, Column.OnImpact) === OnImpact.Remove) {
    set(lane, Column.State, State.Removed);
    return;
  }
  stop(lane);
  stick(lane, axes, move);
  set(lane, Column.State, State.Resting);
}

/** Friction takes its share from the axes that met no face. */
function rub(lane: usize, values: v128, faces: i32): v128 {
  const kept = WHOLE - get(lane, Column.BounceFriction);
  return vector(
    scale(xOf(values), hasAxis(faces, X) ? WHOLE : kept),
    scale(yOf(values), hasAxis(faces, Y) ? WHOLE : kept),
    scale(zOf(values), hasAxis(faces, Z) ? WHOLE : kept),
  );
}

/** Answers the faces met at one instant, after `done` of the move. Returns the move from there. */
function answerContact(lane: usize, faces: i32, done: v128, overshoot: v128): v128 {
  const velocity = getVector(lane, Column.VelocityX);
  let move = overshoot;
  let impacts = 0;
  let bounced = false;
  for (let axes = faces; axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const beyond = along(overshoot, axis);
    if (along(done, axis) === 0 && touchesFace(lane, axis, -beyond)) {
      stopAxis(lane, axis);
      move = withAxis(move, axis, 0);
      continue;
    }
    const answer = rebound(lane, axis, along(velocity, axis), beyond, restitutionMet(axis));
    stopAxis(lane, axis);
    set(lane, Column.VelocityX + axis, reboundVelocity);
    move = withAxis(move, axis, reboundMove);
    if (answer !== Answer.Support) impacts |= 1 << axis;
    if (answer === Answer.Bounce) bounced = true;
  }
  if (impacts !== 0) noteImpact(lane, impacts, velocity, overshoot);
  if (!bounced) return move;
  countBounce(lane);
  if (get(lane, Column.BounceFriction) === 0) return move;
  setVector(lane, Column.VelocityX, rub(lane, getVector(lane, Column.VelocityX), faces));
  return rub(lane, move, faces);
}

/** The sweep, spared what the clear box knows. That stops a unit short of the air that it stands for. */
function firstBlockFaces(lane: usize, start: v128, move: v128): i32 {
  const clearLow = subtract(getVector(lane, Column.ClearLowX), splat(1));
  const clearHigh = add(getVector(lane, Column.ClearHighX), splat(1));
  const room = choose(negative(move), subtract(start, clearLow), subtract(clearHigh, start));
  const isClear = hasClearBox(lane) && isInside(start, start, clearLow, clearHigh);
  const leaving = isClear ? axesOf(less(room, magnitude(move))) : ALL_AXES;
  if (leaving === 0) return 0;
  const low = add(start, lowCornerOffset(lane));
  const high = add(start, highCornerOffset(lane));
  // Leaving through one face, it can meet only what lies beyond that face.
  const clearDistance = select<i32>(along(add(room, subtract(high, low)), ctz(leaving)), 0, popcnt(leaving) === 1);
  return sweep(low, high, move, get(lane, Column.Restitution), ctz(leaving), clearDistance);
}

/** What `move` meets first, or 0. At one instant a sensor comes before a block. */
export function firstFaces(lane: usize, start: v128, move: v128): i32 {
  const faces = firstBlockFaces(lane, start, move);
  if (!mayMeetSensors(lane, start, move) || !findCatch(lane, start, move)) return faces;
  if (faces !== 0 && isContactBefore(catchDistance, catchTravel)) return faces;
  cutShort(move, catchDistance, catchTravel);
  return SENSOR_FACE;
}

/** The faces that `move` would meet at once. */
function facesTouched(lane: usize, move: v128): i32 {
  if (isInClearBox(lane)) return 0;
  const faces = sweep(bodyLow(lane), bodyHigh(lane), move, 0, X, 0);
  return isAtContact() ? faces : 0;
}

/** For what sticks or breaks, a face reached at the very end of the move counts too: it may not come again. */
function endsOnImpact(lane: usize, facesMet: i32, move: v128): bool {
  const faces = facesMet !== 0 ? facesMet : facesTouched(lane, move);
  if (faces === 0) return false;
  stickOrBreak(lane, faces, move);
  return true;
}

/** What `takeLeg` left of the move. */
export let restOfMove: v128 = i32x4(0, 0, 0, 0);

/** Goes as far as the `faces` that `firstFaces` has just found for `move`, or all the way, and answers them. */
export function takeLeg(lane: usize, faces: i32, move: v128): i32 {
  const done = faces === 0 ? move : moveToContact();
  const end = add(getVector(lane, Column.X), done);
  restOfMove = zero();
  if (!isWithin(end, MAX_POSITION_UNITS)) return Outcome.OutOfRange;
  setVector(lane, Column.X, end);
  if (mayMeetSensors(lane, subtract(end, done), done) && senseMove(lane, done)) return 0;
  if (get(lane, Column.OnImpact) !== OnImpact.Bounce) return endsOnImpact(lane, faces, move) ? Outcome.Touched : 0;
  if (faces === 0) return 0;
  restOfMove = answerContact(lane, faces, done, subtract(move, done));
  return isWithin(getVector(lane, Column.VelocityX), MAX_SPEED_UNITS) ? Outcome.Touched : Outcome.OutOfRange;
}

function travel(lane: usize): i32 {
  let outcome = 0;
  let contacts = 0;
  for (let move = getVector(lane, Column.VelocityX); nonZeroAxes(move) !== 0; move = restOfMove) {
    if (contacts++ === MAX_CONTACTS_PER_TICK) {
      addNotes(lane, Note.ContactLimit);
      break;
    }
    outcome |= takeLeg(lane, firstFaces(lane, getVector(lane, Column.X), move), move);
    if (outcome & Outcome.OutOfRange) return Outcome.OutOfRange;
  }
  return outcome;
}

/** Ends stage S, after a travel with this outcome: support and ground drag. */
export function arrive(lane: usize, outcome: i32): i32 {
  if (outcome === Outcome.OutOfRange || get(lane, Column.State) !== State.Moving) return outcome;
  // What sticks or breaks is never held up: its next move into the face is its impact.
  const supported = get(lane, Column.OnImpact) === OnImpact.Bounce ? supportedAxes(lane) : 0;
  if ((outcome | supported) === 0) return 0;
  if (wants(lane, Report.MovingOn) && nonZeroAxes(getVector(lane, Column.VelocityX)) !== 0)
    addNotes(lane, Note.MovedOn);
  if (hasAxis(supported, Y)) applyGroundDrag(lane);
  return Outcome.Touched | supported;
}

export function stepSwept(lane: usize): i32 {
  return arrive(lane, travel(lane));
}
