// The blocks that act on what is in them.

import { difference, lengthOf, type Vector, ZERO } from '../../core/vector.js';
import { boxOf, type Entity, isRay, multiplyVelocity, setVerticalVelocity } from './entity.js';
import { above, cellsIn, EPSILON, entryOf, float, grown, overlaps, shifted, stretched, sum } from './geometry.js';
import type { Level } from './level.js';
import { floorOf } from './move.js';

function feelBubbles(level: Level, entity: Entity, cell: Vector, isUp: boolean): void {
  const over = level.blockAt(above(cell));
  const isTop = !over.fluid && over.boxes.length === 0;
  if (isTop && entity.kind === 'boat') return;
  const isProjectile = isRay(entity) || entity.kind === 'bobber';
  const isUnlimited = level.rules.springUpdate && isProjectile && entity.kind !== 'pearl';
  const y = entity.velocity[1] + (!isUp ? -0.03 : isTop ? 0.1 : 0.06);
  const limited = isUp ? Math.min(y, isTop ? 1.8 : 0.7) : Math.max(y, isTop ? -0.9 : -0.3);
  setVerticalVelocity(entity, isUnlimited ? y : limited);
}

function slideDownHoney(level: Level, entity: Entity, cell: Vector): void {
  const { position, velocity, size, onGround } = entity;
  const offset = Math.max(Math.abs(cell[0] + 0.5 - position[0]), Math.abs(cell[2] + 0.5 - position[2]));
  const isBeside = position[1] <= cell[1] + 0.9375 - EPSILON && offset + EPSILON > 0.4375 + float(size[0]) / 2;
  // Since blocks act after a player's gravity and drag, honey undoes those two first, whatever the entity.
  const [gravity, kept] = level.rules.sweptEffects ? [0.08, float(0.98)] : [0, 1];
  const y = velocity[1] / kept + gravity;
  if (onGround || !isBeside || y >= -0.08) return;
  if (y < -0.13) multiplyVelocity(entity, -0.05 / y, 1);
  setVerticalVelocity(entity, (-0.05 - gravity) * kept);
}

function act(level: Level, entity: Entity, cell: Vector, feelsBubbles: boolean): void {
  const { effect } = level.blockAt(cell);
  const isLiving = entity.kind === 'living';
  switch (effect) {
    case 'cobweb':
      entity.caughtIn = effect;
      break;
    case 'berryBush':
      if (isLiving) entity.caughtIn = effect;
      break;
    case 'powderSnow':
      if (!isLiving || level.blockAt(entity.position).effect === effect) entity.caughtIn = effect;
      break;
    case 'soulSand':
      multiplyVelocity(entity, 0.4, 1);
      break;
    case 'honey':
      slideDownHoney(level, entity, cell);
      break;
    case 'bubblesUp':
    case 'bubblesDown':
      if (feelsBubbles) feelBubbles(level, entity, cell, effect === 'bubblesUp');
  }
}

function dragOnSlime(level: Level, entity: Entity): void {
  const speed = Math.abs(entity.velocity[1]);
  const isFelt = entity.onGround && (entity.kind === 'living' || level.rules.cavesUpdate);
  if (isFelt && speed < 0.1 && floorOf(level, entity).effect === 'slime')
    multiplyVelocity(entity, 0.4 + 0.2 * speed, 1);
}

/** Each block that the box passed through acts once. Without a path, those that it is in do. */
export function feelBlocks(level: Level, entity: Entity, path: readonly Vector[] = []): void {
  if (entity.state !== 'moving') return;
  dragOnSlime(level, entity);
  const body = grown(boxOf(entity, ZERO), level.rules.fineReach ? -float(1e-5) : -0.001);
  const corners = level.rules.sweptEffects && path.length > 1 ? path : [entity.position, entity.position];
  const visited = new Set<string>();
  for (let leg = 1; leg < corners.length; leg++) {
    const [from, to] = [corners[leg - 1], corners[leg]];
    const way = difference(to, from);
    const cells = cellsIn(stretched(shifted(body, from), way));
    // Their order matters only where two kinds of block compete, so it is enough to follow the move in y.
    for (const cell of cells.sort((a, b) => (way[1] < 0 ? b[1] - a[1] : a[1] - b[1]))) {
      const cube = { low: cell, high: sum(cell, [1, 1, 1]) };
      const touching = { low: difference(cube.low, body.high), high: difference(cube.high, body.low) };
      if (visited.has(String(cell)) || !entryOf(touching, from, way)) continue;
      visited.add(String(cell));
      act(level, entity, cell, lengthOf(way) > 0.99999 || overlaps(cube, shifted(body, to)));
    }
  }
}
