// An entity that slides along a floor has no clear box, and may take hundreds of ticks to stop. For as long as it
// stays over the same cells, and their floor is whole, a tick is only its drags and its move. The tick in which it
// stops, or reaches another cell or a sensor, is left to rules/swept.ts, which this must equal.
import { get, getVector, highCornerOffset, lowCornerOffset, Scratch, set, setVector } from '../base/lane';
import { wants } from '../base/records';
import {
  add,
  axesOf,
  equal,
  greatest,
  isInside,
  isWithin,
  least,
  nonZeroAxes,
  splat,
  subtract,
  withAxis,
  Y,
  yOf,
} from '../base/vector';
import { Column, OrderBit, Report } from '../contract/entity';
import { MAX_POSITION_UNITS, UNITS_PER_BLOCK } from '../contract/units';
import { hasBorders } from '../rules/border';
import { applyDrag } from '../rules/flight';
import { isFollowed, notePlace, seeksLeastMiss } from '../rules/milestones';
import { laneCrossesSensor } from '../rules/sensing';
import { applyGroundDrag, bodyHigh, bodyLow } from '../rules/support';
import { restoreMotion, saveMotion } from '../rules/tick';
import { cellsEnd, cellsOf, cornerOf } from '../terrain/cells';
import { visitShapes } from '../terrain/shapes';

/** Any faster, and it is over other cells too soon. */
const MAX_SLIDE_SPEED_UNITS = UNITS_PER_BLOCK / 4;
const LEVEL_AXES = 0b101;

let floorHeight = 0;
let isPlain = false;

@unmanaged
class FloorChecker {
  visit(low: v128, high: v128, _block: i32, corner: v128): void {
    const spansCell = axesOf(equal(low, corner)) & axesOf(equal(high, add(corner, splat(UNITS_PER_BLOCK))));
    if ((spansCell & LEVEL_AXES) !== LEVEL_AXES || yOf(high) !== floorHeight) isPlain = false;
  }
}

/** The positions within which `slide` may move the entity. */
let slideLow: v128 = i32x4(0, 0, 0, 0);
let slideHigh: v128 = i32x4(0, 0, 0, 0);

function findSlideBox(lane: usize): bool {
  const low = bodyLow(lane);
  const high = bodyHigh(lane);
  const cellsLow = cornerOf(cellsOf(low));
  const cellsHigh = cornerOf(cellsEnd(high));
  floorHeight = yOf(low);
  isPlain = true;
  visitShapes<FloorChecker>(withAxis(cellsLow, Y, floorHeight - 1), withAxis(cellsHigh, Y, yOf(high)));
  // The body touches no other cell, and keeps reaching into its first and its last.
  const inset = splat(UNITS_PER_BLOCK - 1);
  const from = greatest(
    subtract(add(cellsLow, splat(1)), lowCornerOffset(lane)),
    subtract(subtract(cellsHigh, inset), highCornerOffset(lane)),
  );
  const to = least(
    subtract(subtract(cellsHigh, splat(1)), highCornerOffset(lane)),
    subtract(add(cellsLow, inset), lowCornerOffset(lane)),
  );
  slideLow = withAxis(greatest(from, splat(-MAX_POSITION_UNITS)), Y, floorHeight);
  slideHigh = withAxis(least(to, splat(MAX_POSITION_UNITS)), Y, floorHeight);
  return isPlain && isInside(getVector(lane, Column.X), getVector(lane, Column.X), slideLow, slideHigh);
}

/** False, with the motion spoilt, if the tick is not so plain. Drag leaves the y axis alone, as that is at 0. */
function slideTick(lane: usize, dragsFirst: bool): bool {
  if (dragsFirst) applyDrag(lane);
  const move = getVector(lane, Column.VelocityX);
  const end = add(getVector(lane, Column.X), move);
  if (!isInside(end, end, slideLow, slideHigh)) return false;
  if (laneCrossesSensor(lane, getVector(lane, Column.X), move)) return false;
  setVector(lane, Column.X, end);
  applyGroundDrag(lane);
  if (!dragsFirst) applyDrag(lane);
  return (get(lane, Column.VelocityX) | get(lane, Column.VelocityZ)) !== 0;
}

/** For a moving entity whose exact tick, in this `round`, has just ended supported. */
export function slide(lane: usize, round: i32): void {
  const isUpright =
    nonZeroAxes(getVector(lane, Column.AccelerationX)) === 1 << Y && get(lane, Column.AccelerationY) < 0;
  if (!isUpright || get(lane, Scratch.LastRound) === round || wants(lane, Report.Flights) || hasBorders()) return;
  if (!isWithin(getVector(lane, Column.VelocityX), MAX_SLIDE_SPEED_UNITS) || !findSlideBox(lane)) return;
  const dragsFirst = (get(lane, Column.Order) & OrderBit.DragBeforeStep) !== 0;
  for (; get(lane, Scratch.LastRound) > round; set(lane, Scratch.LastRound, get(lane, Scratch.LastRound) - 1)) {
    if (seeksLeastMiss && isFollowed(lane)) notePlace(get(lane, Scratch.Slot), getVector(lane, Column.X));
    saveMotion(lane);
    if (slideTick(lane, dragsFirst)) continue;
    restoreMotion(lane);
    return;
  }
}
