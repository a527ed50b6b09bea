// Where a box that moves in a straight line first meets the terrain.
//
// Times are exact fractions, a distance over the travel on the same axis, compared by cross
// multiplication. So ties are real ties, and no order of visiting the blocks can favour a side.
//
// A tie is how seams hide. When the box reaches a wall just as its edge reaches the next block of that
// wall, the first block is met on one axis and the next on two, as if it were a free edge. Faces
// therefore outrank edges, and edges corners: a contact counts only if none of higher rank has already
// stopped the box on one of its axes.
import { TIED_RESTITUTIONS } from '../base/memory';
import {
  ALL_AXES,
  add,
  along,
  axesOf,
  both,
  choose,
  greatest,
  hasAxis,
  highOfMove,
  largest,
  least,
  less,
  lowOfMove,
  magnitude,
  negative,
  overlaps,
  partOf,
  splat,
  subtract,
  vector,
  withAxis,
  xOf,
  yOf,
  zero,
  zOf,
} from '../base/vector';
import { CORNERS, EDGES, FACES } from '../contract/rules';
import { UNITS_PER_BLOCK } from '../contract/units';
import { restitutionOn, visitShapes } from '../terrain/shapes';

let moverLow: v128 = i32x4(0, 0, 0, 0);
let moverHigh: v128 = i32x4(0, 0, 0, 0);
let moverTravel: v128 = i32x4(0, 0, 0, 0);
let moverRestitution = 0;

/** The earliest contact so far is at the share `contactDistance / contactTravel` of the move. */
let contactDistance: i64 = 0;
let contactTravel: i64 = 0;
/** A bit for each set of axes on which some box is met at that time. */
let tiedSets = 0;

function tiedRestitution(axes: i32): i32 {
  return load<i32>(TIED_RESTITUTIONS + axes * 4);
}

/** Above zero where `distance / travel` is later than `time / timeTravel`. */
export function lateness(distance: i32, travel: i32, time: i64, timeTravel: i64): i64 {
  return i64(distance) * timeTravel - time * travel;
}

@unmanaged
class ContactFinder {
  visit(low: v128, high: v128, block: i32, _corner: v128): void {
    const backward = negative(moverTravel);
    const ahead = subtract(low, moverHigh);
    const behind = subtract(moverLow, high);
    const entry = choose(backward, behind, ahead);
    const exit = i32x4.neg(choose(backward, ahead, behind));
    const travel = magnitude(moverTravel);

    // The boxes meet when the last axis closes its gap.
    const gaps = axesOf(negative(entry)) ^ ALL_AXES;
    let axes = gaps & -gaps;
    let time = along(entry, ctz(gaps));
    let timeTravel = along(travel, ctz(gaps));
    for (let others = gaps ^ axes; others !== 0; others &= others - 1) {
      const axis = ctz(others);
      const late = lateness(along(entry, axis), along(travel, axis), time, timeTravel);
      if (late < 0) continue;
      axes = (late === 0 ? axes : 0) | (1 << axis);
      time = along(entry, axis);
      timeTravel = along(travel, axis);
    }
    const lead = lateness(time, timeTravel, contactDistance, contactTravel);
    if (lead > 0) return;

    // Unless another axis has parted by then.
    for (let parting = axesOf(less(exit, travel)); parting !== 0; parting &= parting - 1) {
      if (lateness(along(exit, ctz(parting)), along(travel, ctz(parting)), time, timeTravel) <= 0) return;
    }

    if (lead < 0) tiedSets = 0;
    contactDistance = time;
    contactTravel = timeTravel;
    const tied = (tiedSets >> axes) & 1 ? tiedRestitution(axes) : 0;
    store<i32>(TIED_RESTITUTIONS + axes * 4, max(tied, restitutionOn(block, moverRestitution)));
    tiedSets |= 1 << axes;
  }
}

/** Drops from `tiedSets` the contacts of one rank that `stopped` makes moot; adds the others' axes. */
function settleRank(rank: i32, stopped: i32): i32 {
  let axes = stopped;
  for (let sets = tiedSets & rank; sets !== 0; sets &= sets - 1) {
    if ((ctz(sets) & stopped) === 0) axes |= ctz(sets);
    else tiedSets ^= 1 << ctz(sets);
  }
  return axes;
}

/**
 * The axes of the first contact, or 0. A box that only comes to touch at the very end has none.
 * Along `clearAxis`, the first `clearDistance` of the space that it passes through is known to be empty.
 */
export function sweep(low: v128, high: v128, move: v128, restitution: i32, clearAxis: i32, clearDistance: i32): i32 {
  moverRestitution = restitution;
  moverLow = low;
  moverHigh = high;
  moverTravel = move;
  contactDistance = 1;
  contactTravel = 1;
  tiedSets = 0;
  const known = withAxis(zero(), clearAxis, clearDistance);
  const pathLow = add(lowOfMove(low, move), both(known, less(zero(), move)));
  const pathHigh = subtract(highOfMove(high, move), both(known, negative(move)));
  const pieces = largest(move) / UNITS_PER_BLOCK + 1;
  if (pieces === 1) {
    visitShapes<ContactFinder>(pathLow, pathHigh);
  } else {
    // A long move is searched a block at a time, near the line only. The margin covers the rounding.
    const piece = vector(xOf(move) / pieces, yOf(move) / pieces, zOf(move) / pieces);
    let pieceLow = subtract(lowOfMove(low, piece), splat(pieces));
    let pieceHigh = add(highOfMove(high, piece), splat(pieces));
    for (let done = 0; done < pieces && contactDistance * pieces > contactTravel * done; done++) {
      if (overlaps(pieceLow, pieceHigh, pathLow, pathHigh))
        visitShapes<ContactFinder>(greatest(pieceLow, pathLow), least(pieceHigh, pathHigh));
      pieceLow = add(pieceLow, piece);
      pieceHigh = add(pieceHigh, piece);
    }
  }
  return tiedSets === 0 ? 0 : settleRank(CORNERS, settleRank(EDGES, settleRank(FACES, 0)));
}

/** Whether the last sweep's contact was at its very start. */
export function isAtContact(): bool {
  return contactDistance === 0;
}

/** The part of `amount` that comes before the last sweep's contact. */
export function shareToContact(amount: i32): i32 {
  return i32((contactDistance * amount) / contactTravel);
}

/** The part of the last sweep's move before its contact. Rounding toward the start cannot overlap. */
export function moveToContact(): v128 {
  return partOf(moverTravel, contactDistance, contactTravel);
}

/** The greatest restitution of the blocks that the last sweep met on `axis`. */
export function restitutionMet(axis: i32): i32 {
  let restitution = 0;
  for (let sets = tiedSets; sets !== 0; sets &= sets - 1) {
    if (hasAxis(ctz(sets), axis)) restitution = max(restitution, tiedRestitution(ctz(sets)));
  }
  return restitution;
}

/** Whether the last sweep's contact comes before the share `distance / travel` of the move. */
export function isContactBefore(distance: i32, travel: i32): bool {
  return lateness(distance, travel, contactDistance, contactTravel) > 0;
}

/** Stands for a sweep of `move` whose contact is with something else than a block. */
export function cutShort(move: v128, distance: i32, travel: i32): void {
  moverTravel = move;
  contactDistance = distance;
  contactTravel = travel;
}
