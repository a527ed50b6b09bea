// A cache of free boxes, found by cell. Each section has a page with up to 255 boxes, and a byte for each cell that
// names one of them. Pages have no keys, and far-apart sections may share one. That costs time but is never wrong:
// every box in the cache is truly free where it lies, so a caller only asks whether the box holds what it needs. A box
// counts within a frame, whose anchor is the spare fourth word of its high corner.
//
// Rules differ in what they must keep clear of, so there is one cache for each trait that a box may be free of.

import { FRAME_BLOCKS } from '../abi/frame';
import {
  BOX_BYTES,
  CELL_BIAS,
  CellTrait,
  LOCAL_MASK,
  SECTION_CELLS,
  SECTION_SHIFT,
  SECTION_SIDE,
} from '../abi/terrain';
import { isInside, overlaps } from '../math/aabb';
import {
  add,
  along,
  both,
  either,
  greatest,
  least,
  multiply,
  splat,
  subtract,
  vector,
  X,
  xOf,
  Y,
  yOf,
  Z,
  zero,
  zOf,
} from '../math/vector';
import { frame, framesOf, framesOn, useFrame } from '../store/frame';
import { reallocate } from '../store/host';
import { cellsEnd, cellsOf, indexInSection, sectionStart } from './cells';

/** A box lies within this many cells of the section whose page holds it. */
export const BOX_REACH_CELLS = SECTION_SIDE;

const BOXES_OFFSET = SECTION_CELLS;
const LAST_BOX = 255;
/** Box 0 holds nothing. The spare fourth word of its low corner counts the other boxes. */
const BOX_COUNT_OFFSET = BOXES_OFFSET + 12;
/** The extra cache line keeps the pages from evicting each other from a processor's cache. */
const PAGE_BYTES = BOXES_OFFSET + (LAST_BOX + 1) * BOX_BYTES + 64;

@unmanaged
class PageLayout {
  /** For each axis, the bits of a section's coordinate that choose the page, and where they go in its number. */
  masks: v128;
  shiftY: i32;
  shiftZ: i32;
  pageCount: i32;
}

const layout = changetype<PageLayout>(memory.data(offsetof<PageLayout>(), 16));
/** The address of each trait's pages. It is 0 until they are first needed. */
const CACHES = memory.data(CellTrait.Count * 4, 16);

/** Empties the caches. They will have pages for 2^bits sections along each axis, after which the pages repeat. */
export function useCache(bitsX: i32, bitsY: i32, bitsZ: i32): void {
  layout.masks = vector((1 << bitsX) - 1, (1 << bitsY) - 1, (1 << bitsZ) - 1);
  layout.shiftZ = bitsX;
  layout.shiftY = bitsX + bitsZ;
  layout.pageCount = 1 << (bitsX + bitsY + bitsZ);
  for (let trait = 0; trait < CellTrait.Count; trait++) allocateCache(trait, 0);
}

function allocateCache(trait: CellTrait, pageCount: i32): usize {
  const address = reallocate(load<usize>(CACHES + trait * 4), pageCount * PAGE_BYTES, 0);
  store<usize>(CACHES + trait * 4, address);
  return address;
}

export function cacheFor(trait: CellTrait): usize {
  return load<usize>(CACHES + trait * 4) || allocateCache(trait, layout.pageCount);
}

function pageDigits(cells: v128, axis: i32, shift: i32): v128 {
  return i32x4.shl(both(i32x4.shr_u(cells, SECTION_SHIFT), splat(along(layout.masks, axis))), shift);
}

/** The pages of four cells, in what `cacheFor` gives. */
export function pagesAt(cache: usize, x: v128, y: v128, z: v128, anchors: v128): v128 {
  if (v128.any_true(anchors)) {
    x = add(x, multiply(framesOn(X, anchors), splat(FRAME_BLOCKS)));
    z = add(z, multiply(framesOn(Z, anchors), splat(FRAME_BLOCKS)));
  }
  const numbers = either(either(pageDigits(x, X, 0), pageDigits(z, Z, layout.shiftZ)), pageDigits(y, Y, layout.shiftY));
  return add(splat(i32(cache)), multiply(numbers, splat(PAGE_BYTES)));
}

function pageAt(trait: CellTrait, cell: v128): usize {
  const digits = both(i32x4.shr_u(add(cell, frame.blocks), SECTION_SHIFT), layout.masks);
  return cacheFor(trait) + (xOf(digits) | (yOf(digits) << layout.shiftY) | (zOf(digits) << layout.shiftZ)) * PAGE_BYTES;
}

/** `indexInSection` for four cells. */
export function indicesInPage(x: v128, y: v128, z: v128): v128 {
  const row = either(i32x4.shl(both(y, splat(LOCAL_MASK)), SECTION_SHIFT), both(z, splat(LOCAL_MASK)));
  return either(i32x4.shl(row, SECTION_SHIFT), both(x, splat(LOCAL_MASK)));
}

