// A mover's tick is a row of straight legs, each from one contact to the next.

import { Column } from '../abi/columns.generated';
import { Note, State } from '../abi/entity';
import { Outcome } from '../abi/rules';
import { MAX_CONTACTS_PER_TICK, MAX_POSITION_UNITS, WHOLE } from '../abi/units';
import { add, isWithin, nonZeroAxes, partOf, zero } from '../math/vector';
import { beginRecords } from '../report/records';
import { stop } from '../rules/flight';
import { reportMove } from '../rules/sensors/triggers';
import { firstFaces, segment, takeSegment } from '../rules/swept/move';
import { sweep } from '../rules/swept/time-of-impact';
import { loadLane } from '../store/columns';
import { addNotes, get, getVector, set, setVector } from '../store/lane';
import { takesPart } from './colliders';
import { Mover, nobody, Trait } from './mover';

/** Time within a tick counts up to this, which is fine enough to tell a sixteenth of a unit at any speed. */
export const TICK_END = 1 << 30;

export function wake(mover: Mover): void {
  if (mover.state === State.Moving) return;
  set(mover.lane, Column.State, State.Moving);
  set(mover.lane, Column.Attached, 0);
  mover.traits |= Trait.Awake | Trait.Met | Trait.Unlisted;
}

/** It keeps its state from the start of the tick, which the store still has. */
export function lose(mover: Mover): void {
  loadLane(mover.lane, mover.slot);
  set(mover.lane, Column.State, State.Lost);
}

export function isHalted(mover: Mover): bool {
  return mover.contacts >= MAX_CONTACTS_PER_TICK;
}

function halt(mover: Mover): void {
  addNotes(mover.lane, Note.ContactLimit);
  mover.traits |= Trait.Touched;
  mover.move = zero();
  // Jammed among others, it would gather speed without end. An elastic one keeps its energy all the same.
  if (mover.has(Trait.Met) && mover.canLean && get(mover.lane, Column.Restitution) < WHOLE) stop(mover.lane);
}

export function beginLeg(mover: Mover, time: i32, move: v128): void {
  if (mover.leg++ > 0) mover.traits |= Trait.Unlisted;
  mover.locate();
  mover.since = time;
  mover.move = mover.state === State.Moving ? move : zero();
  mover.partner = nobody();
  if (isHalted(mover) && nonZeroAxes(mover.move) !== 0) halt(mover);
}

/** How much of `move`, which stands for the whole leg, is done at `time`. */
export function doneBy(mover: Mover, move: v128, time: i32): v128 {
  return time === mover.since ? zero() : partOf(move, time - mover.since, TICK_END - mover.since);
}

/** Takes the entity along its leg. Rounding cannot put it into a block that the leg itself misses. */
export function advance(mover: Mover, time: i32): void {
  const done = doneBy(mover, mover.move, time);
  setVector(mover.lane, Column.X, add(getVector(mover.lane, Column.X), done));
  // A sensor that stops it would have ended the leg sooner.
  reportMove(mover.lane, done);
}

export function facesAhead(mover: Mover): i32 {
  return nonZeroAxes(mover.move) === 0 ? 0 : firstFaces(mover.lane, getVector(mover.lane, Column.X), mover.move);
}

/** For the `faces` that `facesAhead` has just found. */
export function meetTerrain(mover: Mover, faces: i32, tick: i32): void {
  beginRecords(tick);
  const outcome = takeSegment(mover.lane, faces, mover.move);
  if (outcome === Outcome.OutOfRange) lose(mover);
  if (outcome !== 0) mover.traits |= Trait.Touched;
  mover.contacts++;
  beginLeg(mover, mover.terrainTime, segment.rest);
}

/** Answers the terrain that a new leg meets at once, and finds when it meets the next. */
export function planLeg(mover: Mover, tick: i32): void {
  while (takesPart(mover.state)) {
    const faces = facesAhead(mover);
    const move = faces === 0 ? mover.move : sweep.moveBefore;
    mover.terrainTime = faces === 0 ? TICK_END : mover.since + sweep.shareBefore(TICK_END - mover.since);
    if (!isWithin(add(getVector(mover.lane, Column.X), move), MAX_POSITION_UNITS)) {
      lose(mover);
    } else if (mover.terrainTime === mover.since) {
      meetTerrain(mover, faces, tick);
    } else {
      mover.path = move;
      return;
    }
  }
}
