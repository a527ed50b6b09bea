// Sensors may move in every tick, so a clear box is not cut to avoid them. It only says whether any is near. The free
// flight of such an entity is tested against the sensors, and a tick that enters or leaves one goes by the full rule.

import { Column } from '../abi/columns.generated';
import { highOfMove, lowOfMove } from '../math/aabb';
import { both, either, laneOf, lanesIn, unless, vector, X, Y, Z } from '../math/vector';
import { slotCrossesSensor } from '../rules/sensors/triggers';
import { bodiesNear, boxesNear, lacksClearBox } from '../store/groups';
import { Scratch } from '../store/lane';
import { hasSensors, sensorIndex } from '../terrain/sensors';
import { anyDrags, Flight, flyGroup } from './vector-flight';

function sweptLows<Group>(group: Group, axis: i32): v128 {
  return lowOfMove(group.get(Column.X + axis), group.get(Scratch.MoveX + axis));
}

function sweptHighs<Group>(group: Group, axis: i32): v128 {
  return highOfMove(group.get(Column.X + axis), group.get(Scratch.MoveX + axis));
}

function vectorOfLane<Group>(group: Group, columnX: i32, index: i32): v128 {
  return vector(
    laneOf(group.get(columnX), index),
    laneOf(group.get(columnX + 1), index),
    laneOf(group.get(columnX + 2), index),
  );
}

export function isNearSensors<Group>(group: Group, active: v128): bool {
  return v128.any_true(both(active, group.get(Column.NearSensors)));
}

/** A plan of free flight that also refuses the ticks which enter or leave a sensor. */
export function planAmongSensors<Group>(group: Group, active: v128): v128 {
  const flies = anyDrags(group)
    ? flyGroup(group, active, true, Flight.Plan)
    : flyGroup(group, active, false, Flight.Plan);
  if (!hasSensors() || !isNearSensors(group, flies)) return flies;
  const near = bodiesNear(
    sensorIndex,
    group,
    sweptLows(group, X),
    sweptLows(group, Y),
    sweptLows(group, Z),
    sweptHighs(group, X),
    sweptHighs(group, Y),
    sweptHighs(group, Z),
  );
  let crossers = 0;
  for (let lanes = near & i32x4.bitmask(flies); lanes !== 0; lanes &= lanes - 1) {
    const index = ctz(lanes);
    const slot = laneOf(group.get(Scratch.Slot), index);
    if (slotCrossesSensor(slot, vectorOfLane(group, Column.X, index), vectorOfLane(group, Scratch.MoveX, index)))
      crossers |= 1 << index;
  }
  group.set(Scratch.NeedsFullRule, either(group.get(Scratch.NeedsFullRule), lanesIn(crossers)));
  return unless(flies, lanesIn(crossers));
}

export function takePlannedFlight<Group>(group: Group, flies: v128): void {
  if (anyDrags(group)) flyGroup(group, flies, true, Flight.Take);
  else flyGroup(group, flies, false, Flight.Take);
}

export function flyAmongSensors<Group>(group: Group, active: v128): v128 {
  const flies = planAmongSensors(group, active);
  takePlannedFlight(group, flies);
  return flies;
}

/** Sets `Column.NearSensors` by the boxes that the four have now. */
export function markNearSensors<Group>(group: Group): void {
  group.set(Column.NearSensors, lanesIn(boxesNear(sensorIndex, group, lacksClearBox(group))));
}
