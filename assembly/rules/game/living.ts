// The tick of a player or a mob.

import { Column } from '../../abi/columns.generated';
import { BlockFact, CUTOFF_UNITS, Fluid, OLD_CUTOFF_UNITS, Stance, Switch } from '../../abi/game';
import { WHOLE } from '../../abi/units';
import { add, axesOf, HORIZONTAL_AXES, less, magnitude, nonZeroAxes, splat, vector, Y, yOf } from '../../math/vector';
import { bodyHigh, bodyLow, getVector } from '../../store/lane';
import { hasFact, reachesFluidCell } from '../../terrain/fluids';
import { overlapsShape } from '../../terrain/shapes';
import { feelFluids, immerse, immersion } from './currents';
import { feelBlocks, feelBlocksPassed } from './effects';
import {
  accelerateWith,
  addVelocityOn,
  applyGravity,
  clampHorizontalVelocity,
  clampVelocityOn,
  current,
  dragOnFooting,
  goesOn,
  gravityOf,
  hasStance,
  horizontalSquare,
  isOn,
  multiplyVelocity,
  STAGE_BITS,
  STAGE_MASK,
  Stage,
  setVelocityOn,
  stagesOf,
  velocityOn,
} from './entity';
import { blockAtFeet, slipperinessUnder } from './footing';
import { moveBox } from './move';
import { jumpIfAsked, SHALLOW_FLUID_UNITS, steerInFluid, steerOnFooting } from './steering';

const CLIMBING_SPEED_UNITS = 15000;

function cutOffSlowMotion(lane: usize): void {
  const velocity = getVector(lane, Column.VelocityX);
  let slow = axesOf(less(magnitude(velocity), splat(isOn(lane, Switch.FineCutoff) ? CUTOFF_UNITS : OLD_CUTOFF_UNITS)));
  if (isOn(lane, Switch.SpringUpdate) && horizontalSquare(velocity) >= CUTOFF_UNITS * CUTOFF_UNITS)
    slow &= ~HORIZONTAL_AXES;
  for (let axes = slow & nonZeroAxes(velocity); axes !== 0; axes &= axes - 1) setVelocityOn(lane, ctz(axes), 0);
}

function isOnClimbable(lane: usize): bool {
  return hasFact(blockAtFeet(lane), BlockFact.IsClimbable);
}

/** It climbs a ladder if it walks into a wall, or in the air if it jumps. */
function moveAndClimb(lane: usize, climbsAtWall: bool, climbsAnyway: bool): void {
  moveBox(lane);
  if (!isOn(lane, Switch.SweptEffects)) feelBlocks(lane);
  const climbs = climbsAnyway || (climbsAtWall && current.hasHitWall);
  if (climbs && goesOn(lane) && isOnClimbable(lane)) setVelocityOn(lane, Y, 20000);
}

function travelInAir(lane: usize): void {
  // The drag goes by where it stood before the move.
  const slipperiness = slipperinessUnder(lane);
  steerOnFooting(lane, slipperiness);
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Accelerate) applyGravity(lane);
    else if (stage === Stage.Drag) dragOnFooting(lane, slipperiness);
    else {
      if (isOnClimbable(lane)) {
        clampHorizontalVelocity(lane, CLIMBING_SPEED_UNITS);
        clampVelocityOn(lane, Y, -CLIMBING_SPEED_UNITS, i32.MAX_VALUE);
      }
      moveAndClimb(lane, true, hasStance(lane, Stance.Jumps) && isOn(lane, Switch.ModernMove));
    }
  }
}

/** A sixteenth of gravity. With slow falling that would never pass the cutoff, so the game sets a least speed. */
function sinkSlowly(lane: usize, gravity: i32, wasFalling: bool): void {
  const velocity = velocityOn(lane, Y);
  const wouldHang = abs(velocity - 500) >= CUTOFF_UNITS && abs(16 * velocity - gravity) < 16 * CUTOFF_UNITS;
  accelerateWith(lane, i64(gravity) * (WHOLE / 16));
  if (gravity !== 0 && wasFalling && wouldHang) setVelocityOn(lane, Y, -CUTOFF_UNITS);
}

/** Against a bank, it hops out if there is dry room a step higher. */
function hopOut(lane: usize): void {
  const offset = add(getVector(lane, Column.VelocityX), vector(0, 60000 - yOf(current.made), 0));
  const low = add(bodyLow(lane), offset);
  const high = add(bodyHigh(lane), offset);
  if (!overlapsShape(low, high) && !reachesFluidCell(low, high)) setVelocityOn(lane, Y, 30000);
}

/** The order here is the game's, whatever the entity's order in the air. */
function travelInFluid(lane: usize): void {
  const isInWater = hasStance(lane, Stance.InWater);
  const gravity = gravityOf(lane);
  const quarterGravity = i64(gravity) * (WHOLE / 4);
  const wasFalling = velocityOn(lane, Y) <= 0;
  steerInFluid(lane);
  moveAndClimb(lane, isInWater && isOn(lane, Switch.ModernMove), false);
  if (!goesOn(lane)) return;
  if (isInWater) {
    multiplyVelocity(lane, 80000, 80000);
    if (isOn(lane, Switch.Aquatic)) sinkSlowly(lane, gravity, wasFalling);
    else accelerateWith(lane, quarterGravity);
  } else {
    const isShallow = isOn(lane, Switch.NetherUpdate) && immerse(lane, Fluid.Lava) <= SHALLOW_FLUID_UNITS;
    multiplyVelocity(lane, 50000, isShallow ? 80000 : 50000);
    if (isShallow) sinkSlowly(lane, gravity, wasFalling);
    addVelocityOn(lane, Y, -quarterGravity);
  }
  if (current.hasHitWall) hopOut(lane);
}

export function tickLiving(lane: usize): void {
  feelFluids(lane);
  cutOffSlowMotion(lane);
  jumpIfAsked(lane);
  if (immersion.waterDepth > 0 || immersion.lavaDepth > 0) travelInFluid(lane);
  else travelInAir(lane);
  if (isOn(lane, Switch.SweptEffects)) feelBlocksPassed(lane);
}
