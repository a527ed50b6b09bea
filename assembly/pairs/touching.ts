// Who touches whom at the start of a tick, and who is in a crowd. All of it is read from the starting
// positions, so the order in which movers are examined is no matter.

import { Column } from '../abi/columns.generated';
import { MAX_CROWD } from '../abi/units';
import { dot, subtract, zero } from '../math/vector';
import { stored } from '../store/columns';
import { reallocate } from '../store/host';
import { get } from '../store/lane';
import { canMeet, skinOf } from './colliders';
import { Mover, moverOf, Trait } from './mover';
import { pathOf, startOf } from './paths';
import { search } from './search';

const LEAST_NEIGHBOURS = 256;

let neighbours: usize = 0;
let neighbourCapacity = 0;
let neighbourCount = 0;

/** A queue through `nextExamined`, and the first in it that still waits. */
let firstExamined: usize = 0;
let lastExamined: usize = 0;
let firstWaiting: usize = 0;

let crowd = 0;

export function neighbourAt(index: i32): Mover {
  return load<Mover>(neighbours + index * 4);
}

export function firstOfExamined(): Mover {
  return changetype<Mover>(firstExamined);
}

export function forgetTouches(): void {
  neighbourCount = 0;
  firstExamined = 0;
  firstWaiting = 0;
}

/** Has the mover examined in this tick. */
export function summon(mover: Mover): void {
  if (mover.has(Trait.Examined)) return;
  mover.traits |= Trait.Examined;
  if (firstExamined === 0) firstExamined = changetype<usize>(mover);
  else changetype<Mover>(lastExamined).nextExamined = mover;
  lastExamined = changetype<usize>(mover);
  if (firstWaiting === 0) firstWaiting = lastExamined;
}

function addNeighbour(other: Mover): void {
  if (neighbourCount === neighbourCapacity) {
    neighbourCapacity = max(LEAST_NEIGHBOURS, 2 * neighbourCapacity);
    neighbours = reallocate(neighbours, neighbourCapacity * 4, neighbourCount * 4);
  }
  store<Mover>(neighbours + neighbourCount++ * 4, other);
}

export function isNearer(apart: v128, distance: i32): bool {
  return dot(apart, apart) < i64(distance) * distance;
}

@unmanaged
class NeighbourFinder {
  visit(slot: i32, otherSlot: i32): bool {
    const mover = changetype<Mover>(firstWaiting);
    const start = startOf(pathOf(otherSlot));
    const radius = stored(otherSlot, Column.HalfWidth);
    const narrower = min(mover.radius, radius);
    const apart = subtract(start, mover.centre);
    if (!isNearer(apart, mover.radius + radius + skinOf(narrower)) || !canMeet(slot, otherSlot)) return true;
    const other = moverOf(otherSlot);
    // Searches of the travel count up from 1.
    if (other.foundBy === ~slot) return true;
    other.foundBy = ~slot;
    addNeighbour(other);
    crowd += i32(isNearer(apart, narrower));
    return crowd <= MAX_CROWD || !mover.has(Trait.Awake);
  }
}

/** False if it is crowded, and so has no neighbours. */
function findNeighbours(mover: Mover): bool {
  // Nothing but a hit moves one that is stuck.
  if (get(mover.lane, Column.Attached) !== 0) return true;
  mover.firstNeighbour = neighbourCount;
  crowd = 0;
  if (!search<NeighbourFinder>(mover.slot, zero(), false)) {
    mover.traits |= Trait.Crowded;
    neighbourCount = mover.firstNeighbour;
  }
  mover.neighboursEnd = neighbourCount;
  if (mover.has(Trait.Awake)) for (let at = mover.firstNeighbour; at < neighbourCount; at++) summon(neighbourAt(at));
  return !mover.has(Trait.Crowded);
}

/** Examines those summoned, and all that the awake among them touch. True if it came upon a crowd. */
export function examineSummoned(): bool {
  let isCrowded = false;
  for (; firstWaiting !== 0; firstWaiting = changetype<usize>(changetype<Mover>(firstWaiting).nextExamined)) {
    if (!findNeighbours(changetype<Mover>(firstWaiting))) isCrowded = true;
  }
  return isCrowded;
}
