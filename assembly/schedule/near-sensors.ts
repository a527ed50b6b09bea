// Clear boxes know nothing of sensors, which may move in every tick. So where there are any, each tick of free
// flight is checked against them, four entities at a time, and one that enters or leaves any goes by the exact rule.
import { ALL_LANES, GROUP_BYTES, get, getFour, getVector, LANE_BYTES, Scratch } from '../base/lane';
import { LEAVING_GROUPS, SPARE_GROUPS, TILE } from '../base/memory';
import { bodyHighAt, bodyHighsAt, bodyLowAt, bodyLowsAt, storedFour, storedVector } from '../base/store';
import {
  add,
  either,
  greatest,
  highOfMove,
  laneOf,
  lanesIn,
  least,
  less,
  lowOfMove,
  magnitude,
  splat,
  subtract,
  vector,
  X,
  xOf,
  Y,
  Z,
  zOf,
} from '../base/vector';
import { Column } from '../contract/entity';
import { crossesSensor } from '../rules/sensing';
import { sensorIndex } from '../terrain/sensors';
import { hasDrag, listGroup, rememberStarts } from './cruise';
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

/** All ones in the lanes that stayed beside the span from `low` to `high` on a level axis. It spares finding their starts. */
function stayedBeside(group: usize, kind: i32, axis: i32, low: v128, high: v128): v128 {
  const ends = getFour(group, Column.X + axis);
  const longest = hasDrag(kind)
    ? magnitude(subtract(ends, getFour(group, Scratch.PreviousX + axis)))
    : add(magnitude(getFour(group, Column.VelocityX + axis)), magnitude(getFour(group, Column.AccelerationX + axis)));
  const reach = add(longest, getFour(group, Column.HalfWidth));
  return either(less(add(ends, reach), low), less(high, subtract(ends, reach)));
}

/** The first group from `group` on that may have come near a sensor, or one that is not before `end`. */
function nextNear(group: usize, end: usize, kind: i32): usize {
  const lowX = splat(xOf(sensorIndex().low));
  const highX = splat(xOf(sensorIndex().high));
  const lowZ = splat(zOf(sensorIndex().low));
  const highZ = splat(zOf(sensorIndex().high));
  for (; group < end; group += GROUP_BYTES) {
    if (!i32x4.all_true(either(stayedBeside(group, kind, X, lowX, highX), stayedBeside(group, kind, Z, lowZ, highZ))))
      break;
  }
  return group;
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
  let near = nextNear(TILE, lanesEnd, kind);
  if (near >= lanesEnd) return listEnd;
  const spareEnd = SPARE_GROUPS + (listEnd - LEAVING_GROUPS);
  memory.copy(SPARE_GROUPS, LEAVING_GROUPS, listEnd - LEAVING_GROUPS);
  let end = LEAVING_GROUPS;
  let entry = SPARE_GROUPS;
  for (; near < lanesEnd; near = nextNear(near + GROUP_BYTES, lanesEnd, kind)) {
    rememberStarts(near, kind);
    let lanes = crossingLanes(near, lanesEnd);
    for (; entry < spareEnd && load<usize>(entry) < near + GROUP_BYTES; entry += 4) {
      const listed = load<usize>(entry);
      if (listed < near) end = listGroup(end, listed & ~ALL_LANES, i32(listed & ALL_LANES));
      else lanes |= i32(listed & ALL_LANES);
    }
    end = listGroup(end, near, lanes);
  }
  memory.copy(end, entry, spareEnd - entry);
  return end + (spareEnd - entry);
}
