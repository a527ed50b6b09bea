// Boxes and cells, in blocks.

import { AXES, type Axis, lengthOf, perAxis, type Vector, ZERO } from '../../core/vector.js';

/** Rounds as the game does wherever it holds a number as a float32. */
export const float = Math.fround;

/** Faces that are closer than this touch, and do not overlap. */
export const EPSILON = 1e-7;

export interface Box {
  readonly low: Vector;
  readonly high: Vector;
}

export const sum = (a: Vector, b: Vector): Vector => perAxis((axis) => a[axis] + b[axis]);
export const product = (a: Vector, b: Vector): Vector => perAxis((axis) => a[axis] * b[axis]);
export const scaled = (vector: Vector, factor: number): Vector => perAxis((axis) => vector[axis] * factor);
export const along = (axis: Axis, length: number): Vector => perAxis((each) => (each === axis ? length : 0));
export const horizontalSquare = ([x, , z]: Vector): number => x * x + z * z;
export const cellOf = (point: Vector): Vector => perAxis((axis) => Math.floor(point[axis]));
export const above = (point: Vector, height = 1): Vector => sum(point, [0, height, 0]);

/** A vector shorter than 0.00001 has no direction. */
export function directionOf(vector: Vector): Vector {
  const length = lengthOf(vector);
  return length < 1e-5 ? ZERO : perAxis((axis) => vector[axis] / length);
}

export const shifted = ({ low, high }: Box, by: Vector): Box => ({ low: sum(low, by), high: sum(high, by) });

/** Moves each face outward. Faces that cross change places, as they do in the game. */
export function grown(box: Box, horizontal: number, vertical = horizontal): Box {
  const by: Vector = [horizontal, vertical, horizontal];
  const [a, b] = [sum(box.low, scaled(by, -1)), sum(box.high, by)];
  return { low: perAxis((axis) => Math.min(a[axis], b[axis])), high: perAxis((axis) => Math.max(a[axis], b[axis])) };
}

/** The least box that holds this one before and after a move. */
export function stretched({ low, high }: Box, move: Vector): Box {
  return {
    low: perAxis((axis) => low[axis] + Math.min(move[axis], 0)),
    high: perAxis((axis) => high[axis] + Math.max(move[axis], 0)),
  };
}

/** The level slice of a box's columns between two heights. */
export function slice({ low, high }: Box, bottom: number, top: number): Box {
  return { low: [low[0], bottom, low[2]], high: [high[0], top, high[2]] };
}

export function overlapsOn(axis: Axis, a: Box, b: Box): boolean {
  return a.low[axis] + EPSILON < b.high[axis] && b.low[axis] + EPSILON < a.high[axis];
}

export const overlaps = (a: Box, b: Box): boolean => AXES.every((axis) => overlapsOn(axis, a, b));

export function contains({ low, high }: Box, point: Vector): boolean {
  return AXES.every((axis) => low[axis] <= point[axis] && point[axis] < high[axis]);
}

/** The cells that a box reaches into, with x outermost and z innermost. */
export function cellsIn({ low, high }: Box): Vector[] {
  const cells: Vector[] = [];
  for (let x = Math.floor(low[0]); x < high[0]; x++)
    for (let y = Math.floor(low[1]); y < high[1]; y++)
      for (let z = Math.floor(low[2]); z < high[2]; z++) cells.push([x, y, z]);
  return cells;
}

/** The share of `move` after which a point enters the box, and through a face of which axis. It may be negative. */
export function entryOf(box: Box, from: Vector, move: Vector): { share: number; axis: Axis } | undefined {
  let entry = { share: -Infinity, axis: 0 as Axis };
  let exit = Infinity;
  for (const axis of AXES) {
    const [toLow, toHigh] = [box.low[axis] - from[axis], box.high[axis] - from[axis]];
    if (move[axis] === 0) {
      if (toLow > 0 || toHigh < 0) return undefined;
      continue;
    }
    const [near, far] = move[axis] > 0 ? [toLow, toHigh] : [toHigh, toLow];
    if (near / move[axis] > entry.share) entry = { share: near / move[axis], axis };
    exit = Math.min(exit, far / move[axis]);
  }
  return entry.share <= exit && entry.share < 1 && exit > 0 ? entry : undefined;
}
