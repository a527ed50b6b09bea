// Which of a scenario's entities must be simulated together.

import { InputError } from '../../core/errors.js';
import { MAX_EXPLODERS, MAX_LIVE_ENTITIES } from '../../core/limits.js';
import { grouped } from '../../core/words.js';
import {
  areMixed,
  type ColliderCounts,
  combined,
  countColliders,
  NO_COLLIDERS,
  passedLimitOf,
} from './collider-counts.js';
import { canBePushed, type EntityGroup, hasPower, type IdRange, mayEndBy } from './groups.js';

const countOf = (groups: readonly EntityGroup[]) => groups.reduce((sum, { count }) => sum + count, 0);

function collidersOf({ body, columns, count }: EntityGroup): ColliderCounts {
  return countColliders(count, columns?.get('layers') ?? body.layers, columns?.get('halfWidth') ?? body.halfWidth);
}

export function mixesColliders(groups: readonly EntityGroup[]): boolean {
  return areMixed(groups.reduce((counts, group) => combined(counts, collidersOf(group)), NO_COLLIDERS));
}

/** From the first entry that has colliders to the last, if any has. Refuses more than one world holds. */
export function collidingRange(groups: readonly EntityGroup[]): IdRange | undefined {
  let range: IdRange | undefined;
  let colliders = NO_COLLIDERS;
  for (const [index, group] of groups.entries()) {
    const added = collidersOf(group);
    if (added.swept + added.scoreboard === 0) continue;
    const firstId = range?.firstId ?? group.firstId;
    range = { firstId, count: group.firstId + group.count - firstId };
    colliders = combined(colliders, added);
    const field = ['entities', index];
    const limit = passedLimitOf(colliders);
    if (limit) {
      const problem = `this makes over ${limit} that collide with each other`;
      throw new InputError(`${problem}. Use fewer, or leave out collideEntities.`, { field });
    }
    if (range.count > MAX_LIVE_ENTITIES) {
      const problem = `entries that collide, and all between them, hold at most ${grouped(MAX_LIVE_ENTITIES)} entities`;
      throw new InputError(`${problem}. List those that collide next to each other.`, { field });
    }
  }
  return range;
}

/** Whether an explosion may push another entity within so many ticks. Refuses more than one world holds. */
export function mayPushEachOther(groups: readonly EntityGroup[], ticks: number): boolean {
  const exploding = groups.filter((group) => hasPower(group) && mayEndBy(group, ticks));
  if (exploding.length === 0 || countOf(groups) < 2 || !groups.some(canBePushed)) return false;
  const field = ['entities', groups.indexOf(exploding[exploding.length - 1])];
  const remedy = 'Use fewer, or set power: 0 to have each fly on its own.';
  if (countOf(exploding) > MAX_EXPLODERS)
    throw new InputError(`this makes over ${grouped(MAX_EXPLODERS)} entities that explode. ${remedy}`, { field });
  if (countOf(groups) > MAX_LIVE_ENTITIES) {
    const problem = `a scenario with explosions is one world, which holds at most ${grouped(MAX_LIVE_ENTITIES)} entities`;
    throw new InputError(`${problem}. ${remedy}`, { field });
  }
  return true;
}

/** The entities that must be simulated together, if any: all of them where explosions push, and otherwise the colliders. */
export function interactingRange(groups: readonly EntityGroup[], ticks: number): IdRange | undefined {
  const colliding = collidingRange(groups);
  if (!mayPushEachOther(groups, ticks)) return colliding;
  return { firstId: groups[0].firstId, count: countOf(groups) };
}
