// Tells the entities of the blocks that have changed since the last step. It takes one pass, however many edits there were.

import { Column } from '../abi/columns.generated';
import { LANES_PER_VECTOR, State } from '../abi/entity';
import { BOX_BYTES } from '../abi/terrain';
import { gapsBetween } from '../math/aabb';
import {
  add,
  both,
  choose,
  either,
  equal,
  greatest,
  lanesIn,
  less,
  negative,
  splat,
  subtract,
  unless,
  X,
  Y,
  Z,
  zero,
} from '../math/vector';
import { AabbIndex } from '../store/aabb-index';
import { bodyHighAt, bodyLowAt, statesBefore, stored, storedVector, useFrameAt } from '../store/columns';
import { coarseOn, unitsFrom } from '../store/frame';
import { boxesNear, extentAbove, extentBelow, lacksClearBox, StoredGroup, storedGroupAt } from '../store/groups';
import { VECTOR_BYTES } from '../store/lane';
import { reexamineSlot, reportBurial } from './spawn';

const editIndex = changetype<AabbIndex>(memory.data(offsetof<AabbIndex>(), 16));

/** With up to this many edits, testing each against every nearby entity is quicker than asking the index. */
const FEW_EDITS = 4;

/** Tests four entities against an edit, and cuts their clear boxes back from it. */
@unmanaged
class Reviewer {
  group: StoredGroup;
  edit: usize;
  /** The edits before this one may have filled space that was free. */
  fillingCount: i32;
  /** The lanes whose bodies reach into an edit. */
  besideEdit: i32;

  visit(edit: i32): void {
    this.edit = editIndex.boxes + edit * BOX_BYTES;
    const gapX = this.gapOn(X);
    const gapZ = this.gapOn(Z);
    const widest = greatest(greatest(gapX, gapZ), this.gapOn(Y));
    this.besideEdit |= i32x4.bitmask(widest);
    if (edit >= this.fillingCount) return;
    // A clear box is cut back to the entity's own side of the edit, on the axis where that leaves most room.
    const isCut = unless(
      both(both(this.meetsBoxOn(X), this.meetsBoxOn(Z)), this.meetsBoxOn(Y)),
      either(negative(widest), lacksClearBox(this.group)),
    );
    const onX = both(isCut, equal(gapX, widest));
    const onZ = unless(both(isCut, equal(gapZ, widest)), onX);
    this.cutOn(X, onX);
    this.cutOn(Z, onZ);
    this.cutOn(Y, unless(isCut, either(onX, onZ)));
  }

  private cornersOn(axis: i32, corner: usize): v128 {
    const middles = coarseOn(axis, zero(), this.group.get(Column.Anchor));
    return unitsFrom(middles, v128.load_splat<i32>(this.edit + corner + 4 * axis));
  }

  /** Between these two positions, a body reaches into the edit. */
  private lowOn(axis: i32): v128 {
    return subtract(this.cornersOn(axis, 0), extentAbove(this.group, axis));
  }

  private highOn(axis: i32): v128 {
    return add(this.cornersOn(axis, VECTOR_BYTES), extentBelow(this.group, axis));
  }

  /** How far each entity is from the edit on `axis`, or -1 where its body overlaps the edit on that axis. */
  private gapOn(axis: i32): v128 {
    const position = this.group.get(Column.X + axis);
    const isInside = both(less(this.lowOn(axis), position), less(position, this.highOn(axis)));
    return either(gapsBetween(position, position, this.lowOn(axis), this.highOn(axis)), isInside);
  }

  private meetsBoxOn(axis: i32): v128 {
    const startsBefore = less(this.group.get(Column.ClearLowX + axis), this.highOn(axis));
    return both(startsBefore, less(this.lowOn(axis), this.group.get(Column.ClearHighX + axis)));
  }

  private cutOn(axis: i32, lanes: v128): void {
    const group = this.group;
    const isAbove = less(this.lowOn(axis), group.get(Column.X + axis));
    group.set(
      Column.ClearLowX + axis,
      choose(both(lanes, isAbove), this.highOn(axis), group.get(Column.ClearLowX + axis)),
    );
    group.set(
      Column.ClearHighX + axis,
      choose(unless(lanes, isAbove), this.lowOn(axis), group.get(Column.ClearHighX + axis)),
    );
  }
}

const reviewer = changetype<Reviewer>(memory.data(offsetof<Reviewer>(), 16));

function visitEditsNear(slot: i32): void {
  useFrameAt(slot);
  const hasBox = reviewer.fillingCount > 0 && stored(slot, Column.ClearLowY) <= stored(slot, Column.ClearHighY);
  const low = storedVector(slot, hasBox ? Column.ClearLowX : Column.X);
  editIndex.visitNear(
    reviewer,
    bodyLowAt(slot, low),
    bodyHighAt(slot, storedVector(slot, hasBox ? Column.ClearHighX : Column.X)),
  );
}

/** Returns those of the lanes that are beside an edit. */
function review(group: StoredGroup, near: i32): i32 {
  reviewer.group = group;
  reviewer.besideEdit = 0;
  // A floor box is small, and soon found again.
  group.set(Column.Floor, unless(group.get(Column.Floor), lanesIn(near)));
  if (editIndex.count <= FEW_EDITS) for (let edit = 0; edit < editIndex.count; edit++) reviewer.visit(edit);
  else for (let lanes = near; lanes !== 0; lanes &= lanes - 1) visitEditsNear(group.firstSlot + ctz(lanes));
  return reviewer.besideEdit & near;
}

/** `boxes` holds `count` coarse AABBs that cover all that the edits bear on. The edits after the first `filling` only placed air. */
export function reviewEdits(slotsEnd: i32, tick: i32, boxes: usize, count: i32, filling: i32): void {
  reviewer.fillingCount = filling;
  editIndex.build(boxes, BOX_BYTES, count);
  for (let firstSlot = 0; firstSlot < slotsEnd; firstSlot += LANES_PER_VECTOR) {
    const group = storedGroupAt(firstSlot);
    const active = i32x4.bitmask(statesBefore(firstSlot, State.Waiting));
    const near = boxesNear(editIndex, group, active, filling === 0 ? splat(-1) : lacksClearBox(group));
    // What an entity waits for may be a whole tick's flight away.
    const waiting = i32x4.bitmask(equal(group.get(Column.State), splat(State.Waiting)));
    for (let lanes = waiting | (near === 0 ? 0 : review(group, near)); lanes !== 0; lanes &= lanes - 1) {
      reexamineSlot(firstSlot + ctz(lanes), tick);
      reportBurial(firstSlot + ctz(lanes), tick);
    }
  }
}
