// The palette as the swept rule sees it: each block is some boxes, a restitution and a slipperiness.
import { add, overlaps, subtract, vector, xOf, yOf, zOf } from '../base/vector';
import { NOTHING_THERE } from '../contract/rules';
import { AIR, BOX_BYTES, MaterialWord } from '../contract/terrain';
import { cellsEnd, cellsOf, cornerOf } from './cells';
import { isAllAir } from './occupancy';
import { blockAt } from './sections';

/** Above this many cells, asking the occupancy bits first is cheaper than reading each block. */
const FEW_CELLS = 27;

let materials: usize = 0;

/** How far any shape of the palette reaches out of its cell, as a fence does at the top. */
export let overhangBelow: v128 = i32x4(0, 0, 0, 0);
export let overhangAbove: v128 = i32x4(0, 0, 0, 0);

/** Of all blocks in the palette. */
export let greatestRestitution = 0;

/** The cube that stands for what is not loaded, if entities wait at its border. Otherwise air. */
export let borderBlock = 0;

/** `overhang` is laid out as a collision box, with both corners as distances outward. */
export function usePalette(address: usize, overhang: usize, restitution: i32, border: i32): void {
  materials = address;
  borderBlock = border;
  greatestRestitution = restitution;
  overhangBelow = v128.load(overhang);
  overhangAbove = v128.load(overhang, 16);
}

export function materialOf(block: i32, word: MaterialWord): i32 {
  return load<i32>(materials + (block * MaterialWord.Count + word) * 4);
}

/** The restitution of a swept entity's bounce off a block. */
export function restitutionOn(block: i32, own: i32): i32 {
  return min(
    max(own, materialOf(block, MaterialWord.LeastRestitution)),
    materialOf(block, MaterialWord.MostRestitution),
  );
}

/** The scoreboard rule knows nothing of slime or beds. It follows only a restitution that the user has set. */
export function userRestitutionOn(block: i32, own: i32): i32 {
  const least = materialOf(block, MaterialWord.LeastRestitution);
  return least === materialOf(block, MaterialWord.MostRestitution) ? least : own;
}

/**
 * Calls `Visitor`'s `visit` on every collision box that overlaps the box from `low` to `high`. The
 * visitor is a type, since a function value would need static data.
 */
export function visitShapes<Visitor>(low: v128, high: v128): void {
  const first = cellsOf(subtract(low, overhangAbove));
  const end = cellsEnd(add(high, overhangBelow));
  const size = subtract(end, first);
  if (xOf(size) * yOf(size) * zOf(size) > FEW_CELLS && isAllAir(first, end)) return;
  for (let y = yOf(first); y < yOf(end); y++) {
    for (let z = zOf(first); z < zOf(end); z++) {
      for (let x = xOf(first); x < xOf(end); x++) {
        const block = blockAt(x, y, z);
        if (block === AIR) continue;
        const corner = cornerOf(vector(x, y, z));
        let box = usize(materialOf(block, MaterialWord.Boxes));
        for (let left = materialOf(block, MaterialWord.BoxCount); left > 0; left--) {
          const boxLow = add(corner, v128.load(box));
          const boxHigh = add(corner, v128.load(box, 16));
          if (overlaps(low, high, boxLow, boxHigh)) changetype<Visitor>(0).visit(boxLow, boxHigh, block, corner);
          box += BOX_BYTES;
        }
      }
    }
  }
}

let slipperinessFound = 0;

@unmanaged
class SlipperinessFinder {
  visit(_low: v128, _high: v128, block: i32, _corner: v128): void {
    slipperinessFound = min(slipperinessFound, materialOf(block, MaterialWord.Slipperiness));
  }
}

/** Over all blocks whose shapes overlap a box, or NOTHING_THERE. */
export function leastSlipperiness(low: v128, high: v128): i32 {
  slipperinessFound = NOTHING_THERE;
  visitShapes<SlipperinessFinder>(low, high);
  return slipperinessFound;
}

export function overlapsShape(low: v128, high: v128): bool {
  return leastSlipperiness(low, high) !== NOTHING_THERE;
}
