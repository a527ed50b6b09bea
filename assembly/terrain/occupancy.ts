// Questions about whole boxes of cells. They are answered from a section's bitmaps, a layer of 256 cells at a time.

import { BITMAP_BYTES, CellTrait, LOCAL_MASK, SECTION_SIDE } from '../abi/terrain';
import { both, either, unionOfEight, vector, X, xOf, Y, yOf, zero, zOf } from '../math/vector';
import { indexInSection } from './cells';
import { blockIn, sectionAt, sectionHas } from './sections';

const LAYER_BYTES = SECTION_SIDE * 2;

/** Of the 16 cells from `start` on, a bit for each that is from `low` up to `high`. */
export function spanBits(low: i32, high: i32, start: i32): i32 {
  return (1 << min(high - start, SECTION_SIDE)) - (1 << max(low - start, 0));
}

/** Eight rows of a layer, with `xBits` in those that `zBits` names, and 0 in the others. */
function rowMask(xBits: i32, zBits: i32): v128 {
  const named = both(i16x8.splat(i16(zBits)), i16x8(1, 2, 4, 8, 16, 32, 64, 128));
  return both(i16x8.splat(i16(xBits)), i16x8.ne(named, zero()));
}

function slicesInBitmap(bitmap: usize, xBits: i32, yBits: i32, zBits: i32, axis: i32): i32 {
  const nearMask = rowMask(xBits, zBits);
  const farMask = rowMask(xBits, zBits >> 8);
  const end = 32 - clz(yBits);
  if (axis === Y) {
    let layers = 0;
    for (let y = ctz(yBits); y < end; y++) {
      const layer = bitmap + y * LAYER_BYTES;
      const rows = either(both(v128.load(layer), nearMask), both(v128.load(layer, 16), farMask));
      layers |= i32(v128.any_true(rows)) << y;
    }
    return layers;
  }
  let near = zero();
  let far = zero();
  for (let y = ctz(yBits); y < end; y++) {
    near = either(near, v128.load(bitmap + y * LAYER_BYTES));
    far = either(far, v128.load(bitmap + y * LAYER_BYTES, 16));
  }
  near = both(near, nearMask);
  far = both(far, farMask);
  if (axis === X) return unionOfEight(either(near, far));
  return i16x8.bitmask(i16x8.ne(near, zero())) | (i16x8.bitmask(i16x8.ne(far, zero())) << 8);
}

/**
 * Cuts the cells from `low` up to `high` into slices across `axis`, and sets a bit for each slice in which some cell
 * has the trait. A slice's bit is its coordinate less `firstSlice`, modulo 64. `firstSlice` is the start of a section.
 */
export function slicesWith(trait: CellTrait, low: v128, high: v128, axis: i32, firstSlice: i32): u64 {
  let slices: u64 = 0;
  for (let y = yOf(low) & ~LOCAL_MASK; y < yOf(high); y += SECTION_SIDE) {
    const yBits = spanBits(yOf(low), yOf(high), y);
    for (let z = zOf(low) & ~LOCAL_MASK; z < zOf(high); z += SECTION_SIDE) {
      const zBits = spanBits(zOf(low), zOf(high), z);
      for (let x = xOf(low) & ~LOCAL_MASK; x < xOf(high); x += SECTION_SIDE) {
        const section = sectionAt(x, y, z);
        if (!sectionHas(section, trait)) continue;
        const xBits = spanBits(xOf(low), xOf(high), x);
        const bits = slicesInBitmap(section + trait * BITMAP_BYTES, xBits, yBits, zBits, axis);
        slices |= u64(bits) << u64((axis === X ? x : axis === Y ? y : z) - firstSlice);
      }
    }
  }
  return slices;
}

export function anyCellHas(trait: CellTrait, low: v128, high: v128): bool {
  return slicesWith(trait, low, high, X, 0) !== 0;
}

/** Calls `visitor.visit(cell, block)` for each cell from `first` up to `end` that has the trait, by y, then z, then x. */
export function visitCells<Visitor>(visitor: Visitor, trait: CellTrait, first: v128, end: v128): void {
  for (let y = yOf(first); y < yOf(end); y++) {
    for (let z = zOf(first); z < zOf(end); z++) {
      for (let startX = xOf(first) & ~LOCAL_MASK; startX < xOf(end); startX += SECTION_SIDE) {
        const section = sectionAt(startX, y, z);
        const rowIndex = indexInSection(0, y, z);
        const row = i32(load<u16>(section + trait * BITMAP_BYTES + (rowIndex >> 3)));
        for (let cells = row & spanBits(xOf(first), xOf(end), startX); cells !== 0; cells &= cells - 1)
          visitor.visit(vector(startX + ctz(cells), y, z), blockIn(section, rowIndex + ctz(cells)));
      }
    }
  }
}
