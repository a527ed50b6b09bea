// Plans a hop for every slot. As in a tile, most that leave their clear boxes find the next in the cache, and
// they look for it a batch at a time, so that their waits for memory overlap.
import { LEAVER_BYTES, LEAVER_CAPACITY, LEAVERS } from '../base/memory';
import { bodyHighAt, bodyLowAt, setStoredVector, storedFour, storedVector } from '../base/store';
import {
  add,
  along,
  choose,
  highOfMove,
  isInside,
  laneOf,
  less,
  lowOfMove,
  negative,
  splat,
  subtract,
  unless,
  vector,
  zero,
} from '../base/vector';
import { Column, LANES_PER_VECTOR } from '../contract/entity';
import { highOfBox, lowOfBox, notedBox, pageAt } from '../terrain/box-cache';
import { cellsOf, indexInSection } from '../terrain/cells';
import { hopX, hopY, hopZ, planHop } from './hop';

@unmanaged
class Leaver {
  /** The box around its body, with a unit to spare, over the whole hop; and then the box that the cache offers. */
  low: v128;
  high: v128;
  freeLow: v128;
  freeHigh: v128;
  slot: i32;
  page: usize;
  indexInPage: i32;
  box: usize;
}

let leaverCount = 0;

function leaverAt(index: i32): Leaver {
  return changetype<Leaver>(LEAVERS + index * LEAVER_BYTES);
}

function marginBelow(slot: i32): v128 {
  return subtract(splat(1), bodyLowAt(slot, zero()));
}

function marginAbove(slot: i32): v128 {
  return bodyHighAt(slot, splat(1));
}

function addLeaver(firstSlot: i32, index: i32): void {
  const leaver = leaverAt(leaverCount++);
  const slot = firstSlot + index;
  const move = vector(laneOf(hopX, index), laneOf(hopY, index), laneOf(hopZ, index));
  leaver.slot = slot;
  leaver.low = subtract(lowOfMove(storedVector(slot, Column.X), move), marginBelow(slot));
  leaver.high = add(highOfMove(storedVector(slot, Column.X), move), marginAbove(slot));
  const leading = cellsOf(choose(negative(move), leaver.low, leaver.high));
  leaver.page = pageAt(leading);
  leaver.indexInPage = indexInSection(along(leading, 0), along(leading, 1), along(leading, 2));
}

function giveNextBoxes(): void {
  for (let index = 0; index < leaverCount; index++)
    leaverAt(index).box = notedBox(leaverAt(index).page, leaverAt(index).indexInPage);
  for (let index = 0; index < leaverCount; index++) {
    leaverAt(index).freeLow = lowOfBox(leaverAt(index).box);
    leaverAt(index).freeHigh = highOfBox(leaverAt(index).box);
  }
  for (let index = 0; index < leaverCount; index++) {
    const leaver = leaverAt(index);
    if (!isInside(leaver.low, leaver.high, leaver.freeLow, leaver.freeHigh)) continue;
    setStoredVector(leaver.slot, Column.ClearLowX, add(leaver.freeLow, marginBelow(leaver.slot)));
    setStoredVector(leaver.slot, Column.ClearHighX, subtract(leaver.freeHigh, marginAbove(leaver.slot)));
  }
}

function planAgain<Visitor>(): void {
  giveNextBoxes();
  for (let index = 0, done = -1; index < leaverCount; index++) {
    const firstSlot = leaverAt(index).slot & -LANES_PER_VECTOR;
    if (firstSlot === done) continue;
    const moving = changetype<Visitor>(0).movingIn(firstSlot);
    changetype<Visitor>(0).visit(firstSlot, moving, planHop(firstSlot, moving));
    done = firstSlot;
  }
  leaverCount = 0;
}

/** Asks `Visitor` which of each four slots move, and where any do, has it `visit` them just after their `planHop`. */
export function planHops<Visitor>(slotsEnd: i32): void {
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const moving = changetype<Visitor>(0).movingIn(firstSlot);
    if (!v128.any_true(moving)) continue;
    const hops = planHop(firstSlot, moving);
    const lacksBox = less(storedFour(firstSlot, Column.ClearHighX), storedFour(firstSlot, Column.ClearLowX));
    let leavers = i32x4.bitmask(unless(unless(moving, hops), lacksBox));
    if (leavers === 0) changetype<Visitor>(0).visit(firstSlot, moving, hops);
    for (; leavers !== 0; leavers &= leavers - 1) addLeaver(firstSlot, ctz(leavers));
    if (leaverCount > LEAVER_CAPACITY - LANES_PER_VECTOR) planAgain<Visitor>();
  }
  planAgain<Visitor>();
}
