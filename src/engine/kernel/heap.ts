import { InputError } from '../../core/errors.js';
import type { Memory } from './exports.js';

const PAGE_BYTES = 65536;
const ALIGNMENT_BYTES = 64;
/** Less than this is not worth a new memory. */
const LEAST_WASTE_BYTES = 16 << 20;

/** Part of the kernel's memory. */
export interface Region {
  readonly address: number;
  readonly bytes: number;
}

/** Hands out the kernel's memory, which has no allocator of its own. Growing it detaches all views. */
export class Heap {
  onGrow: (() => void) | undefined;
  /** By address, and never adjacent. */
  private readonly holes: Region[] = [];
  /** Nothing from here on was ever written, so it is zero and the system has not yet paid for it. */
  private top: number;
  private usedBytes = 0;

  constructor(
    private readonly memory: Memory,
    start: number,
  ) {
    this.top = aligned(start);
  }

  /** Whether over two thirds of what the system has paid for have been freed again. */
  get isMostlyWasted(): boolean {
    return this.top - this.usedBytes > Math.max(LEAST_WASTE_BYTES, 2 * this.usedBytes);
  }

  /** The region is all zero. */
  allocate(wantedBytes: number): Region {
    const bytes = aligned(wantedBytes);
    const index = this.holes.findIndex((hole) => hole.bytes >= bytes);
    if (index < 0) return this.extend(bytes);
    this.usedBytes += bytes;
    const hole = this.holes[index];
    if (hole.bytes === bytes) this.holes.splice(index, 1);
    else this.holes[index] = { address: hole.address + bytes, bytes: hole.bytes - bytes };
    new Uint8Array(this.memory.buffer, hole.address, bytes).fill(0);
    return { address: hole.address, bytes };
  }

  free(region: Region | undefined): void {
    if (!region) return;
    let { address, bytes } = region;
    this.usedBytes -= bytes;
    let index = this.holes.findLastIndex((hole) => hole.address < address) + 1;
    if (this.holes[index]?.address === address + bytes) bytes += this.holes.splice(index, 1)[0].bytes;
    const before = this.holes[index - 1];
    if (before && before.address + before.bytes === address) {
      [address, bytes] = [before.address, before.bytes + bytes];
      this.holes.splice(--index, 1);
    }
    this.holes.splice(index, 0, { address, bytes });
  }

  private extend(bytes: number): Region {
    const region = { address: this.top, bytes };
    const size = this.memory.buffer.byteLength;
    const missing = region.address + bytes - size;
    try {
      // Each growth costs a collection, so take a quarter more at least.
      if (missing > 0) this.memory.grow(Math.ceil(Math.max(missing, size / 4) / PAGE_BYTES));
    } catch {
      throw new InputError('the world does not fit in memory. Use fewer entities or less terrain.');
    }
    this.top += bytes;
    this.usedBytes += bytes;
    if (missing > 0) this.onGrow?.();
    return region;
  }
}

function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT_BYTES) * ALIGNMENT_BYTES;
}
