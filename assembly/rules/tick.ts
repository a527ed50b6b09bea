// One whole tick of one entity, by the rules alone. Every faster path must give what this gives.
import { copyVector, get, getVector, Scratch, set } from '../base/lane';
import { beginRecords, recordChange, recordFlightBreak, recordTick, retractRecords, wants } from '../base/records';
import { ALL_AXES, nonZeroAxes } from '../base/vector';
import { Column, Contact, OrderBit, Report, State } from '../contract/entity';
import { RecordType } from '../contract/record';
import { Outcome } from '../contract/rules';
import { accelerate, applyDrag, stopAxis } from './flight';
import { isFollowed, noteTick } from './milestones';
import { isScoreboardStill, stepScoreboard } from './scoreboard';
import { stepSwept } from './swept';

export function isSwept(lane: usize): bool {
  return get(lane, Column.Contact) === Contact.Swept;
}

export function saveMotion(lane: usize): void {
  copyVector(lane, Column.X, Scratch.PreviousX);
  copyVector(lane, Column.VelocityX, Scratch.PreviousVelocityX);
  copyVector(lane, Column.RemainderX, Scratch.PreviousRemainderX);
}

export function restoreMotion(lane: usize): void {
  copyVector(lane, Scratch.PreviousX, Column.X);
  copyVector(lane, Scratch.PreviousVelocityX, Column.VelocityX);
  copyVector(lane, Scratch.PreviousRemainderX, Column.RemainderX);
}

/** Runs whichever of the stages A and D are due, in the entity's order. False when out of range. */
function fly(lane: usize, accelerates: bool, drags: bool): bool {
  const acceleratesFirst = (get(lane, Column.Order) & OrderBit.AccelerateBeforeDrag) !== 0;
  if (accelerates && acceleratesFirst && !accelerate(lane)) return false;
  if (drags) applyDrag(lane);
  return !accelerates || acceleratesFirst || accelerate(lane);
}

/** Whether all further ticks would change nothing, which is what resting means. */
export function isAtRest(lane: usize, supported: i32): bool {
  if ((get(lane, Column.VelocityX) | get(lane, Column.VelocityY) | get(lane, Column.VelocityZ)) !== 0) return false;
  if (nonZeroAxes(getVector(lane, Column.AccelerationX)) !== supported) return false;
  return isSwept(lane) || isScoreboardStill(lane);
}

/** The stages before S. False when out of range. */
export function beginTick(lane: usize): bool {
  const order = get(lane, Column.Order);
  return fly(lane, (order & OrderBit.AccelerateBeforeStep) !== 0, (order & OrderBit.DragBeforeStep) !== 0);
}

/** The stages after S. False when out of range. */
export function runLateStages(lane: usize): bool {
  const order = get(lane, Column.Order);
  return fly(lane, (order & OrderBit.AccelerateBeforeStep) === 0, (order & OrderBit.DragBeforeStep) === 0);
}

/** The stages after an S with this outcome, and coming to rest. False when out of range. */
export function endTick(lane: usize, outcome: i32): bool {
  if (outcome === Outcome.OutOfRange) return false;
  if (get(lane, Column.State) !== State.Moving) return true;
  if (!runLateStages(lane)) return false;
  for (let axes = outcome & ALL_AXES; axes !== 0; axes &= axes - 1) stopAxis(lane, ctz(axes));
  if (isAtRest(lane, outcome & ALL_AXES)) set(lane, Column.State, State.Resting);
  return true;
}

export function reportTick(lane: usize, outcome: i32): void {
  if (isFollowed(lane)) noteTick(lane, recordTick, (outcome & Outcome.Touched) !== 0);
  const state = get(lane, Column.State);
  if (state !== State.Moving) {
    recordChange(
      lane,
      state === State.Resting ? RecordType.Rest : state === State.Lost ? RecordType.Lost : RecordType.Removed,
    );
  }
  if (wants(lane, Report.Flights) && (outcome !== 0 || state !== State.Moving)) recordFlightBreak(lane);
}

/** Takes a moving entity through `tick`. Its Previous columns hold its present motion. True if it ends supported. */
export function runExactTick(lane: usize, tick: i32): bool {
  const firstRecord = beginRecords(tick);
  const accelerationY = get(lane, Column.AccelerationY);
  const attached = get(lane, Column.Attached);
  const bounces = get(lane, Column.Bounces);
  const outcome = !beginTick(lane) ? Outcome.OutOfRange : isSwept(lane) ? stepSwept(lane) : stepScoreboard(lane);
  if (!endTick(lane, outcome)) {
    retractRecords(firstRecord);
    restoreMotion(lane);
    set(lane, Column.AccelerationY, accelerationY);
    set(lane, Column.Attached, attached);
    set(lane, Column.Bounces, bounces);
    set(lane, Column.State, State.Lost);
  }
  reportTick(lane, outcome);
  return (outcome & ALL_AXES) !== 0;
}
