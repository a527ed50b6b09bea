// Observed positions beside a fitted path.

import { AXES, AXIS_NAMES, type Vector } from '../../core/vector.js';
import type { Observation } from '../../formats/scenario/observed.js';

export interface FittedSample extends Observation {
  /** Where the fit has the entity. */
  readonly fitted: Vector;
  /** In blocks, over the coordinates that were observed. */
  readonly distance: number;
}

export const rootMeanSquare = (values: readonly number[]) =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function distanceOf(row: Observation, place: Vector): number {
  const gaps = AXES.map((axis) => (row[AXIS_NAMES[axis]] ?? place[axis]) - place[axis]);
  return Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0));
}

/** `path` has a position for every tick. */
export function samplesOf(rows: readonly Observation[], path: readonly Vector[]): FittedSample[] {
  return rows.map((row) => ({ ...row, fitted: path[row.tick], distance: distanceOf(row, path[row.tick]) }));
}

export const rmseOf = (samples: readonly FittedSample[]) => rootMeanSquare(samples.map(({ distance }) => distance));
