// The envelope of everything that a world saves. docs/snapshots.md has the layout.

import { InputError } from '../../core/errors.js';
import { grouped, quoted } from '../../core/words.js';

const FORMAT_VERSION = 2;

const KINDS = {
  snapshot: { magic: 0x53574654, what: 'a snapshot', source: 'snapshot()', reader: 'restore()' },
  entities: { magic: 0x4e454654, what: 'exported entities', source: 'exportEntities()', reader: 'importEntities()' },
};
export type Kind = keyof typeof KINDS;

enum EnvelopeByte {
  Magic = 0,
  Version = 4,
  Length = 8,
  Checksum = 12,
  Count = 16,
}

const CRC_POLYNOMIAL = 0xedb88320;
let crcTable: Int32Array | undefined;

function crcOfByte(byte: number): number {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
  return crc;
}

/** The CRC-32 of zip and PNG. */
export function checksumOf(bytes: Uint8Array): number {
  crcTable ??= Int32Array.from({ length: 256 }, (_, byte) => crcOfByte(byte));
  const table = crcTable;
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crc >>> 8) ^ table[(crc ^ bytes[at]) & 0xff];
  return ~crc >>> 0;
}

export function damaged(fault: string): InputError {
  return new InputError(`is damaged: ${fault}. Use another copy, or save it again.`);
}

export class Writer {
  private readonly parts: Uint8Array[] = [];

  /** Keeps `values` itself, until `finish`. */
  array(values: Int32Array | Uint16Array | Uint8Array): void {
    this.parts.push(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  }

  integer(value: number): void {
    this.array(Int32Array.of(value));
  }

  json(value: unknown): void {
    const text = new TextEncoder().encode(JSON.stringify(value));
    this.integer(text.length);
    this.array(text);
  }

  finish(kind: Kind): Uint8Array {
    const bytes = new Uint8Array(this.parts.reduce<number>((sum, { length }) => sum + length, EnvelopeByte.Count));
    let at: number = EnvelopeByte.Count;
    for (const part of this.parts) {
      bytes.set(part, at);
      at += part.length;
    }
    const checksum = checksumOf(bytes.subarray(EnvelopeByte.Count));
    new Uint32Array(bytes.buffer, 0, 4).set([KINDS[kind].magic, FORMAT_VERSION, bytes.length, checksum]);
    return bytes;
  }
}

function bytesOf(input: unknown, kind: Kind): Uint8Array {
  if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new InputError(`cannot be ${quoted(input)}. Use the bytes that ${KINDS[kind].source} gave.`);
}

export class Reader {
  readonly version: number;
  private readonly bytes: Uint8Array;
  private at: number = EnvelopeByte.Count;

  /** Refuses all but whole bytes of this kind, in a version that it knows. */
  constructor(input: unknown, kind: Kind) {
    const bytes = bytesOf(input, kind);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const word = (at: EnvelopeByte) => (at + 4 <= bytes.length ? view.getUint32(at, true) : 0);
    const found = Object.values(KINDS).find(({ magic }) => magic === word(EnvelopeByte.Magic));
    if (!found) throw new InputError(`is not ${KINDS[kind].what}. Use the bytes that ${KINDS[kind].source} gave.`);
    if (found !== KINDS[kind]) throw new InputError(`holds ${found.what}. Give it to ${found.reader}.`);
    if (bytes.length < EnvelopeByte.Count) throw damaged('it is cut short');
    this.version = word(EnvelopeByte.Version);
    if (this.version < 1 || this.version > FORMAT_VERSION) {
      const problem = `has format version ${this.version}, and this release reads up to ${FORMAT_VERSION}`;
      throw new InputError(`${problem}. Open it with a newer tickfall.`);
    }
    if (word(EnvelopeByte.Length) !== bytes.length)
      throw damaged(`it has ${grouped(bytes.length)} bytes, and not ${grouped(word(EnvelopeByte.Length))}`);
    if (word(EnvelopeByte.Checksum) !== checksumOf(bytes.subarray(EnvelopeByte.Count)))
      throw damaged('its checksum does not match');
    this.bytes = bytes;
  }

  /** A copy, and so aligned for any view. */
  take(byteCount: number): ArrayBuffer {
    if (!(byteCount >= 0 && this.at + byteCount <= this.bytes.length)) throw damaged('a part runs past its end');
    this.at += byteCount;
    return this.bytes.slice(this.at - byteCount, this.at).buffer;
  }

  integer(what: string, least: number, greatest: number): number {
    const [value] = new Int32Array(this.take(4));
    if (value < least || value > greatest) throw damaged(`${what} is ${value}`);
    return value;
  }

  json(): unknown {
    const text = new TextDecoder().decode(this.take(this.integer('the length of its header', 0, this.bytes.length)));
    try {
      return JSON.parse(text);
    } catch {
      throw damaged('its header is not JSON');
    }
  }

  end(): void {
    if (this.at !== this.bytes.length) throw damaged('there is more after its last part');
  }
}

/** Bytes can pass their checksum and still say something impossible. This makes a complaint about that one of damage. */
export function sensible<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? damaged(error.message.replace(/\. .*/s, '')) : error;
  }
}
