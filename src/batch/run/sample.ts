import { randomInteger, randomStream } from '../../core/random.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';

export const VERIFY_MODES = ['sample', 'all', 'off'] as const;
export type VerifyMode = (typeof VERIFY_MODES)[number];

const SAMPLE_SIZE = 512;

/** Apart from the streams of the entities' fields, which count up from 0. */
const SAMPLE_STREAM = -1;

/** The ids in a chunk that a run checks. A sample takes one id from each of SAMPLE_SIZE equal stretches. */
export function* idsToCheck(mode: VerifyMode, seed: number, entityCount: number, chunk: Chunk): Generator<number> {
  if (mode === 'off') return;
  const endId = chunk.firstId + chunk.count;
  if (mode === 'all' || entityCount <= SAMPLE_SIZE) {
    for (let id = chunk.firstId; id < endId; id++) yield id;
    return;
  }
  const stream = randomStream(seed, SAMPLE_STREAM);
  const startOf = (stretch: number) => Math.floor((stretch * entityCount) / SAMPLE_SIZE);
  for (let stretch = Math.floor((chunk.firstId * SAMPLE_SIZE) / entityCount); startOf(stretch) < endId; stretch++) {
    const id = randomInteger(stream, stretch, startOf(stretch), startOf(stretch + 1) - 1);
    if (id >= chunk.firstId && id < endId) yield id;
  }
}
