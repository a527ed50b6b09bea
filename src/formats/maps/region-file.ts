// The container of Anvil (.mca): a table of 32 x 32 chunks, each compressed NBT in whole sectors.

import { viewOf } from '../../core/bytes.js';
import { InputError } from '../../core/errors.js';
import { MAX_MAP_BYTES } from '../../core/limits.js';
import { quoted } from '../../core/words.js';
import { damaged } from './faults.js';
import { unpackLz4 } from './lz4.js';
import { type Compound, readNbt } from './nbt.js';
import { inflate, unpacksTooLarge } from './unpack.js';

export const REGION_CHUNKS = 32;
export const REGION_SLOTS = REGION_CHUNKS ** 2;

const SECTOR_BYTES = 4096;
/** The header has one sector for the chunks' places, and one for their timestamps. */
const HEADER_SECTORS = 2;
/** Some editors leave the compression byte, or more of the header, out of a chunk's length. The data shows its own end. */
const LENGTH_SLACK_BYTES = 5;
/** Added to the compression of a chunk so large that it has a file of its own. */
const EXTERNAL = 128;
const [GZIP, ZLIB, UNCOMPRESSED, LZ4, CUSTOM] = [1, 2, 3, 4, 127];

/** A region has no magic number, but each entry of its table is empty or points just past the header. */
export function isRegion(bytes: Uint8Array): boolean {
  if (bytes.length < HEADER_SECTORS * SECTOR_BYTES) return false;
  const view = viewOf(bytes);
  const entries = Array.from({ length: REGION_SLOTS }, (_, slot) => view.getUint32(4 * slot));
  return entries.every(
    (entry) => entry === 0 || (entry >>> 8 >= HEADER_SECTORS && entry >>> 8 < MAX_MAP_BYTES / SECTOR_BYTES),
  );
}

function unsupported(compression: number, packed: Uint8Array): InputError {
  // A custom compression starts with its name, after two bytes of length.
  const name =
    compression === CUSTOM
      ? quoted(new TextDecoder().decode(packed.subarray(2, 2 + 256 * packed[0] + packed[1])))
      : `type ${compression}`;
  return new InputError(`a chunk has the unknown compression ${name}. Save the world with deflate, lz4 or none.`);
}

export class RegionFile {
  private readonly view: DataView;
  /** One limit covers all the chunks together. */
  private bytesLeft = MAX_MAP_BYTES;

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
  }

  has(slot: number): boolean {
    return this.view.getUint32(4 * slot) !== 0;
  }

  isExternal(slot: number): boolean {
    return this.stored(slot)[0] >= EXTERNAL;
  }

  /** `readExternal` gives the bytes of the chunk's own file, where it has one. */
  async read(slot: number, readExternal: () => Promise<Uint8Array>): Promise<Compound> {
    const stored = this.stored(slot);
    const packed = this.isExternal(slot) ? await readExternal() : stored.subarray(1);
    const plain = await this.unpack(stored[0] % EXTERNAL, packed);
    this.bytesLeft -= plain.length;
    return readNbt(plain);
  }

  /** Returns a chunk's compression byte, followed by its data. */
  private stored(slot: number): Uint8Array {
    const start = (this.view.getUint32(4 * slot) >>> 8) * SECTOR_BYTES + 4;
    const length = start < this.bytes.length ? this.view.getInt32(start - 4) : Infinity;
    if (length < 1 || start + length > this.bytes.length) {
      throw damaged(
        `chunk ${slot % REGION_CHUNKS}, ${Math.floor(slot / REGION_CHUNKS)} of the region is not where its table says`,
      );
    }
    return this.bytes.subarray(start, start + length + LENGTH_SLACK_BYTES);
  }

  private async unpack(compression: number, packed: Uint8Array): Promise<Uint8Array> {
    if (compression === GZIP || compression === ZLIB)
      return inflate(packed, compression === GZIP ? 'gzip' : 'zlib', this.bytesLeft);
    if (compression === LZ4) return unpackLz4(packed, this.bytesLeft);
    if (compression !== UNCOMPRESSED) throw unsupported(compression, packed);
    if (packed.length > this.bytesLeft) throw unpacksTooLarge();
    return packed;
  }
}
