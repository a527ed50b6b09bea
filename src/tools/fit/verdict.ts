// Judges a fit, and words what the user should know about it.

import type * as z from 'zod';
import { counted, oneOf } from '../../core/words.js';
import type { Axis } from '../../formats/scenario/sweep/axes.js';
import { extentOf, noiseOf } from './noise.js';
import { type FittedSample, rmseOf } from './samples.js';

/** A fit is good if its rmse is within this many blocks, or this many times the noise. */
const GOOD_BLOCKS = 0.01;
const GOOD_NOISES = 2.5;
/** Fewer samples than this hardly tell the noise, so a fit to them is good within more blocks. */
const FEW_SAMPLES = 8;
const GOOD_BLOCKS_OF_FEW = 0.05;
/** It is never good beyond this share of how far the samples lie from their middle, however noisy they are. */
const GOOD_SHARE_OF_EXTENT = 0.25;

/** A warning names at most so many outliers. */
const MOST_NAMED = 10;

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
  /** The samples that were fitted, and those that were left out because they seem mistyped. */
  readonly samples: readonly FittedSample[];
  readonly outliers: readonly FittedSample[];
}

export const labelOf = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

const short = (blocks: number) => Number(blocks.toPrecision(3));

/** The greatest rmse that counts as a fit. */
function goodRmseOf(samples: readonly FittedSample[], noise: number | null): number {
  const least = noise === null || samples.length < FEW_SAMPLES ? GOOD_BLOCKS_OF_FEW : GOOD_BLOCKS;
  return Math.max(least, Math.min(GOOD_NOISES * (noise ?? 0), GOOD_SHARE_OF_EXTENT * extentOf(samples)));
}

export function judge(samples: readonly FittedSample[]): Pick<Verdict, 'rmse' | 'worst' | 'fits' | 'noise'> {
  const [rmse, noise] = [rmseOf(samples), noiseOf(samples)];
  return {
    rmse,
    worst: Math.max(...samples.map(({ distance }) => distance)),
    fits: rmse <= goodRmseOf(samples, noise),
    // The noise cannot be more than all that is left.
    noise: noise === null ? null : Math.min(noise, rmse),
  };
}

function describeOutliers({ outliers }: Verdict): string[] {
  if (outliers.length === 0) return [];
  const named = outliers
    .slice(0, MOST_NAMED)
    .map(({ tick, distance }) => `tick ${tick} (${short(distance)} blocks off)`);
  const list = [...named, ...(outliers.length > MOST_NAMED ? ['and more'] : [])].join(', ');
  return [
    `The fit leaves out ${counted(outliers.length, 'sample')} far from the path that the others follow: ${list}. Check for a typing mistake.`,
  ];
}

function describeMisfit({ rmse, noise, samples, worst }: Verdict): string {
  const { tick } = samples.find(({ distance }) => distance === worst) as FittedSample;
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
    ...describeOutliers(verdict),
    ...(verdict.fits ? describeUndetermined(verdict) : [describeMisfit(verdict)]),
    ...atEnds.map((key) => `${key} is at an end of its range. A wider range may fit better.`),
  ];
}
