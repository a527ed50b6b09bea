// A whole tick of the game's rule, and when an entity may sleep.
//
// In the game, nothing is ever still: a player who stands has a velocity of -0.0784, and an idle item's goes round a
// cycle of four ticks. So an entity sleeps when a trial of those four ticks leaves it where it is. A sleeper shows no
// velocity, and gets the game's back when it wakes.

import { Column } from '../../abi/columns.generated';
import { Attachment, Report, State } from '../../abi/entity';
import { CONTROLS, Kind, Stance, Switch } from '../../abi/game';
import { Outcome } from '../../abi/rules';
import { MAX_SPEED_UNITS, UNITS_PER_BLOCK } from '../../abi/units';
import { highOfMove, lowOfMove } from '../../math/aabb';
import { lengthOf } from '../../math/direction';
import {
  add,
  greatest,
  HORIZONTAL_AXES,
  largest,
  nonZeroAxes,
  splat,
  subtract,
  vector,
  withAxis,
  Y,
  zero,
} from '../../math/vector';
import { recordUnmodelled } from '../../report/records';
import { coldOf } from '../../store/columns';
import { bodyHigh, bodyLow, copyLane, GROUP_BYTES, get, getVector, previous, set } from '../../store/lane';
import { cellsOf, cornerOf } from '../../terrain/cells';
import { surveyCubes } from '../../terrain/cube-survey';
import { hasBorders, palette } from '../../terrain/palette';
import { blockOfCell } from '../../terrain/sections';
import { overlapsShape } from '../../terrain/shapes';
import { dropRemaindersWithoutDrag, hasDrag, isMotionless, stop } from '../flight';
import { hasNearedUnloaded } from '../unloaded';
import { OLD_BOAT_SPEED_UNITS, tickBoat } from './boat';
import {
  checkSpeed,
  current,
  goesOn,
  hasStance,
  horizontalSquare,
  isOn,
  isRay,
  kindOf,
  risesSlowFalling,
  setStanceIf,
  velocityOn,
} from './entity';
import { tickLiving } from './living';
import { DROPPED_SQUARE } from './move';
import {
  IDLE_PERIOD_TICKS,
  MINECART_SPEED_UNITS,
  tickBlock,
  tickBobber,
  tickItem,
  tickMinecart,
  tickOrb,
} from './objects';
import { tickArrow, tickSpit, tickThrown } from './projectiles';
import { JUMP_UNITS } from './steering';

/** What is stuck stays so while a shape is this near. */
const HOLD_UNITS = 6000;

/** Sprinting on a plain floor gains this much speed in a tick. */
const STEERED_UNITS = 13000;

const RESTING_LANE = memory.data(GROUP_BYTES, 16);

/** Surveys the cells that the tick will most likely look at. A wrong guess costs only time. */
function surveyAhead(lane: usize): void {
  const move = add(getVector(lane, Column.VelocityX), getVector(lane, Column.AccelerationX));
  const steered = hasStance(lane, CONTROLS) ? vector(STEERED_UNITS, 0, STEERED_UNITS) : zero();
  const below = greatest(palette.overhangAbove, vector(0, UNITS_PER_BLOCK / 2, 0));
  const jump = vector(0, hasStance(lane, Stance.Jumps) ? JUMP_UNITS : 0, 0);
  surveyCubes(
    subtract(lowOfMove(bodyLow(lane), move), add(below, steered)),
    add(highOfMove(bodyHigh(lane), greatest(move, jump)), add(palette.overhangBelow, steered)),
  );
}

function tickByKind(lane: usize, age: i32): void {
  current.kind = kindOf(lane);
  current.age = age;
  current.made = zero();
  current.isIdle = false;
  current.hasHitWall = false;
  current.outcome = get(lane, Column.Stance) === 0 ? 0 : Outcome.Irregular;
  if (hasStance(lane, Stance.Loosened)) {
    setStanceIf(lane, Stance.Loosened, false);
    return;
  }
  if (!isRay(current.kind) && !hasStance(lane, Stance.InWater)) surveyAhead(lane);
  switch (current.kind) {
    case Kind.Living:
      tickLiving(lane);
      break;
    case Kind.Item:
      tickItem(lane);
      break;
    case Kind.Orb:
      tickOrb(lane);
      break;
    case Kind.Tnt:
    case Kind.FallingBlock:
      tickBlock(lane);
      break;
    case Kind.Minecart:
      tickMinecart(lane);
      break;
    case Kind.Boat:
      tickBoat(lane);
      break;
    case Kind.Bobber:
      tickBobber(lane);
      break;
    case Kind.Spit:
      tickSpit(lane);
      break;
    case Kind.Arrow:
    case Kind.Trident:
      tickArrow(lane);
      break;
    default:
      tickThrown(lane);
  }
  checkSpeed(lane);
}

function differsOn(lane: usize, columnX: i32, other: v128): i32 {
  return nonZeroAxes(subtract(getVector(lane, columnX), other));
}

/** Whether the entity, with this velocity up or down and none sideways, would stay where it is for good. */
function wouldStay(lane: usize, verticalVelocity: i32): bool {
  if (hasStance(lane, CONTROLS)) return false;
  // In a floor box, nothing but its own velocity could move it.
  if (get(lane, Column.Floor) !== 0 && verticalVelocity <= 0) return true;
  const trial = RESTING_LANE;
  copyLane(lane, trial);
  stop(trial);
  set(trial, Column.VelocityY, verticalVelocity);
  set(trial, Column.State, State.Moving);
  set(trial, Column.Reports, Report.IsTrial);
  let velocity = zero();
  for (let age = IDLE_PERIOD_TICKS + 1; age <= 2 * IDLE_PERIOD_TICKS; age++) {
    velocity = getVector(trial, Column.VelocityX);
    tickByKind(trial, age);
    if (!goesOn(trial) || differsOn(trial, Column.X, getVector(lane, Column.X))) return false;
  }
  // A current may press it against a wall for ever, but it must not be gathering speed.
  return (differsOn(trial, Column.VelocityX, velocity) & HORIZONTAL_AXES) === 0;
}

