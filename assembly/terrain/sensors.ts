// The host's sensors. Their rows are in the order of their names, which settles ties.
import { BoxIndex } from '../base/box-index';
import { SENSOR_INDEX } from '../base/memory';
import { stored } from '../base/store';
import { Column } from '../contract/entity';
import { OnEnter, SensorWord } from '../contract/sensor';

const ROW_BYTES = SensorWord.Count * 4;

let rows: usize = 0;
export let sensorCount = 0;

export function sensorIndex(): BoxIndex {
  return changetype<BoxIndex>(SENSOR_INDEX);
}

export function useSensors(address: usize, count: i32): void {
  rows = address;
  sensorCount = count;
  if (count > 0) sensorIndex().build(address, ROW_BYTES, count);
}

function addressOf(row: i32, word: SensorWord): usize {
  return rows + row * ROW_BYTES + word * 4;
}

export function cornerOfSensor(row: i32, word: SensorWord): v128 {
  return v128.load(addressOf(row, word));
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
