// rules/milestones.ts for a tile: the greatest heights and least misses gather in the lanes, four at a time.
import { GROUP_BYTES, get, getFour, getVector, Scratch, set, setFour } from '../base/lane';
import { TILE } from '../base/memory';
import { add, along, both, choose, either, equal, greatest, splat, subtract, vector, X, Y, Z } from '../base/vector';
import { Column } from '../contract/entity';
import { SensorWord } from '../contract/sensor';
import { gapsBetween, isFollowed, noteExtremes, notePlace, seeksLeastMiss, targetRow } from '../rules/milestones';
import { cornerOfSensor } from '../terrain/sensors';
import { extentAbove, extentBelow } from './next-box';

export function beginFollowing(lane: usize): void {
  set(lane, Scratch.Apex, i32.MIN_VALUE);
  set(lane, Scratch.LeastSquareLow, -1);
  set(lane, Scratch.LeastSquareHigh, -1);
}

export function endFollowing(lane: usize): void {
  if (!isFollowed(lane)) return;
  // Through a vector, as the optimizer turns an unsigned widening of a loaded int32 into a signed load.
  const squared = i64x2.extract_lane(
    vector(get(lane, Scratch.LeastSquareLow), get(lane, Scratch.LeastSquareHigh), 0),
    0,
  );
  noteExtremes(get(lane, Scratch.Slot), get(lane, Scratch.Apex), squared);
  notePlace(get(lane, Scratch.Slot), getVector(lane, Column.X));
}

function gapsOn(group: usize, axis: i32): v128 {
  const positions = getFour(group, Column.X + axis);
  return gapsBetween(
    subtract(positions, extentBelow(group, axis)),
    add(positions, extentAbove(group, axis)),
    splat(along(cornerOfSensor(targetRow, SensorWord.Low), axis)),
    splat(along(cornerOfSensor(targetRow, SensorWord.High), axis)),
  );
}

function followMisses(group: usize): void {
  const x = gapsOn(group, X);
  const y = gapsOn(group, Y);
  const z = gapsOn(group, Z);
  const nearTwo = i64x2.add(
    i64x2.add(i64x2.extmul_low_i32x4_u(x, x), i64x2.extmul_low_i32x4_u(y, y)),
    i64x2.extmul_low_i32x4_u(z, z),
  );
  const farTwo = i64x2.add(
    i64x2.add(i64x2.extmul_high_i32x4_u(x, x), i64x2.extmul_high_i32x4_u(y, y)),
    i64x2.extmul_high_i32x4_u(z, z),
  );
  const low = v128.shuffle<u32>(nearTwo, farTwo, 0, 2, 4, 6);
  const high = v128.shuffle<u32>(nearTwo, farTwo, 1, 3, 5, 7);
  const leastLow = getFour(group, Scratch.LeastSquareLow);
  const leastHigh = getFour(group, Scratch.LeastSquareHigh);
  const isLess = either(i32x4.lt_u(high, leastHigh), both(equal(high, leastHigh), i32x4.lt_u(low, leastLow)));
  setFour(group, Scratch.LeastSquareLow, choose(isLess, low, leastLow));
  setFour(group, Scratch.LeastSquareHigh, choose(isLess, high, leastHigh));
}

/** At the end of a round, for the groups before `end`. */
export function follow(end: usize): void {
  for (let group = TILE; group < end; group += GROUP_BYTES) {
    setFour(group, Scratch.Apex, greatest(getFour(group, Scratch.Apex), getFour(group, Column.Y)));
    if (seeksLeastMiss) followMisses(group);
  }
}
