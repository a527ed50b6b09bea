// The ticks of the kinds that travel as a ray.

import { difference, perAxis, type Vector, ZERO } from '../../core/vector.js';
import { feelBlocks } from './effects.js';
import { accelerate, applyDrag, boxOf, type Entity, inOrder, multiplyVelocity } from './entity.js';
import { feelFluids } from './fluids.js';
import { cellOf, cellsIn, contains, directionOf, float, scaled, sum } from './geometry.js';
import type { Level } from './level.js';
import { castRay, type Hit } from './ray.js';

/** Moves it by `way`, or to its impact. A ray cannot bounce, so it sticks unless it is removed. */
function travel(level: Level, entity: Entity, way: Vector): Hit | undefined {
  const from = entity.position;
  const hit = castRay(level, from, way);
  entity.position = hit?.point ?? sum(from, way);
  if (!hit) return undefined;
  if (entity.kind === 'pearl') entity.arrival ??= from;
  entity.state = entity.onImpact === 'remove' ? 'removed' : 'stuck';
  if (entity.state === 'stuck') {
    const back = level.rules.sweptEffects ? perAxis((axis) => Math.sign(way[axis])) : directionOf(way);
    entity.position = difference(hit.point, scaled(back, float(0.05)));
    entity.velocity = ZERO;
  }
  return hit;
}

/** Snowballs, eggs, pearls, potions, bottles, fireballs and wind charges. */
export function tickThrown(level: Level, entity: Entity): Hit | undefined {
  const { sweptEffects } = level.rules;
  const isWind = entity.kind === 'windCharge';
  if (!sweptEffects) feelFluids(level, entity);
  if (!sweptEffects || (entity.age === 1 && !isWind)) feelBlocks(level, entity);
  let hit: Hit | undefined;
  inOrder(entity, {
    A: () => accelerate(entity),
    D: () => (entity.inWater && !isWind ? multiplyVelocity(entity, float(0.8)) : applyDrag(entity)),
    S: () => {
      const from = entity.position;
      hit = travel(level, entity, entity.velocity);
      if (sweptEffects) feelBlocks(level, entity, [from, entity.position]);
    },
  });
  if (sweptEffects && !hit) feelFluids(level, entity);
  return hit;
}

/** Arrows and tridents. */
export function tickArrow(level: Level, entity: Entity): Hit | undefined {
  const { sweptEffects } = level.rules;
  if (level.shapesOf(cellOf(entity.position)).some((shape) => contains(shape, entity.position))) {
    entity.state = entity.onImpact === 'remove' ? 'removed' : 'stuck';
    entity.velocity = ZERO;
    return undefined;
  }
  if (!sweptEffects) feelFluids(level, entity);
  let hit: Hit | undefined;
  inOrder(entity, {
    A: () => accelerate(entity),
    D: () => entity.inWater || applyDrag(entity),
    S: () => {
      const { position: from, velocity: way } = entity;
      if (entity.inWater) multiplyVelocity(entity, float(entity.kind === 'trident' ? 0.99 : 0.6));
      hit = travel(level, entity, way);
      if (sweptEffects) feelBlocks(level, entity, [from, entity.position]);
    },
  });
  if (!sweptEffects) feelBlocks(level, entity);
  else if (!hit) feelFluids(level, entity);
  return hit;
}

/** It ends in water, and wherever its box touches no air. */
export function tickSpit(level: Level, entity: Entity): Hit | undefined {
  feelFluids(level, entity);
  if (entity.inWater || !cellsIn(boxOf(entity)).some((cell) => level.blockAt(cell).isAir)) entity.state = 'removed';
  let hit: Hit | undefined;
  inOrder(entity, {
    A: () => accelerate(entity),
    D: () => applyDrag(entity),
    S: () => {
      hit = travel(level, entity, entity.velocity);
    },
  });
  return hit;
}
