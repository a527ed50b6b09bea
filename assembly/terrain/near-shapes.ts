// A move of the game's rule asks about the same few shapes up to a dozen times. So they are gathered once, in a list.

import { UNITS_PER_BLOCK } from '../abi/units';
import { isInside, overlaps } from '../math/aabb';
import { isWithin, subtract } from '../math/vector';
import { mayOverlapShape, visitShapes } from './shapes';

const MOST_SHAPES = 32;
/** No AABB is gathered that is longer than this on any axis, as the move may end long before it. */
const MOST_SPAN_UNITS = 4 * UNITS_PER_BLOCK;

/** A shape is its two corners and its block's corner. The spare word of that holds the block. */
const SHAPE_BYTES = 48;
const SHAPES = memory.data((MOST_SHAPES + 1) * SHAPE_BYTES, 16);

@unmanaged
class NearShapes {
  /** The list has every shape that overlaps this AABB. */
  low: v128;
  high: v128;
  count: i32;
  isValid: bool;

  visit(low: v128, high: v128, block: i32, corner: v128): void {
    const shape = SHAPES + min(this.count++, MOST_SHAPES) * SHAPE_BYTES;
    v128.store(shape, low);
    v128.store(shape, high, 16);
    v128.store(shape, corner, 32);
    store<i32>(shape, block, 44);
  }
}

const near = changetype<NearShapes>(memory.data(offsetof<NearShapes>(), 16));

/** Returns false if no shape overlaps the AABB. Call `forgetShapes` before the terrain or the frame changes. */
export function gatherShapes(low: v128, high: v128): bool {
  near.isValid = false;
  if (!isWithin(subtract(high, low), MOST_SPAN_UNITS)) return mayOverlapShape(low, high);
  near.low = low;
  near.high = high;
  near.count = 0;
  visitShapes(near, low, high);
  near.isValid = near.count <= MOST_SHAPES;
  return near.count > 0;
}

export function forgetShapes(): void {
  near.isValid = false;
}

/** This is `visitShapes`, from the list if that covers the AABB. */
export function visitNearShapes<Visitor>(visitor: Visitor, low: v128, high: v128): void {
  if (!near.isValid || !isInside(low, high, near.low, near.high)) {
    visitShapes(visitor, low, high);
    return;
  }
  for (let shape = SHAPES, end = SHAPES + near.count * SHAPE_BYTES; shape < end; shape += SHAPE_BYTES) {
    if (overlaps(low, high, v128.load(shape), v128.load(shape, 16)))
      visitor.visit(v128.load(shape), v128.load(shape, 16), load<i32>(shape, 44), v128.load(shape, 32));
  }
}
