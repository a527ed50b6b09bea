// When a moving AABB touches a sensor, by the slab method. Times are exact fractions of the move, from 0 to 1.

import { SensorWord } from '../../abi/sensor';
import { lateness } from '../../math/integer';
import { along, subtract, X, Z } from '../../math/vector';
import { cornerDuring, isSweeping } from '../../terrain/sensors';

@unmanaged
export class Passage {
  /** The sensor's corners at the start of the move, and at its end. */
  startLow: v128;
  startHigh: v128;
  endLow: v128;
  endHigh: v128;
  /** The first and the last time at which they touch, as `findPassage` last found them. */
  entryDistance: i32;
  entryTravel: i32;
  exitDistance: i32;
  exitTravel: i32;

  /** For a move that lasts from one share of the tick to another. */
  placeSensor(row: i32, fromProgress: i32, toProgress: i32): void {
    this.startLow = cornerDuring(row, SensorWord.Low, fromProgress);
    this.startHigh = cornerDuring(row, SensorWord.High, fromProgress);
    this.endLow = isSweeping(row) ? cornerDuring(row, SensorWord.Low, toProgress) : this.startLow;
    this.endHigh = isSweeping(row) ? cornerDuring(row, SensorWord.High, toProgress) : this.startHigh;
  }

  /** Keeps the times at which a gap that closes by `closing` over the move is at most 0. Returns false if there are none. */
  keepClosed(gap: i64, closing: i32): bool {
    if (gap > max(closing, 0)) return false;
    if (gap > 0 && lateness(i32(gap), closing, this.entryDistance, this.entryTravel) > 0) {
      this.entryDistance = i32(gap);
      this.entryTravel = closing;
    }
    if (gap > closing && lateness(i32(-gap), -closing, this.exitDistance, this.exitTravel) < 0) {
      this.exitDistance = i32(-gap);
      this.exitTravel = -closing;
    }
    return true;
  }
}

export const passage = changetype<Passage>(memory.data(offsetof<Passage>(), 16));

/** Whether the AABB from `low` to `high` reaches `inset` units into the placed sensor during `move`. */
export function findPassage(low: v128, high: v128, move: v128, inset: i32): bool {
  passage.entryDistance = 0;
  passage.entryTravel = 1;
  passage.exitDistance = 1;
  passage.exitTravel = 1;
  const closingAhead = subtract(move, subtract(passage.endLow, passage.startLow));
  const closingBehind = subtract(subtract(passage.endHigh, passage.startHigh), move);
  for (let axis = X; axis <= Z; axis++) {
    // The far side of a vast sensor may be over 31 bits away.
    const ahead = i64(along(passage.startLow, axis)) - along(high, axis) + inset;
    const behind = i64(along(low, axis)) - along(passage.startHigh, axis) + inset;
    if (
      !passage.keepClosed(ahead, along(closingAhead, axis)) ||
      !passage.keepClosed(behind, along(closingBehind, axis))
    )
      return false;
  }
  return lateness(passage.entryDistance, passage.entryTravel, passage.exitDistance, passage.exitTravel) <= 0;
}
