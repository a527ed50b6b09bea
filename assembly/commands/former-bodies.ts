// What sensors last saw of the entities whose size, layers or `ignore` the host has changed since the last step.
// src/engine/simulation/former-bodies.ts writes the table: each row is an id and six columns, in rising order of id.

import { Column } from '../abi/columns.generated';
import { setStored, stored } from '../store/columns';

const ROW_BYTES = 7 * 4;

@unmanaged
class FormerBodies {
  address: usize;
  count: i32;
}

const formerBodies = changetype<FormerBodies>(memory.data(offsetof<FormerBodies>(), 16));

/** The table holds for the next `senseTeleports` alone. */
export function useFormerBodies(address: usize, count: i32): void {
  formerBodies.address = address;
  formerBodies.count = count;
}

/** The address of the entity's row, or 0 if it has none. */
export function formerBodyOf(slot: i32): usize {
  for (let low = 0, high = formerBodies.count; low < high; ) {
    const middle = (low + high) >> 1;
    const row = formerBodies.address + middle * ROW_BYTES;
    if (load<i32>(row) === stored(slot, Column.Id)) return row;
    if (load<i32>(row) < stored(slot, Column.Id)) low = middle + 1;
    else high = middle;
  }
  return 0;
}

function swapColumn(slot: i32, column: i32, address: usize): void {
  const value = stored(slot, column);
  setStored(slot, column, load<i32>(address));
  store<i32>(address, value);
}

/** Gives the entity its former body, if it has one. A second call gives it the present one back. */
export function swapBody(slot: i32, row: usize): void {
  if (row === 0) return;
  swapColumn(slot, Column.HalfWidth, row + 4);
  swapColumn(slot, Column.Height, row + 8);
  swapColumn(slot, Column.Layers, row + 12);
  swapColumn(slot, Column.LoneLayers, row + 16);
  swapColumn(slot, Column.IgnoredLow, row + 20);
  swapColumn(slot, Column.IgnoredHigh, row + 24);
}
