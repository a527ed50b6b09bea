// With drag no tick can be skipped, but a run of ticks costs far less if the four entities stay in registers throughout.
//
// Each axis is mirrored so that the entity goes forward on it. Ties in the rounding of drag then always go down, and only
// the face ahead can be reached. A lane drops out before a tick that might reach that face, or in which it would turn.
//
// All six orders of stages are one cycle, drag and then acceleration, over the speed that goes into the stage Drag. They
// differ only in where the move is taken from that cycle.

import { Column } from '../abi/columns.generated';
import { OrderBit } from '../abi/entity';
import { JUST_UNDER_HALF } from '../abi/units';
import {
  add,
  both,
  choose,
  either,
  equal,
  least,
  less,
  magnitude,
  mirrored,
  multiply,
  negative,
  splat,
  subtract,
  X,
  Y,
  Z,
  zero,
} from '../math/vector';
import { ESTIMATE_BIAS, leftAfterBiased, wholesInBiased } from '../math/vector-division';
import { milestones } from '../report/milestones';
import { LaneGroup, lacksClearBox } from '../store/groups';
import { Scratch } from '../store/lane';
import { mayReachSensors } from './near-sensors';
import { haveCutoff, isTooFastForDrag, undraggedOn, whereOrdered } from './vector-flight';

const RUN_TICKS = 16;

/** A remainder with this added is ready for its division. It is then called a carry. */
const CARRY_BIAS = JUST_UNDER_HALF - ESTIMATE_BIAS;

function gainOn(group: LaneGroup, axis: i32, isBackward: v128): v128 {
  return mirrored(group.get(Column.AccelerationX + axis), isBackward);
}

/** `accelerates` is a constant once this is inlined, so an axis without acceleration pays nothing for it. */
function addIf(accelerates: bool, values: v128, gain: v128): v128 {
  return accelerates ? add(values, gain) : values;
}

/** What a move has beyond the undragged speed, apart from what drag takes. */
function leadOf(group: LaneGroup, gain: v128): v128 {
  return subtract(
    whereOrdered(group, OrderBit.AccelerateBeforeStep, gain),
    whereOrdered(group, OrderBit.AccelerateBeforeDrag, gain),
  );
}

/** How far it is to the low faces of the clear boxes where `isLow`, and to the high faces elsewhere. */
function roomOn(group: LaneGroup, axis: i32, isLow: v128): v128 {
  const face = choose(isLow, group.get(Column.ClearLowX + axis), group.get(Column.ClearHighX + axis));
  return mirrored(subtract(face, group.get(Column.X + axis)), isLow);
}

function carryOn(group: LaneGroup, axis: i32, isBackward: v128): v128 {
  return add(mirrored(group.get(Column.RemainderX + axis), isBackward), splat(CARRY_BIAS));
}

/** Negative for those that are too fast for drag in 32 bits, could back out of the box, or have a tie behind them. */
function refusalsOn(group: LaneGroup, axis: i32, isBackward: v128, accelerates: bool): v128 {
  const gain = gainOn(group, axis, isBackward);
  const speed = magnitude(group.get(Column.VelocityX + axis));
  const fastest = addIf(accelerates, speed, multiply(magnitude(gain), splat(RUN_TICKS + 1)));
  const refusals = either(
    isTooFastForDrag(group, axis, fastest),
    add(carryOn(group, axis, isBackward), splat(ESTIMATE_BIAS)),
  );
  if (!accelerates) return refusals;
  const backing = multiply(least(leadOf(group, gain), zero()), splat(RUN_TICKS));
  return either(refusals, add(roomOn(group, axis, v128.not(isBackward)), backing));
}

/** All ones for those that must go tick by tick, because of a sensor, the game's cutoff of low speeds, or a followed apex. */
function areWatched(group: LaneGroup): v128 {
  const watched = either(mayReachSensors(group, splat(-1), RUN_TICKS), haveCutoff(group));
  if (milestones.slotsEnd === 0) return watched;
  // With a lead, a flight may pass its apex within a run. Without one, a run ends there.
  return either(watched, less(zero(), magnitude(leadOf(group, group.get(Column.AccelerationY)))));
}

