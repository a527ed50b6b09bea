// Finds a large free box around a body: one that no block with a given trait reaches into. Any such box will do, since
// no result depends on which box an entity flies in. A larger one only means fewer ticks by the full rule.

import { Counter } from '../abi/counters';
import { CELL_BIAS, CellTrait, SECTION_SIDE } from '../abi/terrain';
import { MAX_POSITION_UNITS } from '../abi/units';
import { isInside } from '../math/aabb';
import {
  ALL_AXES,
  add,
  along,
  axesOf,
  both,
  either,
  equal,
  greatest,
  hasAxis,
  least,
  splat,
  subtract,
  vector,
  withAxis,
  X,
  xOf,
  Y,
  yOf,
  Z,
  zOf,
} from '../math/vector';
import { tally } from '../store/counters';
import { frame } from '../store/frame';
import { BOX_REACH_CELLS, highOfBox, lowOfBox, recall, remember } from './box-cache';
import { cellsEnd, cellsOf, cornerOf, sectionStart } from './cells';
import { anyCellHas, slicesWith } from './occupancy';
import { palette } from './palette';
import { sectionHas, voxels } from './sections';

/** How far a box in the open reaches from its body. fastpath/clear-box.ts relies on this bound. */
const OPEN_REACH_CELLS = 2048;

@unmanaged
export class FreeSpace {
  /** The box that the last successful search found. It is in units, and within the range of positions. */
  low: v128;
  high: v128;
  /** The free cells that the search has found so far. */
  cellsLow: v128;
  cellsHigh: v128;
  /** Outside these cells of the origin's frame there is only the ground and the sky. */
  builtLow: v128;
  builtHigh: v128;
}

export const freeSpace = changetype<FreeSpace>(memory.data(offsetof<FreeSpace>(), 16));

/** In blocks from the origin, with the high corner excluded. */
export function useBuiltBounds(x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): void {
  freeSpace.builtLow = add(vector(x0, y0, z0), splat(CELL_BIAS));
  freeSpace.builtHigh = add(vector(x1, y1, z1), splat(CELL_BIAS));
}

/** Whether a shape in a neighbouring cell may reach into the free cells. */
function isOverhung(): bool {
  const first = cellsOf(subtract(cornerOf(freeSpace.cellsLow), palette.overhangAbove));
  const end = cellsEnd(add(cornerOf(freeSpace.cellsHigh), palette.overhangBelow));
  return (
    v128.any_true(either(palette.overhangAbove, palette.overhangBelow)) && anyCellHas(CellTrait.Overhanging, first, end)
  );
}

function takeFreeCells(mayBeOverhung: bool): void {
  const shrinks = splat(-i32(mayBeOverhung));
  const low = add(cornerOf(freeSpace.cellsLow), both(shrinks, palette.overhangAbove));
  const high = subtract(cornerOf(freeSpace.cellsHigh), both(shrinks, palette.overhangBelow));
  freeSpace.low = greatest(low, splat(-MAX_POSITION_UNITS));
  freeSpace.high = least(high, splat(MAX_POSITION_UNITS));
}

/** Moves both faces of the free cells along `axis`, out to the first block or to the limits. */
function widen(trait: CellTrait, axis: i32, limitLow: v128, limitHigh: v128): void {
  const low = freeSpace.cellsLow;
  const high = freeSpace.cellsHigh;
  const from = along(limitLow, axis);
  const to = along(limitHigh, axis);
  const first = along(sectionStart(limitLow), axis);
  const slices = slicesWith(trait, withAxis(low, axis, from), withAxis(high, axis, to), axis, first);
  const beneath = (u64(1) << u64(along(low, axis) - first)) - 1;
  freeSpace.cellsLow = withAxis(low, axis, max(from, first + 64 - i32(clz(slices & beneath))));
  freeSpace.cellsHigh = withAxis(high, axis, min(to, first + i32(ctz(slices & ~beneath))));
}

/** All axes grow in rounds, which gives a stout box. One axis at a time would give a needle. */
function growWithin(trait: CellTrait, windowLow: v128, windowHigh: v128): void {
  const low = freeSpace.cellsLow;
  const high = freeSpace.cellsHigh;
  let openAxes = ALL_AXES;
  for (let reach = 2; reach <= 2 * SECTION_SIDE; reach *= 4) {
    const limitLow = greatest(windowLow, subtract(low, splat(reach)));
    const limitHigh = least(windowHigh, add(high, splat(reach)));
    if (hasAxis(openAxes, X)) widen(trait, X, limitLow, limitHigh);
    if (hasAxis(openAxes, Z)) widen(trait, Z, limitLow, limitHigh);
    if (hasAxis(openAxes, Y)) widen(trait, Y, limitLow, limitHigh);
    openAxes = axesOf(either(equal(freeSpace.cellsLow, limitLow), equal(freeSpace.cellsHigh, limitHigh)));
  }
}

