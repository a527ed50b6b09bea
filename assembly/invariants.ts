// What must hold for every entity between two steps. Only the debug build checks it.

import { Column } from './abi/columns.generated';
import { Invariant } from './abi/counters';
import { LANES_PER_VECTOR, State } from './abi/entity';
import { MAX_POSITION_UNITS, MAX_SPEED_UNITS } from './abi/units';
import { checkClearBox } from './fastpath/clear-box';
import { isWithin, nonZeroAxes } from './math/vector';
import * as rule from './rules/rule';
import { assertThat } from './store/assert';
import { BodySet, expectedMembers, membersAt, wordsOf } from './store/body-sets';
import { loadLane, stored } from './store/columns';
import { framesBeyond } from './store/frame';
import { getVector, SPARE_LANE } from './store/lane';

function checkSlot(slot: i32): void {
  const lane = SPARE_LANE;
  const state = stored(slot, Column.State);
  if (state === State.Vacant) return;
  loadLane(lane, slot);
  checkClearBox(lane);
  const position = getVector(lane, Column.X);
  assertThat(
    isWithin(position, MAX_POSITION_UNITS) && nonZeroAxes(framesBeyond(position)) === 0,
    Invariant.InRange,
    slot,
  );
  assertThat(isWithin(getVector(lane, Column.VelocityX), MAX_SPEED_UNITS), Invariant.InRange, slot);
  if (state === State.Resting || state === State.Buried)
    assertThat(nonZeroAxes(getVector(lane, Column.VelocityX)) === 0, Invariant.SleeperIsStill, slot);
  if (state === State.Moving || state === State.Resting)
    assertThat(!rule.isBuried(lane), Invariant.OutsideBlocks, slot);
}

export function checkStore(slotsEnd: i32): void {
  for (let slot = 0; slot < slotsEnd; slot++) checkSlot(slot);
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    for (let bodySet = 0; bodySet < BodySet.Count; bodySet++)
      assertThat(
        membersAt(wordsOf(bodySet), firstSlot) === expectedMembers(bodySet, firstSlot),
        Invariant.InItsSets,
        firstSlot,
      );
  }
}
