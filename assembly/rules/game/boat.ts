// The tick of a boat with no rider.

import { Column } from '../../abi/columns.generated';
import { Fluid, Stance, Switch } from '../../abi/game';
import { CellTrait, MaterialWord } from '../../abi/terrain';
import { UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { lengthOf } from '../../math/direction';
import { add, nonZeroAxes, splat, subtract, vector, withAxis, xOf, Y, yOf, zOf } from '../../math/vector';
import { bodyHigh, bodyLow, get, getVector } from '../../store/lane';
import { cellOf, cellsEnd, cellsOf, cornerOf } from '../../terrain/cells';
import { above, fluidOf, NO_SURFACE, surfaceIn, touchesMedium } from '../../terrain/fluids';
import { visitCells } from '../../terrain/occupancy';
import { materialOf } from '../../terrain/palette';
import { blockOfCell } from '../../terrain/sections';
import { overlapsShape, visitShapes } from '../../terrain/shapes';
import { applyDrag, roundedVelocity } from '../flight';
import { feelFluids } from './currents';
import { feelBlocks } from './effects';
import {
  accelerateWith,
  addVerticalVelocity,
  applyGravity,
  current,
  goesOn,
  goTo,
  gravityOf,
  hasStance,
  isOn,
  multiplyVelocity,
  STAGE_BITS,
  STAGE_MASK,
  Stage,
  setStanceIf,
  setVelocityOn,
  stagesOf,
  velocityOn,
} from './entity';
import { moveAndFeel } from './objects';

/** A boat notices water and land that are this near. */
const NEAR_UNITS = 100;
export const OLD_BOAT_SPEED_UNITS = 35000;

enum Status {
  InAir,
  OnLand,
  Afloat,
  UnderSource,
  UnderFlow,
}

/** What a boat finds around it at the start of its tick. */
@unmanaged
class Surroundings {
  lastCorner: v128;
  /** The highest surface in the last layer that was surveyed, and whether any water above `over` there flows. */
  surface: i32;
  over: i32;
  isFlowing: bool;
  slipperinessSum: i32;
  floorCount: i32;

  /** Takes a shape under the boat. A block counts once, however many shapes it has. */
  visit(_low: v128, _high: v128, block: i32, corner: v128): void {
    if (this.floorCount > 0 && nonZeroAxes(subtract(corner, this.lastCorner)) === 0) return;
    this.lastCorner = corner;
    this.slipperinessSum += materialOf(block, MaterialWord.Slipperiness);
    this.floorCount++;
  }
}

const around = changetype<Surroundings>(memory.data(offsetof<Surroundings>(), 16));

/** The highest surface of water in the boat's columns, in the layer of cells at a height. Or NO_SURFACE. */
function surfaceOfLayer(lane: usize, height: i32): i32 {
  const first = cellsOf(bodyLow(lane));
  const end = cellsEnd(bodyHigh(lane));
  let highest = NO_SURFACE;
  for (let z = zOf(first); z < zOf(end); z++) {
    for (let x = xOf(first); x < xOf(end); x++) {
      const cell = vector(x, cellOf(height), z);
      const surface = surfaceIn(cell, Fluid.Water);
      highest = max(highest, surface);
      if (surface > around.over && materialOf(blockOfCell(cell), MaterialWord.FluidLevel) > 0) around.isFlowing = true;
    }
  }
  return highest;
}

function statusOf(lane: usize): Status {
  const bottom = get(lane, Column.Y);
  const top = bottom + get(lane, Column.Height);
  if (touchesMedium(bodyLow(lane), bodyHigh(lane))) {
    around.over = top + NEAR_UNITS;
    around.isFlowing = false;
    if (max(surfaceOfLayer(lane, top), surfaceOfLayer(lane, around.over - 1)) > around.over)
      return around.isFlowing ? Status.UnderFlow : Status.UnderSource;
    around.surface = max(surfaceOfLayer(lane, bottom), surfaceOfLayer(lane, bottom + NEAR_UNITS));
    if (around.surface > bottom) return Status.Afloat;
  }
  around.slipperinessSum = 0;
  around.floorCount = 0;
  // A landing whose move was dropped hovers a little. In flight only touching counts, as a clear box promises no more.
  const depth = hasStance(lane, Stance.OnGround) ? NEAR_UNITS : 1;
  visitShapes(around, withAxis(bodyLow(lane), Y, bottom - depth), withAxis(bodyHigh(lane), Y, bottom));
  return around.slipperinessSum > 0 ? Status.OnLand : Status.InAir;
}

/** A boat that falls into water is put back at the surface that it passed, if there is room. */
function splashDown(lane: usize, fallSpeed: i32): void {
  const top = get(lane, Column.Y) + get(lane, Column.Height);
  const end = yOf(cornerOf(cellsEnd(splat(top + fallSpeed))));
  let layer = yOf(cornerOf(cellsOf(splat(top))));
  while (layer < end && surfaceOfLayer(lane, layer) === layer + UNITS_PER_BLOCK) layer += UNITS_PER_BLOCK;
  const surface = layer < end ? max(layer, surfaceOfLayer(lane, layer)) : end + UNITS_PER_BLOCK;
  const rise = vector(0, surface + 10100 - top, 0);
  if (overlapsShape(add(bodyLow(lane), rise), add(bodyHigh(lane), rise))) return;
  setVelocityOn(lane, Y, 0);
  goTo(lane, add(getVector(lane, Column.X), rise));
}

/** The share of its height that is under water lifts it. At 0.65 that cancels a gravity of 0.04. */
function buoy(lane: usize, depth: i32, height: i32): void {
  addVerticalVelocity(lane, roundedVelocity((i64(depth) * 4000 * WHOLE * 100) / (i64(height) * 65)));
  multiplyVelocity(lane, WHOLE, 75000);
}

function tickModernBoat(lane: usize): void {
  const status = statusOf(lane);
  const splashes = status >= Status.Afloat && current.age > 1 && !hasStance(lane, Stance.Borne);
  const fallSpeed = -velocityOn(lane, Y);
  setStanceIf(lane, Stance.Borne, status !== Status.InAir);
  feelFluids(lane);
  if (splashes) splashDown(lane, fallSpeed);
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Step) moveAndFeel(lane);
    else if (splashes) continue;
    else if (stage === Stage.Accelerate) {
      if (status === Status.UnderFlow) accelerateWith(lane, 70 * WHOLE);
      else applyGravity(lane);
      if (status === Status.Afloat) buoy(lane, around.surface - get(lane, Column.Y), get(lane, Column.Height));
      if (status === Status.UnderSource) buoy(lane, 1, 100);
    } else if (status === Status.InAir) applyDrag(lane);
    else if (status === Status.OnLand) multiplyVelocity(lane, around.slipperinessSum / around.floorCount, WHOLE);
    else multiplyVelocity(lane, status === Status.UnderSource ? 45000 : 90000, WHOLE);
  }
  feelBlocks(lane);
}

