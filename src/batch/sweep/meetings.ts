// The blocks that a sweep's rows have met and that tickfall does not model, on their way into a shard and out of it.

import { RecordWord } from '../../../assembly/abi/record.js';
import { perAxis, type Vector, ZERO } from '../../core/vector.js';
import { blockPositionOfRecord } from '../../engine/simulation/events.js';
import type { Scene } from '../../engine/simulation/scene.js';
import { type Meeting, meetingOf } from '../../engine/simulation/unmodelled-log.js';
import { unmodelledEffectOf } from '../../engine/voxels/unmodelled.js';
import { MeetingWord } from './shard.js';

export class ShardMeetings {
  /** `MeetingWord`s by the block and its effect, with the last row that was counted. */
  private readonly meetings = new Map<string, { readonly words: Float64Array; lastRow: number }>();

  constructor(private readonly blockKinds: readonly string[]) {}

  /** Takes a record of the type `Unmodelled`. A row's records must come together, and it counts once for a meeting. */
  add(row: number, record: Int32Array, scene: Pick<Scene, 'materials' | 'origin'>): void {
    const { blockKind, effect } = meetingOf(record, 0, scene);
    const key = `${blockKind} ${effect}`;
    const meeting = this.meetings.get(key) ?? { words: new Float64Array(MeetingWord.Count), lastRow: -1 };
    const { words } = meeting;
    if (words[MeetingWord.Rows] === 0 || row < words[MeetingWord.FirstRow]) {
      const cell = blockPositionOfRecord(record, 0, ZERO);
      words.set([row, record[RecordWord.Other], ...cell, this.blockKinds.indexOf(blockKind)], MeetingWord.FirstRow);
    }
    if (meeting.lastRow !== row) words[MeetingWord.Rows]++;
    meeting.lastRow = row;
    this.meetings.set(key, meeting);
  }

  get words(): Float64Array[] {
    return Array.from(this.meetings.values(), ({ words }) => words);
  }
}

/** Reads the meeting that starts at `shard[at]`. Its `id` is that of a row. */
export function meetingIn(shard: Float64Array, at: number, origin: Vector, blockKinds: readonly string[]): Meeting {
  const blockKind = blockKinds[shard[at + MeetingWord.Block]];
  return {
    blockKind,
    effect: unmodelledEffectOf(blockKind, shard[at + MeetingWord.Kind]),
    count: shard[at + MeetingWord.Rows],
    id: shard[at + MeetingWord.FirstRow],
    blockPosition: perAxis((axis) => shard[at + MeetingWord.CellX + axis] + origin[axis]),
  };
}
