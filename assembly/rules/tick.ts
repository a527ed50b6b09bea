// One tick of one entity by its full rule, with all that the rules share: leaving the range, waiting for unloaded
// terrain, and the reports. Every short path must give what this gives.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { Note, Report, State } from '../abi/entity';
import { Cause, RecordType } from '../abi/record';
import { Outcome } from '../abi/rules';
import { add } from '../math/vector';
import { awaitsFirstContact, isFollowed, noteTick } from '../report/milestones';
import {
  beginRecords,
  recordChange,
  recordFlightBreak,
  recordLog,
  recordSplash,
  retractRecords,
  wants,
} from '../report/records';
import { setStored, setStoredVector } from '../store/columns';
import { tally } from '../store/counters';
import {
  addNotes,
  bodyHigh,
  bodyLow,
  copyLane,
  GROUP_BYTES,
  get,
  getVector,
  highCornerOffset,
  lowCornerOffset,
  previous,
  restoreState,
  Scratch,
  saveState,
  set,
} from '../store/lane';
import { cornerOf } from '../terrain/cells';
import { fluidFinder, isInFluid, touchesMedium } from '../terrain/fluids';
import { hasBorders } from '../terrain/palette';
import { sensorState } from '../terrain/sensors';
import { reanchor } from './anchor';
import { noteGentleContact } from './impact-event';
import { causeOfRemoval, reportRemoval } from './removal';
import * as rule from './rule';
import { senseRestOfTick } from './sensors/triggers';
import { pause } from './unloaded';

const TRIAL_LANE = memory.data(GROUP_BYTES, 16);

/** Runs `tick` on a copy of the entity, from the state that is saved in `lane`. Sensors do not count. */
function tryTick(lane: usize, tick: i32): i32 {
  tally(Counter.TrialTicks);
  copyLane(lane, TRIAL_LANE);
  restoreState(TRIAL_LANE, lane);
  set(TRIAL_LANE, Column.Reports, Report.IsTrial | (get(lane, Column.Reports) & Report.IgnoresFluids));
  set(TRIAL_LANE, Column.State, State.Moving);
  saveState(TRIAL_LANE);
  return rule.runTick(TRIAL_LANE, tick);
}

/** Whether `tick` would bring the entity to touch unloaded terrain. The entity stays as it is. */
export function wouldReachBorder(lane: usize, tick: i32): bool {
  saveState(lane);
  return (tryTick(lane, tick) & Outcome.Unloaded) !== 0;
}

/** Whether an impact would remove the entity in `tick`. The entity stays as it is. */
export function wouldBeRemoved(lane: usize, tick: i32): bool {
  saveState(lane);
  tryTick(lane, tick);
  return get(TRIAL_LANE, Column.State) === State.Removed;
}

function reportSplash(lane: usize): void {
  if (!touchesMedium(bodyLow(lane), bodyHigh(lane))) return;
  const start = getVector(lane, previous(Column.X));
  if (isInFluid(add(start, lowCornerOffset(lane)), add(start, highCornerOffset(lane)))) return;
  if (isInFluid(bodyLow(lane), bodyHigh(lane)) && rule.feelsFluid(lane, fluidFinder.block))
    recordSplash(lane, fluidFinder.block, cornerOf(fluidFinder.cell));
}

/** A pearl's thrower arrives where the pearl was at the start of the tick in which it first hit. */
function noteArrival(lane: usize): void {
  if (get(lane, Column.Notes) & Note.Arrived) return;
  addNotes(lane, Note.Arrived);
  setStoredVector(get(lane, Scratch.Slot), Column.ArrivalX, getVector(lane, previous(Column.X)));
  setStored(get(lane, Scratch.Slot), Column.ArrivalAnchor, get(lane, Column.Anchor));
}

/** A sensor may be a player, whom a pearl hits as it does a block. Only the event has that arrival, and no table of results. */
function reportEnd(lane: usize): void {
  const cause = causeOfRemoval(lane);
  const notes = get(lane, Column.Notes);
  if (cause === Cause.Sensor && wants(lane, Report.Events) && rule.hasThrower(lane)) noteArrival(lane);
  reportRemoval(lane, cause);
  set(lane, Column.Notes, notes);
}

/** Reports the end of a tick that was not free flight. */
export function reportTick(lane: usize, outcome: i32): void {
  if ((outcome & (Outcome.Touched | Outcome.OutOfRange)) === Outcome.Touched && awaitsFirstContact(lane))
    noteGentleContact(lane);
  if (isFollowed(lane)) noteTick(lane, recordLog.tick, (outcome & Outcome.Touched) !== 0);
  if (outcome & Outcome.Arrived) noteArrival(lane);
  if (wants(lane, Report.Events)) reportSplash(lane);
  const state = get(lane, Column.State);
  if (state === State.Removed) reportEnd(lane);
  else if (state !== State.Moving) recordChange(lane, state === State.Resting ? RecordType.Rest : RecordType.Lost);
  if (wants(lane, Report.Flights) && (outcome !== 0 || state !== State.Moving))
    recordFlightBreak(lane, recordLog.tick, recordLog.tick);
}

/** What follows the rule in every tick that it has run. */
export function closeTick(lane: usize, outcome: i32): void {
  if (sensorState.areSweeping) senseRestOfTick(lane, recordLog.tick);
  reportTick(lane, outcome);
  reanchor(lane);
}

/** Takes a moving entity through `tick`, or leaves it waiting before that tick. Returns `Outcome` bits. */
export function runFullRule(lane: usize, tick: i32): i32 {
  const firstRecord = beginRecords(tick);
  const notes = get(lane, Column.Notes);
  saveState(lane);
  const outcome = rule.runTick(lane, tick);
  // A sensor may have changed the tick, so whenever it ends in an unusual way, a trial without sensors decides.
  const isUnusual =
    (outcome & (Outcome.Unloaded | Outcome.OutOfRange)) !== 0 || get(lane, Column.State) !== State.Moving;
  if (isUnusual && hasBorders() && tryTick(lane, tick) & Outcome.Unloaded) {
    retractRecords(firstRecord);
    restoreState(lane, lane);
    set(lane, Column.Notes, notes);
    pause(lane, tick - 1);
    return 0;
  }
  if (outcome & Outcome.OutOfRange) {
    retractRecords(firstRecord);
    restoreState(lane, lane);
    set(lane, Column.State, State.Lost);
  }
  tally(Counter.FullRuleTicks);
  closeTick(lane, outcome);
  return outcome;
}
