import { InputError } from '../../../core/errors.js';
import type { Vector } from '../../../core/vector.js';
import { BLANK_BODY, type Body, bodyOf, contactOf, presetOf } from '../../../engine/entities/body.js';
import { reachOfRule } from '../../../engine/entities/codes.js';
import { collidingRange, mayPushEachOther } from '../../../engine/entities/colliding.js';
import type { EntityFields } from '../../../engine/entities/fields.js';
import { type EntityGroup, hasPower, type IdRange, mayEndBy } from '../../../engine/entities/groups.js';
import { checkInRange } from '../../../engine/voxels/terrain.js';
import type { SweepKey } from './keys.js';
import type { Variation } from './variation.js';

export function launchBody(fields: EntityFields, game: string, origin: Vector): Body {
  const { position } = fields;
  if (!position) throw new InputError('is missing. Add one, such as position: [0, 10, 0].', { field: ['position'] });
  const body = bodyOf(fields, game);
  checkInRange(position, origin, 'position', reachOfRule(body.contact));
  return body;
}

/** Whether any launch is a pearl under the game's rule, which has an arrival. */
export function launchesPearls(variation: Variation): boolean {
  const first = variation.fieldsOf(variation.valuesOf(0));
  const ofWatched = (key: SweepKey, name: string) => key.field === name && key.path[1] === variation.watch;
  const choicesOf = <Name extends 'preset' | 'contact'>(name: Name) =>
    (variation.axes.find(({ key }) => ofWatched(key, name))?.extremes ?? [first[name]]) as EntityFields[Name][];
  return choicesOf('preset')
    .map((preset) => presetOf({ preset }, variation.data.game))
    .filter(({ kind }) => kind === 'pearl')
    .some((pearl) => choicesOf('contact').some((contact) => contactOf({ ...first, contact }, pearl) === 'game'));
}

/** Whether another entity than the first of `watch` may explode in time. That one's own explosion is its end, and changes no row. */
export function othersMayExplode(groups: readonly EntityGroup[], ticks: number, watch = 0): boolean {
  return groups.some(
    (group, index) => (index !== watch || group.count > 1) && hasPower(group) && mayEndBy(group, ticks),
  );
}

/**
 * The entities that may change the flight of the watched one, if there are any. Its own id may be among them. `collides`
 * says whether it has `collideEntities`.
 */
export function companyOf(
  groups: readonly EntityGroup[],
  ticks: number,
  watch: number,
  collides: boolean,
): IdRange | undefined {
  if (othersMayExplode(groups, ticks, watch)) {
    // This refuses more entities than one world holds.
    mayPushEachOther(groups, ticks);
    return { firstId: 0, count: groups.reduce((sum, { count }) => sum + count, 0) };
  }
  const others =
    groups[watch].count === 1 ? groups.with(watch, { ...groups[watch], body: BLANK_BODY, columns: undefined }) : groups;
  return collides ? collidingRange(others) : undefined;
}
