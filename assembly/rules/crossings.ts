// The sensors that an entity enters and leaves on one straight move, gathered to be reported in order of time.
import { reallocate } from '../base/host';
import { recordCrossing, recordTick } from '../base/records';
import { add, partOf } from '../base/vector';
import { RecordType } from '../contract/record';
import { lateness } from './first-contact';
import { noteEntering } from './milestones';

@unmanaged
class Crossing {
  distance: i32;
  travel: i32;
  type: RecordType;
  row: i32;
}

const CROSSING_BYTES = 16;

let crossings: usize = 0;
let capacity = 0;
let crossingCount = 0;

function crossingAt(index: i32): Crossing {
  return changetype<Crossing>(crossings + index * CROSSING_BYTES);
}

/** At one instant, entering comes before leaving. */
function isLater(crossing: Crossing, distance: i32, travel: i32, type: RecordType): bool {
  const late = lateness(crossing.distance, crossing.travel, distance, travel);
  return late > 0 || (late === 0 && crossing.type > type);
}

export function addCrossing(type: RecordType, row: i32, distance: i32, travel: i32): void {
  if (crossingCount === capacity) {
    capacity = 2 * capacity + 16;
    crossings = reallocate(crossings, capacity * CROSSING_BYTES, crossingCount * CROSSING_BYTES);
  }
  let index = crossingCount++;
  for (; index > 0 && isLater(crossingAt(index - 1), distance, travel, type); index--)
    v128.store(changetype<usize>(crossingAt(index)), v128.load(changetype<usize>(crossingAt(index - 1))));
  const crossing = crossingAt(index);
  crossing.distance = distance;
  crossing.travel = travel;
  crossing.type = type;
  crossing.row = row;
}

export function reportCrossings(lane: usize, start: v128, move: v128): void {
  for (let index = 0; index < crossingCount; index++) {
    const crossing = crossingAt(index);
    recordCrossing(lane, crossing.type, add(start, partOf(move, crossing.distance, crossing.travel)), crossing.row);
    if (crossing.type === RecordType.Enter) noteEntering(lane, recordTick, crossing.row);
  }
  crossingCount = 0;
}
