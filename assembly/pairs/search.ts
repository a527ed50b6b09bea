// Reads the grid's chains: for one path, or for all of a tick's first paths at once.

import { highOfMove, lowOfMove } from '../math/aabb';
import { add, splat, subtract } from '../math/vector';
import { countNodes, countReads } from './cell-size';
import { canMeet } from './colliders';
import { addNodes } from './cover';
import { linkAll, linkNodes } from './grid';
import { endNodesAt, NODE_BYTES, nextOf, nodesEnd, ownerOf, setNext, shareTag, slotOf, Use } from './nodes';
import { comesNear, firstNodeOf, lineReaches, moveOf, pathOf, reachOf, startOf } from './paths';

const SUSPECT_BYTES = 8;
const SUSPECT_CAPACITY = 512;
const SUSPECTS = memory.data((SUSPECT_CAPACITY + 1) * SUSPECT_BYTES, 16);
const MATCHES = memory.data((SUSPECT_CAPACITY + 1) * SUSPECT_BYTES, 16);

function searchChain<Visitor>(start: i32, slot: i32, low: v128, high: v128): bool {
  let reads = 0;
  let goesOn = true;
  for (let previous = start, node = nextOf(start); node !== 0 && goesOn; node = nextOf(node)) {
    if (!shareTag(ownerOf(start), ownerOf(node))) {
      previous = node;
      continue;
    }
    reads++;
    const other = slotOf(ownerOf(node));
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
  countNodes(1, (nodesEnd - first) / NODE_BYTES);
  const path = pathOf(slot);
  const low = subtract(lowOfMove(startOf(path), move), splat(reachOf(path)));
  const high = add(highOfMove(startOf(path), move), splat(reachOf(path)));
  let goesOn = true;
  for (let node = first; node < nodesEnd && goesOn; node += NODE_BYTES) {
    if (ownerOf(node) & Use.Search) goesOn = searchChain<Visitor>(node, slot, low, high);
  }
  if (!alsoLists) endNodesAt(first);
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

/** A suspect is the owner of a node, and the node of its chain that it has got to. Has no branch. */
function addSuspect(end: usize, owner: i32, node: i32, isKept: bool): usize {
  store<i32>(end, owner);
  store<i32>(end, node, 4);
  return end + SUSPECT_BYTES * i32(isKept);
}

/** All take one step along their chains in each round. One that finds anything need not look further. */
function followSuspects<Visitor>(end: usize): void {
  while (end > SUSPECTS) {
    let keptEnd = SUSPECTS;
    let matchesEnd = MATCHES;
    for (let suspect = SUSPECTS; suspect < end; suspect += SUSPECT_BYTES) {
      const owner = load<i32>(suspect);
      const node = load<i32>(suspect, 4);
      const matches = shareTag(owner, ownerOf(node));
      keptEnd = addSuspect(keptEnd, owner, nextOf(node), i32(nextOf(node) !== 0) > i32(matches));
      matchesEnd = addSuspect(matchesEnd, owner, node, matches);
    }
    countReads(i32(matchesEnd - MATCHES) / SUSPECT_BYTES);
    for (let match = MATCHES; match < matchesEnd; match += SUSPECT_BYTES) {
      const owner = load<i32>(match);
      const node = load<i32>(match, 4);
      if (mayTouch(slotOf(owner), slotOf(ownerOf(node)))) changetype<Visitor>(0).visit(slotOf(owner));
      else keptEnd = addSuspect(keptEnd, owner, nextOf(node), nextOf(node) !== 0);
    }
    end = keptEnd;
  }
}

/** Links the nodes of some paths, from `first` on, and calls `visit` on each slot that may touch one before it. */
export function screen<Visitor>(pathCount: i32, first: i32): void {
  countNodes(pathCount, (nodesEnd - first) / NODE_BYTES);
  for (let node = linkAll(first); node < nodesEnd; ) {
    let end = SUSPECTS;
    for (const last = min(nodesEnd, node + SUSPECT_CAPACITY * NODE_BYTES); node < last; node += NODE_BYTES) {
      end = addSuspect(end, ownerOf(node), nextOf(node), (ownerOf(node) & i32(nextOf(node) !== 0)) === Use.Search);
    }
    followSuspects<Visitor>(end);
  }
}
