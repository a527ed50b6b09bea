// Questions about whole boxes of cells. They are answered from a section's bitmaps, a layer of 256 cells at a time.

import { BITMAP_BYTES, CellTrait, LOCAL_MASK, SECTION_BLOCKS_OFFSET, SECTION_SIDE } from '../abi/terrain';
import { both, either, splat, subtract, unionOfEight, vector, X, xOf, Y, yOf, zero, zOf } from '../math/vector';
import { indexInSection, sharesSection } from './cells';
import { blockIn, sectionAt, sectionHas } from './sections';

const LAYER_BYTES = SECTION_SIDE * 2;

/** Of the 16 cells from `start` on, a bit for each that is from `low` up to `high`. */
export function spanBits(low: i32, high: i32, start: i32): i32 {
  return (1 << min(high - start, SECTION_SIDE)) - (1 << max(low - start, 0));
}

/** A bit for each cell of a section's row that has the trait. */
export function rowWith(section: usize, trait: CellTrait, y: i32, z: i32): i32 {
  return load<u16>(section + trait * BITMAP_BYTES + (indexInSection(0, y, z) >> 3));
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
  const last = subtract(high, splat(1));
  if (sharesSection(low, last)) {
    const section = sectionAt(xOf(low), yOf(low), zOf(low));
    if (!sectionHas(section, trait)) return false;
    // Most bodies are at most two cells deep, and so lie in two rows of each layer.
    if (u32(zOf(last) - zOf(low)) <= 1) {
      let cells = 0;
      for (let y = yOf(low); y < yOf(high); y++)
        cells |= rowWith(section, trait, y, zOf(low)) | rowWith(section, trait, y, zOf(last));
      return (cells & spanBits(xOf(low), xOf(high), xOf(low) & ~LOCAL_MASK)) !== 0;
    }
  }
  return slicesWith(trait, low, high, X, 0) !== 0;
}

/** Whether every cell of one layer, from `first` up to `end`, holds this block. */
export function isLayerOf(block: i32, first: v128, end: v128): bool {
  const blocks = i16x8.splat(i16(block));
  for (let startZ = zOf(first) & ~LOCAL_MASK; startZ < zOf(end); startZ += SECTION_SIDE) {
    for (let startX = xOf(first) & ~LOCAL_MASK; startX < xOf(end); startX += SECTION_SIDE) {
      const section = sectionAt(startX, yOf(first), startZ);
      const span = spanBits(xOf(first), xOf(end), startX);
      for (let z = max(startZ, zOf(first)); z < min(startZ + SECTION_SIDE, zOf(end)); z++) {
        const row = section + SECTION_BLOCKS_OFFSET + 2 * indexInSection(0, yOf(first), z);
        const same = i8x16.narrow_i16x8_s(i16x8.eq(v128.load(row), blocks), i16x8.eq(v128.load(row, 16), blocks));
        if (span & ~i8x16.bitmask(same)) return false;
      }
    }
  }
  return true;
}

/** Calls `visitor.visit(cell, block)` for each cell from `first` up to `end` that has the trait, by y, then z, then x. */
export function visitCells<Visitor>(visitor: Visitor, trait: CellTrait, first: v128, end: v128): void {
  for (let y = yOf(first); y < yOf(end); y++) {
    for (let z = zOf(first); z < zOf(end); z++) {
      for (let startX = xOf(first) & ~LOCAL_MASK; startX < xOf(end); startX += SECTION_SIDE) {
        const section = sectionAt(startX, y, z);
        const rowIndex = indexInSection(0, y, z);
        const row = rowWith(section, trait, y, z);
        for (let cells = row & spanBits(xOf(first), xOf(end), startX); cells !== 0; cells &= cells - 1)
          visitor.visit(vector(startX + ctz(cells), y, z), blockIn(section, rowIndex + ctz(cells)));
      }
    }
  }
}
