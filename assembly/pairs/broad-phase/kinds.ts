// Sorts colliders into kinds, by size and by collision layer, so that each queries only the kinds that it could hit.
//
// The grid has levels, each with cells four times as wide as the last. A collider belongs to the first level whose
// cells are as wide as itself. Two kinds find each other on the coarser of their levels, so a small collider is
// inserted there too. Kinds that cannot collide, such as projectiles that ignore each other, cost nothing.

import { Column } from '../../abi/columns.generated';
import { stored } from '../../store/columns';
import { boundingRadiusAt } from '../colliders';

const GROUP_BITS = 2;
const GROUPS = 1 << GROUP_BITS;
/** Seven levels from this cell reach the widest entity. With four groups of layers, the kinds fit into 32 bits. */
export const FINEST_CELL_SHIFT = 10;

@unmanaged
class Kind {
  /** These are the unions over all colliders that have been of this kind. */
  layers: i32;
  mask: i32;
  /** A bit for each kind that it may collide with, and for each level on which it looks for one. */
  partners: i32;
  levels: i32;
}

@unmanaged
export class Kinds {
  /** The cells of level 0 are 2 to this power wide, in units. */
  cellShift: i32;
  /** A bit for each kind that a collider has had. */
  seen: i32;
  /** If there is only one kind, and it collides with itself, this is that kind. Otherwise it is -1. */
  sole: i32;
}

export const kinds = changetype<Kinds>(memory.data(offsetof<Kinds>(), 16));

const COLLIDER_KINDS = memory.data(32 * offsetof<Kind>(), 16);

function kindAt(kind: i32): Kind {
  return changetype<Kind>(COLLIDER_KINDS + kind * offsetof<Kind>());
}

/** The least shift of a cell that is wider than this collider and its margin. */
export function widthShiftOf(slot: i32): i32 {
  return 32 - clz((5 * boundingRadiusAt(slot)) >> 1);
}

export function kindOf(slot: i32): i32 {
  const level = max(0, widthShiftOf(slot) - kinds.cellShift + 1) >> 1;
  return (level << GROUP_BITS) | (ctz(stored(slot, Column.Layers)) & (GROUPS - 1));
}

export function partnersOf(kind: i32): i32 {
  return kindAt(kind).partners;
}

export function levelsOf(kind: i32): i32 {
  return kindAt(kind).levels;
}

export function sharedLevel(kind: i32, other: i32): i32 {
  return max(kind, other) >> GROUP_BITS;
}

export function shiftOfLevel(level: i32): i32 {
  return kinds.cellShift + 2 * level;
}

function allowPair(kind: i32, other: i32): void {
  kindAt(kind).partners |= 1 << other;
  kindAt(kind).levels |= 1 << sharedLevel(kind, other);
}

/** Returns true if more kinds may now collide. Proxies already in the grid may then be missing from a level. */
export function learnKind(slot: i32): bool {
  const kind = kindOf(slot);
  const known = kindAt(kind);
  known.layers |= stored(slot, Column.Layers);
  known.mask |= stored(slot, Column.Mask);
  kinds.seen |= 1 << kind;
  const before = known.partners;
  for (let others = kinds.seen & ~before; others !== 0; others &= others - 1) {
    const other = kindAt(ctz(others));
    if ((known.layers & other.mask) === 0 || (other.layers & known.mask) === 0) continue;
    allowPair(kind, ctz(others));
    allowPair(ctz(others), kind);
  }
  kinds.sole = kinds.seen === 1 << kind && known.partners !== 0 ? kind : -1;
  return known.partners !== before;
}

/** After a change, every collider's kind must be learnt again. */
export function useCellShift(shift: i32): void {
  if (shift === kinds.cellShift) return;
  kinds.cellShift = shift;
  kinds.seen = 0;
  memory.fill(COLLIDER_KINDS, 0, 32 * offsetof<Kind>());
}
