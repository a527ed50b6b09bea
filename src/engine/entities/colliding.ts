// Which of a scenario's entities must be simulated together.

import { InputError } from '../../core/errors.js';
import { MAX_COLLIDERS, MAX_LIVE_ENTITIES } from '../../core/limits.js';
import { grouped } from '../../core/words.js';
import type { EntityGroup, IdRange } from './groups.js';

function colliderCountOf({ body, columns, count }: EntityGroup): number {
  const layers = columns?.get('layers');
  if (!layers) return body.layers === 0 ? 0 : count;
  let colliders = 0;
  for (const each of layers) if (each !== 0) colliders++;
  return colliders;
}

/** From the first entry that has colliders to the last, if any has. Refuses more than one world holds. */
export function collidingRange(groups: readonly EntityGroup[]): IdRange | undefined {
  let range: IdRange | undefined;
  let colliders = 0;
  for (const [index, group] of groups.entries()) {
    const added = colliderCountOf(group);
    if (added === 0) continue;
    const firstId = range?.firstId ?? group.firstId;
    range = { firstId, count: group.firstId + group.count - firstId };
    colliders += added;
    const field = ['entities', index];
    if (colliders > MAX_COLLIDERS) {
      const problem = `this makes over ${grouped(MAX_COLLIDERS)} entities that collide with each other`;
      throw new InputError(`${problem}. Use fewer, or leave out collideEntities.`, { field });
    }
    if (range.count > MAX_LIVE_ENTITIES) {
      const problem = `entries that collide, and all between them, hold at most ${grouped(MAX_LIVE_ENTITIES)} entities`;
      throw new InputError(`${problem}. List those that collide next to each other.`, { field });
    }
  }
  return range;
}
