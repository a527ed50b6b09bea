// A pearl is thrown to take its thrower somewhere, so under `goal: end` the target goes by its arrival.

import { Attachment, Note } from '../../../assembly/abi/entity.js';
import { Kind } from '../../../assembly/abi/game.js';
import type { UnitBox } from '../../core/vector.js';
import { RULE_CODES } from '../../engine/entities/codes.js';
import type { Columns } from '../../engine/entities/columns.js';
import { sensorKey } from '../../engine/entities/sensor-names.js';
import { ANY_INT32 } from '../../engine/entities/state-columns.js';
import { NULL_CELL } from '../../formats/tables/table.js';

export function hasArrived(columns: Columns, slot: number): boolean {
  return (columns.notes[slot] & Note.Arrived) !== 0;
}

export function writeArrival(columns: Columns, slot: number, rows: Int32Array, at: number): void {
  const isSet = hasArrived(columns, slot);
  rows[at] = isSet ? columns.arrivalX[slot] : NULL_CELL;
  rows[at + 1] = isSet ? columns.arrivalY[slot] : NULL_CELL;
  rows[at + 2] = isSet ? columns.arrivalZ[slot] : NULL_CELL;
}

/** A pearl that a sensor has stopped never arrives, and is judged like any other entity. */
export function goesByArrival(columns: Columns, slot: number): boolean {
  if (columns.kind[slot] !== Kind.Pearl || columns.contact[slot] !== RULE_CODES.game) return false;
  const isStopped = columns.notes[slot] & Note.RemovedBySensor || columns.attached[slot] & Attachment.Caught;
  return hasArrived(columns, slot) || !isStopped;
}

const gapTo = (value: number, low: number, high: number) => Math.max(0, low - value, value - high);

export class ArrivalTarget {
  private readonly key: readonly number[];

  constructor(
    name: string,
    private readonly box: UnitBox,
  ) {
    this.key = sensorKey(name);
  }

  /** How many units a pearl's arrival is from the target. */
  missOf(columns: Columns, slot: number): number {
    const { low, high } = this.box;
    const x = gapTo(columns.arrivalX[slot], low[0], high[0]);
    const y = gapTo(columns.arrivalY[slot], low[1], high[1]);
    const z = gapTo(columns.arrivalZ[slot], low[2], high[2]);
    return Math.min(Math.floor(Math.sqrt(x * x + y * y + z * z)), ANY_INT32[1]);
  }

  isIgnoredBy(columns: Columns, slot: number): boolean {
    return columns.ignoredLow[slot] === this.key[0] && columns.ignoredHigh[slot] === this.key[1];
  }
}
