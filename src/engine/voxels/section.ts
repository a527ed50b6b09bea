// Cubes of 16 blocks a side, and the numbers by which a grid knows their places.

import { LOCAL_MASK, SECTION_BIAS, SECTION_CELLS, SECTION_SHIFT, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import type { Vector } from '../../core/vector.js';

export interface Section {
  readonly blocks: Uint16Array;
  /** How many places show it. Only a section with one may be written. */
  uses: number;
  /** How often it has been made ready for writing, so that a copy can tell whether it is out of date. */
  writes?: number;
  /** Something besides the grid keeps it, so it may never be written again. */
  isFrozen?: boolean;
}

export const SECTION_SIZE: Vector = [SECTION_SIDE, SECTION_SIDE, SECTION_SIDE];

const SECTIONS_PER_AXIS = 2 * SECTION_BIAS;

export function keyOf(x: number, y: number, z: number): number {
  return ((y + SECTION_BIAS) * SECTIONS_PER_AXIS + z + SECTION_BIAS) * SECTIONS_PER_AXIS + x + SECTION_BIAS;
}

export function sectionOfKey(key: number): Vector {
  const row = Math.floor(key / SECTIONS_PER_AXIS);
  const y = Math.floor(row / SECTIONS_PER_AXIS);
  return [key - row * SECTIONS_PER_AXIS - SECTION_BIAS, y - SECTION_BIAS, row - y * SECTIONS_PER_AXIS - SECTION_BIAS];
}

export function indexOfCell(x: number, y: number, z: number): number {
  return ((((y & LOCAL_MASK) << SECTION_SHIFT) | (z & LOCAL_MASK)) << SECTION_SHIFT) | (x & LOCAL_MASK);
}

export function cellOfIndex(index: number): Vector {
  return [index & LOCAL_MASK, index >> (2 * SECTION_SHIFT), (index >> SECTION_SHIFT) & LOCAL_MASK];
}

/** A section that stands for many, and so is never written. It is `below` up to the height of `y` in a section. */
export function layered(below: number, y: number, above: number): Section {
  const blocks = new Uint16Array(SECTION_CELLS).fill(above).fill(below, 0, (y & LOCAL_MASK) * SECTION_SIDE ** 2);
  return { blocks, uses: Infinity };
}

/** The block that fills the whole section, if one does. */
export function soleBlockOf({ blocks }: Section): number | undefined {
  for (let cell = 1; cell < blocks.length; cell++) if (blocks[cell] !== blocks[0]) return undefined;
  return blocks[0];
}

export function haveSameBlocks(a: Uint16Array, b: Uint16Array): boolean {
  for (let cell = 0; cell < a.length; cell++) if (a[cell] !== b[cell]) return false;
  return a.length === b.length;
}
