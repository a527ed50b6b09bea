// Which rows a sweep keeps, and which it calls best.

import * as z from 'zod';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { InputError } from '../../core/errors.js';
import { MAX_BEST_ROWS } from '../../core/limits.js';
import { flagSchema, integerIn, mapping, text } from '../../core/schema.js';
import { quoted, suggestion } from '../../core/words.js';
import { NULL_CELL } from '../../formats/tables/table.js';
import type { SweepColumns } from './columns.js';

/** How many of the best rows a summary has. */
export const SUMMARY_ROWS = 10;

const columnSchema = text('Use the name of a column.');

export const selectionSchema = mapping({
  hits: flagSchema,
  best: integerIn(1, MAX_BEST_ROWS),
  least: columnSchema,
  greatest: columnSchema,
  nearest: z.tuple([columnSchema, z.number({ error: 'Use a number.' })], { error: 'Use a column and a number.' }),
}).partial();

export interface SelectionOptions {
  /** Keep only the rows that hit. */
  readonly hits?: boolean;
  /** Keep only so many of the best. */
  readonly best?: number;
  /** The column by which rows are best. Default: the greatest hitRate, and then the least miss. */
  readonly least?: string;
  readonly greatest?: string;
  readonly nearest?: readonly [column: string, value: number];
}

/** The column that was named to rank the rows, if one was. */
export function rankedBy({ least, greatest, nearest }: SelectionOptions): string | undefined {
  return least ?? greatest ?? nearest?.[0];
}

/** Of the row that starts at `at`. Less is better. */
type Score = (rows: Float64Array, at: number) => number;

function scoreOf(columns: SweepColumns, option: 'least' | 'greatest' | 'nearest', name: string, wanted = 0): Score {
  const index = columns.indexOf(name);
  const column = columns.all[index];
  const numeric = columns.all.filter(({ kind }) => kind !== 'label').map((each) => each.name);
  if (!column || column.kind === 'label')
    throw new InputError(`${quoted(name)} is no column of numbers. ${suggestion(name, numeric)}`, { field: [option] });
  const aim = column.kind === 'blocks' ? Math.round((wanted - column.originBlocks) * UNITS_PER_BLOCK) : wanted;
  return (rows, at) => {
    const cell = rows[at + index];
    if (cell === NULL_CELL) return Number.MAX_VALUE;
    return option === 'nearest' ? Math.abs(cell - aim) : option === 'least' ? cell : -cell;
  };
}

export class Selection {
  /** Of equals by one score, the next decides, and at last the row's number. Without any, no row is better than another. */
  readonly scores: readonly Score[];
  readonly hitIndex: number;

  constructor(
    readonly options: SelectionOptions,
    readonly columns: SweepColumns,
  ) {
    const { hits, best, least, greatest, nearest } = options;
    const given = (['least', 'greatest', 'nearest'] as const).filter((option) => options[option] !== undefined);
    const fail = (option: string, problem: string) => new InputError(problem, { field: [option] });
    this.hitIndex = columns.indexOf('hit');
    if (given.length > 1) throw fail(given[1], `cannot be given beside ${given[0]}. Keep one of them.`);
    if (hits && this.hitIndex < 0) throw fail('hits', 'the sweep has no target. Add one that names a sensor.');
    this.scores = [
      ...(least === undefined ? [] : [scoreOf(columns, 'least', least)]),
      ...(greatest === undefined ? [] : [scoreOf(columns, 'greatest', greatest)]),
      ...(nearest === undefined ? [] : [scoreOf(columns, 'nearest', ...nearest)]),
      ...(columns.indexOf('hitRate') < 0 ? [] : [scoreOf(columns, 'greatest', 'hitRate')]),
      ...(this.hitIndex < 0 ? [] : [scoreOf(columns, 'greatest', 'hit'), scoreOf(columns, 'least', 'miss')]),
    ];
    if (best !== undefined && this.scores.length === 0)
      throw fail(
        'best',
        'the sweep has no target to be best at. Add one, or name a column with least, greatest or nearest.',
      );
  }

  eligible(rows: Float64Array): Float64Array {
    if (!this.options.hits) return rows;
    const { width } = this.columns;
    const hits = new Float64Array(rows.length);
    let end = 0;
    for (let at = 0; at < rows.length; at += width) {
      if (rows[at + this.hitIndex] === 0) continue;
      hits.set(rows.subarray(at, at + width), end);
      end += width;
    }
    return hits.subarray(0, end);
  }

  /** Which are best shows only at the end. */
  surelyKept(rows: Float64Array): Float64Array {
    return this.options.best === undefined ? this.eligible(rows) : rows.subarray(0, 0);
  }

  /** For as many as the table and the summary need. */
  leaders(): Leaders {
    const count = this.scores.length === 0 ? 0 : Math.max(SUMMARY_ROWS, this.options.best ?? 0);
    return new Leaders(this.scores, this.columns.width, count);
  }
}

/** The best `count` of all the rows that it is offered. */
export class Leaders {
  private readonly rows: Float64Array[] = [];
  /** None that is worse than this can be among them. */
  private bar: Float64Array | undefined;

  constructor(
    private readonly scores: readonly Score[],
    private readonly width: number,
    private readonly count: number,
  ) {}

  offer(rows: Float64Array): void {
    for (let at = 0; at < rows.length && this.count > 0; at += this.width) {
      if (this.bar && this.compare(rows, at, this.bar) > 0) continue;
      if (this.rows.push(rows.slice(at, at + this.width)) === 2 * this.count) this.bar = this.ranked().at(-1);
    }
  }

  /** The best first. */
  ranked(): Float64Array[] {
    this.rows.sort((a, b) => this.compare(a, 0, b)).splice(this.count);
    return this.rows;
  }

  private compare(rows: Float64Array, at: number, other: Float64Array): number {
    for (const score of this.scores) {
      const lead = score(rows, at) - score(other, 0);
      if (lead !== 0) return lead;
    }
    return rows[at] - other[0];
  }
}
