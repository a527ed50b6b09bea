import { RecordWord } from '../../assembly/contract/record.js';
import { KERNEL_BASE64 } from './binary.generated.js';
import type { KernelExports } from './exports.js';
import { Heap, type Region } from './heap.js';

/** Gets whole records, valid only during the call. It must not call the kernel. */
export type RecordListener = (records: Int32Array) => void;

let compiled: Promise<WebAssembly.Module> | undefined;

/** One instance of the WebAssembly kernel, with a memory of its own. */
export class Kernel {
  readonly heap: Heap;

  private constructor(readonly exports: KernelExports) {
    this.heap = new Heap(exports.memory, exports.HOST_MEMORY_START.value);
  }

  static async load(onRecords: RecordListener): Promise<Kernel> {
    compiled ??= WebAssembly.compile(Uint8Array.from(atob(KERNEL_BASE64), (byte) => byte.charCodeAt(0)));
    const takeRecords = (address: number, count: number) =>
      onRecords(new Int32Array(kernel.buffer, address, count * RecordWord.Count));
    const instance = await WebAssembly.instantiate(await compiled, { host: { takeRecords } });
    const kernel: Kernel = new Kernel(instance.exports as unknown as KernelExports);
    return kernel;
  }

  /** Another object after each growth of the memory. */
  get buffer(): ArrayBuffer {
    return this.exports.memory.buffer;
  }

  /** Valid until the next allocation. */
  wordsOf({ address, bytes }: Region): Int32Array {
    return new Int32Array(this.buffer, address, bytes / Int32Array.BYTES_PER_ELEMENT);
  }
}
