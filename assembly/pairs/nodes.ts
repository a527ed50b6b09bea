// The nodes of the grid, in one pool. A path has a node in each cell that it reaches into.

import { reallocate } from '../store/host';

/** What a node is for: others find it, or it finds others, or both. */
export enum Use {
  Search = 1,
  List = 2,
}

/**
 * A node's first word is its cell's hash until it is linked, and then the next node. The second is its owner:
 * a slot, some bits of that hash as a tag, and its `Use`. Tags tell apart most cells that share a bucket.
 */
export const NODE_BYTES = 8;
export const SLOT_SHIFT = 9;
export const TAG_MASK = (1 << SLOT_SHIFT) - 4;

/** A node is known by its offset in the pool, and 0 is none. */
export const FIRST_NODE = NODE_BYTES;
const LEAST_POOL_BYTES = 4096;

export const MOST_PART_BITS = 8;
const PART_ENDS = memory.data(4 << MOST_PART_BITS, 16);

export let pool: usize = 0;
let poolBytes = 0;
export let nodesEnd = 0;

export function nextOf(node: i32): i32 {
  return load<i32>(pool + node);
}

export function setNext(node: i32, next: i32): void {
  store<i32>(pool + node, next);
}

export function ownerOf(node: i32): i32 {
  return load<i32>(pool + node, 4);
}

export function slotOf(owner: i32): i32 {
  return owner >>> SLOT_SHIFT;
}

export function shareTag(owner: i32, other: i32): bool {
  return ((owner ^ other) & TAG_MASK) === 0;
}

export function endNodesAt(end: i32): void {
  nodesEnd = end;
}

function growPool(bytes: i32): void {
  const keptBytes = poolBytes;
  poolBytes = max(LEAST_POOL_BYTES, bytes + (bytes >> 1));
  pool = reallocate(pool, poolBytes, keptBytes);
}

/** The pool may move. */
export function makeRoom(bytes: i32): void {
  if (nodesEnd + bytes > poolBytes) growPool(nodesEnd + bytes);
}

/** Copies the unlinked nodes from `first` on to the end, by the top `bits` of their hashes and else in order. Returns where. */
export function sortNodes(first: i32, bits: i32): i32 {
  makeRoom(nodesEnd - first);
  const from = pool + first;
  const to = pool + nodesEnd;
  memory.fill(PART_ENDS, 0, 4 << bits);
  for (let node = from; node < to; node += NODE_BYTES) {
    const count = PART_ENDS + (load<u32>(node) >> (32 - bits)) * 4;
    store<i32>(count, load<i32>(count) + NODE_BYTES);
  }
  let start = to;
  for (let part = PART_ENDS; part < PART_ENDS + (4 << bits); part += 4) {
    const bytes = load<usize>(part);
    store<usize>(part, start);
    start += bytes;
  }
  for (let node = from; node < to; node += NODE_BYTES) {
    const part = PART_ENDS + (load<u32>(node) >> (32 - bits)) * 4;
    const end = load<usize>(part);
    store<u64>(end, load<u64>(node));
    store<usize>(part, end + NODE_BYTES);
  }
  nodesEnd = i32(start - pool);
  return i32(to - pool);
}