/** Finds whether a slice of a boat of 1.8 touches water, whose surface then went by eighths. */
@unmanaged
class Slice {
  bottom: i32;
  isWet: bool;

  visit(cell: v128, block: i32): void {
    const level = materialOf(block, MaterialWord.FluidLevel);
    const surface = yOf(cornerOf(above(cell))) - (level < 8 ? level * (UNITS_PER_BLOCK / 8) : 0);
    if (fluidOf(block) === Fluid.Water && surface >= this.bottom) this.isWet = true;
  }
}

const slice = changetype<Slice>(memory.data(offsetof<Slice>(), 16));

/** How many of five slices of the box, each lowered by an eighth of a block, touch water. */
function wetFifthsOf(lane: usize): i32 {
  const thickness = get(lane, Column.Height) / 5;
  let count = 0;
  for (let fifth = 0; fifth < 5; fifth++) {
    slice.bottom = get(lane, Column.Y) + fifth * thickness - UNITS_PER_BLOCK / 8;
    slice.isWet = false;
    const end = cellsEnd(withAxis(bodyHigh(lane), Y, slice.bottom + thickness));
    visitCells(slice, CellTrait.Medium, cellsOf(withAxis(bodyLow(lane), Y, slice.bottom)), end);
    count += i32(slice.isWet);
  }
  return count;
}

function tickOldBoat(lane: usize): void {
  feelFluids(lane);
  const wetFifths = wetFifthsOf(lane);
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Drag) {
      applyDrag(lane);
    } else if (stage === Stage.Step) {
      const speed = lengthOf(withAxis(getVector(lane, Column.VelocityX), Y, 0));
      if (speed > OLD_BOAT_SPEED_UNITS) multiplyVelocity(lane, i32((i64(OLD_BOAT_SPEED_UNITS) * WHOLE) / speed), WHOLE);
      if (hasStance(lane, Stance.OnGround)) multiplyVelocity(lane, 50000, 50000);
      moveAndFeel(lane);
    } else if (wetFifths === 0) {
      applyGravity(lane);
    } else if (wetFifths < 5) {
      accelerateWith(lane, i64(gravityOf(lane)) * (WHOLE - 40000 * wetFifths));
    } else {
      if (velocityOn(lane, Y) < 0) multiplyVelocity(lane, WHOLE, 50000);
      addVerticalVelocity(lane, 700);
    }
  }
}

export function tickBoat(lane: usize): void {
  if (isOn(lane, Switch.ModernBoats)) tickModernBoat(lane);
  else tickOldBoat(lane);
}
