// An entity that slides along a floor may take hundreds of ticks to stop. It has no clear box then, but a floor box: the
// positions on x and z at which it is on the same kind of floor, and touches nothing else. Within that box a tick needs
// no look at the terrain. The box lies in the columns of the clear box, and `Column.Floor` marks it.

import { Column } from '../abi/columns.generated';
import { CellTrait, MaterialWord } from '../abi/terrain';
import { MAX_POSITION_UNITS, UNITS_PER_BLOCK, WHOLE } from '../abi/units';
import { clamped, highOfMove, lowOfMove } from '../math/aabb';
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
} from '../math/vector';
import { milestones, notePlace } from '../report/milestones';
import { bodyHigh, bodyLow, get, getVector, highCornerOffset, lowCornerOffset, set, setVector } from '../store/lane';
import { cellsEnd, cellsOf, cornerOf } from '../terrain/cells';
import { above } from '../terrain/fluids';
import { anyCellHas, isLayerOf } from '../terrain/occupancy';
import { blockHas, materialOf, palette } from '../terrain/palette';
import { blockOfCell } from '../terrain/sections';
import { hasSensors, sensorIndex } from '../terrain/sensors';
import { visitShapes } from '../terrain/shapes';
import { slotCrossesSensor } from './sensors/triggers';

/** A floor box reaches at most this far ahead, and no further than the entity goes in this many ticks. */
const MOST_REACH_UNITS = 3 * UNITS_PER_BLOCK;
const REACH_TICKS = 16;
/** A floor of one kind of cube is surveyed far more quickly, so a box on one may reach this many times as far. */
const PAVED_REACH_FACTOR = 6;

/** Surveys the shapes in some columns of cells, from just under a body's feet to just over its head. */
@unmanaged
export class FloorSurvey {
  lastCorner: v128;
  height: i32;
  /** Whether every shape is a floor that spans its cell at that height. */
  isLevel: bool;
  /** Whether every cell has a floor, and all are equally slippery. */
  isUniform: bool;
  /** Whether a floor does more than hold things up, under the game's rule. */
  acts: bool;
  floorCount: i32;
  leastSlipperiness: i32;
  greatestSlipperiness: i32;

  begin(height: i32): void {
    this.height = height;
    this.isLevel = true;
    this.acts = false;
    this.floorCount = 0;
    this.leastSlipperiness = WHOLE;
    this.greatestSlipperiness = 0;
  }

  visit(low: v128, high: v128, block: i32, corner: v128): void {
    const spansCell = axesOf(equal(low, corner)) & axesOf(equal(high, add(corner, splat(UNITS_PER_BLOCK))));
    const isFloor = (spansCell & HORIZONTAL_AXES) === HORIZONTAL_AXES && yOf(high) === this.height;
    const isInTopCell = u32(this.height - 1 - yOf(corner)) < u32(UNITS_PER_BLOCK);
    if (!isFloor || !isInTopCell || block === palette.borderBlock) this.isLevel = false;
    if (
      blockHas(block, CellTrait.Acting) ||
      materialOf(block, MaterialWord.OtherBounce) | materialOf(block, MaterialWord.Effect)
    )
      this.acts = true;
    // A column counts once, however many shapes make its floor.
    this.floorCount += i32(this.floorCount === 0 || v128.any_true(v128.xor(corner, this.lastCorner)));
    this.lastCorner = corner;
    this.leastSlipperiness = min(this.leastSlipperiness, materialOf(block, MaterialWord.Slipperiness));
    this.greatestSlipperiness = max(this.greatestSlipperiness, materialOf(block, MaterialWord.Slipperiness));
  }
}

/** What the last successful search for a floor box found. */
export const floorSurvey = changetype<FloorSurvey>(memory.data(offsetof<FloorSurvey>(), 16));

/** Makes the positions from `from` to `to` the floor box, if they hold the entity's. */
function takeFloorBox(lane: usize, from: v128, to: v128): bool {
  const position = getVector(lane, Column.X);
  if ((axesOf(either(less(position, from), less(to, position))) & HORIZONTAL_AXES) !== 0) return false;
  setVector(lane, Column.ClearLowX, withAxis(greatest(from, splat(1 - MAX_POSITION_UNITS)), Y, 1));
  setVector(lane, Column.ClearHighX, withAxis(least(to, splat(MAX_POSITION_UNITS - 1)), Y, 0));
  set(lane, Column.Floor, floorSurvey.leastSlipperiness + 1);
  const isNear =
    hasSensors() &&
    sensorIndex.isNear(
      add(withAxis(from, Y, yOf(position)), subtract(lowCornerOffset(lane), splat(1))),
      add(withAxis(to, Y, yOf(position)), add(highCornerOffset(lane), splat(1))),
    );
  set(lane, Column.NearSensors, -i32(isNear));
  return true;
}

/** The least position at which the body touches no cell before `first`. */
function lowestWithin(lane: usize, first: v128): v128 {
  return subtract(add(cornerOf(first), splat(1)), lowCornerOffset(lane));
}

