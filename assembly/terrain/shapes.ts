// The broad phase against terrain: which collision boxes of blocks overlap an AABB.

import { NOTHING_THERE } from '../abi/rules';
import { BOX_BYTES, CellTrait, MaterialWord } from '../abi/terrain';
import { overlaps } from '../math/aabb';
import { add, along, hasAxis, nonZeroAxes, subtract, vector, X, xOf, Y, yOf, Z, zOf } from '../math/vector';
import { cellOf, cellsEnd, cellsOf, cornerOf, indexInSection } from './cells';
import { anyCellHas, brickEnd, cellsInBrick } from './occupancy';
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

/** Calls `visitor.visit` for each collision box that overlaps the AABB from `low` to `high`. Blocks come in no fixed order. */
export function visitShapes<Visitor>(visitor: Visitor, low: v128, high: v128): void {
  const first = cellsOf(subtract(low, palette.overhangAbove));
  const end = cellsEnd(add(high, palette.overhangBelow));
  const ownFirstY = cellOf(yOf(low));
  for (let y = yOf(first); y < yOf(end); y = brickEnd(y, yOf(end))) {
    for (let z = zOf(first); z < zOf(end); z = brickEnd(z, zOf(end))) {
      for (let x = xOf(first); x < xOf(end); x = brickEnd(x, xOf(end))) {
        const section = sectionAt(x, y, z);
        if (!sectionHas(section, CellTrait.Solid)) continue;
        const width = brickEnd(x, xOf(end)) - x;
        const depth = brickEnd(z, zOf(end)) - z;
        let cells = cellsInBrick(section, CellTrait.Solid, x, y, z, width, brickEnd(y, yOf(end)) - y, depth);
        // Only a shape that overhangs can reach up from the layer below.
        cells &= u64.MAX_VALUE << u64(16 * (i32(y < ownFirstY) & i32(!sectionHas(section, CellTrait.Overhanging))));
        for (; cells !== 0; cells &= cells - 1) {
          const bit = i32(ctz(cells));
          const cellX = x + (bit & 3);
          const cellY = y + (bit >> 4);
          const cellZ = z + ((bit >> 2) & 3);
          const block = blockIn(section, indexInSection(cellX, cellY, cellZ));
          visitBlock(visitor, low, high, block, cornerOf(vector(cellX, cellY, cellZ)));
        }
      }
    }
  }
}

/** Whether a block comes before another in the game's order, which is by y, then z, then x. It settles ties. */
export function precedes(corner: v128, other: v128): bool {
  const differing = nonZeroAxes(v128.xor(corner, other));
  const axis = hasAxis(differing, Y) ? Y : hasAxis(differing, Z) ? Z : X;
  return along(corner, axis) < along(other, axis);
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
