// The grid's cells follow the work that it does. Narrow ones make many nodes for a path, and wide ones long chains.

/** Ratios count in parts of 2 to this power. */
const RATIO_BITS = 8;

/**
 * With n nodes to a path and r reads to a node, cells twice as wide do less work while r is below (n - 1) / 10.
 * They come back at 1.5 times n - 1; waiting until twice keeps the size from going to and fro.
 */
const GROW_DIVISOR = 10;
const SHRINK_FACTOR = 2;

let pathCount: i64 = 0;
let nodeCount: i64 = 0;
let readCount: i64 = 0;

export function countNodes(paths: i32, nodes: i32): void {
  pathCount += paths;
  nodeCount += nodes;
}

export function countReads(reads: i32): void {
  readCount += reads;
}

/** 1 for wider cells and -1 for narrower ones, once at least so much work has been done since the last answer. */
export function adviceAfter(work: i64): i32 {
  if (nodeCount === 0 || nodeCount + readCount < work) return 0;
  const extraNodes = (nodeCount << RATIO_BITS) / pathCount - (1 << RATIO_BITS);
  const reads = (readCount << RATIO_BITS) / nodeCount;
  pathCount = 0;
  nodeCount = 0;
  readCount = 0;
  // Near one node to a path there is nothing left to gain from wider cells.
  const spare = max<i64>(extraNodes, 1 << (RATIO_BITS - 1));
  return reads > SHRINK_FACTOR * spare ? -1 : i32(extraNodes === spare && GROW_DIVISOR * reads < spare);
}