function highestWithin(lane: usize, end: v128): v128 {
  return subtract(subtract(cornerOf(end), splat(1)), highCornerOffset(lane));
}

/** Tries for a floor box over the cells that the body sweeps during `move`, if the same cube lies under them all. */
function findPavingAlong(lane: usize, move: v128): bool {
  const first = cellsOf(lowOfMove(bodyLow(lane), move));
  const end = cellsEnd(add(highOfMove(bodyHigh(lane), move), vector(0, 1, 0)));
  const under = above(cellsOf(getVector(lane, Column.X)), -1);
  const block = blockOfCell(under);
  if (materialOf(block, MaterialWord.BoxCount) !== 1 || !isLayerOf(block, above(first, -1), end)) return false;
  const box = usize(materialOf(block, MaterialWord.Boxes));
  floorSurvey.begin(get(lane, Column.Y));
  floorSurvey.visit(
    add(cornerOf(under), v128.load(box)),
    add(cornerOf(under), v128.load(box, 16)),
    block,
    cornerOf(under),
  );
  floorSurvey.isUniform = true;
  if (!floorSurvey.isLevel || anyCellHas(CellTrait.Obstacle, first, end)) return false;
  const mayOverhang = v128.any_true(either(palette.overhangAbove, palette.overhangBelow));
  if (mayOverhang && anyCellHas(CellTrait.Overhanging, subtract(first, vector(1, 2, 1)), add(end, splat(1))))
    return false;
  return takeFloorBox(lane, lowestWithin(lane, first), highestWithin(lane, end));
}

/** The same over any floor. */
function findFloorAlong(lane: usize, move: v128): bool {
  const low = bodyLow(lane);
  const high = bodyHigh(lane);
  const first = cellsOf(lowOfMove(low, move));
  const end = cellsEnd(highOfMove(high, move));
  const survey = floorSurvey;
  survey.begin(yOf(low));
  visitShapes(survey, withAxis(cornerOf(first), Y, yOf(low) - 1), withAxis(cornerOf(end), Y, yOf(high) + 1));
  if (!survey.isLevel || survey.floorCount === 0 || anyCellHas(CellTrait.Medium, first, end)) return false;
  const cellCount = (xOf(end) - xOf(first)) * (zOf(end) - zOf(first));
  survey.isUniform = survey.floorCount === cellCount && survey.leastSlipperiness === survey.greatestSlipperiness;
  if (survey.isUniform) return takeFloorBox(lane, lowestWithin(lane, first), highestWithin(lane, end));
  if (nonZeroAxes(move) !== 0) return false;
  // Over a floor with gaps or of several kinds, the body must also keep reaching into each of the cells.
  const from = subtract(subtract(cornerOf(end), splat(UNITS_PER_BLOCK - 1)), highCornerOffset(lane));
  const to = subtract(add(cornerOf(first), splat(UNITS_PER_BLOCK - 1)), lowCornerOffset(lane));
  return takeFloorBox(lane, greatest(from, lowestWithin(lane, first)), least(to, highestWithin(lane, end)));
}

/**
 * For an entity whose last tick ended on a floor. It gets a floor box if it can have one. `glideTicks` is its rule's
 * guess of how far it will slide, in ticks at its present speed.
 */
export function findFloorBox(lane: usize, glideTicks: i32): bool {
  const isUpright =
    nonZeroAxes(getVector(lane, Column.AccelerationX)) === 1 << Y && get(lane, Column.AccelerationY) < 0;
  const velocity = withAxis(getVector(lane, Column.VelocityX), Y, 0);
  if (!isUpright || !isWithin(velocity, 2 * UNITS_PER_BLOCK)) return false;
  const reach = clamped(
    multiply(velocity, splat(min(glideTicks, REACH_TICKS))),
    splat(-MOST_REACH_UNITS),
    splat(MOST_REACH_UNITS),
  );
  if (
    glideTicks > REACH_TICKS &&
    findPavingAlong(lane, multiply(reach, splat(min(glideTicks / REACH_TICKS + 1, PAVED_REACH_FACTOR))))
  )
    return true;
  return findFloorAlong(lane, reach) || findFloorAlong(lane, zero());
}

export function isInFloorBox<Body>(body: Body, x: i32, z: i32): bool {
  const roomX = (x - body.get(Column.ClearLowX)) | (body.get(Column.ClearHighX) - x);
  return (roomX | (z - body.get(Column.ClearLowZ)) | (body.get(Column.ClearHighZ) - z)) >= 0;
}

/** Whether a sensor or a sweep must see each of its moves. */
export function isWatched<Body>(body: Body): bool {
  return body.get(Column.NearSensors) !== 0 || (milestones.seeksLeastMiss && body.slot < milestones.slotsEnd);
}

/** Returns false if the move enters or leaves a sensor. Otherwise it notes where a followed entity starts the move. */
export function noteMoveUnlessCrossing<Body>(body: Body, start: v128, move: v128): bool {
  if (body.slot < milestones.slotsEnd) notePlace(body.slot, start);
  return body.get(Column.NearSensors) === 0 || !hasSensors() || !slotCrossesSensor(body.slot, start, move);
}
