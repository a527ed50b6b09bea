// A step is cut wherever a delay ends or something may explode. Between two cuts, free bodies know nothing of each other.

import { Column } from './abi/columns.generated';
import { Counter } from './abi/counters';
import { State } from './abi/entity';
import { endDelay } from './commands/spawn';
import { senseTeleports } from './commands/teleports';
import { explodeAfterTurns, explodeBeforeTurns, mayEndOnImpact } from './explosions/turns';
import { stepFreeBodies } from './fastpath/free-bodies';
import { checkStore } from './invariants';
import { stepColliders } from './pairs/step';
import { flushRecords } from './report/records';
import { expireBy } from './rules/lifetime';
import { IS_DEBUG } from './store/assert';
import { BodySet, firstGroup, membersAt, NO_GROUP, nextGroup, wordsOf } from './store/body-sets';
import { isDelayed, stored } from './store/columns';
import { countOf, tally } from './store/counters';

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
    const quietTick = reviewSchedule(slotsEnd, tick, lastTick);
    const mayExplode = quietTick === tick;
    const endTick = mayExplode ? tick + 1 : quietTick;
    if (mayExplode) explodeBeforeTurns(slotsEnd, endTick);
    advanceAll(slotsEnd, tick, endTick);
    if (mayExplode) explodeAfterTurns(slotsEnd, endTick);
    tick = endTick;
  }
  flushRecords();
}
