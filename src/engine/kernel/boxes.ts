import { BOX_BYTES } from '../../../assembly/abi/terrain.js';
import { WORD_BYTES } from '../../core/arrays.js';
import type { UnitBox } from '../../core/vector.js';

export const BOX_WORDS = BOX_BYTES / WORD_BYTES;
const HIGH_WORD = BOX_WORDS / 2;

/** Writes a box as the kernel reads one. */
export function putBox(words: Int32Array, at: number, { low, high }: UnitBox): void {
  words[at] = low[0];
  words[at + 1] = low[1];
  words[at + 2] = low[2];
  words[at + HIGH_WORD] = high[0];
  words[at + HIGH_WORD + 1] = high[1];
  words[at + HIGH_WORD + 2] = high[2];
}
