// What entities have met that tickfall does not model. The kernel reports the first such block of each entity.

import { RecordWord } from '../../../assembly/abi/record.js';
import type { Vector } from '../../core/vector.js';
import { counted } from '../../core/words.js';
import { unmodelledEffectOf } from '../voxels/unmodelled.js';
import { blockPositionOfRecord } from './events.js';
import type { Scene } from './scene.js';

/** One thing that is not modelled, how many entities have met it, and where the one with the lowest id did. */
export interface Meeting {
  readonly blockKind: string;
  /** It completes "In the game, ...". */
  readonly effect: string;
  readonly count: number;
  readonly id: number;
  readonly blockPosition: Vector;
}

/** By the block and its effect. */
export type Meetings = Map<string, Meeting>;

export function addMeeting(meetings: Meetings, meeting: Meeting): void {
  const key = `${meeting.blockKind} ${meeting.effect}`;
  const known = meetings.get(key);
  meetings.set(key, {
    ...(known && known.id < meeting.id ? known : meeting),
    count: meeting.count + (known?.count ?? 0),
  });
}

/** Of the record of type `Unmodelled` that starts at `records[at]`. */
export function meetingOf(
  records: Int32Array,
  at: number,
  { materials, origin }: Pick<Scene, 'materials' | 'origin'>,
): Meeting {
  const blockKind = materials[records[at + RecordWord.Block]].name.split('[')[0];
  return {
    blockKind,
    effect: unmodelledEffectOf(blockKind, records[at + RecordWord.Other]),
    count: 1,
    id: records[at + RecordWord.Id],
    blockPosition: blockPositionOfRecord(records, at, origin),
  };
}

/** A sweep counts its rows in place of entities. */
export function meetingWarnings(meetings: Meetings, [one, many] = ['entity', 'entities']): string[] {
  return [...meetings.values()]
    .sort((a, b) => a.id - b.id)
    .map(({ blockKind, effect, count, id, blockPosition }) => {
      const place = `${count > 1 ? 'among them ' : ''}${one} ${id} at [${blockPosition.join(', ')}]`;
      return `${counted(count, one, many)} met ${blockKind} (${place}). In the game, ${effect}, and tickfall does not model that.`;
    });
}
