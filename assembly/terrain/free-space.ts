// Finds a large free box around a body. Any true answer will do, since results never depend on which
// box an entity flies in; a larger one only means fewer exact ticks.
import {
  ALL_AXES,
  add,
  along,
  axesOf,
  either,
  greatest,
  hasAxis,
  isInside,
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
} from '../base/vector';
import { CELL_BIAS, SECTION_SIDE } from '../contract/terrain';
import { MAX_POSITION_UNITS } from '../contract/units';
import { BOX_REACH_CELLS, highOfBox, lowOfBox, recall, remember } from './box-cache';
import { cellsEnd, cellsOf, cornerOf, sectionStart } from './cells';
import { isAllAir, occupiedSlices } from './occupancy';
import { groundCell, isSkyAir } from './sections';
import { overhangAbove, overhangBelow } from './shapes';

/** How far a box in the open reaches from its body. schedule/clear-box.ts relies on this bound. */
const OPEN_REACH_CELLS = 2048;

/** Outside these cells there is only the ground and the air above it. */
let builtLow: v128 = i32x4(0, 0, 0, 0);
let builtHigh: v128 = i32x4(0, 0, 0, 0);

/** The cells of air that a search has found so far. */
let airLow: v128 = i32x4(0, 0, 0, 0);
let airHigh: v128 = i32x4(0, 0, 0, 0);

/** What the last successful search found, in units, and within the range. */
export let freeLow: v128 = i32x4(0, 0, 0, 0);
export let freeHigh: v128 = i32x4(0, 0, 0, 0);

/** In blocks from the origin, the high corner excluded. */
export function useBuiltBounds(x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): void {
  builtLow = add(vector(x0, y0, z0), splat(CELL_BIAS));
  builtHigh = add(vector(x1, y1, z1), splat(CELL_BIAS));
}

/** Shapes in the cells around may overhang the air. */
function freeFromAir(): void {
  freeLow = greatest(add(cornerOf(airLow), overhangAbove), splat(-MAX_POSITION_UNITS));
  freeHigh = least(subtract(cornerOf(airHigh), overhangBelow), splat(MAX_POSITION_UNITS));
}

/** Moves both faces of the air along `axis`, out to the first block or to the limits. */
function widen(axis: i32, limitLow: v128, limitHigh: v128): void {
  const from = along(limitLow, axis);
  const to = along(limitHigh, axis);
  const first = along(sectionStart(limitLow), axis);
  const slices = occupiedSlices(withAxis(airLow, axis, from), withAxis(airHigh, axis, to), axis, first);
  const beneath = (u64(1) << u64(along(airLow, axis) - first)) - 1;
  airLow = withAxis(airLow, axis, max(from, first + 64 - i32(clz(slices & beneath))));
  airHigh = withAxis(airHigh, axis, min(to, first + i32(ctz(slices & ~beneath))));
}

/** Growing all axes in rounds gives a stout box, where one axis at a time would give a needle. */
function growAround(cell: v128): void {
  const low = airLow;
  const high = airHigh;
  const windowLow = subtract(sectionStart(cell), splat(BOX_REACH_CELLS));
  const windowHigh = add(windowLow, splat(SECTION_SIDE + 2 * BOX_REACH_CELLS));
  freeFromAir();
  // Only the very largest bodies reach beyond the window. Their own cells will do.
  if (!isInside(low, high, windowLow, windowHigh)) return;
  let openAxes = ALL_AXES;
  for (let reach = 2; reach <= 2 * SECTION_SIDE; reach *= 4) {
    const limitLow = greatest(windowLow, subtract(low, splat(reach)));
    const limitHigh = least(windowHigh, add(high, splat(reach)));
    if (hasAxis(openAxes, X)) widen(X, limitLow, limitHigh);
    if (hasAxis(openAxes, Z)) widen(Z, limitLow, limitHigh);
    if (hasAxis(openAxes, Y)) widen(Y, limitLow, limitHigh);
    openAxes = axesOf(either(i32x4.eq(airLow, limitLow), i32x4.eq(airHigh, limitHigh)));
  }
  freeFromAir();
  remember(cell, airLow, airHigh, freeLow, freeHigh);
}

/** Above the ground and beyond everything built, the air is known without looking. */
function growInOpen(): bool {
  const low = airLow;
  const below = subtract(builtLow, airHigh);
  const distance = greatest(below, subtract(low, builtHigh));
  const furthest = max(yOf(distance), max(xOf(distance), zOf(distance)));
  if (furthest < 0 || yOf(low) < groundCell || !isSkyAir()) return false;
  const axis = furthest === xOf(distance) ? X : furthest === zOf(distance) ? Z : Y;
  airLow = greatest(subtract(low, splat(OPEN_REACH_CELLS)), vector(0, groundCell, 0));
  airHigh = least(add(low, splat(OPEN_REACH_CELLS)), splat(2 * CELL_BIAS));
  if (along(below, axis) >= 0) airHigh = withAxis(airHigh, axis, along(least(airHigh, builtLow), axis));
  else airLow = withAxis(airLow, axis, along(greatest(airLow, builtHigh), axis));
  freeFromAir();
  return true;
}

/** Whether a box is in air, and within the range. */
export function isFree(low: v128, high: v128): bool {
  const isInRange = isInside(low, high, splat(-MAX_POSITION_UNITS), splat(MAX_POSITION_UNITS));
  return isInRange && isAllAir(cellsOf(subtract(low, overhangAbove)), cellsEnd(add(high, overhangBelow)));
}

/**
 * Sets `freeLow` and `freeHigh` to a free box that, but at the edge of the range, holds the one from
 * `low` to `high`. False if there is none. The cache is searched, and added to, at `point`, within it.
 */
export function findFreeBox(low: v128, high: v128, point: v128): bool {
  airLow = cellsOf(subtract(low, overhangAbove));
  airHigh = cellsEnd(add(high, overhangBelow));
  if (growInOpen()) return true;
  const cell = cellsOf(point);
  const box = recall(cell, low, high);
  if (box !== 0) {
    freeLow = lowOfBox(box);
    freeHigh = highOfBox(box);
    return true;
  }
  if (!isAllAir(airLow, airHigh)) return false;
  growAround(cell);
  return true;
}
