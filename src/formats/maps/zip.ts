// The zip container, read from its directory at the end, so that only the entries that are asked for are touched.

import { crc32, viewOf } from '../../core/bytes.js';
import { InputError } from '../../core/errors.js';
import { MAX_MAP_BYTES, MAX_ZIP_DIRECTORY_BYTES } from '../../core/limits.js';
import { quoted } from '../../core/words.js';
import { damaged } from './faults.js';
import { hasMagic, inflate, unpacksTooLarge } from './unpack.js';

/** Bytes that need not all be in memory. */
export interface ByteSource {
  readonly size: number;
  read(start: number, length: number): Promise<Uint8Array>;
}

interface Entry {
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly start: number;
}

/** Each kind of record starts with its magic number, and has a part of fixed length. */
const LOCAL_HEADER = { magic: 'PK\x03\x04', bytes: 30 };
const DIRECTORY_ENTRY = { magic: 'PK\x01\x02', bytes: 46 };
const END = { magic: 'PK\x05\x06', bytes: 22 };
const ZIP64_LOCATOR = { magic: 'PK\x06\x07', bytes: 20 };
const ZIP64_END = { magic: 'PK\x06\x06', bytes: 56 };

const MAX_COMMENT_BYTES = 0xffff;
/** A size or a place with this value is given in the entry's zip64 field instead. */
const IN_ZIP64_FIELD = 0xffffffff;
const ZIP64_FIELD = 1;
const [STORED, DEFLATED] = [0, 8];

export function isZip(bytes: Uint8Array): boolean {
  return hasMagic(bytes, LOCAL_HEADER.magic) || hasMagic(bytes, END.magic);
}

function broken(): InputError {
  return damaged("the zip archive's directory is missing or wrong");
}

async function readPart(source: ByteSource, start: number, length: number, magic = ''): Promise<Uint8Array> {
  const bytes = start + length <= source.size ? await source.read(start, length) : undefined;
  if (bytes?.length !== length || !hasMagic(bytes, magic)) throw broken();
  return bytes;
}

function uint64At(view: DataView, at: number): number {
  if (at + 8 > view.byteLength) throw broken();
  return Number(view.getBigUint64(at, true));
}

async function readDirectory(source: ByteSource): Promise<Uint8Array> {
  const tailBytes = Math.min(source.size, ZIP64_LOCATOR.bytes + END.bytes + MAX_COMMENT_BYTES);
  const tail = await readPart(source, source.size - tailBytes, tailBytes);
  const end = tail.findLastIndex((_, at) => at + END.bytes <= tail.length && hasMagic(tail, END.magic, at));
  if (end < 0) throw broken();
  const view = viewOf(tail);
  let [length, start] = [view.getUint32(end + 12, true), view.getUint32(end + 16, true)];
  const locator = end - ZIP64_LOCATOR.bytes;
  if (locator >= 0 && hasMagic(tail, ZIP64_LOCATOR.magic, locator)) {
    const record = viewOf(await readPart(source, uint64At(view, locator + 8), ZIP64_END.bytes, ZIP64_END.magic));
    [length, start] = [uint64At(record, 40), uint64At(record, 48)];
  }
  if (length <= MAX_ZIP_DIRECTORY_BYTES || length > source.size) return readPart(source, start, length);
  throw new InputError(
    `the zip archive's list of files is over ${MAX_ZIP_DIRECTORY_BYTES >> 20} MiB. Unpack it, and name the world's folder.`,
  );
}

/** `record` is an entry of the directory, and `extra` its extra fields. */
function entryOf(record: DataView, extra: DataView): Entry {
  let at = 0;
  while (at + 4 <= extra.byteLength && extra.getUint16(at, true) !== ZIP64_FIELD)
    at += 4 + extra.getUint16(at + 2, true);
  const [size, packedSize, start] = [24, 20, 42].map((offset) => {
    const value = record.getUint32(offset, true);
    if (value !== IN_ZIP64_FIELD) return value;
    at += 8;
    return uint64At(extra, at - 4);
  });
  const isEncrypted = (record.getUint16(8, true) & 1) === 1;
  const [method, checksum] = [record.getUint16(10, true), record.getUint32(16, true)];
  return { isEncrypted, method, checksum, size, packedSize, start };
}

/** Normalises a path to forward slashes, which some Windows tools do not write, and drops its empty parts. */
export function normalPath(path: string): string {
  const parts = path.normalize().split(/[/\\]/);
  return parts.filter((part) => part !== '' && part !== '.').join('/');
}

function nameOf(bytes: Uint8Array): string {
  const name = new TextDecoder().decode(bytes);
  // Names in an older encoding cannot be shown right, but must stay different from each other.
  return name.includes('\ufffd') ? String.fromCharCode(...bytes) : name;
}

export class ZipArchive {
  private constructor(
    private readonly source: ByteSource,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {}

  static async open(source: ByteSource): Promise<ZipArchive> {
    const directory = await readDirectory(source);
    const entries = new Map<string, Entry>();
    for (let at = 0; at < directory.length; ) {
      const nameStart = at + DIRECTORY_ENTRY.bytes;
      if (nameStart > directory.length || !hasMagic(directory, DIRECTORY_ENTRY.magic, at)) throw broken();
      const record = viewOf(directory.subarray(at, nameStart));
      const extraStart = nameStart + record.getUint16(28, true);
      const commentStart = extraStart + record.getUint16(30, true);
      const name = nameOf(directory.subarray(nameStart, extraStart));
      const path = normalPath(name);
      // Folders are left out, and so are the notes that macOS adds, and paths that lead out of the archive.
      if (!/[/\\]$/.test(name) && !/(^|\/)(__MACOSX\/|\._|\.\.(\/|$))/.test(path))
        entries.set(path, entryOf(record, viewOf(directory.subarray(extraStart, commentStart))));
      at = commentStart + record.getUint16(32, true);
    }
    return new ZipArchive(source, entries);
  }

  get paths(): string[] {
    return [...this.entries.keys()];
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    const entry = this.entries.get(path);
    if (!entry) return undefined;
    const { isEncrypted, method, checksum, size, packedSize, start } = entry;
    if (isEncrypted || (method !== STORED && method !== DEFLATED)) {
      const fault = isEncrypted ? 'has a password' : `has the unsupported compression method ${method}`;
      throw new InputError(`${quoted(path)} in the zip archive ${fault}. Unpack it first.`);
    }
    if (Math.max(size, packedSize) > MAX_MAP_BYTES) throw unpacksTooLarge();
    const header = viewOf(await readPart(this.source, start, LOCAL_HEADER.bytes, LOCAL_HEADER.magic));
    const dataStart = start + LOCAL_HEADER.bytes + header.getUint16(26, true) + header.getUint16(28, true);
    const packed = await readPart(this.source, dataStart, packedSize);
    const bytes = method === STORED || size === 0 ? packed.subarray(0, size) : inflate(packed, 'raw');
    if (crc32(bytes) !== checksum) throw damaged(`${quoted(path)} in the zip archive fails its checksum`);
    return bytes;
  }
}