/** Writes one axis back. `room` has gone on shrinking by the same move in the `idleTicks` since the lane dropped out. */
function endRun(
  group: LaneGroup,
  axis: i32,
  isBackward: v128,
  ticks: v128,
  idleTicks: v128,
  speed: v128,
  carry: v128,
  room: v128,
): void {
  const acceleration = group.get(Column.AccelerationX + axis);
  const move = add(speed, leadOf(group, gainOn(group, axis, isBackward)));
  const roomLeft = add(room, multiply(move, idleTicks));
  const velocity = subtract(
    mirrored(speed, isBackward),
    whereOrdered(group, OrderBit.AccelerateBeforeDrag, acceleration),
  );
  const dragged = subtract(velocity, add(group.get(Column.VelocityX + axis), multiply(ticks, acceleration)));
  const undragged = mirrored(subtract(roomOn(group, axis, isBackward), roomLeft), isBackward);
  const distance = add(undragged, whereOrdered(group, OrderBit.DragBeforeStep, dragged));
  const hasRun = less(zero(), ticks);
  const remainder = mirrored(subtract(carry, splat(CARRY_BIAS)), isBackward);
  group.set(Column.X + axis, add(group.get(Column.X + axis), both(hasRun, distance)));
  group.set(Column.VelocityX + axis, choose(hasRun, velocity, group.get(Column.VelocityX + axis)));
  group.set(Column.RemainderX + axis, choose(hasRun, remainder, group.get(Column.RemainderX + axis)));
}

/** `isTilted` says that there may be acceleration on x or z. */
function runFour(group: LaneGroup, refused: v128, isTilted: bool): v128 {
  const backX = negative(undraggedOn(group, X));
  const backY = negative(undraggedOn(group, Y));
  const backZ = negative(undraggedOn(group, Z));
  const gainX = gainOn(group, X, backX);
  const gainY = gainOn(group, Y, backY);
  const gainZ = gainOn(group, Z, backZ);
  const leadX = leadOf(group, gainX);
  const leadY = leadOf(group, gainY);
  const leadZ = leadOf(group, gainZ);
  let speedX = magnitude(undraggedOn(group, X));
  let speedY = magnitude(undraggedOn(group, Y));
  let speedZ = magnitude(undraggedOn(group, Z));
  let carryX = carryOn(group, X, backX);
  let carryY = carryOn(group, Y, backY);
  let carryZ = carryOn(group, Z, backZ);
  let roomX = roomOn(group, X, backX);
  let roomY = roomOn(group, Y, backY);
  let roomZ = roomOn(group, Z, backZ);
  const refusals = either(
    either(refusalsOn(group, X, backX, isTilted), refusalsOn(group, Z, backZ, isTilted)),
    refusalsOn(group, Y, backY, true),
  );
  // One with no acceleration could come to rest on the way.
  const isWeightless = equal(either(either(gainX, gainZ), gainY), zero());
  const mostSpare = either(
    subtract(group.get(Scratch.TicksLeft), splat(1)),
    either(negative(refusals), either(isWeightless, refused)),
  );
  let spare = mostSpare;

  // A lane that drops out has neither drag nor gain from then on, so what stopped it keeps it out.
  let runTicks = 0;
  for (let goes = splat(-1); runTicks < RUN_TICKS && v128.any_true(goes); runTicks++) {
    roomX = subtract(roomX, addIf(isTilted, speedX, leadX));
    roomY = subtract(roomY, add(speedY, leadY));
    roomZ = subtract(roomZ, addIf(isTilted, speedZ, leadZ));
    const turns = isTilted ? either(either(speedX, speedZ), speedY) : speedY;
    goes = less(splat(-1), either(either(roomX, roomZ), either(either(turns, spare), roomY)));
    spare = add(spare, goes);
    const exactX = subtract(carryX, both(goes, multiply(speedX, group.get(Column.HorizontalDrag))));
    speedX = add(addIf(isTilted, speedX, both(goes, gainX)), wholesInBiased(exactX));
    carryX = leftAfterBiased(exactX);
    const exactY = subtract(carryY, both(goes, multiply(speedY, group.get(Column.VerticalDrag))));
    speedY = add(add(speedY, both(goes, gainY)), wholesInBiased(exactY));
    carryY = leftAfterBiased(exactY);
    const exactZ = subtract(carryZ, both(goes, multiply(speedZ, group.get(Column.HorizontalDrag))));
    speedZ = add(addIf(isTilted, speedZ, both(goes, gainZ)), wholesInBiased(exactZ));
    carryZ = leftAfterBiased(exactZ);
  }

  const ticks = subtract(mostSpare, spare);
  const idleTicks = subtract(splat(runTicks), ticks);
  endRun(group, X, backX, ticks, idleTicks, speedX, carryX, roomX);
  endRun(group, Y, backY, ticks, idleTicks, speedY, carryY, roomY);
  endRun(group, Z, backZ, ticks, idleTicks, speedZ, carryZ, roomZ);
  group.set(Scratch.TicksLeft, subtract(group.get(Scratch.TicksLeft), ticks));
  return ticks;
}

/** Returns how many ticks each entity has flown. */
export function flyInRegisters(group: LaneGroup): v128 {
  const refused = either(lacksClearBox(group), areWatched(group));
  if (i32x4.all_true(refused)) return zero();
  const isTilted = v128.any_true(either(group.get(Column.AccelerationX), group.get(Column.AccelerationZ)));
  return isTilted ? runFour(group, refused, true) : runFour(group, refused, false);
}
