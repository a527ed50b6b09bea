// The push of an explosion. It breaks no blocks and does no damage.

import { difference, lengthOf, type Vector } from '../../core/vector.js';
import { boxOf, type Entity, eyeHeightOf } from './entity.js';
import { above, directionOf, float, scaled, sum } from './geometry.js';
import type { Level } from './level.js';
import { castRay } from './ray.js';

export interface Explosion {
  readonly centre: Vector;
  readonly power: number;
  /** It multiplies the push. */
  readonly knockback: number;
}

/** The sample points along one side of a box. The game takes the shift as a share, and then adds it as blocks. */
function samplesAlong(low: number, length: number, isShifted: boolean): number[] {
  const parts = 2 * length + 1;
  const shift = isShifted ? (1 - Math.floor(parts) / parts) / 2 : 0;
  return Array.from({ length: Math.floor(parts) + 1 }, (_, index) => low + (length * index) / parts + shift);
}

/** The share of the sample points in its box that have a clear line to the centre. */
export function exposureOf(level: Level, entity: Entity, centre: Vector): number {
  const { low } = boxOf(entity);
  const [width, height] = entity.size.map(float);
  let [clear, all] = [0, 0];
  for (const x of samplesAlong(low[0], width, true))
    for (const y of samplesAlong(low[1], height, false))
      for (const z of samplesAlong(low[2], width, true)) {
        if (!castRay(level, [x, y, z], difference(centre, [x, y, z]))) clear++;
        all++;
      }
  return float(clear / all);
}

export function explode(level: Level, entities: readonly Entity[], { centre, power, knockback }: Explosion): void {
  for (const entity of entities) {
    const nearness = 1 - lengthOf(difference(entity.position, centre)) / (2 * float(power));
    if (nearness <= 0 || entity.state !== 'moving' || entity.kind === 'windCharge') continue;
    const direction = directionOf(difference(above(entity.position, eyeHeightOf(entity)), centre));
    entity.velocity = sum(entity.velocity, scaled(direction, nearness * exposureOf(level, entity, centre) * knockback));
  }
}
