import { Z_NO_FLUSH, Z_OK, Z_STREAM_END, ZStream, zlibInflate, zlibInflateInit2, zlibInflateReset } from 'pako';
import { joined } from '../../core/arrays.js';
import { InputError } from '../../core/errors.js';
import { MAX_MAP_BYTES } from '../../core/limits.js';
import { damaged } from './faults.js';

/** The numbers by which zlib tells its three wrappings of deflate apart. */
const WINDOW_BITS = { gzip: 31, zlib: 15, raw: -15 };
const PIECE_BYTES = 1 << 16;

export function unpacksTooLarge(): InputError {
  return new InputError(`the map unpacks to over ${MAX_MAP_BYTES >> 20} MiB. Export a smaller part of it.`);
}

/** Each character of `magic` stands for one byte. */
export function hasMagic(bytes: Uint8Array, magic: string, at = 0): boolean {
  return String.fromCharCode(...bytes.subarray(at, at + magic.length)) === magic;
}

export function isGzip(bytes: Uint8Array): boolean {
  return hasMagic(bytes, '\x1f\x8b\x08');
}

/**
 * Checks the checksum of gzip and zlib. Like the game, it ignores what follows the compressed data, which
 * DecompressionStream refuses in browsers and in newer versions of Node.
 */
export function inflate(bytes: Uint8Array, format: keyof typeof WINDOW_BITS, mostBytes = MAX_MAP_BYTES): Uint8Array {
  const stream = Object.assign(new ZStream(), { input: bytes, avail_in: bytes.length });
  zlibInflateInit2(stream, WINDOW_BITS[format]);
  const pieces: Uint8Array[] = [];
  for (let size = 0; ; ) {
    if (stream.avail_out === 0) {
      Object.assign(stream, { output: new Uint8Array(PIECE_BYTES), next_out: 0, avail_out: PIECE_BYTES });
    }
    const start = stream.next_out;
    const status = zlibInflate(stream, Z_NO_FLUSH);
    if (status !== Z_OK && status !== Z_STREAM_END) throw damaged('its compressed data does not unpack');
    pieces.push(stream.output.subarray(start, stream.next_out));
    size += stream.next_out - start;
    if (size > mostBytes) throw unpacksTooLarge();
    if (status === Z_OK) continue;
    // A gzip file may have several members, one after another.
    if (format !== 'gzip' || !isGzip(bytes.subarray(stream.next_in))) return joined(Uint8Array, pieces);
    zlibInflateReset(stream);
  }
}