/** Whether the tick that has just ended tried to move the entity, failed, and left it no motion that could go on. */
function hasStalled(lane: usize, outcome: i32): bool {
  if (outcome === 0 || current.isIdle || differsOn(lane, Column.X, getVector(lane, previous(Column.X)))) return false;
  const isSteady =
    (differsOn(lane, Column.VelocityX, getVector(lane, previous(Column.VelocityX))) & HORIZONTAL_AXES) === 0;
  return isSteady || horizontalSquare(getVector(lane, Column.VelocityX)) <= DROPPED_SQUARE;
}

function fallAsleep(lane: usize): void {
  set(lane, Column.RestingVelocityY, velocityOn(lane, Y));
  stop(lane);
  set(lane, Column.State, State.Resting);
  // The game pushes these out of a block, in a direction that it draws at random.
  const position = getVector(lane, Column.X);
  const middle = add(position, vector(0, get(lane, Column.Height) >> 1, 0));
  if ((current.kind === Kind.Item || current.kind === Kind.Orb) && overlapsShape(middle, add(middle, splat(1))))
    recordUnmodelled(lane, blockOfCell(cellsOf(middle)), cornerOf(cellsOf(middle)));
}

/** How far from the entity's box a block may have decided the tick that has just ended. */
function reachOf(lane: usize): v128 {
  // A ray sticks short of the block that it hits.
  if (get(lane, Column.Attached) & Attachment.Sides) return splat(HOLD_UNITS);
  // On a slab, the footing is the block under that. A step up needs room overhead.
  const stepHeight = coldOf(lane, Column.StepHeight);
  const needsMore = stepHeight > 0 || get(lane, Column.Y) % UNITS_PER_BLOCK !== 0;
  return vector(1, hasStance(lane, Stance.OnGround) && needsMore ? max(UNITS_PER_BLOCK, stepHeight) : 1, 1);
}

export function runTick(lane: usize, tick: i32): i32 {
  tickByKind(lane, tick - coldOf(lane, Column.BirthTick));
  dropRemaindersWithoutDrag(lane);
  let outcome = current.outcome;
  if (get(lane, Column.Stance) !== 0) outcome |= Outcome.Irregular | (i32(hasStance(lane, Stance.OnGround)) << Y);
  if (hasBorders() && hasNearedUnloaded(lane, getVector(lane, previous(Column.X)), reachOf(lane)))
    outcome |= Outcome.Unloaded;
  if (goesOn(lane) && (hasStalled(lane, outcome) || isMotionless(lane, 0)) && wouldStay(lane, velocityOn(lane, Y)))
    fallAsleep(lane);
  return outcome;
}

export function staysAtRest(lane: usize): bool {
  if (get(lane, Column.Attached) === 0) return wouldStay(lane, get(lane, Column.RestingVelocityY));
  const position = getVector(lane, Column.X);
  const low = isRay(kindOf(lane)) ? position : bodyLow(lane);
  const high = isRay(kindOf(lane)) ? position : bodyHigh(lane);
  return overlapsShape(subtract(low, splat(HOLD_UNITS)), add(high, splat(HOLD_UNITS)));
}

/** Gives a sleeper the velocity that it would have in the game at the end of `tick`. */
export function wake(lane: usize, tick: i32): void {
  if (get(lane, Column.Attached) & Attachment.Sides) setStanceIf(lane, Stance.Loosened, true);
  const idles = kindOf(lane) === Kind.Item && isOn(lane, Switch.ModernMove) && hasStance(lane, Stance.OnGround);
  const idleTicks =
    idles && get(lane, Column.Attached) === 0 ? (tick - coldOf(lane, Column.BirthTick)) % IDLE_PERIOD_TICKS : 0;
  const velocity = get(lane, Column.RestingVelocityY) + idleTicks * get(lane, Column.AccelerationY);
  set(lane, Column.VelocityY, max(-MAX_SPEED_UNITS, min(velocity, MAX_SPEED_UNITS)));
}

/** Whatever holds of an entity here goes on holding for as long as it flies freely. The vector code watches the cutoff. */
export function canFlyFreely(lane: usize): bool {
  if (get(lane, Column.Stance) !== 0 || risesSlowFalling(lane)) return false;
  const kind = kindOf(lane);
  // Even a block without a shape may end spit. A skip of many ticks would pass over the cutoff.
  if (kind === Kind.Spit || (kind === Kind.Living && !hasDrag(lane))) return false;
  const isOldBoat = kind === Kind.Boat && !isOn(lane, Switch.ModernBoats);
  if (kind !== Kind.Minecart && !isOldBoat) return true;
  if ((nonZeroAxes(getVector(lane, Column.AccelerationX)) & HORIZONTAL_AXES) !== 0) return false;
  const velocity = withAxis(getVector(lane, Column.VelocityX), Y, 0);
  return isOldBoat ? lengthOf(velocity) < OLD_BOAT_SPEED_UNITS - 2 : largest(velocity) < MINECART_SPEED_UNITS;
}
