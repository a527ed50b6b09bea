// How a pile holds still. To a slow entity that is borne, its borne neighbours are as fixed as terrain: it
// keeps only the part of its velocity that goes into none of them, and slides until they hold it. No force
// passes down a pile, so one of any height neither sags nor trembles, and each entity's answer is its own.

import { Column } from '../abi/columns.generated';
import { OnImpact } from '../abi/entity';
import { AMOUNT_BITS, amountAlong, axisDirection, directionOf, vectorAlong } from '../math/direction';
import { add, isWithin, largest, nonZeroAxes, splat, subtract, zero } from '../math/vector';
import { touchesFace } from '../rules/swept/support';
import { reallocate } from '../store/host';
import { bodyHigh, bodyLow, get } from '../store/lane';
import { overlapsShape } from '../terrain/shapes';
import { bears } from './bearing';
import { skinOf } from './colliders';
import { Mover, Trait } from './mover';
import { neighbourAt } from './touching';

/** A motion that so many corrections do not free is jammed. */
const MOST_CORRECTIONS = 24;
/** These are parts of the entity's acceleration: motion into an obstacle that is let pass, and motion that is none. */
const TOLERANCE_SHIFT = 6;
const STILL_SHIFT = 3;

const SIDES = 6;

@unmanaged
class Obstacle {
  direction: v128;
  /** What it has taken from the motion so far. */
  taken: i64;
  /** For ties: an entity's id, or below zero for terrain. */
  rank: i32;
}

const OBSTACLE_BYTES = 32;

let obstacles: usize = 0;
let obstacleCapacity = 0;
let obstacleCount = 0;

function obstacleAt(index: i32): Obstacle {
  return changetype<Obstacle>(obstacles + index * OBSTACLE_BYTES);
}

function addObstacle(direction: v128, rank: i32): void {
  const obstacle = obstacleAt(obstacleCount++);
  obstacle.direction = direction;
  obstacle.rank = rank;
}

/**
 * Walls count from a skin away, as neighbours do. A level floor must be touched, or the entity would rest above it.
 * Under a slanted acceleration all are walls, or it would rattle between a face and the neighbour that it slides off.
 */
function addTerrain(mover: Mover): void {
  const lane = mover.lane;
  const skin = skinOf(mover.radius);
  if (!overlapsShape(subtract(bodyLow(lane), splat(skin)), add(bodyHigh(lane), splat(skin)))) return;
  const isUpright = popcnt(nonZeroAxes(mover.acceleration)) === 1;
  for (let side = 0; side < SIDES; side++) {
    const sign = 2 * (side & 1) - 1;
    const isFloor = isUpright && sign * get(lane, Column.AccelerationX + (side >> 1)) > 0;
    if (touchesFace(lane, side >> 1, sign, isFloor ? 1 : skin))
      addObstacle(axisDirection(side >> 1, sign), side - SIDES);
  }
}

/** Two that are both grounded do not lean on each other: they collide, as balls on a table do. */
export function areBothGrounded(mover: Mover, other: Mover): bool {
  return mover.has(other.traits & Trait.Grounded);
}

/** One that is grounded needs no lighter one to hold it up, so it does not lean on that either. */
export function shoves(mover: Mover, other: Mover): bool {
  return mover.has(Trait.Grounded) && get(mover.lane, Column.Mass) > get(other.lane, Column.Mass);
}

/** Gathers what is in a mover's way, for the functions below. False if no entity is, or the mover is not borne. */
export function findObstacles(mover: Mover): bool {
  if (!bears(mover)) return false;
  const most = mover.neighboursEnd - mover.firstNeighbour + SIDES;
  if (most > obstacleCapacity) {
    obstacleCapacity = 2 * most;
    obstacles = reallocate(obstacles, obstacleCapacity * OBSTACLE_BYTES, 0);
  }
  obstacleCount = 0;
  for (let at = mover.firstNeighbour; at < mover.neighboursEnd; at++) {
    const other = neighbourAt(at);
    const apart = subtract(other.centre, mover.centre);
    if (bears(other) && !areBothGrounded(mover, other) && !shoves(mover, other) && nonZeroAxes(apart) !== 0)
      addObstacle(directionOf(apart), other.id);
  }
  if (obstacleCount === 0) return false;
  if (get(mover.lane, Column.OnImpact) === OnImpact.Bounce) addTerrain(mover);
  return true;
}

/**
 * The nearest motion that goes into no obstacle, by Hildreth's method. Each correction is by the obstacle that
 * is most wrong: it takes what goes into it, or gives back what it has taken too much of.
 */
export function freePart(mover: Mover, motion: v128): v128 {
  const tolerance = (i64(largest(mover.acceleration) >> TOLERANCE_SHIFT) + 1) << AMOUNT_BITS;
  for (let index = 0; index < obstacleCount; index++) obstacleAt(index).taken = 0;
  for (let corrections = 0; corrections < MOST_CORRECTIONS; corrections++) {
    let worst = obstacleAt(0);
    let correction: i64 = 0;
    for (let index = 0; index < obstacleCount; index++) {
      const obstacle = obstacleAt(index);
      const amount = max(amountAlong(motion, obstacle.direction), -obstacle.taken);
      if (abs(amount) < abs(correction) || (abs(amount) === abs(correction) && obstacle.rank > worst.rank)) continue;
      worst = obstacle;
      correction = amount;
    }
    if (abs(correction) < tolerance) return motion;
    worst.taken += correction;
    motion = subtract(motion, vectorAlong(worst.direction, correction));
  }
  return zero();
}

export function isStill(mover: Mover, motion: v128): bool {
  return isWithin(motion, largest(mover.acceleration) >> STILL_SHIFT);
}

/** Whether the obstacles hold the mover against its acceleration. */
export function isCradled(mover: Mover): bool {
  return isStill(mover, freePart(mover, mover.acceleration));
}
