import { AXIS_NAMES } from '../../core/vector.js';
import type { Observation } from '../../formats/scenario/observed.js';

/** A quarter of the sizes of normal errors are within this many standard deviations. */
const LOWER_QUARTILE = 0.3186;
const FINEST_DECIMALS = 6;

/**
 * The third divided difference of a parabola is 0, so that of four samples in free flight is only their noise. This scales
 * it to the noise of one sample.
 */
function thirdDifference(samples: readonly (readonly [tick: number, value: number])[]): number {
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

/** The root mean square distance of a sample from the truth. The rows must be in order, with one for each tick. */
export function noiseOf(rows: readonly Observation[]): number {
  const rounding = roundingNoiseOf(rows.flatMap((row) => AXIS_NAMES.flatMap((name) => row[name] ?? [])));
  const variances = AXIS_NAMES.map((name) => {
    const samples = rows.flatMap((row) => (row[name] === null ? [] : [[row.tick, row[name]] as const]));
    const sizes = samples.slice(3).map((_, index) => thirdDifference(samples.slice(index, index + 4)));
    // Each bounce spoils a few differences, so only the smaller ones are trusted.
    const deviation = (sizes.sort((a, b) => a - b)[sizes.length >> 2] ?? 0) / LOWER_QUARTILE;
    return samples.length === 0 ? 0 : Math.max(deviation * deviation, rounding * rounding);
  });
  return Math.sqrt(variances[0] + variances[1] + variances[2]);
}
