// Where rows end, seen from above, in squares that double in size whenever there are too many.

import type { SweepColumns } from '../../batch/sweep/columns.js';
import { toBlocks } from '../../core/units.js';
import type { Vector } from '../../core/vector.js';
import { LandingWord } from '../sweep/report/report-data.js';

const MOST_SQUARES = 6000;
/** A square starts at 2 to this many units, which is about 0.01 blocks. */
const FIRST_SHIFT = 10;

export class LandingBins {
  private shift = FIRST_SHIFT;
  /** The sums of x and z, in units, and the counts. */
  private squares = new Map<number | string, number[]>();

  constructor(
    private readonly columns: SweepColumns,
    private readonly origin: Vector,
  ) {}

  get sideBlocks(): number {
    return toBlocks(2 ** this.shift);
  }

  add(rows: Float64Array): void {
    const { width } = this.columns;
    const [x, z, hit] = ['x', 'z', 'hit'].map((name) => this.columns.indexOf(name));
    for (let at = 0; at < rows.length; at += width)
      this.put(rows[at + x], rows[at + z], 1, hit < 0 ? 0 : rows[at + hit]);
    while (this.squares.size > MOST_SQUARES) {
      const finer = this.squares.values();
      this.squares = new Map();
      this.shift++;
      for (const [sumX, sumZ, count, hits] of finer) this.put(sumX / count, sumZ / count, count, hits);
    }
  }

  /** `LandingWord`s, with the mean place of each square's rows. */
  words(): Float64Array {
    const meanOf = (sum: number, count: number, axis: number) => toBlocks(Math.round(sum / count), this.origin[axis]);
    const wordsOf = ([x, z, count, hits]: number[]) => [meanOf(x, count, 0), meanOf(z, count, 2), count, hits];
    return Float64Array.from([...this.squares.values()].flatMap(wordsOf));
  }

  private put(x: number, z: number, count: number, hits: number): void {
    const side = 2 ** this.shift;
    const [column, row] = [Math.floor(x / side), Math.floor(z / side)];
    // A number is the quicker key, but it cannot tell small squares apart far from the origin.
    const key = Math.abs(column) + Math.abs(row) < 2 ** 25 ? column * 2 ** 26 + row : `${column} ${row}`;
    const square = this.squares.get(key) ?? [0, 0, 0, 0];
    if (square[LandingWord.Rows] === 0) this.squares.set(key, square);
    square[LandingWord.X] += x * count;
    square[LandingWord.Z] += z * count;
    square[LandingWord.Rows] += count;
    square[LandingWord.Hits] += hits;
  }
}