function boxAt(page: usize, number: i32): usize {
  return page + BOXES_OFFSET + number * BOX_BYTES;
}

function lastBoxOf(page: usize): usize {
  return boxAt(page, load<i32>(page, BOX_COUNT_OFFSET));
}

/** The box that is noted for a cell. It is free, but it may be empty or lie elsewhere. */
export function notedBox(page: usize, index: i32): usize {
  return boxAt(page, load<u8>(page + index));
}

function anchorOfBox(box: usize): i32 {
  return load<i32>(box, BOX_BYTES - 4);
}

/** The same within the present frame. */
export function notedBoxAt(trait: CellTrait, cell: v128): usize {
  const box = notedBox(pageAt(trait, cell), indexInSection(xOf(cell), yOf(cell), zOf(cell)));
  return anchorOfBox(box) === frame.anchor ? box : boxAt(pageAt(trait, cell), 0);
}

export function lowOfBox(box: usize): v128 {
  return v128.load(box);
}

export function highOfBox(box: usize): v128 {
  return v128.load(box, 16);
}

/** A box that holds the AABB from `low` to `high`: the one noted for `cell`, or another of its page. Or 0. */
export function recall(trait: CellTrait, cell: v128, low: v128, high: v128): usize {
  const page = pageAt(trait, cell);
  const noted = notedBoxAt(trait, cell);
  if (isInside(low, high, lowOfBox(noted), highOfBox(noted))) return noted;
  for (let box = boxAt(page, 1), last = lastBoxOf(page); box <= last; box += BOX_BYTES) {
    if (isInside(low, high, lowOfBox(box), highOfBox(box)) && anchorOfBox(box) === frame.anchor) return box;
  }
  return 0;
}

/** Notes a box for those of a page's cells from `low` up to `high` that have none yet. */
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

/** Adds the free box from `low` to `high`, which these cells make, to the page of `cell`. A full page starts again. */
export function remember(trait: CellTrait, cell: v128, cellsLow: v128, cellsHigh: v128, low: v128, high: v128): void {
  const page = pageAt(trait, cell);
  if (load<i32>(page, BOX_COUNT_OFFSET) === LAST_BOX) memory.fill(page, 0, PAGE_BYTES);
  const number = load<i32>(page, BOX_COUNT_OFFSET) + 1;
  store<i32>(page, number, BOX_COUNT_OFFSET);
  v128.store(boxAt(page, number), low);
  v128.store(boxAt(page, number), i32x4.replace_lane(high, 3, frame.anchor), 16);
  const from = greatest(subtract(cellsLow, sectionStart(cell)), zero());
  const to = least(subtract(cellsHigh, sectionStart(cell)), splat(SECTION_SIDE));
  paint(page, from, to, number);
}

/** `first` and `end` are cells of the origin's frame, however far they lie outside it. */
function overlapsCells(box: usize, first: v128, end: v128): bool {
  const shift = multiply(framesOf(anchorOfBox(box)), splat(FRAME_BLOCKS));
  return overlaps(first, end, add(cellsOf(lowOfBox(box)), shift), add(cellsEnd(highOfBox(box)), shift));
}

function forgetIfOverlapping(page: usize, first: v128, end: v128): void {
  let box = lastBoxOf(page);
  while (box > boxAt(page, 0) && !overlapsCells(box, first, end)) box -= BOX_BYTES;
  if (box > boxAt(page, 0)) memory.fill(page, 0, PAGE_BYTES);
}

/** Empties each page that has a box which an edit reaches. It is in blocks from the origin, the high corner excluded. */
export function forgetBoxes(x0: i32, y0: i32, z0: i32, x1: i32, y1: i32, z1: i32): void {
  useFrame(0);
  // A shape may reach into the next cell.
  const low = add(vector(x0, y0, z0), splat(CELL_BIAS - 1));
  const high = add(vector(x1, y1, z1), splat(CELL_BIAS + 1));
  const first = subtract(sectionStart(low), splat(BOX_REACH_CELLS));
  const period = i32x4.shl(add(layout.masks, splat(1)), SECTION_SHIFT);
  const end = least(add(high, splat(BOX_REACH_CELLS)), add(first, period));
  for (let trait = 0; trait < CellTrait.Count; trait++) {
    if (load<usize>(CACHES + trait * 4) === 0) continue;
    for (let y = yOf(first); y < yOf(end); y += SECTION_SIDE) {
      for (let z = zOf(first); z < zOf(end); z += SECTION_SIDE) {
        for (let x = xOf(first); x < xOf(end); x += SECTION_SIDE)
          forgetIfOverlapping(pageAt(trait, vector(x, y, z)), low, high);
      }
    }
  }
}
