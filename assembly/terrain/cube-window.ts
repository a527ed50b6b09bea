// Most terrain is only air and plain cubes. Where the few cells around an entity hold nothing else, one 64-bit word says
// which of them are solid. The game's rule can then answer its many questions in a tick from that word, the window.

import { SECTION_SIDE } from '../abi/terrain';
import { isInside } from '../math/aabb';
import { add, splat, subtract, xOf, yOf, zero, zOf } from '../math/vector';
import { frame } from '../store/frame';
import { cellsEnd, cellsOf, cornerOf } from './cells';
import { palette } from './palette';

/** The window has at most this many cells on x and z, and on y. A cell's bit is x + 3 y + 16 z. */
export const WINDOW_SIDE = 3;
export const WINDOW_HEIGHT = 5;
export const LAYER_BITS = WINDOW_SIDE;
const ROW_BITS = SECTION_SIDE;
/** The first bit of each layer, and of each row. */
const LAYER_STARTS = 0b1001001001001;
const ROW_STARTS: u64 = 0x100010001;

@unmanaged
class CubeWindow {
  /** In units, within the frame of `anchor`. */
  low: v128;
  high: v128;
  firstCell: v128;
  solid: u64;
  anchor: i32;
}

const cubes = changetype<CubeWindow>(memory.data(offsetof<CubeWindow>(), 16));

/** The bits of the cells from `first` up to `end`, which count from the window's corner. */
export function windowBits(first: v128, end: v128): u64 {
  const layers = LAYER_STARTS & ((1 << (LAYER_BITS * yOf(end))) - (1 << (LAYER_BITS * yOf(first))));
  const rows = ROW_STARTS & ((u64(1) << (ROW_BITS * zOf(end))) - (u64(1) << (ROW_BITS * zOf(first))));
  return rows * (layers * ((1 << xOf(end)) - (1 << xOf(first))));
}

export function openWindow(first: v128, end: v128, solid: u64): void {
  cubes.low = cornerOf(first);
  cubes.high = cornerOf(end);
  cubes.firstCell = first;
  cubes.solid = solid;
  cubes.anchor = frame.anchor;
}

/** Call this whenever the terrain changes. */
export function closeWindow(): void {
  cubes.low = splat(1);
  cubes.high = zero();
}

/** Whether the window holds an AABB, which then reaches only into air and plain cubes. */
export function isAmongCubes(low: v128, high: v128): bool {
  return isInside(low, high, cubes.low, cubes.high) && cubes.anchor === frame.anchor;
}

/** The same, and no shape from outside the window reaches into the AABB either. */
export function meetsOnlyCubes(low: v128, high: v128): bool {
  return isAmongCubes(subtract(low, palette.overhangAbove), add(high, palette.overhangBelow));
}

/** For an AABB that the window holds. */
export function overlapsCube(low: v128, high: v128): bool {
  const cells = windowBits(subtract(cellsOf(low), cubes.firstCell), subtract(cellsEnd(high), cubes.firstCell));
  return (cubes.solid & cells) !== 0;
}
