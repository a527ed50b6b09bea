// The narrow phase against terrain: the time of impact of a swept AABB with the boxes of blocks.
//
// Times are exact fractions, a distance over the travel on the same axis, and are compared by cross multiplication. So
// ties are real ties, and the order in which blocks are visited cannot favour a side.
//
// Ties are also how the seams between blocks stay hidden (the "ghost collisions" of Box2D's manual). Suppose that the
// AABB reaches a wall just as its edge reaches the next block of that wall. It meets the first block on one axis, and
// the next on two, as if that were a free edge. So faces outrank edges, and edges outrank corners: a contact counts
// only if no contact of higher rank has stopped the AABB on one of its axes.

import { CORNERS, EDGES, FACES } from '../../abi/rules';
import { CellTrait, MaterialWord } from '../../abi/terrain';
import { UNITS_PER_BLOCK } from '../../abi/units';
import { highOfMove, isInside, lowOfMove, overlaps } from '../../math/aabb';
import { lateness } from '../../math/integer';
import {
  ALL_AXES,
  add,
  both,
  choose,
  greatest,
  hasAxis,
  largest,
  least,
  less,
  magnitude,
  multiply,
  negative,
  partOf,
  splat,
  subtract,
  vector,
  withAxis,
  xOf,
  Y,
  yOf,
  Z,
  zero,
  zOf,
} from '../../math/vector';
import { highOfBox, lowOfBox, notedBoxAt } from '../../terrain/box-cache';
import { cellsOf } from '../../terrain/cells';
import { materialOf } from '../../terrain/palette';
import { visitShapes } from '../../terrain/shapes';

/** For each set of axes, the greatest restitution of the blocks that were met on just those axes. */
const TIED_RESTITUTIONS = memory.data((ALL_AXES + 1) * 4, 16);

function tiedRestitution(axes: i32): i32 {
  return load<i32>(TIED_RESTITUTIONS + axes * 4);
}

/** The restitution of a swept entity's bounce off a block. */
export function restitutionOn(block: i32, own: i32): i32 {
  return min(
    max(own, materialOf(block, MaterialWord.LeastRestitution)),
    materialOf(block, MaterialWord.MostRestitution),
  );
}

/** The axes whose `distances / travels` is later than `time / timeTravel`. With a `slack` of -1, a tie counts too. */
function axesLaterThan(distances: v128, travels: v128, time: i32, timeTravel: i32, slack: i64 = 0): i32 {
  return (
    i32(lateness(xOf(distances), xOf(travels), time, timeTravel) > slack) |
    (i32(lateness(yOf(distances), yOf(travels), time, timeTravel) > slack) << Y) |
    (i32(lateness(zOf(distances), zOf(travels), time, timeTravel) > slack) << Z)
  );
}

@unmanaged
export class Sweep {
  low: v128;
  high: v128;
  move: v128;
  /** The earliest impact so far is at the share `distance / travel` of the move. */
  distance: i64;
  travel: i64;
  /** A bit for each set of axes on which some box is met at that time. */
  tiedSets: i32;
  ownRestitution: i32;

  visit(low: v128, high: v128, block: i32, _corner: v128): void {
    const backward = negative(this.move);
    const ahead = subtract(low, this.high);
    const behind = subtract(this.low, high);
    const entry = choose(backward, behind, ahead);
    const exit = i32x4.neg(choose(backward, ahead, behind));
    // On an axis without motion the boxes overlap already. With a travel of 1, it enters before the move and parts after any impact.
    const travel = greatest(magnitude(this.move), splat(1));

    // The boxes meet when the last axis closes its gap.
    const isYLater = lateness(yOf(entry), yOf(travel), xOf(entry), xOf(travel)) > 0;
    const timeXY = select<i32>(yOf(entry), xOf(entry), isYLater);
    const travelXY = select<i32>(yOf(travel), xOf(travel), isYLater);
    const isZLater = lateness(zOf(entry), zOf(travel), timeXY, travelXY) > 0;
    const time = select<i32>(zOf(entry), timeXY, isZLater);
    const timeTravel = select<i32>(zOf(travel), travelXY, isZLater);
    const lead = lateness(time, timeTravel, this.distance, this.travel);
    // They miss each other if another axis has parted by then.
    if (i32(lead > 0) | (axesLaterThan(exit, travel, time, timeTravel) ^ ALL_AXES)) return;

    const axes = axesLaterThan(entry, travel, time, timeTravel, -1);
    if (lead < 0) this.tiedSets = 0;
    this.distance = time;
    this.travel = timeTravel;
    const tied = (this.tiedSets >> axes) & 1 ? tiedRestitution(axes) : 0;
    store<i32>(TIED_RESTITUTIONS + axes * 4, max(tied, restitutionOn(block, this.ownRestitution)));
    this.tiedSets |= 1 << axes;
  }

