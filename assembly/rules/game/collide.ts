// How far the blocks let a box go. It moves one axis at a time, each as far as it can.

import { Column } from '../../abi/columns.generated';
import { Invariant } from '../../abi/counters';
import { Stance, Switch } from '../../abi/game';
import { UNITS_PER_BLOCK } from '../../abi/units';
import { highOfMove, lowOfMove } from '../../math/aabb';
import {
  add,
  along,
  both,
  choose,
  HORIZONTAL_AXES,
  hasAxis,
  isWithin,
  lanesIn,
  negative,
  nonZeroAxes,
  subtract,
  vector,
  withAxis,
  X,
  xOf,
  Y,
  yOf,
  Z,
  zero,
  zOf,
} from '../../math/vector';
import { assertThat, IS_DEBUG } from '../../store/assert';
import { LaneBody } from '../../store/bodies';
import { coldOf } from '../../store/columns';
import { bodyHigh, bodyLow, get, getVector, highCornerOffset, lowCornerOffset, Scratch } from '../../store/lane';
import { cellsEnd, cellsOf, cornerOf } from '../../terrain/cells';
import { meetsOnlyCubes, overlapsCube } from '../../terrain/cube-window';
import { gatherShapes, visitNearShapes } from '../../terrain/near-shapes';
import { isInFloorBox } from '../floor-box';
import { hasStance, horizontalSquare, isOn } from './entity';

/** Shortens a move on one axis to the nearest shape ahead. A shape that the box already overlaps does not stop it. */
@unmanaged
class Reach {
  axis: i32;
  /** The face of the box that goes first. */
  face: i32;
  goesBack: bool;
  distance: i32;

  visit(low: v128, high: v128, _block: i32, _corner: v128): void {
    const gap = this.goesBack ? this.face - along(high, this.axis) : along(low, this.axis) - this.face;
    if (gap >= 0) this.distance = min(this.distance, gap);
  }
}

const reach = changetype<Reach>(memory.data(offsetof<Reach>(), 16));

function reachAlong(axis: i32, low: v128, high: v128, wanted: i32): i32 {
  if (wanted === 0) return 0;
  reach.axis = axis;
  reach.goesBack = wanted < 0;
  reach.face = along(wanted < 0 ? low : high, axis);
  reach.distance = abs(wanted);
  const end = reach.face + wanted;
  visitNearShapes(reach, withAxis(low, axis, min(reach.face, end)), withAxis(high, axis, max(reach.face, end)));
  return wanted < 0 ? -reach.distance : reach.distance;
}

/** After y comes the larger of x and z. */
export function secondAxisOf(lane: usize, wanted: v128): i32 {
  return isOn(lane, Switch.ModernMove) && abs(xOf(wanted)) < abs(zOf(wanted)) ? Z : X;
}

/** The axis of a move's first, second or third leg. */
export function axisOfLeg(leg: i32, secondAxis: i32): i32 {
  return leg === 0 ? Y : leg === 1 ? secondAxis : X + Z - secondAxis;
}

function slideFrom(lane: usize, position: v128, wanted: v128): v128 {
  const low = add(position, lowCornerOffset(lane));
  const high = add(position, highCornerOffset(lane));
  const secondAxis = secondAxisOf(lane, wanted);
  let made = zero();
  for (let leg = 0; leg < 3; leg++) {
    const axis = axisOfLeg(leg, secondAxis);
    made = withAxis(made, axis, reachAlong(axis, add(low, made), add(high, made), along(wanted, axis)));
  }
  return made;
}

/** One leg of `slideAmongCubes`. `gaps` are the distances to the next cells ahead. */
function addLeg(made: v128, axis: i32, low: v128, high: v128, wanted: v128, gaps: v128): v128 {
  const onAxis = lanesIn(1 << axis);
  const end = add(made, both(onAxis, wanted));
  return select<v128>(add(made, both(onAxis, gaps)), end, overlapsCube(add(low, end), add(high, end)));
}

/** This is `slideFrom` for a box that overlaps no cube, and that goes less than a block on each axis. */
function slideAmongCubes(lane: usize, wanted: v128): v128 {
  const low = bodyLow(lane);
  const high = bodyHigh(lane);
  const gaps = choose(
    negative(wanted),
    subtract(cornerOf(cellsOf(low)), low),
    subtract(cornerOf(cellsEnd(high)), high),
  );
  const secondAxis = secondAxisOf(lane, wanted);
  let made = addLeg(zero(), Y, low, high, wanted, gaps);
  made = addLeg(made, secondAxis, low, high, wanted, gaps);
  return addLeg(made, X + Z - secondAxis, low, high, wanted, gaps);
}

function goesFarther(move: v128, other: v128): bool {
  return horizontalSquare(move) > horizontalSquare(other);
}

/** Finds the lowest top of a shape that is above a height. */
@unmanaged
class TopFinder {
  over: i32;
  lowest: i32;

  visit(_low: v128, high: v128, _block: i32, _corner: v128): void {
    if (yOf(high) > this.over) this.lowest = min(this.lowest, yOf(high));
  }
}

