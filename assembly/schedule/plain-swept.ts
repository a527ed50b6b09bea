// The commonest tick of the swept rule after free flight: without drag, the entity leaves its clear box
// through one face, which lies against a block, and the bounce stays inside. Nothing can be met sooner,
// and nothing then but across that axis, so one block's answer spares the sweep. Whatever else might
// happen is left to rules/swept.ts, which this must equal.
import { scale } from '../base/arithmetic';
import { countBounce, get, getVector, isInClearBox, Scratch, set } from '../base/lane';
import { beginRecords, wants } from '../base/records';
import { add, overlaps, splat, subtract, vector, X, Y, Z } from '../base/vector';
import { Column, OnImpact, OrderBit, Report } from '../contract/entity';
import { MaterialWord } from '../contract/terrain';
import { WHOLE } from '../contract/units';
import { reportImpact } from '../rules/impact';
import { Answer, rebound, reboundMove } from '../rules/rebound';
import { hasSensors, laneCrossesSensor } from '../rules/sensing';
import { cellOf, cornerOf } from '../terrain/cells';
import { blockAt } from '../terrain/sections';
import { greatestRestitution, materialOf } from '../terrain/shapes';
import { cruisedMove } from './cruise';

/** Whether the first collision box of its block holds the unit cube at a point. */
function isSolidAt(x: i32, y: i32, z: i32): bool {
  const block = blockAt(cellOf(x), cellOf(y), cellOf(z));
  if (materialOf(block, MaterialWord.BoxCount) === 0) return false;
  const box = usize(materialOf(block, MaterialWord.Boxes));
  const corner = cornerOf(vector(cellOf(x), cellOf(y), cellOf(z)));
  const point = vector(x, y, z);
  return overlaps(point, add(point, splat(1)), add(corner, v128.load(box)), add(corner, v128.load(box, 16)));
}

/** How far the entity has gone on `axis` when it has gone `distance` of its `travel` toward the face. */
function doneOn(lane: usize, axis: i32, distance: i32, travel: i32): i32 {
  return i32((i64(cruisedMove(lane, axis)) * distance) / travel);
}

/** On `axis`, the point just beyond the middle of the face that leads along `faceAxis`. */
function beyondFace(lane: usize, axis: i32, faceAxis: i32, done: i32): i32 {
  const position = get(lane, Scratch.PreviousX + axis) + done;
  const above = get(lane, axis === Y ? Column.Height : Column.HalfWidth);
  const below = axis === Y ? 0 : above;
  if (axis !== faceAxis) return position + ((above - below) >> 1);
  return done < 0 ? position - below - 1 : position + above;
}

/** Ends the tick on one axis. `lateGain` is all ones where stage A is still to come. */
function finishAxis(lane: usize, axis: i32, move: i32, velocity: i32, lateGain: i32): void {
  set(lane, Column.X + axis, get(lane, Scratch.PreviousX + axis) + move);
  set(lane, Column.VelocityX + axis, velocity + (lateGain & get(lane, Column.AccelerationX + axis)));
}

function slide(lane: usize, axis: i32, done: i32, lateGain: i32): void {
  const move = cruisedMove(lane, axis);
  const kept = WHOLE - get(lane, Column.BounceFriction);
  finishAxis(lane, axis, done + scale(move - done, kept), scale(move, kept), lateGain);
}

/** A sensor stops an entity on the true line of its `move`, and reports it on the rounded one. */
function meetsSensor(lane: usize, start: v128, move: v128, contact: v128): bool {
  const back = subtract(getVector(lane, Column.X), contact);
  const firstLeg = laneCrossesSensor(lane, start, move) || laneCrossesSensor(lane, start, subtract(contact, start));
  return firstLeg || laneCrossesSensor(lane, contact, back);
}

/** For an entity that `cruise` has taken out of its box on `axis` alone. False if it is not so plain. */
export function bounceSwept(lane: usize, kind: i32, axis: i32, tick: i32): bool {
  const restitution = get(lane, Column.Restitution);
  // A bouncier block beside the one ahead would go unseen.
  if (restitution < greatestRestitution || get(lane, Column.OnImpact) !== OnImpact.Bounce) return false;
  const travel = cruisedMove(lane, axis);
  const touching = travel < 0 ? get(lane, Column.ClearLowX + axis) - 1 : get(lane, Column.ClearHighX + axis) + 1;
  const distance = touching - get(lane, Scratch.PreviousX + axis);
  if (distance === travel) return false;
  const x = axis === X ? distance : doneOn(lane, X, distance, travel);
  const y = axis === Y ? distance : doneOn(lane, Y, distance, travel);
  const z = axis === Z ? distance : doneOn(lane, Z, distance, travel);
  if (!isSolidAt(beyondFace(lane, X, axis, x), beyondFace(lane, Y, axis, y), beyondFace(lane, Z, axis, z)))
    return false;

  set(lane, Column.VelocityX + axis, travel);
  const answer = rebound(lane, axis, travel - distance, restitution);
  const leaving = get(lane, Column.VelocityX + axis);
  if (answer !== Answer.Bounce || leaving === 0) return false;
  const move = vector(cruisedMove(lane, X), cruisedMove(lane, Y), cruisedMove(lane, Z));
  const lateGain = kind & OrderBit.AccelerateBeforeStep ? 0 : -1;
  finishAxis(lane, axis, distance + reboundMove, leaving, lateGain);
  if (axis !== X) slide(lane, X, x, lateGain);
  if (axis !== Y) slide(lane, Y, y, lateGain);
  if (axis !== Z) slide(lane, Z, z, lateGain);
  if (!isInClearBox(lane)) return false;
  const start = getVector(lane, Scratch.PreviousX);
  const contact = add(start, vector(x, y, z));
  if (hasSensors(lane) && meetsSensor(lane, start, move, contact)) return false;
  countBounce(lane);
  if (wants(lane, Report.Events)) {
    beginRecords(tick);
    reportImpact(lane, contact, 1 << axis, move, move);
  }
  return true;
}
