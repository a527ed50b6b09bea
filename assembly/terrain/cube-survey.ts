// Fills the window of cube-window.ts from the sections' bitmaps.

import { BITMAP_BYTES, CellTrait, LOCAL_MASK, SECTION_SIDE } from '../abi/terrain';
import { axesOf, greatest, least, less, subtract, vector, xOf, yOf, zero, zOf } from '../math/vector';
import { cellsEnd, cellsOf } from './cells';
import { isAmongCubes, LAYER_BITS, openWindow, WINDOW_HEIGHT, WINDOW_SIDE, windowBits } from './cube-window';
import { sectionAt } from './sections';

/** Four rows of a section's bitmap, moved so that the cell at `offset` from the section's corner has bit 0. */
function rowsFrom(section: usize, trait: CellTrait, y: i32, offset: v128): u64 {
  const firstRow = (y & LOCAL_MASK) * SECTION_SIDE + zOf(offset);
  return rotr<u64>(load<u64>(section + trait * BITMAP_BYTES + 2 * firstRow), xOf(offset));
}

/** Makes the cells that an AABB reaches into the window, if they fit it and are all plain. */
export function surveyCubes(low: v128, high: v128): void {
  if (isAmongCubes(low, high)) return;
  const first = cellsOf(low);
  const end = cellsEnd(high);
  const size = subtract(end, first);
  if (axesOf(less(vector(WINDOW_SIDE, WINDOW_HEIGHT, WINDOW_SIDE), size)) !== 0) return;
  let solid: u64 = 0;
  let unusual: u64 = 0;
  for (let z = zOf(first) & ~LOCAL_MASK; z < zOf(end); z += SECTION_SIDE) {
    for (let x = xOf(first) & ~LOCAL_MASK; x < xOf(end); x += SECTION_SIDE) {
      const offset = subtract(first, vector(x, yOf(first), z));
      const from = greatest(subtract(zero(), offset), zero());
      const inSection = windowBits(from, least(size, subtract(vector(SECTION_SIDE, 1, SECTION_SIDE), offset)));
      let section = sectionAt(x, yOf(first), z);
      for (let layer = 0; layer < yOf(size); layer++) {
        const y = yOf(first) + layer;
        if ((y & LOCAL_MASK) === 0) section = sectionAt(x, y, z);
        solid |= (rowsFrom(section, CellTrait.Solid, y, offset) & inSection) << (LAYER_BITS * layer);
        unusual |= rowsFrom(section, CellTrait.Unusual, y, offset) & inSection;
      }
    }
  }
  if (unusual === 0) openWindow(first, end, solid);
}