const topFinder = changetype<TopFinder>(memory.data(offsetof<TopFinder>(), 16));

function nextTop(low: v128, high: v128, over: i32): i32 {
  topFinder.over = over;
  topFinder.lowest = i32.MAX_VALUE;
  visitNearShapes(topFinder, low, high);
  return topFinder.lowest;
}

/** From where it lands, it tries the top of each shape within reach, and takes the lowest that gets it farther. */
function stepToTop(lane: usize, wanted: v128, plain: v128, stepHeight: i32): v128 {
  const drop = vector(0, yOf(wanted) < 0 && yOf(plain) !== yOf(wanted) ? yOf(plain) : 0, 0);
  const base = add(getVector(lane, Column.X), drop);
  const way = withAxis(wanted, Y, stepHeight);
  const low = lowOfMove(add(base, lowCornerOffset(lane)), withAxis(way, Y, -i32(yOf(drop) !== yOf(plain))));
  const high = highOfMove(add(base, highCornerOffset(lane)), way);
  for (let top = nextTop(low, high, yOf(base) - 1); top <= yOf(base) + stepHeight; top = nextTop(low, high, top)) {
    const step = slideFrom(lane, base, withAxis(wanted, Y, top - yOf(base)));
    if (goesFarther(step, plain)) return add(step, drop);
  }
  return plain;
}

/** It rises by the whole step, or only as far as a ceiling on its way allows. Then it goes across and comes down. */
function stepOver(lane: usize, wanted: v128, plain: v128, stepHeight: i32): v128 {
  const position = getVector(lane, Column.X);
  const across = withAxis(wanted, Y, 0);
  const headroom = reachAlong(Y, lowOfMove(bodyLow(lane), across), highOfMove(bodyHigh(lane), across), stepHeight);
  const highStep = slideFrom(lane, position, withAxis(wanted, Y, stepHeight));
  const lowStep = slideFrom(lane, position, withAxis(wanted, Y, headroom));
  const step = goesFarther(lowStep, highStep) ? lowStep : highStep;
  if (!goesFarther(step, plain)) return plain;
  return add(step, slideFrom(lane, add(position, step), vector(0, yOf(wanted) - yOf(step), 0)));
}

/** Whether the entity has a floor box, and this move presses it down and keeps it in that box. */
function isOnFloorAfter(lane: usize, wanted: v128): bool {
  if (get(lane, Column.Floor) === 0 || yOf(wanted) > 0) return false;
  return isInFloorBox(changetype<LaneBody>(lane), get(lane, Column.X) + xOf(wanted), get(lane, Column.Z) + zOf(wanted));
}

/** Whether `slideAmongCubes` can answer a move, which sweeps the AABB from `low` to `high`. */
function movesAmongCubes(lane: usize, wanted: v128, low: v128, high: v128): bool {
  return (
    meetsOnlyCubes(low, high) && isWithin(wanted, UNITS_PER_BLOCK - 1) && !overlapsCube(bodyLow(lane), bodyHigh(lane))
  );
}

/** For the debug build: however a slide was found, it must be what the shapes themselves give. */
function checkSlide(lane: usize, wanted: v128, made: v128): void {
  const differs = nonZeroAxes(subtract(made, slideFrom(lane, getVector(lane, Column.X), wanted)));
  assertThat(differs === 0, Invariant.ShortPathEqualsRule, get(lane, Scratch.Slot));
}

/** The part of a wanted move that the entity can make, with a step up if that helps. */
export function collide(lane: usize, wanted: v128): v128 {
  const low = lowOfMove(bodyLow(lane), wanted);
  const high = highOfMove(bodyHigh(lane), wanted);
  const hasOnlyCubes = movesAmongCubes(lane, wanted, low, high);
  let plain = withAxis(wanted, Y, 0);
  if (hasOnlyCubes) plain = slideAmongCubes(lane, wanted);
  else if (!isOnFloorAfter(lane, wanted))
    plain = gatherShapes(low, high) ? slideFrom(lane, getVector(lane, Column.X), wanted) : wanted;
  if (IS_DEBUG) checkSlide(lane, wanted, plain);
  const cut = nonZeroAxes(subtract(wanted, plain));
  const lands = yOf(wanted) < 0 && hasAxis(cut, Y);
  if ((cut & HORIZONTAL_AXES) === 0 || !(lands || hasStance(lane, Stance.OnGround))) return plain;
  const stepHeight = coldOf(lane, Column.StepHeight);
  // From the top of a cube, the top of any other is a whole block up.
  const isOutOfReach = hasOnlyCubes && lands && stepHeight < UNITS_PER_BLOCK && isOn(lane, Switch.StepsToTops);
  if (stepHeight === 0 || isOutOfReach) return plain;
  gatherShapes(subtract(low, vector(0, 1, 0)), add(high, vector(0, stepHeight, 0)));
  return isOn(lane, Switch.StepsToTops)
    ? stepToTop(lane, wanted, plain, stepHeight)
    : stepOver(lane, wanted, plain, stepHeight);
}
