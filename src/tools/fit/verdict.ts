// Judges a fit, and words what the user should know about it.

import type * as z from 'zod';
import { AXES, AXIS_NAMES, perAxis, type Vector } from '../../core/vector.js';
import { oneOf } from '../../core/words.js';
import type { Observation } from '../../formats/scenario/observed.js';
import type { Axis } from '../../formats/scenario/sweep/axes.js';

/** A fit is good if its rmse is within this many times the noise, or this many blocks. */
const GOOD_NOISES = 3;
const GOOD_BLOCKS = 0.01;
/** It is good within this many blocks if there are too few samples to tell the noise. */
const GOOD_BLOCKS_OF_FEW = 0.05;
/** It is never good beyond this share of how far the samples lie from their middle, however noisy they are. */
const GOOD_SHARE_OF_EXTENT = 0.25;

export interface FittedSample extends Observation {
  /** Where the fit has the entity. */
  readonly fitted: Vector;
  /** In blocks, over the coordinates that were observed. */
  readonly distance: number;
}

export interface Verdict {
  /** The value of each varied key. */
  readonly best: Readonly<Record<string, unknown>>;
  /** The root mean square, and the greatest, of the distances between the observed positions and the fitted ones. */
  readonly rmse: number;
  readonly worst: number;
  /** The varied keys that could be quite different, and fit as well. */
  readonly undetermined: readonly string[];
  /** For each undetermined key that has a list, its other values that fit as well. */
  readonly alternatives: Readonly<Record<string, readonly unknown[]>>;
  /** Whether the rmse is about what the noise explains. */
  readonly fits: boolean;
  /** How far a sample seems to be from the truth, in blocks, by how much they scatter. Null with under four samples. */
  readonly noise: number | null;
  readonly samples: readonly FittedSample[];
}

export const labelOf = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

export const rootMeanSquare = (values: readonly number[]) =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0) / values.length);

export function distanceOf(row: Observation, place: Vector): number {
  const gaps = AXES.map((axis) => (row[AXIS_NAMES[axis]] ?? place[axis]) - place[axis]);
  return Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0));
}

/** The greatest rmse that counts as a fit. */
export function goodRmseOf(rows: readonly Observation[], noise: number | null): number {
  if (noise === null) return GOOD_BLOCKS_OF_FEW;
  const middle = perAxis((axis) => {
    const values = rows.flatMap((row) => row[AXIS_NAMES[axis]] ?? []);
    return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
  });
  const extent = rootMeanSquare(rows.map((row) => distanceOf(row, middle)));
  return Math.max(GOOD_BLOCKS, Math.min(GOOD_NOISES * noise, GOOD_SHARE_OF_EXTENT * extent));
}

function describeMisfit({ rmse, noise, samples, worst }: Verdict): string {
  const { tick } = samples.find(({ distance }) => distance === worst) as FittedSample;
  const short = (blocks: number) => Number(blocks.toPrecision(3));
  const problem = `Nothing within the ranges fits: the best is ${short(rmse)} blocks off, and most at tick ${tick}`;
  const ofNoise = noise === null ? '' : `, while the noise seems to be ${short(noise)}`;
  return `${problem}${ofNoise}. Check that sample, the start, the terrain and the ticks, or vary more fields.`;
}

function describeUndetermined({ undetermined, alternatives }: Verdict): string[] {
  if (undetermined.length === 0) return [];
  return [
    `The data do not determine ${undetermined.join(', ')}: other values fit as well. Observe more, or give fixed values.`,
    ...Object.entries(alternatives).map(([key, values]) => `${key} could also be ${oneOf(values.map(labelOf))}.`),
  ];
}

export function verdictWarnings(verdict: Verdict, axes: readonly Axis[]): string[] {
  const isAtEnd = ({ key: { key, schema }, bounds }: Axis) => {
    const value = verdict.best[key] as number;
    // No range can go beyond what the field itself allows, and 0 is a natural end.
    const limits = [(schema as z.ZodNumber).minValue, (schema as z.ZodNumber).maxValue, 0];
    const isInformative = bounds?.[0] !== bounds?.[1] && !verdict.undetermined.includes(key);
    return isInformative && bounds?.includes(value) && !limits.includes(value);
  };
  const atEnds = axes.filter(isAtEnd).map(({ key }) => key.key);
  return [
    ...(verdict.fits ? describeUndetermined(verdict) : [describeMisfit(verdict)]),
    ...atEnds.map((key) => `${key} is at an end of its range. A wider range may fit better.`),
  ];
}
