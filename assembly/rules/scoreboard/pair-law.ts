// The collision of two balls of equal mass, in sums and products that fit a score. src/tools/datapack has the same as commands.
//
// As for a block, the rule looks one tick ahead, and the bounce comes before the move. Every division rounds toward zero,
// so the two balls get exactly opposite changes, whichever of them asks.
//
// So that every number fits 32 bits, lengths count in steps of (reach + speed) / 10,000 + 1 units, where speed is the greatest
// component of the closing velocity. Results may be off by a few steps. Square roots round down, except the normal's length.

import { PAIR_STEPS, WHOLE } from '../../abi/units';
import { squareRoot } from '../../math/integer';
import { dot, isWithin, largest, multiply, partOf, splat, subtract } from '../../math/vector';

@unmanaged
export class Meeting {
  /** From the first centre to the second at the moment of touch, and how fast the first closes in. They count in steps. */
  normal: v128;
  closing: v128;
  stepUnits: i32;
}

export const meeting = changetype<Meeting>(memory.data(offsetof<Meeting>(), 16));

function rootOf(square: i64): i32 {
  return i32(squareRoot(square, PAIR_STEPS));
}

/** Whether two balls that are `apart` touch within the next tick while they approach. `reach` is the sum of their radii. */
export function findMeeting(apart: v128, closing: v128, reach: i32): bool {
  const span = reach + largest(closing);
  if (!isWithin(apart, span)) return false;
  const step = span / PAIR_STEPS + 1;
  const line = partOf(apart, 1, step);
  const move = partOf(closing, 1, step);
  const approach = dot(line, move);
  if (approach <= 0) return false;
  meeting.normal = line;
  meeting.closing = move;
  meeting.stepUnits = step;
  const excess = dot(line, line) - i64(reach / step) * (reach / step);
  if (excess <= 0) return true;
  // By Pythagoras, they touch this far before they are closest.
  const speed = rootOf(dot(move, move));
  const toClosest = approach / speed;
  const spare = toClosest * toClosest - excess;
  if (spare <= 0 || toClosest - rootOf(spare) > speed) return false;
  meeting.normal = subtract(line, partOf(move, toClosest - rootOf(spare), speed));
  return dot(meeting.normal, move) > 0;
}

/**
 * What the first ball of the last meeting loses of its velocity. A ball that meets several at once would gain energy from
 * their whole pushes, so each is divided by `sharing`: the greater of the two balls' numbers of meetings.
 */
export function lossOfMeeting(restitution: i32, sharing: i32): v128 {
  // The length is rounded up. Rounded down, a short normal would add energy, and the product below could pass 32 bits.
  const length = rootOf(dot(meeting.normal, meeting.normal) - 1) + 1;
  const closing = dot(meeting.normal, meeting.closing) / length;
  const size = (closing * ((WHOLE + restitution) / 2)) / WHOLE / sharing;
  return multiply(partOf(meeting.normal, size, length), splat(meeting.stepUnits));
}
