// How high a fluid stands in a cell, and where it flows. Fluids stay as the map has them.

import { BlockFact, Fluid } from '../abi/game';
import { AIR, CellTrait, MaterialWord, SECTION_SIDE } from '../abi/terrain';
import { UNITS_PER_BLOCK, WHOLE } from '../abi/units';
import { clamped } from '../math/aabb';
import { DIRECTION_BITS, directionOf } from '../math/direction';
import {
  add,
  multiply,
  nonZeroAxes,
  partOf,
  splat,
  subtract,
  vector,
  withAxis,
  X,
  Y,
  yOf,
  Z,
  zero,
} from '../math/vector';
import { cellsEnd, cellsOf, cornerOf, sharesSection } from './cells';
import { isAmongCubes } from './cube-window';
import { anyCellHas, visitCells } from './occupancy';
import { materialOf } from './palette';
import { blockAddressOf, blockOfCell } from './sections';

/** The length of the direction of a flow. The flows of all the cells of the largest body add up within 32 bits. */
export const FLOW_BITS = 16;

/** A fluid's own height counts in ninths of a block. */
const SOURCE_NINTHS = 8;
/** From this level on, a fluid is falling. */
const FALLING_LEVEL = 8;
/** Beside a wall, falling fluid pulls down this many times as hard as it flows sideways. */
const DOWNWARD_PULL = 6;

/** The surface of a cell that does not hold the fluid. */
export const NO_SURFACE = i32.MIN_VALUE;

/** What a current adds to a velocity in a tick, in units times WHOLE. */
export const WATER_PUSH: i64 = i64(1400) * WHOLE;
export const LAVA_PUSH: i64 = (i64(700) * WHOLE) / 3;

export function fluidOf(block: i32): Fluid {
  return materialOf(block, MaterialWord.Fluid);
}

export function hasFact(block: i32, fact: BlockFact): bool {
  return (materialOf(block, MaterialWord.Facts) & fact) !== 0;
}

export function above(cell: v128, cells: i32 = 1): v128 {
  return add(cell, vector(0, cells, 0));
}

/** Whether an AABB reaches into a cell whose block acts on what is inside it. */
export function touchesMedium(low: v128, high: v128): bool {
  return !isAmongCubes(low, high) && anyCellHas(CellTrait.Medium, cellsOf(low), cellsEnd(high));
}

function isFalling(block: i32): bool {
  return materialOf(block, MaterialWord.FluidLevel) >= FALLING_LEVEL;
}

function ninthsOf(block: i32): i32 {
  return isFalling(block) ? SOURCE_NINTHS : SOURCE_NINTHS - materialOf(block, MaterialWord.FluidLevel);
}

/** The y of a fluid's surface in a cell, or NO_SURFACE. */
export function surfaceIn(cell: v128, fluid: Fluid): i32 {
  const block = blockOfCell(cell);
  if (fluidOf(block) !== fluid) return NO_SURFACE;
  const ninths = fluidOf(blockOfCell(above(cell))) === fluid ? 9 : ninthsOf(block);
  return yOf(cornerOf(cell)) + (ninths * UNITS_PER_BLOCK + 4) / 9;
}

/** `flow` with the length of one flow, or zero. */
function normalised(flow: v128): v128 {
  if (popcnt(nonZeroAxes(flow)) > 1) return partOf(directionOf(flow), 1, 1 << (DIRECTION_BITS - FLOW_BITS));
  return i32x4.shl(clamped(flow, splat(-1), splat(1)), FLOW_BITS);
}

/** By how many ninths the fluid of `block` stands above that of the cell beside it. */
function dropTo(block: i32, next: v128): i32 {
  const beside = blockOfCell(next);
  if (fluidOf(beside) === fluidOf(block)) return ninthsOf(block) - ninthsOf(beside);
  if (fluidOf(beside) !== Fluid.None || hasFact(beside, BlockFact.StopsFlow)) return 0;
  const lower = blockOfCell(above(next, -1));
  return fluidOf(lower) === fluidOf(block) ? ninthsOf(block) - ninthsOf(lower) + SOURCE_NINTHS : 0;
}

function isWallTo(block: i32, cell: v128): bool {
  const other = blockOfCell(cell);
  return hasFact(other, BlockFact.IsWall) && fluidOf(other) !== fluidOf(block);
}

/** Whether the four cells beside a cell are in its section and hold its block, as they do in most of a lake. */
function isAmidSame(cell: v128): bool {
  if (!sharesSection(subtract(cell, vector(1, 0, 1)), add(cell, vector(1, 0, 1)))) return false;
  const at = blockAddressOf(cell);
  const block = load<u16>(at);
  const differences = (load<u16>(at - 2) ^ block) | (load<u16>(at + 2) ^ block);
  return (
    (differences | (load<u16>(at - 2 * SECTION_SIDE) ^ block) | (load<u16>(at + 2 * SECTION_SIDE) ^ block)) === 0 &&
    !isFalling(block)
  );
}

/** The direction in which the fluid of a cell flows, or zero. */
export function flowIn(cell: v128): v128 {
  if (isAmidSame(cell)) return zero();
  const block = blockOfCell(cell);
  let flow = zero();
  let pullsDown = false;
  for (let index = 0; index < 4; index++) {
    const side = withAxis(zero(), index < 2 ? X : Z, 2 * (index & 1) - 1);
    const next = add(cell, side);
    flow = add(flow, multiply(side, splat(dropTo(block, next))));
    if (isFalling(block) && (isWallTo(block, next) || isWallTo(block, above(next)))) pullsDown = true;
  }
  flow = normalised(flow);
  return pullsDown ? normalised(withAxis(flow, Y, -DOWNWARD_PULL << FLOW_BITS)) : flow;
}

/** Finds the fluid that a body's AABB reaches into, below its surface. */
@unmanaged
export class FluidFinder {
  cell: v128;
  bottom: i32;
  /** Air until one is found. */
  block: i32;

  visit(cell: v128, block: i32): void {
    if (this.block !== AIR || fluidOf(block) === Fluid.None || surfaceIn(cell, fluidOf(block)) <= this.bottom) return;
    this.cell = cell;
    this.block = block;
  }
}

export const fluidFinder = changetype<FluidFinder>(memory.data(offsetof<FluidFinder>(), 16));

function findFluid(low: v128, high: v128, bottom: i32): bool {
  fluidFinder.bottom = bottom;
  fluidFinder.block = AIR;
  if (touchesMedium(low, high)) visitCells(fluidFinder, CellTrait.Medium, cellsOf(low), cellsEnd(high));
  return fluidFinder.block !== AIR;
}

export function isInFluid(low: v128, high: v128): bool {
  return findFluid(low, high, yOf(low));
}

/** The same, but a cell counts as full. */
export function reachesFluidCell(low: v128, high: v128): bool {
  return findFluid(low, high, NO_SURFACE);
}
