import { flushRecords } from './base/records';
import { stepColliders } from './pairs/step';
import { hasColliders, stepLoners } from './schedule/loners';

/** Takes the slots before `slotsEnd` from after `tick` to `lastTick`. Returns the entity-ticks spent awake. */
export function step(slotsEnd: i32, tick: i32, lastTick: i32): i64 {
  let entityTicks = lastTick > tick ? stepLoners(slotsEnd, tick, lastTick) : 0;
  if (lastTick > tick && hasColliders) entityTicks += stepColliders(slotsEnd, tick, lastTick);
  flushRecords();
  return entityTicks;
}
