// The hash of a world is the sum of its entities' 64-bit hashes, so chunks and threads may be added up in any order.
// An entity's hash is made from a sum over its columns, each mixed with a key of its own. A column that holds 0 adds
// nothing, so a new field changes no hash while it has its default, and neither does the order of the columns.

import { Column, FIRST_STATE_COLUMN } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { NEVER_TICK } from '../abi/units';
import { add, both, either, equal, less, multiply, splat, subtract, unless, xOf, zero } from '../math/vector';
import { areDelayed, cellAddress, slotsFrom, statesBefore, storedFour } from './columns';
import { VECTOR_BYTES } from './lane';

/** The multipliers of Chris Wellons's lowbias32. */
export const LOW_MIXER = 0x7feb352d;
export const HIGH_MIXER = i32(0x846ca68b);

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

function stir(values: v128, key: i32): v128 {
  return unless(mix(mix(v128.xor(values, splat(key)), LOW_MIXER), HIGH_MIXER), equal(values, zero()));
}

/** Slots are hashed in blocks, a column at a time. Each group of four has a low and a high sum here. */
const BLOCK_SLOTS = 256;
const SUM_BYTES = 8;
const SUMS = memory.data(BLOCK_SLOTS * SUM_BYTES, 16);

/** Whether every group of a block has the same values in a column as the first. Most columns are like that. */
function isUniform(start: i32, end: i32, column: i32): bool {
  if (column === Column.ExpiryTick || column === Column.BirthTick) return false;
  const first = storedFour(start, column);
  let differences = zero();
  for (let cell = cellAddress(start, column), last = cellAddress(end, column); cell < last; cell += VECTOR_BYTES)
    differences = either(differences, v128.xor(first, v128.load(cell)));
  return !v128.any_true(differences);
}

/** Hashes those of the slots from `start` up to `end` that are not before `firstSlot`. */
function hashBlock(start: i32, end: i32, firstSlot: i32, tick: i32, keys: usize): u64 {
  let sharedLow = zero();
  let sharedHigh = zero();
  for (let column = FIRST_STATE_COLUMN; column < Column.Count; column++) {
    const key = load<i32>(keys + column * 4);
    if (key === 0) continue;
    if (isUniform(start, end, column)) {
      if (!v128.any_true(storedFour(start, column))) continue;
      const stirred = stir(storedFour(start, column), key);
      sharedLow = add(sharedLow, stirred);
      sharedHigh = add(sharedHigh, mix(stirred, LOW_MIXER));
      continue;
    }
    for (let slot = start; slot < end; slot += LANES_PER_VECTOR) {
      const stirred = stir(hashedValues(slot, column, tick), key);
      const own = SUMS + (slot - start) * SUM_BYTES;
      v128.store(own, add(v128.load(own), stirred));
      v128.store(own, add(v128.load(own, VECTOR_BYTES), mix(stirred, LOW_MIXER)), VECTOR_BYTES);
    }
  }
  let sums = i64x2.splat(0);
  for (let slot = start; slot < end; slot += LANES_PER_VECTOR) {
    const own = SUMS + (slot - start) * SUM_BYTES;
    let low = add(sharedLow, v128.load(own));
    let high = add(sharedHigh, v128.load(own, VECTOR_BYTES));
    // The next block finds the sums empty.
    v128.store(own, zero());
    v128.store(own, zero(), VECTOR_BYTES);
    // Without this last mix, two entities could exchange a column's values and leave the world's sum as it is.
    high = mix(add(high, mix(low, HIGH_MIXER)), LOW_MIXER);
    low = mix(add(low, high), HIGH_MIXER);
    const isAsked = both(less(splat(firstSlot - 1), slotsFrom(slot)), less(slotsFrom(slot), splat(end)));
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

/** `keys` has an int32 for each column. It is 0 for a column that the hash leaves out. */
export function hashSlots(firstSlot: i32, slotsEnd: i32, tick: i32, keys: usize): u64 {
  let sum: u64 = 0;
  for (let start = firstSlot & -LANES_PER_VECTOR; start < slotsEnd; start += BLOCK_SLOTS)
    sum += hashBlock(start, min(start + BLOCK_SLOTS, slotsEnd), firstSlot, tick, keys);
  return sum;
}

export function hashListed(slots: usize, count: i32, tick: i32, keys: usize): u64 {
  let sum: u64 = 0;
  for (let entry = slots, end = slots + count * 4; entry < end; ) {
    // Neighbouring slots are hashed together.
    const firstSlot = load<i32>(entry);
    let slotsEnd = firstSlot;
    for (; entry < end && load<i32>(entry) === slotsEnd; entry += 4) slotsEnd++;
    sum += hashSlots(firstSlot, slotsEnd, tick, keys);
  }
  return sum;
}
