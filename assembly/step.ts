// A step is cut wherever a delay or a time of ignoring ends, something may explode, or points may collide. Between two cuts, free bodies know nothing of each other.

import { Column } from './abi/columns.generated';
import { Counter } from './abi/counters';
import { State } from './abi/entity';
import { endDelay } from './commands/spawn';
import { finishSweeps } from './commands/sweeps';
import { endIgnoring, senseTeleports } from './commands/teleports';
import { explodeAfterTurns, explodeBeforeTurns, mayEndOnImpact } from './explosions/turns';
import { stepFreeBodies } from './fastpath/free-bodies';
import { checkStore } from './invariants';
import { both, less, zero } from './math/vector';
import { collidePoints, gatherPoints } from './pairs/points';
import { stepColliders } from './pairs/step';
import { flushRecords } from './report/records';
import { expireBy } from './rules/lifetime';
import { IS_DEBUG } from './store/assert';
import { BodySet, firstGroup, membersAt, NO_GROUP, nextGroup, wordsOf } from './store/body-sets';
import { isDelayed, statesBefore, stored, storedFour } from './store/columns';
import { countOf, tally } from './store/counters';
import { sensorState } from './terrain/sensors';

/** Starts the entities whose delays are over by `tick`. Returns the last tick, up to `lastTick`, before the next cut. */
function reviewSchedule(slotsEnd: i32, tick: i32, lastTick: i32): i32 {
  const words = wordsOf(BodySet.Scheduled);
  let hasStarted = false;
  for (let first = firstGroup(BodySet.Scheduled); first !== NO_GROUP; first = nextGroup(words, first)) {
    for (let lanes = membersAt(words, first); lanes !== 0; lanes &= lanes - 1) {
      const slot = first + ctz(lanes);
      if (isDelayed(slot)) {
        if (stored(slot, Column.BirthTick) > tick) {
          lastTick = min(lastTick, stored(slot, Column.BirthTick));
          continue;
        }
        endDelay(slot, tick);
        hasStarted = true;
      }
      if (stored(slot, Column.Power) !== 0 && stored(slot, Column.State) < State.Waiting)
        lastTick = min(lastTick, mayEndOnImpact(slot) ? tick : stored(slot, Column.ExpiryTick) - 1);
    }
  }
  if (hasStarted) senseTeleports(slotsEnd, tick, false);
  return lastTick;
}

/** The same for the entities that ignore a sensor for a time. */
function reviewIgnoring(tick: i32, lastTick: i32): i32 {
  const words = wordsOf(BodySet.Scheduled);
  for (let first = firstGroup(BodySet.Scheduled); first !== NO_GROUP; first = nextGroup(words, first)) {
    const ignoring = both(less(zero(), storedFour(first, Column.IgnoringAges)), statesBefore(first, State.Waiting));
    for (let lanes = i32x4.bitmask(ignoring); lanes !== 0; lanes &= lanes - 1) {
      const slot = first + ctz(lanes);
      const endTick = i64(stored(slot, Column.BirthTick)) + stored(slot, Column.IgnoringAges) - 1;
      if (endTick <= tick) endIgnoring(slot, tick);
      else lastTick = i32(min<i64>(lastTick, endTick));
    }
  }
  return lastTick;
}

function advanceAll(slotsEnd: i32, tick: i32, lastTick: i32): void {
  const awakeBefore = countOf(Counter.Awake);
  stepFreeBodies(tick, lastTick);
  stepColliders(slotsEnd, tick, lastTick);
  expireBy(lastTick);
  // The host adds up several steps of a run, so keep the first count.
  if (awakeBefore > 0) tally(Counter.Awake, awakeBefore - countOf(Counter.Awake));
}

/** Advances every entity from the end of `tick` to the end of `lastTick`. */
export function step(slotsEnd: i32, tick: i32, lastTick: i32): void {
  if (IS_DEBUG) checkStore(slotsEnd);
  while (tick < lastTick) {
    const quietTick = reviewIgnoring(
      tick,
      reviewSchedule(slotsEnd, tick, sensorState.areSweeping ? tick + 1 : lastTick),
    );
    const mayExplode = quietTick === tick;
    const mayCollide = gatherPoints();
    const endTick = mayExplode || mayCollide ? tick + 1 : quietTick;
    if (mayCollide) collidePoints(endTick);
    if (mayExplode) explodeBeforeTurns(slotsEnd, endTick);
    advanceAll(slotsEnd, tick, endTick);
    if (sensorState.areSweeping) finishSweeps(slotsEnd, endTick);
    if (mayExplode) explodeAfterTurns(slotsEnd, endTick);
    tick = endTick;
  }
  flushRecords();
}
