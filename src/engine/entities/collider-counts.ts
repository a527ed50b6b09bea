// Counts the entities that collide. Those of the two rules do not meet, and each rule has its own limit.

import { MAX_COLLIDERS, MAX_COLLIDING_POINTS } from '../../core/limits.js';
import { grouped } from '../../core/words.js';

export interface ColliderCounts {
  readonly swept: number;
  readonly scoreboard: number;
}

export const NO_COLLIDERS: ColliderCounts = { swept: 0, scoreboard: 0 };
const ONE_SWEPT: ColliderCounts = { swept: 1, scoreboard: 0 };
const ONE_SCOREBOARD: ColliderCounts = { swept: 0, scoreboard: 1 };

export const MIXED_COLLIDERS =
  'Colliding entities of the scoreboard rule and of the swept rule pass through each other. Give them all one contact rule.';

export function colliderOf(layers: number, halfWidth: number): ColliderCounts {
  return layers === 0 ? NO_COLLIDERS : halfWidth === 0 ? ONE_SCOREBOARD : ONE_SWEPT;
}

export function combined(counts: ColliderCounts, added: ColliderCounts, times = 1): ColliderCounts {
  if (added === NO_COLLIDERS) return counts;
  return { swept: counts.swept + times * added.swept, scoreboard: counts.scoreboard + times * added.scoreboard };
}

type Values = number | ArrayLike<number>;

/** Each column has a value for each of `count` entities, or one for all. */
export function countColliders(count: number, layers: Values, halfWidths: Values): ColliderCounts {
  if (layers === 0) return NO_COLLIDERS;
  if (typeof layers === 'number' && typeof halfWidths === 'number')
    return combined(NO_COLLIDERS, colliderOf(layers, halfWidths), count);
  const at = (values: Values, row: number) => (typeof values === 'number' ? values : values[row]);
  let counts = NO_COLLIDERS;
  for (let row = 0; row < count; row++) counts = combined(counts, colliderOf(at(layers, row), at(halfWidths, row)));
  return counts;
}

/** Names the limit that these counts pass, if any, as in "10,000 scoreboard entities". */
export function passedLimitOf({ swept, scoreboard }: ColliderCounts): string | undefined {
  if (scoreboard > MAX_COLLIDING_POINTS) return `${grouped(MAX_COLLIDING_POINTS)} scoreboard entities`;
  return swept > MAX_COLLIDERS ? `${grouped(MAX_COLLIDERS)} entities` : undefined;
}

export function areMixed({ swept, scoreboard }: ColliderCounts): boolean {
  return swept > 0 && scoreboard > 0;
}
