// The event for an AABB's impact, which names one block and one point. No motion depends on the choice.

import { Column } from '../abi/columns.generated';
import { AIR, MaterialWord } from '../abi/terrain';
import { WHOLE } from '../abi/units';
import { clamped, overlaps } from '../math/aabb';
import { add, along, dot, hasAxis, splat, subtract, withAxis, X, Y, Z } from '../math/vector';
import { noteContact } from '../report/milestones';
import { recordImpact } from '../report/records';
import { get, getVector, highCornerOffset, lowCornerOffset } from '../store/lane';
import { cellsOf, cornerOf } from '../terrain/cells';
import { materialOf } from '../terrain/palette';
import { visitShapes } from '../terrain/shapes';

/** These bits hold the square of any distance across a face. */
const DISTANCE_BITS = 44;

/** Prefers a shape that lies against the face to one at its edge, then the bounciest, then the nearest to its middle. */
@unmanaged
class BlockChooser {
  /** The layer of one unit just beyond the face that hit, and the middle of that face. */
  layerLow: v128;
  layerHigh: v128;
  middle: v128;
  /** The best block so far has this low corner, and is touched at this point. */
  corner: v128;
  point: v128;
  bestMerit: i64;
  block: i32;
  ownRestitution: i32;

  visit(low: v128, high: v128, block: i32, corner: v128): void {
    const point = clamped(this.middle, low, high);
    const grade = this.bounciness(block) + (2 * WHOLE + 1) * i32(overlaps(low, high, this.layerLow, this.layerHigh));
    const merit = (i64(grade) << DISTANCE_BITS) - dot(subtract(point, this.middle), subtract(point, this.middle));
    if (merit <= this.bestMerit) return;
    this.bestMerit = merit;
    this.block = block;
    this.corner = corner;
    this.point = point;
  }

  /** A block that deadens the bounce ranks below all that do not. */
  private bounciness(block: i32): i32 {
    const loss = this.ownRestitution - materialOf(block, MaterialWord.MostRestitution);
    return loss > 0 ? -loss : materialOf(block, MaterialWord.LeastRestitution);
  }
}

const chooser = changetype<BlockChooser>(memory.data(offsetof<BlockChooser>(), 16));

function chooseBlock(lane: usize, position: v128, axis: i32, goesBack: bool): void {
  const low = add(position, lowCornerOffset(lane));
  const high = add(position, highCornerOffset(lane));
  const face = along(goesBack ? low : high, axis);
  const beyond = face - i32(goesBack);
  chooser.middle = withAxis(add(low, i32x4.shr_s(subtract(high, low), 1)), axis, face);
  chooser.layerLow = withAxis(low, axis, beyond);
  chooser.layerHigh = withAxis(high, axis, beyond + 1);
  // After a step up, the box may no longer be against the block that stopped it.
  chooser.block = AIR;
  chooser.corner = cornerOf(cellsOf(chooser.middle));
  chooser.point = chooser.middle;
  chooser.ownRestitution = get(lane, Column.Restitution);
  chooser.bestMerit = i64.MIN_VALUE;
  visitShapes(
    chooser,
    withAxis(subtract(low, splat(1)), axis, beyond),
    withAxis(add(high, splat(1)), axis, beyond + 1),
  );
}

/** One event stands for all the faces of a contact. It is that of the face met fastest, and among equals the floor. */
export function reportImpact(lane: usize, position: v128, axes: i32, velocity: v128, move: v128): void {
  let axis = hasAxis(axes, Y) ? Y : ctz(axes);
  for (let other = X; other <= Z; other++) {
    if (hasAxis(axes, other) && abs(along(velocity, other)) > abs(along(velocity, axis))) axis = other;
  }
  chooseBlock(lane, position, axis, along(move, axis) < 0);
  recordImpact(lane, position, velocity, axis, along(move, axis), chooser.block, chooser.corner, chooser.point);
}

/** A first contact without an impact, such as lying on a floor, counts at the end of its tick and has the block below. */
export function noteGentleContact(lane: usize): void {
  chooseBlock(lane, getVector(lane, Column.X), Y, true);
  noteContact(lane, getVector(lane, Column.X), chooser.block);
}
