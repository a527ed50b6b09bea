import { WHOLE } from '../abi/units';

/** `value * share / WHOLE`, rounded toward zero, so that a mirrored scene gives a mirrored result. */
export function scale(value: i32, share: i32): i32 {
  return i32((i64(value) * share) / WHOLE);
}

/** `value * share / WHOLE` rounded down, for a value whose plain product would pass 64 bits. */
export function scaleWide(value: u64, share: u32): u64 {
  const wholes = value / WHOLE;
  return wholes * share + ((value - wholes * WHOLE) * share) / WHOLE;
}

/** The square root, rounded down, by Newton's method. `guess` is any positive number near it. */
export function squareRoot(value: u64, guess: u64): u64 {
  if (value === 0) return 0;
  // One step from any guess lands at or above the root, and from there the steps fall to it. Two are nearly always
  // enough, and are taken with no branch.
  let root = (guess + value / guess) >> 1;
  root = min(root, (root + value / root) >> 1);
  while (root > 0xffffffff || root * root > value) root = (root + value / root) >> 1;
  return root;
}

/** Above zero if the fraction `distance / travel` is later than `time / timeTravel`, and zero if they are equal. */
export function lateness(distance: i32, travel: i32, time: i64, timeTravel: i64): i64 {
  return i64(distance) * timeTravel - time * travel;
}
