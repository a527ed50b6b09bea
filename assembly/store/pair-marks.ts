// What the kernel remembers of a collider, in `Column.PairMarks`, to spare itself work. No result depends on it.

import { Column } from '../abi/columns.generated';
import { negative } from '../math/vector';
import { setStored, stored, storedFour } from './columns';

export enum PairMark {
  /** The broad phase has seen it. It stays in `BodySet.Colliders` until the broad phase has seen it go. */
  Known = 1,
  /** It sleeps, and the grid has it where it lies. */
  InGrid = 2,
  /** It sleeps, and nothing around it has changed since it was last examined. */
  Settled = 4,
}

/** Within a tick, the bits above the marks hold the address of the entity's `Candidate`, if it has one. */
export const ALL_MARKS = 7;

export function hasMark(slot: i32, mark: PairMark): bool {
  return (stored(slot, Column.PairMarks) & mark) !== 0;
}

/** Returns all ones for those of four slots that have the mark. */
export function haveMark(firstSlot: i32, mark: PairMark): v128 {
  return negative(i32x4.shl(storedFour(firstSlot, Column.PairMarks), clz(mark)));
}

export function addMarks(slot: i32, marks: i32): void {
  setStored(slot, Column.PairMarks, stored(slot, Column.PairMarks) | marks);
}

export function clearMarks(slot: i32, marks: i32): void {
  setStored(slot, Column.PairMarks, stored(slot, Column.PairMarks) & ~marks);
}
