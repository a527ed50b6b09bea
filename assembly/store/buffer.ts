import { reallocate } from './host';

/** A list in the host's memory that grows on demand. Growing may move it. */
@unmanaged
export class Buffer {
  address: usize;
  capacityBytes: i32;

  /** Makes room for `bytes` in all, and keeps the first `keptBytes`. */
  reserve(bytes: i32, keptBytes: i32): void {
    if (bytes > this.capacityBytes) this.grow(bytes, keptBytes);
  }

  private grow(bytes: i32, keptBytes: i32): void {
    this.capacityBytes = bytes + (bytes >> 1);
    this.address = reallocate(this.address, this.capacityBytes, keptBytes);
  }
}
