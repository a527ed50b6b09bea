// An entity that slides along a floor may take hundreds of ticks to stop. It has no clear box then, but a floor box: the
// positions on x and z at which it is on the same kind of floor, and touches nothing else. Within that box a tick is only
// its drags and its move. The tick in which it stops, or meets anything, is left to move.ts, which this must equal.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { OrderBit } from '../../abi/entity';
import { CellTrait, MaterialWord } from '../../abi/terrain';
import { MAX_POSITION_UNITS, UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { clamped, highOfMove, lowOfMove } from '../../math/aabb';
import {
  add,
  axesOf,
  either,
  equal,
  greatest,
  HORIZONTAL_AXES,
  isWithin,
  least,
  less,
  multiply,
  nonZeroAxes,
  splat,
  subtract,
  vector,
  withAxis,
  xOf,
  Y,
  yOf,
  zero,
  zOf,
} from '../../math/vector';
import { milestones, notePlace } from '../../report/milestones';
import { tally } from '../../store/counters';
import { bodyHigh, bodyLow, get, getVector, highCornerOffset, lowCornerOffset, set, setVector } from '../../store/lane';
import { cellsEnd, cellsOf, cornerOf } from '../../terrain/cells';
import { anyCellHas } from '../../terrain/occupancy';
import { materialOf, palette } from '../../terrain/palette';
import { hasSensors, sensorIndex } from '../../terrain/sensors';
import { visitShapes } from '../../terrain/shapes';
import { exactAfterDrag, remainderOf, roundedVelocity } from '../flight';
import { slotCrossesSensor } from '../sensors/triggers';
import { afterGroundDrag, gripKept } from './support';

/** A floor box reaches at most this far ahead, and no further than the entity goes in this many ticks. */
const MOST_REACH_UNITS = 4 * UNITS_PER_BLOCK;
const REACH_TICKS = 16;

/** Surveys the shapes in some columns of cells, from just under a body's feet to just over its head. */
@unmanaged
class FloorSurvey {
  lastCorner: v128;
  height: i32;
  /** Whether every shape is a floor that spans its cell at that height. */
  isLevel: bool;
  floorCount: i32;
  leastSlipperiness: i32;
  greatestSlipperiness: i32;

  visit(low: v128, high: v128, block: i32, corner: v128): void {
    const spansCell = axesOf(equal(low, corner)) & axesOf(equal(high, add(corner, splat(UNITS_PER_BLOCK))));
    const isFloor = (spansCell & HORIZONTAL_AXES) === HORIZONTAL_AXES && yOf(high) === this.height;
    if (!isFloor || block === palette.borderBlock) this.isLevel = false;
    // A column counts once, however many shapes make its floor.
    const isInTopCell = u32(this.height - 1 - yOf(corner)) < u32(UNITS_PER_BLOCK);
    if (!isInTopCell) this.isLevel = false;
    this.floorCount += i32(this.floorCount === 0 || v128.any_true(v128.xor(corner, this.lastCorner)));
    this.lastCorner = corner;
    this.leastSlipperiness = min(this.leastSlipperiness, materialOf(block, MaterialWord.Slipperiness));
    this.greatestSlipperiness = max(this.greatestSlipperiness, materialOf(block, MaterialWord.Slipperiness));
  }
}

const survey = changetype<FloorSurvey>(memory.data(offsetof<FloorSurvey>(), 16));

/** Tries for a floor box over the cells that the body sweeps during `move`. */
function findFloorAlong(lane: usize, move: v128): bool {
  const low = bodyLow(lane);
  const high = bodyHigh(lane);
  const first = cellsOf(lowOfMove(low, move));
  const end = cellsEnd(highOfMove(high, move));
  survey.height = yOf(low);
  survey.isLevel = true;
  survey.floorCount = 0;
  survey.leastSlipperiness = WHOLE;
  survey.greatestSlipperiness = 0;
  visitShapes(survey, withAxis(cornerOf(first), Y, yOf(low) - 1), withAxis(cornerOf(end), Y, yOf(high) + 1));
  if (!survey.isLevel || survey.floorCount === 0 || anyCellHas(CellTrait.Medium, first, end)) return false;
  // The body must touch no other cell.
  let from = subtract(add(cornerOf(first), splat(1)), lowCornerOffset(lane));
  let to = subtract(subtract(cornerOf(end), splat(1)), highCornerOffset(lane));
  const cellCount = (xOf(end) - xOf(first)) * (zOf(end) - zOf(first));
  if (survey.floorCount < cellCount || survey.leastSlipperiness < survey.greatestSlipperiness) {
    if (nonZeroAxes(move) !== 0) return false;
    // Over a floor with gaps or of several kinds, it must also keep reaching into each of the cells.
    from = greatest(from, subtract(subtract(cornerOf(end), splat(UNITS_PER_BLOCK - 1)), highCornerOffset(lane)));
    to = least(to, subtract(add(cornerOf(first), splat(UNITS_PER_BLOCK - 1)), lowCornerOffset(lane)));
  }
  const position = getVector(lane, Column.X);
  if ((axesOf(either(less(position, from), less(to, position))) & HORIZONTAL_AXES) !== 0) return false;
  setVector(lane, Column.ClearLowX, withAxis(greatest(from, splat(-MAX_POSITION_UNITS)), Y, 1));
  setVector(lane, Column.ClearHighX, withAxis(least(to, splat(MAX_POSITION_UNITS)), Y, 0));
  set(lane, Column.Floor, survey.leastSlipperiness + 1);
  const isNear =
    hasSensors() && sensorIndex.isNear(withAxis(cornerOf(first), Y, yOf(low)), withAxis(cornerOf(end), Y, yOf(high)));
  set(lane, Column.NearSensors, -i32(isNear));
  return true;
}

/** For an entity whose last tick ended in resting contact. It gets a floor box if it can have one. */
export function findFloorBox(lane: usize): bool {
  const isUpright =
    nonZeroAxes(getVector(lane, Column.AccelerationX)) === 1 << Y && get(lane, Column.AccelerationY) < 0;
  const velocity = getVector(lane, Column.VelocityX);
  if (!isUpright || !isWithin(velocity, MOST_REACH_UNITS / 2)) return false;
  const reach = clamped(multiply(velocity, splat(REACH_TICKS)), splat(-MOST_REACH_UNITS), splat(MOST_REACH_UNITS));
  return findFloorAlong(lane, reach) || findFloorAlong(lane, zero());
}

/** Whether a sensor or a sweep must see each of its ticks. */
function needsEveryTick<Body>(body: Body): bool {
  return body.get(Column.NearSensors) !== 0 || (milestones.seeksLeastMiss && body.slot < milestones.slotsEnd);
}

/** Runs up to `mostTicks` for an entity that has a floor box, and returns how many. Drag leaves y alone, as that is at 0. */
export function slide<Body>(body: Body, mostTicks: i32): i32 {
  const grip = gripKept(body.get(Column.GroundDrag), body.get(Column.Floor) - 1);
  const drag = body.get(Column.HorizontalDrag);
  const dragsEarly = drag !== 0 && (body.get(Column.Order) & OrderBit.DragBeforeStep) !== 0;
  const isWatched = needsEveryTick(body);
  let ticks = 0;
  for (; ticks < mostTicks; ticks++) {
    const before = vector(body.get(Column.X), body.get(Column.Y), body.get(Column.Z));
    let exactX: i64 = 0;
    let exactZ: i64 = 0;
    let moveX = body.get(Column.VelocityX);
    let moveZ = body.get(Column.VelocityZ);
    if (dragsEarly) {
      exactX = exactAfterDrag(moveX, body.get(Column.RemainderX), drag);
      exactZ = exactAfterDrag(moveZ, body.get(Column.RemainderZ), drag);
      moveX = roundedVelocity(exactX);
      moveZ = roundedVelocity(exactZ);
    }
    let velocityX = afterGroundDrag(moveX, grip);
    let velocityZ = afterGroundDrag(moveZ, grip);
    if (drag !== 0 && !dragsEarly) {
      exactX = exactAfterDrag(velocityX, body.get(Column.RemainderX), drag);
      exactZ = exactAfterDrag(velocityZ, body.get(Column.RemainderZ), drag);
      velocityX = roundedVelocity(exactX);
      velocityZ = roundedVelocity(exactZ);
    }
    const x = body.get(Column.X) + moveX;
    const z = body.get(Column.Z) + moveZ;
    const room = (x - body.get(Column.ClearLowX)) | (body.get(Column.ClearHighX) - x);
    if (
      (room | (z - body.get(Column.ClearLowZ)) | (body.get(Column.ClearHighZ) - z)) < 0 ||
      (velocityX | velocityZ) === 0
    )
      break;
    if (
      isWatched &&
      !noteMoveUnlessCrossing(body.slot, before, vector(moveX, 0, moveZ), body.get(Column.NearSensors) !== 0)
    )
      break;
    body.set(Column.X, x);
    body.set(Column.Z, z);
    body.set(Column.VelocityX, velocityX);
    body.set(Column.VelocityZ, velocityZ);
    if (drag === 0) continue;
    body.set(Column.RemainderX, remainderOf(exactX));
    body.set(Column.RemainderZ, remainderOf(exactZ));
  }
  tally(Counter.SlideTicks, ticks);
  return ticks;
}

/** Returns false if the move enters or leaves a sensor. Otherwise it notes where a followed entity starts the move. */
function noteMoveUnlessCrossing(slot: i32, start: v128, move: v128, isNear: bool): bool {
  if (slot < milestones.slotsEnd) notePlace(slot, start);
  return !isNear || !hasSensors() || !slotCrossesSensor(slot, start, move);
}
