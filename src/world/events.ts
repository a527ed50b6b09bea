import { Column } from '../../assembly/contract/entity.js';
import { RecordType, RecordWord } from '../../assembly/contract/record.js';
import { Rows } from '../core/rows.js';
import { toBlocks } from '../core/units.js';
import { lengthOf, perAxis, type Vector } from '../core/vector.js';
import { EVENT_TYPES, type EventType, FACE_NAMES, type Face } from '../entities/codes.js';
import type { Scene } from './simulation.js';

/** A logged event is the kernel's record up to the other entity, then who the entity is. */
export enum EventWord {
  // biome-ignore lint/style/useLiteralEnumMembers: these follow the record's words
  Id = RecordWord.Other + 1,
  Tag,
  Count,
}

interface EventOf<Type extends EventType> {
  readonly type: Type;
  readonly tick: number;
  readonly entity: number;
  readonly tag: number;
  /** Of the entity, at that moment. */
  readonly position: Vector;
  /** For an impact or a pair, the velocity that it arrived with. */
  readonly velocity: Vector;
  /** The length of `velocity`, to the nearest unit. */
  readonly speed: number;
}

export interface ImpactEvent extends EventOf<'impact'> {
  /** The side of the block that was hit: a floor is `up`. */
  readonly face: Face;
  readonly block: string;
}

/** A collision gives one of these for each of the two entities. */
export interface PairEvent extends EventOf<'pair'> {
  readonly other: number;
}

export type WorldEvent = ImpactEvent | PairEvent | EventOf<Exclude<EventType, 'impact' | 'pair'>>;

/** In units, of the event that starts at `words[at]`. */
export function speedOfEvent(words: Int32Array, at: number): number {
  return Math.round(lengthOf(perAxis((axis) => words[at + RecordWord.VelocityX + axis])));
}

/** Events as the kernel reports them: in order for each entity, but with entities mixed. */
export class EventLog extends Rows {
  private readonly row = new Int32Array(EventWord.Count);

  constructor() {
    super(EventWord.Count);
  }

  /** Keeps those of the kernel's records that are events. */
  take(records: Int32Array, columns: readonly Int32Array[]): void {
    const { row } = this;
    for (let at = 0; at < records.length; at += RecordWord.Count) {
      if (records[at + RecordWord.Type] >= EVENT_TYPES.length) continue;
      for (let word = 0; word < EventWord.Id; word++) row[word] = records[at + word];
      row[EventWord.Id] = columns[Column.Id][row[RecordWord.Slot]];
      row[EventWord.Tag] = columns[Column.Tag][row[RecordWord.Slot]];
      this.append(row);
    }
  }

  /** Calls `visit` with the slot and id of each entity that was lost or removed. */
  forEachEnded(visit: (slot: number, id: number) => void): void {
    const { data } = this;
    for (let at = 0; at < data.length; at += this.width) {
      const type = data[at + RecordWord.Type];
      if (type === RecordType.Lost || type === RecordType.Removed)
        visit(data[at + RecordWord.Slot], data[at + EventWord.Id]);
    }
  }

  /** By tick, then entity, then time within the tick. */
  toEvents({ origin, materials }: Scene): WorldEvent[] {
    const { data } = this;
    return this.sortedBy(RecordWord.Tick, EventWord.Id).map((index) => {
      const at = index * this.width;
      const type = EVENT_TYPES[data[at + RecordWord.Type]];
      const common = {
        tick: data[at + RecordWord.Tick],
        entity: data[at + EventWord.Id],
        tag: data[at + EventWord.Tag],
        position: perAxis((axis) => toBlocks(data[at + RecordWord.X + axis], origin[axis])),
        velocity: perAxis((axis) => toBlocks(data[at + RecordWord.VelocityX + axis])),
        speed: toBlocks(speedOfEvent(data, at)),
      };
      if (type === 'pair') return { type, ...common, other: data[at + RecordWord.Other] };
      if (type !== 'impact') return { type, ...common };
      return {
        type,
        ...common,
        face: FACE_NAMES[data[at + RecordWord.Face]],
        block: materials[data[at + RecordWord.Block]].name,
      };
    });
  }
}
