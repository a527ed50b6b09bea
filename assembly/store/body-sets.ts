// Entities are filed in sets by how they are stepped, like the solver sets of Box2D. A loop over a set never asks
// which rule or state an entity has, and an entity that is in no set, such as a sleeper, costs a step nothing.
//
// A set has a bit for each slot, so it is walked in order of slot, four slots at a time. A second level has a bit for
// each word of the first, which lets a walk pass over a page of 1,024 slots at once. The sets follow from the columns
// alone: whoever changes an entity's state calls `fileSlot`.

import { Column } from '../abi/columns.generated';
import { Invariant } from '../abi/counters';
import { Contact, LANES_PER_VECTOR, Sensed, State } from '../abi/entity';
import { NEVER_TICK } from '../abi/units';
import { both, choose, either, equal, leastOfFour, less, splat, unless, zero } from '../math/vector';
import { assertThat, IS_DEBUG } from './assert';
import {
  areCollidingPoints,
  areDelayed,
  areFreeBodies,
  cellAddress,
  statesBefore,
  stored,
  storedFour,
  storeLane,
  useColumns,
} from './columns';
import { ALL_LANES, get, Scratch, VECTOR_BYTES } from './lane';
import { haveMark, PairMark } from './pair-marks';

export enum BodySet {
  /** The awake lists: for each `Contact` rule, the moving entities that collide with no others. */
  Awake,
  /** Entities that collide with others, but for settled sleepers, and those that did until the last tick. */
  // biome-ignore lint/style/useLiteralEnumMembers: there is an awake list for each rule
  Colliders = Contact.Count,
  /** Entities that the host has made or moved since the last step. */
  Teleported,
  /** Living entities that wait for the end of a delay, ignore a sensor for a time, have the power to explode, or collide as points. */
  Scheduled,
  Count,
}

export const PAGE_SHIFT = 10;
const WORD_SHIFT = 5;
export const NO_GROUP = -1;

/** The start of the memory that the store keeps for the sets. A word for each page, and then the sets, follow it. */
@unmanaged
class SetsHeader {
  pageCount: i32;
  setBytes: i32;
  /** Ticks are kept as how long before NEVER_TICK they are, so that a new store's zeros mean never. */
  expiryBeforeNever: i32;
}

const HEADER_BYTES = 16;

function header(): SetsHeader {
  return changetype<SetsHeader>(cellAddress(0, Column.Count));
}

/** `capacity` is the number of slots, at least LEAST_CAPACITY. A new store is all zero. */
export function useStore(address: usize, capacity: i32): void {
  useColumns(address, capacity);
  header().pageCount = (capacity >> PAGE_SHIFT) + 1;
  // A set is its count of words that are not 0, a summary word for each page, and then its words.
  header().setBytes = 4 + header().pageCount * (4 + (4 << WORD_SHIFT));
  if (IS_DEBUG) assertThat(countAddress(BodySet.Count) <= cellAddress(capacity, Column.Count), Invariant.SetsFit, 0);
}

export function pageCount(): i32 {
  return header().pageCount;
}

function expiryAddress(page: i32): usize {
  return changetype<usize>(header()) + HEADER_BYTES + page * 4;
}

function countAddress(bodySet: i32): usize {
  return expiryAddress(pageCount()) + bodySet * header().setBytes;
}

function summaryOf(bodySet: i32): usize {
  return countAddress(bodySet) + 4;
}

export function wordsOf(bodySet: i32): usize {
  return summaryOf(bodySet) + pageCount() * 4;
}

/** No running lifetime ends before this tick. */
export function soonestExpiry(): i32 {
  return NEVER_TICK - header().expiryBeforeNever;
}

export function setSoonestExpiry(tick: i32): void {
  header().expiryBeforeNever = NEVER_TICK - tick;
}

export function soonestExpiryIn(page: i32): i32 {
  return NEVER_TICK - load<i32>(expiryAddress(page));
}

export function setSoonestExpiryIn(page: i32, tick: i32): void {
  store<i32>(expiryAddress(page), NEVER_TICK - tick);
}

/** The expiry ticks of four slots, or NEVER_TICK for those whose lifetimes are not running. */
export function runningExpiries(firstSlot: i32): v128 {
  return choose(statesBefore(firstSlot, State.Waiting), storedFour(firstSlot, Column.ExpiryTick), splat(NEVER_TICK));
}

/** A bit for each of four slots that is in the set whose `words` these are. */
export function membersAt(words: usize, firstSlot: i32): i32 {
  return (load<i32>(words + (firstSlot >> WORD_SHIFT) * 4) >> firstSlot) & ALL_LANES;
}

export function isEmpty(bodySet: i32): bool {
  return load<i32>(countAddress(bodySet)) === 0;
}

/** The first slot of a set's first group of four that has a member. Or NO_GROUP. */
export function firstGroup(bodySet: i32): i32 {
  return isEmpty(bodySet) ? NO_GROUP : firstGroupFromWord(wordsOf(bodySet), 0);
}

