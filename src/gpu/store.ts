// One chunk's entities on the GPU. All that changes comes first, so that one copy brings it back: its columns, each
// entity's ticks awake, and the milestones. Of a fixed column in which all are alike, one value travels.

import { CHANGING_COLUMN_COUNT, Column, LAST_HASHED_COLUMN } from '../../assembly/contract/entity.js';
import { MilestoneWord } from '../../assembly/contract/milestone.js';
import { joined, WORD_BYTES } from '../core/arrays.js';
import { Setting } from './settings.js';

const columnsFrom = (first: Column, end: Column) =>
  Array.from({ length: end - first }, (_, index): Column => first + index);
export const CHANGING_COLUMNS = columnsFrom(Column.Notes, CHANGING_COLUMN_COUNT);
const FIXED_COLUMNS = [Column.Reports, ...columnsFrom(Column.Id + 1, LAST_HASHED_COLUMN + 1)];

const RESULT_WORDS = CHANGING_COLUMNS.length + 1 + MilestoneWord.Count;
export const LANE_BYTES = (RESULT_WORDS + FIXED_COLUMNS.length) * WORD_BYTES;

/** By lane. */
export interface Lanes {
  readonly count: number;
  column(column: Column): Int32Array;
  readonly milestones: Int32Array | undefined;
}

interface Results extends Lanes {
  awakeEntityTicks(): number;
}

function isAlike({ buffer, byteOffset, byteLength }: Int32Array): boolean {
  const shiftedBy = (bytes: number) => Buffer.from(buffer, byteOffset + bytes, byteLength - WORD_BYTES);
  return shiftedBy(0).equals(shiftedBy(WORD_BYTES));
}

/** A chunk's words, and in `settings` where everything is among them. */
export function pack(lanes: Lanes, settings: Int32Array): { words: Int32Array<ArrayBuffer>; resultWords: number } {
  const parts: Int32Array[] = [];
  let end = 0;
  const put = (words: Int32Array) => {
    parts.push(words);
    end += words.length;
    return end - words.length;
  };
  for (const column of CHANGING_COLUMNS) settings[Setting.ColumnStarts + column] = put(lanes.column(column));
  settings[Setting.AwakeTicks] = put(new Int32Array(lanes.count));
  settings[Setting.Milestones] = lanes.milestones ? put(lanes.milestones) : 0;
  settings[Setting.LaneCount] = lanes.count;
  const resultWords = end;
  for (const column of FIXED_COLUMNS) {
    const values = lanes.column(column);
    settings[Setting.ColumnStarts + column] = isAlike(values) ? ~put(values.subarray(0, 1)) : put(values);
  }
  return { words: joined(Int32Array, parts), resultWords };
}

export function resultsIn(words: Int32Array, count: number): Results {
  const rows = (first: number, length = 1) => words.subarray(first * count, (first + length) * count);
  return {
    count,
    column: (column) => rows(column - CHANGING_COLUMNS[0]),
    milestones: rows(CHANGING_COLUMNS.length + 1, MilestoneWord.Count),
    awakeEntityTicks() {
      const ticks = rows(CHANGING_COLUMNS.length);
      let sum = 0;
      for (let lane = 0; lane < count; lane++) sum += ticks[lane];
      return sum;
    },
  };
}
