// After free flight, this is the commonest tick of the swept rule. The entity leaves its clear box through one face, a
// block lies against that face, and the bounce stays inside the box. Nothing can be met sooner, and nothing at that
// time but across the same axis, so no sweep is needed. Anything else is left to move.ts, which this must equal.

import { Column } from '../../abi/columns.generated';
import { OnImpact, Report } from '../../abi/entity';
import { Answer } from '../../abi/rules';
import { CellTrait, MaterialWord } from '../../abi/terrain';
import { WHOLE } from '../../abi/units';
import { overlaps } from '../../math/aabb';
import { scale } from '../../math/integer';
import { add, along, splat, subtract, vector, withAxis, X, xOf, Y, yOf, Z, zOf } from '../../math/vector';
import { beginRecords, wants } from '../../report/records';
import {
  countBounce,
  get,
  getVector,
  highCornerOffset,
  isClearAt,
  lowCornerOffset,
  nextTickOf,
  Scratch,
  set,
} from '../../store/lane';
import { cellsOf, cornerOf, indexInSection, sharesSection } from '../../terrain/cells';
import { materialOf, palette } from '../../terrain/palette';
import { blockIn, cellHas, sectionAt, sectionHas } from '../../terrain/sections';
import { visitShapes } from '../../terrain/shapes';
import { hasDrag, keepsMoving, runEarlyStages, runLateStages } from '../flight';
import { reportImpact } from '../impact-event';
import { crossesSensor } from '../sensors/triggers';
import { findRebound, rebound } from './rebound';
import { restitutionOn } from './time-of-impact';

const NOT_SIMPLE = -1;

/** Finds the restitution on which all the shapes that it visits agree. */
@unmanaged
class RestitutionFinder {
  own: i32;
  least: i32;
  greatest: i32;

  visit(_low: v128, _high: v128, block: i32, _corner: v128): void {
    const restitution = block === palette.borderBlock ? NOT_SIMPLE : restitutionOn(block, this.own);
    this.least = min(this.least, restitution);
    this.greatest = max(this.greatest, restitution);
  }
}

const finder = changetype<RestitutionFinder>(memory.data(offsetof<RestitutionFinder>(), 16));

/** The restitution of all blocks that the entity touches at `position`, if they agree and are loaded. */
function commonRestitution(lane: usize, position: v128): i32 {
  finder.own = get(lane, Column.Restitution);
  finder.least = WHOLE;
  finder.greatest = 0;
  const low = add(position, lowCornerOffset(lane));
  visitShapes(finder, subtract(low, splat(1)), add(add(position, highCornerOffset(lane)), splat(1)));
  return finder.least === finder.greatest ? finder.least : NOT_SIMPLE;
}

/** The restitution of a bounce at `position`, if a block lies beyond the middle of the face that leads on `axis`. */
function restitutionAt(lane: usize, position: v128, axis: i32, goesBack: bool): i32 {
  const low = subtract(add(position, lowCornerOffset(lane)), splat(1));
  const high = add(position, highCornerOffset(lane));
  const middle = add(position, vector(0, get(lane, Column.Height) >> 1, 0));
  const point = withAxis(middle, axis, along(goesBack ? low : high, axis));
  const cell = cellsOf(point);
  const section = sectionAt(xOf(cell), yOf(cell), zOf(cell));
  const index = indexInSection(xOf(cell), yOf(cell), zOf(cell));
  if (!cellHas(section, index, CellTrait.Obstacle)) return NOT_SIMPLE;
  const block = blockIn(section, index);
  if (materialOf(block, MaterialWord.BoxCount) === 0) return NOT_SIMPLE;
  const box = usize(materialOf(block, MaterialWord.Boxes));
  const inCell = subtract(point, cornerOf(cell));
  if (!overlaps(inCell, add(inCell, splat(1)), v128.load(box), v128.load(box, 16))) return NOT_SIMPLE;
  // No other block needs a look, unless this section has a special one, or the face is near another section.
  const first = cellsOf(subtract(withAxis(low, axis, along(point, axis)), palette.overhangAbove));
  const last = cellsOf(add(withAxis(high, axis, along(point, axis)), palette.overhangBelow));
  const isOrdinary = sharesSection(first, last) && !sectionHas(section, CellTrait.Special);
  return isOrdinary ? get(lane, Column.Restitution) : commonRestitution(lane, position);
}

