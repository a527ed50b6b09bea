// Writes and reads the header and the parts of everything that a world saves. docs/snapshots.md has the layout.

import { joined } from '../../core/arrays.js';
import { bytesOf, crc32, viewOf } from '../../core/bytes.js';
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

export function damaged(fault: string): InputError {
  return new InputError(`is damaged: ${fault}. Use another copy, or save it again.`);
}

export class Writer {
  private readonly parts: Uint8Array[] = [];

  /** The values are not copied until `finish`, so they must not change before then. */
  array(values: Int32Array | Uint16Array | Uint8Array): void {
    this.parts.push(bytesOf(values));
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
    const bytes = joined(Uint8Array, [new Uint8Array(EnvelopeByte.Count), ...this.parts]);
    const checksum = crc32(bytes.subarray(EnvelopeByte.Count));
    new Uint32Array(bytes.buffer, 0, 4).set([KINDS[kind].magic, FORMAT_VERSION, bytes.length, checksum]);
    return bytes;
  }
}

function inputBytes(input: unknown, kind: Kind): Uint8Array {
  if (ArrayBuffer.isView(input)) return bytesOf(input);
  if (input instanceof ArrayBuffer) return new Uint8Array(input);
  throw new InputError(`cannot be ${quoted(input)}. Use the bytes that ${KINDS[kind].source} gave.`);
}

export class Reader {
  readonly version: number;
  private readonly bytes: Uint8Array;
  private at: number = EnvelopeByte.Count;

  /** Refuses bytes that are damaged, of another kind, or in a format version that this release does not know. */
  constructor(input: unknown, kind: Kind) {
    const bytes = inputBytes(input, kind);
    const word = (at: EnvelopeByte) => (at + 4 <= bytes.length ? viewOf(bytes).getUint32(at, true) : 0);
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
    if (word(EnvelopeByte.Checksum) !== crc32(bytes.subarray(EnvelopeByte.Count)))
      throw damaged('its checksum does not match');
    this.bytes = bytes;
  }

  /** Returns a copy of the next bytes, which is therefore aligned for any typed array. */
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

/** Bytes can pass their checksum and still hold an impossible value. This reports such a value as damage. */
export function sensible<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? damaged(error.message.replace(/\. .*/s, '')) : error;
  }
}
