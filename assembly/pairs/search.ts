// Reads the grid's chains: for one path, or for all of a tick's first paths at once.

import { SUSPECT_CAPACITY, SUSPECTS } from '../base/memory';
import { add, greatest, least, splat, subtract, zero } from '../base/vector';
import { countNodes, countReads } from './cell-size';
import { canMeet } from './colliders';
import { addNodes, dropNodes, isFor, linkNodes, NODE_BYTES, nextOf, nodesEnd, setNext, slotOf, Use } from './grid';
import { comesNear, firstNodeOf, lineReaches, moveOf, pathOf, reachOf, startOf } from './paths';

function searchChain<Visitor>(start: i32, slot: i32, low: v128, high: v128): bool {
  let reads = 0;
  let goesOn = true;
  for (let previous = start, node = nextOf(start); node !== 0 && goesOn; node = nextOf(node), reads++) {
    const other = slotOf(node);
    const path = pathOf(other);
    // Left in, the nodes of earlier legs would make a pile's chains many times as long.
    if (node < firstNodeOf(path)) {
      setNext(previous, nextOf(node));
      continue;
    }
    previous = node;
    if (lineReaches(startOf(path), moveOf(path), reachOf(path), low, high))
      goesOn = changetype<Visitor>(0).visit(slot, other);
  }
  countReads(reads);
  return goesOn;
}

/**
 * Calls `Visitor`'s `visit` with a slot and each whose path is near a `move` from the start of its own, which may be
 * itself, for as long as that returns true. Returns false if it was stopped.
 */
export function search<Visitor>(slot: i32, move: v128, alsoLists: bool): bool {
  const first = nodesEnd;
  addNodes(slot, move, alsoLists ? Use.Search | Use.List : Use.Search);
  linkNodes(first);
  countNodes(1, first);
  const path = pathOf(slot);
  const low = subtract(add(startOf(path), least(move, zero())), splat(reachOf(path)));
  const high = add(add(startOf(path), greatest(move, zero())), splat(reachOf(path)));
  let goesOn = true;
  for (let node = first; node < nodesEnd && goesOn; node += NODE_BYTES) {
    if (isFor(node, Use.Search)) goesOn = searchChain<Visitor>(node, slot, low, high);
  }
  if (!alsoLists) dropNodes(first);
  return goesOn;
}

/** For two paths that both take the whole tick. */
function mayTouch(slot: i32, other: i32): bool {
  const own = pathOf(slot);
  const path = pathOf(other);
  const move = subtract(moveOf(path), moveOf(own));
  const reach = reachOf(own) + reachOf(path);
  if (!lineReaches(startOf(path), move, reach, startOf(own), startOf(own))) return false;
  return comesNear(subtract(startOf(path), startOf(own)), move, reach) && canMeet(slot, other);
}

/** A suspect is a slot, and the node that it has got to. Has no branch. */
function addSuspect(end: usize, slot: i32, node: i32): usize {
  store<i32>(end, slot);
  store<i32>(end, node, 4);
  return end + 8 * i32(node !== 0);
}

/** All take one step along their chains in each round. One that finds anything need not look further. */
function followSuspects<Visitor>(end: usize): void {
  while (end > SUSPECTS) {
    let keptEnd = SUSPECTS;
    countReads(i32(end - SUSPECTS) / 8);
    for (let suspect = SUSPECTS; suspect < end; suspect += 8) {
      const slot = load<i32>(suspect);
      const node = load<i32>(suspect, 4);
      if (mayTouch(slot, slotOf(node))) changetype<Visitor>(0).visit(slot);
      else keptEnd = addSuspect(keptEnd, slot, nextOf(node));
    }
    end = keptEnd;
  }
}

/** Links some paths' nodes, from `first` on, and calls `visit` on each slot that may touch one that was listed before it. */
export function screen<Visitor>(pathCount: i32, first: i32): void {
  linkNodes(first);
  countNodes(pathCount, first);
  for (let node = first; node < nodesEnd; ) {
    let end = SUSPECTS;
    for (const last = min(nodesEnd, node + SUSPECT_CAPACITY * NODE_BYTES); node < last; node += NODE_BYTES) {
      end = addSuspect(end, slotOf(node), select<i32>(nextOf(node), 0, isFor(node, Use.Search)));
    }
    followSuspects<Visitor>(end);
  }
}
