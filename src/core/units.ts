import { UNITS_PER_BLOCK } from '../../assembly/abi/units.js';
import { perAxis, type Vector, ZERO } from './vector.js';

export const UNIT_DECIMALS = String(UNITS_PER_BLOCK).length - 1;

/** Moves the point in the digits as they are written. */
function scaledExactly(size: number, scale: number): number {
  const [digits, exponent] = size.toExponential().split('e');
  return Math.round(Number(`${digits}e${Number(exponent) + String(scale).length - 1}`));
}

/** The integer nearest to `value` times `scale`, which is a power of ten. Ties round away from zero. */
export function toFixedPoint(value: number, scale: number): number {
  const scaled = Math.abs(value) * scale;
  const whole = Math.floor(scaled);
  const fraction = scaled - whole;
  // So near a tie, the product's own rounding would decide.
  const isNearTie = Math.abs(fraction - 0.5) < Math.min(0.01, scaled * 1e-15);
  const size = isNearTie ? scaledExactly(Math.abs(value), scale) : whole + Number(fraction >= 0.5);
  return value < 0 ? 0 - size : size;
}

/** Rounds a number of blocks, or a coefficient, to the nearest unit. */
export function toUnits(blocks: number): number {
  const scaled = blocks * UNITS_PER_BLOCK;
  const nearest = Math.floor(scaled + 0.5);
  // Only a number near a tie needs care. Without that, this is small enough to be inlined into every caller.
  return Math.abs(scaled - nearest) < 0.49 ? nearest : toFixedPoint(blocks, UNITS_PER_BLOCK);
}

/** Converts units to blocks. The result is the double nearest to the exact decimal. */
export function toBlocks(units: number, originBlocks = 0): number {
  return (units + originBlocks * UNITS_PER_BLOCK) / UNITS_PER_BLOCK;
}

export function vectorToUnits(blocks: Vector, origin = ZERO): Vector {
  return [
    toUnits(blocks[0]) - origin[0] * UNITS_PER_BLOCK,
    toUnits(blocks[1]) - origin[1] * UNITS_PER_BLOCK,
    toUnits(blocks[2]) - origin[2] * UNITS_PER_BLOCK,
  ];
}

export function vectorToBlocks(units: Vector, origin = ZERO): Vector {
  return perAxis((axis) => toBlocks(units[axis], origin[axis]));
}
