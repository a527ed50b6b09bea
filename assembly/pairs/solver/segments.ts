// A candidate's path through a tick is a series of straight segments, each from one contact to the next.

import { Column } from '../../abi/columns.generated';
import { Note, State } from '../../abi/entity';
import { Outcome } from '../../abi/rules';
import { MAX_CONTACTS_PER_TICK, MAX_POSITION_UNITS, WHOLE } from '../../abi/units';
import { add, isWithin, nonZeroAxes, zero } from '../../math/vector';
import { beginRecords } from '../../report/records';
import { stop } from '../../rules/flight';
import { reportMove } from '../../rules/sensors/triggers';
import { firstFaces, segment, takeSegment } from '../../rules/swept/move';
import { sweep } from '../../rules/swept/time-of-impact';
import { loadLane } from '../../store/columns';
import { addNotes, get, getVector, set, setVector } from '../../store/lane';
import { takesPart } from '../colliders';
import { Candidate, doneBy, Flag, nobody, TICK_END } from '../narrow-phase/candidate';

export function wake(body: Candidate): void {
  if (body.state === State.Moving) return;
  set(body.lane, Column.State, State.Moving);
  set(body.lane, Column.Attached, 0);
  body.flags |= Flag.Awake | Flag.HitEntity | Flag.StaleProxy;
}

/** Marks a body as lost. It keeps its state from the start of the tick, which the store still has. */
export function lose(body: Candidate): void {
  loadLane(body.lane, body.slot);
  set(body.lane, Column.State, State.Lost);
}

export function isHalted(body: Candidate): bool {
  return body.contacts >= MAX_CONTACTS_PER_TICK;
}

function halt(body: Candidate): void {
  addNotes(body.lane, Note.ContactLimit);
  body.flags |= Flag.HitTerrain;
  body.move = zero();
  // A body that is jammed among others would gather speed without end. An elastic one keeps its energy all the same.
  if (body.has(Flag.HitEntity) && body.canRest && get(body.lane, Column.Restitution) < WHOLE) stop(body.lane);
}

export function beginSegment(body: Candidate, time: i32, move: v128): void {
  if (body.segmentId++ > 0) body.flags |= Flag.StaleProxy;
  body.locate();
  body.startTime = time;
  body.move = body.state === State.Moving ? move : zero();
  body.partner = nobody();
  if (isHalted(body) && nonZeroAxes(body.move) !== 0) halt(body);
}

/** Moves the body along its segment. Rounding cannot put it into a block that the segment itself misses. */
export function advance(body: Candidate, time: i32): void {
  const done = doneBy(body, body.move, time);
  setVector(body.lane, Column.X, add(getVector(body.lane, Column.X), done));
  // A sensor that stops the body would have ended the segment sooner, so the move needs only to be reported.
  reportMove(body.lane, done);
}

export function facesAhead(body: Candidate): i32 {
  return nonZeroAxes(body.move) === 0 ? 0 : firstFaces(body.lane, getVector(body.lane, Column.X), body.move);
}

/** Responds to the `faces` that `facesAhead` has just found, and begins the next segment. */
export function resolveTerrainImpact(body: Candidate, faces: i32, tick: i32): void {
  beginRecords(tick);
  const outcome = takeSegment(body.lane, faces, body.move);
  if (outcome === Outcome.OutOfRange) lose(body);
  if (outcome !== 0) body.flags |= Flag.HitTerrain;
  body.contacts++;
  beginSegment(body, body.terrainTime, segment.rest);
}

/** Responds to any terrain that a new segment hits at once, and then finds its time of impact with terrain. */
export function sweepSegment(body: Candidate, tick: i32): void {
  while (takesPart(body.state)) {
    const faces = facesAhead(body);
    const move = faces === 0 ? body.move : sweep.moveBefore;
    body.terrainTime = faces === 0 ? TICK_END : body.startTime + sweep.shareBefore(TICK_END - body.startTime);
    if (!isWithin(add(getVector(body.lane, Column.X), move), MAX_POSITION_UNITS)) {
      lose(body);
    } else if (body.terrainTime === body.startTime) {
      resolveTerrainImpact(body, faces, tick);
    } else {
      body.path = move;
      return;
    }
  }
}
