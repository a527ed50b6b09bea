import { Counter, Invariant } from '../../../assembly/abi/counters.js';
import { RecordWord } from '../../../assembly/abi/record.js';
import { WORD_BYTES } from '../../core/arrays.js';
import { bytesOfBase64 } from '../../core/base64.js';
import { HASH_KEYS } from '../entities/columns.js';
import { KERNEL_BASE64 } from './binary.generated.js';
import type { KernelExports } from './exports.js';
import { Heap, type Region } from './heap.js';

/** Gets whole records, valid only during the call. It must not call the kernel. */
export type RecordListener = (records: Int32Array) => void;

let compiled: Promise<WebAssembly.Module> | undefined;

/** @internal Later kernels use this module, or else the release build. Tests give it the debug build. */
export function useKernelModule(module: WebAssembly.Module | undefined): void {
  compiled = module && Promise.resolve(module);
}

function failAssertion(invariant: Invariant, slot: number): never {
  throw new Error(`The kernel broke its invariant ${Invariant[invariant]}, in slot ${slot}.`);
}

/** One instance of the WebAssembly kernel, with a memory of its own. */
export class Kernel {
  readonly exports: KernelExports;
  readonly heap: Heap;
  /** Returns the address of a section's record. It must not call the kernel. */
  onFetch: (x: number, y: number, z: number) => number = () => 0;
  readonly hashKeys: Region;
  private counterView = new BigInt64Array(0);
  private counterHalves = new Uint32Array(0);
  /** By the number of records. They are kept so that a step makes no garbage. */
  private readonly recordViews: Int32Array[] = [];
  /** Those that the kernel asked for, by address. */
  private readonly buffers = new Map<number, Region>();

  private constructor(
    private readonly module: WebAssembly.Module,
    public onRecords: RecordListener,
  ) {
    // WebAssembly's integers arrive signed.
    const takeRecords = (address: number, count: number) => this.onRecords(this.recordsAt(address >>> 0, count));
    const reallocate = (address: number, bytes: number, keptBytes: number) =>
      this.reallocate(address >>> 0, bytes >>> 0, keptBytes >>> 0);
    const fetchSection = (x: number, y: number, z: number) => this.onFetch(x, y, z);
    const { exports } = new WebAssembly.Instance(module, {
      host: { takeRecords, reallocate, fetchSection, failAssertion },
    });
    // V8 gives each instance's exports a hidden class of their own, which would slow their callers. Plain copies share one.
    this.exports = Object.fromEntries(Object.entries(exports)) as unknown as KernelExports;
    this.heap = new Heap(this.exports.memory, this.exports.hostMemoryStart());
    this.hashKeys = this.heap.allocate(HASH_KEYS.byteLength);
    this.wordsOf(this.hashKeys).set(HASH_KEYS);
  }

  static async load(onRecords: RecordListener): Promise<Kernel> {
    compiled ??= WebAssembly.compile(bytesOfBase64(KERNEL_BASE64));
    return new Kernel(await compiled, onRecords);
  }

  /** Another instance with an empty memory, and the same listener. */
  successor(): Kernel {
    return new Kernel(this.module, this.onRecords);
  }

  /** Another object after each growth of the memory. */
  get buffer(): ArrayBuffer {
    return this.exports.memory.buffer;
  }

  /** By `Counter`. Valid until the next allocation. */
  get counts(): BigInt64Array {
    if (this.counterView.length === 0)
      this.counterView = new BigInt64Array(this.buffer, this.exports.countersAddress(), Counter.Count);
    return this.counterView;
  }

  /** One counter as a number. Reading a bigint would make garbage. */
  countOf(counter: Counter): number {
    if (this.counterHalves.length === 0)
      this.counterHalves = new Uint32Array(this.buffer, this.counts.byteOffset, 2 * Counter.Count);
    return this.counterHalves[2 * counter] + 2 ** 32 * this.counterHalves[2 * counter + 1];
  }

  /** Valid until the next allocation. */
  wordsOf({ address, bytes }: Region): Int32Array {
    return new Int32Array(this.buffer, address, bytes / WORD_BYTES);
  }

  private recordsAt(address: number, count: number): Int32Array {
    // A view of a memory that has grown has the offset 0.
    if (this.recordViews[count]?.byteOffset !== address)
      this.recordViews[count] = new Int32Array(this.buffer, address, count * RecordWord.Count);
    return this.recordViews[count];
  }

  private reallocate(address: number, bytes: number, keptBytes: number): number {
    const region = bytes === 0 ? undefined : this.heap.allocate(bytes);
    if (region) new Uint8Array(this.buffer).copyWithin(region.address, address, address + keptBytes);
    this.heap.free(this.buffers.get(address));
    this.buffers.delete(address);
    if (region) this.buffers.set(region.address, region);
    return region?.address ?? 0;
  }
}
