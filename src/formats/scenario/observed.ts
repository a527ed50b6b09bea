// Positions that were observed in a game, for `fit`.

import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { readLimited } from '../../core/files/read.js';
import { MAX_COORDINATE_BLOCKS, MAX_OBSERVED_BYTES, MAX_OBSERVED_ROWS } from '../../core/limits.js';
import { checked, integerIn, numberIn } from '../../core/schema.js';
import { decodeText } from '../../core/text.js';
import { AXIS_NAMES } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { CsvTable, headerKey } from './csv.js';

/** Where the entity was after `tick` ticks. Null is a coordinate that was not seen. */
export interface Observation {
  readonly tick: number;
  readonly x: number | null;
  readonly y: number | null;
  readonly z: number | null;
}

const COLUMNS = ['tick', ...AXIS_NAMES] as const;

/** How spreadsheets and programs write a missing value. */
const GAP = /^(|-|\?|#?n\/?a|nan|null|none)$/i;

const coordinate = numberIn(-MAX_COORDINATE_BLOCKS, MAX_COORDINATE_BLOCKS, 'blocks').nullable();
export const observationSchema = z.object({
  tick: integerIn(0, Number.MAX_SAFE_INTEGER, 'Use a whole number of ticks, from 0. A second has 20.'),
  x: coordinate,
  y: coordinate,
  z: coordinate,
});

function observationsIn(text: string): Observation[] {
  const table = new CsvTable(text, COLUMNS);
  const keys = table.header.map(headerKey);
  const twice = COLUMNS.find((name) => keys.indexOf(name) !== keys.lastIndexOf(name));
  if (twice) throw new InputError(`two columns are named ${twice}. Keep one of them.`, { line: table.headerLine });
  // A trace of `run` has a row for each entity in each tick.
  const idAt = keys.indexOf('id');
  const ids = new Set<string>();
  const ticks = new Set<number>();
  const rows: Observation[] = [];
  table.eachRow((cells, line) => {
    try {
      const values = COLUMNS.map((name) => {
        const cell = cells[keys.indexOf(name)];
        // The game's `data get` ends a double with a d.
        return [name, GAP.test(cell) ? null : (table.numberIn(cell.replace(/(?<=\d)d$/, '')) ?? cell)];
      });
      const row = checked(observationSchema, Object.fromEntries(values));
      if (idAt >= 0 && ids.add(cells[idAt]).size > 1 && ticks.has(row.tick))
        throw new InputError('the file has more than one entity. Keep the rows of one id.');
      ticks.add(row.tick);
      if (rows.push(row) > MAX_OBSERVED_ROWS)
        throw new InputError(`there are over ${grouped(MAX_OBSERVED_ROWS)} rows. Keep those of one flight.`);
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.problem, { line, ...error.place }) : error;
    }
  });
  return rows;
}

/** Reads a CSV file with the columns tick, x, y and z. It may have others too. */
export async function loadObservations(file: string): Promise<Observation[]> {
  const text = decodeText(await readLimited(file, MAX_OBSERVED_BYTES), file);
  try {
    return observationsIn(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.problem, { file, ...error.place }) : error;
  }
}
