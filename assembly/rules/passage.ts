// When a box that moves in a straight line touches a sensor. Times are exact fractions, as in first-contact.ts.
import { along, highOfMove, lowOfMove, nonZeroAxes, touches } from '../base/vector';
import { SensorWord } from '../contract/sensor';
import { cornerOfSensor } from '../terrain/sensors';
import { lateness } from './first-contact';

/** What `findPassage` found: the first and the last share of the move, from 0 to 1, at which they touch. */
export let entryDistance = 0;
export let entryTravel = 0;
export let exitDistance = 0;
export let exitTravel = 0;

export function touchesSensor(low: v128, high: v128, row: i32): bool {
  return touches(low, high, cornerOfSensor(row, SensorWord.Low), cornerOfSensor(row, SensorWord.High));
}

/** False if the box from `low` to `high` never touches the sensor during `move`. */
export function findPassage(low: v128, high: v128, move: v128, row: i32): bool {
  if (!touchesSensor(lowOfMove(low, move), highOfMove(high, move), row)) return false;
  entryDistance = 0;
  entryTravel = 1;
  exitDistance = 1;
  exitTravel = 1;
  for (let axes = nonZeroAxes(move); axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const travel = abs(along(move, axis));
    // The far side of a vast sensor may be over 31 bits away.
    const ahead = i64(along(cornerOfSensor(row, SensorWord.Low), axis)) - along(high, axis);
    const behind = i64(along(low, axis)) - along(cornerOfSensor(row, SensorWord.High), axis);
    const entry = i32(max<i64>(0, along(move, axis) < 0 ? behind : ahead));
    const exit = i32(min<i64>(travel, along(move, axis) < 0 ? -ahead : -behind));
    if (lateness(entry, travel, entryDistance, entryTravel) > 0) {
      entryDistance = entry;
      entryTravel = travel;
    }
    if (lateness(exit, travel, exitDistance, exitTravel) < 0) {
      exitDistance = exit;
      exitTravel = travel;
    }
  }
  return lateness(entryDistance, entryTravel, exitDistance, exitTravel) <= 0;
}
