// Where rows end, seen from above, in squares that double in size whenever there are too many.

import type { SweepColumns } from '../../../batch/sweep/columns.js';
import { toBlocks } from '../../../core/units.js';
import type { Vector } from '../../../core/vector.js';
import { LandingWord } from './report-data.js';

const MOST_SQUARES = 6000;
/** A square starts at 2 to this many units, which is about 0.01 blocks. */
const FIRST_SHIFT = 10;

export class LandingBins {
  private shift = FIRST_SHIFT;
  /** The sums of x and z, in units, and the counts. */
  private squares = new Map<number, number[]>();

  constructor(
    private readonly columns: SweepColumns,
    private readonly origin: Vector,
  ) {}

  get sideBlocks(): number {
    return toBlocks(2 ** this.shift);
  }

  add(rows: Int32Array): void {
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
    const words = new Float64Array(this.squares.size * LandingWord.Count);
    for (const [index, [sumX, sumZ, count, hits]] of [...this.squares.values()].entries())
      words.set(
        [
          toBlocks(Math.round(sumX / count), this.origin[0]),
          toBlocks(Math.round(sumZ / count), this.origin[2]),
          count,
          hits,
        ],
        index * LandingWord.Count,
      );
    return words;
  }

  private put(x: number, z: number, count: number, hits: number): void {
    const key = (x >> this.shift) * 2 ** (32 - FIRST_SHIFT) + (z >> this.shift);
    const square = this.squares.get(key) ?? [0, 0, 0, 0];
    if (square[LandingWord.Rows] === 0) this.squares.set(key, square);
    square[LandingWord.X] += x * count;
    square[LandingWord.Z] += z * count;
    square[LandingWord.Rows] += count;
    square[LandingWord.Hits] += hits;
  }
}
