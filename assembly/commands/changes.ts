// The host rewrites the columns of a living entity after `tick`, between `beginChange` and `endChange`.

import { Column } from '../abi/columns.generated';
import { Pile, State } from '../abi/entity';
import { withdraw } from '../pairs/broad-phase/sleepers';
import { dropRemaindersWithoutDrag } from '../rules/flight';
import { isStuck, wakeUp } from '../rules/wake';
import { loadLane, setStored, stored, storeLane } from '../store/columns';
import { get, SPARE_LANE } from '../store/lane';
import { ALL_MARKS, clearMarks } from '../store/pair-marks';
import { noteTeleport } from './pushes';
import { reexamineSlot, wakeForPush } from './spawn';

/** `frees` sets even a stuck entity moving. `wakes` does so only to one that rests by itself. */
export function beginChange(slot: i32, tick: i32, frees: bool, wakes: bool): void {
  noteTeleport(slot);
  if (frees) wakeForPush(slot, tick);
  // The broad phase must meet it as a new collider, as its size and its layers may change.
  withdraw(slot);
  clearMarks(slot, ALL_MARKS);
  if (!wakes) return;
  setStored(slot, Column.Pile, stored(slot, Column.Pile) % Pile.Tick);
  loadLane(SPARE_LANE, slot);
  if (get(SPARE_LANE, Column.State) === State.Resting && !isStuck(SPARE_LANE)) wakeUp(SPARE_LANE, tick);
  storeLane(SPARE_LANE);
}

export function endChange(slot: i32, tick: i32): void {
  loadLane(SPARE_LANE, slot);
  dropRemaindersWithoutDrag(SPARE_LANE);
  storeLane(SPARE_LANE);
  reexamineSlot(slot, tick);
}
