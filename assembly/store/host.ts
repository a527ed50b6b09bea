// The functions that the kernel imports from its host. None of them calls back into the kernel.
//
// The kernel has no allocator. Its small, fixed records lie at the start of its memory, where the compiler places each
// `memory.data`. The host owns all memory after those, and hands out the buffers that grow.

/** Hands over `count` records, which the host reads at once. */
export declare function takeRecords(address: usize, count: i32): void;

/** Exchanges a buffer (or 0) for one of `bytes`. The first `keptBytes` are copied over, and the rest is zero. */
export declare function reallocate(address: usize, bytes: usize, keptBytes: usize): usize;

/** Copies the blocks of a stored section into a record, and returns its address. The coordinates count from the origin. */
export declare function fetchSection(x: i32, y: i32, z: i32): usize;

/** Throws an error. Only the debug build calls it. */
export declare function failAssertion(invariant: i32, slot: i32): void;

export function hostMemoryStart(): usize {
  return __heap_base;
}
