// How far the blocks let a box go.

import { AXES, type Axis, type Vector, ZERO } from '../../core/vector.js';
import { boxOf, type Entity } from './entity.js';
import {
  above,
  along,
  type Box,
  EPSILON,
  float,
  horizontalSquare,
  overlapsOn,
  shifted,
  stretched,
  sum,
} from './geometry.js';
import type { Level } from './level.js';

export function axisOrderOf(level: Level, [x, , z]: Vector): Axis[] {
  return level.rules.modernMove && Math.abs(x) < Math.abs(z) ? [1, 2, 0] : [1, 0, 2];
}

/** A shape that the box already overlaps does not stop it. */
function reachAlong(axis: Axis, box: Box, wanted: number, shapes: readonly Box[]): number {
  let reach = Math.abs(wanted);
  for (const shape of shapes) {
    const gap = wanted > 0 ? shape.low[axis] - box.high[axis] : box.low[axis] - shape.high[axis];
    const isInLine = AXES.every((other) => other === axis || overlapsOn(other, box, shape));
    if (isInLine && gap >= -EPSILON) reach = Math.min(reach, gap);
  }
  return Math.sign(wanted) * reach;
}

/** One axis at a time, each as far as it goes. */
function slide(level: Level, box: Box, wanted: Vector): Vector {
  const shapes = level.shapesIn(stretched(box, justPast(wanted)));
  let made = ZERO;
  for (const axis of axisOrderOf(level, wanted))
    made = sum(made, along(axis, reachAlong(axis, shifted(box, made), wanted[axis], shapes)));
  return made;
}

/** A little farther, so that even the shortest move finds the shape that it starts against. */
function justPast([x, y, z]: Vector): Vector {
  const past = (length: number) => length + 2 * EPSILON * Math.sign(length);
  return [past(x), past(y), past(z)];
}

const goesFarther = (move: Vector, other: Vector) => horizontalSquare(move) > horizontalSquare(other);

/** From where it lands, it tries the top of each shape within reach, and takes the lowest that gets it farther. */
function stepToTop(level: Level, box: Box, [x, y, z]: Vector, plain: Vector, stepHeight: number): Vector {
  const drop = y < 0 && plain[1] !== y ? plain[1] : 0;
  const base = shifted(box, [0, drop, 0]);
  const reach = stretched(stretched(base, [x, stepHeight, z]), [0, drop === plain[1] ? 0 : -1e-5, 0]);
  const step = level
    .shapesIn(reach)
    .map((shape) => shape.high[1] - base.low[1])
    .filter((height) => height >= 0 && height <= stepHeight)
    .sort((a, b) => a - b)
    .map((height) => slide(level, base, [x, height, z]))
    .find((each) => goesFarther(each, plain));
  return step ? above(step, drop) : plain;
}

/** It rises by the whole step, or only as far as a ceiling on its way allows, then goes across and comes down. */
function stepOver(level: Level, box: Box, [x, y, z]: Vector, plain: Vector, stepHeight: number): Vector {
  const headroom = slide(level, stretched(box, [x, 0, z]), [0, stepHeight, 0])[1];
  const [high, low] = [stepHeight, headroom].map((height) => slide(level, box, [x, height, z]));
  const step = goesFarther(low, high) ? low : high;
  return goesFarther(step, plain) ? sum(step, slide(level, shifted(box, step), [0, y - step[1], 0])) : plain;
}

/** The part of a wanted move that the entity can make, with a step up if that helps. */
export function collide(level: Level, entity: Entity, wanted: Vector): Vector {
  const box = boxOf(entity);
  const plain = slide(level, box, wanted);
  const isGrounded = entity.onGround || (wanted[1] < 0 && plain[1] !== wanted[1]);
  const isStopped = plain[0] !== wanted[0] || plain[2] !== wanted[2];
  if (entity.stepHeight === 0 || !isGrounded || !isStopped) return plain;
  return (level.rules.stepsToTops ? stepToTop : stepOver)(level, box, wanted, plain, float(entity.stepHeight));
}
