import { AXIS_NAMES } from '../../core/vector.js';
import type { Observation } from '../../formats/scenario/observed.js';

/** A quarter of the sizes of normal errors are within this many standard deviations. */
const LOWER_QUARTILE = 0.3186;
const FINEST_DECIMALS = 6;
const DIFFERENCE_SAMPLES = 4;
/** No coordinate is taken to be over this many times as noisy as the next. */
const MOST_AXIS_RATIO = 3;

type Sample = readonly [tick: number, value: number];

/**
 * The third divided difference of a parabola is 0, so that of four samples in free flight is only their noise. This scales
 * it to the noise of one sample.
 */
function thirdDifference(samples: readonly Sample[]): number {
  const weights = samples.map(([tick]) => 1 / samples.reduce((product, [other]) => product * (tick - other || 1), 1));
  const sum = samples.reduce((total, [, value], index) => total + weights[index] * (value - samples[0][1]), 0);
  return Math.abs(sum) / Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0));
}

/** The standard deviation that rounding to the decimals of these numbers adds. */
function roundingNoiseOf(values: readonly number[]): number {
  const hasAtMost = (decimals: number) => values.every((value) => Number(value.toFixed(decimals)) === value);
  let step = 1;
  for (let decimals = 0; decimals < FINEST_DECIMALS && !hasAtMost(decimals); decimals++) step /= 10;
  return step / Math.sqrt(12);
}

/** The standard deviation of one coordinate's noise, or undefined if it never moves for four samples. */
function deviationOf(samples: readonly Sample[]): number | undefined {
  // An entity that is at rest may be recorded exactly, however noisy its flight is.
  const sizes = samples
    .slice(DIFFERENCE_SAMPLES - 1)
    .map((_, index) => samples.slice(index, index + DIFFERENCE_SAMPLES))
    .filter((run) => run.some(([, value]) => value !== run[0][1]))
    .map(thirdDifference)
    .sort((a, b) => a - b);
  // Each bounce spoils a few differences, so only the smaller ones are trusted.
  return sizes.length === 0 ? undefined : sizes[sizes.length >> 2] / LOWER_QUARTILE;
}

/**
 * The root mean square distance of a sample from the truth, or null if there are too few to tell. The rows must be in
 * order, with one for each tick.
 */
export function noiseOf(rows: readonly Observation[]): number | null {
  const series = AXIS_NAMES.map((name) =>
    rows.flatMap((row): Sample[] => (row[name] === null ? [] : [[row.tick, row[name]]])),
  ).filter((samples) => samples.length >= DIFFERENCE_SAMPLES);
  if (series.length === 0) return null;
  const rounding = roundingNoiseOf(series.flat().map(([, value]) => value));
  const deviations = series.map(deviationOf);
  const known = deviations.filter((each) => each !== undefined).sort((a, b) => a - b);
  // Between sparse samples, bounces look like noise in one coordinate, and would excuse a wrong fit.
  const most = known.length === 3 ? MOST_AXIS_RATIO * known[1] : Infinity;
  const bounded = deviations.map((deviation = 0) => Math.max(rounding, Math.min(deviation, most)));
  return Math.sqrt(bounded.reduce((sum, deviation) => sum + deviation * deviation, 0));
}
