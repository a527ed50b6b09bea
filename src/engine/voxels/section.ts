// Cubes of 16 blocks a side, and the numbers by which a grid knows their places.

import {
  KEY_BIAS,
  KEY_BITS_PER_AXIS,
  LOCAL_MASK,
  SECTION_BIAS,
  SECTION_CELLS,
  SECTION_SHIFT,
  SECTION_SIDE,
} from '../../../assembly/abi/terrain.js';
import { mix } from '../../core/random.js';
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

// A key has 56 bits, which is more than a whole double holds. So it is the double that has those bits, under an exponent's
// leading 1. Such doubles are in the order of y, then z, then x.
const keyAsDouble = new Float64Array(1);
const keyHalves = new Uint32Array(keyAsDouble.buffer);
const LEADING_BIT = 1 << 30;
const AXIS_MASK = (1 << KEY_BITS_PER_AXIS) - 1;
const Z_LOW_BITS = 32 - KEY_BITS_PER_AXIS;
const Y_SHIFT = KEY_BITS_PER_AXIS - Z_LOW_BITS;

export function keyOf(x: number, y: number, z: number): number {
  keyHalves[0] = ((z + KEY_BIAS) << KEY_BITS_PER_AXIS) | (x + KEY_BIAS);
  keyHalves[1] = LEADING_BIT | ((y + SECTION_BIAS) << Y_SHIFT) | ((z + KEY_BIAS) >> Z_LOW_BITS);
  return keyAsDouble[0];
}

export function sectionOfKey(key: number): Vector {
  keyAsDouble[0] = key;
  const [low, high] = keyHalves;
  const z = ((high << Z_LOW_BITS) | (low >>> KEY_BITS_PER_AXIS)) & AXIS_MASK;
  return [(low & AXIS_MASK) - KEY_BIAS, ((high ^ LEADING_BIT) >> Y_SHIFT) - SECTION_BIAS, z - KEY_BIAS];
}

/** Spreads keys evenly over 32 bits. */
export function hashOfKey(key: number): number {
  keyAsDouble[0] = key;
  return mix(mix(keyHalves[0]) + keyHalves[1]);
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
