// The event for a swept entity's contact, which names one block and one point. No motion depends on the choice.
import { get, highCornerOffset, lowCornerOffset } from '../base/lane';
import { recordBlockHit, recordImpact } from '../base/records';
import { add, along, clamped, dot, hasAxis, overlaps, splat, subtract, withAxis, X, Y, Z } from '../base/vector';
import { Column } from '../contract/entity';
import { MaterialWord } from '../contract/terrain';
import { WHOLE } from '../contract/units';
import { materialOf, restitutionOn, visitShapes } from '../terrain/shapes';

/** Holds the square of any distance across a face. */
const DISTANCE_BITS = 44;

/** The layer of one unit just beyond the face that hit, and the middle of that face. */
let layerLow: v128 = i32x4(0, 0, 0, 0);
let layerHigh: v128 = i32x4(0, 0, 0, 0);
let middle: v128 = i32x4(0, 0, 0, 0);

let impact: usize = 0;
let bestMerit: i64 = 0;
let ownRestitution = 0;

/** A block that deadens the bounce ranks below all that leave it as it is. */
function bounciness(block: i32): i32 {
  const loss = ownRestitution - restitutionOn(block, ownRestitution);
  return loss > 0 ? -loss : materialOf(block, MaterialWord.LeastRestitution);
}

/** Prefers a shape that lies against the face to one at its edge, then the bounciest, then the nearest to its middle. */
@unmanaged
class BlockChooser {
  visit(low: v128, high: v128, block: i32, corner: v128): void {
    const point = clamped(middle, low, high);
    const grade = bounciness(block) + (2 * WHOLE + 1) * i32(overlaps(low, high, layerLow, layerHigh));
    const merit = (i64(grade) << DISTANCE_BITS) - dot(subtract(point, middle), subtract(point, middle));
    if (merit <= bestMerit) return;
    bestMerit = merit;
    recordBlockHit(impact, block, corner, point);
  }
}

/** One event stands for all the faces of a contact: the one met fastest, and of equals the floor. */
export function reportImpact(lane: usize, position: v128, axes: i32, velocity: v128, move: v128): void {
  let axis = hasAxis(axes, Y) ? Y : ctz(axes);
  for (let other = X; other <= Z; other++) {
    if (hasAxis(axes, other) && abs(along(velocity, other)) > abs(along(velocity, axis))) axis = other;
  }
  const low = add(position, lowCornerOffset(lane));
  const high = add(position, highCornerOffset(lane));
  const goesBack = along(move, axis) < 0;
  const face = along(goesBack ? low : high, axis);
  const beyond = face - i32(goesBack);
  middle = withAxis(add(low, i32x4.shr_s(subtract(high, low), 1)), axis, face);
  layerLow = withAxis(low, axis, beyond);
  layerHigh = withAxis(high, axis, beyond + 1);
  impact = recordImpact(lane, position, velocity, axis, along(move, axis));
  ownRestitution = get(lane, Column.Restitution);
  bestMerit = i64.MIN_VALUE;
  visitShapes<BlockChooser>(
    withAxis(subtract(low, splat(1)), axis, beyond),
    withAxis(add(high, splat(1)), axis, beyond + 1),
  );
}
