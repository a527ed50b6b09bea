// Sorts colliders into kinds, by size and by layer, so that each searches only those that it could meet.
//
// The grid has levels, each with cells four times as wide as the last. A collider belongs to the first level
// whose cells are as wide as itself. Two kinds meet on the coarser of their levels, so a small one is also
// listed there. Kinds that cannot meet, such as a thousand projectiles that ignore each other, cost nothing.

import { Column } from '../abi/columns.generated';
import { stored } from '../store/columns';

const GROUP_BITS = 2;
const GROUPS = 1 << GROUP_BITS;
/** Seven levels from the finest cell reach the widest entity, and with the groups they fit a set of 32. */
export const FINEST_CELL_SHIFT = 10;

@unmanaged
class Kind {
  /** Of all that have been of this kind. */
  layers: i32;
  mask: i32;
  /** Sets: the kinds that it may meet, and the levels on which it meets them. */
  partners: i32;
  levels: i32;
}

/** Cells of level 0 are 2 to this power wide, in units. At first they hold any entity. */
export let cellShift = 21;
let kindsSeen = 0;
/** The one kind that there is, if that meets itself; or -1. */
export let soleKind = -1;

const COLLIDER_KINDS = memory.data(32 * offsetof<Kind>(), 16);

function kindAt(kind: i32): Kind {
  return changetype<Kind>(COLLIDER_KINDS + kind * offsetof<Kind>());
}

/** The least shift of a cell that is wider than this collider and its skin. */
export function widthShiftOf(slot: i32): i32 {
  return 32 - clz((5 * stored(slot, Column.HalfWidth)) >> 1);
}

export function kindOf(slot: i32): i32 {
  const level = max(0, widthShiftOf(slot) - cellShift + 1) >> 1;
  return (level << GROUP_BITS) | (ctz(stored(slot, Column.Layers)) & (GROUPS - 1));
}

export function partnersOf(kind: i32): i32 {
  return kindAt(kind).partners;
}

export function levelsOf(kind: i32): i32 {
  return kindAt(kind).levels;
}

export function meetingLevel(kind: i32, other: i32): i32 {
  return max(kind, other) >> GROUP_BITS;
}

export function shiftOfLevel(level: i32): i32 {
  return cellShift + 2 * level;
}

function introduce(kind: i32, other: i32): void {
  kindAt(kind).partners |= 1 << other;
  kindAt(kind).levels |= 1 << meetingLevel(kind, other);
}

/** True if kinds may now meet that could not, so that those already listed may be missing from a level. */
export function learnKind(slot: i32): bool {
  const kind = kindOf(slot);
  const known = kindAt(kind);
  known.layers |= stored(slot, Column.Layers);
  known.mask |= stored(slot, Column.Mask);
  kindsSeen |= 1 << kind;
  const before = known.partners;
  for (let others = kindsSeen & ~before; others !== 0; others &= others - 1) {
    const other = kindAt(ctz(others));
    if ((known.layers & other.mask) === 0 || (other.layers & known.mask) === 0) continue;
    introduce(kind, ctz(others));
    introduce(ctz(others), kind);
  }
  soleKind = kindsSeen === 1 << kind && known.partners !== 0 ? kind : -1;
  return known.partners !== before;
}

/** Every collider's kind must then be learnt again. */
export function useCellShift(shift: i32): void {
  if (shift === cellShift) return;
  cellShift = shift;
  kindsSeen = 0;
  memory.fill(COLLIDER_KINDS, 0, 32 * offsetof<Kind>());
}
