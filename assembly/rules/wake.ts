// Between two ticks, an entity whose surroundings may have changed takes the state that suits them.

import { Column } from '../abi/columns.generated';
import { Attachment, Note, State } from '../abi/entity';
import { addNotes, get, set } from '../store/lane';
import { hasBorders } from '../terrain/palette';
import { stop } from './flight';
import * as rule from './rule';
import { isInStickySensor } from './sensors/triggers';
import { wouldReachBorder } from './tick';
import { isInUnloaded, pause, resume } from './unloaded';

export function detach(lane: usize): void {
  set(lane, Column.Attached, rule.lastingAttachment(lane) | (get(lane, Column.Attached) & Attachment.Delayed));
  set(lane, Column.RestingVelocityY, 0);
}

/** Whether it sticks to a block, or a sensor holds it. */
export function isStuck(lane: usize): bool {
  return get(lane, Column.Attached) !== rule.lastingAttachment(lane);
}

/** Sets a sleeper moving after `tick`, as if it had been awake all along. */
export function wakeUp(lane: usize, tick: i32): void {
  if (get(lane, Column.State) === State.Resting) rule.wake(lane, tick);
  detach(lane);
  set(lane, Column.State, State.Moving);
}

function keepsResting(lane: usize): bool {
  if (get(lane, Column.Attached) & Attachment.Caught) {
    if (isInStickySensor(lane)) return true;
    set(lane, Column.Attached, get(lane, Column.Attached) ^ Attachment.Caught);
  }
  return rule.staysAtRest(lane);
}

function buryOrWake(lane: usize, tick: i32): void {
  if (rule.isBuried(lane)) {
    if (get(lane, Column.State) !== State.Buried) addNotes(lane, Note.NewlyBuried);
    stop(lane);
    detach(lane);
    set(lane, Column.State, State.Buried);
  } else if (get(lane, Column.State) !== State.Resting || !keepsResting(lane)) {
    set(lane, Column.Notes, get(lane, Column.Notes) & ~Note.NewlyBuried);
    wakeUp(lane, tick);
  }
}

/** Buries, frees, pauses or wakes a living entity after `tick`. If its surroundings are unchanged, so is the entity. */
export function reexamine(lane: usize, tick: i32): void {
  if (get(lane, Column.Attached) & Attachment.Delayed) return;
  const wasWaiting = get(lane, Column.State) === State.Waiting;
  if (hasBorders() && isInUnloaded(lane)) {
    if (!wasWaiting) pause(lane, tick);
    return;
  }
  if (wasWaiting)
    resume(lane, tick, isStuck(lane) || get(lane, Column.RestingVelocityY) !== 0 ? State.Resting : State.Moving);
  buryOrWake(lane, tick);
  if (wasWaiting && hasBorders() && get(lane, Column.State) === State.Moving && wouldReachBorder(lane, tick + 1))
    pause(lane, tick);
}
