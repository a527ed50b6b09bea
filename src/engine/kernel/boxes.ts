import { BOX_BYTES } from '../../../assembly/abi/terrain.js';
import { WORD_BYTES } from '../../core/arrays.js';
import { AXES, type UnitBox } from '../../core/vector.js';

export const BOX_WORDS = BOX_BYTES / WORD_BYTES;

/** Writes a box as the kernel reads one. */
export function putBox(words: Int32Array, at: number, { low, high }: UnitBox): void {
  for (let axis = 0; axis < AXES.length; axis++) {
    words[at + axis] = low[axis];
    words[at + BOX_WORDS / 2 + axis] = high[axis];
  }
}
