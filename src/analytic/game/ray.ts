// A point's way through the blocks' shapes.

import { AXES, type Axis, dot, perAxis, type Vector } from '../../core/vector.js';
import { along, cellOf, contains, EPSILON, entryOf, scaled, sum } from './geometry.js';
import type { Level } from './level.js';

export interface Hit {
  readonly point: Vector;
  /** It points out of the face that was hit. */
  readonly normal: Vector;
}

/** The cells on the way, in order. At an edge it goes on in z first, then y, then x. */
function* cellsAlong(from: Vector, way: Vector): Generator<Vector> {
  const start = sum(from, scaled(way, -EPSILON));
  let cell = cellOf(start);
  for (;;) {
    yield cell;
    const exits = perAxis((axis) =>
      way[axis] === 0 ? Infinity : (cell[axis] + (way[axis] > 0 ? 1 : 0) - start[axis]) / way[axis],
    );
    const axis = exits.lastIndexOf(Math.min(...exits)) as Axis;
    if (exits[axis] > 1 + 2 * EPSILON) return;
    cell = sum(cell, along(axis, Math.sign(way[axis])));
  }
}

/** It tries only the shapes of the cells that it crosses, so it may pass through the top of a fence. */
export function castRay(level: Level, from: Vector, way: Vector): Hit | undefined {
  if (dot(way, way) < 1e-7) return undefined;
  const hitAt = (share: number, axis: Axis) => ({
    point: sum(from, scaled(way, share)),
    normal: along(axis, -Math.sign(way[axis])),
  });
  const longest = AXES.reduce((best, axis) => (Math.abs(way[axis]) > Math.abs(way[best]) ? axis : best));
  const hitFromInside = hitAt(0.001, longest);
  for (const cell of cellsAlong(from, way)) {
    const shapes = level.shapesOf(cell);
    if (shapes.some((shape) => contains(shape, hitFromInside.point))) return hitFromInside;
    const [first] = shapes
      .flatMap((shape) => entryOf(shape, from, way) ?? [])
      .filter(({ share }) => share > 0)
      .sort((a, b) => a.share - b.share);
    if (first) return hitAt(first.share, first.axis);
  }
  return undefined;
}