function moveOn(lane: usize, axis: i32): i32 {
  return get(lane, Scratch.MoveX + axis);
}

function withFriction(lane: usize, value: i32): i32 {
  return scale(value, WHOLE - get(lane, Column.BounceFriction));
}

/** How far the entity has gone on `axis` when it has gone `distance` toward the face across `faceAxis`. */
function doneOn(lane: usize, axis: i32, faceAxis: i32, distance: i32): i32 {
  return axis === faceAxis ? distance : i32((i64(moveOn(lane, axis)) * distance) / moveOn(lane, faceAxis));
}

function endOn(lane: usize, axis: i32, faceAxis: i32, done: i32): i32 {
  const rest = axis === faceAxis ? rebound.move : withFriction(lane, moveOn(lane, axis) - done);
  return get(lane, Column.X + axis) + done + rest;
}

function finishAxis(lane: usize, axis: i32, faceAxis: i32, end: i32): void {
  set(lane, Column.X + axis, end);
  set(lane, Column.VelocityX + axis, axis === faceAxis ? rebound.velocity : withFriction(lane, moveOn(lane, axis)));
}

/** A sensor stops an entity on the true line of its move, and reports it on the rounded segments. */
function meetsSensor(lane: usize, contact: v128, end: v128): bool {
  const start = getVector(lane, Column.X);
  return (
    crossesSensor(lane, start, getVector(lane, Scratch.MoveX)) ||
    crossesSensor(lane, start, subtract(contact, start)) ||
    crossesSensor(lane, contact, subtract(end, contact))
  );
}

export function bounceSimply(lane: usize, axis: i32): bool {
  const travel = moveOn(lane, axis);
  const touching = travel < 0 ? get(lane, Column.ClearLowX + axis) - 1 : get(lane, Column.ClearHighX + axis) + 1;
  const distance = touching - get(lane, Column.X + axis);
  if (distance === travel || get(lane, Column.OnImpact) !== OnImpact.Bounce) return false;
  const doneX = doneOn(lane, X, axis, distance);
  const doneY = doneOn(lane, Y, axis, distance);
  const doneZ = doneOn(lane, Z, axis, distance);
  const contact = vector(get(lane, Column.X) + doneX, get(lane, Column.Y) + doneY, get(lane, Column.Z) + doneZ);
  const restitution = restitutionAt(lane, contact, axis, travel < 0);
  if (restitution === NOT_SIMPLE) return false;

  const answer = findRebound(lane, axis, travel, travel - distance, restitution);
  if (answer !== Answer.Bounce || rebound.velocity === 0 || !keepsMoving(lane, axis, rebound.velocity)) return false;
  const endX = endOn(lane, X, axis, doneX);
  const endY = endOn(lane, Y, axis, doneY);
  const endZ = endOn(lane, Z, axis, doneZ);
  if (!isClearAt(lane, endX, endY, endZ)) return false;
  if (get(lane, Column.NearSensors) !== 0 && meetsSensor(lane, contact, vector(endX, endY, endZ))) return false;

  if (wants(lane, Report.Events)) {
    beginRecords(nextTickOf(lane));
    reportImpact(lane, contact, 1 << axis, getVector(lane, Scratch.MoveX), getVector(lane, Scratch.MoveX));
  }
  // The move already holds what the early stages do to the velocity, but not what drag does to the remainder.
  if (hasDrag(lane)) runEarlyStages(lane);
  finishAxis(lane, X, axis, endX);
  finishAxis(lane, Y, axis, endY);
  finishAxis(lane, Z, axis, endZ);
  set(lane, Column.RemainderX + axis, 0);
  countBounce(lane);
  runLateStages(lane);
  return true;
}
