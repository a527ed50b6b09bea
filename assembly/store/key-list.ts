import { Buffer } from './buffer';

/** A list of 64-bit keys that can be sorted. */
@unmanaged
export class KeyList extends Buffer {
  count: i32;

  at(index: i32): u64 {
    return load<u64>(this.address + index * 8);
  }

  push(key: u64): void {
    this.reserve((this.count + 1) * 8, this.count * 8);
    store<u64>(this.address + this.count++ * 8, key);
  }

  /** Shell's sort is quick on a list that is nearly in order, as these usually are. */
  sort(): void {
    for (let gap = this.count; gap > 1; ) {
      gap = max(1, gap / 3);
      for (let index = gap; index < this.count; index++) {
        const key = this.at(index);
        let place = index;
        for (; place >= gap && this.at(place - gap) > key; place -= gap)
          store<u64>(this.address + place * 8, this.at(place - gap));
        store<u64>(this.address + place * 8, key);
      }
    }
  }
}
