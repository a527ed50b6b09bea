import { joined } from '../core/arrays.js';
import { InputError } from '../core/errors.js';
import { MAX_MAP_BYTES } from '../core/limits.js';
import { damaged } from './faults.js';

/** Deflate shrinks nothing by more than this. */
const GREATEST_RATIO = 1032;

export function unpacksTooLarge(): InputError {
  return new InputError(
    `the map unpacks to over ${MAX_MAP_BYTES >> 20} MiB, unless it is cut off. Export a smaller part of it.`,
  );
}

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

export function viewOf(bytes: ArrayBufferView): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** `deflate` is the zlib format. Both have a checksum, which this checks. */
export async function inflate(
  bytes: Uint8Array,
  format: 'gzip' | 'deflate',
  mostBytes = MAX_MAP_BYTES,
): Promise<Uint8Array> {
  // Gzip ends with the size that it claims, which spares unpacking most of what is too large.
  const claimed = format === 'gzip' && bytes.length > 4 ? viewOf(bytes).getUint32(bytes.length - 4, true) : 0;
  if (claimed > mostBytes && claimed <= GREATEST_RATIO * bytes.length) throw unpacksTooLarge();
  const { readable, writable } = new DecompressionStream(format);
  const writer = writable.getWriter();
  // Any fault shows on the reading side too.
  Promise.allSettled([writer.write(bytes as BufferSource), writer.close()]);
  const reader = readable.getReader();
  const pieces: Uint8Array[] = [];
  for (let size = 0; size <= mostBytes; ) {
    const { done, value } = await reader.read().catch(() => {
      throw damaged('its compressed data does not unpack');
    });
    if (done) return joined(Uint8Array, pieces);
    pieces.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw unpacksTooLarge();
}
