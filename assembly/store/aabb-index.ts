// A broad phase that finds which of many AABBs may touch a given one, whatever their sizes.
//
// Each axis of their common bounds is cut into slabs. A slab has two bit sets: the boxes that start no later, and the
// boxes that end no sooner. A box that touches the query is in both sets on all three axes, so a query is the AND of six
// sets. Slabs are wide where the boxes are spread over a large world, so each candidate's own box is tested too. They come
// once each and in order. Building the index anew is cheap enough to do in every tick.
//
// Its boxes have coarse coordinates, so that they may lie anywhere in the world. Queries are in units, within a frame.

import { clamped, touches } from '../math/aabb';
import {
  add,
  along,
  both,
  either,
  greatest,
  laneOf,
  least,
  less,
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
import { coarseOf } from './frame';
import { reallocate } from './host';
import { VECTOR_BYTES } from './lane';

const SLAB_BITS = 7;
const SLABS = 1 << SLAB_BITS;

/** Slabs of up to 2 to this power of coarse steps, which is 2.6 blocks, give few false candidates. */
const FINE_SLAB_SHIFT = 7;

/** The first of the three tables, one for each axis, of either kind of set. */
const STARTED = 0;
const UNENDED = 3;
const TABLES = 6;

function commonBits(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, offset: i32): v128 {
  const started = both(both(v128.load(a + offset), v128.load(b + offset)), v128.load(c + offset));
  return both(started, both(both(v128.load(d + offset), v128.load(e + offset)), v128.load(f + offset)));
}

function commonBitsOfLane(a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, lane: i32, offset: i32): i32 {
  const bits = commonBits(
    laneOf(a, lane),
    laneOf(b, lane),
    laneOf(c, lane),
    laneOf(d, lane),
    laneOf(e, lane),
    laneOf(f, lane),
    offset,
  );
  return i32(v128.any_true(bits)) << lane;
}

@unmanaged
export class AabbIndex {
  /** The bounds of all its boxes. */
  low: v128;
  high: v128;
  boxes: usize;
  stride: i32;
  count: i32;
  slabShift: i32;
  setBytes: i32;
  sets: usize;
  capacityBytes: i32;

  /** Each box is a low and a high corner, at the start of `stride` bytes. An index of no boxes must not be asked. */
  build(boxes: usize, stride: i32, count: i32): void {
    this.boxes = boxes;
    this.stride = stride;
    this.count = count;
    if (count === 0) return;
    this.measure(boxes, stride, count);
    this.setBytes = ((count + 127) >> 7) * VECTOR_BYTES;
    const bytes = TABLES * SLABS * this.setBytes;
    if (bytes > this.capacityBytes) this.sets = reallocate(this.sets, bytes, 0);
    else memory.fill(this.sets, 0, bytes);
    this.capacityBytes = max(this.capacityBytes, bytes);
    for (let index = 0; index < count; index++) {
      this.addToSets(this.setsAt(STARTED, v128.load(boxes + index * stride)), index);
      this.addToSets(this.setsAt(UNENDED, v128.load(boxes + index * stride, VECTOR_BYTES)), index);
    }
    for (let axis = X; axis <= Z; axis++) this.accumulate(axis);
  }

  /** Whether the bounds of all its boxes touch the one from `low` to `high`. */
  reaches(low: v128, high: v128): bool {
    return touches(coarseOf(low), coarseOf(high), this.low, this.high);
  }

  /** Calls `visitor.visit` with the number of each box that may touch the one from `low` to `high`. */
  visitNear<Visitor>(visitor: Visitor, low: v128, high: v128): void {
    if (!this.reaches(low, high)) return;
    const from = this.setsAt(STARTED, coarseOf(high));
    const to = this.setsAt(UNENDED, coarseOf(low));
    // A visitor may change the frame.
    const coarseLow = coarseOf(low);
    const coarseHigh = coarseOf(high);
    for (let offset = 0; offset < this.setBytes; offset += VECTOR_BYTES) {
      const common = commonBits(xOf(from), yOf(from), zOf(from), xOf(to), yOf(to), zOf(to), offset);
      for (let words = i32x4.bitmask(i32x4.ne(common, zero())); words !== 0; words &= words - 1) {
        for (let bits = laneOf(common, ctz(words)); bits !== 0; bits &= bits - 1) {
          const index = 8 * offset + 32 * ctz(words) + ctz(bits);
          if (this.boxTouches(index, coarseLow, coarseHigh)) visitor.visit(index);
        }
      }
    }
  }

  /** Whether any box may touch the one from `low` to `high`. */
  isNear(low: v128, high: v128): bool {
    return this.reaches(low, high) && this.anyTouches(coarseOf(low), coarseOf(high));
  }

  /** Those of the `lanes` whose boxes may touch any. The vectors hold one coarse coordinate of all four. */
  lanesNear(lanes: i32, lowX: v128, lowY: v128, lowZ: v128, highX: v128, highY: v128, highZ: v128): i32 {
    const beside = either(this.misses(X, lowX, highX), this.misses(Z, lowZ, highZ));
    const within = lanes & ~i32x4.bitmask(either(beside, this.misses(Y, lowY, highY)));
    // The bounds of one box are that box.
    if (within === 0 || this.count === 1) return within;
    const a = this.setsOfFour(STARTED, X, highX);
    const b = this.setsOfFour(STARTED, Y, highY);
    const c = this.setsOfFour(STARTED, Z, highZ);
    const d = this.setsOfFour(UNENDED, X, lowX);
    const e = this.setsOfFour(UNENDED, Y, lowY);
    const f = this.setsOfFour(UNENDED, Z, lowZ);
    let near = 0;
    for (let offset = 0; offset < this.setBytes; offset += VECTOR_BYTES) {
      near |= commonBitsOfLane(a, b, c, d, e, f, 0, offset) | commonBitsOfLane(a, b, c, d, e, f, 1, offset);
      near |= commonBitsOfLane(a, b, c, d, e, f, 2, offset) | commonBitsOfLane(a, b, c, d, e, f, 3, offset);
    }
    near &= within;
    if (this.slabShift <= FINE_SLAB_SHIFT) return near;
    for (let left = near; left !== 0; left &= left - 1) {
      const lane = ctz(left);
      const low = vector(laneOf(lowX, lane), laneOf(lowY, lane), laneOf(lowZ, lane));
      if (!this.anyTouches(low, vector(laneOf(highX, lane), laneOf(highY, lane), laneOf(highZ, lane))))
        near ^= 1 << lane;
    }
    return near;
  }

  private boxTouches(index: i32, low: v128, high: v128): bool {
    const box = this.boxes + index * this.stride;
    return touches(low, high, v128.load(box), v128.load(box, VECTOR_BYTES));
  }

  /** It takes coarse coordinates. */
  private anyTouches(low: v128, high: v128): bool {
    const from = this.setsAt(STARTED, high);
    const to = this.setsAt(UNENDED, low);
    for (let offset = 0; offset < this.setBytes; offset += VECTOR_BYTES) {
      const common = commonBits(xOf(from), yOf(from), zOf(from), xOf(to), yOf(to), zOf(to), offset);
      for (let words = i32x4.bitmask(i32x4.ne(common, zero())); words !== 0; words &= words - 1) {
        for (let bits = laneOf(common, ctz(words)); bits !== 0; bits &= bits - 1)
          if (this.boxTouches(8 * offset + 32 * ctz(words) + ctz(bits), low, high)) return true;
      }
    }
    return false;
  }

  private misses(axis: i32, lows: v128, highs: v128): v128 {
    return either(less(highs, splat(along(this.low, axis))), less(splat(along(this.high, axis)), lows));
  }

  private measure(boxes: usize, stride: i32, count: i32): void {
    this.low = v128.load(boxes);
    this.high = v128.load(boxes, VECTOR_BYTES);
    for (let index = 1; index < count; index++) {
      this.low = least(this.low, v128.load(boxes + index * stride));
      this.high = greatest(this.high, v128.load(boxes + index * stride, VECTOR_BYTES));
    }
    // Sizes may need all 32 bits.
    const size = subtract(this.high, this.low);
    this.slabShift = max(0, 32 - SLAB_BITS - clz(xOf(size) | yOf(size) | zOf(size)));
  }

  private setsIn(tables: v128, coordinates: v128, low: v128, high: v128): v128 {
    const slabs = i32x4.shr_u(subtract(clamped(coordinates, low, high), low), this.slabShift);
    return add(splat(i32(this.sets)), multiply(add(i32x4.shl(tables, SLAB_BITS), slabs), splat(this.setBytes)));
  }

  /** The addresses of a point's three sets of one kind. */
  private setsAt(kind: i32, point: v128): v128 {
    return this.setsIn(add(splat(kind), i32x4(0, 1, 2, 0)), point, this.low, this.high);
  }

  private setsOfFour(kind: i32, axis: i32, coordinates: v128): v128 {
    return this.setsIn(splat(kind + axis), coordinates, splat(along(this.low, axis)), splat(along(this.high, axis)));
  }

  private addToSets(sets: v128, index: i32): void {
    for (let axis = X; axis <= Z; axis++) {
      const byte = usize(along(sets, axis)) + (index >> 3);
      store<u8>(byte, i32(load<u8>(byte)) | (1 << (index & 7)));
    }
  }

  /** Passes each start on to the later slabs, and each end on to the earlier. */
  private accumulate(axis: i32): void {
    const tableBytes = SLABS * this.setBytes;
    const started = this.sets + (STARTED + axis) * tableBytes;
    const unendedLast = this.sets + (UNENDED + axis + 1) * tableBytes - VECTOR_BYTES;
    for (let at = this.setBytes; at < tableBytes; at += VECTOR_BYTES) {
      v128.store(started + at, either(v128.load(started + at), v128.load(started + at - this.setBytes)));
      v128.store(unendedLast - at, either(v128.load(unendedLast - at), v128.load(unendedLast - at + this.setBytes)));
    }
  }
}
