import { WORD_BYTES } from '../../core/arrays.js';
import type { Region } from './heap.js';
import type { Kernel } from './kernel.js';

/** A list that the host and the kernel pass between them, in a region that grows with it. */
export class Workspace {
  private region: Region | undefined;
  private view: Int32Array = new Int32Array(0);

  constructor(private readonly kernel: Kernel) {}

  /** The address of the words that were last taken. */
  get address(): number {
    return this.region?.address ?? 0;
  }

  /** Whether it can give so many words without an allocation. */
  holds(words: number): boolean {
    return this.region !== undefined && this.region.bytes >= words * WORD_BYTES;
  }

  /** At least so many words, holding anything. Their `byteOffset` is their address. Valid until the next allocation. */
  take(words: number): Int32Array {
    if (!this.region || !this.holds(words)) {
      const region = this.kernel.heap.allocate(2 * words * WORD_BYTES + 1);
      this.kernel.heap.free(this.region);
      this.region = region;
    }
    // A view of a memory that has grown is empty.
    if (this.view.length * WORD_BYTES !== this.region.bytes) this.view = this.kernel.wordsOf(this.region);
    return this.view;
  }
}
