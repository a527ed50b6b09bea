import type { Vector } from '../../../core/vector.js';
import type { EntityState } from '../../../engine/entities/codes.js';
import type { Landings } from '../../page-kit/landing-data.js';
import type { RunResult } from '../run.js';

/** The entities in one last state whose value is at least `from`, and less than `to`. */
export interface Bar {
  readonly from: number;
  readonly to: number;
  readonly state: EntityState;
  readonly count: number;
}

export interface ReportSensor {
  readonly name: string;
  readonly onEnter: string;
  readonly min: Vector;
  readonly max: Vector;
  readonly entered: number;
  readonly endedIn: RunResult['states'];
}

/** It has nothing that depends on the threads, the chunks or the clock. */
export interface RunReportData
  extends Pick<RunResult, 'entities' | 'ticks' | 'hash' | 'physicsVersion' | 'states' | 'warnings'> {
  readonly name: string;
  /** The entities that are still moving are the marked ones. */
  readonly landings: Landings;
  /** In blocks, if all the entities start above one spot. */
  readonly start: { readonly x: number; readonly z: number } | null;
  /** Those that most entities entered come first. */
  readonly sensors: readonly ReportSensor[];
  readonly endTicks: readonly Bar[];
  /** In blocks. */
  readonly ranges: readonly Bar[];
}
