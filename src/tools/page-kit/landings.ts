// Where entities end, seen from above, in squares that double in size whenever there are too many. It keeps only counts
// and extremes, which are exact, so the order of the entities does not matter.

import { toBlocks } from '../../core/units.js';
import type { Vector } from '../../core/vector.js';
import { packed } from './html.js';
import type { Landings } from './landing-data.js';

const MOST_SQUARES = 6000;
/** About 0.01 blocks. */
const FIRST_SIDE_UNITS = 1024;

interface Square {
  lowX: number;
  highX: number;
  lowZ: number;
  highZ: number;
  all: number;
  marked: number;
}

export class LandingBins {
  private sideUnits = FIRST_SIDE_UNITS;
  private squares = new Map<number | string, Square>();

  constructor(private readonly origin: Vector) {}

  /** The place is in units from the origin. */
  add(x: number, z: number, isMarked: boolean): void {
    this.put({ lowX: x, highX: x, lowZ: z, highZ: z, all: 1, marked: Number(isMarked) });
    while (this.squares.size > MOST_SQUARES) {
      const finer = this.squares.values();
      this.squares = new Map();
      this.sideUnits *= 2;
      for (const square of finer) this.put(square);
    }
  }

  /** A square's place is the middle of the entities in it. */
  landings(): Landings {
    const middleOf = (low: number, high: number, axis: number) =>
      toBlocks(Math.round((low + high) / 2), this.origin[axis]);
    const words = [...this.squares.values()]
      .sort((a, b) => a.lowX - b.lowX || a.lowZ - b.lowZ)
      .flatMap(({ lowX, highX, lowZ, highZ, all, marked }) => [
        middleOf(lowX, highX, 0),
        middleOf(lowZ, highZ, 2),
        all,
        marked,
      ]);
    return { side: toBlocks(this.sideUnits), squares: packed(Float64Array.from(words)) };
  }

  private put(part: Square): void {
    const column = Math.floor(part.lowX / this.sideUnits);
    const row = Math.floor(part.lowZ / this.sideUnits);
    // A number is the quicker key, but it cannot tell small squares apart far from the origin.
    const key = Math.abs(column) + Math.abs(row) < 2 ** 25 ? column * 2 ** 26 + row : `${column} ${row}`;
    const square = this.squares.get(key);
    if (!square) {
      this.squares.set(key, part);
      return;
    }
    square.lowX = Math.min(square.lowX, part.lowX);
    square.highX = Math.max(square.highX, part.highX);
    square.lowZ = Math.min(square.lowZ, part.lowZ);
    square.highZ = Math.max(square.highZ, part.highZ);
    square.all += part.all;
    square.marked += part.marked;
  }
}
