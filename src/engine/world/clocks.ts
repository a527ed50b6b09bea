// An entity's age and what is left of its times. The store counts them in three ways: see `birthTick` and `expiryTick`.

import { Attachment, State } from '../../../assembly/abi/entity.js';
import { NEVER_TICK } from '../../../assembly/abi/units.js';
import type { Columns } from '../entities/columns.js';
import type { EntityFields } from '../entities/fields.js';

/** Each counts from now. */
export type Times = Pick<EntityFields, 'lifetime' | 'delay' | 'ignoreTicks'>;

export function isDelayed(columns: Columns, slot: number): boolean {
  return (columns.attached[slot] & Attachment.Delayed) !== 0;
}

/** The tick from which the entity's columns count. The clocks of one that waits stand still. */
function clockOf(columns: Columns, slot: number, tick: number): number {
  return columns.state[slot] === State.Waiting ? 0 : tick;
}

export function ageOf(columns: Columns, slot: number, tick: number): number {
  return isDelayed(columns, slot) ? 0 : clockOf(columns, slot, tick) - columns.birthTick[slot];
}

export function timesOf(columns: Columns, slot: number, tick: number): Times {
  const [expiry, ignoringAges] = [columns.expiryTick[slot], columns.ignoringAges[slot]];
  const expires = expiry !== NEVER_TICK && columns.state[slot] < State.Lost;
  return {
    lifetime: expires ? expiry - clockOf(columns, slot, tick) : undefined,
    delay: isDelayed(columns, slot) ? columns.birthTick[slot] - tick : undefined,
    ignoreTicks: ignoringAges > 0 ? Math.max(0, ignoringAges - 1 - ageOf(columns, slot, tick)) : undefined,
  };
}

/** A delay makes an entity that has started begin anew. */
export function setTimes(columns: Columns, slot: number, tick: number, times: Times): void {
  const { lifetime = NEVER_TICK, delay = 0, ignoreTicks } = times;
  if (delay > 0 || isDelayed(columns, slot)) {
    columns.state[slot] = State.Waiting;
    columns.attached[slot] = Attachment.Delayed;
    columns.birthTick[slot] = Math.min(tick + delay, NEVER_TICK);
  }
  columns.expiryTick[slot] = Math.min(clockOf(columns, slot, tick) + lifetime, NEVER_TICK);
  columns.ignoringAges[slot] =
    ignoreTicks === undefined ? 0 : Math.min(ageOf(columns, slot, tick) + ignoreTicks + 1, NEVER_TICK);
}
