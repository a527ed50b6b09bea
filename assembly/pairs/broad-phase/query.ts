// Queries of the grid. `queryGrid` walks the chains for one proxy. `findOverlaps` does so for many at once: it copies the
// AABBs of each cell's proxies into rows, and holds each against four others at a time.

import { highOfMove, lowOfMove } from '../../math/aabb';
import { add, both, either, isNearer, less, splat, subtract, X, Y, Z, zero } from '../../math/vector';
import { Buffer } from '../../store/buffer';
import { groupAt } from '../../store/groups';
import { get, LANE_BYTES, setVector, VECTOR_BYTES } from '../../store/lane';
import { countNodes, countReads } from './cell-size';
import { addNodes } from './cells';
import { linkAll, linkNodes } from './grid';
import { AXES_MASK, NODE_BYTES, nextOf, ownerOf, pool, Role, setNext, setOwner, shareTag, slotOf } from './nodes';
import {
  comesNear,
  firstNodeOf,
  highOf,
  lowOf,
  moveOf,
  proxyOf,
  reachOf,
  startOf,
  staysApart,
  touchesBox,
} from './proxies';

/** `Visitor.visit(slot, other)` may get the slot itself for `other`, and may get a pair more than once. */
function queryChain<Visitor>(start: i32, slot: i32, low: v128, high: v128): void {
  let reads = 0;
  for (let previous = start, node = nextOf(start); node !== 0; node = nextOf(node)) {
    if (!shareTag(ownerOf(start), ownerOf(node)) || ownerOf(start) & ownerOf(node) & AXES_MASK) {
      previous = node;
      continue;
    }
    reads++;
    const other = slotOf(ownerOf(node));
    const proxy = proxyOf(other);
    // Nodes of earlier segments are unlinked, or they would make the chains in a pile many times as long.
    if (node < firstNodeOf(proxy)) {
      setNext(previous, nextOf(node));
      continue;
    }
    previous = node;
    if (touchesBox(proxy, low, high)) changetype<Visitor>(0).visit(slot, other);
  }
  countReads(reads);
}

/** Calls `Visitor.visit(slot, other)` for each proxy that is near a `move` from the start of the slot's own proxy. */
export function queryGrid<Visitor>(slot: i32, move: v128, alsoInserts: bool): void {
  const first = pool.end;
  addNodes(slot, move, alsoInserts ? Role.Query | Role.Insert : Role.Query);
  linkNodes(first);
  countNodes(1, (pool.end - first) / NODE_BYTES);
  const proxy = proxyOf(slot);
  const low = subtract(lowOfMove(startOf(proxy), move), splat(reachOf(proxy)));
  const high = add(highOfMove(startOf(proxy), move), splat(reachOf(proxy)));
  for (let node = first; node < pool.end; node += NODE_BYTES) {
    if (ownerOf(node) & Role.Query) queryChain<Visitor>(node, slot, low, high);
  }
  if (!alsoInserts) pool.end = first;
}

/** Tests two proxies that both span the whole tick. */
export function mayTouch(slot: i32, other: i32): bool {
  const own = proxyOf(slot);
  const proxy = proxyOf(other);
  const move = subtract(moveOf(proxy), moveOf(own));
  const reach = reachOf(own) + reachOf(proxy);
  const apart = subtract(startOf(proxy), startOf(own));
  return isNearer(apart, reach) || (!staysApart(apart, move, reach, 0) && comesNear(apart, move, reach));
}

/** A block holds four entries, as a vector for each of the six faces of their AABBs, and one of their owners. */
const OWNERS_OFFSET = 6 * VECTOR_BYTES;
const BLOCK_BYTES = OWNERS_OFFSET + VECTOR_BYTES;
const blocks = changetype<Buffer>(memory.data(offsetof<Buffer>(), 16));

function entryAt(index: i32): usize {
  return blocks.address + (index >> 2) * BLOCK_BYTES + (index & 3) * LANE_BYTES;
}

/**
 * Copies the proxies in the cell of `top`, from there on, and returns how many. Their nodes need not query again. Those
 * before `firstNew` have had their turn in an earlier call of `findOverlaps`.
 */
function gatherCell(top: i32, firstNew: i32): i32 {
  const topOwner = ownerOf(top);
  let count = 0;
  for (let node = top; node !== 0; node = nextOf(node)) {
    const owner = ownerOf(node);
    const proxy = proxyOf(slotOf(owner));
    if (!shareTag(topOwner, owner) || node < firstNodeOf(proxy)) continue;
    blocks.reserve(((count >> 2) + 1) * BLOCK_BYTES, blocks.capacityBytes);
    const entry = entryAt(count++);
    setVector(entry, 0, lowOf(proxy));
    setVector(entry, 3, highOf(proxy));
    store<i32>(entry, node < firstNew ? owner & ~Role.Query : owner, OWNERS_OFFSET);
    setOwner(node, owner & ~Role.Query);
  }
  return count;
}

