// Lays out results as text for people to read.

import { grouped } from '../core/words.js';

/** Sets columns two spaces apart. The first `leftColumns` align left, and the rest align right, as numbers do. */
export function table(rows: readonly (readonly string[])[], leftColumns = 0): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => (row[column] ?? '').length)));
  const pad = (cell: string, column: number) =>
    column < leftColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}

/** Formats a number with at most `decimals` places, and without trailing zeros. */
export function decimal(value: number, decimals = 5): string {
  return String(Number(value.toFixed(decimals)) + 0);
}

export function seconds(value: number): string {
  return value < 1 ? `${decimal(value * 1000, value < 0.01 ? 1 : 0)} ms` : `${value.toFixed(2)} s`;
}

export function rate(perSecond: number): string {
  return perSecond < 1e6
    ? grouped(Math.round(perSecond))
    : `${grouped(Number((perSecond / 1e6).toPrecision(3)))} million`;
}

/** Prints a command's result: as JSON, or as the lines that `describe` makes of it. */
export function report<Result>(
  result: Result,
  json: boolean | undefined,
  describe: (result: Result) => string[],
): void {
  process.stdout.write(`${json ? JSON.stringify(result) : describe(result).join('\n')}\n`);
}
