// The commonest tick of the swept rule after free flight: without drag, the entity leaves its clear box
// through one face, which lies against a block, and the bounce stays inside. Nothing can be met sooner,
// and nothing then but across that axis, so one block's answer spares the sweep. Whatever else might
// happen is left to rules/swept.ts, which this must equal.
import { scale } from '../base/arithmetic';
import { countBounce, get, isInClearBox, Scratch, set } from '../base/lane';
import { add, overlaps, splat, vector, X, Y, Z } from '../base/vector';
import { Column, OnImpact, OrderBit } from '../contract/entity';
import { MaterialWord } from '../contract/terrain';
import { WHOLE } from '../contract/units';
import { Answer, rebound, reboundMove } from '../rules/rebound';
import { cellOf, cornerOf } from '../terrain/cells';
import { blockAt } from '../terrain/sections';
import { greatestRestitution, materialOf } from '../terrain/shapes';
import { cruisedMove } from './cruise';

/** Whether a collision box holds this unit cube. */
function isSolidAt(x: i32, y: i32, z: i32): bool {
  const block = blockAt(cellOf(x), cellOf(y), cellOf(z));
  if (materialOf(block, MaterialWord.BoxCount) === 0) return false;
  const box = usize(materialOf(block, MaterialWord.Boxes));
  const corner = cornerOf(vector(cellOf(x), cellOf(y), cellOf(z)));
  const point = vector(x, y, z);
  return overlaps(point, add(point, splat(1)), add(corner, v128.load(box)), add(corner, v128.load(box, 16)));
}

function slide(lane: usize, axis: i32, done: i32, kept: i32, lateGain: i32): void {
  const move = cruisedMove(lane, axis);
  set(lane, Column.X + axis, get(lane, Scratch.PreviousX + axis) + done + scale(move - done, kept));
  set(lane, Column.VelocityX + axis, scale(move, kept) + (lateGain & get(lane, Column.AccelerationX + axis)));
}

/** For an entity that `cruise` has taken out of its box on `axis` alone. False if it is not so plain. */
export function bounceSwept(lane: usize, kind: i32, axis: i32): bool {
  // A bouncier block beside the one ahead would go unseen.
  if (get(lane, Column.OnImpact) !== OnImpact.Bounce || get(lane, Column.Restitution) < greatestRestitution)
    return false;
  const second = axis === Y ? X : Y;
  const third = axis === Z ? X : Z;
  const move = cruisedMove(lane, axis);
  const touching = move < 0 ? get(lane, Column.ClearLowX + axis) - 1 : get(lane, Column.ClearHighX + axis) + 1;
  const distance = touching - get(lane, Scratch.PreviousX + axis);
  if (distance === move) return false;
  const doneSecond = i32((i64(cruisedMove(lane, second)) * distance) / move);
  const doneThird = i32((i64(cruisedMove(lane, third)) * distance) / move);
  const halfWidth = get(lane, Column.HalfWidth);
  const height = get(lane, Column.Height);
  const beyond = touching + (axis === Y ? (move < 0 ? -1 : height) : move < 0 ? -halfWidth - 1 : halfWidth);
  const onSecond = get(lane, Scratch.PreviousX + second) + doneSecond + (second === Y ? height >> 1 : 0);
  const onThird = get(lane, Scratch.PreviousX + third) + doneThird;
  if (
    !(axis === X
      ? isSolidAt(beyond, onSecond, onThird)
      : axis === Y
        ? isSolidAt(onSecond, beyond, onThird)
        : isSolidAt(onThird, onSecond, beyond))
  )
    return false;

  const lateGain = kind & OrderBit.AccelerateBeforeStep ? 0 : -1;
  set(lane, Column.VelocityX + axis, move);
  if (
    rebound(lane, axis, move - distance, get(lane, Column.Restitution)) !== Answer.Bounce ||
    get(lane, Column.VelocityX + axis) === 0
  )
    return false;
  set(lane, Column.X + axis, touching + reboundMove);
  set(
    lane,
    Column.VelocityX + axis,
    get(lane, Column.VelocityX + axis) + (lateGain & get(lane, Column.AccelerationX + axis)),
  );
  const kept = WHOLE - get(lane, Column.BounceFriction);
  slide(lane, second, doneSecond, kept, lateGain);
  slide(lane, third, doneThird, kept, lateGain);
  if (!isInClearBox(lane)) return false;
  countBounce(lane);
  return true;
}
