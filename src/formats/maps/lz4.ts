// The LZ4 of region files: lz4-java's "LZ4Block" stream, which is not the LZ4 frame format that libraries read.
// Each block is the magic, a method, its packed and plain sizes and a checksum, and an empty one ends it.

import loadXxHash from 'xxhash-wasm';
import { joined } from '../../core/arrays.js';
import { viewOf } from '../../core/bytes.js';
import { damaged } from './faults.js';
import { hasMagic, unpacksTooLarge } from './unpack.js';

const MAGIC = 'LZ4Block';
const HEADER_BYTES = 21;
const [STORED, COMPRESSED] = [0x10, 0x20];
const CHECKSUM_SEED = 0x9747b28c;
/** lz4-java keeps only these bits of the hash. */
const CHECKSUM_MASK = 0x0fffffff;
const LEAST_MATCH = 4;

const broken = () => damaged('its LZ4 data does not unpack');

/** Runs of literal bytes, each but the last followed by a copy from earlier in the output. */
function expand(packed: Uint8Array, size: number): Uint8Array {
  const plain = new Uint8Array(size);
  let [from, to] = [0, 0];
  const lengthFrom = (nibble: number) => {
    let length = nibble;
    for (let more = nibble === 15; more; more = packed[from++] === 255) length += packed[from];
    return length;
  };
  while (from < packed.length) {
    const token = packed[from++];
    const literals = lengthFrom(token >> 4);
    if (!(from + literals <= packed.length && to + literals <= size)) throw broken();
    plain.set(packed.subarray(from, from + literals), to);
    [from, to] = [from + literals, to + literals];
    if (from === packed.length) break;
    const distance = packed[from] + 256 * packed[from + 1];
    from += 2;
    const end = to + LEAST_MATCH + lengthFrom(token & 15);
    if (!(distance >= 1 && distance <= to && end <= size)) throw broken();
    for (; to < end; to++) plain[to] = plain[to - distance];
  }
  if (to !== size) throw broken();
  return plain;
}

let xxHash: ReturnType<typeof loadXxHash> | undefined;

export async function unpackLz4(bytes: Uint8Array, mostBytes: number): Promise<Uint8Array> {
  xxHash ??= loadXxHash();
  const { h32Raw } = await xxHash;
  const view = viewOf(bytes);
  const pieces: Uint8Array[] = [];
  for (let at = 0, total = 0; ; ) {
    if (at + HEADER_BYTES > bytes.length || !hasMagic(bytes, MAGIC, at)) throw broken();
    const method = bytes[at + MAGIC.length] & 0xf0;
    const [packedSize, size, checksum] = [9, 13, 17].map((offset) => view.getUint32(at + offset, true));
    if (size === 0) return joined(Uint8Array, pieces);
    total += size;
    if (total > mostBytes) throw unpacksTooLarge();
    const packed = bytes.subarray(at + HEADER_BYTES, at + HEADER_BYTES + packedSize);
    const plain = method === COMPRESSED ? expand(packed, size) : packed;
    if ((method !== COMPRESSED && method !== STORED) || plain.length !== size) throw broken();
    if ((h32Raw(plain, CHECKSUM_SEED) & CHECKSUM_MASK) !== (checksum & CHECKSUM_MASK)) throw broken();
    pieces.push(plain);
    at += HEADER_BYTES + packedSize;
  }
}
