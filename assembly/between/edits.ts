// Tells entities of the blocks that have changed since the last step: one pass, however many edits there were.
import { BoxIndex } from '../base/box-index';
import { EDIT_INDEX } from '../base/memory';
import {
  bodyHighAt,
  bodyHighsAt,
  bodyLowAt,
  bodyLowsAt,
  setStoredVector,
  statesBefore,
  stored,
  storedFour,
  storedVector,
} from '../base/store';
import {
  add,
  along,
  choose,
  equal,
  greatest,
  least,
  less,
  overlaps,
  splat,
  subtract,
  withAxis,
  X,
  xOf,
  Y,
  yOf,
  Z,
  zero,
  zOf,
} from '../base/vector';
import { Column, LANES_PER_VECTOR, State } from '../contract/entity';
import { BOX_BYTES } from '../contract/terrain';
import { reexamineSlot } from './arrivals';

let edits: usize = 0;
/** The edits before this one may have filled space that was free. */
let fillingCount = 0;

// The entity that `Reviewer` looks at.
let position: v128 = i32x4(0, 0, 0, 0);
let lowOffset: v128 = i32x4(0, 0, 0, 0);
let highOffset: v128 = i32x4(0, 0, 0, 0);
let clearLow: v128 = i32x4(0, 0, 0, 0);
let clearHigh: v128 = i32x4(0, 0, 0, 0);
let isBesideEdit = false;

function editIndex(): BoxIndex {
  return changetype<BoxIndex>(EDIT_INDEX);
}

/** Cuts the clear box back to the entity's own side of the positions from `low` to `high`, where that leaves most room. */
function cutClearBox(low: v128, high: v128): void {
  const gaps = greatest(subtract(low, position), subtract(position, high));
  const widest = max(xOf(gaps), max(yOf(gaps), zOf(gaps)));
  const axis = widest === xOf(gaps) ? X : widest === zOf(gaps) ? Z : Y;
  if (along(position, axis) <= along(low, axis)) clearHigh = withAxis(clearHigh, axis, along(low, axis));
  else clearLow = withAxis(clearLow, axis, along(high, axis));
}

@unmanaged
class Reviewer {
  visit(edit: i32): void {
    // The positions at which the body reaches into the edit.
    const low = subtract(v128.load(edits + edit * BOX_BYTES), highOffset);
    const high = subtract(v128.load(edits + edit * BOX_BYTES, 16), lowOffset);
    if (!overlaps(clearLow, clearHigh, low, high)) return;
    if (overlaps(position, position, low, high)) isBesideEdit = true;
    else if (edit < fillingCount)
      cutClearBox(greatest(low, subtract(clearLow, splat(1))), least(high, add(clearHigh, splat(1))));
  }
}

function review(slot: i32, tick: i32): void {
  const hasBox = fillingCount > 0 && stored(slot, Column.ClearLowX) <= stored(slot, Column.ClearHighX);
  position = storedVector(slot, Column.X);
  lowOffset = bodyLowAt(slot, zero());
  highOffset = bodyHighAt(slot, zero());
  clearLow = hasBox ? storedVector(slot, Column.ClearLowX) : position;
  clearHigh = hasBox ? storedVector(slot, Column.ClearHighX) : position;
  isBesideEdit = false;
  editIndex().visitNear<Reviewer>(add(clearLow, lowOffset), add(clearHigh, highOffset));
  if (isBesideEdit) {
    reexamineSlot(slot, tick);
  } else if (hasBox) {
    setStoredVector(slot, Column.ClearLowX, clearLow);
    setStoredVector(slot, Column.ClearHighX, clearHigh);
  }
}

/** An end of four entities' clear boxes, or the positions of those that lack one. */
function ends(firstSlot: i32, lacksBox: v128, columnX: i32, axis: i32): v128 {
  const positions = storedFour(firstSlot, Column.X + axis);
  return fillingCount === 0 ? positions : choose(lacksBox, positions, storedFour(firstSlot, columnX + axis));
}

function slotsNearEdits(firstSlot: i32): i32 {
  const lacksBox = less(storedFour(firstSlot, Column.ClearHighX), storedFour(firstSlot, Column.ClearLowX));
  return editIndex().lanesNear(
    bodyLowsAt(firstSlot, X, ends(firstSlot, lacksBox, Column.ClearLowX, X)),
    bodyLowsAt(firstSlot, Y, ends(firstSlot, lacksBox, Column.ClearLowX, Y)),
    bodyLowsAt(firstSlot, Z, ends(firstSlot, lacksBox, Column.ClearLowX, Z)),
    bodyHighsAt(firstSlot, X, ends(firstSlot, lacksBox, Column.ClearHighX, X)),
    bodyHighsAt(firstSlot, Y, ends(firstSlot, lacksBox, Column.ClearHighX, Y)),
    bodyHighsAt(firstSlot, Z, ends(firstSlot, lacksBox, Column.ClearHighX, Z)),
  );
}

/** `boxes` holds `count` boxes, at least one, that cover all on which the edits bear. All but `filling` only cleared. */
export function reviewEdits(slotsEnd: i32, tick: i32, boxes: usize, count: i32, filling: i32): void {
  edits = boxes;
  fillingCount = filling;
  editIndex().build(boxes, BOX_BYTES, count);
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const near = slotsNearEdits(firstSlot) & i32x4.bitmask(statesBefore(firstSlot, State.Waiting));
    // What an entity waits for may be a whole tick's flight away.
    const waiting = i32x4.bitmask(equal(storedFour(firstSlot, Column.State), splat(State.Waiting)));
    for (let lanes = near; lanes !== 0; lanes &= lanes - 1) review(firstSlot + ctz(lanes), tick);
    for (let lanes = waiting; lanes !== 0; lanes &= lanes - 1) reexamineSlot(firstSlot + ctz(lanes), tick);
  }
}
