// The explosions that a timeline has met so far.

import { RecordType, RecordWord } from '../../../../../assembly/abi/record.js';
import { toBlocks } from '../../../../core/units.js';
import { perAxis, type Vector } from '../../../../core/vector.js';
import { coordinateOfRecord } from '../../../../engine/simulation/events.js';

export interface Explosion {
  readonly tick: number;
  /** In blocks from the origin. */
  readonly centre: Vector;
  readonly power: number;
}

export class ExplosionLog {
  /** They are kept by the entity's id, so a tick that is run again adds none. */
  private readonly byId = new Map<number, Explosion>();

  take(records: Int32Array): void {
    for (let at = 0; at < records.length; at += RecordWord.Count) {
      if (records[at + RecordWord.Type] !== RecordType.Explode) continue;
      this.byId.set(records[at + RecordWord.Id], {
        tick: records[at + RecordWord.Tick],
        centre: perAxis((axis) => toBlocks(coordinateOfRecord(records, at, RecordWord.X, axis))),
        power: toBlocks(records[at + RecordWord.Other]),
      });
    }
  }

  upTo(lastTick: number): Explosion[] {
    return [...this.byId.values()].filter(({ tick }) => tick <= lastTick);
  }

  forgetAfter(lastTick: number): void {
    for (const [id, { tick }] of this.byId) if (tick > lastTick) this.byId.delete(id);
  }
}
