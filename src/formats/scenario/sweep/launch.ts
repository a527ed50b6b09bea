import { InputError } from '../../../core/errors.js';
import { checked, integerIn } from '../../../core/schema.js';
import type { Vector } from '../../../core/vector.js';
import { type Body, bodyOf, contactOf, presetOf } from '../../../engine/entities/body.js';
import { reachOfRule } from '../../../engine/entities/codes.js';
import { collidingRange } from '../../../engine/entities/colliding.js';
import type { EntityFields } from '../../../engine/entities/fields.js';
import { type EntityGroup, hasPower, mayEndBy } from '../../../engine/entities/groups.js';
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
  const body = bodyOf(fields, game);
  checkInRange(position, origin, 'position', reachOfRule(body.contact));
  return body;
}

export function variationOf({ sweep, firstEntry, seed, game }: Scenario): Variation {
  if (sweep) return new Variation({ entity: singleEntity(firstEntry), sweep, seed, game });
  const remedy = 'Add one, such as sweep: { vary: { pitch: { from: -80, to: 0, step: 1 } } }.';
  throw new InputError(`the scenario has no sweep. ${remedy}`, { field: ['sweep'] });
}

/** Whether any launch is a pearl under the game's rule, which has an arrival. */
export function launchesPearls(variation: Variation): boolean {
  const first = variation.fieldsOf(variation.valuesOf(0));
  const choicesOf = <Name extends 'preset' | 'contact'>(name: Name) =>
    (variation.axes.find(({ key }) => key.field === name)?.extremes ?? [first[name]]) as EntityFields[Name][];
  return choicesOf('preset')
    .map((preset) => presetOf({ preset }, variation.data.game))
    .filter(({ kind }) => kind === 'pearl')
    .some((pearl) => choicesOf('contact').some((contact) => contactOf({ ...first, contact }, pearl) === 'game'));
}

/** Whether an entity after the first may explode in time. The first one's own explosion is its end, and changes no row. */
export function othersMayExplode(groups: readonly EntityGroup[], ticks: number): boolean {
  return groups.slice(1).some((group) => hasPower(group) && mayEndBy(group, ticks));
}

/** Which of the other entities may change a launch. Unless it is none, each launch needs a world of its own with them. */
export type Company = 'none' | 'colliders' | 'all';

export function companyOf(variation: Variation, groups: readonly EntityGroup[], ticks: number): Company {
  if (othersMayExplode(groups, ticks)) return 'all';
  const collides = (values: unknown[]) => variation.fieldsOf(values).collideEntities;
  return [...variation.extremes()].some(collides) && collidingRange(groups.slice(1)) ? 'colliders' : 'none';
}

function withRow(scenario: Scenario, row: number, ticks: number): Scenario {
  const variation = variationOf(scenario);
  const fields = variation.fieldsOf(variation.valuesOf(checked(integerIn(0, variation.rowCount - 1), row, 'row')));
  const first = { firstId: 0, count: 1, body: launchBody(fields, scenario.game, scenario.terrain.origin) };
  const company = companyOf(variation, scenario.groups, ticks);
  const isAlone = company === 'none' || (company === 'colliders' && first.body.layers === 0);
  if (isAlone) return { ...scenario, groups: [first], entityCount: 1 };
  return { ...scenario, groups: scenario.groups.with(0, first) };
}

/** Makes the scenario of one row, which has the other entities only if the launch can meet them within `ticks`. */
export function scenarioOfRow(scenario: Scenario, row: number | undefined, ticks = scenario.ticks): Scenario {
  return row === undefined ? scenario : locating(scenario, () => withRow(scenario, row, ticks));
}
