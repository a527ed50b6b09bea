// The host's table of sensors. Its rows are in the order of their names, which settles ties.

import { Column } from '../abi/columns.generated';
import { OnEnter, SensorWord } from '../abi/sensor';
import { touches } from '../math/aabb';
import { greatest, least } from '../math/vector';
import { AabbIndex } from '../store/aabb-index';
import { stored } from '../store/columns';
import { VECTOR_BYTES } from '../store/lane';

const ROW_BYTES = SensorWord.Count * 4;

/** Its boxes are the sensors' rows. Each is the AABB around where the sensor is and where it was at the last step. */
export const sensorIndex = changetype<AabbIndex>(memory.data(offsetof<AabbIndex>(), 16));

export function useSensors(address: usize, count: i32): void {
  for (let row = address; row < address + count * ROW_BYTES; row += ROW_BYTES) {
    v128.store(row, least(v128.load(row, SensorWord.Low * 4), v128.load(row, SensorWord.FormerLow * 4)));
    v128.store(
      row,
      greatest(v128.load(row, SensorWord.High * 4), v128.load(row, SensorWord.FormerHigh * 4)),
      VECTOR_BYTES,
    );
  }
  sensorIndex.build(address, ROW_BYTES, count);
}

export function hasSensors(): bool {
  return sensorIndex.count > 0;
}

function addressOf(row: i32, word: SensorWord): usize {
  return sensorIndex.boxes + row * ROW_BYTES + word * 4;
}

export function cornerOfSensor(row: i32, word: SensorWord): v128 {
  return v128.load(addressOf(row, word));
}

export function touchesSensor(low: v128, high: v128, row: i32): bool {
  return touches(low, high, cornerOfSensor(row, SensorWord.Low), cornerOfSensor(row, SensorWord.High));
}

export function onEnterOf(row: i32): OnEnter {
  return load<i32>(addressOf(row, SensorWord.OnEnter));
}

export function ignores(slot: i32, row: i32): bool {
  return (
    stored(slot, Column.IgnoredLow) === load<i32>(addressOf(row, SensorWord.KeyLow)) &&
    stored(slot, Column.IgnoredHigh) === load<i32>(addressOf(row, SensorWord.KeyHigh))
  );
}
