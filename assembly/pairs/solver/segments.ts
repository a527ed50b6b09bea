// A candidate's path through a tick is a series of straight segments, each from one contact to the next.

import { Column } from '../../abi/columns.generated';
import { Note, OnImpact, State } from '../../abi/entity';
import { Outcome, SENSOR_FACE } from '../../abi/rules';
import { MAX_CONTACTS_PER_TICK, WHOLE } from '../../abi/units';
import { add, both, lanesIn, largest, negative, nonZeroAxes, subtract, unless, zero } from '../../math/vector';
import { beginRecords } from '../../report/records';
import { runEarlyStages } from '../../rules/flight';
import { reportMove } from '../../rules/sensors/triggers';
import { damp } from '../../rules/swept/medium';
import { firstFaces, segment, takeSegment } from '../../rules/swept/move';
import { sweep } from '../../rules/swept/time-of-impact';
import { loadLane } from '../../store/columns';
import { isInWorld } from '../../store/frame';
import { addNotes, get, getVector, set, setVector, useFrameOf } from '../../store/lane';
import { takesPart } from '../colliders';
import { Candidate, doneBy, Flag, nobody, TICK_END } from '../narrow-phase/candidate';

export function wake(body: Candidate): void {
  if (body.state === State.Moving) return;
  set(body.lane, Column.State, State.Moving);
  set(body.lane, Column.Attached, 0);
  body.flags |= Flag.Awake | Flag.Touched;
  // A sleeper is a part of a pile. Whether an awake body is, the solver decides.
  if (body.segmentId === 0) body.flags &= ~Flag.Piled;
}

/** Runs the stages before Step for an awake body that is in no pile. */
export function beginLoneTick(body: Candidate): void {
  if (body.damping !== 0) damp(body.lane, body.damping);
  if (!runEarlyStages(body.lane)) lose(body);
  body.travel = body.velocity;
}

/** Marks a body as lost. It keeps its state from the start of the tick, which the store still has. */
export function lose(body: Candidate): void {
  loadLane(body.lane, body.slot);
  set(body.lane, Column.State, State.Lost);
}

export function isHalted(body: Candidate): bool {
  return body.contacts >= MAX_CONTACTS_PER_TICK;
}

/** Whether the solver can take over from a body's impacts. It would take the energy of an elastic one. */
export function canJam(body: Candidate): bool {
  return body.hasWeight && get(body.lane, Column.Restitution) < WHOLE;
}

function halt(body: Candidate): void {
  body.flags |= Flag.Touched;
  body.move = zero();
  if (body.has(Flag.HasHitEntity) && canJam(body)) body.flags |= Flag.Jammed | Flag.Piled;
  else addNotes(body.lane, Note.ContactLimit);
}

export function beginSegment(body: Candidate, time: i32, move: v128): void {
  body.segmentId++;
  body.flags |= Flag.StaleProxy;
  body.locate();
  body.startTime = time;
  body.move = body.state === State.Moving ? move : zero();
  body.partner = nobody();
  if (isHalted(body) && nonZeroAxes(body.move) !== 0) halt(body);
}

/** Moves the body along its segment. Rounding cannot put it into a block that the segment itself misses. */
export function advance(body: Candidate, time: i32): void {
  const done = doneBy(body, body.move, time);
  useFrameOf(body.lane);
  setVector(body.lane, Column.X, add(getVector(body.lane, Column.X), done));
  // A sensor that stops the body would have ended the segment sooner, so the move needs only to be reported.
  reportMove(body.lane, done, time);
}

export function facesAhead(body: Candidate): i32 {
  useFrameOf(body.lane);
  return nonZeroAxes(body.move) === 0 ? 0 : firstFaces(body.lane, getVector(body.lane, Column.X), body.move);
}

/** The part of the body's velocity that leads into some faces. */
function velocityInto(body: Candidate, faces: i32): v128 {
  return unless(both(body.velocity, lanesIn(faces)), negative(v128.xor(body.velocity, body.move)));
}

/** A body that was pushed against terrain, more than thrown, does not bounce. It goes on along the faces. */
function slideAlong(body: Candidate, faces: i32): i32 {
  const done = sweep.moveBefore;
  setVector(body.lane, Column.VelocityX, subtract(body.velocity, velocityInto(body, faces)));
  const outcome = takeSegment(body.lane, 0, done);
  segment.rest = unless(subtract(body.move, done), lanesIn(faces));
  return outcome;
}

/** Responds to the `faces` that `facesAhead` has just found, and begins the next segment. */
export function resolveTerrainImpact(body: Candidate, faces: i32, tick: i32): void {
  beginRecords(tick);
  const bounces = faces !== SENSOR_FACE && get(body.lane, Column.OnImpact) === OnImpact.Bounce;
  const slides = bounces && body.has(Flag.Shifted) && body.isSlow(largest(velocityInto(body, faces)));
  const outcome = slides ? slideAlong(body, faces) : takeSegment(body.lane, faces, body.move);
  if (outcome === Outcome.OutOfRange) lose(body);
  if (outcome !== 0) body.flags |= Flag.Touched;
  body.contacts++;
  beginSegment(body, body.terrainTime, segment.rest);
}

/** Responds to any terrain that a new segment hits at once, and then finds its time of impact with terrain. */
export function sweepSegment(body: Candidate, tick: i32): void {
  while (takesPart(body.state)) {
    const faces = facesAhead(body);
    const move = faces === 0 ? body.move : sweep.moveBefore;
    body.terrainTime = faces === 0 ? TICK_END : body.startTime + sweep.shareBefore(TICK_END - body.startTime);
    if (!isInWorld(add(getVector(body.lane, Column.X), move))) {
      lose(body);
    } else if (body.terrainTime === body.startTime) {
      resolveTerrainImpact(body, faces, tick);
    } else {
      body.path = move;
      return;
    }
  }
}
