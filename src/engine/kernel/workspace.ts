import { WORD_BYTES } from '../../core/arrays.js';
import type { Region } from './heap.js';
import type { Kernel } from './kernel.js';

/** A list that the host and the kernel pass between them, in a region that grows with it. */
export class Workspace {
  private region: Region | undefined;
  private view: Int32Array = new Int32Array(0);

  constructor(private readonly kernel: Kernel) {}

  /** At least so many words, holding anything. Their `byteOffset` is their address. Valid until the next allocation. */
  take(words: number): Int32Array {
    const bytes = words * WORD_BYTES;
    if (!this.region || this.region.bytes < bytes) {
      const region = this.kernel.heap.allocate(2 * bytes + 1);
      this.kernel.heap.free(this.region);
      this.region = region;
    }
    // A view of a memory that has grown is empty.
    if (this.view.byteLength !== this.region.bytes) this.view = this.kernel.wordsOf(this.region);
    return this.view;
  }
}
