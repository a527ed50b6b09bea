// The commonest tick of the swept rule after free flight: the entity leaves its clear box
// through one face, which lies against a block, and the bounce stays inside. Nothing can be met sooner,
// and nothing then but across that axis, so one block's answer spares the sweep. Whatever else might
// happen is left to rules/swept.ts, which this must equal.
import { scale } from '../base/arithmetic';
import { countBounce, get, getVector, Scratch, tickOfRound } from '../base/lane';
import { beginRecords, wants } from '../base/records';
import { add, overlaps, splat, subtract, vector, X, Y, Z } from '../base/vector';
import { Column, OnImpact, Report } from '../contract/entity';
import { Answer } from '../contract/rules';
import { MaterialWord } from '../contract/terrain';
import { WHOLE } from '../contract/units';
import { reportImpact } from '../rules/impact';
import { rebound, reboundMove, reboundVelocity } from '../rules/rebound';
import { hasSensors, laneCrossesSensor } from '../rules/sensing';
import { cellOf, cornerOf } from '../terrain/cells';
import { blockAt } from '../terrain/sections';
import { greatestRestitution, materialOf, restitutionOn } from '../terrain/shapes';
import { cruisedMove, cruisedMoves } from './cruise';
import { finishRedirected, keepsMoving, redirect, staysClear } from './redirect';

/** Whether the first collision box of its block holds the unit cube at a point, and bounces with this restitution. */
function isSolidAt(x: i32, y: i32, z: i32, restitution: i32): bool {
  const block = blockAt(cellOf(x), cellOf(y), cellOf(z));
  if (materialOf(block, MaterialWord.BoxCount) === 0 || restitutionOn(block, restitution) !== restitution) return false;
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

/** On an axis along the face: the whole move, with friction from the contact on. */
function rubbedMove(lane: usize, axis: i32, done: i32): i32 {
  return done + rubbed(lane, cruisedMove(lane, axis) - done);
}

function rubbed(lane: usize, value: i32): i32 {
  return scale(value, WHOLE - get(lane, Column.BounceFriction));
}

function finishAxis(lane: usize, kind: i32, axis: i32, faceAxis: i32, move: i32): void {
  redirect(lane, kind, axis, move, axis === faceAxis ? reboundVelocity : rubbed(lane, cruisedMove(lane, axis)));
}

/** A sensor stops an entity on the true line of its `move`, and reports it on the rounded one. */
function meetsSensor(lane: usize, move: v128, done: v128, whole: v128): bool {
  const start = getVector(lane, Scratch.PreviousX);
  return (
    laneCrossesSensor(lane, start, move) ||
    laneCrossesSensor(lane, start, done) ||
    laneCrossesSensor(lane, add(start, done), subtract(whole, done))
  );
}

/** For an entity that `cruise` has taken out of its box on `axis` alone. False if it is not so plain. */
export function bounceSwept(lane: usize, kind: i32, axis: i32, round: i32): bool {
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
  if (!isSolidAt(beyondFace(lane, X, axis, x), beyondFace(lane, Y, axis, y), beyondFace(lane, Z, axis, z), restitution))
    return false;

  const answer = rebound(lane, axis, travel, travel - distance, restitution);
  if (answer !== Answer.Bounce || reboundVelocity === 0 || !keepsMoving(lane, kind, axis, reboundVelocity))
    return false;
  const wholeX = axis === X ? distance + reboundMove : rubbedMove(lane, X, x);
  const wholeY = axis === Y ? distance + reboundMove : rubbedMove(lane, Y, y);
  const wholeZ = axis === Z ? distance + reboundMove : rubbedMove(lane, Z, z);
  if (!staysClear(lane, wholeX, wholeY, wholeZ)) return false;
  if (hasSensors(lane) && meetsSensor(lane, cruisedMoves(lane), vector(x, y, z), vector(wholeX, wholeY, wholeZ)))
    return false;
  if (wants(lane, Report.Events)) {
    beginRecords(tickOfRound(lane, round));
    reportImpact(
      lane,
      add(getVector(lane, Scratch.PreviousX), vector(x, y, z)),
      1 << axis,
      cruisedMoves(lane),
      cruisedMoves(lane),
    );
  }
  finishAxis(lane, kind, X, axis, wholeX);
  finishAxis(lane, kind, Y, axis, wholeY);
  finishAxis(lane, kind, Z, axis, wholeZ);
  finishRedirected(lane, kind, axis);
  countBounce(lane);
  return true;
}
