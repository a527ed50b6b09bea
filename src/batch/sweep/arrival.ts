// A pearl is thrown to take its thrower somewhere, so under `goal: end` the target goes by its arrival.

import { Note } from '../../../assembly/abi/entity.js';
import { Kind } from '../../../assembly/abi/game.js';
import { AXES, type UnitBox } from '../../core/vector.js';
import { RULE_CODES } from '../../engine/entities/codes.js';
import type { Columns } from '../../engine/entities/columns.js';
import { arrivalAt } from '../../engine/entities/places.js';
import { sensorKey } from '../../engine/entities/sensor-names.js';
import { NULL_CELL } from '../../formats/tables/table.js';
import { isStoppedBySensor } from './contact-and-end.js';
import { gapBetween } from './miss.js';

export function hasArrived(columns: Columns, slot: number): boolean {
  return (columns.notes[slot] & Note.Arrived) !== 0;
}

export function writeArrival(columns: Columns, slot: number, rows: Float64Array, at: number): void {
  const arrival = hasArrived(columns, slot) ? arrivalAt(columns, slot) : undefined;
  for (const axis of AXES) rows[at + axis] = arrival ? arrival[axis] : NULL_CELL;
}

/** A pearl that a sensor has stopped never arrives, and is judged like any other entity. */
export function goesByArrival(columns: Columns, slot: number): boolean {
  if (columns.kind[slot] !== Kind.Pearl || columns.contact[slot] !== RULE_CODES.game) return false;
  return hasArrived(columns, slot) || !isStoppedBySensor(columns, slot);
}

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
    const arrival = arrivalAt(columns, slot);
    return gapBetween({ low: arrival, high: arrival }, this.box);
  }

  isIgnoredBy(columns: Columns, slot: number): boolean {
    return columns.ignoredLow[slot] === this.key[0] && columns.ignoredHigh[slot] === this.key[1];
  }
}
