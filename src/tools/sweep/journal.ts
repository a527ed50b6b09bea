// The shards that a sweep has finished, in order, so that it can go on after any kind of stop. The table is written
// anew from them, and so has the bytes of an uninterrupted run's. docs/sweeps.md has the layout.

import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, fstatSync, ftruncateSync, openSync, readFileSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { type PlannedSweep, SWEEP_FORMAT_VERSION, SWEEP_VERSIONS, TOKEN_PATTERN } from '../../batch/sweep/plan.js';
import { isSoundShard, MeetingWord, ShardWord } from '../../batch/sweep/shard.js';
import { WORD_BYTES } from '../../core/arrays.js';
import { bytesOf } from '../../core/bytes.js';
import { InputError } from '../../core/errors.js';
import { writeAt, writing } from '../../core/files/pending-file.js';
import { removeLeftover } from '../../core/files/unfinished.js';
import { MAX_SCENARIO_BYTES } from '../../core/limits.js';
import { shippedFile } from '../../core/shipped.js';
import type { TableColumn } from '../../formats/tables/table.js';

export const JOURNAL_SUFFIX = '.journal';

const FORMAT_NAME = 'tickfall sweep journal';
/** The labels of a column come from the scenario. */
const MAX_HEADER_BYTES = 2 * MAX_SCENARIO_BYTES;
/** A record starts with the length of its shard in bytes, and that shard's CRC-32. */
const FRAME_BYTES = 2 * WORD_BYTES;

/** What a journal says of its writer and its shards. Release 0.1.0 wrote only the two versions. */
export interface JournalLayout {
  readonly formatVersion: number;
  readonly physicsVersion: number;
  readonly release?: string;
  /** How many words a shard has for its counts, and for each of its meetings. Its rows come after those. */
  readonly countWords?: number;
  readonly meetingWords?: number;
  readonly columns?: readonly TableColumn[];
}

export class Journal {
  /** Names this sweep among others in a queue, and stays the same when it is resumed. */
  token = '';
  /** Set if another release wrote it. Its shards must not be replayed, as today's could differ. */
  outdated: JournalLayout | undefined;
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
      if (this.isEmpty) this.restart();
      else this.readHeader();
    } catch (error) {
      if (exists) this.close();
      else this.remove();
      throw error;
    }
  }

  get isEmpty(): boolean {
    return fstatSync(this.descriptor).size <= this.headerEnd;
  }

  /** Yields the contents of the records, up to the first that is cut short or damaged. Format 1 stored them as int32. */
  *records(): Generator<Float64Array> {
    const { descriptor } = this;
    const Cells = this.outdated?.formatVersion === 1 ? Int32Array : Float64Array;
    const { size } = fstatSync(descriptor);
    const frame = new Uint32Array(FRAME_BYTES / WORD_BYTES);
    for (let at = this.headerEnd; readSync(descriptor, frame, 0, FRAME_BYTES, at) === FRAME_BYTES; ) {
      const [byteCount, checksum] = frame;
      at += FRAME_BYTES + byteCount;
      if (byteCount === 0 || byteCount % Cells.BYTES_PER_ELEMENT !== 0 || at > size) return;
      const shard = new Cells(byteCount / Cells.BYTES_PER_ELEMENT);
      readSync(descriptor, shard, 0, byteCount, at - byteCount);
      if (crc32(bytesOf(shard)) !== checksum) return;
      yield new Float64Array(shard);
    }
  }

  /** Yields the valid shards. A damaged one and all after it are removed from the file. */
  *replay(): Generator<Float64Array> {
    const { selection, variation } = this.sweep;
    let rowsEnd = 0;
    for (const shard of this.records()) {
      if (!isSoundShard(shard, selection.columns.width, rowsEnd, variation.rowCount)) break;
      this.end += FRAME_BYTES + shard.byteLength;
      rowsEnd += shard[ShardWord.RowCount];
      yield shard;
    }
    writing(this.path, () => ftruncateSync(this.descriptor, this.end));
  }

  /** Empties the journal, and writes this release's header. */
  restart(): void {
    writing(this.path, () => ftruncateSync(this.descriptor, 0));
    [this.end, this.token, this.outdated] = [0, randomUUID(), undefined];
    const header = {
      format: FORMAT_NAME,
      ...this.layout(),
      fingerprint: this.sweep.packed().fingerprint,
      token: this.token,
    };
    this.write(Buffer.from(`${JSON.stringify(header)}\n`));
    this.headerEnd = this.end;
  }

  refusal(problem = 'the scenario, a map or the choice of rows has changed since. Undo the change'): InputError {
    return new InputError(`cannot resume from ${this.path}: ${problem}, or delete it to start again.`);
  }

  append(shard: Float64Array): void {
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

  private layout(): JournalLayout {
    const { version: release } = JSON.parse(readFileSync(shippedFile('package.json'), 'utf8'));
    return {
      ...SWEEP_VERSIONS,
      release,
      countWords: ShardWord.Count,
      meetingWords: MeetingWord.Count,
      columns: this.sweep.selection.columns.all,
    };
  }

  private readHeader(): void {
    const start = Buffer.alloc(Math.min(MAX_HEADER_BYTES, fstatSync(this.descriptor).size));
    readSync(this.descriptor, start, 0, start.length, 0);
    this.end = start.indexOf('\n') + 1;
    this.headerEnd = this.end;
    const { format, fingerprint, token, ...layout } = parsed(start.toString('utf8', 0, this.end));
    const { formatVersion, physicsVersion, release, countWords = 0, meetingWords = 0, columns = [] } = layout;
    const hasNumbers = [formatVersion, physicsVersion, countWords, meetingWords].every(Number.isInteger);
    if (format !== FORMAT_NAME || !TOKEN_PATTERN.test(String(token)) || !hasNumbers || !Array.isArray(columns))
      throw this.refusal('it is no journal of a sweep. Choose another path');
    if (Number(formatVersion) > SWEEP_FORMAT_VERSION)
      throw this.refusal(`it has the newer format version ${formatVersion}. Upgrade tickfall`);
    this.token = String(token);
    const own = this.layout();
    // Another release may make another fingerprint of the same plan, so only this one's shows a change.
    if (
      release === own.release &&
      formatVersion === own.formatVersion &&
      physicsVersion === own.physicsVersion &&
      fingerprint !== this.sweep.packed().fingerprint
    )
      throw this.refusal();
    const isCurrent =
      fingerprint === this.sweep.packed().fingerprint &&
      JSON.stringify({ ...layout, release: own.release }) === JSON.stringify(own);
    if (!isCurrent) this.outdated = layout as unknown as JournalLayout;
  }
}

function parsed(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}
