// The broad phase: a hash grid of colliders' paths, in which each bucket has a chain of nodes. Buckets have no keys,
// and nodes outlive the paths that they were made for, so a chain holds only candidates, and may hold one twice.
//
// Making nodes, linking them and searching are separate loops with hardly a branch, so that their waits for memory
// overlap. Once linked, a node leads to all that was in its bucket before it, and a search starts there.
//
// Sleepers' nodes come first and stay from tick to tick. The rest last one tick, and their heads count from
// an epoch, so that raising it empties them all. A chain runs from the awake on to the sleepers.

import { zero } from '../math/vector';
import { reallocate } from '../store/host';
import { addNodes, writeCellOffsets } from './cover';
import { endNodesAt, FIRST_NODE, MOST_PART_BITS, NODE_BYTES, nodesEnd, pool, sortNodes, TAG_MASK, Use } from './nodes';

const LAST_EPOCH = 1 << 30;
/** So many heads stay in cache. Where there are more, nodes are sorted into parts of the second size. */
const CACHED_BUCKET_BITS = 16;
const PART_BUCKET_BITS = 14;

/** A head for each bucket, and then as many for the sleepers. */
let heads: usize = 0;
export let bucketBits = 0;
let sleepersEnd = 0;
let epoch = 0;

export function emptyGrid(bits: i32): void {
  writeCellOffsets();
  heads = reallocate(heads, 8 << bits, 0);
  bucketBits = bits;
  sleepersEnd = FIRST_NODE;
  endNodesAt(FIRST_NODE);
  epoch = 0;
}

export function forgetAwake(): void {
  epoch += nodesEnd;
  endNodesAt(sleepersEnd);
  if (epoch < LAST_EPOCH) return;
  memory.fill(heads, 0, 4 << bucketBits);
  epoch = 0;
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
  const base = pool;
  const table = heads;
  const since = epoch;
  const hashShift = 32 - bucketBits;
  const toSleepers = sleepersEnd > FIRST_NODE ? 4 << bucketBits : 0;
  for (let node = first, end = nodesEnd; node < end; node += NODE_BYTES) {
    const head = table + tag(base + node, hashShift);
    const before = load<i32>(head);
    const sleeper = toSleepers === 0 ? 0 : load<i32>(head + toSleepers);
    store<i32>(base + node, select<i32>(before - since, sleeper, before > since));
    store<i32>(head, select<i32>(node + since, before, load<i32>(base + node, 4) & Use.List));
  }
}

/** As `linkNodes`, for a great many. It may move them, and returns where they then start. */
export function linkAll(first: i32): i32 {
  const isScattered = bucketBits > CACHED_BUCKET_BITS;
  const start = isScattered ? sortNodes(first, min(bucketBits - PART_BUCKET_BITS, MOST_PART_BITS)) : first;
  linkNodes(start);
  return start;
}

/** Lists a sleeper until the grid is emptied. It must come before the tick's other nodes. */
export function listForGood(slot: i32): void {
  addNodes(slot, zero(), Use.List);
  for (; sleepersEnd < nodesEnd; sleepersEnd += NODE_BYTES) {
    const head = heads + (4 << bucketBits) + tag(pool + sleepersEnd, 32 - bucketBits);
    store<i32>(pool + sleepersEnd, load<i32>(head));
    store<i32>(head, sleepersEnd);
  }
}
