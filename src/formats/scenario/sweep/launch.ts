// The first entry of `entities` as the one launch that a sweep varies and `aim` turns.

import { InputError, underField } from '../../../core/errors.js';
import { checked, integerIn } from '../../../core/schema.js';
import type { Vector } from '../../../core/vector.js';
import { type Body, bodyOf } from '../../../engine/entities/body.js';
import { collidingRange } from '../../../engine/entities/colliding.js';
import type { EntityFields } from '../../../engine/entities/fields.js';
import type { EntityGroup } from '../../../engine/entities/groups.js';
import { rangedNames } from '../../../engine/entities/ranges.js';
import { checkInRange } from '../../../engine/voxels/terrain.js';
import { locating } from '../locate.js';
import type { Scenario } from '../scenario.js';
import type { EntityEntry } from '../schema.js';
import { Variation } from './variation.js';

export function singleEntity(entry: EntityEntry | undefined): EntityFields {
  if (!entry) throw new InputError('is empty. Add the entity to launch.', { field: ['entities'] });
  const { count = 1, file, ...fields } = entry;
  const many = count !== 1 ? 'count' : file !== undefined ? 'file' : rangedNames(fields)[0];
  if (many === undefined) return fields as EntityFields;
  const problem = 'the first entry is launched, so it must be one entity with fixed fields.';
  throw new InputError(`${problem} Remove this, or move it under sweep.vary.`, { field: ['entities', 0, many] });
}

export function launchBody(fields: EntityFields, game: string, origin: Vector): Body {
  const { position } = fields;
  if (!position) throw new InputError('is missing. Add one, such as position: [0, 10, 0].', { field: ['position'] });
  underField(['position'], () => checkInRange(position, origin));
  return bodyOf(fields, game);
}

export function variationOf({ sweep, firstEntry, seed, game }: Scenario): Variation {
  if (sweep) return new Variation({ entity: singleEntity(firstEntry), sweep, seed, game });
  const remedy = 'Add one, such as sweep: { vary: { pitch: { from: -80, to: 0, step: 1 } } }.';
  throw new InputError(`the scenario has no sweep. ${remedy}`, { field: ['sweep'] });
}

/** Whether a launch may meet other entities, so that each needs a world of its own with them in it. */
export function canMeetOthers(variation: Variation, groups: readonly EntityGroup[]): boolean {
  const collides = (values: unknown[]) => variation.fieldsOf(values).collideEntities;
  return [...variation.extremes()].some(collides) && collidingRange(groups.slice(1)) !== undefined;
}

function withRow(scenario: Scenario, row: number): Scenario {
  const variation = variationOf(scenario);
  const fields = variation.fieldsOf(variation.valuesOf(checked(integerIn(0, variation.rowCount - 1), row, 'row')));
  const first = { firstId: 0, count: 1, body: launchBody(fields, scenario.game, scenario.terrain.origin) };
  const isAlone = first.body.layers === 0 || !canMeetOthers(variation, scenario.groups);
  if (isAlone) return { ...scenario, groups: [first], entityCount: 1 };
  return { ...scenario, groups: scenario.groups.with(0, first) };
}

/** Makes the scenario of one row, which has the other entities only if the launch can meet them. */
export function scenarioOfRow(scenario: Scenario, row: number | undefined): Scenario {
  return row === undefined ? scenario : locating(scenario, () => withRow(scenario, row));
}
