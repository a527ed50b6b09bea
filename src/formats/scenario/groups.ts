// Turns the entries of `entities` into groups.

import type { Contact } from '../../../assembly/abi/entity.js';
import { type ErrorPlace, InputError } from '../../core/errors.js';
import { vectorToBlocks } from '../../core/units.js';
import { AXES, perAxis, type Vector } from '../../core/vector.js';
import { type Body, bodyOf, presetOf, vectorIn, warnOfRounding } from '../../engine/entities/body.js';
import { COLUMN_NAMES, type ColumnName, type ColumnVector, POSITION, VELOCITY } from '../../engine/entities/columns.js';
import type { EntityGroup } from '../../engine/entities/groups.js';
import {
  atEnd,
  fieldDrawer,
  isRange,
  type Range,
  type RangedFields,
  rangedNames,
} from '../../engine/entities/ranges.js';
import { unknownSensor } from '../../engine/entities/sensor-names.js';
import { EntityRows } from './entity-rows.js';

export interface GroupContext {
  readonly firstId: number;
  readonly seed: number;
  readonly game: string;
  readonly sensorNames: ReadonlySet<string>;
  warn(place: ErrorPlace, warning: string): void;
}

export function checkIgnored(
  { ignore }: { readonly ignore?: string },
  { sensorNames }: Pick<GroupContext, 'sensorNames'>,
): void {
  if (ignore !== undefined && !sensorNames.has(ignore)) throw unknownSensor(ignore, sensorNames, 'ignore');
}

/** Checks what can be checked before any entity is drawn, and returns the bodies at the ranges' two ends. */
function extremesOf(fields: RangedFields, { game, warn }: GroupContext): Range<Body> {
  const [least, greatest] = [atEnd(fields, 'min'), atEnd(fields, 'max')];
  warnOfRounding(least, (field, warning) => warn({ field: [field] }, warning));
  const min = bodyOf(least, game);
  return { min, max: rangedNames(fields).length === 0 ? min : bodyOf(greatest, game) };
}

export function countedGroup(fields: RangedFields, count: number, context: GroupContext): EntityGroup {
  if (!fields.position) {
    throw new InputError('is missing. Add one, such as position: [0, 10, 0], or a CSV file.', { field: ['position'] });
  }
  const { min, max } = extremesOf(fields, context);
  const rangeIn = (vector: ColumnVector) => ({ min: vectorIn(min, vector), max: vectorIn(max, vector) });
  const drawsOthers = rangedNames(fields).some((name) => name !== 'position' && name !== 'velocity');
  // Thrust follows the velocity, so then acceleration varies too.
  const needsOwnBodies =
    drawsOthers || (isRange(fields.velocity) && presetOf(fields, context.game).thrust !== undefined);
  return {
    firstId: context.firstId,
    count,
    body: min,
    ...(isRange(fields.position) && { position: rangeIn(POSITION) }),
    ...(needsOwnBodies ? { fields } : isRange(fields.velocity) && { velocity: rangeIn(VELOCITY) }),
  };
}

/** Positions are absolute until the origin is known, so they may need more than 32 bits. */
function sharedColumn(column: ColumnName, length: number): Int32Array | Float64Array {
  const Type = AXES.some((axis) => column === POSITION[axis]) ? Float64Array : Int32Array;
  // A page has no threads, and without special headers no shared memory.
  const Memory = globalThis.SharedArrayBuffer ?? ArrayBuffer;
  return new Type(new Memory(length * Type.BYTES_PER_ELEMENT) as ArrayBufferLike as ArrayBuffer);
}

/** `checkRow` may refuse a row's body. Errors and warnings about rows name `file`. */
export function csvGroup(
  fields: RangedFields,
  file: string,
  text: string,
  context: GroupContext,
  checkRow: (body: Body) => void,
): EntityGroup {
  const { firstId, seed, game } = context;
  const warn = (place: ErrorPlace, warning: string) => context.warn({ file, ...place }, warning);
  const columns = new Map<ColumnName, Int32Array | Float64Array>();
  const warned = new Set<string>();
  let first: Body | undefined;
  let count = 0;
  warnOfRounding(atEnd(fields, 'min'), (field, warning) => {
    warned.add(field);
    context.warn({ field: [field] }, warning);
  });
  try {
    const rows = new EntityRows(text, warn);
    const { mostRows } = rows;
    const draw = fieldDrawer(fields, seed);
    rows.each(
      () => draw(firstId + count),
      (row, line) => {
        const body = bodyOf(row, game);
        checkIgnored(row, context);
        checkRow(body);
        warnOfRounding(row, (field, warning) => {
          if (!warned.has(field)) warn({ line, field: [field] }, warning);
          warned.add(field);
        });
        first ??= body;
        for (const column of COLUMN_NAMES) {
          if (body[column] === first[column] || columns.has(column)) continue;
          columns.set(column, sharedColumn(column, mostRows).fill(first[column]));
        }
        for (const [column, values] of columns) values[count] = body[column];
        count++;
      },
    );
    if (!first) throw new InputError('there are no rows under the header. Add one for each entity.');
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problem, { file, ...error.place }) : error;
  }
  for (const [column, values] of columns) columns.set(column, values.subarray(0, count));
  return { firstId, count, body: first, columns };
}

/** The least and greatest position in a group, in blocks. With a `contact`, only the entities of that rule count. */
export function cornersOf({ body, position, columns, count }: EntityGroup, contact?: Contact): Vector[] {
  const contacts = columns?.get('contact');
  const counts = (row: number) => contact === undefined || (contacts?.[row] ?? body.contact) === contact;
  const firstRow = contacts ? contacts.findIndex((_, row) => counts(row)) : 0;
  if (firstRow < 0 || !counts(firstRow)) return [];
  const end = (pick: (a: number, b: number) => number) =>
    perAxis((axis) => {
      const values = columns?.get(POSITION[axis]);
      let found = values?.[firstRow] ?? body[POSITION[axis]];
      for (let row = firstRow; values && row < count; row++) if (counts(row)) found = pick(found, values[row]);
      return found;
    });
  return [vectorToBlocks(position?.min ?? end(Math.min)), vectorToBlocks(position?.max ?? end(Math.max))];
}
