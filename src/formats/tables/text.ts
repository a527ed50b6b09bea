// CSV and JSON Lines. Digits go straight from integers to bytes, so coordinates are exact and a row costs no strings.

import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { UNIT_DECIMALS } from '../../core/units.js';
import { type ByteSink, NULL_CELL, type TableColumn, type TableEncoder } from './table.js';

const BUFFER_BYTES = 1 << 20;
const LONGEST_NUMBER_BYTES = 16;
const [ZERO, MINUS, POINT] = [...'0-.'].map((character) => character.charCodeAt(0));

interface Dialect {
  header(names: readonly string[]): string;
  before(name: string, index: number): string;
  label(text: string): string;
  readonly nullCell: string;
  readonly rowEnd: string;
}

/** A spreadsheet would run a cell that starts like a formula. */
function csvText(text: string): string {
  const inert = /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /[",\n\r]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export const CSV: Dialect = {
  header: (names) => `${names.map(csvText).join(',')}\n`,
  before: (_, index) => (index === 0 ? '' : ','),
  label: csvText,
  nullCell: '',
  rowEnd: '\n',
};

export const JSON_LINES: Dialect = {
  header: () => '',
  before: (name, index) => `${index === 0 ? '{' : ','}${JSON.stringify(name)}:`,
  label: (text) => JSON.stringify(text),
  nullCell: 'null',
  rowEnd: '}\n',
};

/** Each of these writes at `at`, and returns where it ended. */
function putBytes(buffer: Uint8Array, at: number, bytes: Uint8Array): number {
  for (let index = 0; index < bytes.length; index++) buffer[at + index] = bytes[index];
  return at + bytes.length;
}

function putDigits(buffer: Uint8Array, at: number, value: number, leastDigits: number): number {
  let digits = 1;
  for (let power = 10; power <= value || digits < leastDigits; power *= 10) digits++;
  for (let place = at + digits - 1, left = value >>> 0; place >= at; place--, left = (left / 10) | 0)
    buffer[place] = ZERO + (left % 10);
  return at + digits;
}

function putNumber(buffer: Uint8Array, start: number, value: number, isUnits: boolean): number {
  let at = start;
  if (value < 0) buffer[at++] = MINUS;
  const size = Math.abs(value);
  if (!isUnits) return putDigits(buffer, at, size >>> 0, 1);
  const whole = (size / UNITS_PER_BLOCK) | 0;
  at = putDigits(buffer, at, whole, 1);
  buffer[at++] = POINT;
  return putDigits(buffer, at, (size - whole * UNITS_PER_BLOCK) | 0, UNIT_DECIMALS);
}

export function textEncoder(dialect: Dialect, columns: readonly TableColumn[], sink: ByteSink): TableEncoder {
  const encode = (text: string) => new TextEncoder().encode(text);
  const [nullCell, rowEnd] = [encode(dialect.nullCell), encode(dialect.rowEnd)];
  const wordsOf = (column: TableColumn) => {
    if (column.kind === 'flag') return ['false', 'true'];
    return column.kind === 'label' ? column.labels.map(dialect.label) : undefined;
  };
  const cells = columns.map((column, index) => ({
    before: encode(dialect.before(column.name, index)),
    labels: wordsOf(column)?.map(encode),
    isUnits: column.kind === 'blocks',
    offset: column.kind === 'blocks' ? column.originBlocks * UNITS_PER_BLOCK : 0,
  }));
  const longestRow = cells.reduce(
    (sum, { before, labels = [] }) =>
      sum + before.length + labels.reduce((most, { length }) => Math.max(most, length), LONGEST_NUMBER_BYTES),
    rowEnd.length,
  );
  const buffer = new Uint8Array(BUFFER_BYTES + longestRow);
  sink(encode(dialect.header(columns.map(({ name }) => name))));
  return {
    write(rows) {
      let at = 0;
      for (let next = 0; next < rows.length; ) {
        for (const { before, labels, isUnits, offset } of cells) {
          const value = rows[next++];
          at = putBytes(buffer, at, before);
          if (value === NULL_CELL) at = putBytes(buffer, at, nullCell);
          else at = labels ? putBytes(buffer, at, labels[value | 0]) : putNumber(buffer, at, value + offset, isUnits);
        }
        at = putBytes(buffer, at, rowEnd);
        if (at < BUFFER_BYTES && next < rows.length) continue;
        sink(buffer.subarray(0, at));
        at = 0;
      }
    },
    finish() {},
  };
}
