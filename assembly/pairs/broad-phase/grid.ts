// The broad phase is a hierarchical hash grid (Ericson, "Real-Time Collision Detection", 7.1 and 7.2). Each bucket has
// a chain of nodes. Buckets have no keys, and a node may outlive the proxy that it was made for, so a chain can hold
// false hits and duplicates.
//
// Making nodes, linking them and querying are separate loops with hardly a branch, so that their cache misses overlap.
// A linked node leads to all that was in its bucket before it, so a query starts from a node of its own.
//
// The nodes of sleepers come first in the pool, and stay from tick to tick. The others last for one tick. Their heads
// are stored relative to an epoch, so raising the epoch empties every bucket at once. A chain runs through the awake
// colliders, and then on into the sleepers.

import { zero } from '../../math/vector';
import { reallocate } from '../../store/host';
import { addNodes, writeCellOffsets } from './cells';
import { FIRST_NODE, MOST_PART_BITS, NODE_BYTES, pool, Role, sortNodes, TAG_MASK } from './nodes';

const LAST_EPOCH = 1 << 30;
/** Up to 2^16 heads stay in the processor's cache. With more, the nodes are first sorted into parts of 2^14 buckets. */
const CACHED_BUCKET_BITS = 16;
const PART_BUCKET_BITS = 14;

@unmanaged
export class Grid {
  /** Each bucket has a head for this tick's nodes. As many heads for the sleepers' nodes follow those. */
  heads: usize;
  bucketBits: i32;
  sleepersEnd: i32;
  epoch: i32;
  /** How many sleepers have been inserted since the grid was emptied, whether or not they still sleep. */
  insertedSleepers: i32;
  /** How many of those still do. */
  sleeperCount: i32;
}

export const grid = changetype<Grid>(memory.data(offsetof<Grid>(), 16));

export function emptyGrid(bits: i32): void {
  writeCellOffsets();
  grid.heads = reallocate(grid.heads, 8 << bits, 0);
  grid.bucketBits = bits;
  grid.insertedSleepers = 0;
  grid.sleeperCount = 0;
  grid.sleepersEnd = FIRST_NODE;
  pool.end = FIRST_NODE;
  grid.epoch = 0;
}

export function forgetAwake(): void {
  grid.epoch += pool.end;
  pool.end = grid.sleepersEnd;
  if (grid.epoch < LAST_EPOCH) return;
  memory.fill(grid.heads, 0, 4 << grid.bucketBits);
  grid.epoch = 0;
}

/** Tags the node at an address, and returns the offset of its bucket's head. */
function tag(node: usize, hashShift: i32): usize {
  const hash = load<i32>(node);
  store<i32>(node, load<i32>(node, 4) | (hash & TAG_MASK), 4);
  return (hash >>> hashShift) * 4;
}

/** Links the nodes from `first` on, for this tick. */
export function linkNodes(first: i32): void {
  // The compiler would read each of these anew after every store.
  const base = pool.address;
  const table = grid.heads;
  const epoch = grid.epoch;
  const hashShift = 32 - grid.bucketBits;
  const toSleepers = grid.sleepersEnd > FIRST_NODE ? 4 << grid.bucketBits : 0;
  for (let node = first, end = pool.end; node < end; node += NODE_BYTES) {
    const head = table + tag(base + node, hashShift);
    const before = load<i32>(head);
    const sleeper = toSleepers === 0 ? 0 : load<i32>(head + toSleepers);
    store<i32>(base + node, select<i32>(before - epoch, sleeper, before > epoch));
    store<i32>(head, select<i32>(node + epoch, before, load<i32>(base + node, 4) & Role.Insert));
  }
}

/** This is `linkNodes` for a great many nodes. It may move them, and returns where they then start. */
export function linkAll(first: i32): i32 {
  const isScattered = grid.bucketBits > CACHED_BUCKET_BITS;
  const start = isScattered ? sortNodes(first, min(grid.bucketBits - PART_BUCKET_BITS, MOST_PART_BITS)) : first;
  linkNodes(start);
  return start;
}

/** Inserts a sleeper until the grid is emptied. This must come before the tick's other nodes are made. */
export function insertLastingNodes(slot: i32): void {
  grid.insertedSleepers++;
  grid.sleeperCount++;
  addNodes(slot, zero(), Role.Insert);
  for (; grid.sleepersEnd < pool.end; grid.sleepersEnd += NODE_BYTES) {
    const head = grid.heads + (4 << grid.bucketBits) + tag(pool.address + grid.sleepersEnd, 32 - grid.bucketBits);
    store<i32>(pool.address + grid.sleepersEnd, load<i32>(head));
    store<i32>(head, grid.sleepersEnd);
  }
}
