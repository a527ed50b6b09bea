// Entities that do not meet are independent, so a large run is many small ones. A job says what to do
// with one chunk of ids; the pool decides where and when.

import type { IdRange } from '../scenario/scenario.js';
import type { Simulation } from '../simulation/simulation.js';

export interface Chunk extends IdRange {
  /** Where its entities meet others: all that must be simulated with them, themselves included. */
  readonly among?: IdRange;
}

/** `pause` lets the thread do other things now and then, and throws if the batch was stopped. */
export type ChunkRunner<Result> = (chunk: Chunk, pause: () => Promise<void>) => Promise<Result>;

/** A run of a simulation's slots, to be taken from tick 0 to the end. */
export interface Stretch {
  readonly firstSlot: number;
  readonly count: number;
  readonly ticks: number;
  /** Where the kernel has begun milestones. The table is by slot. */
  readonly following?: { table(): Int32Array; readonly targetRow: number; readonly seeksLeastMiss: boolean };
  pause(): Promise<void>;
  onTicks?(ticks: number): void;
}

/** What steps entities that do not collide, in place of a simulation's own kernel. */
export interface Stepper {
  /** How many it likes to have at a time. */
  readonly mostLanes: number;
  /** Returns the entity-ticks spent awake. */
  step(simulation: Simulation, stretch: Stretch): Promise<number>;
}

/** The plan and the results cross between threads, so they are plain data. */
export interface Job<Plan, Result> {
  /** Called once on each thread, or for each chunk that a GPU has under way. */
  open(plan: Plan, stepper?: Stepper): Promise<ChunkRunner<Result>>;
  /** A module whose default export is `serve(job)`. */
  readonly workerUrl: URL;
}

export function* chunksOf(endId: number, chunkSize: number, startId = 0): Generator<Chunk> {
  for (let firstId = startId; firstId < endId; firstId += chunkSize) {
    yield { firstId, count: Math.min(chunkSize, endId - firstId) };
  }
}