/** Searches the terrain itself, and notes the result in the cache's page for `cell`. */
function searchTerrain(trait: CellTrait, low: v128, high: v128, cell: v128): bool {
  freeSpace.cellsLow = cellsOf(low);
  freeSpace.cellsHigh = cellsEnd(high);
  if (anyCellHas(trait, freeSpace.cellsLow, freeSpace.cellsHigh)) return false;
  if (isOverhung()) {
    surroundWithOverhang(low, high);
    if (anyCellHas(trait, freeSpace.cellsLow, freeSpace.cellsHigh)) return false;
  }
  const ownLow = freeSpace.cellsLow;
  const ownHigh = freeSpace.cellsHigh;
  const windowLow = subtract(sectionStart(cell), splat(BOX_REACH_CELLS));
  const windowHigh = add(windowLow, splat(SECTION_SIDE + 2 * BOX_REACH_CELLS));
  // Only the very largest bodies reach beyond the window. Their own cells will do for them.
  const fitsWindow = isInside(ownLow, ownHigh, windowLow, windowHigh);
  if (fitsWindow) growWithin(trait, windowLow, windowHigh);
  takeFreeCells(isOverhung());
  if (!isInside(low, high, freeSpace.low, freeSpace.high)) {
    freeSpace.cellsLow = ownLow;
    freeSpace.cellsHigh = ownHigh;
    takeFreeCells(isOverhung());
  }
  tally(Counter.FreeSpaceSearches);
  if (fitsWindow) remember(trait, cell, freeSpace.cellsLow, freeSpace.cellsHigh, freeSpace.low, freeSpace.high);
  return true;
}

/** Starts from all cells whose shapes could reach the AABB. */
function surroundWithOverhang(low: v128, high: v128): void {
  freeSpace.cellsLow = cellsOf(subtract(low, palette.overhangAbove));
  freeSpace.cellsHigh = cellsEnd(add(high, palette.overhangBelow));
}

/** Above the ground and beyond everything that is built, the air is known without looking. */
function growInOpen(bodyLow: v128, bodyHigh: v128): bool {
  surroundWithOverhang(bodyLow, bodyHigh);
  const own = freeSpace.cellsLow;
  const builtLow = subtract(freeSpace.builtLow, frame.blocks);
  const builtHigh = subtract(freeSpace.builtHigh, frame.blocks);
  const below = subtract(builtLow, freeSpace.cellsHigh);
  const distance = greatest(below, subtract(own, builtHigh));
  const furthest = max(yOf(distance), max(xOf(distance), zOf(distance)));
  if (furthest < 0 || yOf(own) < voxels.groundCell || sectionHas(voxels.skySection, CellTrait.Occupied)) return false;
  const axis = furthest === xOf(distance) ? X : furthest === zOf(distance) ? Z : Y;
  const low = greatest(subtract(own, splat(OPEN_REACH_CELLS)), vector(0, voxels.groundCell, 0));
  const high = least(add(own, splat(OPEN_REACH_CELLS)), splat(2 * CELL_BIAS));
  const isBelow = along(below, axis) >= 0;
  freeSpace.cellsLow = isBelow ? low : withAxis(low, axis, along(greatest(low, builtHigh), axis));
  freeSpace.cellsHigh = isBelow ? withAxis(high, axis, along(least(high, builtLow), axis)) : high;
  takeFreeCells(true);
  return true;
}

/**
 * Sets `freeSpace` to a box that is free of the trait and holds the AABB from `low` to `high`, except at the edge of the
 * range. Returns false if there is none. `point`, within the AABB, chooses the page of the cache.
 */
export function findFreeBox(trait: CellTrait, low: v128, high: v128, point: v128): bool {
  if (growInOpen(low, high)) return true;
  const box = recall(trait, cellsOf(point), low, high);
  if (box === 0) return searchTerrain(trait, low, high, cellsOf(point));
  freeSpace.low = lowOfBox(box);
  freeSpace.high = highOfBox(box);
  return true;
}
