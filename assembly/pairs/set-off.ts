// The start of a mover's tick: overlaps part, sleepers wake or stay, the stages before S run, and piles hold.

import { Column } from '../abi/columns.generated';
import { State } from '../abi/entity';
import { nonZeroAxes, subtract } from '../math/vector';
import { runEarlyStages, stop } from '../rules/flight';
import { stored } from '../store/columns';
import { set, setVector } from '../store/lane';
import { addMarks, clearMarks, PairMark } from '../store/pair-marks';
import { findObstacles, freePart, isCradled, isStill } from './leaning';
import { lose, wake } from './legs';
import { Mover, Trait } from './mover';
import { pushApart } from './overlap';
import { neighbourAt } from './touching';

function staysAsleep(mover: Mover): bool {
  if (mover.has(Trait.Pushed)) return false;
  return !mover.canLean || mover.has(Trait.Grounded) || (findObstacles(mover) && isCradled(mover));
}

/** Beside one that is awake, a sleeper is examined again in the next tick, when that one may have gone. */
function noteSettled(mover: Mover): void {
  addMarks(mover.slot, PairMark.Settled);
  for (let at = mover.firstNeighbour; at < mover.neighboursEnd; at++) {
    if (stored(neighbourAt(at).slot, Column.State) === State.Moving) clearMarks(mover.slot, PairMark.Settled);
  }
}

function lean(mover: Mover): void {
  const velocity = freePart(mover, mover.velocity);
  if (nonZeroAxes(subtract(velocity, mover.velocity)) !== 0) mover.traits |= Trait.Met | Trait.Unlisted;
  setVector(mover.lane, Column.VelocityX, velocity);
  if (mover.has(Trait.Pushed) || !isStill(mover, velocity) || !isCradled(mover)) return;
  stop(mover.lane);
  set(mover.lane, Column.State, State.Resting);
}

export function setOff(mover: Mover, tick: i32): void {
  if (mover.has(Trait.Examined)) {
    if (pushApart(mover, tick)) return;
    if (mover.state === State.Resting && staysAsleep(mover)) noteSettled(mover);
    else wake(mover);
  }
  if (mover.state !== State.Moving) return;
  if (!runEarlyStages(mover.lane)) lose(mover);
  else if (mover.has(Trait.Examined) && mover.isSlow && findObstacles(mover)) lean(mover);
}
