// The ticks of the boxes that are neither alive nor a boat.

import { Column } from '../../abi/columns.generated';
import { Fluid, Kind, Stance, Switch } from '../../abi/game';
import { WHOLE } from '../../abi/units';
import { add, subtract, vector, Y, yOf } from '../../math/vector';
import { get, getVector, setVector } from '../../store/lane';
import { cellsOf, cornerOf } from '../../terrain/cells';
import { NO_SURFACE, surfaceIn } from '../../terrain/fluids';
import { castRay, rayHit } from '../../terrain/ray';
import { applyDrag, roundedVelocity } from '../flight';
import { feelFluids, immersion } from './currents';
import { feelBlocks, feelBlocksPassed } from './effects';
import {
  accelerateWith,
  addVelocityOn,
  addVerticalVelocity,
  applyGravity,
  checkSpeed,
  clampHorizontalVelocity,
  clampVelocityOn,
  current,
  dragOnFooting,
  endAtImpact,
  goesOn,
  gravityOf,
  halt,
  hasStance,
  horizontalSquare,
  isOn,
  multiplyVelocity,
  STAGE_BITS,
  STAGE_MASK,
  Stage,
  setStanceIf,
  setVelocityOn,
  stagesOf,
  velocityOn,
} from './entity';
import { eyeHeight } from './explosive';
import { slipperinessUnder } from './footing';
import { moveBox } from './move';

/** What floats gains this much upward velocity in a tick, up to about the speed below. */
export const LIFT_UNITS = 50;
export const FLOATING_SPEED_UNITS = 6000;
/** The share of its horizontal velocity that an item keeps in a tick afloat in water. */
export const KEPT_AFLOAT = 99000;
/** An item floats where its feet are deeper than this. */
export const FLOATING_DEPTH_UNITS = 10000;
/** An item on the ground is idle while the square of its horizontal speed, in units, is at most this. */
const IDLE_SQUARE = 100000;
/** An idle item moves only in one tick of this many. */
export const IDLE_PERIOD_TICKS = 4;

export const MINECART_SPEED_UNITS = 40000;

export function moveAndFeel(lane: usize): void {
  moveBox(lane);
  feelBlocksPassed(lane);
}

/** For an item on the ground, with this square of its horizontal speed. */
export function isIdleAt(lane: usize, square: i64, age: i32): bool {
  return square <= IDLE_SQUARE && isOn(lane, Switch.ModernMove) && age % IDLE_PERIOD_TICKS !== 0;
}

export function tickItem(lane: usize): void {
  feelFluids(lane);
  const floatsInWater = isOn(lane, Switch.Aquatic) && immersion.waterDepth > FLOATING_DEPTH_UNITS;
  const floats = floatsInWater || (isOn(lane, Switch.NetherUpdate) && immersion.lavaDepth > FLOATING_DEPTH_UNITS);
  if (floats) {
    multiplyVelocity(lane, floatsInWater ? KEPT_AFLOAT : 95000, WHOLE);
    if (velocityOn(lane, Y) < FLOATING_SPEED_UNITS) addVerticalVelocity(lane, LIFT_UNITS);
  }
  current.isIdle =
    hasStance(lane, Stance.OnGround) &&
    isIdleAt(lane, horizontalSquare(getVector(lane, Column.VelocityX)), current.age);
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Accelerate) {
      if (!floats) applyGravity(lane);
    } else if (current.isIdle) {
      if (stage === Stage.Step && isOn(lane, Switch.SweptEffects)) feelBlocks(lane);
    } else if (stage === Stage.Step) {
      moveAndFeel(lane);
    } else {
      dragOnFooting(lane, slipperinessUnder(lane));
      if (hasStance(lane, Stance.OnGround) && (velocityOn(lane, Y) < 0 || !isOn(lane, Switch.NetherUpdate)))
        multiplyVelocity(lane, WHOLE, -50000);
    }
  }
  if (goesOn(lane)) feelFluids(lane);
}