/** The answers are the sign bits. */
function areApartOn(axis: i32, entry: usize, block: usize): v128 {
  const isBelow = subtract(groupAt(block).get(3 + axis), splat(get(entry, axis)));
  return either(isBelow, subtract(splat(get(entry, 3 + axis)), groupAt(block).get(axis)));
}

function pairUpCell<Visitor>(top: i32, firstNew: i32): void {
  const count = gatherCell(top, firstNew);
  countReads(2 * count + ((count * count) >> 2));
  for (let index = 0; index < count - 1; index++) {
    const entry = entryAt(index);
    const owner = load<i32>(entry, OWNERS_OFFSET);
    if ((owner & Role.Query) === 0) continue;
    // The hits among 32 entries are collected with no branch.
    for (let first = (index + 1) & ~3; first < count; first += 32) {
      const length = min(32, count - first);
      let apart = 0;
      for (let at = 0, block = entryAt(first); at < length; at += 4, block += BLOCK_BYTES) {
        const areApart = either(
          either(areApartOn(X, entry, block), areApartOn(Y, entry, block)),
          areApartOn(Z, entry, block),
        );
        // Two AABBs that both began in an earlier cell on some axis have met in that one.
        const haveMet = less(zero(), both(v128.load(block, OWNERS_OFFSET), splat(owner & AXES_MASK)));
        apart |= i32x4.bitmask(either(areApart, haveMet)) << at;
      }
      for (let hits = ~apart & (-1 >>> (32 - length)) & (-1 << max(0, index + 1 - first)); hits !== 0; hits &= hits - 1)
        changetype<Visitor>(0).visit(slotOf(owner), slotOf(load<i32>(entryAt(first + ctz(hits)), OWNERS_OFFSET)));
    }
  }
}

/** A cursor is a node that queries, and its place in that node's chain. The place is odd once it has had a match. */
const CURSOR_BYTES = 8;
const CURSOR_CAPACITY = 512;
const CURSORS = memory.data((CURSOR_CAPACITY + 1) * CURSOR_BYTES, 16);
const MATCHES = memory.data((CURSOR_CAPACITY + 1) * CURSOR_BYTES, 16);

/** Appends a cursor with no branch. */
function addCursor(end: usize, top: i32, place: i32, isKept: i32): usize {
  store<i32>(end, top);
  store<i32>(end, place, 4);
  return end + CURSOR_BYTES * isKept;
}

/** A cell with one other proxy is not worth a copy. Returns whether the cursor goes on. */
function takeMatch<Visitor>(top: i32, place: i32, firstNew: i32): bool {
  const owner = ownerOf(top);
  if ((owner & Role.Query) === 0) return false;
  if (place & 1) {
    pairUpCell<Visitor>(top, firstNew);
    return false;
  }
  countReads(1);
  const own = proxyOf(slotOf(owner));
  const other = slotOf(ownerOf(place));
  // Far cells can share a bucket and a tag, and the narrow phase would overflow on a pair that far apart.
  if ((owner & ownerOf(place) & AXES_MASK) === 0 && touchesBox(proxyOf(other), lowOf(own), highOf(own)))
    changetype<Visitor>(0).visit(slotOf(owner), other);
  return nextOf(place) !== 0;
}

/** In each round, every cursor takes one step along its chain, so that their cache misses overlap. */
function followCursors<Visitor>(end: usize, base: usize, firstNew: i32): void {
  while (end > CURSORS) {
    let keptEnd = CURSORS;
    let matchesEnd = MATCHES;
    for (let cursor = CURSORS; cursor < end; cursor += CURSOR_BYTES) {
      const top = load<i32>(cursor);
      const place = load<i32>(cursor, 4);
      const matches = i32(shareTag(ownerOf(top, base), ownerOf(place & ~1, base)));
      const next = nextOf(place & ~1, base);
      keptEnd = addCursor(keptEnd, top, next | (place & 1), i32(i32(next !== 0) > matches));
      matchesEnd = addCursor(matchesEnd, top, place, matches);
    }
    for (let match = MATCHES; match < matchesEnd; match += CURSOR_BYTES) {
      const top = load<i32>(match);
      const place = load<i32>(match, 4);
      if (takeMatch<Visitor>(top, place, firstNew)) keptEnd = addCursor(keptEnd, top, nextOf(place) | 1, 1);
    }
    end = keptEnd;
  }
}

/** Links the nodes from `first` on, and calls `Visitor.visit(slot, other)` for each proxy and every earlier one near it. */
export function findOverlaps<Visitor>(proxyCount: i32, first: i32): void {
  countNodes(proxyCount, (pool.end - first) / NODE_BYTES);
  const start = linkAll(first);
  // The latest node of a cell leads to all the others, so the walk goes backward.
  for (let node = pool.end - NODE_BYTES; node >= start; ) {
    const base = pool.address;
    let end = CURSORS;
    for (const last = max(start, node - (CURSOR_CAPACITY - 1) * NODE_BYTES); node >= last; node -= NODE_BYTES)
      end = addCursor(end, node, nextOf(node, base), ownerOf(node, base) & i32(nextOf(node, base) !== 0));
    followCursors<Visitor>(end, base, start);
  }
}
