// The blocks that act on what is in them.

import { Column } from '../../abi/columns.generated';
import { CAUGHT_SHIFT, Effect, Fluid, Kind, Stance, Switch } from '../../abi/game';
import { CellTrait, MaterialWord } from '../../abi/terrain';
import { UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { highOfMove, lowOfMove, overlaps } from '../../math/aabb';
import { scale } from '../../math/integer';
import { add, along, dot, largest, nonZeroAxes, splat, subtract, withAxis, Y, yOf, zero } from '../../math/vector';
import { recordUnmodelled } from '../../report/records';
import { bodyHigh, bodyLow, get, getVector, highCornerOffset, lowCornerOffset } from '../../store/lane';
import { cellsEnd, cellsOf, cornerOf } from '../../terrain/cells';
import { isAmongCubes } from '../../terrain/cube-window';
import { above, fluidOf } from '../../terrain/fluids';
import { anyCellHas, visitCells } from '../../terrain/occupancy';
import { materialOf } from '../../terrain/palette';
import { crossesBox } from '../../terrain/ray';
import { blockOfCell } from '../../terrain/sections';
import { axisOfLeg } from './collide';
import {
  addVerticalVelocity,
  clampVelocityOn,
  current,
  goesOn,
  hasStance,
  isOn,
  isRay,
  multiplyVelocity,
  setStance,
  setVelocityOn,
  velocityOn,
} from './entity';
import { blockAtFeet, floorOf } from './footing';

/** A block acts on a box that reaches into it by more than the first of these, or before 1.19.3 the second. */
const MARGIN_UNITS = 1;
const OLD_MARGIN_UNITS = 100;

/** Honey is narrower than its cell by this on each side, and lower by as much. */
const HONEY_INSET_UNITS = UNITS_PER_BLOCK / 16;
const HONEY_SLIDE_UNITS = 5000;

function feelBubbles(lane: usize, cell: v128, isUp: bool): void {
  const over = blockOfCell(above(cell));
  const isTop = fluidOf(over) === Fluid.None && materialOf(over, MaterialWord.BoxCount) === 0;
  if (isTop && current.kind === Kind.Boat) return;
  addVerticalVelocity(lane, !isUp ? -3000 : isTop ? 10000 : 6000);
  const isProjectile = isRay(current.kind) || current.kind === Kind.Bobber;
  if (isOn(lane, Switch.SpringUpdate) && isProjectile && current.kind !== Kind.Pearl) return;
  if (isUp) clampVelocityOn(lane, Y, i32.MIN_VALUE, isTop ? 180000 : 70000);
  else clampVelocityOn(lane, Y, isTop ? -90000 : -30000, i32.MAX_VALUE);
}

function slideDownHoney(lane: usize, cell: v128): void {
  const inCell = subtract(getVector(lane, Column.X), cornerOf(cell));
  const offset = largest(withAxis(subtract(inCell, splat(UNITS_PER_BLOCK / 2)), Y, 0));
  const isBeside =
    yOf(inCell) < UNITS_PER_BLOCK - HONEY_INSET_UNITS &&
    offset >= UNITS_PER_BLOCK / 2 - HONEY_INSET_UNITS + get(lane, Column.HalfWidth);
  // Since blocks act after a player's gravity and drag, honey undoes those two first, whatever the entity.
  const gravity = isOn(lane, Switch.SweptEffects) ? 8000 : 0;
  const kept = isOn(lane, Switch.SweptEffects) ? 98000 : WHOLE;
  const fallSpeed = -i32((i64(velocityOn(lane, Y)) * WHOLE) / kept) - gravity;
  if (hasStance(lane, Stance.OnGround) || !isBeside || fallSpeed <= 8000) return;
  if (fallSpeed > 13000) multiplyVelocity(lane, (HONEY_SLIDE_UNITS * WHOLE) / fallSpeed, WHOLE);
  setVelocityOn(lane, Y, scale(-HONEY_SLIDE_UNITS - gravity, kept));
}

/** Lets the blocks act that a box passes on one straight leg of its way. */
@unmanaged
class Leg {
  /** The corners of the box at the start of the leg. */
  low: v128;
  high: v128;
  way: v128;
  lane: usize;
  /** The blocks at the start have acted on the leg before. */
  isLater: bool;

  visit(cell: v128, block: i32): void {
    const cubeLow = cornerOf(cell);
    const cubeHigh = add(cubeLow, splat(UNITS_PER_BLOCK));
    if (this.isLater && overlaps(this.low, this.high, cubeLow, cubeHigh)) return;
    const isSlanted = popcnt(nonZeroAxes(this.way)) > 1;
    if (isSlanted && !crossesBox(subtract(cubeLow, subtract(this.high, this.low)), cubeHigh, this.low, this.way))
      return;
    const endsInside = overlaps(add(this.low, this.way), add(this.high, this.way), cubeLow, cubeHigh);
    this.act(cell, block, endsInside || dot(this.way, this.way) >= i64(UNITS_PER_BLOCK) * UNITS_PER_BLOCK);
  }

  private act(cell: v128, block: i32, feelsBubbles: bool): void {
    const lane = this.lane;
    const effect = materialOf(block, MaterialWord.Effect);
    const isLiving = current.kind === Kind.Living;
    if ((materialOf(block, MaterialWord.UnmodelledKinds) >> current.kind) & 1)
      recordUnmodelled(lane, block, cornerOf(cell));
    const catches =
      effect === Effect.Cobweb ||
      (effect === Effect.BerryBush && isLiving) ||
      (effect === Effect.PowderSnow && (!isLiving || materialOf(blockAtFeet(lane), MaterialWord.Effect) === effect));
    // Only the move of a box is slowed.
    if (catches && !isRay(current.kind)) setStance(lane, Stance.Caught, effect << CAUGHT_SHIFT);
    else if (effect === Effect.SoulSand) multiplyVelocity(lane, 40000, WHOLE);
    else if (effect === Effect.Honey) slideDownHoney(lane, cell);
    else if (feelsBubbles && (effect === Effect.BubblesUp || effect === Effect.BubblesDown))
      feelBubbles(lane, cell, effect === Effect.BubblesUp);
  }
}

const leg = changetype<Leg>(memory.data(offsetof<Leg>(), 16));

function feelLeg(lane: usize, from: v128, way: v128, isLater: bool): void {
  const margin = splat(isOn(lane, Switch.FineReach) ? MARGIN_UNITS : OLD_MARGIN_UNITS);
  leg.low = add(add(from, lowCornerOffset(lane)), margin);
  leg.high = subtract(add(from, highCornerOffset(lane)), margin);
  const first = cellsOf(lowOfMove(leg.low, way));
  const end = cellsEnd(highOfMove(leg.high, way));
  if (!anyCellHas(CellTrait.Acting, first, end)) return;
  leg.way = way;
  leg.lane = lane;
  leg.isLater = isLater;
  // Their order matters only where two kinds of block compete, so it is enough to follow the move in y.
  for (let layer = 0; layer < yOf(end) - yOf(first); layer++) {
    const y = yOf(way) < 0 ? yOf(end) - 1 - layer : yOf(first) + layer;
    visitCells(leg, CellTrait.Acting, withAxis(first, Y, y), withAxis(end, Y, y + 1));
  }
}

function dragOnSlime(lane: usize): void {
  const speed = abs(velocityOn(lane, Y));
  const isFelt = hasStance(lane, Stance.OnGround) && (current.kind === Kind.Living || isOn(lane, Switch.CavesUpdate));
  if (isFelt && speed < 10000 && materialOf(floorOf(lane), MaterialWord.Effect) === Effect.Slime)
    multiplyVelocity(lane, 40000 + speed / 5, WHOLE);
}

/** Each block that the box is in acts once. */
export function feelBlocks(lane: usize): void {
  if (!goesOn(lane)) return;
  dragOnSlime(lane);
  if (!isAmongCubes(bodyLow(lane), bodyHigh(lane))) feelLeg(lane, getVector(lane, Column.X), zero(), false);
}

/** Each block that the box has passed through in its move acts once. Before 1.21.2, only those at its end do. */
export function feelBlocksPassed(lane: usize): void {
  const made = current.made;
  if (!isOn(lane, Switch.SweptEffects) || nonZeroAxes(made) === 0 || !goesOn(lane)) {
    feelBlocks(lane);
    return;
  }
  const start = subtract(getVector(lane, Column.X), made);
  if (isRay(current.kind)) {
    feelLeg(lane, start, made, false);
    return;
  }
  dragOnSlime(lane);
  const back = subtract(zero(), made);
  const low = lowOfMove(bodyLow(lane), back);
  const high = highOfMove(bodyHigh(lane), back);
  if (isAmongCubes(low, high) || !anyCellHas(CellTrait.Acting, cellsOf(low), cellsEnd(high))) return;
  let done = zero();
  for (let index = 0; index < 3; index++) {
    const axis = axisOfLeg(index, current.secondAxis);
    const way = withAxis(zero(), axis, along(made, axis));
    if (along(made, axis) !== 0) feelLeg(lane, add(start, done), way, nonZeroAxes(done) !== 0);
    done = add(done, way);
  }
}