/** The same for the next group after the one at `firstSlot`. */
export function nextGroup(words: usize, firstSlot: i32): i32 {
  const rest = (load<u32>(words + (firstSlot >> WORD_SHIFT) * 4) >> firstSlot) >> LANES_PER_VECTOR;
  if (rest === 0) return firstGroupFromWord(words, (firstSlot >> WORD_SHIFT) + 1);
  return (firstSlot + LANES_PER_VECTOR + ctz(rest)) & -LANES_PER_VECTOR;
}

function firstGroupFromWord(words: usize, word: i32): i32 {
  const summary = words - pageCount() * 4;
  let entry = summary + (word >> WORD_SHIFT) * 4;
  // A walk that has used the last word of the last page asks for the word after it.
  if (entry >= words) return NO_GROUP;
  let filled = load<i32>(entry) & (-1 << word);
  while (filled === 0) {
    entry += 4;
    while (entry + VECTOR_BYTES <= words && !v128.any_true(v128.load(entry))) entry += VECTOR_BYTES;
    if (entry >= words) return NO_GROUP;
    filled = load<i32>(entry);
  }
  const found = (i32(entry - summary) << (WORD_SHIFT - 2)) + ctz(filled);
  return ((found << WORD_SHIFT) + ctz(load<i32>(words + found * 4))) & -LANES_PER_VECTOR;
}

/** A bit for each of four slots that belongs in the set, by its columns. */
export function expectedMembers(bodySet: i32, firstSlot: i32): i32 {
  const isFreeBody = areFreeBodies(firstSlot);
  if (bodySet === BodySet.Colliders) {
    const takesPart = unless(statesBefore(firstSlot, State.Buried), isFreeBody);
    const isAsleep = equal(storedFour(firstSlot, Column.State), splat(State.Resting));
    const isSettled = both(isAsleep, both(haveMark(firstSlot, PairMark.InGrid), haveMark(firstSlot, PairMark.Settled)));
    return i32x4.bitmask(unless(either(takesPart, haveMark(firstSlot, PairMark.Known)), isSettled));
  }
  const states = storedFour(firstSlot, Column.State);
  if (bodySet === BodySet.Teleported) {
    const isInPlace = equal(storedFour(firstSlot, Column.SensedX), splat(Sensed.InPlace));
    return i32x4.bitmask(either(isInPlace, equal(states, splat(State.Vacant)))) ^ ALL_LANES;
  }
  if (bodySet === BodySet.Scheduled) {
    const isDue = either(
      either(areDelayed(firstSlot), areCollidingPoints(firstSlot)),
      less(zero(), either(storedFour(firstSlot, Column.Power), storedFour(firstSlot, Column.IgnoringAges))),
    );
    return i32x4.bitmask(both(isDue, statesBefore(firstSlot, State.Lost)));
  }
  const hasRule = equal(storedFour(firstSlot, Column.Contact), splat(bodySet - BodySet.Awake));
  return i32x4.bitmask(both(both(isFreeBody, hasRule), equal(states, splat(State.Moving))));
}

export function fileIn(bodySet: i32, firstSlot: i32): void {
  const word = firstSlot >> WORD_SHIFT;
  const address = wordsOf(bodySet) + word * 4;
  const before = load<i32>(address);
  const members = (before & ~(ALL_LANES << firstSlot)) | (expectedMembers(bodySet, firstSlot) << firstSlot);
  store<i32>(address, members);
  if ((members === 0) === (before === 0)) return;
  const summary = summaryOf(bodySet) + (word >> WORD_SHIFT) * 4;
  store<i32>(summary, load<i32>(summary) ^ (1 << word));
  store<i32>(countAddress(bodySet), load<i32>(countAddress(bodySet)) + (members === 0 ? -1 : 1));
}

/** Puts a slot, and the three others of its group, into the sets where they now belong. */
export function fileSlot(slot: i32): void {
  const firstSlot = slot & -LANES_PER_VECTOR;
  for (let bodySet = 0; bodySet < BodySet.Count; bodySet++) fileIn(bodySet, firstSlot);
  const expiry = leastOfFour(runningExpiries(firstSlot));
  setSoonestExpiryIn(slot >> PAGE_SHIFT, min(soonestExpiryIn(slot >> PAGE_SHIFT), expiry));
  setSoonestExpiry(min(soonestExpiry(), expiry));
}

export function fileSlots(firstSlot: i32, slotsEnd: i32): void {
  for (let slot = firstSlot & -LANES_PER_VECTOR; slot < slotsEnd; slot += LANES_PER_VECTOR) fileSlot(slot);
}

/** Stores a lane whose state may have changed. */
export function storeAndFile(lane: usize): void {
  const slot = get(lane, Scratch.Slot);
  const hasChanged = get(lane, Column.State) !== stored(slot, Column.State);
  storeLane(lane);
  if (hasChanged) fileSlot(slot);
}
