// Launches the points of a search or a fit on the batch engine, and counts them against a budget.

import { availableParallelism } from 'node:os';
import { type SweepPart, sweepJob } from '../../batch/sweep/job.js';
import type { PlannedSweep } from '../../batch/sweep/plan.js';
import { rowsOfShard } from '../../batch/sweep/shard.js';
import { chunksOf } from '../../batch/threads/job.js';
import { type Crew, startCrew } from '../../batch/threads/pool.js';
import { joined } from '../../core/arrays.js';
import { MAX_BUDGET_LAUNCHES } from '../../core/limits.js';
import { functionSchema, integerIn } from '../../core/schema.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import { type Progress, type RunOptions, runOptionsSchema } from '../run/run.js';
import type { Point, Space } from './space.js';

/** Below this cost of a launch, in entity-ticks, the messages to other threads would take longer than the work. */
const POOL_WORTH_LAUNCH_COST = 2000;
/** The places that one thread traces at a time. */
const MOST_TRACED_PLACES = 1 << 18;

export interface TrialOptions extends Pick<RunOptions, 'threads' | 'signal'> {
  /** The most launches, repeats included. */
  readonly budget?: number;
  /** Called after each generation. */
  readonly onProgress?: (progress: TrialProgress) => void;
}

export interface TrialProgress extends Progress {
  readonly launches: number;
}

const { threads, signal } = runOptionsSchema.shape;
export const TRIAL_OPTIONS = {
  threads,
  signal,
  budget: integerIn(1, MAX_BUDGET_LAUNCHES).optional(),
  onProgress: functionSchema.optional(),
};

export class Trials {
  launches = 0;

  private constructor(
    private readonly crew: Crew<Float64Array, SweepPart>,
    private readonly sweep: PlannedSweep,
    private readonly space: Space,
    readonly threads: number,
    readonly budget: number,
    private readonly onProgress: TrialOptions['onProgress'],
  ) {}

  /** The caller must `stop` it. */
  static async start(sweep: PlannedSweep, space: Space, options: TrialOptions & { budget: number }): Promise<Trials> {
    const { threads = sweep.launchCost < POOL_WORTH_LAUNCH_COST ? 1 : availableParallelism(), signal } = options;
    const crew = await startCrew(sweepJob, sweep.plan, { threads, signal });
    return new Trials(crew, sweep, space, threads, options.budget, options.onProgress);
  }

  get launchesLeft(): number {
    return this.budget - this.launches;
  }

  /** A row of the sweep's table for each point. Its `run` counts the launches before it. */
  async rowsAt(points: readonly Point[], withRepeats: boolean): Promise<Float64Array[]> {
    const { selection, variation } = this.sweep;
    const { width } = selection.columns;
    const launchesEach = withRepeats ? 1 + variation.repeats : 1;
    const first = this.launches;
    const shards = await this.run(points, { skipsRepeats: !withRepeats }, this.sweep.rowsPerShard, launchesEach);
    const cells = joined(
      Float64Array,
      shards.map((shard) => rowsOfShard(shard, width).kept),
    );
    return points.map((_, index) =>
      cells.slice(index * width, (index + 1) * width).fill(first + index * launchesEach, 0, 1),
    );
  }

  /** For each point, x, y and z at each tick, in units from the origin. */
  async pathsAt(points: readonly Point[], ticks: readonly number[]): Promise<Float64Array[]> {
    const mostEach = Math.min(
      this.sweep.rowsPerShard * (1 + this.sweep.variation.repeats),
      Math.ceil(MOST_TRACED_PLACES / ticks.length),
    );
    const parts = await this.run(points, { skipsRepeats: true, tracedTicks: ticks }, mostEach, 1);
    const length = 3 * ticks.length;
    return parts.flatMap((part) =>
      Array.from({ length: part.length / length }, (_, index) => part.subarray(index * length, (index + 1) * length)),
    );
  }

  /** Flies a point that was launched before, for its shard. That is no new launch, so the budget does not count it. */
  async replay(point: Point): Promise<Float64Array> {
    const [shard] = await this.crew.run([
      { firstId: 0, count: 1, skipsRepeats: true, values: [this.space.valuesAt(point)] },
    ]);
    return shard;
  }

  stop(): Promise<void> {
    return this.crew.stop();
  }

  private async run(
    points: readonly Point[],
    how: Omit<SweepPart, keyof Chunk>,
    mostEach: number,
    launchesEach: number,
  ) {
    const size = Math.min(mostEach, Math.ceil(points.length / this.threads));
    const parts = Array.from(chunksOf(points.length, size), ({ firstId, count }) => ({
      ...how,
      firstId,
      count,
      values: points.slice(firstId, firstId + count).map((point) => this.space.valuesAt(point)),
    }));
    const results = await this.crew.run(parts);
    this.launches += points.length * launchesEach;
    this.onProgress?.({ share: Math.min(1, this.launches / this.budget), launches: this.launches });
    return results;
  }
}
