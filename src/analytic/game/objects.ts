// The ticks of the boxes that are neither alive nor a boat.

import { difference, lengthOf, ZERO } from '../../core/vector.js';
import { MINECART_SPEED_LIMIT } from '../presets.js';
import { feelBlocks } from './effects.js';
import {
  accelerate,
  applyDrag,
  clampHorizontalVelocity,
  type Entity,
  eyeHeightOf,
  gravityOf,
  inOrder,
  multiplyVelocity,
  setVerticalVelocity,
} from './entity.js';
import { feelFluids, surfaceAt } from './fluids.js';
import { above, directionOf, float, horizontalSquare, scaled } from './geometry.js';
import type { Level } from './level.js';
import { type Move, move, slipperinessUnder, stopAtImpact } from './move.js';
import { castRay } from './ray.js';

/** What floats gains this much upward velocity in a tick, up to about `FLOATING_SPEED`. */
const LIFT = float(0.0005);
const FLOATING_SPEED = float(0.06);

export function moveAndFeel(level: Level, entity: Entity): Move {
  const made = move(level, entity);
  feelBlocks(level, entity, made.path);
  return made;
}

export function tickItem(level: Level, entity: Entity): void {
  const { rules } = level;
  const { water, lava } = feelFluids(level, entity);
  const floatsInWater = rules.aquatic && water > float(0.1);
  const floats = floatsInWater || (rules.netherUpdate && lava > float(0.1));
  if (floats) {
    multiplyVelocity(entity, float(floatsInWater ? 0.99 : 0.95), 1);
    if (entity.velocity[1] < FLOATING_SPEED) setVerticalVelocity(entity, entity.velocity[1] + LIFT);
  }
  const isSlow = entity.onGround && horizontalSquare(entity.velocity) <= float(1e-5);
  const isIdle = rules.modernMove && isSlow && (entity.age + entity.id) % 4 !== 0;
  inOrder(entity, {
    A: () => floats || accelerate(entity),
    S: () => (isIdle ? rules.sweptEffects && feelBlocks(level, entity) : moveAndFeel(level, entity)),
    D: () => {
      if (isIdle) return;
      applyDrag(entity, slipperinessUnder(level, entity));
      if (entity.onGround && (entity.velocity[1] < 0 || !rules.netherUpdate)) multiplyVelocity(entity, 1, -0.5);
    },
  });
  if (entity.state === 'moving') feelFluids(level, entity);
}

export function tickOrb(level: Level, entity: Entity): void {
  const { rules } = level;
  feelFluids(level, entity);
  const eyes = above(entity.position, eyeHeightOf(entity));
  const floats = rules.aquatic && eyes[1] <= surfaceAt(level, eyes, 'water');
  if (floats) {
    multiplyVelocity(entity, float(0.99), 1);
    setVerticalVelocity(entity, Math.min(entity.velocity[1] + LIFT, FLOATING_SPEED));
  }
  let fallSpeed = 0;
  inOrder(entity, {
    A: () => floats || accelerate(entity),
    S: () => {
      fallSpeed = -entity.velocity[1];
      moveAndFeel(level, entity);
    },
    D: () => applyDrag(entity, slipperinessUnder(level, entity)),
  });
  if (!entity.onGround || entity.state !== 'moving') return;
  if (!rules.orbsBounce) multiplyVelocity(entity, 1, -0.9);
  else if (fallSpeed > gravityOf(entity)) setVerticalVelocity(entity, 0.4 * fallSpeed);
  else multiplyVelocity(entity, 1, slipperinessUnder(level, entity));
}

/** TNT and falling blocks. */
export function tickBlock(level: Level, entity: Entity): void {
  inOrder(entity, { A: () => accelerate(entity), S: () => moveAndFeel(level, entity), D: () => applyDrag(entity) });
  if (entity.state !== 'moving') return;
  if (entity.onGround) multiplyVelocity(entity, 0.7, -0.5);
  if (entity.kind === 'tnt' && entity.age !== entity.lifetime) feelFluids(level, entity);
  if (entity.kind === 'fallingBlock' && entity.onGround) stopAtImpact(entity);
}

/** Off rails. */
export function tickMinecart(level: Level, entity: Entity): void {
  const isSlowed = entity.inWater && level.rules.cavesUpdate;
  inOrder(entity, {
    A: () => accelerate(entity, gravityOf(entity) / (isSlowed ? 8 : 1)),
    S: () => {
      clampHorizontalVelocity(entity, MINECART_SPEED_LIMIT / (isSlowed ? 2 : 1));
      if (entity.onGround) multiplyVelocity(entity, 0.5);
      moveAndFeel(level, entity);
    },
    D: () => entity.onGround || applyDrag(entity),
  });
  feelBlocks(level, entity);
  if (entity.state === 'moving') feelFluids(level, entity);
}

export function tickBobber(level: Level, entity: Entity): void {
  feelFluids(level, entity);
  const { position, velocity } = entity;
  const surface = surfaceAt(level, position, 'water');
  const isInWaterCell = surface > -Infinity;
  if (entity.isBobbing) {
    let height = position[1] + velocity[1] - (isInWaterCell ? surface : Math.floor(position[1]));
    if (Math.abs(height) < 0.01) height += 0.1 * Math.sign(height);
    // The game draws this pull at random from 0 to 0.2, and this is its mean.
    entity.velocity = [0.9 * velocity[0], velocity[1] - 0.1 * height, 0.9 * velocity[2]];
  } else if (isInWaterCell) {
    multiplyVelocity(entity, 0.3, 0.2);
    entity.isBobbing = true;
    return;
  } else {
    const hit = castRay(level, position, velocity);
    if (hit) entity.velocity = scaled(directionOf(velocity), lengthOf(difference(hit.point, position)));
  }
  inOrder(entity, {
    A: () => isInWaterCell || accelerate(entity),
    S: () => {
      const { hitWall } = moveAndFeel(level, entity);
      if (!entity.isBobbing && (entity.onGround || hitWall)) entity.velocity = ZERO;
    },
    D: () => applyDrag(entity),
  });
}
