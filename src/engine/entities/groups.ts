// A scenario's entities as plain data, of which any thread can spawn any part.

import { OnImpact } from '../../../assembly/abi/entity.js';
import { Kind } from '../../../assembly/abi/game.js';
import type { Vector } from '../../core/vector.js';
import type { Body } from './body.js';
import { RULE_NAMES, type RuleName } from './codes.js';
import type { ColumnName } from './columns.js';
import type { Range, RangedFields } from './ranges.js';

export interface IdRange {
  readonly firstId: number;
  readonly count: number;
}

/** The entities of one entry, which have neighbouring ids. Each is `body`, but for what the rest changes. */
export interface EntityGroup extends IdRange {
  readonly body: Body;
  /** It is drawn until the entity is clear of blocks. In units. */
  readonly position?: Range<Vector>;
  /** Set if this is the only other field that is drawn. In units, with any launch added. */
  readonly velocity?: Range<Vector>;
  /** Where more is drawn than those two, each entity's body is made from these. */
  readonly fields?: RangedFields;
  /** For a CSV file: each column in which rows differ from `body`, in memory that threads share. */
  readonly columns?: ReadonlyMap<ColumnName, Int32Array | Float64Array>;
}

/** The values that a column has in a group. A field that is drawn counts by the low end of its range. */
export function valuesIn({ body, columns }: EntityGroup, column: ColumnName): ArrayLike<number> & Iterable<number> {
  return columns?.get(column) ?? [body[column]];
}

/** The names of the contact rules that a group's entities have. */
export function contactRulesOf(group: EntityGroup): RuleName[] {
  return Array.from(new Set(valuesIn(group, 'contact')), (code) => RULE_NAMES[code]);
}

function anyValue(group: EntityGroup, column: ColumnName, test: (value: number) => boolean): boolean {
  for (const value of valuesIn(group, column)) if (test(value)) return true;
  return false;
}

export function hasPower(group: EntityGroup): boolean {
  return typeof group.fields?.power === 'object' || anyValue(group, 'power', (power) => power > 0);
}

export function hasDelay(group: EntityGroup): boolean {
  return typeof group.fields?.delay === 'object' || anyValue(group, 'birthTick', (delay) => delay > 0);
}

/** Only under the game's rule does a pearl have an arrival. */
export function hasPearls(group: EntityGroup): boolean {
  return anyValue(group, 'kind', (kind) => kind === Kind.Pearl) && contactRulesOf(group).includes('game');
}

/** No explosion pushes a wind charge. */
export function canBePushed(group: EntityGroup): boolean {
  return anyValue(group, 'kind', (kind) => kind !== Kind.WindCharge);
}

/** Whether an impact or a lifetime may remove one of its entities by the end of `tick`. */
export function mayEndBy(group: EntityGroup, tick: number): boolean {
  return (
    anyValue(group, 'expiryTick', (lifetime) => lifetime <= tick) ||
    anyValue(group, 'onImpact', (onImpact) => onImpact === OnImpact.Remove) ||
    anyValue(group, 'kind', (kind) => kind === Kind.FallingBlock || kind === Kind.Spit)
  );
}
