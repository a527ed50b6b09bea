// The broad phase against terrain: which collision boxes of blocks overlap an AABB.

import { NOTHING_THERE } from '../abi/rules';
import { BOX_BYTES, CellTrait, LOCAL_MASK, MaterialWord, SECTION_SIDE } from '../abi/terrain';
import { overlaps } from '../math/aabb';
import { add, splat, subtract, vector, xOf, yOf, zOf } from '../math/vector';
import { cellOf, cellsEnd, cellsOf, cornerOf, indexInSection, sharesSection } from './cells';
import { anyCellHas, rowWith, spanBits } from './occupancy';
import { materialOf, palette } from './palette';
import { blockIn, sectionAt, sectionHas } from './sections';

function visitBlock<Visitor>(visitor: Visitor, low: v128, high: v128, block: i32, corner: v128): void {
  let box = usize(materialOf(block, MaterialWord.Boxes));
  for (let left = materialOf(block, MaterialWord.BoxCount); left > 0; left--, box += BOX_BYTES) {
    const boxLow = add(corner, v128.load(box));
    const boxHigh = add(corner, v128.load(box, 16));
    if (overlaps(low, high, boxLow, boxHigh)) visitor.visit(boxLow, boxHigh, block, corner);
  }
}

/** Calls `visitor.visit` for each collision box that overlaps the AABB from `low` to `high`, by y, then z, then x. */
export function visitShapes<Visitor>(visitor: Visitor, low: v128, high: v128): void {
  const first = cellsOf(subtract(low, palette.overhangAbove));
  const end = cellsEnd(add(high, palette.overhangBelow));
  const ownFirstY = cellOf(yOf(low));
  // Most AABBs lie in one section, which is then looked up only once.
  const isInOneSection = sharesSection(first, subtract(end, splat(1)));
  let section = sectionAt(xOf(first), yOf(first), zOf(first));
  if (isInOneSection && !sectionHas(section, CellTrait.Solid)) return;
  for (let y = yOf(first); y < yOf(end); y++) {
    const trait = y < ownFirstY ? CellTrait.Overhanging : CellTrait.Solid;
    for (let z = zOf(first); z < zOf(end); z++) {
      for (let startX = xOf(first) & ~LOCAL_MASK; startX < xOf(end); startX += SECTION_SIDE) {
        if (!isInOneSection) section = sectionAt(startX, y, z);
        const rowIndex = indexInSection(0, y, z);
        const row = rowWith(section, trait, y, z);
        for (let cells = row & spanBits(xOf(first), xOf(end), startX); cells !== 0; cells &= cells - 1) {
          const block = blockIn(section, rowIndex + ctz(cells));
          visitBlock(visitor, low, high, block, cornerOf(vector(startX + ctz(cells), y, z)));
        }
      }
    }
  }
}

@unmanaged
class SlipperinessFinder {
  least: i32;

  visit(_low: v128, _high: v128, block: i32, _corner: v128): void {
    this.least = min(this.least, materialOf(block, MaterialWord.Slipperiness));
  }
}

const slipperinessFinder = changetype<SlipperinessFinder>(memory.data(offsetof<SlipperinessFinder>(), 16));

/** The least slipperiness of the blocks whose shapes overlap an AABB, or NOTHING_THERE. */
export function leastSlipperiness(low: v128, high: v128): i32 {
  slipperinessFinder.least = NOTHING_THERE;
  visitShapes(slipperinessFinder, low, high);
  return slipperinessFinder.least;
}

/** A quick test, from the bitmaps alone. */
export function mayOverlapShape(low: v128, high: v128): bool {
  return anyCellHas(
    CellTrait.Solid,
    cellsOf(subtract(low, palette.overhangAbove)),
    cellsEnd(add(high, palette.overhangBelow)),
  );
}

export function overlapsShape(low: v128, high: v128): bool {
  return mayOverlapShape(low, high) && leastSlipperiness(low, high) !== NOTHING_THERE;
}
