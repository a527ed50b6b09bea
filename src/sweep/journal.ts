// The shards that a sweep has finished, in order, so that it can go on after any kind of stop. The table is written
// anew from them, and so has the bytes of an uninterrupted run's. docs/sweeps.md has the layout.

import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, fstatSync, ftruncateSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { PHYSICS_VERSION } from '../../assembly/contract/units.js';
import { WORD_BYTES } from '../core/arrays.js';
import { InputError } from '../core/errors.js';
import { writeAt, writing } from '../files/pending-file.js';
import { removeLeftover } from '../files/unfinished.js';
import { type PlannedSweep, SWEEP_FORMAT_VERSION, SWEEP_VERSIONS, TOKEN_PATTERN } from './plan.js';
import { isSoundShard, ShardWord } from './shard.js';

export const JOURNAL_SUFFIX = '.journal';

const FORMAT_NAME = 'tickfall sweep journal';
const MAX_HEADER_BYTES = 4096;
/** A record starts with the length of its shard in bytes, and that shard's CRC-32. */
const FRAME_BYTES = 2 * WORD_BYTES;

const bytesOf = (words: Int32Array | Uint32Array) => new Uint8Array(words.buffer, words.byteOffset, words.byteLength);

export class Journal {
  /** Names this sweep among others in a queue, and stays the same when it is resumed. */
  readonly token: string;
  private readonly descriptor: number;
  private end = 0;
  private headerEnd = 0;

  constructor(
    readonly path: string,
    private readonly sweep: PlannedSweep,
    resume: boolean,
  ) {
    const exists = existsSync(path);
    if (exists && !resume)
      throw new InputError(
        `${path} holds the work of a sweep that has not finished. If that no longer runs, add --resume to go on, or delete it.`,
      );
    this.descriptor = writing(path, () => openSync(path, exists ? 'r+' : 'wx+'));
    try {
      this.token = this.readHeader() ?? this.writeHeader();
      this.headerEnd = this.end;
    } catch (error) {
      if (exists) this.close();
      else this.remove();
      throw error;
    }
  }

  get isEmpty(): boolean {
    return fstatSync(this.descriptor).size <= this.headerEnd;
  }

  /** Its shards, up to the first that is cut short or damaged. That one and all after it are dropped. */
  *replay(): Generator<Int32Array> {
    const { descriptor, sweep } = this;
    const { size } = fstatSync(descriptor);
    let rowsEnd = 0;
    const frame = new Uint32Array(FRAME_BYTES / WORD_BYTES);
    while (readSync(descriptor, frame, 0, FRAME_BYTES, this.end) === FRAME_BYTES) {
      const [byteCount, checksum] = frame;
      if (byteCount % WORD_BYTES !== 0 || this.end + FRAME_BYTES + byteCount > size) break;
      const shard = new Int32Array(byteCount / WORD_BYTES);
      readSync(descriptor, shard, 0, byteCount, this.end + FRAME_BYTES);
      const isSound = isSoundShard(shard, sweep.selection.columns.width, rowsEnd, sweep.variation.rowCount);
      if (crc32(bytesOf(shard)) !== checksum || !isSound) break;
      this.end += FRAME_BYTES + byteCount;
      rowsEnd += shard[ShardWord.RowCount];
      yield shard;
    }
    writing(this.path, () => ftruncateSync(descriptor, this.end));
  }

  append(shard: Int32Array): void {
    this.write(bytesOf(Uint32Array.of(shard.byteLength, crc32(bytesOf(shard)))));
    this.write(bytesOf(shard));
  }

  close(): void {
    closeSync(this.descriptor);
  }

  remove(): void {
    this.close();
    removeLeftover(this.path);
  }

  private write(bytes: Uint8Array): void {
    writing(this.path, () => writeAt(this.descriptor, bytes, this.end));
    this.end += bytes.length;
  }

  private writeHeader(): string {
    const token = randomUUID();
    this.write(
      Buffer.from(
        `${JSON.stringify({ format: FORMAT_NAME, ...SWEEP_VERSIONS, fingerprint: this.sweep.fingerprint, token })}\n`,
      ),
    );
    return token;
  }

  /** Returns the token, or nothing for an empty file. */
  private readHeader(): string | undefined {
    const start = Buffer.alloc(MAX_HEADER_BYTES);
    if (readSync(this.descriptor, start, 0, start.length, 0) === 0) return undefined;
    this.end = start.indexOf('\n') + 1;
    const { format, formatVersion, physicsVersion, fingerprint, token } = parsed(start.toString('utf8', 0, this.end));
    const refuse = (problem: string) =>
      new InputError(`cannot resume from ${this.path}: ${problem}, or delete it to start again.`);
    if (format !== FORMAT_NAME || !TOKEN_PATTERN.test(String(token)))
      throw refuse('it is no journal of a sweep. Choose another path');
    if (formatVersion !== SWEEP_FORMAT_VERSION || physicsVersion !== PHYSICS_VERSION)
      throw refuse('another release wrote it, whose rows could differ. Finish with that release');
    if (fingerprint !== this.sweep.fingerprint)
      throw refuse('the scenario, a map or the choice of rows has changed since. Undo the change');
    return String(token);
  }
}

function parsed(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
