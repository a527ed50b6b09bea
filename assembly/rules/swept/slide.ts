// Within a floor box, a tick of the swept rule is only its drags and its move. The tick in which the entity stops, or
// meets anything, is left to move.ts, which this must equal.

import { Column } from '../../abi/columns.generated';
import { OrderBit } from '../../abi/entity';
import { MaterialWord } from '../../abi/terrain';
import { WHOLE } from '../../abi/units';
import { subtract, vector } from '../../math/vector';
import { get, getVector } from '../../store/lane';
import { cellsOf } from '../../terrain/cells';
import { materialOf } from '../../terrain/palette';
import { blockOfCell } from '../../terrain/sections';
import { exactAfterDrag, remainderOf, roundedVelocity } from '../flight';
import { findFloorBox, isInFloorBox, isWatched, noteMoveUnlessCrossing } from '../floor-box';
import { afterGroundDrag, FULL_GRIP, gripKept } from './support';

/** For an entity whose last tick ended in resting contact. */
export function findSlide(lane: usize): bool {
  const under = blockOfCell(cellsOf(subtract(getVector(lane, Column.X), vector(0, 1, 0))));
  const grip = gripKept(get(lane, Column.GroundDrag), materialOf(under, MaterialWord.Slipperiness));
  const lostShare = i32((FULL_GRIP - grip) / (FULL_GRIP / WHOLE)) + get(lane, Column.HorizontalDrag);
  return findFloorBox(lane, WHOLE / (lostShare + 1) + 1);
}

/** The vertical velocity is 0 throughout, so only horizontal drag counts. */
function slideWith<Body>(body: Body, mostTicks: i32, drag: i32, watched: bool): i32 {
  const grip = gripKept(body.get(Column.GroundDrag), body.get(Column.Floor) - 1);
  const dragsEarly = drag !== 0 && (body.get(Column.Order) & OrderBit.DragBeforeStep) !== 0;
  let x = body.get(Column.X);
  let z = body.get(Column.Z);
  let velocityX = body.get(Column.VelocityX);
  let velocityZ = body.get(Column.VelocityZ);
  let ticks = 0;
  for (; ticks < mostTicks; ticks++) {
    let exactX: i64 = 0;
    let exactZ: i64 = 0;
    let moveX = velocityX;
    let moveZ = velocityZ;
    if (dragsEarly) {
      exactX = exactAfterDrag(moveX, body.get(Column.RemainderX), drag);
      exactZ = exactAfterDrag(moveZ, body.get(Column.RemainderZ), drag);
      moveX = roundedVelocity(exactX);
      moveZ = roundedVelocity(exactZ);
    }
    let nextX = afterGroundDrag(moveX, grip);
    let nextZ = afterGroundDrag(moveZ, grip);
    if (drag !== 0 && !dragsEarly) {
      exactX = exactAfterDrag(nextX, body.get(Column.RemainderX), drag);
      exactZ = exactAfterDrag(nextZ, body.get(Column.RemainderZ), drag);
      nextX = roundedVelocity(exactX);
      nextZ = roundedVelocity(exactZ);
    }
    if (!isInFloorBox(body, x + moveX, z + moveZ) || (nextX | nextZ) === 0) break;
    if (watched && !noteMoveUnlessCrossing(body, vector(x, body.get(Column.Y), z), vector(moveX, 0, moveZ))) break;
    x += moveX;
    z += moveZ;
    velocityX = nextX;
    velocityZ = nextZ;
    if (drag === 0) continue;
    body.set(Column.RemainderX, remainderOf(exactX));
    body.set(Column.RemainderZ, remainderOf(exactZ));
  }
  body.set(Column.X, x);
  body.set(Column.Z, z);
  body.set(Column.VelocityX, velocityX);
  body.set(Column.VelocityZ, velocityZ);
  return ticks;
}

/** Runs up to `mostTicks` for an entity that has a floor box, and returns how many. */
export function slide<Body>(body: Body, mostTicks: i32): i32 {
  const drag = body.get(Column.HorizontalDrag);
  // The usual case gets a loop of its own, which is compiled with these two as constants.
  if (drag === 0 && !isWatched(body)) return slideWith(body, mostTicks, 0, false);
  return slideWith(body, mostTicks, drag, isWatched(body));
}
