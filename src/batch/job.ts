// Entities that do not meet are independent, so a large run is many small ones. A job says what to do
// with one chunk of ids; the pool decides where and when.

export interface Chunk {
  readonly firstId: number;
  readonly count: number;
}

/** `pause` lets the thread do other things now and then, and throws if the batch was stopped. */
export type ChunkRunner<Result> = (chunk: Chunk, pause: () => Promise<void>) => Promise<Result>;

/** The plan and the results cross between threads, so they are plain data. */
export interface Job<Plan, Result> {
  /** Called once on each thread. */
  open(plan: Plan): Promise<ChunkRunner<Result>>;
  /** A module whose default export is `serve(job)`. */
  readonly workerUrl: URL;
}

export function* chunksOf(entityCount: number, chunkSize: number): Generator<Chunk> {
  for (let firstId = 0; firstId < entityCount; firstId += chunkSize) {
    yield { firstId, count: Math.min(chunkSize, entityCount - firstId) };
  }
}
