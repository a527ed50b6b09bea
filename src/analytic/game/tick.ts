// The game's rule as a plain model in doubles. The kernel is checked against it, so they share no code.

import { ZERO } from '../../core/vector.js';
import type { KindName } from '../presets.js';
import { tickBoat } from './boat.js';
import { boxOf, type Entity, isRay } from './entity.js';
import { type Explosion, explode } from './explosion.js';
import { above, float, grown, scaled, sum } from './geometry.js';
import type { Level } from './level.js';
import { tickLiving } from './living.js';
import { tickBlock, tickBobber, tickItem, tickMinecart, tickOrb } from './objects.js';
import { tickArrow, tickSpit, tickThrown } from './projectiles.js';
import type { Hit } from './ray.js';

const TICKS: Record<
  KindName,
  ((level: Level, entity: Entity) => Hit | undefined) | ((level: Level, entity: Entity) => void)
> = {
  living: tickLiving,
  item: tickItem,
  orb: tickOrb,
  tnt: tickBlock,
  fallingBlock: tickBlock,
  minecart: tickMinecart,
  boat: tickBoat,
  bobber: tickBobber,
  thrown: tickThrown,
  pearl: tickThrown,
  windCharge: tickThrown,
  spit: tickSpit,
  arrow: tickArrow,
  trident: tickArrow,
};

function explosionOf({ kind, position, size, power }: Entity, normal = ZERO): Explosion {
  if (kind === 'windCharge') return { centre: sum(position, scaled(normal, 0.25)), power, knockback: float(1.22) };
  return { centre: above(position, kind === 'tnt' ? float(size[1]) / 16 : 0), power, knockback: 1 };
}

/** What is stuck stays so while a shape is within 0.06 of it. */
function isHeld(level: Level, entity: Entity): boolean {
  return !level.isClear(grown(isRay(entity) ? { low: entity.position, high: entity.position } : boxOf(entity), 0.06));
}

/** Returns its explosion, if it ends in one. */
function tickEntity(level: Level, entity: Entity): Explosion | undefined {
  let hit: Hit | undefined;
  if (entity.state === 'moving') hit = TICKS[entity.kind](level, entity) ?? undefined;
  else if (!isHeld(level, entity)) entity.state = 'moving';
  if (entity.age === entity.lifetime) entity.state = 'removed';
  return entity.state === 'removed' && entity.power > 0 ? explosionOf(entity, hit?.normal) : undefined;
}

/** Entities tick in turn, so one that comes after an explosion moves by its push in the same tick. */
export function tick(level: Level, entities: readonly Entity[]): void {
  const started = entities.filter(({ state, age }) => state !== 'removed' && age >= 0);
  const waiting = entities.filter(({ age }) => age < 0);
  for (const entity of started) {
    entity.age++;
    const explosion = tickEntity(level, entity);
    if (explosion) explode(level, started, explosion);
  }
  for (const entity of waiting) entity.age++;
}
