// A point's way through the shapes of blocks, as the game casts it. It walks the cells that it crosses, as in Amanatides
// and Woo's "A fast voxel traversal algorithm", and tries only their shapes. So it may pass through the top of a fence.

import { BOX_BYTES, CellTrait, MaterialWord } from '../abi/terrain';
import { UNITS_PER_BLOCK } from '../abi/units';
import { clamped, highOfMove, lowOfMove, touches } from '../math/aabb';
import { lateness } from '../math/integer';
import {
  add,
  along,
  axesOf,
  choose,
  dot,
  equal,
  largest,
  less,
  magnitude,
  negative,
  nonZeroAxes,
  partOf,
  splat,
  subtract,
  withAxis,
  xOf,
  yOf,
  zero,
  zOf,
} from '../math/vector';
import { cellsOf, cornerOf, indexInSection, sharesSection } from './cells';
import { materialOf } from './palette';
import { blockIn, cellHas, sectionAt } from './sections';

/** A ray whose square is under this, in units, hits nothing. */
const LEAST_SQUARE = 1000;
/** A ray that starts inside a shape hits it after one part in this many of its way. */
const INSIDE_PARTS = 1000;

/** The shares of a way between which a point is inside a box. Each is a distance over the travel on the same axis. */
@unmanaged
class Slabs {
  entryDistance: i32;
  entryTravel: i32;
  entryAxis: i32;
  exitDistance: i32;
  exitTravel: i32;
}

const slabs = changetype<Slabs>(memory.data(offsetof<Slabs>(), 16));

/** Whether a point that goes from `from` by `way`, which is not zero, meets a box after its start and before its end. */
export function crossesBox(low: v128, high: v128, from: v128, way: v128): bool {
  if (!touches(lowOfMove(from, way), highOfMove(from, way), low, high)) return false;
  const goesBack = negative(way);
  const entries = choose(goesBack, subtract(from, high), subtract(low, from));
  const exits = choose(goesBack, subtract(from, low), subtract(high, from));
  const moving = nonZeroAxes(way);
  for (let axes = moving; axes !== 0; axes &= axes - 1) {
    const axis = ctz(axes);
    const travel = abs(along(way, axis));
    if (axes === moving || lateness(along(entries, axis), travel, slabs.entryDistance, slabs.entryTravel) > 0) {
      slabs.entryDistance = along(entries, axis);
      slabs.entryTravel = travel;
      slabs.entryAxis = axis;
    }
    if (axes === moving || lateness(along(exits, axis), travel, slabs.exitDistance, slabs.exitTravel) < 0) {
      slabs.exitDistance = along(exits, axis);
      slabs.exitTravel = travel;
    }
  }
  const isOrdered = lateness(slabs.entryDistance, slabs.entryTravel, slabs.exitDistance, slabs.exitTravel) <= 0;
  return isOrdered && slabs.entryDistance < slabs.entryTravel && slabs.exitDistance > 0;
}

@unmanaged
export class RayHit {
  point: v128;
  cell: v128;
  block: i32;
  /** The axis across the face that was hit. */
  axis: i32;
  distance: i32;
  travel: i32;
}

/** What `castRay` last hit. */
export const rayHit = changetype<RayHit>(memory.data(offsetof<RayHit>(), 16));

function longestAxisOf(way: v128): i32 {
  return ctz(axesOf(equal(magnitude(way), splat(largest(way)))));
}

/** Keeps the hit on one shape if it is the soonest so far. */
function tryShape(low: v128, high: v128, from: v128, way: v128): void {
  if (!crossesBox(low, high, from, way)) return;
  if (slabs.entryDistance <= 0) {
    const skimsTop = (axesOf(equal(from, high)) & ~nonZeroAxes(way)) !== 0;
    if (skimsTop || lateness(slabs.exitDistance, slabs.exitTravel, 1, INSIDE_PARTS) <= 0) return;
  }
  const isInside = slabs.entryDistance < 0;
  const distance = isInside ? 1 : slabs.entryDistance;
  const travel = isInside ? INSIDE_PARTS : slabs.entryTravel;
  if (lateness(distance, travel, rayHit.distance, rayHit.travel) >= 0) return;
  rayHit.distance = distance;
  rayHit.travel = travel;
  rayHit.axis = isInside ? longestAxisOf(way) : slabs.entryAxis;
}

function hitsBlock(block: i32, cell: v128, from: v128, way: v128): bool {
  rayHit.distance = 1;
  rayHit.travel = 1;
  let box = usize(materialOf(block, MaterialWord.Boxes));
  for (let left = materialOf(block, MaterialWord.BoxCount); left > 0; left--, box += BOX_BYTES)
    tryShape(add(cornerOf(cell), v128.load(box)), add(cornerOf(cell), v128.load(box, 16)), from, way);
  if (rayHit.distance === rayHit.travel) return false;
  rayHit.point = add(from, partOf(way, rayHit.distance, rayHit.travel));
  rayHit.cell = cell;
  rayHit.block = block;
  return true;
}

/** Whether the ray hits a shape. Where it leaves a cell by an edge, it goes on in z first, then y, then x. */
export function castRay(from: v128, way: v128): bool {
  if (dot(way, way) < LEAST_SQUARE) return false;
  const travels = magnitude(way);
  const steps = clamped(way, splat(-1), splat(1));
  let cell = cellsOf(from);
  const inCell = subtract(from, cornerOf(cell));
  // How far the point has gone on each axis when it leaves its cell on that axis.
  let exits = choose(negative(way), inCell, subtract(splat(UNITS_PER_BLOCK), inCell));
  let section = sectionAt(xOf(cell), yOf(cell), zOf(cell));
  while (true) {
    const index = indexInSection(xOf(cell), yOf(cell), zOf(cell));
    if (cellHas(section, index, CellTrait.Solid) && hitsBlock(blockIn(section, index), cell, from, way)) return true;
    const leaving = axesOf(less(exits, travels));
    if (leaving === 0) return false;
    let axis = ctz(leaving);
    for (let axes = leaving & (leaving - 1); axes !== 0; axes &= axes - 1) {
      const other = ctz(axes);
      if (lateness(along(exits, other), along(travels, other), along(exits, axis), along(travels, axis)) <= 0)
        axis = other;
    }
    const next = add(cell, withAxis(zero(), axis, along(steps, axis)));
    if (!sharesSection(cell, next)) section = sectionAt(xOf(next), yOf(next), zOf(next));
    cell = next;
    exits = add(exits, withAxis(zero(), axis, UNITS_PER_BLOCK));
  }
}
