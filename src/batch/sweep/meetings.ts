// The blocks that a sweep's rows have met and that tickfall does not model, on their way into a shard and out of it.

import { RecordWord } from '../../../assembly/abi/record.js';
import { perAxis, ZERO } from '../../core/vector.js';
import { blockPositionOfRecord } from '../../engine/simulation/events.js';
import type { Scene } from '../../engine/simulation/scene.js';
import { type Meeting, meetingOf } from '../../engine/simulation/unmodelled-log.js';
import { VoxelGrid } from '../../engine/voxels/grid.js';
import type { TerrainData } from '../../engine/voxels/terrain.js';
import { unmodelledEffectOf } from '../../engine/voxels/unmodelled.js';
import { MeetingWord } from './shard.js';

export class ShardMeetings {
  /** `MeetingWord`s by the block and its effect, with the last row that was counted. */
  private readonly meetings = new Map<string, { readonly words: Float64Array; lastRow: number }>();

  constructor(private readonly scene: Pick<Scene, 'materials' | 'origin'>) {}

  /** Takes a record of the type `Unmodelled`. Rows must come in order, and each counts once for a meeting. */
  add(row: number, record: Int32Array): void {
    const { blockKind, effect } = meetingOf(record, 0, this.scene);
    const key = `${blockKind} ${effect}`;
    const cell = blockPositionOfRecord(record, 0, ZERO);
    const meeting = this.meetings.get(key) ?? {
      words: Float64Array.of(0, row, record[RecordWord.Other], ...cell),
      lastRow: -1,
    };
    if (meeting.lastRow !== row) meeting.words[MeetingWord.Rows]++;
    meeting.lastRow = row;
    this.meetings.set(key, meeting);
  }

  get words(): Float64Array[] {
    return Array.from(this.meetings.values(), ({ words }) => words);
  }
}

/** Reads the meeting that starts at `shard[at]`. Its `id` is that of a row. */
export function meetingIn(shard: Float64Array, at: number, { grid, materials, origin }: TerrainData): Meeting {
  const cell = perAxis((axis) => shard[at + MeetingWord.CellX + axis]);
  const [blockKind] = materials[new VoxelGrid(grid).blockAt(cell)].name.split('[');
  return {
    blockKind,
    effect: unmodelledEffectOf(blockKind, shard[at + MeetingWord.Kind]),
    count: shard[at + MeetingWord.Rows],
    id: shard[at + MeetingWord.FirstRow],
    blockPosition: perAxis((axis) => cell[axis] + origin[axis]),
  };
}
