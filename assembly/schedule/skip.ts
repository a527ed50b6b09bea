// Without drag, flight is a polynomial in integers, so many ticks are as exact as one. This takes four
// entities at a time to the last tick before they would leave their clear boxes, found a bit at a time.
import { getFour, Scratch, setFour } from '../base/lane';
import {
  add,
  both,
  choose,
  least,
  magnitude,
  multiply,
  negative,
  splat,
  subtract,
  X,
  Y,
  Z,
  zero,
} from '../base/vector';
import { Column } from '../contract/entity';
import { lacksClearBox } from './clear-box';

/** A skip is below 2^6 ticks. At the speeds that a clear box allows, the sums below then fit 32 bits. */
const SKIP_BITS = 6;

function halve(values: v128): v128 {
  return i32x4.shr_s(values, 1);
}

/** For a steady move: the room ahead divided by the speed, by long division. */
function steadyTicks(aboveLow: v128, span: v128, move: v128): v128 {
  let room = choose(negative(move), aboveLow, subtract(span, aboveLow));
  let stride = i32x4.shl(magnitude(move), SKIP_BITS - 1);
  let refused = zero();
  for (let bit = 0; bit < SKIP_BITS; bit++) {
    const left = subtract(room, stride);
    refused = add(add(refused, refused), negative(left));
    room = i32x4.min_u(room, left);
    stride = i32x4.shr_u(stride, 1);
  }
  return add(refused, splat((1 << SKIP_BITS) - 1));
}

/**
 * For a move that changes each tick. A stride of n ticks must end in the box, and so must n/2 times its
 * first move, beyond which no apex within it can lie. Near an apex this may stop early, but never late.
 */
function curvedTicks(aboveLow: v128, span: v128, move: v128, acceleration: v128): v128 {
  // For a stride of n ticks: n·move, n·acceleration and n²·acceleration.
  let straight = i32x4.shl(move, SKIP_BITS - 1);
  let gain = i32x4.shl(acceleration, SKIP_BITS - 1);
  let square = i32x4.shl(gain, SKIP_BITS - 1);
  let ticks = zero();
  for (let bit = 0; bit < SKIP_BITS; bit++) {
    const distance = add(straight, halve(subtract(square, gain)));
    // As unsigned numbers, heights below the box are beyond its span too.
    const fits = i32x4.le_u(i32x4.max_u(add(aboveLow, distance), add(aboveLow, halve(straight))), span);
    aboveLow = add(aboveLow, both(fits, distance));
    ticks = subtract(add(ticks, ticks), fits);
    straight = halve(add(straight, both(fits, square)));
    gain = halve(gain);
    square = i32x4.shr_s(square, 2);
  }
  return ticks;
}

function nextMove(group: usize, axis: i32, acceleratesEarly: bool): v128 {
  const velocity = getFour(group, Column.VelocityX + axis);
  return acceleratesEarly ? add(velocity, getFour(group, Column.AccelerationX + axis)) : velocity;
}

function ticksInside(group: usize, axis: i32, acceleratesEarly: bool): v128 {
  const low = getFour(group, Column.ClearLowX + axis);
  const aboveLow = subtract(getFour(group, Column.X + axis), low);
  const span = subtract(getFour(group, Column.ClearHighX + axis), low);
  const move = nextMove(group, axis, acceleratesEarly);
  const acceleration = getFour(group, Column.AccelerationX + axis);
  return v128.any_true(acceleration)
    ? curvedTicks(aboveLow, span, move, acceleration)
    : steadyTicks(aboveLow, span, move);
}

function advance(group: usize, axis: i32, acceleratesEarly: bool, ticks: v128, pairs: v128): void {
  const acceleration = getFour(group, Column.AccelerationX + axis);
  const distance = add(multiply(ticks, nextMove(group, axis, acceleratesEarly)), multiply(pairs, acceleration));
  setFour(group, Column.X + axis, add(getFour(group, Column.X + axis), distance));
  setFour(group, Column.VelocityX + axis, add(getFour(group, Column.VelocityX + axis), multiply(ticks, acceleration)));
}

/** Leaves each entity at least the tick of this `round`. */
export function skip(group: usize, acceleratesEarly: bool, round: i32): void {
  const lastRounds = getFour(group, Scratch.LastRound);
  const level = least(ticksInside(group, X, acceleratesEarly), ticksInside(group, Z, acceleratesEarly));
  const inside = v128.andnot(least(level, ticksInside(group, Y, acceleratesEarly)), lacksClearBox(group));
  const ticks = least(inside, subtract(lastRounds, splat(round)));
  const pairs = i32x4.shr_u(subtract(multiply(ticks, ticks), ticks), 1);
  advance(group, X, acceleratesEarly, ticks, pairs);
  advance(group, Y, acceleratesEarly, ticks, pairs);
  advance(group, Z, acceleratesEarly, ticks, pairs);
  setFour(group, Scratch.LastRound, subtract(lastRounds, ticks));
}
