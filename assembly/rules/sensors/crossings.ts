// The sensors that an entity enters and leaves on one straight move. They are gathered, and reported in order of time.

import { RecordType } from '../../abi/record';
import { lateness } from '../../math/integer';
import { add, partOf } from '../../math/vector';
import { noteEntering } from '../../report/milestones';
import { recordCrossing, recordLog } from '../../report/records';
import { Buffer } from '../../store/buffer';

@unmanaged
class Crossing {
  distance: i32;
  travel: i32;
  type: RecordType;
  row: i32;
}

@unmanaged
class CrossingList extends Buffer {
  count: i32;
}

const CROSSING_BYTES = 16;
const crossings = changetype<CrossingList>(memory.data(offsetof<CrossingList>(), 16));

function crossingAt(index: i32): Crossing {
  return changetype<Crossing>(crossings.address + index * CROSSING_BYTES);
}

/** At one instant, entering comes before leaving. */
function isLater(crossing: Crossing, distance: i32, travel: i32, type: RecordType): bool {
  const late = lateness(crossing.distance, crossing.travel, distance, travel);
  return late > 0 || (late === 0 && crossing.type > type);
}

export function addCrossing(type: RecordType, row: i32, distance: i32, travel: i32): void {
  let index = crossings.count++;
  crossings.reserve(crossings.count * CROSSING_BYTES, index * CROSSING_BYTES);
  for (; index > 0 && isLater(crossingAt(index - 1), distance, travel, type); index--)
    v128.store(changetype<usize>(crossingAt(index)), v128.load(changetype<usize>(crossingAt(index - 1))));
  v128.store(changetype<usize>(crossingAt(index)), i32x4(distance, travel, type, row));
}

export function reportCrossings(lane: usize, start: v128, move: v128): void {
  for (let index = 0; index < crossings.count; index++) {
    const crossing = crossingAt(index);
    recordCrossing(lane, crossing.type, add(start, partOf(move, crossing.distance, crossing.travel)), crossing.row);
    if (crossing.type === RecordType.Enter) noteEntering(lane, recordLog.tick, crossing.row);
  }
  crossings.count = 0;
}
