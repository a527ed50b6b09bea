// The rows of a CSV file as entities' fields.

import type * as z from 'zod';
import { type ErrorPlace, InputError } from '../../core/errors.js';
import { checked, flagSchema } from '../../core/schema.js';
import { AXES, AXIS_NAMES, type Axis, perAxis, ZERO } from '../../core/vector.js';
import { counted, nearest, quoted } from '../../core/words.js';
import { FIELDS, VECTOR_COMPONENTS } from '../../engine/entities/field-table.js';
import { type EntityFields, FIELD_NAMES, type FieldName, simpleSchemaOf } from '../../engine/entities/fields.js';
import { CsvTable, headerKey } from './csv.js';

interface CsvColumn {
  readonly name: string;
  readonly field: FieldName;
  readonly axis?: Axis;
  readonly schema: z.ZodType;
}

const VECTOR_PREFIXES = { position: '', velocity: 'v' } as const;

const COLUMNS: readonly CsvColumn[] = FIELD_NAMES.flatMap((field): CsvColumn[] => {
  if (field === 'acceleration') return [];
  if (field !== 'position' && field !== 'velocity') {
    return [{ name: field, field, schema: simpleSchemaOf(field) }];
  }
  const schema = VECTOR_COMPONENTS[field];
  return AXES.map((axis) => ({ name: VECTOR_PREFIXES[field] + AXIS_NAMES[axis], field, axis, schema }));
});

/** These columns are allowed so that the table from one run can start the next. */
const RESULT_COLUMNS = ['id', 'state', 'bounces', 'arrivalx', 'arrivaly', 'arrivalz'];
/** An entity in one of these states is no longer in the world. */
const ENDED_STATE = /^(removed|lost)$/i;

/** What spreadsheets call a row that sums up the others. */
const SUMMARY_LABEL = /^((grand |sub-?)?totals?|sum|average|mean|合计|总计):?$/i;

/** Finds the missing column that an unknown name may be a typo for. Very short names are too alike to tell. */
function likelyColumn(key: string, header: readonly string[]): string | undefined {
  const absent = COLUMNS.map(({ name }) => name).filter(
    (name) => !header.some((other) => headerKey(other) === headerKey(name)),
  );
  const velocity = key.replace(/^(?:vel|velocity|motion)([xyz])$/, 'v$1');
  return absent.includes(velocity)
    ? velocity
    : nearest(
        key,
        absent.filter((name) => name.length > 2 && Math.abs(name.length - key.length) <= 2),
      );
}

export class EntityRows {
  private readonly table: CsvTable;
  private readonly columns: readonly (CsvColumn | undefined)[];
  private readonly idIndex: number;

  constructor(
    text: string,
    private readonly warn: (place: ErrorPlace, warning: string) => void,
  ) {
    this.table = new CsvTable(text, AXIS_NAMES);
    const { header, headerLine: line } = this.table;
    this.idIndex = header.findIndex((name) => headerKey(name) === 'id');
    this.columns = header.map((name, index) => {
      const key = headerKey(name);
      const place = { line, field: [name] };
      if (key === '' || RESULT_COLUMNS.includes(key)) return undefined;
      const column = COLUMNS.find((known) => headerKey(known.name) === key);
      if (column && header.findIndex((other) => headerKey(other) === key) < index) {
        throw new InputError('two columns have this name. Remove one.', place);
      }
      const guess = column ? undefined : likelyColumn(key, header);
      if (guess) throw new InputError(`unknown column. Did you mean "${guess}"? If not, remove it.`, place);
      if (!column) warn(place, 'this column is no entity field, and is ignored.');
      return column;
    });
  }

  get mostRows(): number {
    return this.table.mostRows;
  }

  /** Visits the rows of entities that have not ended. `defaults` gives each the fields that its cells then override. */
  each(defaults: () => EntityFields, visit: (fields: EntityFields, line: number) => void): void {
    const stateIndex = this.table.header.findIndex((name) => headerKey(name) === 'state');
    let [rowCount, endedCount] = [0, 0];
    let hasOnlyNumberedIds = true;
    this.table.eachRow((cells, line) => {
      try {
        const isNamed = /\p{L}/u.test(cells[this.idIndex] ?? '');
        if (rowCount++ > 0) this.refuseSummary(cells, isNamed && hasOnlyNumberedIds);
        hasOnlyNumberedIds &&= /^\d+$/.test(cells[this.idIndex] ?? '');
        if (ENDED_STATE.test(cells[stateIndex] ?? '')) endedCount++;
        else visit(this.fieldsOf(cells, defaults()), line);
      } catch (error) {
        throw error instanceof InputError ? new InputError(error.problem, { line, ...error.place }) : error;
      }
    });
    if (endedCount === 0) return;
    const leftOut = `left out ${counted(endedCount, 'row')} whose state is removed or lost`;
    if (endedCount === rowCount)
      throw new InputError(`${leftOut}, and no entity remains. To start them again, delete the state column.`);
    this.warn({}, `${leftOut}.`);
  }

  /** Refuses a row of totals. In any language, it shows by a word where the rows above have numbers. */
  private refuseSummary(cells: readonly string[], hasOddId: boolean): void {
    const label = hasOddId
      ? cells[this.idIndex]
      : cells.find((cell, index) => !this.columns[index] && SUMMARY_LABEL.test(cell));
    if (label === undefined) return;
    throw new InputError(
      `${quoted(label)} looks like a row of totals. Remove the row, or rename it if it is an entity.`,
    );
  }

  private fieldsOf(cells: readonly string[], defaults: EntityFields): EntityFields {
    const vectors = { position: perAxis(() => 0), velocity: perAxis((axis) => (defaults.velocity ?? ZERO)[axis]) };
    const fields: Record<string, unknown> = { ...defaults, ...vectors };
    for (const [index, column] of this.columns.entries()) {
      if (!column || (cells[index] === '' && column.field !== 'position')) continue;
      const value = checked(column.schema, this.valueOf(cells[index], column), column.name);
      if (column.axis === undefined) fields[column.field] = value;
      else vectors[column.field as keyof typeof vectors][column.axis] = value as number;
    }
    return fields as EntityFields;
  }

  private valueOf(cell: string, { name, field }: CsvColumn): unknown {
    if (cell === '') return undefined;
    if (field === 'ignore') return cell;
    if (field === 'order') return cell.toUpperCase();
    if (FIELDS[field].schema === flagSchema && /^(true|false)$/i.test(cell)) return cell.toLowerCase() === 'true';
    try {
      return this.table.numberIn(cell) ?? ('stream' in FIELDS[field] ? cell : cell.toLowerCase());
    } catch (error) {
      throw error instanceof InputError && error.place.line === undefined ? error.under(name) : error;
    }
  }
}
