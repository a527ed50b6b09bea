// A cell's coordinates are those of its block plus CELL_BIAS. They are never negative, so a plain division floors them.

import { CELL_BIAS, LOCAL_MASK, SECTION_SHIFT } from '../abi/terrain';
import { UNITS_PER_BLOCK } from '../abi/units';
import { add, multiply, nonZeroAxes, splat, subtract } from '../math/vector';

/** UNITS_PER_BLOCK is 2^5 times 3125, and this reciprocal of 3125 is exact for dividends below 2^27. */
const BLOCK_TWOS = 5;
const RECIPROCAL_BITS = 39;
const RECIPROCAL = i32((i64(1) << RECIPROCAL_BITS) / (UNITS_PER_BLOCK >> BLOCK_TWOS) + 1);

export function cellOf(units: i32): i32 {
  return i32(u32(units + CELL_BIAS * UNITS_PER_BLOCK) / u32(UNITS_PER_BLOCK));
}

/** `cellOf` in all four lanes. Vectors have no division, so this multiplies by the reciprocal. */
export function cellsOf(units: v128): v128 {
  const dividend = i32x4.shr_u(add(units, splat(CELL_BIAS * UNITS_PER_BLOCK)), BLOCK_TWOS);
  const near = i64x2.extmul_low_i32x4_u(dividend, splat(RECIPROCAL));
  const far = i64x2.extmul_high_i32x4_u(dividend, splat(RECIPROCAL));
  return i32x4.shr_u(v128.shuffle<i32>(near, far, 1, 3, 5, 7), RECIPROCAL_BITS - 32);
}

/** The cell after the last one that a box ending at `high` reaches into. */
export function cellsEnd(high: v128): v128 {
  return add(cellsOf(subtract(high, splat(1))), splat(1));
}

/** The low corner of a cell, in units. */
export function cornerOf(cell: v128): v128 {
  return multiply(subtract(cell, splat(CELL_BIAS)), splat(UNITS_PER_BLOCK));
}

export function sectionStart(cell: v128): v128 {
  return v128.andnot(cell, splat(LOCAL_MASK));
}

export function sharesSection(cell: v128, other: v128): bool {
  return nonZeroAxes(sectionStart(v128.xor(cell, other))) === 0;
}

export function indexInSection(x: i32, y: i32, z: i32): i32 {
  return ((((y & LOCAL_MASK) << SECTION_SHIFT) | (z & LOCAL_MASK)) << SECTION_SHIFT) | (x & LOCAL_MASK);
}
