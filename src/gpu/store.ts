// One chunk's entities on the GPU. All that changes comes first, so that one copy brings it back: its columns, each
// entity's ticks awake, and the milestones. Of a fixed column in which all are alike, one value travels.
import { CHANGING_COLUMN_COUNT, Column, LAST_HASHED_COLUMN } from '../../assembly/contract/entity.js';
import { MilestoneWord } from '../../assembly/contract/milestone.js';
import type { Device } from './device.js';
import { Setting } from './settings.js';

const WORD_BYTES = Int32Array.BYTES_PER_ELEMENT;
const MAP_FOR_READING = 1;

const columnsFrom = (first: Column, end: Column) =>
  Array.from({ length: end - first }, (_, index): Column => first + index);
export const CHANGING_COLUMNS = columnsFrom(Column.Notes, CHANGING_COLUMN_COUNT);
const FIXED_COLUMNS = [Column.Reports, ...columnsFrom(Column.Id + 1, LAST_HASHED_COLUMN + 1)];

const RESULT_WORDS = CHANGING_COLUMNS.length + 1 + MilestoneWord.Count;
export const LANE_BYTES = (RESULT_WORDS + FIXED_COLUMNS.length) * WORD_BYTES;

/** By lane. */
export interface Lanes {
  readonly count: number;
  column(column: Column): Int32Array;
  readonly milestones: Int32Array | undefined;
}

export interface Results extends Lanes {
  readonly awakeTicks: Int32Array;
}

function isAlike({ buffer, byteOffset, byteLength }: Int32Array): boolean {
  const shiftedBy = (bytes: number) => Buffer.from(buffer, byteOffset + bytes, byteLength - WORD_BYTES);
  return shiftedBy(0).equals(shiftedBy(WORD_BYTES));
}

export class GpuStore {
  readonly buffer: GPUBuffer;
  private readonly staging: GPUBuffer;
  private count = 0;
  private resultWords = 0;

  constructor(
    private readonly device: Device,
    readonly capacity: number,
  ) {
    const { STORAGE, COPY_DST, COPY_SRC, MAP_READ } = device.usage;
    this.buffer = device.gpu.createBuffer({ size: capacity * LANE_BYTES, usage: STORAGE | COPY_DST | COPY_SRC });
    this.staging = device.gpu.createBuffer({ size: capacity * RESULT_WORDS * WORD_BYTES, usage: MAP_READ | COPY_DST });
  }

  /** Notes in `settings` where everything is. */
  upload(lanes: Lanes, settings: Int32Array): void {
    let end = 0;
    const put = (words: Int32Array) => {
      this.device.gpu.queue.writeBuffer(this.buffer, end * WORD_BYTES, words as Int32Array<ArrayBuffer>);
      end += words.length;
      return end - words.length;
    };
    for (const column of CHANGING_COLUMNS) settings[Setting.ColumnStarts + column] = put(lanes.column(column));
    settings[Setting.AwakeTicks] = put(new Int32Array(lanes.count));
    settings[Setting.Milestones] = lanes.milestones ? put(lanes.milestones) : 0;
    settings[Setting.LaneCount] = this.count = lanes.count;
    this.resultWords = end;
    for (const column of FIXED_COLUMNS) {
      const values = lanes.column(column);
      settings[Setting.ColumnStarts + column] = isAlike(values) ? ~put(values.subarray(0, 1)) : put(values);
    }
  }

  /** Asks for the results of all that has been submitted. `use` has them only while it runs. */
  async read<Result>(use: (results: Results) => Result, meanwhile: () => Promise<void>): Promise<Result> {
    const { device, staging, count } = this;
    const bytes = this.resultWords * WORD_BYTES;
    const encoder = device.gpu.createCommandEncoder();
    encoder.copyBufferToBuffer(this.buffer, 0, staging, 0, bytes);
    device.gpu.queue.submit([encoder.finish()]);
    await Promise.all([device.outcomeOf(staging.mapAsync(MAP_FOR_READING, 0, bytes)), meanwhile()]);
    try {
      const words = new Int32Array(staging.getMappedRange(0, bytes));
      const row = (index: number) => words.subarray(index * count, (index + 1) * count);
      const milestones = words.subarray((CHANGING_COLUMNS.length + 1) * count);
      return use({
        count,
        column: (column) => row(column - CHANGING_COLUMNS[0]),
        awakeTicks: row(CHANGING_COLUMNS.length),
        milestones,
      });
    } finally {
      staging.unmap();
    }
  }
}
