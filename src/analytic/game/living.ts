// The tick of a player who presses no key.

import { perAxis, type Vector } from '../../core/vector.js';
import { feelBlocks } from './effects.js';
import {
  accelerate,
  applyDrag,
  boxOf,
  clampHorizontalVelocity,
  type Entity,
  gravityOf,
  inOrder,
  multiplyVelocity,
  setVerticalVelocity,
} from './entity.js';
import { feelFluids, immersionOf } from './fluids.js';
import { above, cellsIn, float, horizontalSquare, shifted } from './geometry.js';
import type { Level } from './level.js';
import { type Move, move, slipperinessUnder } from './move.js';

const CLIMBING_SPEED = float(0.15);

function withoutCreep({ rules }: Level, velocity: Vector): Vector {
  const cutoff = rules.fineCutoff ? 0.003 : 0.005;
  const isCreeping = (axis: number) =>
    axis !== 1 && rules.springUpdate ? horizontalSquare(velocity) < 9e-6 : Math.abs(velocity[axis]) < cutoff;
  return perAxis((axis) => (isCreeping(axis) ? 0 : velocity[axis]));
}

function moveAndClimb(level: Level, entity: Entity, canClimb: boolean): Move {
  const made = move(level, entity);
  if (!level.rules.sweptEffects) feelBlocks(level, entity);
  const climbs = canClimb && made.hitWall && entity.state === 'moving' && level.blockAt(entity.position).isClimbable;
  if (climbs) setVerticalVelocity(entity, 0.2);
  return made;
}

function travelInAir(level: Level, entity: Entity): Move | undefined {
  // The drag goes by where it stood before the move.
  const slipperiness = slipperinessUnder(level, entity);
  let made: Move | undefined;
  inOrder(entity, {
    A: () => accelerate(entity),
    D: () => applyDrag(entity, slipperiness),
    S: () => {
      if (level.blockAt(entity.position).isClimbable) {
        clampHorizontalVelocity(entity, CLIMBING_SPEED);
        setVerticalVelocity(entity, Math.max(entity.velocity[1], -CLIMBING_SPEED));
      }
      made = moveAndClimb(level, entity, true);
    },
  });
  return made;
}

/** A sixteenth of gravity. With slow falling that would never pass the cutoff, so the game sets a least speed. */
function sinkSlowly(entity: Entity, gravity: number, wasFalling: boolean): void {
  const y = entity.velocity[1];
  const wouldHang = gravity !== 0 && wasFalling && Math.abs(y - 0.005) >= 0.003 && Math.abs(y - gravity / 16) < 0.003;
  accelerate(entity, gravity / 16);
  if (wouldHang) setVerticalVelocity(entity, -0.003);
}

/** The order here is the game's, whatever the entity's order in the air. */
function travelInFluid(level: Level, entity: Entity): Move {
  const { rules } = level;
  const { inWater, position: start } = entity;
  const [gravity, wasFalling] = [gravityOf(entity), entity.velocity[1] <= 0];
  const made = moveAndClimb(level, entity, inWater && rules.modernMove);
  if (entity.state !== 'moving') return made;
  if (inWater) {
    multiplyVelocity(entity, float(0.8));
    if (rules.aquatic) sinkSlowly(entity, gravity, wasFalling);
    else accelerate(entity, gravity / 4);
  } else {
    const isShallow = rules.netherUpdate && immersionOf(level, entity, 'lava').depth <= 0.4;
    multiplyVelocity(entity, 0.5, isShallow ? float(0.8) : 0.5);
    if (isShallow) sinkSlowly(entity, gravity, wasFalling);
    setVerticalVelocity(entity, entity.velocity[1] - gravity / 4);
  }
  // Against a bank, it hops out if there is dry room a step higher.
  const room = shifted(boxOf(entity), above(entity.velocity, float(0.6) - entity.position[1] + start[1]));
  if (made.hitWall && level.isClear(room) && !cellsIn(room).some((cell) => level.blockAt(cell).fluid))
    setVerticalVelocity(entity, float(0.3));
  return made;
}

export function tickLiving(level: Level, entity: Entity): void {
  const { water, lava } = feelFluids(level, entity);
  entity.velocity = withoutCreep(level, entity.velocity);
  const made = water > 0 || lava > 0 ? travelInFluid(level, entity) : travelInAir(level, entity);
  if (level.rules.sweptEffects) feelBlocks(level, entity, made?.path);
}
