// Finds a large box of air around a cell. Any true answer will do, since results never depend on which
// box an entity flies in; a larger one only means fewer exact ticks.
//
// Near terrain, a box is grown from the cell, within the 3 x 3 x 3 sections around it, and kept in that
// section's page of a cache. A page is a byte per cell that names one of its 255 boxes. Pages have no
// keys: every box in the cache is true air wherever it lies, so a caller only asks whether the box
// holds what it needs, and two sections that share a page cost time, not truth.
import {
  add,
  along,
  axesOf,
  greatest,
  isInside,
  least,
  less,
  overlaps,
  splat,
  subtract,
  vector,
  withAxis,
  X,
  xOf,
  Y,
  yOf,
  Z,
  zero,
  zOf,
} from '../base/vector';
import { CACHE_PAGE_BYTES, CELL_BIAS, SECTION_CELLS, SECTION_SHIFT, SECTION_SIDE } from '../contract/terrain';
import { indexInSection, sectionStart } from './cells';
import { occupiedSlices } from './occupancy';
import { groundCell, isOccupied } from './sections';

/** How far a box in the open reaches from its cell. schedule/clear-box.ts relies on this bound. */
const OPEN_REACH_CELLS = 2048;

/** A box is eight uint16 cells: x, y, z and a spare of its low corner, then of its end. */
const BOX_BYTES = 16;
const BOXES_PER_PAGE = (CACHE_PAGE_BYTES - SECTION_CELLS) / BOX_BYTES;
/** Box 0 holds nothing, and its first spare counts the page's other boxes. */
const BOX_COUNT_OFFSET = SECTION_CELLS + 6;

let pages: usize = 0;
let pageMaskX = 0;
let pageMaskY = 0;
let pageMaskZ = 0;
let pageShiftY = 0;
let pageShiftZ = 0;

/** Outside these cells there is only the ground and the air above it. */
let builtLow: v128 = i32x4(0, 0, 0, 0);
let builtHigh: v128 = i32x4(0, 0, 0, 0);

/** The cells that the last successful search found. */
export let emptyLow: v128 = i32x4(0, 0, 0, 0);
export let emptyHigh: v128 = i32x4(0, 0, 0, 0);

/** `address` holds zeroed pages for 2^bits sections along each axis, after which they repeat. */
export function useCache(address: usize, bitsX: i32, bitsY: i32, bitsZ: i32): void {
  pages = address;
  pageMaskX = (1 << bitsX) - 1;
  pageMaskY = (1 << bitsY) - 1;
  pageMaskZ = (1 << bitsZ) - 1;
  pageShiftZ = bitsX;
  pageShiftY = bitsX + bitsZ;
}

/** In blocks from the origin, the high corner excluded. */
export function useBuiltBounds(x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): void {
  builtLow = add(vector(x0, y0, z0), splat(CELL_BIAS));
  builtHigh = add(vector(x1, y1, z1), splat(CELL_BIAS));
}

function pageAt(x: i32, y: i32, z: i32): usize {
  const index =
    ((x >> SECTION_SHIFT) & pageMaskX) |
    (((y >> SECTION_SHIFT) & pageMaskY) << pageShiftY) |
    (((z >> SECTION_SHIFT) & pageMaskZ) << pageShiftZ);
  return pages + index * CACHE_PAGE_BYTES;
}

function boxAddress(page: usize, box: i32): usize {
  return page + SECTION_CELLS + box * BOX_BYTES;
}

/** The address of the box last noted for a cell. It is air, but may be empty or lie elsewhere. */
export function cachedBox(x: i32, y: i32, z: i32): usize {
  const page = pageAt(x, y, z);
  return boxAddress(page, load<u8>(page + indexInSection(x, y, z)));
}

export function lowOfBox(box: usize): v128 {
  return v128.load16x4_u(box);
}

export function highOfBox(box: usize): v128 {
  return v128.load16x4_u(box, 8);
}

/** Moves both faces of the found box along `axis`, out to the first block or to the limits. */
function widen(axis: i32, limitLow: v128, limitHigh: v128): void {
  const from = along(limitLow, axis);
  const to = along(limitHigh, axis);
  const first = along(sectionStart(limitLow), axis);
  const slices = occupiedSlices(withAxis(emptyLow, axis, from), withAxis(emptyHigh, axis, to), axis, first);
  const beneath = (u64(1) << u64(along(emptyLow, axis) - first)) - 1;
  emptyLow = withAxis(emptyLow, axis, max(from, first + 64 - i32(clz(slices & beneath))));
  emptyHigh = withAxis(emptyHigh, axis, min(to, first + i32(ctz(slices & ~beneath))));
}

/** Growing all axes in rounds gives a stout box, where one axis at a time would give a needle. */
function growAround(cell: v128): void {
  const windowLow = subtract(sectionStart(cell), splat(SECTION_SIDE));
  const windowHigh = add(windowLow, splat(3 * SECTION_SIDE));
  emptyLow = cell;
  emptyHigh = add(cell, splat(1));
  for (let reach = 2; reach <= 2 * SECTION_SIDE; reach *= 4) {
    const limitLow = greatest(windowLow, subtract(cell, splat(reach)));
    const limitHigh = least(windowHigh, add(cell, splat(reach + 1)));
    widen(X, limitLow, limitHigh);
    widen(Z, limitLow, limitHigh);
    widen(Y, limitLow, limitHigh);
  }
}

