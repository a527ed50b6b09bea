// When a moving AABB touches a sensor, by the slab method. Times are exact fractions of the move, from 0 to 1.

import { SensorWord } from '../../abi/sensor';
import { highOfMove, lowOfMove } from '../../math/aabb';
import { lateness } from '../../math/integer';
import { along, nonZeroAxes } from '../../math/vector';
import { cornerOfSensor, touchesSensor } from '../../terrain/sensors';

@unmanaged
export class Passage {
  entryDistance: i32;
  entryTravel: i32;
  exitDistance: i32;
  exitTravel: i32;
}

/** The first and the last time at which they touch, as `findPassage` last found them. */
export const passage = changetype<Passage>(memory.data(offsetof<Passage>(), 16));

/** Returns false if the AABB from `low` to `high` never touches the sensor during `move`. */
export function findPassage(low: v128, high: v128, move: v128, row: i32): bool {
  if (!touchesSensor(lowOfMove(low, move), highOfMove(high, move), row)) return false;
  passage.entryDistance = 0;
  passage.entryTravel = 1;
  passage.exitDistance = 1;
  passage.exitTravel = 1;
  for (let axes = nonZeroAxes(move); axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const travel = abs(along(move, axis));
    // The far side of a vast sensor may be over 31 bits away.
    const ahead = i64(along(cornerOfSensor(row, SensorWord.Low), axis)) - along(high, axis);
    const behind = i64(along(low, axis)) - along(cornerOfSensor(row, SensorWord.High), axis);
    const entry = i32(max<i64>(0, along(move, axis) < 0 ? behind : ahead));
    const exit = i32(min<i64>(travel, along(move, axis) < 0 ? -ahead : -behind));
    if (lateness(entry, travel, passage.entryDistance, passage.entryTravel) > 0) {
      passage.entryDistance = entry;
      passage.entryTravel = travel;
    }
    if (lateness(exit, travel, passage.exitDistance, passage.exitTravel) < 0) {
      passage.exitDistance = exit;
      passage.exitTravel = travel;
    }
  }
  return lateness(passage.entryDistance, passage.entryTravel, passage.exitDistance, passage.exitTravel) <= 0;
}
