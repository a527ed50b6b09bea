// One tick of one entity by its full rule, with all that the rules share: leaving the range, waiting for unloaded
// terrain, and the reports. Every short path must give what this gives.

import { Column } from '../abi/columns.generated';
import { Counter } from '../abi/counters';
import { Report, State } from '../abi/entity';
import { RecordType } from '../abi/record';
import { Outcome } from '../abi/rules';
import { isFollowed, noteTick } from '../report/milestones';
import { beginRecords, recordChange, recordFlightBreak, recordLog, retractRecords, wants } from '../report/records';
import { tally } from '../store/counters';
import { copyLane, GROUP_BYTES, get, restoreState, Scratch, saveState, set } from '../store/lane';
import { hasBorders } from '../terrain/palette';
import * as rule from './rule';
import { NO_SLOT } from './sensors/triggers';
import { pause } from './unloaded';

const TRIAL_LANE = memory.data(GROUP_BYTES, 16);

/** Whether the tick that starts from the state saved in `lane` would touch unloaded terrain. Sensors do not count. */
function trialReachesBorder(lane: usize): bool {
  tally(Counter.TrialTicks);
  copyLane(lane, TRIAL_LANE);
  restoreState(TRIAL_LANE, lane);
  set(TRIAL_LANE, Column.Reports, 0);
  set(TRIAL_LANE, Column.State, State.Moving);
  set(TRIAL_LANE, Scratch.Slot, NO_SLOT);
  saveState(TRIAL_LANE);
  return (rule.runTick(TRIAL_LANE) & Outcome.Unloaded) !== 0;
}

/** Whether the entity's next tick would touch unloaded terrain. The entity stays as it is. */
export function wouldReachBorder(lane: usize): bool {
  saveState(lane);
  return trialReachesBorder(lane);
}

/** Reports the end of a tick that was not free flight. */
export function reportTick(lane: usize, outcome: i32): void {
  if (isFollowed(lane)) noteTick(lane, recordLog.tick, (outcome & Outcome.Touched) !== 0);
  const state = get(lane, Column.State);
  if (state !== State.Moving) {
    recordChange(
      lane,
      state === State.Resting ? RecordType.Rest : state === State.Lost ? RecordType.Lost : RecordType.Removed,
    );
  }
  if (wants(lane, Report.Flights) && (outcome !== 0 || state !== State.Moving))
    recordFlightBreak(lane, recordLog.tick, recordLog.tick);
}

/** Takes a moving entity through `tick`, or leaves it waiting before that tick. Returns `Outcome` bits. */
export function runFullRule(lane: usize, tick: i32): i32 {
  const firstRecord = beginRecords(tick);
  const notes = get(lane, Column.Notes);
  saveState(lane);
  const outcome = rule.runTick(lane);
  // A sensor may have changed the tick, so whenever it ends in an unusual way, a trial without sensors decides.
  const isUnusual =
    (outcome & (Outcome.Unloaded | Outcome.OutOfRange)) !== 0 || get(lane, Column.State) !== State.Moving;
  if (isUnusual && hasBorders() && trialReachesBorder(lane)) {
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
  reportTick(lane, outcome);
  return outcome;
}
