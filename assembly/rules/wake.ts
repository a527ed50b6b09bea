// Between two ticks, an entity whose surroundings may have changed takes the state that suits them.

import { Column } from '../abi/columns.generated';
import { Attachment, State } from '../abi/entity';
import { get, set } from '../store/lane';
import { hasBorders } from '../terrain/palette';
import { stop } from './flight';
import * as rule from './rule';
import { isInStickySensor } from './sensors/triggers';
import { wouldReachBorder } from './tick';
import { isInUnloaded, pause, resume } from './unloaded';

export function detach(lane: usize): void {
  set(lane, Column.Attached, rule.lastingAttachment(lane));
}

function keepsResting(lane: usize): bool {
  if (get(lane, Column.Attached) & Attachment.Caught) {
    if (isInStickySensor(lane)) return true;
    set(lane, Column.Attached, get(lane, Column.Attached) ^ Attachment.Caught);
  }
  return rule.staysAtRest(lane);
}

function buryOrWake(lane: usize): void {
  const isBuried = rule.isBuried(lane);
  if (!isBuried && get(lane, Column.State) === State.Resting && keepsResting(lane)) return;
  if (isBuried) stop(lane);
  detach(lane);
  set(lane, Column.State, isBuried ? State.Buried : State.Moving);
}

/** Buries, frees, pauses or wakes a living entity after `tick`. If its surroundings are unchanged, so is the entity. */
export function reexamine(lane: usize, tick: i32): void {
  const wasWaiting = get(lane, Column.State) === State.Waiting;
  if (hasBorders() && isInUnloaded(lane)) {
    if (!wasWaiting) pause(lane, tick);
    return;
  }
  if (wasWaiting)
    resume(lane, tick, get(lane, Column.Attached) === rule.lastingAttachment(lane) ? State.Moving : State.Resting);
  buryOrWake(lane);
  if (wasWaiting && hasBorders() && get(lane, Column.State) === State.Moving && wouldReachBorder(lane))
    pause(lane, tick);
}
