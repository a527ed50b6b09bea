// The move of a box, and the block under it.

import { difference, dot, perAxis, type Vector, ZERO } from '../../core/vector.js';
import { type Block, SLOWING } from './blocks.js';
import { axisOrderOf, collide } from './collide.js';
import { boxOf, type Entity, gravityOf, multiplyVelocity } from './entity.js';
import { feelFluids } from './fluids.js';
import { along, float, product, slice, sum } from './geometry.js';
import type { Level } from './level.js';

export interface Move {
  /** The corners of the way that it took, from its start to its end. */
  readonly path: readonly Vector[];
  readonly hitWall: boolean;
}

/** Of the cells that the box would rest on at `at`, the nearest. A tie goes to the greater y, then z, then x. */
function supportAt(level: Level, entity: Entity, at: Vector): Vector | undefined {
  const squareTo = (cell: Vector) => {
    const offset = difference(sum(cell, [0.5, 0.5, 0.5]), entity.position);
    return dot(offset, offset);
  };
  return level
    .shapesIn(slice(boxOf(entity, at), at[1] - 1e-6, at[1]))
    .map(({ cell }) => cell)
    .sort((a, b) => squareTo(a) - squareTo(b) || b[1] - a[1] || b[2] - a[2] || b[0] - a[0])[0];
}

function blockUnder(level: Level, { position, support = position }: Entity, depth: number): Block {
  return level.blockAt([support[0], position[1] - float(depth), support[2]]);
}

/** The block that bounces it. */
export const floorOf = (level: Level, entity: Entity): Block => blockUnder(level, entity, 0.2);

/** The block that gives its slipperiness. */
export function footingOf(level: Level, entity: Entity): Block {
  const isDeep = entity.kind === 'item' || entity.kind === 'orb' || !level.rules.speedFactors;
  return blockUnder(level, entity, isDeep ? 0.999999 : 0.500001);
}

/** Undefined in the air. */
export function slipperinessUnder(level: Level, entity: Entity): number | undefined {
  return entity.onGround ? footingOf(level, entity).slipperiness : undefined;
}

/** The vertical velocity after a landing that moved it by `madeY`. */
function bounceOf(level: Level, entity: Entity, madeY: number): number {
  const { bounce } = floorOf(level, entity);
  const restitution = entity.kind === 'living' ? bounce.living : bounce.other;
  const [speed, gravity] = [-entity.velocity[1], gravityOf(entity)];
  if (!level.rules.restitution) return Math.max(speed, 0) * restitution;
  if (speed <= Math.max(gravity, 0)) return 0;
  const share = -madeY / speed;
  return (share * gravity + speed) * (1 + share * (float(0.98) - 1)) * restitution;
}

function speedFactorOf(level: Level, entity: Entity): number {
  const atFeet = level.blockAt(entity.position);
  return (atFeet.hidesFooting || atFeet.speedFactor !== 1 ? atFeet : footingOf(level, entity)).speedFactor;
}

/** Moves the entity by its velocity, as far as the blocks allow. */
export function move(level: Level, entity: Entity): Move {
  const { rules } = level;
  let wanted = entity.velocity;
  if (entity.caughtIn) {
    wanted = product(wanted, SLOWING[entity.caughtIn]);
    entity.velocity = ZERO;
    entity.caughtIn = undefined;
  }
  const made = collide(level, entity, wanted);
  const isDropped = rules.modernMove && dot(made, made) <= 1e-7 && dot(wanted, wanted) - dot(made, made) >= 1e-7;
  const path = [entity.position];
  for (const axis of isDropped ? [] : axisOrderOf(level, wanted)) {
    if (made[axis] === 0) continue;
    entity.position = sum(entity.position, along(axis, made[axis]));
    path.push(entity.position);
  }

  const isCut = perAxis((axis) => Math.abs(wanted[axis] - made[axis]) > (axis === 1 ? 0 : 1e-5));
  entity.onGround = isCut[1] && wanted[1] < 0;
  // One that slid off an edge in this move is still held up by the block that it left.
  entity.support =
    entity.onGround && rules.supportingBlock
      ? (supportAt(level, entity, entity.position) ??
        supportAt(level, entity, difference(entity.position, [made[0], 0, made[2]])))
      : undefined;
  if (entity.kind === 'living' && !entity.inWater) feelFluids(level, entity);

  const bounce = entity.onGround ? bounceOf(level, entity, made[1]) : 0;
  entity.velocity = perAxis((axis) => (!isCut[axis] ? entity.velocity[axis] : axis === 1 ? bounce : 0));
  multiplyVelocity(entity, speedFactorOf(level, entity), 1);
  if (isCut.includes(true) && entity.onImpact !== 'bounce') stopAtImpact(entity);
  return { path, hitWall: isCut[0] || isCut[2] };
}

export function stopAtImpact(entity: Entity): void {
  entity.state = entity.onImpact === 'stick' ? 'stuck' : 'removed';
  if (entity.state === 'stuck') entity.velocity = ZERO;
}
