// The functions that the kernel imports. Their module takes its name from this file. Neither calls the kernel.

/** Hands over `count` records, which the host reads at once. */
export declare function takeRecords(address: usize, count: i32): void;

/** Swaps a buffer that this gave, or 0, for one of `bytes`. The first `keptBytes` carry over, and the rest is zero. */
export declare function reallocate(address: usize, bytes: usize, keptBytes: usize): usize;
