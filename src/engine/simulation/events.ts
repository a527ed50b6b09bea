import { RecordWord } from '../../../assembly/abi/record.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { middleOf } from '../../core/frames.js';
import { Rows } from '../../core/rows.js';
import { toBlocks, vectorToBlocks } from '../../core/units.js';
import { type Axis, lengthOf, perAxis, type Vector } from '../../core/vector.js';
import {
  CAUSE_NAMES,
  EVENT_TYPES,
  type EventType,
  FACE_NAMES,
  type Face,
  type RemovalCause,
} from '../entities/codes.js';
import type { Scene } from './scene.js';
import type { Sensor } from './sensors.js';

interface EventOf<Type extends EventType> {
  readonly type: Type;
  readonly tick: number;
  readonly entity: number;
  readonly tag: number;
  /** Of the entity, at that moment. */
  readonly position: Vector;
  /** For an impact, a pair or an enter, the velocity that it arrived with. */
  readonly velocity: Vector;
  /** The length of `velocity`, to the nearest unit. */
  readonly speed: number;
}

export interface ImpactEvent extends EventOf<'impact'> {
  /** The side of the block that was hit: a floor is `up`. */
  readonly face: Face;
  readonly block: string;
  readonly blockPosition: Vector;
  /** Where it touches the block: the point of that face which is nearest to the middle of its own. */
  readonly point: Vector;
}

/** A collision gives one of these for each of the two entities. */
export interface PairEvent extends EventOf<'pair'> {
  readonly other: number;
}

export interface SensorEvent<Type extends 'enter' | 'leave' = 'enter' | 'leave'> extends EventOf<Type> {
  /** Its name. */
  readonly sensor: string;
}

/** Its `position` is the centre of the explosion. */
export interface ExplodeEvent extends EventOf<'explode'> {
  readonly power: number;
}

/** Its `velocity` is that after the push. */
export interface PushedEvent extends EventOf<'pushed'> {
  /** The entity that exploded. */
  readonly other: number;
}

/** The entity has ended a tick in a fluid, and began it in none. */
export interface SplashEvent extends EventOf<'splash'> {
  readonly block: string;
  readonly blockPosition: Vector;
}

export interface RemovedEvent extends EventOf<'removed'> {
  readonly cause: RemovalCause;
  /** Where the thrower of a pearl that has hit arrives. */
  readonly arrival?: Vector;
}

export type StateEvent = EventOf<'rest' | 'lost' | 'buried'> | RemovedEvent;

/** Each type has a member of its own, so that `Extract<WorldEvent, { type: 'enter' }>` finds it. */
export type WorldEvent =
  | ImpactEvent
  | PairEvent
  | SensorEvent<'enter'>
  | SensorEvent<'leave'>
  | EventOf<'rest'>
  | EventOf<'lost'>
  | RemovedEvent
  | ExplodeEvent
  | PushedEvent
  | SplashEvent
  | EventOf<'buried'>;

/** In units, of the event that starts at `words[at]`. */
export function speedOfEvent(words: Int32Array, at: number): number {
  return Math.round(lengthOf(perAxis((axis) => words[at + RecordWord.VelocityX + axis])));
}

/** In units from the origin, one coordinate of the record's position, point or corner. */
export function coordinateOfRecord(words: Int32Array, at: number, wordX: RecordWord, axis: Axis): number {
  const anchor = words[at + (wordX === RecordWord.PointX ? RecordWord.PointAnchor : RecordWord.Anchor)];
  return words[at + wordX + axis] + middleOf(anchor, axis);
}

export function blockPositionOfRecord(words: Int32Array, at: number, origin: Vector): Vector {
  return perAxis((axis) => coordinateOfRecord(words, at, RecordWord.CornerX, axis) / UNITS_PER_BLOCK + origin[axis]);
}

/** Events as the kernel reports them: in order for each entity, but with entities mixed. */
export class EventLog extends Rows {
  constructor() {
    super(RecordWord.Count);
  }

  /** Keeps those of the records that are events. */
  take(records: Int32Array): void {
    let start = 0;
    for (let at = 0; at <= records.length; at += this.width) {
      if (at < records.length && records[at + RecordWord.Type] < EVENT_TYPES.length) continue;
      const count = (at - start) / this.width;
      const events = at - start === records.length ? records : records.subarray(start, at);
      this.withRoomFor(count).set(events, this.count * this.width);
      this.count += count;
      start = at + this.width;
    }
  }

  /** By tick, then entity, then time within the tick. `sensors` are the rows that the kernel had. */
  toEvents({ origin, materials }: Scene, sensors: readonly Pick<Sensor, 'name'>[]): WorldEvent[] {
    const { data } = this;
    return this.sortedBy(RecordWord.Tick, RecordWord.Id).map((index): WorldEvent => {
      const at = index * this.width;
      const vectorAt = (wordX: number) => perAxis((axis) => data[at + wordX + axis]);
      const blocksAt = (wordX: number) =>
        perAxis((axis) => toBlocks(coordinateOfRecord(data, at, wordX, axis), origin[axis]));
      const type = EVENT_TYPES[data[at + RecordWord.Type]];
      const event = {
        type,
        tick: data[at + RecordWord.Tick],
        entity: data[at + RecordWord.Id],
        tag: data[at + RecordWord.Tag],
        position: blocksAt(RecordWord.X),
        velocity: vectorToBlocks(vectorAt(RecordWord.VelocityX)),
        speed: toBlocks(speedOfEvent(data, at)),
      };
      const other = data[at + RecordWord.Other];
      const point = () => blocksAt(RecordWord.PointX);
      const block = () => ({
        block: materials[data[at + RecordWord.Block]].name,
        blockPosition: blockPositionOfRecord(data, at, origin),
      });
      switch (type) {
        case 'impact':
          return Object.assign(event, { type, face: FACE_NAMES[data[at + RecordWord.Face]] }, block(), {
            point: point(),
          });
        case 'splash':
          return Object.assign(event, { type }, block());
        case 'pair':
        case 'pushed':
          return Object.assign(event, { type, other });
        case 'enter':
        case 'leave':
          return Object.assign(event, { type, sensor: sensors[other].name });
        case 'explode':
          return Object.assign(event, { type, power: toBlocks(other) });
        case 'removed':
          return Object.assign(
            event,
            { type, cause: CAUSE_NAMES[other] },
            data[at + RecordWord.Block] ? { arrival: point() } : {},
          );
        default:
          return Object.assign(event, { type });
      }
    });
  }
}
