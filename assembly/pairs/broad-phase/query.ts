// Queries of the grid. `queryGrid` walks the chains for one proxy. `findOverlaps` does so for all of a tick's first
// proxies at once, in loops with few branches, so that their cache misses overlap.

import { highOfMove, lowOfMove } from '../../math/aabb';
import { add, splat, subtract } from '../../math/vector';
import { canCollide } from '../colliders';
import { countNodes, countReads } from './cell-size';
import { addNodes } from './cells';
import { linkAll, linkNodes } from './grid';
import { NODE_BYTES, nextOf, ownerOf, pool, Role, setNext, shareTag, slotOf } from './nodes';
import { comesNear, firstNodeOf, lineReaches, moveOf, proxyOf, reachOf, startOf } from './proxies';

const CURSOR_BYTES = 8;
const CURSOR_CAPACITY = 512;
const CURSORS = memory.data((CURSOR_CAPACITY + 1) * CURSOR_BYTES, 16);
const MATCHES = memory.data((CURSOR_CAPACITY + 1) * CURSOR_BYTES, 16);

function queryChain<Visitor>(start: i32, slot: i32, low: v128, high: v128): bool {
  let reads = 0;
  let goesOn = true;
  for (let previous = start, node = nextOf(start); node !== 0 && goesOn; node = nextOf(node)) {
    if (!shareTag(ownerOf(start), ownerOf(node))) {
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
    if (lineReaches(startOf(proxy), moveOf(proxy), reachOf(proxy), low, high))
      goesOn = changetype<Visitor>(0).visit(slot, other);
  }
  countReads(reads);
  return goesOn;
}

/**
 * Calls `Visitor.visit(slot, other)` for each proxy that is near a `move` from the start of the slot's own proxy.
 * `other` may be the slot itself, and may come twice. The query stops, and returns false, as soon as a visit returns
 * false.
 */
export function queryGrid<Visitor>(slot: i32, move: v128, alsoInserts: bool): bool {
  const first = pool.end;
  addNodes(slot, move, alsoInserts ? Role.Query | Role.Insert : Role.Query);
  linkNodes(first);
  countNodes(1, (pool.end - first) / NODE_BYTES);
  const proxy = proxyOf(slot);
  const low = subtract(lowOfMove(startOf(proxy), move), splat(reachOf(proxy)));
  const high = add(highOfMove(startOf(proxy), move), splat(reachOf(proxy)));
  let goesOn = true;
  for (let node = first; node < pool.end && goesOn; node += NODE_BYTES) {
    if (ownerOf(node) & Role.Query) goesOn = queryChain<Visitor>(node, slot, low, high);
  }
  if (!alsoInserts) pool.end = first;
  return goesOn;
}

/** Tests two proxies that both span the whole tick. */
function mayTouch(slot: i32, other: i32): bool {
  const own = proxyOf(slot);
  const proxy = proxyOf(other);
  const move = subtract(moveOf(proxy), moveOf(own));
  const reach = reachOf(own) + reachOf(proxy);
  if (!lineReaches(startOf(proxy), move, reach, startOf(own), startOf(own))) return false;
  return comesNear(subtract(startOf(proxy), startOf(own)), move, reach) && canCollide(slot, other);
}

/** A cursor is the owner of a node, and its place in that node's chain. This appends one without a branch. */
function addCursor(end: usize, owner: i32, node: i32, isKept: bool): usize {
  store<i32>(end, owner);
  store<i32>(end, node, 4);
  return end + CURSOR_BYTES * i32(isKept);
}

/** In each round, every cursor takes one step along its chain. A cursor that finds an overlap need not look further. */
function followCursors<Visitor>(end: usize, base: usize): void {
  while (end > CURSORS) {
    let keptEnd = CURSORS;
    let matchesEnd = MATCHES;
    for (let cursor = CURSORS; cursor < end; cursor += CURSOR_BYTES) {
      const owner = load<i32>(cursor);
      const node = load<i32>(cursor, 4);
      const matches = shareTag(owner, ownerOf(node, base));
      const next = nextOf(node, base);
      keptEnd = addCursor(keptEnd, owner, next, i32(next !== 0) > i32(matches));
      matchesEnd = addCursor(matchesEnd, owner, node, matches);
    }
    countReads(i32(matchesEnd - MATCHES) / CURSOR_BYTES);
    for (let match = MATCHES; match < matchesEnd; match += CURSOR_BYTES) {
      const owner = load<i32>(match);
      const node = load<i32>(match, 4);
      if (mayTouch(slotOf(owner), slotOf(ownerOf(node)))) changetype<Visitor>(0).visit(slotOf(owner));
      else keptEnd = addCursor(keptEnd, owner, nextOf(node), nextOf(node) !== 0);
    }
    end = keptEnd;
  }
}

/** Links the nodes from `first` on, and calls `Visitor.visit(slot)` for each proxy that may touch an earlier one. */
export function findOverlaps<Visitor>(proxyCount: i32, first: i32): void {
  countNodes(proxyCount, (pool.end - first) / NODE_BYTES);
  for (let node = linkAll(first); node < pool.end; ) {
    const base = pool.address;
    let end = CURSORS;
    for (const last = min(pool.end, node + CURSOR_CAPACITY * NODE_BYTES); node < last; node += NODE_BYTES) {
      const owner = ownerOf(node, base);
      const next = nextOf(node, base);
      end = addCursor(end, owner, next, (owner & i32(next !== 0)) === Role.Query);
    }
    followCursors<Visitor>(end, base);
  }
}
