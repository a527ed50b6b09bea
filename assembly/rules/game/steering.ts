// What a living entity's controls do in its tick.

import { Column } from '../../abi/columns.generated';
import { JUMP_DELAY_SHIFT, STEERING_WHOLE, Stance, Switch } from '../../abi/game';
import { WHOLE } from '../../abi/units';
import { X, Y, Z } from '../../math/vector';
import { coldOf } from '../../store/columns';
import { get } from '../../store/lane';
import { immersion } from './currents';
import { addVelocityOn, addVerticalVelocity, hasStance, isOn, setStance, setVelocityOn, velocityOn } from './entity';
import { isOnHoney } from './footing';

const WALKING_UNITS = 10000;
/** In the air or in a fluid. */
const DRIFTING_UNITS = 2000;
const SPRINTING_TENTHS = 13;
/** The floor on which walking has its plain acceleration. */
const PLAIN_SLIPPERINESS = 60000;
/** The game's least is 0.6. A user's floor that grips more than this gives no more acceleration. */
const LEAST_SLIPPERINESS = 30000;

export const JUMP_UNITS = 42000;
const SPRINTING_LEAP_UNITS = 20000;
const SWIMMING_UNITS = 4000;
const JUMP_DELAY_TICKS = 10;
/** On the bottom of a fluid that is no deeper than this, it jumps rather than swims. */
export const SHALLOW_FLUID_UNITS = 40000;

/** `exactGain` is in units times WHOLE. */
function accelerateAlong(lane: usize, direction: i32, exactGain: i64): void {
  addVelocityOn(lane, X, (exactGain * i16(direction)) / STEERING_WHOLE);
  addVelocityOn(lane, Z, (exactGain * (direction >> 16)) / STEERING_WHOLE);
}

export function steerInFluid(lane: usize): void {
  if (hasStance(lane, Stance.Walks)) accelerateAlong(lane, coldOf(lane, Column.Steering), i64(DRIFTING_UNITS) * WHOLE);
}

/** On the ground it goes by the inverse cube of the slipperiness, so that the top speed is much the same on any floor. */
export function steerOnFooting(lane: usize, slipperiness: i32): void {
  if (!hasStance(lane, Stance.Walks)) return;
  const isOnGround = hasStance(lane, Stance.OnGround);
  let exactGain = i64(isOnGround ? WALKING_UNITS : DRIFTING_UNITS) * WHOLE;
  if (hasStance(lane, Stance.Sprints)) exactGain = (exactGain * SPRINTING_TENTHS) / 10;
  for (let power = 0; power < 3 && isOnGround && slipperiness !== PLAIN_SLIPPERINESS; power++)
    exactGain = (exactGain * PLAIN_SLIPPERINESS) / max(slipperiness, LEAST_SLIPPERINESS);
  accelerateAlong(lane, coldOf(lane, Column.Steering), exactGain);
}

function jumpFromGround(lane: usize): void {
  const speed = isOnHoney(lane) ? JUMP_UNITS / 2 : JUMP_UNITS;
  // From 1.21.2, a jump does not cut a bounce short.
  if (!isOn(lane, Switch.SweptEffects) || velocityOn(lane, Y) < speed) setVelocityOn(lane, Y, speed);
  if (hasStance(lane, Stance.Sprints))
    accelerateAlong(lane, coldOf(lane, Column.Heading), i64(SPRINTING_LEAP_UNITS) * WHOLE);
  setStance(lane, Stance.JumpDelay, JUMP_DELAY_TICKS << JUMP_DELAY_SHIFT);
}

/** Call this once the entity has felt the fluids. */
export function jumpIfAsked(lane: usize): void {
  const delay = hasStance(lane, Stance.Jumps) ? (get(lane, Column.Stance) & Stance.JumpDelay) >> JUMP_DELAY_SHIFT : 0;
  setStance(lane, Stance.JumpDelay, max(0, delay - 1) << JUMP_DELAY_SHIFT);
  if (!hasStance(lane, Stance.Jumps)) return;
  const depth = immersion.lavaDepth > 0 ? immersion.lavaDepth : immersion.waterDepth;
  const isOnGround = hasStance(lane, Stance.OnGround);
  if (depth > (isOnGround ? SHALLOW_FLUID_UNITS : 0)) addVerticalVelocity(lane, SWIMMING_UNITS);
  else if (isOnGround && delay <= 1) jumpFromGround(lane);
}
