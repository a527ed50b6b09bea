// Scalar code that is generic over `Body` works on one entity, either in its lane or where it lies in the store.

import { setStored, stored } from './columns';
import { get, Scratch, set } from './lane';

@unmanaged
export class LaneBody {
  get slot(): i32 {
    return this.get(Scratch.Slot);
  }

  get(column: i32): i32 {
    return get(changetype<usize>(this), column);
  }

  set(column: i32, value: i32): void {
    set(changetype<usize>(this), column, value);
  }
}

/** Its address is no address, but the number of its slot. */
@unmanaged
export class StoredBody {
  get slot(): i32 {
    return changetype<i32>(this);
  }

  get(column: i32): i32 {
    return stored(this.slot, column);
  }

  set(column: i32, value: i32): void {
    setStored(this.slot, column, value);
  }
}
