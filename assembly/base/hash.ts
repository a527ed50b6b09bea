// The hash of a world is the sum of its entities' hashes, so chunks and threads may add up in any order.
import { Column, FIRST_HASHED_COLUMN, LAST_HASHED_COLUMN, State } from '../contract/entity';
import { stored } from './store';

/** The first multiplier of Sebastiano Vigna's SplitMix64. */
const MIXER: u64 = (u64(0xbf58476d) << 32) | 0x1ce4e5b9;

function mix(bits: u64): u64 {
  const product = bits * MIXER;
  return product ^ (product >> 32);
}

export function hashSlots(firstSlot: i32, slotsEnd: i32): u64 {
  let sum: u64 = 0;
  for (let slot = firstSlot; slot < slotsEnd; slot++) {
    if (stored(slot, Column.State) === State.Vacant) continue;
    let hash = MIXER;
    for (let column = FIRST_HASHED_COLUMN; column <= LAST_HASHED_COLUMN; column++) {
      hash = mix(hash ^ u64(u32(stored(slot, column))));
    }
    sum += mix(hash);
  }
  return sum;
}
