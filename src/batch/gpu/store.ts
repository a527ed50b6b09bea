// One chunk's entities on the GPU. All that changes comes first, so that one copy brings it back: its columns, each
// entity's ticks awake, and the milestones. Of a fixed column in which all are alike, one value travels.

import { MilestoneWord } from '../../../assembly/abi/milestone.js';
import { joined, WORD_BYTES } from '../../core/arrays.js';
import { ARRIVAL, COLUMN_NAMES, COLUMNS, type ColumnName } from '../../engine/entities/columns.js';
import { Setting } from './settings.js';

const SAVED_COLUMNS = COLUMN_NAMES.filter((name) => COLUMNS[name].range);
/** The shader writes a pearl's arrival and ends a time of ignoring, and the dispatcher reads when a delay ends. */
const COLD_RESULTS: readonly ColumnName[] = [
  ...ARRIVAL,
  'arrivalAnchor',
  'ignoredLow',
  'ignoredHigh',
  'ignoringAges',
  'birthTick',
];
const changes = (name: ColumnName) =>
  COLUMNS[name].kind === 'derived' || COLUMNS[name].kind === 'state' || COLD_RESULTS.includes(name);
export const CHANGING_COLUMNS = SAVED_COLUMNS.filter(changes);
const FIXED_COLUMNS = SAVED_COLUMNS.filter((name) => !changes(name) && name !== 'id');
const startOf = (name: ColumnName) => Setting.ColumnStarts + COLUMN_NAMES.indexOf(name);

const RESULT_WORDS = CHANGING_COLUMNS.length + 1 + MilestoneWord.Count;
export const LANE_BYTES = (RESULT_WORDS + FIXED_COLUMNS.length) * WORD_BYTES;

/** By lane. */
export interface Lanes {
  readonly count: number;
  column(column: ColumnName): Int32Array;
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
  for (const column of CHANGING_COLUMNS) settings[startOf(column)] = put(lanes.column(column));
  settings[Setting.AwakeTicks] = put(new Int32Array(lanes.count));
  settings[Setting.Milestones] = lanes.milestones ? put(lanes.milestones) : 0;
  settings[Setting.LaneCount] = lanes.count;
  const resultWords = end;
  for (const column of FIXED_COLUMNS) {
    const values = lanes.column(column);
    settings[startOf(column)] = isAlike(values) ? ~put(values.subarray(0, 1)) : put(values);
  }
  return { words: joined(Int32Array, parts), resultWords };
}

export function resultsIn(words: Int32Array, count: number): Results {
  const rows = (first: number, length = 1) => words.subarray(first * count, (first + length) * count);
  return {
    count,
    column: (column) => rows(CHANGING_COLUMNS.indexOf(column)),
    milestones: rows(CHANGING_COLUMNS.length + 1, MilestoneWord.Count),
    awakeEntityTicks() {
      const ticks = rows(CHANGING_COLUMNS.length);
      let sum = 0;
      for (let lane = 0; lane < count; lane++) sum += ticks[lane];
      return sum;
    },
  };
}
