// Clear boxes know nothing of sensors, which may move in every tick. So where there are any, each tick of free
// flight is checked against them, four entities at a time, and one that enters or leaves any goes by the exact rule.
import { ALL_LANES, GROUP_BYTES, get, getFour, getVector, LANE_BYTES, Scratch } from '../base/lane';
import { LEAVING_GROUPS, SPARE_GROUPS, TILE } from '../base/memory';
import { bodyHighAt, bodyHighsAt, bodyLowAt, bodyLowsAt, storedFour, storedVector } from '../base/store';
import {
  add,
  greatest,
  highOfMove,
  laneOf,
  lanesIn,
  least,
  lowOfMove,
  subtract,
  vector,
  X,
  Y,
  Z,
} from '../base/vector';
import { Column } from '../contract/entity';
import { crossesSensor } from '../rules/sensing';
import { sensorIndex } from '../terrain/sensors';
import { listGroup, rememberStarts } from './cruise';
import { extentAbove, extentBelow } from './next-box';

function slotCrosses(slot: i32, start: v128, move: v128): bool {
  return crossesSensor(slot, bodyLowAt(slot, start), bodyHighAt(slot, start), move);
}

function hopLows(firstSlot: i32, axis: i32, moves: v128): v128 {
  return bodyLowsAt(firstSlot, axis, lowOfMove(storedFour(firstSlot, Column.X + axis), moves));
}

function hopHighs(firstSlot: i32, axis: i32, moves: v128): v128 {
  return bodyHighsAt(firstSlot, axis, highOfMove(storedFour(firstSlot, Column.X + axis), moves));
}

/** A bit for each of four slots whose body may touch a sensor on these moves. */
export function slotsNearSensors(firstSlot: i32, x: v128, y: v128, z: v128): i32 {
  return sensorIndex().lanesNear(
    hopLows(firstSlot, X, x),
    hopLows(firstSlot, Y, y),
    hopLows(firstSlot, Z, z),
    hopHighs(firstSlot, X, x),
    hopHighs(firstSlot, Y, y),
    hopHighs(firstSlot, Z, z),
  );
}

/** All ones for those of the `hops`, by these moves, that enter or leave a sensor. */
export function crossingHops(firstSlot: i32, hops: v128, x: v128, y: v128, z: v128): v128 {
  let crossers = 0;
  for (let near = slotsNearSensors(firstSlot, x, y, z) & i32x4.bitmask(hops); near !== 0; near &= near - 1) {
    const index = ctz(near);
    const move = vector(laneOf(x, index), laneOf(y, index), laneOf(z, index));
    crossers |= i32(slotCrosses(firstSlot + index, storedVector(firstSlot + index, Column.X), move)) << index;
  }
  return lanesIn(crossers);
}

function cruiseLows(group: usize, axis: i32): v128 {
  return subtract(
    least(getFour(group, Scratch.PreviousX + axis), getFour(group, Column.X + axis)),
    extentBelow(group, axis),
  );
}

function cruiseHighs(group: usize, axis: i32): v128 {
  return add(
    greatest(getFour(group, Scratch.PreviousX + axis), getFour(group, Column.X + axis)),
    extentAbove(group, axis),
  );
}

function crossingLanes(group: usize, lanesEnd: usize): i32 {
  let near = sensorIndex().lanesNear(
    cruiseLows(group, X),
    cruiseLows(group, Y),
    cruiseLows(group, Z),
    cruiseHighs(group, X),
    cruiseHighs(group, Y),
    cruiseHighs(group, Z),
  );
  let crossers = 0;
  for (; near !== 0 && group + ctz(near) * LANE_BYTES < lanesEnd; near &= near - 1) {
    const lane = group + ctz(near) * LANE_BYTES;
    const start = getVector(lane, Scratch.PreviousX);
    crossers |=
      i32(slotCrosses(get(lane, Scratch.Slot), start, subtract(getVector(lane, Column.X), start))) << ctz(near);
  }
  return crossers;
}

/** After `cruise`, adds to LEAVING_GROUPS the lanes that entered or left a sensor. Returns the list's new end. */
export function listCrossers(kind: i32, lanesEnd: usize, listEnd: usize): usize {
  const listedBytes = listEnd - LEAVING_GROUPS;
  memory.copy(SPARE_GROUPS, LEAVING_GROUPS, listedBytes);
  store<usize>(SPARE_GROUPS + listedBytes, 0);
  let end = LEAVING_GROUPS;
  for (let group = TILE, entry = SPARE_GROUPS; group < lanesEnd; group += GROUP_BYTES) {
    const isListed = (load<usize>(entry) & ~ALL_LANES) === group;
    const leavers = isListed ? load<i32>(entry) & ALL_LANES : 0;
    entry += 4 * i32(isListed);
    rememberStarts(group, kind);
    end = listGroup(end, group, leavers | crossingLanes(group, lanesEnd));
  }
  return end;
}
