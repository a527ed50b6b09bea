// How much of an entity an explosion can see: the share of sample points in its box with a clear line to the centre.

import { Column } from '../abi/columns.generated';
import { UNITS_PER_BLOCK } from '../abi/units';
import { add, greatest, least, splat, subtract, vector } from '../math/vector';
import { bodyLow, get } from '../store/lane';
import { castRay } from '../terrain/ray';
import { overlapsShape } from '../terrain/shapes';

/** The game cuts a side of length L into 2L + 1 parts. This is that number, in units. */
function partsOf(length: i32): i32 {
  return 2 * length + UNITS_PER_BLOCK;
}

function sampleCountOf(length: i32): i32 {
  return partsOf(length) / UNITS_PER_BLOCK + 1;
}

function sampleAt(length: i32, index: i32): i32 {
  return i32((i64(length) * index * UNITS_PER_BLOCK) / partsOf(length));
}

/** The game takes half of the share that is left over at the high side, and then adds it as if it were in blocks. */
function shiftOf(length: i32): i32 {
  return i32((i64(partsOf(length) % UNITS_PER_BLOCK) * (UNITS_PER_BLOCK / 2)) / partsOf(length));
}

/** Returns `amount` times the entity's exposure. */
export function timesExposure(lane: usize, centre: v128, amount: i64): i64 {
  const width = 2 * get(lane, Column.HalfWidth);
  const height = get(lane, Column.Height);
  const across = sampleCountOf(width);
  const up = sampleCountOf(height);
  const first = add(bodyLow(lane), vector(shiftOf(width), 0, shiftOf(width)));
  const last = add(first, vector(sampleAt(width, across - 1), sampleAt(height, up - 1), sampleAt(width, across - 1)));
  // In the open, no ray is needed.
  if (!overlapsShape(least(first, centre), add(greatest(last, centre), splat(1)))) return amount;
  let clear = 0;
  for (let x = 0; x < across; x++) {
    for (let y = 0; y < up; y++) {
      for (let z = 0; z < across; z++) {
        const sample = add(first, vector(sampleAt(width, x), sampleAt(height, y), sampleAt(width, z)));
        clear += i32(!castRay(sample, subtract(centre, sample)));
      }
    }
  }
  return (amount * clear) / (across * up * across);
}