  /** Drops the contacts of one rank that the `stopped` axes make moot. Returns those axes, with the other contacts'. */
  settleRank(rank: i32, stopped: i32): i32 {
    let axes = stopped;
    for (let sets = this.tiedSets & rank; sets !== 0; sets &= sets - 1) {
      if ((ctz(sets) & stopped) === 0) axes |= ctz(sets);
      else this.tiedSets ^= 1 << ctz(sets);
    }
    return axes;
  }

  /** The part of `amount` that comes before the impact. */
  shareBefore(amount: i32): i32 {
    return i32((this.distance * amount) / this.travel);
  }

  /** The part of the move before the impact. It is rounded toward the start, and so cannot overlap. */
  get moveBefore(): v128 {
    return partOf(this.move, this.distance, this.travel);
  }

  /** The greatest restitution of the blocks that were met on `axis`. */
  restitutionAlong(axis: i32): i32 {
    let restitution = 0;
    for (let sets = this.tiedSets; sets !== 0; sets &= sets - 1) {
      if (hasAxis(ctz(sets), axis)) restitution = max(restitution, tiedRestitution(ctz(sets)));
    }
    return restitution;
  }

  setImpact(move: v128, distance: i32, travel: i32): void {
    this.move = move;
    this.distance = distance;
    this.travel = travel;
  }
}

/** The last sweep, and what it found. */
export const sweep = changetype<Sweep>(memory.data(offsetof<Sweep>(), 16));

/** How many more times a box can go by `piece` and stay within the room that it has ahead. */
function piecesWithin(room: v128, piece: v128): i32 {
  const sizes = greatest(magnitude(piece), splat(1));
  return max(0, min(min(xOf(room) / xOf(sizes), yOf(room) / yOf(sizes)), zOf(room) / zOf(sizes)));
}

/** A long move is searched a block at a time, and only near its line. It leaps over the free boxes of the cache. */
function sweepInPieces(pathLow: v128, pathHigh: v128): void {
  const move = sweep.move;
  const pieces = largest(move) / UNITS_PER_BLOCK + 1;
  const piece = vector(xOf(move) / pieces, yOf(move) / pieces, zOf(move) / pieces);
  // The margin covers the rounding.
  const firstLow = subtract(lowOfMove(sweep.low, piece), splat(pieces));
  const firstHigh = add(highOfMove(sweep.high, piece), splat(pieces));
  for (let done = 0; done < pieces && sweep.distance * pieces > sweep.travel * done; done++) {
    const pieceLow = add(firstLow, multiply(piece, splat(done)));
    const pieceHigh = add(firstHigh, multiply(piece, splat(done)));
    if (!overlaps(pieceLow, pieceHigh, pathLow, pathHigh)) continue;
    const low = greatest(pieceLow, pathLow);
    const high = least(pieceHigh, pathHigh);
    const box = notedBoxAt(CellTrait.Obstacle, cellsOf(choose(negative(move), low, subtract(high, splat(1)))));
    if (isInside(low, high, lowOfBox(box), highOfBox(box)))
      done += piecesWithin(
        choose(negative(move), subtract(pieceLow, lowOfBox(box)), subtract(highOfBox(box), pieceHigh)),
        piece,
      );
    else visitShapes(sweep, low, high);
  }
}

/**
 * Sweeps an AABB, and returns the axes of its first impact, or 0. One that only comes to touch at the very end has none.
 * Along `clearAxis`, the first `clearDistance` of the space that it passes through is known to be empty.
 */
export function sweepTerrain(low: v128, high: v128, move: v128, clearAxis: i32, clearDistance: i32): i32 {
  sweep.low = low;
  sweep.high = high;
  sweep.tiedSets = 0;
  sweep.setImpact(move, 1, 1);
  const known = withAxis(zero(), clearAxis, clearDistance);
  const pathLow = add(lowOfMove(low, move), both(known, less(zero(), move)));
  const pathHigh = subtract(highOfMove(high, move), both(known, negative(move)));
  if (largest(move) < UNITS_PER_BLOCK) visitShapes(sweep, pathLow, pathHigh);
  else sweepInPieces(pathLow, pathHigh);
  return sweep.tiedSets === 0 ? 0 : sweep.settleRank(CORNERS, sweep.settleRank(EDGES, sweep.settleRank(FACES, 0)));
}
