// Sensors may move in every tick, so a clear box is not cut to avoid them. It only says whether any is near. Such an
// entity goes tick by tick wherever its path may touch a sensor, and a tick that enters or leaves one goes by the full rule.

import { Column } from '../abi/columns.generated';
import { highOfMove, lowOfMove } from '../math/aabb';
import {
  add,
  both,
  choose,
  either,
  greatest,
  laneOf,
  lanesIn,
  least,
  multiply,
  splat,
  subtract,
  unless,
  vector,
  X,
  Y,
  Z,
  zero,
} from '../math/vector';
import { slotCrossesSensor } from '../rules/sensors/triggers';
import { useFrame } from '../store/frame';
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

/** Whether the next tick of any `active` lane may touch a sensor. */
export function isNearSensors<Group>(group: Group, active: v128): bool {
  return v128.any_true(both(active, group.get(Column.NearSensors))) && v128.any_true(mayReachSensors(group, active, 1));
}

/** A plan of free flight that also refuses the ticks which enter or leave a sensor. */
export function planAmongSensors<Group>(group: Group, active: v128): v128 {
  const flies = anyDrags(group)
    ? flyGroup(group, active, true, Flight.Plan)
    : flyGroup(group, active, false, Flight.Plan);
  if (!hasSensors()) return flies;
  const near = bodiesNear(
    sensorIndex,
    group,
    i32x4.bitmask(both(flies, group.get(Column.NearSensors))),
    sweptLows(group, X),
    sweptLows(group, Y),
    sweptLows(group, Z),
    sweptHighs(group, X),
    sweptHighs(group, Y),
    sweptHighs(group, Z),
  );
  let crossers = 0;
  for (let lanes = near; lanes !== 0; lanes &= lanes - 1) {
    const index = ctz(lanes);
    const slot = laneOf(group.get(Scratch.Slot), index);
    useFrame(laneOf(group.get(Column.Anchor), index));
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

/** Sets `Column.NearSensors` of some lanes, by the boxes that they have now. */
export function markNearSensors<Group>(group: Group, lanes: i32): void {
  const near = lanesIn(boxesNear(sensorIndex, group, lanes, lacksClearBox(group)));
  group.set(Column.NearSensors, choose(lanesIn(lanes), near, group.get(Column.NearSensors)));
}

/** The furthest coordinates on `axis` that so many ticks of flight may reach. `outward` is -1 for the lowest, and 1 for the highest. */
function reachOn<Group>(group: Group, axis: i32, ticks: i32, outward: i32): v128 {
  const velocity = group.get(Column.VelocityX + axis);
  const gain = multiply(group.get(Column.AccelerationX + axis), splat(ticks));
  // Drag only slows, apart from a unit of rounding.
  const speed =
    outward < 0
      ? add(least(velocity, zero()), least(gain, zero()))
      : add(greatest(velocity, zero()), greatest(gain, zero()));
  const end = group.get((outward < 0 ? Column.ClearLowX : Column.ClearHighX) + axis);
  const room = subtract(end, group.get(Column.X + axis));
  const way = multiply(add(speed, splat(outward)), splat(ticks));
  return add(group.get(Column.X + axis), outward < 0 ? greatest(way, room) : least(way, room));
}

/** All ones for those of the `active` lanes that may touch a sensor within so many ticks in their clear boxes. */
export function mayReachSensors<Group>(group: Group, active: v128, ticks: i32): v128 {
  const lanes = i32x4.bitmask(both(active, group.get(Column.NearSensors)));
  if (lanes === 0 || !hasSensors()) return zero();
  return lanesIn(
    bodiesNear(
      sensorIndex,
      group,
      lanes,
      reachOn(group, X, ticks, -1),
      reachOn(group, Y, ticks, -1),
      reachOn(group, Z, ticks, -1),
      reachOn(group, X, ticks, 1),
      reachOn(group, Y, ticks, 1),
      reachOn(group, Z, ticks, 1),
    ),
  );
}
