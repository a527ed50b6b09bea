// Sensors that travel through a tick pass over sleepers too. An entity that runs the tick by its full rule meets them itself.

import { Column } from '../abi/columns.generated';
import { Attachment, LANES_PER_VECTOR, State } from '../abi/entity';
import { either, equal, splat, unless, zero } from '../math/vector';
import { withdraw } from '../pairs/broad-phase/sleepers';
import { beginRecords } from '../report/records';
import { reportMove, senseRestOfTick } from '../rules/sensors/triggers';
import { reportTick } from '../rules/tick';
import { storeAndFile } from '../store/body-sets';
import { areDelayed, loadLane, statesBefore, stored, storedFour } from '../store/columns';
import { positionsNear, storedGroupAt } from '../store/groups';
import { get, SPARE_LANE, saveState } from '../store/lane';
import { sensorIndex, sensorState } from '../terrain/sensors';
import { reexamineSlot } from './spawn';

/** Those of four slots that do not move, and that a sensor may have passed. */
function stillNearSensors(firstSlot: i32): i32 {
  const isMoving = equal(storedFour(firstSlot, Column.State), splat(State.Moving));
  const still = unless(statesBefore(firstSlot, State.Lost), either(isMoving, areDelayed(firstSlot)));
  return v128.any_true(still) ? positionsNear(sensorIndex, storedGroupAt(firstSlot), i32x4.bitmask(still)) : 0;
}

function passOver(slot: i32, tick: i32): void {
  const lane = SPARE_LANE;
  loadLane(lane, slot);
  saveState(lane);
  beginRecords(tick);
  if (get(lane, Column.State) !== State.Resting) {
    reportMove(lane, zero());
    return;
  }
  senseRestOfTick(lane, tick);
  if (get(lane, Column.State) === State.Removed) {
    reportTick(lane, 0);
    withdraw(slot);
  }
  storeAndFile(lane);
}

/** Call this after the `tick` in which they have swept. */
export function finishSweeps(slotsEnd: i32, tick: i32): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    for (let lanes = stillNearSensors(firstSlot); lanes !== 0; lanes &= lanes - 1) {
      const slot = firstSlot + ctz(lanes);
      if (stored(slot, Column.SweptTick) !== tick) passOver(slot, tick);
      if ((stored(slot, Column.Attached) & Attachment.Caught) === 0 || stored(slot, Column.State) >= State.Lost)
        continue;
      // The sensor that holds it may have gone on.
      sensorState.areSweeping = false;
      reexamineSlot(slot, tick);
      sensorState.areSweeping = true;
    }
  }
  sensorState.areSweeping = false;
}