export function tickOrb(lane: usize): void {
  feelFluids(lane);
  const eyes = add(getVector(lane, Column.X), vector(0, eyeHeight(lane), 0));
  const floats = isOn(lane, Switch.Aquatic) && yOf(eyes) <= surfaceIn(cellsOf(eyes), Fluid.Water);
  if (floats) {
    multiplyVelocity(lane, 99000, WHOLE);
    addVerticalVelocity(lane, LIFT_UNITS);
    clampVelocityOn(lane, Y, i32.MIN_VALUE, FLOATING_SPEED_UNITS);
  }
  let fallSpeed = 0;
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Drag) {
      dragOnFooting(lane, slipperinessUnder(lane));
    } else if (stage === Stage.Step) {
      fallSpeed = -velocityOn(lane, Y);
      moveAndFeel(lane);
    } else if (!floats) {
      applyGravity(lane);
    }
  }
  if (!hasStance(lane, Stance.OnGround) || !goesOn(lane)) return;
  if (!isOn(lane, Switch.OrbsBounce)) multiplyVelocity(lane, WHOLE, -90000);
  else if (fallSpeed > gravityOf(lane)) setVelocityOn(lane, Y, roundedVelocity(i64(fallSpeed) * 40000));
  else multiplyVelocity(lane, WHOLE, slipperinessUnder(lane));
}

/** The tick of TNT and of a falling block. */
export function tickBlock(lane: usize): void {
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Accelerate) applyGravity(lane);
    else if (stage === Stage.Step) moveAndFeel(lane);
    else applyDrag(lane);
  }
  if (!goesOn(lane)) return;
  if (hasStance(lane, Stance.OnGround)) multiplyVelocity(lane, 70000, -50000);
  if (current.kind === Kind.Tnt) feelFluids(lane);
  else if (hasStance(lane, Stance.OnGround)) endAtImpact(lane, false);
}

/** The tick of a minecart that is off rails. */
export function tickMinecart(lane: usize): void {
  const isSlowed = hasStance(lane, Stance.InWater) && isOn(lane, Switch.CavesUpdate);
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Step) {
      clampHorizontalVelocity(lane, MINECART_SPEED_UNITS >> i32(isSlowed));
      if (hasStance(lane, Stance.OnGround)) multiplyVelocity(lane, 50000, 50000);
      moveAndFeel(lane);
    } else if (stage === Stage.Drag) {
      if (!hasStance(lane, Stance.OnGround)) applyDrag(lane);
    } else if (isSlowed) {
      accelerateWith(lane, i64(gravityOf(lane)) * (WHOLE / 8));
    } else {
      applyGravity(lane);
    }
  }
  feelBlocks(lane);
  if (goesOn(lane)) feelFluids(lane);
}

/** The game draws the pull toward the surface at random, from 0 to 0.2. This takes its mean. */
function bob(lane: usize, surface: i32): void {
  let height = get(lane, Column.Y) + velocityOn(lane, Y) - surface;
  if (abs(height) < 1000 && height !== 0) height += height < 0 ? -10000 : 10000;
  multiplyVelocity(lane, 90000, WHOLE);
  addVelocityOn(lane, Y, i64(height) * -10000);
}

export function tickBobber(lane: usize): void {
  feelFluids(lane);
  const position = getVector(lane, Column.X);
  const surface = surfaceIn(cellsOf(position), Fluid.Water);
  const isInWaterCell = surface !== NO_SURFACE;
  if (hasStance(lane, Stance.Bobbing)) {
    bob(lane, isInWaterCell ? surface : yOf(cornerOf(cellsOf(position))));
  } else if (isInWaterCell) {
    multiplyVelocity(lane, 30000, 20000);
    setStanceIf(lane, Stance.Bobbing, true);
    return;
  } else if (checkSpeed(lane) && castRay(position, getVector(lane, Column.VelocityX))) {
    halt(lane);
    setVector(lane, Column.VelocityX, subtract(rayHit.point, position));
  }
  for (let stages = stagesOf(lane); stages !== 0 && goesOn(lane); stages >>= STAGE_BITS) {
    const stage = stages & STAGE_MASK;
    if (stage === Stage.Drag) {
      applyDrag(lane);
    } else if (stage === Stage.Step) {
      moveAndFeel(lane);
      if (!hasStance(lane, Stance.Bobbing) && (hasStance(lane, Stance.OnGround) || current.hasHitWall)) halt(lane);
    } else if (!isInWaterCell) {
      applyGravity(lane);
    }
  }
}
