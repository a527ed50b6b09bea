// Waiting at the border of terrain that is not loaded.
//
// Such terrain is cubes of a block of its own. An entity first tries each tick alone, and if that would bring
// it to one of them, it does not run the tick at all. So once the terrain is there, it goes on by the very
// path that it would have had, only later.
import { copyLane, get, getVector, Scratch, set } from '../base/lane';
import { TRIAL_LANE } from '../base/memory';
import { setStored } from '../base/store';
import { add, along, nonZeroAxes, splat, subtract, withAxis, X, Z, zero } from '../base/vector';
import { Column, State } from '../contract/entity';
import { Outcome } from '../contract/rules';
import { AIR } from '../contract/terrain';
import { MAX_CONTACTS_PER_TICK, NEVER_TICK } from '../contract/units';
import { borderBlock, visitShapes } from '../terrain/shapes';
import { stepScoreboard } from './scoreboard';
import { NO_SLOT } from './sensing';
import { bodyHigh, bodyLow } from './support';
import { firstFaces, restOfMove, takeLeg } from './swept';
import { beginTick, isSwept, saveMotion } from './tick';

let isFound = false;
/** The low corner of the first block that was not loaded, when a function below last found any. */
export let awaitedCorner: v128 = i32x4(0, 0, 0, 0);

export function hasBorders(): bool {
  return borderBlock !== AIR;
}

@unmanaged
class BorderFinder {
  visit(_low: v128, _high: v128, block: i32, corner: v128): void {
    if (block !== borderBlock || isFound) return;
    isFound = true;
    awaitedCorner = corner;
  }
}

function overlapsUnloaded(low: v128, high: v128): bool {
  isFound = false;
  visitShapes<BorderFinder>(low, high);
  return isFound;
}

function isUnloadedAt(point: v128): bool {
  return overlapsUnloaded(point, add(point, splat(1)));
}

export function isInUnloaded(lane: usize): bool {
  return isSwept(lane) ? overlapsUnloaded(bodyLow(lane), bodyHigh(lane)) : isUnloadedAt(getVector(lane, Column.X));
}

function sweepsToBorder(lane: usize): bool {
  let move = getVector(lane, Column.VelocityX);
  for (let legs = 0; legs < MAX_CONTACTS_PER_TICK && nonZeroAxes(move) !== 0; legs++) {
    if (takeLeg(lane, firstFaces(lane, getVector(lane, Column.X), move), move) === Outcome.OutOfRange) return false;
    if (overlapsUnloaded(subtract(bodyLow(lane), splat(1)), add(bodyHigh(lane), splat(1)))) return true;
    move = restOfMove;
  }
  return false;
}

function probesBorder(lane: usize): bool {
  for (let axis = X; axis <= Z; axis++) {
    const ahead = withAxis(zero(), axis, along(getVector(lane, Column.VelocityX), axis));
    if (isUnloadedAt(add(getVector(lane, Column.X), ahead))) return true;
  }
  return stepScoreboard(lane) !== Outcome.OutOfRange && isUnloadedAt(getVector(lane, Column.X));
}

/** Leaves the entity as it is. Sensors and other entities do not count. */
export function wouldReachBorder(lane: usize): bool {
  copyLane(lane, TRIAL_LANE);
  saveMotion(TRIAL_LANE);
  set(TRIAL_LANE, Column.Reports, 0);
  set(TRIAL_LANE, Column.State, State.Moving);
  set(TRIAL_LANE, Scratch.Slot, NO_SLOT);
  return beginTick(TRIAL_LANE) && (isSwept(TRIAL_LANE) ? sweepsToBorder(TRIAL_LANE) : probesBorder(TRIAL_LANE));
}

/** Lanes do not give this column back, so it goes to the store at once. */
function shiftExpiry(lane: usize, ticks: i32): void {
  const expiry = get(lane, Column.ExpiryTick);
  if (expiry === NEVER_TICK) return;
  set(lane, Column.ExpiryTick, i32(min<i64>(i64(expiry) + ticks, NEVER_TICK)));
  setStored(get(lane, Scratch.Slot), Column.ExpiryTick, get(lane, Column.ExpiryTick));
}

/** Both of these happen after `tick`. */
export function pause(lane: usize, tick: i32): void {
  set(lane, Column.State, State.Waiting);
  shiftExpiry(lane, -tick);
}

export function resume(lane: usize, tick: i32, state: State): void {
  set(lane, Column.State, state);
  shiftExpiry(lane, tick);
}
