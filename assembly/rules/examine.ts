// Between two ticks: the state that suits an entity's surroundings.
import { get, set } from '../base/lane';
import { Attachment, Column, State } from '../contract/entity';
import { hasBorders, isInUnloaded, pause, resume, wouldReachBorder } from './border';
import { stop } from './flight';
import { isInStickySensor } from './sensing';
import { isHeld, isInsideBlock, supportedAxes } from './support';
import { isAtRest, isSwept } from './tick';

/** A scoreboard entity that has landed stays so, as it has lost its gravity for good. */
function lastingAttachment(lane: usize): i32 {
  return isSwept(lane) ? 0 : get(lane, Column.Attached) & Attachment.Landed;
}

export function detach(lane: usize): void {
  set(lane, Column.Attached, lastingAttachment(lane));
}

function staysAtRest(lane: usize): bool {
  if (get(lane, Column.Attached) & Attachment.Caught) {
    if (isInStickySensor(lane)) return true;
    set(lane, Column.Attached, get(lane, Column.Attached) ^ Attachment.Caught);
  }
  if (!isSwept(lane)) return isAtRest(lane, 0);
  if (get(lane, Column.Attached) !== 0) return isHeld(lane);
  // A collider may lie on others, so its next tick decides.
  return get(lane, Column.Layers) !== 0 || isAtRest(lane, supportedAxes(lane));
}

function suitLoadedTerrain(lane: usize): void {
  const buried = isSwept(lane) && isInsideBlock(lane);
  if (!buried && get(lane, Column.State) === State.Resting && staysAtRest(lane)) return;
  if (buried) stop(lane);
  detach(lane);
  set(lane, Column.State, buried ? State.Buried : State.Moving);
}

/** Buries, frees, pauses or wakes a living entity after `tick`. Where its surroundings are unchanged, so is it. */
export function reexamine(lane: usize, tick: i32): void {
  const wasWaiting = get(lane, Column.State) === State.Waiting;
  if (hasBorders() && isInUnloaded(lane)) {
    if (!wasWaiting) pause(lane, tick);
    return;
  }
  if (wasWaiting)
    resume(lane, tick, get(lane, Column.Attached) === lastingAttachment(lane) ? State.Moving : State.Resting);
  suitLoadedTerrain(lane);
  if (wasWaiting && hasBorders() && get(lane, Column.State) === State.Moving && wouldReachBorder(lane))
    pause(lane, tick);
}
