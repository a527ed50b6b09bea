// Places anywhere in the world, as the kernel holds them: see assembly/abi/frame.ts. On the host they are whole numbers of
// units from the origin, which a double holds exactly.

import { COARSE_SHIFT, FRAME_BLOCKS } from '../../assembly/abi/frame.js';
import { MAX_POSITION_UNITS, UNITS_PER_BLOCK } from '../../assembly/abi/units.js';
import { type Axis, perAxis, type UnitBox, type Vector } from './vector.js';

export const FRAME_UNITS = FRAME_BLOCKS * UNITS_PER_BLOCK;
export const COARSE_STEP_UNITS = 1 << COARSE_SHIFT;

function frameOf(units: number): number {
  if (Math.abs(units) <= MAX_POSITION_UNITS) return 0;
  return Math.sign(units) * Math.ceil((Math.abs(units) - MAX_POSITION_UNITS) / FRAME_UNITS);
}

export function anchorOf(x: number, z: number): number {
  return (frameOf(z) << 16) | (frameOf(x) & 0xffff);
}

/** Where the middle of an anchor's frame is on one axis. A position in the store counts from there. */
export function middleOf(anchor: number, axis: Axis): number {
  return axis === 1 ? 0 : (axis === 0 ? (anchor << 16) >> 16 : anchor >> 16) * FRAME_UNITS;
}

/** It rounds down. */
export function coarseOf(units: number): number {
  return Math.floor(units / COARSE_STEP_UNITS);
}

/** The least box of coarse coordinates that holds one of units, as far as 32 bits reach. */
export function coarseBoxAround({ low, high }: UnitBox): UnitBox {
  const cut = (steps: number) => Math.max(-(2 ** 31), Math.min(steps, 2 ** 31 - 1));
  return { low: perAxis((axis) => cut(coarseOf(low[axis]))), high: perAxis((axis) => cut(coarseOf(high[axis]) + 1)) };
}

export function withinFrame(place: Vector, anchor: number): Vector {
  return perAxis((axis) => place[axis] - middleOf(anchor, axis));
}
