import { RecordWord } from '../../assembly/contract/record.js';
import { WORD_BYTES } from '../core/arrays.js';
import { bytesOfBase64 } from '../core/base64.js';
import { KERNEL_BASE64 } from './binary.generated.js';
import type { KernelExports } from './exports.js';
import { Heap, type Region } from './heap.js';

/** Gets whole records, valid only during the call. It must not call the kernel. */
export type RecordListener = (records: Int32Array) => void;

let compiled: Promise<WebAssembly.Module> | undefined;

/** One instance of the WebAssembly kernel, with a memory of its own. */
export class Kernel {
  readonly heap: Heap;
  /** Those that the kernel asked for, by address. */
  private readonly buffers = new Map<number, Region>();

  private constructor(
    readonly exports: KernelExports,
    public onRecords: RecordListener,
  ) {
    this.heap = new Heap(exports.memory, exports.HOST_MEMORY_START.value);
  }

  static async load(onRecords: RecordListener): Promise<Kernel> {
    compiled ??= WebAssembly.compile(bytesOfBase64(KERNEL_BASE64));
    const takeRecords = (address: number, count: number) =>
      kernel.onRecords(new Int32Array(kernel.buffer, address, count * RecordWord.Count));
    // WebAssembly's integers arrive signed.
    const reallocate = (address: number, bytes: number, keptBytes: number) =>
      kernel.reallocate(address >>> 0, bytes >>> 0, keptBytes >>> 0);
    const instance = await WebAssembly.instantiate(await compiled, { host: { takeRecords, reallocate } });
    const kernel: Kernel = new Kernel(instance.exports as unknown as KernelExports, onRecords);
    return kernel;
  }

  /** Another object after each growth of the memory. */
  get buffer(): ArrayBuffer {
    return this.exports.memory.buffer;
  }

  /** Valid until the next allocation. */
  wordsOf({ address, bytes }: Region): Int32Array {
    return new Int32Array(this.buffer, address, bytes / WORD_BYTES);
  }

  private reallocate(address: number, bytes: number, keptBytes: number): number {
    const region = this.heap.allocate(bytes);
    new Uint8Array(this.buffer).copyWithin(region.address, address, address + keptBytes);
    this.heap.free(this.buffers.get(address));
    this.buffers.delete(address);
    this.buffers.set(region.address, region);
    return region.address;
  }
}
