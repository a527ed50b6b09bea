// How far a launch is from its target. The kernel measures that in 32 bits and within one frame, so the host measures
// the long misses again.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { anchorOf } from '../../core/frames.js';
import { type Axis, difference, dot, lengthOf, type UnitBox, type Vector } from '../../core/vector.js';

/** The kernel sees at least this far beyond the frame that an entity is in, so a shorter miss is always exact. */
export const SURE_MISS_UNITS = 500 * UNITS_PER_BLOCK;

function gapOn(axis: Axis, first: UnitBox, second: UnitBox): number {
  return Math.max(0, first.low[axis] - second.high[axis], second.low[axis] - first.high[axis]);
}

/** The distance between two boxes in units, rounded down as the kernel does. */
export function gapBetween(first: UnitBox, second: UnitBox): number {
  const gaps: Vector = [gapOn(0, first, second), gapOn(1, first, second), gapOn(2, first, second)];
  const length = Math.sqrt(dot(gaps, gaps));
  const nearest = Math.round(length);
  if (Math.abs(length - nearest) > 0.01) return Math.floor(length);
  // So near a whole number, the rounding of the squares could decide.
  return BigInt(nearest) ** 2n > gaps.reduce((sum, gap) => sum + BigInt(gap) ** 2n, 0n) ? nearest - 1 : nearest;
}

/** Whether all that is in the box lies in one frame, and is near enough together for the kernel to measure. */
export function isMeasurable({ low, high }: UnitBox): boolean {
  return anchorOf(low[0], low[2]) === anchorOf(high[0], high[2]) && lengthOf(difference(high, low)) < 2 ** 31;
}
