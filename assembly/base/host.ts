// The one function that the kernel imports. Its module takes its name from this file.

/** Hands over `count` records. The host reads them at once, and calls nothing in the kernel. */
export declare function takeRecords(address: usize, count: i32): void;
