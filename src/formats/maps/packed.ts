import { viewOf } from '../../core/bytes.js';
import { damaged } from './faults.js';

/** How a format packs palette indices into 64-bit words, from the low bits up. */
export interface Packing {
  readonly leastBits: number;
  /** Whether an index may run on into the next word, or the rest of each word is left unused. */
  readonly straddles: boolean;
}

export function notInPalette(index: number): Error {
  return damaged(`block ${index} is not in its palette`);
}

/** `count` blocks from the bytes of a big-endian long array, each looked up in `palette`. */
export function unpackIndices(
  bytes: Uint8Array,
  count: number,
  palette: readonly number[],
  { leastBits, straddles }: Packing,
): Uint16Array {
  const bits = Math.max(leastBits, 32 - Math.clz32(palette.length - 1));
  const perWord = Math.floor(64 / bits);
  const words = Math.ceil(straddles ? (count * bits) / 64 : count / perWord);
  // Some writers add a spare word.
  if (bytes.length !== 8 * words && bytes.length !== 8 * (words + 1))
    throw damaged('its size and its block data disagree');
  const view = viewOf(bytes);
  // As 32-bit halves from the lowest up; the low half of a big-endian word comes second.
  const half = (index: number) => view.getUint32(4 * (index ^ 1));
  const blocks = new Uint16Array(count);
  let [index, shift] = [0, 0];
  for (let block = 0; block < count; block++) {
    if (!straddles && index % 2 === 1 && shift + bits > 32) [index, shift] = [index + 1, 0];
    const low = half(index) >>> shift;
    const value = (shift + bits > 32 ? low | (half(index + 1) << (32 - shift)) : low) & ((1 << bits) - 1);
    if (value >= palette.length) throw notInPalette(value);
    blocks[block] = palette[value];
    index += (shift + bits) >> 5;
    shift = (shift + bits) & 31;
  }
  return blocks;
}
