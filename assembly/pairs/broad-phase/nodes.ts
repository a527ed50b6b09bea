// The nodes of the grid lie in one pool. A proxy has a node in each cell that it reaches into.

import { ALL_AXES } from '../../math/vector';
import { Buffer } from '../../store/buffer';

/** A node either finds others, or is inserted for others to find, or both. */
export enum Role {
  Query = 1,
  Insert = 2,
}

/**
 * A node's first word is its cell's hash until it is linked, and then the next node. The second word is its owner: a
 * slot, some bits of the hash as a tag, the axes on which its AABB began in an earlier cell, and its `Role`. Tags tell
 * apart most cells that share a bucket.
 */
export const NODE_BYTES = 8;
export const SLOT_SHIFT = 10;
export const AXES_SHIFT = 2;
export const AXES_MASK = ALL_AXES << AXES_SHIFT;
export const TAG_MASK = (1 << SLOT_SHIFT) - (8 << AXES_SHIFT);

/** A node is known by its offset in the pool, and 0 is none. */
export const FIRST_NODE = NODE_BYTES;

export const MOST_PART_BITS = 8;
const PART_ENDS = memory.data(4 << MOST_PART_BITS, 16);

@unmanaged
export class NodePool extends Buffer {
  end: i32;
}

export const pool = changetype<NodePool>(memory.data(offsetof<NodePool>(), 16));

/** A hot loop passes `base` itself, since the compiler would read it anew after every store. */
export function nextOf(node: i32, base: usize = pool.address): i32 {
  return load<i32>(base + node);
}

export function setNext(node: i32, next: i32): void {
  store<i32>(pool.address + node, next);
}

export function ownerOf(node: i32, base: usize = pool.address): i32 {
  return load<i32>(base + node, 4);
}

export function setOwner(node: i32, owner: i32): void {
  store<i32>(pool.address + node, owner, 4);
}

export function slotOf(owner: i32): i32 {
  return owner >>> SLOT_SHIFT;
}

export function shareTag(owner: i32, other: i32): bool {
  return ((owner ^ other) & TAG_MASK) === 0;
}

/** The pool may move. */
export function makeRoom(bytes: i32): void {
  pool.reserve(pool.end + bytes, pool.capacityBytes);
}

/** Counting-sorts the unlinked nodes from `first` on by the top `bits` of their hashes, and returns the copy. */
export function sortNodes(first: i32, bits: i32): i32 {
  makeRoom(pool.end - first);
  const from = pool.address + first;
  const to = pool.address + pool.end;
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
  pool.end = i32(start - pool.address);
  return i32(to - pool.address);
}
