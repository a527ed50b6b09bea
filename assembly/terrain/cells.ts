// Cells are block coordinates shifted by CELL_BIAS. Never negative, they floor with a plain division.
import { add, multiply, splat, subtract, vector, xOf, yOf, zOf } from '../base/vector';
import { CELL_BIAS, SECTION_SHIFT, SECTION_SIDE } from '../contract/terrain';
import { UNITS_PER_BLOCK } from '../contract/units';

export const LOCAL_MASK = SECTION_SIDE - 1;

export function cellOf(units: i32): i32 {
  return i32(u32(units + CELL_BIAS * UNITS_PER_BLOCK) / u32(UNITS_PER_BLOCK));
}

export function cellsOf(point: v128): v128 {
  return vector(cellOf(xOf(point)), cellOf(yOf(point)), cellOf(zOf(point)));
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

export function indexInSection(x: i32, y: i32, z: i32): i32 {
  return ((((y & LOCAL_MASK) << SECTION_SHIFT) | (z & LOCAL_MASK)) << SECTION_SHIFT) | (x & LOCAL_MASK);
}
