// Tells the entities of the blocks that have changed since the last step. It takes one pass, however many edits there were.

import { Column } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { BOX_BYTES } from '../abi/terrain';
import { overlaps } from '../math/aabb';
import {
  add,
  along,
  equal,
  greatest,
  least,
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
} from '../math/vector';
import { AabbIndex } from '../store/aabb-index';
import {
  bodyHighAt,
  bodyLowAt,
  setStored,
  setStoredVector,
  statesBefore,
  stored,
  storedVector,
} from '../store/columns';
import { boxesNear, lacksClearBox, storedGroupAt } from '../store/groups';
import { reexamineSlot, reportBurial } from './spawn';

const editIndex = changetype<AabbIndex>(memory.data(offsetof<AabbIndex>(), 16));

/** Holds one entity against each edit that is near it. */
@unmanaged
class Reviewer {
  position: v128;
  lowOffset: v128;
  highOffset: v128;
  clearLow: v128;
  clearHigh: v128;
  /** The edits before this one may have filled space that was free. */
  fillingCount: i32;
  isBesideEdit: bool;

  visit(edit: i32): void {
    // These are the positions at which the body reaches into the edit.
    const low = subtract(v128.load(editIndex.boxes + edit * BOX_BYTES), this.highOffset);
    const high = subtract(v128.load(editIndex.boxes + edit * BOX_BYTES, 16), this.lowOffset);
    if (!overlaps(this.clearLow, this.clearHigh, low, high)) return;
    if (overlaps(this.position, this.position, low, high)) this.isBesideEdit = true;
    else if (edit < this.fillingCount)
      this.cutClearBox(greatest(low, subtract(this.clearLow, splat(1))), least(high, add(this.clearHigh, splat(1))));
  }

  /** Cuts the clear box back to the entity's own side of these positions, on the axis where that leaves most room. */
  private cutClearBox(low: v128, high: v128): void {
    const gaps = greatest(subtract(low, this.position), subtract(this.position, high));
    const widest = max(xOf(gaps), max(yOf(gaps), zOf(gaps)));
    const axis = widest === xOf(gaps) ? X : widest === zOf(gaps) ? Z : Y;
    if (along(this.position, axis) <= along(low, axis))
      this.clearHigh = withAxis(this.clearHigh, axis, along(low, axis));
    else this.clearLow = withAxis(this.clearLow, axis, along(high, axis));
  }
}

const reviewer = changetype<Reviewer>(memory.data(offsetof<Reviewer>(), 16));

function reviewSlot(slot: i32, tick: i32): void {
  reexamineSlot(slot, tick);
  reportBurial(slot, tick);
}

function review(slot: i32, tick: i32): void {
  const hasBox = reviewer.fillingCount > 0 && stored(slot, Column.ClearLowY) <= stored(slot, Column.ClearHighY);
  // A floor box is small, and soon found again.
  setStored(slot, Column.Floor, 0);
  reviewer.position = storedVector(slot, Column.X);
  reviewer.lowOffset = bodyLowAt(slot, zero());
  reviewer.highOffset = bodyHighAt(slot, zero());
  reviewer.clearLow = hasBox ? storedVector(slot, Column.ClearLowX) : reviewer.position;
  reviewer.clearHigh = hasBox ? storedVector(slot, Column.ClearHighX) : reviewer.position;
  reviewer.isBesideEdit = false;
  editIndex.visitNear(reviewer, bodyLowAt(slot, reviewer.clearLow), bodyHighAt(slot, reviewer.clearHigh));
  if (reviewer.isBesideEdit) {
    reviewSlot(slot, tick);
  } else if (hasBox) {
    setStoredVector(slot, Column.ClearLowX, reviewer.clearLow);
    setStoredVector(slot, Column.ClearHighX, reviewer.clearHigh);
  }
}

/** `boxes` holds `count` AABBs that cover all that the edits bear on. The edits after the first `filling` only placed air. */
export function reviewEdits(slotsEnd: i32, tick: i32, boxes: usize, count: i32, filling: i32): void {
  reviewer.fillingCount = filling;
  editIndex.build(boxes, BOX_BYTES, count);
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const group = storedGroupAt(firstSlot);
    const near = boxesNear(editIndex, group, filling === 0 ? splat(-1) : lacksClearBox(group));
    // What an entity waits for may be a whole tick's flight away.
    const waiting = i32x4.bitmask(equal(group.get(Column.State), splat(State.Waiting)));
    for (let lanes = near & i32x4.bitmask(statesBefore(firstSlot, State.Waiting)); lanes !== 0; lanes &= lanes - 1)
      review(firstSlot + ctz(lanes), tick);
    for (let lanes = waiting; lanes !== 0; lanes &= lanes - 1) reviewSlot(firstSlot + ctz(lanes), tick);
  }
}