/** Gives the box to those cells near `cell` that have none. A thin box is a poor gift, so goes less far. */
function shareBox(page: usize, box: i32, cell: v128): void {
  const size = subtract(emptyHigh, emptyLow);
  const reach = min(xOf(size), zOf(size));
  const start = sectionStart(cell);
  const low = subtract(greatest(greatest(emptyLow, start), subtract(cell, splat(reach))), start);
  const high = least(subtract(least(emptyHigh, add(cell, splat(reach + 1))), start), splat(SECTION_SIDE));
  const xs = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const inSpan = v128.and(i8x16.ge_s(xs, i8x16.splat(i8(xOf(low)))), i8x16.lt_s(xs, i8x16.splat(i8(xOf(high)))));
  const gift = v128.and(inSpan, i8x16.splat(i8(box)));
  for (let y = yOf(low); y < yOf(high); y++) {
    for (let z = zOf(low); z < zOf(high); z++) {
      const row = page + indexInSection(0, y, z);
      const boxes = v128.load(row);
      v128.store(row, v128.or(boxes, v128.and(gift, i8x16.eq(boxes, zero()))));
    }
  }
}

function remember(cell: v128): void {
  const page = pageAt(xOf(cell), yOf(cell), zOf(cell));
  if (load<u16>(page + BOX_COUNT_OFFSET) === BOXES_PER_PAGE - 1) memory.fill(page, 0, CACHE_PAGE_BYTES);
  const box = i32(load<u16>(page + BOX_COUNT_OFFSET)) + 1;
  store<u16>(page + BOX_COUNT_OFFSET, box);
  v128.store(boxAddress(page, box), i16x8.narrow_i32x4_u(emptyLow, emptyHigh));
  store<u8>(page + indexInSection(xOf(cell), yOf(cell), zOf(cell)), box);
  shareBox(page, box, cell);
}

/** Above the ground and beyond everything built, the air is known without looking. */
function findOpenAir(cell: v128): bool {
  const below = subtract(builtLow, cell);
  const distance = greatest(below, add(subtract(cell, builtHigh), splat(1)));
  if (axesOf(less(zero(), distance)) === 0 || yOf(cell) < groundCell) return false;
  const furthest = max(yOf(distance), max(xOf(distance), zOf(distance)));
  const axis = furthest === xOf(distance) ? X : furthest === zOf(distance) ? Z : Y;
  emptyLow = greatest(subtract(cell, splat(OPEN_REACH_CELLS)), vector(0, groundCell, 0));
  emptyHigh = least(add(cell, splat(OPEN_REACH_CELLS)), splat(2 * CELL_BIAS));
  if (along(below, axis) > 0) emptyHigh = withAxis(emptyHigh, axis, along(least(emptyHigh, builtLow), axis));
  else emptyLow = withAxis(emptyLow, axis, along(greatest(emptyLow, builtHigh), axis));
  return true;
}

/** Sets `emptyLow` and `emptyHigh` to a box of air that holds `cell`, unless the cell is occupied. */
export function findEmptyBox(cell: v128): bool {
  const box = cachedBox(xOf(cell), yOf(cell), zOf(cell));
  emptyLow = lowOfBox(box);
  emptyHigh = highOfBox(box);
  if (isInside(cell, add(cell, splat(1)), emptyLow, emptyHigh) || findOpenAir(cell)) return true;
  if (isOccupied(xOf(cell), yOf(cell), zOf(cell))) return false;
  growAround(cell);
  remember(cell);
  return true;
}

function pageOverlaps(page: usize, low: v128, high: v128): bool {
  for (let box = i32(load<u16>(page + BOX_COUNT_OFFSET)); box > 0; box--) {
    if (overlaps(low, high, lowOfBox(boxAddress(page, box)), highOfBox(boxAddress(page, box)))) return true;
  }
  return false;
}

/** Empties each page that has a box among the edited cells. */
export function forgetEmptyBoxes(low: v128, high: v128): void {
  const first = subtract(sectionStart(low), splat(SECTION_SIDE));
  const period = i32x4.shl(add(vector(pageMaskX, pageMaskY, pageMaskZ), splat(1)), SECTION_SHIFT);
  const end = least(add(high, splat(SECTION_SIDE)), add(first, period));
  for (let y = yOf(first); y < yOf(end); y += SECTION_SIDE) {
    for (let z = zOf(first); z < zOf(end); z += SECTION_SIDE) {
      for (let x = xOf(first); x < xOf(end); x += SECTION_SIDE) {
        const page = pageAt(x, y, z);
        if (pageOverlaps(page, low, high)) memory.fill(page, 0, CACHE_PAGE_BYTES);
      }
    }
  }
}
