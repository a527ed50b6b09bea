// Tells the noise of a recording from the faults of a fit. Noise is new in every sample, while what a wrong fit leaves
// runs in a curve or repeats itself.

import { AXES, AXIS_NAMES, perAxis } from '../../core/vector.js';
import { distanceOf, type FittedSample, median, rootMeanSquare } from './samples.js';

/** Half of the sizes of normal errors are within this many standard deviations. */
const MEDIAN_DEVIATIONS = 0.6745;
const FINEST_DECIMALS = 6;
const DIFFERENCE_SAMPLES = 4;
/** Residuals are searched for a pattern that repeats after up to so many samples, if it would show this often. */
const LONGEST_PERIOD = 6;
const LEAST_PERIODS = 6;
/** Between samples that are more ticks apart than this, bounces that a fit has missed may look like noise. */
const CLOSE_TICKS = 2;
/** Among fewer samples than this, one that was mistyped may look like noise. */
const MANY_SAMPLES = 16;
/** So sparse or few samples may have only this much noise in blocks, or more if it is like that of the other coordinates and small beside the flight. */
const PLAUSIBLE_BLOCKS = 0.03;
const MOST_AXIS_RATIO = 4;
const MOST_SHARE_OF_EXTENT = 0.05;

interface Reading {
  readonly tick: number;
  readonly observed: number;
  readonly residual: number;
}

/** The third divided difference is 0 for a parabola, so it leaves only the noise. This scales it to that of one sample. */
function thirdDifference(run: readonly Reading[]): number {
  const weights = run.map(({ tick }) => 1 / run.reduce((product, other) => product * (tick - other.tick || 1), 1));
  const sum = run.reduce((total, { residual }, index) => total + weights[index] * residual, 0);
  return Math.abs(sum) / Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0));
}

/** The standard deviation that rounding to the decimals of these numbers adds. */
function roundingNoiseOf(values: readonly number[]): number {
  const hasAtMost = (decimals: number) => values.every((value) => Number(value.toFixed(decimals)) === value);
  let step = 1;
  for (let decimals = 0; decimals < FINEST_DECIMALS && !hasAtMost(decimals); decimals++) step /= 10;
  return step / Math.sqrt(12);
}

/** The standard deviation of one coordinate's noise, or undefined if it hardly ever changes. */
function deviationOf(all: readonly Reading[]): number | undefined {
  // An entity that is at rest may be recorded exactly, however noisy its flight is.
  const readings = all.filter(({ observed }, index) => observed !== all[index - 1]?.observed);
  if (readings.length < DIFFERENCE_SAMPLES) return undefined;
  const runs = readings.slice(DIFFERENCE_SAMPLES - 1).map((_, at) => readings.slice(at, at + DIFFERENCE_SAMPLES));
  let deviation = median(runs.map(thirdDifference)) / MEDIAN_DEVIATIONS;
  for (let period = 2; period <= Math.min(LONGEST_PERIOD, readings.length / LEAST_PERIODS); period++) {
    const changes = readings.slice(period).map(({ residual }, at) => residual - readings[at].residual);
    deviation = Math.min(deviation, rootMeanSquare(changes) / Math.SQRT2);
  }
  return deviation;
}

/** The root mean square distance of the samples from their middle. */
export function extentOf(samples: readonly FittedSample[]): number {
  const middle = perAxis((axis) => {
    const values = samples.flatMap((sample) => sample[AXIS_NAMES[axis]] ?? []);
    return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
  });
  return rootMeanSquare(samples.map((sample) => distanceOf(sample, middle)));
}

/** The root mean square distance of a sample from the truth, or null if there are too few to tell. They must be in order. */
export function noiseOf(all: readonly FittedSample[]): number | null {
  const samples = all.filter(({ tick }, index) => tick !== all[index - 1]?.tick);
  const series = AXES.map((axis) =>
    samples.flatMap(({ tick, fitted, [AXIS_NAMES[axis]]: observed }): Reading[] =>
      observed === null ? [] : [{ tick, observed, residual: observed - fitted[axis] }],
    ),
  ).filter((readings) => readings.length >= DIFFERENCE_SAMPLES);
  if (series.length === 0) return null;
  const rounding = roundingNoiseOf(series.flat().map(({ observed }) => observed));
  const deviations = series.map(deviationOf);
  const quietest = Math.min(...deviations.filter((each) => each !== undefined));
  const mostIfDoubtful = Math.max(
    PLAUSIBLE_BLOCKS,
    Math.min(MOST_AXIS_RATIO * quietest, MOST_SHARE_OF_EXTENT * extentOf(samples)),
  );
  const bounded = series.map((readings, index) => {
    const isSparse = median(readings.slice(1).map(({ tick }, at) => tick - readings[at].tick)) > CLOSE_TICKS;
    const most = isSparse || readings.length < MANY_SAMPLES ? mostIfDoubtful : Infinity;
    return Math.max(rounding, Math.min(deviations[index] ?? 0, most));
  });
  return Math.sqrt(bounded.reduce((sum, deviation) => sum + deviation * deviation, 0));
}
