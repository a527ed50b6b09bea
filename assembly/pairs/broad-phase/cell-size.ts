// The size of the grid's cells adapts to the work that it does. Narrow cells make many nodes, and wide ones long
// chains.

/** Ratios count in parts of 2 to this power. */
const RATIO_BITS = 8;

/**
 * With n nodes for a proxy and r reads for a node, cells twice as wide do less work while r is below (n - 1) / 10.
 * Narrower cells pay from r = 1.5 (n - 1). Waiting until 2 (n - 1) keeps the size from going to and fro.
 */
const GROW_DIVISOR = 10;
const SHRINK_FACTOR = 2;

/** What the grid has done since the last advice. */
@unmanaged
class GridWork {
  proxies: i64;
  nodes: i64;
  reads: i64;
}

const work = changetype<GridWork>(memory.data(offsetof<GridWork>(), 16));

export function countNodes(paths: i32, nodes: i32): void {
  work.proxies += paths;
  work.nodes += nodes;
}

export function countReads(reads: i32): void {
  work.reads += reads;
}

/** Returns 1 for wider cells, -1 for narrower ones, or 0. It waits until `leastWork` has been done. */
export function adviceAfter(leastWork: i64): i32 {
  if (work.nodes === 0 || work.nodes + work.reads < leastWork) return 0;
  const extraNodes = (work.nodes << RATIO_BITS) / work.proxies - (1 << RATIO_BITS);
  const reads = (work.reads << RATIO_BITS) / work.nodes;
  work.proxies = 0;
  work.nodes = 0;
  work.reads = 0;
  // With about one node for a proxy, wider cells have nothing left to gain.
  const spare = max<i64>(extraNodes, 1 << (RATIO_BITS - 1));
  return reads > SHRINK_FACTOR * spare ? -1 : i32(extraNodes === spare && GROW_DIVISOR * reads < spare);
}
