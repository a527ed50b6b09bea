// A histogram of whole numbers whose range is not known beforehand. Its bins widen tenfold whenever they span too many,
// so their edges stay round, and the order of the values does not matter.

import { STATE_NAMES } from '../../../engine/entities/codes.js';
import type { Bar } from './report-data.js';

const MOST_BINS = 1000;
const MOST_BARS = 60;
/** The last of these is enough for MOST_BINS. */
const BINS_PER_BAR = [1, 2, 5, 10, 20];

/** For each bin's number, a count for each of STATE_NAMES. */
type Bins = Map<number, number[]>;

function countsIn(bins: Bins, bin: number): number[] {
  const counts = bins.get(bin);
  return (
    counts ??
    (bins
      .set(
        bin,
        STATE_NAMES.map(() => 0),
      )
      .get(bin) as number[])
  );
}

function widened(bins: Bins, factor: number): Bins {
  const wider: Bins = new Map();
  for (const [bin, counts] of bins)
    for (const [state, count] of counts.entries()) countsIn(wider, Math.floor(bin / factor))[state] += count;
  return wider;
}

export class Histogram {
  private bins: Bins = new Map();
  private width = 1;
  private least = Infinity;
  private greatest = -Infinity;

  add(value: number, state: number): void {
    this.least = Math.min(this.least, value);
    this.greatest = Math.max(this.greatest, value);
    for (; this.greatest - this.least > MOST_BINS * this.width; this.width *= 10) this.bins = widened(this.bins, 10);
    countsIn(this.bins, Math.floor(value / this.width))[state]++;
  }

  /** `scale` turns an edge into the unit that is shown. */
  bars(scale: (edge: number) => number = (edge) => edge): Bar[] {
    const factor = BINS_PER_BAR.find((bins) => this.greatest - this.least <= MOST_BARS * bins * this.width) as number;
    const edgeOf = (bar: number) => scale(bar * factor * this.width);
    return [...widened(this.bins, factor)]
      .sort(([a], [b]) => a - b)
      .flatMap(([bar, counts]) =>
        STATE_NAMES.map((state, index) => ({ from: edgeOf(bar), to: edgeOf(bar + 1), state, count: counts[index] })),
      )
      .filter(({ count }) => count > 0);
  }
}
