// How and when each entity of a chunk ended, for a report. It listens to the events, and keeps none of them.

import { RecordType, RecordWord } from '../../../assembly/abi/record.js';
import { STATE_NAMES, stateIndex } from '../../engine/entities/codes.js';
import type { Columns } from '../../engine/entities/columns.js';
import { coordinateAt } from '../../engine/entities/places.js';
import type { Span } from '../../engine/simulation/spawn-groups.js';

/** The words of one entity. Places are in units from the origin. */
export enum EndingWord {
  StartX,
  StartZ,
  X,
  Z,
  /** An index into STATE_NAMES. */
  State,
  /** When it last came to rest, or was removed or lost. */
  Tick,
  Count,
}

export interface SensorCounts {
  /** The entities that entered it at least once. */
  entered: number;
  /** Those that ended in it, by their index into STATE_NAMES. */
  readonly endedIn: number[];
}

export interface Endings {
  readonly rows: Float64Array;
  /** By the sensor's row. One that nothing entered is left out. */
  readonly sensors: ReadonlyMap<number, SensorCounts>;
}

export class ChunkEndings {
  private readonly rows: Float64Array;
  /** For each sensor's row, the entities that have entered it, and whether each is still there. */
  private readonly visitors = new Map<number, Map<number, boolean>>();

  /** Make it before the first tick. */
  constructor(
    columns: Columns,
    private readonly span: Span,
  ) {
    this.rows = new Float64Array(span.count * EndingWord.Count);
    this.putPlaces(columns, EndingWord.StartX, EndingWord.StartZ);
  }

  take(records: Int32Array): void {
    for (let at = 0; at < records.length; at += RecordWord.Count) {
      const type = records[at + RecordWord.Type];
      const index = records[at + RecordWord.Id] - this.span.firstId;
      if (type === RecordType.Rest || type === RecordType.Removed || type === RecordType.Lost) {
        this.rows[index * EndingWord.Count + EndingWord.Tick] = records[at + RecordWord.Tick];
      } else if (type === RecordType.Enter || type === RecordType.Leave) {
        const row = records[at + RecordWord.Other];
        this.visitors.set(row, (this.visitors.get(row) ?? new Map()).set(index, type === RecordType.Enter));
      }
    }
  }

  finish(columns: Columns): Endings {
    const { rows, span } = this;
    const stateOf = (index: number) => stateIndex(columns.state[span.firstSlot + index]);
    this.putPlaces(columns, EndingWord.X, EndingWord.Z);
    for (let index = 0; index < span.count; index++) rows[index * EndingWord.Count + EndingWord.State] = stateOf(index);
    const sensors = new Map<number, SensorCounts>();
    for (const [row, visitors] of this.visitors) {
      const endedIn = STATE_NAMES.map(() => 0);
      for (const [index, isInside] of visitors) if (isInside) endedIn[stateOf(index)]++;
      sensors.set(row, { entered: visitors.size, endedIn });
    }
    return { rows, sensors };
  }

  private putPlaces(columns: Columns, wordX: EndingWord, wordZ: EndingWord): void {
    for (let index = 0; index < this.span.count; index++) {
      this.rows[index * EndingWord.Count + wordX] = coordinateAt(columns, this.span.firstSlot + index, 0);
      this.rows[index * EndingWord.Count + wordZ] = coordinateAt(columns, this.span.firstSlot + index, 2);
    }
  }
}
