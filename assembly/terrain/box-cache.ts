// Free boxes, which no block or shape reaches into, remembered by cell. Each section has a page of up to
// 255 boxes, and a byte per cell that names one of them. Pages have no keys. Every box in the cache is
// truly free wherever it lies, so a caller only asks whether the box holds what it needs, and two
// sections that share a page cost time, not truth.

import {
  add,
  both,
  either,
  greatest,
  isInside,
  least,
  multiply,
  overlaps,
  splat,
  subtract,
  vector,
  xOf,
  yOf,
  zero,
  zOf,
} from '../base/vector';
import {
  BOX_BYTES,
  CACHE_PAGE_BYTES,
  CELL_BIAS,
  LOCAL_MASK,
  SECTION_CELLS,
  SECTION_SHIFT,
  SECTION_SIDE,
} from '../contract/terrain';
import { cornerOf, indexInSection, sectionStart } from './cells';

/** A box lies within this many cells of the section whose page holds it. */
export const BOX_REACH_CELLS = SECTION_SIDE;

// A page: the byte for each cell, then the boxes, each two vectors in units.
const BOXES_OFFSET = SECTION_CELLS;
const LAST_BOX = 255;
/** Box 0 holds nothing, and the spare fourth word of its low corner counts the others. */
const BOX_COUNT_OFFSET = BOXES_OFFSET + 12;

let pages: usize = 0;
let pageMaskX = 0;
let pageMaskY = 0;
let pageMaskZ = 0;
let pageShiftY = 0;
let pageShiftZ = 0;

/** `address` holds zeroed pages for 2^bits sections along each axis, after which they repeat. */
export function useCache(address: usize, bitsX: i32, bitsY: i32, bitsZ: i32): void {
  pages = address;
  pageMaskX = (1 << bitsX) - 1;
  pageMaskY = (1 << bitsY) - 1;
  pageMaskZ = (1 << bitsZ) - 1;
  pageShiftZ = bitsX;
  pageShiftY = bitsX + bitsZ;
}

function pageDigits(cells: v128, mask: i32, shift: i32): v128 {
  return i32x4.shl(both(i32x4.shr_u(cells, SECTION_SHIFT), splat(mask)), shift);
}

/** The pages of four cells. */
export function pagesAt(x: v128, y: v128, z: v128): v128 {
  const level = either(pageDigits(x, pageMaskX, 0), pageDigits(z, pageMaskZ, pageShiftZ));
  return add(splat(i32(pages)), multiply(either(level, pageDigits(y, pageMaskY, pageShiftY)), splat(CACHE_PAGE_BYTES)));
}

export function pageAt(cell: v128): usize {
  return usize(xOf(pagesAt(splat(xOf(cell)), splat(yOf(cell)), splat(zOf(cell)))));
}

/** `indexInSection` for four cells. */
export function indicesInPage(x: v128, y: v128, z: v128): v128 {
  const row = either(i32x4.shl(both(y, splat(LOCAL_MASK)), SECTION_SHIFT), both(z, splat(LOCAL_MASK)));
  return either(i32x4.shl(row, SECTION_SHIFT), both(x, splat(LOCAL_MASK)));
}

function boxAt(page: usize, number: i32): usize {
  return page + BOXES_OFFSET + number * BOX_BYTES;
}

/** The box noted for a cell. It is free, but may be empty or lie elsewhere. */
export function notedBox(page: usize, index: i32): usize {
  return boxAt(page, load<u8>(page + index));
}

export function lowOfBox(box: usize): v128 {
  return v128.load(box);
}

export function highOfBox(box: usize): v128 {
  return v128.load(box, 16);
}

/** A box that holds the one from `low` to `high`: that noted for `cell`, or another of its page. Or 0. */
export function recall(cell: v128, low: v128, high: v128): usize {
  const page = pageAt(cell);
  const noted = notedBox(page, indexInSection(xOf(cell), yOf(cell), zOf(cell)));
  if (isInside(low, high, lowOfBox(noted), highOfBox(noted))) return noted;
  const last = boxAt(page, load<i32>(page, BOX_COUNT_OFFSET));
  for (let box = boxAt(page, 1); box <= last; box += BOX_BYTES) {
    if (isInside(low, high, lowOfBox(box), highOfBox(box))) return box;
  }
  return 0;
}

/** Notes a box for those of a page's cells from `low` up to `high` that have none. */
function paint(page: usize, low: v128, high: v128, number: i32): void {
  const xs = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const inSpan = both(i8x16.ge_s(xs, i8x16.splat(i8(xOf(low)))), i8x16.lt_s(xs, i8x16.splat(i8(xOf(high)))));
  const numbers = both(inSpan, i8x16.splat(i8(number)));
  for (let y = yOf(low); y < yOf(high); y++) {
    for (let z = zOf(low); z < zOf(high); z++) {
      const row = page + indexInSection(0, y, z);
      v128.store(row, either(v128.load(row), both(numbers, i8x16.eq(v128.load(row), zero()))));
    }
  }
}

/** Notes the free box from `low` to `high`, which these cells make, in the page of `cell`. A full page starts again. */
export function remember(cell: v128, cellsLow: v128, cellsHigh: v128, low: v128, high: v128): void {
  const page = pageAt(cell);
  if (load<i32>(page, BOX_COUNT_OFFSET) === LAST_BOX) memory.fill(page, 0, CACHE_PAGE_BYTES);
  const number = load<i32>(page, BOX_COUNT_OFFSET) + 1;
  store<i32>(page, number, BOX_COUNT_OFFSET);
  v128.store(boxAt(page, number), low);
  v128.store(boxAt(page, number), high, 16);
  const from = greatest(subtract(cellsLow, sectionStart(cell)), zero());
  const to = least(subtract(cellsHigh, sectionStart(cell)), splat(SECTION_SIDE));
  paint(page, from, to, number);
}

function pageOverlaps(page: usize, low: v128, high: v128): bool {
  for (let box = boxAt(page, load<i32>(page, BOX_COUNT_OFFSET)); box > boxAt(page, 0); box -= BOX_BYTES) {
    if (overlaps(low, high, lowOfBox(box), highOfBox(box))) return true;
  }
  return false;
}

/** Empties each page that has a box on which an edit bears: in blocks from the origin, the high corner excluded. */
export function forgetBoxes(x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): void {
  // A shape may reach into the next cell.
  const low = add(vector(x0, y0, z0), splat(CELL_BIAS - 1));
  const high = add(vector(x1, y1, z1), splat(CELL_BIAS + 1));
  const first = subtract(sectionStart(low), splat(BOX_REACH_CELLS));
  const period = i32x4.shl(add(vector(pageMaskX, pageMaskY, pageMaskZ), splat(1)), SECTION_SHIFT);
  const end = least(add(high, splat(BOX_REACH_CELLS)), add(first, period));
  for (let y = yOf(first); y < yOf(end); y += SECTION_SIDE) {
    for (let z = zOf(first); z < zOf(end); z += SECTION_SIDE) {
      for (let x = xOf(first); x < xOf(end); x += SECTION_SIDE) {
        const page = pageAt(vector(x, y, z));
        if (pageOverlaps(page, cornerOf(low), cornerOf(high))) memory.fill(page, 0, CACHE_PAGE_BYTES);
      }
    }
  }
}
