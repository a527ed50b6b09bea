// The hash of a world is the sum of its entities' 64-bit hashes, so chunks and threads may be added up in any order.
// An entity's hash is made from a sum over its columns, each mixed with a key of its own. A column that holds 0 adds
// nothing, so a new field changes no hash while it has its default, and neither does the order of the columns.

import { Column, FIRST_STATE_COLUMN } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { NEVER_TICK } from '../abi/units';
import { add, both, equal, less, multiply, splat, subtract, unless, xOf, zero } from '../math/vector';
import { areDelayed, slotsFrom, statesBefore, storedFour } from './columns';

/** The multipliers of Chris Wellons's lowbias32. */
const LOW_MIXER = 0x7feb352d;
const HIGH_MIXER = i32(0x846ca68b);

function mix(bits: v128, mixer: i32): v128 {
  const product = multiply(bits, splat(mixer));
  return v128.xor(product, i32x4.shr_u(product, 15));
}

/** Stirs the bits of one number. */
export function mixed(bits: i32): i32 {
  return xOf(mix(mix(splat(bits), LOW_MIXER), HIGH_MIXER));
}

/** Lifetimes count as the ticks left, so that worlds at different ticks can compare entities. */
function lifetimesLeft(firstSlot: i32, tick: i32): v128 {
  const expiries = storedFour(firstSlot, Column.ExpiryTick);
  const countsDown = both(statesBefore(firstSlot, State.Waiting), less(expiries, splat(NEVER_TICK)));
  return both(statesBefore(firstSlot, State.Lost), subtract(expiries, both(countsDown, splat(tick))));
}

/** Of an entity's birth, only what is left of a delay counts. */
function delaysLeft(firstSlot: i32, tick: i32): v128 {
  return both(areDelayed(firstSlot), subtract(storedFour(firstSlot, Column.BirthTick), splat(tick)));
}

function hashedValues(firstSlot: i32, column: i32, tick: i32): v128 {
  if (column === Column.ExpiryTick) return lifetimesLeft(firstSlot, tick);
  return column === Column.BirthTick ? delaysLeft(firstSlot, tick) : storedFour(firstSlot, column);
}

/** `keys` has an int32 for each column. It is 0 for a column that the hash leaves out. */
export function hashSlots(firstSlot: i32, slotsEnd: i32, tick: i32, keys: usize): u64 {
  let sums = i64x2.splat(0);
  for (let slot = firstSlot & -LANES_PER_VECTOR; slot < slotsEnd; slot += LANES_PER_VECTOR) {
    let low = zero();
    let high = zero();
    for (let column = FIRST_STATE_COLUMN; column < Column.Count; column++) {
      const key = load<i32>(keys + column * 4);
      if (key === 0) continue;
      const values = hashedValues(slot, column, tick);
      if (!v128.any_true(values)) continue;
      const stirred = unless(mix(mix(v128.xor(values, splat(key)), LOW_MIXER), HIGH_MIXER), equal(values, zero()));
      low = add(low, stirred);
      high = add(high, mix(stirred, LOW_MIXER));
    }
    // Without this last mix, two entities could exchange a column's values and leave the world's sum as it is.
    high = mix(add(high, mix(low, HIGH_MIXER)), LOW_MIXER);
    low = mix(add(low, high), HIGH_MIXER);
    const isAsked = both(less(splat(firstSlot - 1), slotsFrom(slot)), less(slotsFrom(slot), splat(slotsEnd)));
    const counts = unless(isAsked, equal(storedFour(slot, Column.State), splat(State.Vacant)));
    low = both(low, counts);
    high = both(high, counts);
    sums = i64x2.add(
      sums,
      i64x2.add(v128.shuffle<u32>(low, high, 0, 4, 1, 5), v128.shuffle<u32>(low, high, 2, 6, 3, 7)),
    );
  }
  return i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
}

export function hashListed(slots: usize, count: i32, tick: i32, keys: usize): u64 {
  let sum: u64 = 0;
  for (let entry = slots; entry < slots + count * 4; entry += 4)
    sum += hashSlots(load<i32>(entry), load<i32>(entry) + 1, tick, keys);
  return sum;
}
