import { Counter } from './abi/counters';
import { stepFreeBodies } from './fastpath/free-bodies';
import { checkStore } from './invariants';
import { stepColliders } from './pairs/step';
import { flushRecords } from './report/records';
import { expireBy } from './rules/lifetime';
import { IS_DEBUG } from './store/assert';
import { BodySet, isEmpty } from './store/body-sets';
import { countOf, tally } from './store/counters';

/** Advances every entity from the end of `tick` to the end of `lastTick`. Returns the entity-ticks spent awake. */
export function step(slotsEnd: i32, tick: i32, lastTick: i32): i64 {
  const ticksBefore = countOf(Counter.AwakeTicks);
  const awakeBefore = countOf(Counter.Awake);
  if (IS_DEBUG) checkStore(slotsEnd);
  if (lastTick > tick) {
    stepFreeBodies(tick, lastTick);
    if (!isEmpty(BodySet.Colliders)) stepColliders(slotsEnd, tick, lastTick);
    expireBy(lastTick);
  }
  // The host adds up several steps of a run, so keep the first step's count.
  if (awakeBefore > 0) tally(Counter.Awake, awakeBefore - countOf(Counter.Awake));
  flushRecords();
  return countOf(Counter.AwakeTicks) - ticksBefore;
}
