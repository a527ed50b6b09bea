// Finds which candidates touch at the start of a tick, and which are in a crowd. To examine a candidate is to find
// these neighbours. Only the starting positions are read, so the order of examination does not matter.

import { Column } from '../../abi/columns.generated';
import { MAX_CROWD } from '../../abi/units';
import { dot, subtract, zero } from '../../math/vector';
import { Buffer } from '../../store/buffer';
import { stored } from '../../store/columns';
import { get } from '../../store/lane';
import { proxyOf, startOf } from '../broad-phase/proxies';
import { queryGrid } from '../broad-phase/query';
import { canCollide, skinOf } from '../colliders';
import { Candidate, candidateOf, Flag, nobody } from './candidate';

/** The buffer holds the neighbours of one candidate after another. */
@unmanaged
export class NeighbourSearch extends Buffer {
  count: i32;
  /** The candidates to examine are a list through `nextExamined`. `current` is the first that is not yet done. */
  first: Candidate;
  last: Candidate;
  current: Candidate;
  /** How many centres lie on top of the current candidate. */
  crowd: i32;

  visit(slot: i32, otherSlot: i32): bool {
    const body = neighbours.current;
    const start = startOf(proxyOf(otherSlot));
    const radius = stored(otherSlot, Column.HalfWidth);
    const narrower = min(body.radius, radius);
    const apart = subtract(start, body.centre);
    if (!isNearer(apart, body.radius + radius + skinOf(narrower)) || !canCollide(slot, otherSlot)) return true;
    const other = candidateOf(otherSlot);
    // The solver's searches count up from 1, so these use negative numbers.
    if (other.foundBy === ~slot) return true;
    other.foundBy = ~slot;
    neighbours.reserve(4 * neighbours.count + 4, 4 * neighbours.count);
    store<Candidate>(neighbours.address + 4 * neighbours.count++, other);
    neighbours.crowd += i32(isNearer(apart, narrower));
    return neighbours.crowd <= MAX_CROWD || !body.has(Flag.Awake);
  }
}

export const neighbours = changetype<NeighbourSearch>(memory.data(offsetof<NeighbourSearch>(), 16));

export function neighbourAt(index: i32): Candidate {
  return load<Candidate>(neighbours.address + index * 4);
}

export function forgetNeighbours(): void {
  neighbours.count = 0;
  neighbours.first = nobody();
  neighbours.current = nobody();
}

/** Has the candidate's neighbours found in this tick. */
export function markForExamination(body: Candidate): void {
  if (body.has(Flag.Examined)) return;
  body.flags |= Flag.Examined;
  if (neighbours.first === nobody()) neighbours.first = body;
  else neighbours.last.nextExamined = body;
  neighbours.last = body;
  if (neighbours.current === nobody()) neighbours.current = neighbours.last;
}

export function isNearer(apart: v128, distance: i32): bool {
  return dot(apart, apart) < i64(distance) * distance;
}

/** Returns false if the body is crowded. It then has no neighbours. */
function findNeighbours(body: Candidate): bool {
  // Only an impact moves a body that is stuck, so it needs no neighbours.
  if (get(body.lane, Column.Attached) !== 0) return true;
  body.firstNeighbour = neighbours.count;
  neighbours.crowd = 0;
  if (!queryGrid<NeighbourSearch>(body.slot, zero(), false)) {
    body.flags |= Flag.Crowded;
    neighbours.count = body.firstNeighbour;
  }
  body.neighboursEnd = neighbours.count;
  if (body.has(Flag.Awake))
    for (let at = body.firstNeighbour; at < neighbours.count; at++) markForExamination(neighbourAt(at));
  return !body.has(Flag.Crowded);
}

/** Examines the marked candidates, and all that the awake ones among them touch. Returns true if it found a crowd. */
export function examineMarked(): bool {
  let isCrowded = false;
  for (; neighbours.current !== nobody(); neighbours.current = neighbours.current.nextExamined) {
    if (!findNeighbours(neighbours.current)) isCrowded = true;
  }
  return isCrowded;
}
