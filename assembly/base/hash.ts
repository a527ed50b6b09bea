// The hash of a world is the sum of its entities' 64-bit hashes, so chunks and threads may add up in any
// order. Each is two 32-bit halves, which suits both SIMD and a shader.
import { Column, FIRST_HASHED_COLUMN, LANES_PER_VECTOR, LAST_HASHED_COLUMN, State } from '../contract/entity';
import { NEVER_TICK } from '../contract/units';
import { slotsFrom, statesBefore, storedFour } from './store';
import { add, both, less, multiply, splat, subtract, xOf } from './vector';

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
function ticksLeft(firstSlot: i32, tick: i32): v128 {
  const expiries = storedFour(firstSlot, Column.ExpiryTick);
  const countsDown = both(statesBefore(firstSlot, State.Waiting), less(expiries, splat(NEVER_TICK)));
  return both(statesBefore(firstSlot, State.Lost), subtract(expiries, both(countsDown, splat(tick))));
}

export function hashSlots(firstSlot: i32, slotsEnd: i32, tick: i32): u64 {
  let sums = i64x2.splat(0);
  for (let slot = firstSlot & -LANES_PER_VECTOR; slot < slotsEnd; slot += LANES_PER_VECTOR) {
    let low = splat(LOW_MIXER);
    let high = splat(HIGH_MIXER);
    for (let column = FIRST_HASHED_COLUMN; column <= LAST_HASHED_COLUMN; column++) {
      const values = column === Column.ExpiryTick ? ticksLeft(slot, tick) : storedFour(slot, column);
      low = mix(v128.xor(low, values), LOW_MIXER);
      high = mix(add(high, low), HIGH_MIXER);
    }
    low = mix(add(low, high), LOW_MIXER);
    const isAsked = both(less(splat(firstSlot - 1), slotsFrom(slot)), less(slotsFrom(slot), splat(slotsEnd)));
    const counts = both(isAsked, i32x4.ne(storedFour(slot, Column.State), splat(State.Vacant)));
    low = both(low, counts);
    high = both(high, counts);
    sums = i64x2.add(
      sums,
      i64x2.add(v128.shuffle<u32>(low, high, 0, 4, 1, 5), v128.shuffle<u32>(low, high, 2, 6, 3, 7)),
    );
  }
  return i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
}
