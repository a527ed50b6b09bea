// The ranges under `vary`, as a unit cube in which a search or a fit moves.

import { InputError } from '../../core/errors.js';
import { MAX_SEARCHED_KEYS } from '../../core/limits.js';
import { toBlocks, toUnits } from '../../core/units.js';
import type { Axis } from '../../formats/scenario/sweep/axes.js';
import type { Variation } from '../../formats/scenario/sweep/variation.js';

/** A share from 0 to 1 for each varied key. */
export type Point = readonly number[];

export interface Dimension {
  readonly name: string;
  /** How many values it has. Each has an equal part of the way from 0 to 1. */
  readonly count: number;
  /** Whether its values are a list. Neighbours in a list need not be alike. */
  readonly isList: boolean;
  /** For a yaw, the share of its range that makes a full turn. */
  readonly turnShare?: number;
  valueAt(index: number): unknown;
}

function dimensionOf({ key, bounds, count, valueAt }: Axis): Dimension {
  if (!bounds) return { name: key.key, count, isList: true, valueAt };
  const [least, greatest] = key.isWhole ? bounds : bounds.map((end) => toUnits(end));
  const numberAt = (index: number) => (key.isWhole ? least + index : toBlocks(least + index));
  const valueCount = greatest - least + 1;
  const turnShare = key.field === 'yaw' ? toUnits(360) / valueCount : undefined;
  return { name: key.key, count: valueCount, isList: false, turnShare, valueAt: numberAt };
}

export const withinCube = (share: number) => Math.max(0, Math.min(share, 1));

export function indexAt({ count }: Dimension, share: number): number {
  return Math.min(Math.floor(share * count), count - 1);
}

export class Space {
  readonly dimensions: readonly Dimension[];

  constructor({ axes }: Variation) {
    const fail = (problem: string) => new InputError(problem, { field: ['sweep', 'vary'] });
    if (axes.length === 0) throw fail('is empty. Give a range to look in, such as pitch: { min: -80, max: 0 }.');
    if (axes.length > MAX_SEARCHED_KEYS) throw fail(`has over ${MAX_SEARCHED_KEYS} keys. Vary fewer at a time.`);
    this.dimensions = axes.map(dimensionOf);
  }

  /** How many different launches it has. */
  get size(): number {
    return this.dimensions.reduce((product, { count }) => product * count, 1);
  }

  /** How many combinations its lists have. */
  get choiceCount(): number {
    return this.dimensions.reduce((product, { isList, count }) => product * (isList ? count : 1), 1);
  }

  /** Numbers all its launches from 0 to `size`, as a sweep numbers its rows. */
  pointAt(index: number): Point {
    let stride = this.size;
    return this.dimensions.map(({ count }) => {
      stride /= count;
      return ((Math.floor(index / stride) % count) + 0.5) / count;
    });
  }

  /** It is the same for points that make the same launch. */
  nameOf(point: Point): string {
    return this.dimensions.map((dimension, axis) => indexAt(dimension, point[axis])).join();
  }

  valuesAt(point: Point): unknown[] {
    return this.dimensions.map((dimension, axis) => dimension.valueAt(indexAt(dimension, point[axis])));
  }

  /** Every combination of the values of some dimensions, with the others as in `point`. */
  combinations(point: Point, isChosen: (dimension: Dimension) => boolean): Point[] {
    let points = [point];
    for (const [axis, dimension] of this.dimensions.entries()) {
      if (!isChosen(dimension)) continue;
      const shares = Array.from({ length: dimension.count }, (_, index) => (index + 0.5) / dimension.count);
      points = points.flatMap((each) => shares.map((share) => each.with(axis, share)));
    }
    return points;
  }
}
