// Random positions and velocities, drawn for four entities at a time. They equal `randomInteger` in src/core/random.ts.

import { LANES_PER_VECTOR } from '../abi/entity';
import { add, choose, laneOf, less, multiply, splat, vector } from '../math/vector';
import { setStoredFour, slotsFrom, storedFour } from '../store/columns';
import { HIGH_MIXER, LOW_MIXER } from '../store/hash';

const DOUBLE_BITS = 53;
/** Rounding a product of 64 bits to a double adds at most this. */
const MOST_ROUNDING = 1 << (63 - DOUBLE_BITS);

function shiftedIn(bits: v128, shift: i32): v128 {
  return v128.xor(bits, i32x4.shr_u(bits, shift));
}

function lowbias32(bits: v128): v128 {
  const first = multiply(shiftedIn(bits, 16), splat(LOW_MIXER));
  return shiftedIn(multiply(shiftedIn(first, 15), splat(HIGH_MIXER)), 16);
}

/** The high half of a product that has first been rounded to a double, as the host's is. */
function roundedHighHalf(bits: u32, choices: u32): i32 {
  const product = u64(bits) * u64(choices);
  return i32((product + (u64(MOST_ROUNDING) >> min<u64>(clz(product), 63))) >> 32);
}

/** Scales random bits to numbers below `choices`. */
function scaled(bits: v128, choices: i32): v128 {
  const first = i64x2.extmul_low_i32x4_u(bits, splat(choices));
  const second = i64x2.extmul_high_i32x4_u(bits, splat(choices));
  const mayCarry = i32x4.ge_u(v128.shuffle<u32>(first, second, 0, 2, 4, 6), splat(-MOST_ROUNDING));
  if (!v128.any_true(mayCarry)) return v128.shuffle<u32>(first, second, 1, 3, 5, 7);
  const three = vector(
    roundedHighHalf(laneOf(bits, 0), choices),
    roundedHighHalf(laneOf(bits, 1), choices),
    roundedHighHalf(laneOf(bits, 2), choices),
  );
  return i32x4.replace_lane(three, 3, roundedHighHalf(laneOf(bits, 3), choices));
}

/** Fills a column of a run of slots, whose ids rise from `firstId`, with numbers from `least` to `greatest`. */
export function drawColumn(
  column: i32,
  firstSlot: i32,
  slotsEnd: i32,
  firstId: i32,
  stream: i32,
  least: i32,
  greatest: i32,
): void {
  for (let slot = firstSlot; slot < slotsEnd; slot += LANES_PER_VECTOR) {
    const ids = slotsFrom(firstId + slot - firstSlot);
    const bits = lowbias32(add(lowbias32(v128.xor(ids, splat(stream))), splat(stream)));
    const drawn = add(splat(least), scaled(bits, greatest - least + 1));
    setStoredFour(slot, column, choose(less(slotsFrom(slot), splat(slotsEnd)), drawn, storedFour(slot, column)));
  }
}
