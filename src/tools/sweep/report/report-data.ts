import type { SweepRow } from '../../../batch/sweep/columns.js';
import type { Vector } from '../../../core/vector.js';
import type { Landings } from '../../page-kit/landing-data.js';
import type { SweepSummary } from '../summary.js';

export interface ReportAxis {
  readonly name: string;
  /** Each bin is given by its least and its greatest value. */
  readonly bins: readonly (readonly [low: number | string, high: number | string])[];
}

export interface ReportOutcome {
  readonly name: string;
  /** Whether the outcome is the share of rows that meet some condition. */
  readonly isShare: boolean;
  /** The page adds this to each mean. */
  readonly offset: number;
}

export interface ReportData {
  readonly name: string;
  readonly summary: SweepSummary;
  readonly axes: readonly ReportAxis[];
  readonly outcomes: readonly ReportOutcome[];
  /** Packed float32: for each of `pairsOf`, each bin of its first axis and each of its second, the mean of each outcome, or NaN. */
  readonly means: string;
  readonly landings: Landings;
  readonly start: Vector;
  readonly target: { readonly name: string; readonly min: Vector; readonly max: Vector } | null;
  readonly rankedBy: string | undefined;
  /** The best rows, each with the commands that replay it. */
  readonly best: readonly { readonly row: SweepRow; readonly run: string; readonly view: string }[];
}

export function pairsOf(axisCount: number): (readonly [number, number])[] {
  return Array.from({ length: axisCount }, (_, second) =>
    Array.from({ length: second }, (_, first) => [first, second] as const),
  ).flat();
}
