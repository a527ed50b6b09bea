// After free flight, this is the commonest tick of the swept rule. The entity leaves its clear box through one face, a
// block lies against that face, and the bounce stays inside the box. Nothing can be met sooner, and nothing at that
// time but across the same axis, so no sweep is needed. Anything else is left to move.ts, which this must equal.

import { Column } from '../../abi/columns.generated';
import { OnImpact } from '../../abi/entity';
import { Answer } from '../../abi/rules';
import { AIR, CellTrait, MaterialWord } from '../../abi/terrain';
import { WHOLE } from '../../abi/units';
import { overlaps } from '../../math/aabb';
import { scale } from '../../math/integer';
import { add, choose, lanesIn, splat, subtract, vector, X, Y, Z } from '../../math/vector';
import { beginRecords, wantsImpact } from '../../report/records';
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
import { cellOf, cellsOf, cornerOf, indexInSection, sharesSection } from '../../terrain/cells';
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

function moveOn(lane: usize, axis: i32): i32 {
  return get(lane, Scratch.MoveX + axis);
}

function withFriction(lane: usize, value: i32): i32 {
  return scale(value, WHOLE - get(lane, Column.BounceFriction));
}

/** Notes where the entity is on `axis` once it has gone `distance` toward the face across `faceAxis`. */
function findContactOn(lane: usize, axis: i32, faceAxis: i32, distance: i32): i32 {
  const done = axis === faceAxis ? distance : i32((i64(moveOn(lane, axis)) * distance) / moveOn(lane, faceAxis));
  set(lane, Scratch.ContactX + axis, get(lane, Column.X + axis) + done);
  return get(lane, Column.X + axis) + done;
}

/** From the entity's position to the point just beyond the middle of the face that leads across `faceAxis`. */
function probeOffset(lane: usize, axis: i32, faceAxis: i32): i32 {
  if (axis !== faceAxis) return axis === Y ? get(lane, Column.Height) >> 1 : 0;
  const below = axis === Y ? 0 : get(lane, Column.HalfWidth);
  return select<i32>(-below - 1, get(lane, axis === Y ? Column.Height : Column.HalfWidth), moveOn(lane, axis) < 0);
}

/** Looks up the block beyond the middle of the leading face. It takes no branch, so the lookups of many entities overlap. */
export function probeBounce(lane: usize, axis: i32): void {
  const face = select<i32>(
    get(lane, Column.ClearLowX + axis) - 1,
    get(lane, Column.ClearHighX + axis) + 1,
    moveOn(lane, axis) < 0,
  );
  const distance = face - get(lane, Column.X + axis);
  const x = cellOf(findContactOn(lane, X, axis, distance) + probeOffset(lane, X, axis));
  const y = cellOf(findContactOn(lane, Y, axis, distance) + probeOffset(lane, Y, axis));
  const z = cellOf(findContactOn(lane, Z, axis, distance) + probeOffset(lane, Z, axis));
  const section = sectionAt(x, y, z);
  const index = indexInSection(x, y, z);
  set(lane, Scratch.FaceBlock, select<i32>(blockIn(section, index), AIR, cellHas(section, index, CellTrait.Solid)));
  set(lane, Scratch.HasOddNeighbours, i32(sectionHas(section, CellTrait.Special)));
}

/** The restitution of a bounce at `contact`, if the first shape of the probed block lies against the middle of the face. */
function restitutionAt(lane: usize, contact: v128, axis: i32): i32 {
  const block = get(lane, Scratch.FaceBlock);
  if (block === AIR) return NOT_SIMPLE;
  const point = add(
    contact,
    vector(probeOffset(lane, X, axis), probeOffset(lane, Y, axis), probeOffset(lane, Z, axis)),
  );
  const box = usize(materialOf(block, MaterialWord.Boxes));
  const inCell = subtract(point, cornerOf(cellsOf(point)));
  if (!overlaps(inCell, add(inCell, splat(1)), v128.load(box), v128.load(box, 16))) return NOT_SIMPLE;
  // No other block needs a look, unless this section has a special one, or the face is near another section.
  const across = lanesIn(1 << axis);
  const low = choose(across, point, subtract(add(contact, lowCornerOffset(lane)), splat(1)));
  const high = choose(across, point, add(contact, highCornerOffset(lane)));
  const isOrdinary =
    get(lane, Scratch.HasOddNeighbours) === 0 &&
    sharesSection(cellsOf(subtract(low, palette.overhangAbove)), cellsOf(add(high, palette.overhangBelow)));
  return isOrdinary ? get(lane, Column.Restitution) : commonRestitution(lane, contact);
}

/** What is left of the move on `axis` at the contact. */
function overshootOn(lane: usize, axis: i32): i32 {
  return get(lane, Column.X + axis) + moveOn(lane, axis) - get(lane, Scratch.ContactX + axis);
}

function endOn(lane: usize, axis: i32, faceAxis: i32): i32 {
  const rest = axis === faceAxis ? rebound.move : withFriction(lane, overshootOn(lane, axis));
  return get(lane, Scratch.ContactX + axis) + rest;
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

/** For an entity that `probeBounce` has seen. */
export function bounceSimply(lane: usize, axis: i32): bool {
  if (overshootOn(lane, axis) === 0 || get(lane, Column.OnImpact) !== OnImpact.Bounce) return false;
  const contact = getVector(lane, Scratch.ContactX);
  const restitution = restitutionAt(lane, contact, axis);
  if (restitution === NOT_SIMPLE) return false;

  const answer = findRebound(lane, axis, moveOn(lane, axis), overshootOn(lane, axis), restitution);
  if (answer !== Answer.Bounce || rebound.velocity === 0 || !keepsMoving(lane, axis, rebound.velocity)) return false;
  const endX = endOn(lane, X, axis);
  const endY = endOn(lane, Y, axis);
  const endZ = endOn(lane, Z, axis);
  if (!isClearAt(lane, endX, endY, endZ)) return false;
  if (get(lane, Column.NearSensors) !== 0 && meetsSensor(lane, contact, vector(endX, endY, endZ))) return false;

  if (wantsImpact(lane)) {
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
