// The move of a box, and what a contact does to its velocity.

import { Column } from '../../abi/columns.generated';
import { Counter } from '../../abi/counters';
import { OnImpact } from '../../abi/entity';
import { CAUGHT_SHIFT, Effect, Kind, Stance, Switch } from '../../abi/game';
import { Outcome } from '../../abi/rules';
import { MaterialWord } from '../../abi/terrain';
import { UNITS_PER_BLOCK, WHOLE } from '../../abi/units';
import { scale } from '../../math/integer';
import {
  add,
  along,
  axesOf,
  dot,
  HORIZONTAL_AXES,
  hasAxis,
  less,
  magnitude,
  nonZeroAxes,
  splat,
  subtract,
  vector,
  withAxis,
  xOf,
  Y,
  yOf,
  zero,
  zOf,
} from '../../math/vector';
import { wantsImpact } from '../../report/records';
import { tally } from '../../store/counters';
import { countBounce, get, getVector } from '../../store/lane';
import { forgetShapes } from '../../terrain/near-shapes';
import { materialOf } from '../../terrain/palette';
import { roundedVelocity } from '../flight';
import { reportImpact } from '../impact-event';
import { axisOfLeg, collide, secondAxisOf } from './collide';
import { feelFluids } from './currents';
import {
  checkSpeed,
  current,
  endAtImpact,
  goTo,
  gravityOf,
  halt,
  hasStance,
  isOn,
  setStance,
  setStanceIf,
  setVelocityOn,
  velocityOn,
} from './entity';
import { applySpeedFactor, findSupport, floorOf } from './footing';

/** A move that a block has cut short is dropped if its square, in units, is at most this. */
export const DROPPED_SQUARE = 1000;
/** Pressing on a block that it already touches is an impact only above this speed, which an idle item never gathers. */
export const PRESSING_SPEED_UNITS = UNITS_PER_BLOCK / 5;
/** The share of a bounce that drag takes in a whole tick, from 26.2. */
const BOUNCE_DRAG = 2000;

function slowedBy(effect: Effect, velocity: v128): v128 {
  const horizontal = effect === Effect.Cobweb ? 25000 : effect === Effect.PowderSnow ? 90000 : 80000;
  const vertical = effect === Effect.Cobweb ? 5000 : effect === Effect.PowderSnow ? 150000 : 75000;
  return vector(
    roundedVelocity(i64(xOf(velocity)) * horizontal),
    roundedVelocity(i64(yOf(velocity)) * vertical),
    roundedVelocity(i64(zOf(velocity)) * horizontal),
  );
}

function wantedMove(lane: usize): v128 {
  const velocity = getVector(lane, Column.VelocityX);
  const caughtIn = (get(lane, Column.Stance) & Stance.Caught) >> CAUGHT_SHIFT;
  if (caughtIn === Effect.None) return velocity;
  setStance(lane, Stance.Caught, 0);
  halt(lane);
  return slowedBy(caughtIn, velocity);
}

/** The vertical velocity after a landing that moved the entity down by `fallen`. */
function bounceOf(lane: usize, fallen: i32): i32 {
  const word = current.kind === Kind.Living ? MaterialWord.LivingBounce : MaterialWord.OtherBounce;
  const restitution = materialOf(floorOf(lane), word);
  const speed = -velocityOn(lane, Y);
  if (restitution === 0 || speed <= 0) return 0;
  if (!isOn(lane, Switch.Restitution)) return roundedVelocity(i64(speed) * restitution);
  const gravity = gravityOf(lane);
  if (speed <= gravity) return 0;
  const share = i32((i64(fallen) * WHOLE) / speed);
  const arriving = speed + roundedVelocity(i64(share) * gravity);
  return roundedVelocity(i64(roundedVelocity(i64(arriving) * (WHOLE - scale(share, BOUNCE_DRAG)))) * restitution);
}

/** Each impact is reported from where the box was at the end of that leg of its move. */
function reportImpacts(lane: usize, start: v128, impacts: i32, wanted: v128): void {
  let position = start;
  for (let leg = 0; leg < 3; leg++) {
    const axis = axisOfLeg(leg, current.secondAxis);
    position = withAxis(position, axis, along(add(start, current.made), axis));
    if (hasAxis(impacts, axis)) reportImpact(lane, position, 1 << axis, getVector(lane, Column.VelocityX), wanted);
  }
}

/** Answers the blocks that have cut a move short on some axes. */
function respond(lane: usize, start: v128, wanted: v128, made: v128, cut: i32): void {
  current.outcome |= Outcome.Touched;
  tally(Counter.FullRuleContacts);
  const endsHere = get(lane, Column.OnImpact) !== OnImpact.Bounce;
  const isFast = less(splat(PRESSING_SPEED_UNITS), magnitude(wanted));
  const hasSteppedUp = yOf(made) > max(yOf(wanted), 0);
  const impacts = endsHere ? cut : cut & (nonZeroAxes(current.made) | axesOf(isFast)) & ~(i32(hasSteppedUp) << Y);
  if (impacts !== 0 && wantsImpact(lane)) reportImpacts(lane, start, impacts, wanted);
  const bounce = hasStance(lane, Stance.OnGround) ? bounceOf(lane, -yOf(made)) : 0;
  if (bounce > 0 && hasAxis(impacts, Y)) countBounce(lane);
  for (let axes = cut; axes !== 0; axes &= axes - 1) setVelocityOn(lane, ctz(axes), ctz(axes) === Y ? bounce : 0);
  if (endsHere) endAtImpact(lane, get(lane, Column.OnImpact) === OnImpact.Stick);
}

/** The stage Step of a box: it moves by its velocity, as far as the blocks allow. */
export function moveBox(lane: usize): void {
  if (!checkSpeed(lane)) return;
  const start = getVector(lane, Column.X);
  const wanted = wantedMove(lane);
  const made = collide(lane, wanted);
  const cut = nonZeroAxes(subtract(wanted, made));
  const square = dot(made, made);
  const isDropped =
    isOn(lane, Switch.ModernMove) && square <= DROPPED_SQUARE && dot(wanted, wanted) - square >= DROPPED_SQUARE;
  current.made = isDropped ? zero() : made;
  current.secondAxis = secondAxisOf(lane, wanted);
  current.hasHitWall = (cut & HORIZONTAL_AXES) !== 0;
  setStanceIf(lane, Stance.OnGround, hasAxis(cut, Y) && yOf(wanted) < 0);
  const hasArrived = goTo(lane, add(start, current.made));
  if (!hasArrived) setStanceIf(lane, Stance.OnGround, false);
  findSupport(lane);
  forgetShapes();
  if (!hasArrived) return;
  if (current.kind === Kind.Living && !hasStance(lane, Stance.InWater)) feelFluids(lane);
  if (cut !== 0) respond(lane, start, wanted, made, cut);
  applySpeedFactor(lane);
}
