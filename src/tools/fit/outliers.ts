// Finds samples that were mistyped. They are few, and lie far from a path that is near the samples around them.

import { type FittedSample, median, rmseOf } from './samples.js';

/** At most one in so many samples is an outlier. */
const SAMPLES_PER_OUTLIER = 6;
/** An outlier is this many times as far from the path as the rmse of the others, and at least so many blocks. */
const LEAST_RMSES = 6;
const LEAST_BLOCKS = 0.02;
/** It is also this many times as far as is usual among so many samples before it, and among so many after it. */
const LEAST_NEIGHBOUR_RATIO = 2;
const NEIGHBOURS = 5;

/**
 * Gives the indices of the outliers, in order. A path that does not fit may have been bent toward an outlier, so then
 * the farthest sample need only stand out among its neighbours.
 */
export function outliersIn(samples: readonly FittedSample[], fits: boolean): number[] {
  const distances = samples.map(({ distance }) => distance);
  const ranked = [...distances.keys()].sort((a, b) => distances[b] - distances[a]);
  const farthest = ranked.splice(0, Math.floor(samples.length / SAMPLES_PER_OUTLIER));
  const leastBlocks = LEAST_RMSES * rmseOf(ranked.map((index) => samples[index]));
  const standsOut = (index: number) =>
    [distances.slice(Math.max(0, index - NEIGHBOURS), index), distances.slice(index + 1, index + 1 + NEIGHBOURS)].every(
      (side) => side.length === 0 || distances[index] > LEAST_NEIGHBOUR_RATIO * median(side),
    );
  return farthest
    .filter((index, rank) => distances[index] > leastBlocks || (rank === 0 && !fits))
    .filter((index) => distances[index] > LEAST_BLOCKS && standsOut(index))
    .sort((a, b) => a - b);
}
