// The apex of a followed flight, and its least distance from the target. They gather in the lanes of a tile, four at a
// time, and go to report/milestones.ts when the entity leaves the tile.

import { Column } from '../abi/columns.generated';
import { MilestoneWord } from '../abi/milestone';
import { SensorWord } from '../abi/sensor';
import { gapsBetween } from '../math/aabb';
import { add, both, choose, either, equal, greatest, subtract, vector, X, Y, Z } from '../math/vector';
import { milestoneOf, milestones, noteExtremes } from '../report/milestones';
import { extentAbove, extentBelow, LaneGroup } from '../store/groups';
import { get, Scratch, set } from '../store/lane';
import { cornersOn } from '../terrain/sensors';

export function beginExtremes(lane: usize): void {
  const slot = get(lane, Scratch.Slot);
  set(lane, Scratch.Apex, milestoneOf(slot, MilestoneWord.Apex));
  set(lane, Scratch.LeastSquareLow, milestoneOf(slot, MilestoneWord.LeastSquare));
  set(lane, Scratch.LeastSquareHigh, milestoneOf(slot, MilestoneWord.LeastSquare + 1));
}

export function endExtremes(lane: usize): void {
  // This goes through a vector, as the optimizer turns an unsigned widening of a loaded int32 into a signed load.
  const halves = vector(get(lane, Scratch.LeastSquareLow), get(lane, Scratch.LeastSquareHigh), 0);
  noteExtremes(get(lane, Scratch.Slot), get(lane, Scratch.Apex), i64x2.extract_lane(halves, 0));
}

/** The gaps on `axis` between the target and four bodies whose positions are between `lows` and `highs`. */
export function gapsToTarget(group: LaneGroup, axis: i32, lows: v128, highs: v128): v128 {
  return gapsBetween(
    subtract(lows, extentBelow(group, axis)),
    add(highs, extentAbove(group, axis)),
    cornersOn(axis, milestones.targetRow, SensorWord.Low, group.get(Column.Anchor)),
    cornersOn(axis, milestones.targetRow, SensorWord.High, group.get(Column.Anchor)),
  );
}

/** All ones where these gaps make a distance below the least so far. With `keeps`, it then becomes the least. */
export function isNearest(group: LaneGroup, x: v128, y: v128, z: v128, keeps: bool): v128 {
  const firstTwo = i64x2.add(
    i64x2.add(i64x2.extmul_low_i32x4_u(x, x), i64x2.extmul_low_i32x4_u(y, y)),
    i64x2.extmul_low_i32x4_u(z, z),
  );
  const lastTwo = i64x2.add(
    i64x2.add(i64x2.extmul_high_i32x4_u(x, x), i64x2.extmul_high_i32x4_u(y, y)),
    i64x2.extmul_high_i32x4_u(z, z),
  );
  const low = v128.shuffle<u32>(firstTwo, lastTwo, 0, 2, 4, 6);
  const high = v128.shuffle<u32>(firstTwo, lastTwo, 1, 3, 5, 7);
  const leastLow = group.get(Scratch.LeastSquareLow);
  const leastHigh = group.get(Scratch.LeastSquareHigh);
  const isLess = either(i32x4.lt_u(high, leastHigh), both(equal(high, leastHigh), i32x4.lt_u(low, leastLow)));
  if (keeps) group.set(Scratch.LeastSquareLow, choose(isLess, low, leastLow));
  if (keeps) group.set(Scratch.LeastSquareHigh, choose(isLess, high, leastHigh));
  return isLess;
}

function gapsNow(group: LaneGroup, axis: i32): v128 {
  return gapsToTarget(group, axis, group.get(Column.X + axis), group.get(Column.X + axis));
}

export function trackExtremes(group: LaneGroup): void {
  group.set(Scratch.Apex, greatest(group.get(Scratch.Apex), group.get(Column.Y)));
  if (milestones.seeksLeastMiss) isNearest(group, gapsNow(group, X), gapsNow(group, Y), gapsNow(group, Z), true);
}
