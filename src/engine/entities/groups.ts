// A scenario's entities as plain data, of which any thread can spawn any part.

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
