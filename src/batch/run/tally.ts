// What a run adds up over its chunks. Sums do not care about order, so neither do these.

import { Counter } from '../../../assembly/abi/counters.js';
import { Note, State } from '../../../assembly/abi/entity.js';
import { STATE_NAMES } from '../../engine/entities/codes.js';
import type { Simulation } from '../../engine/simulation/simulation.js';
import type { Span } from '../../engine/simulation/spawn-groups.js';
import { addMeeting, type Meetings } from '../../engine/simulation/unmodelled-log.js';
import { addCheck, type CheckResult, emptyCheck } from './flight-checker.js';

export interface Tally {
  hash: bigint;
  awakeEntityTicks: number;
  /** By `Counter`. */
  readonly counts: BigInt64Array;
  /** In the order of STATE_NAMES. */
  readonly states: number[];
  /** For each `Note`, how many entities have it. */
  readonly notes: Map<number, number>;
  readonly meetings: Meetings;
  readonly check: CheckResult;
  /** On a clock that all threads share. */
  startedMs: number;
  endedMs: number;
}

export function nowMs(): number {
  return performance.timeOrigin + performance.now();
}

export function emptyTally(): Tally {
  return {
    hash: 0n,
    awakeEntityTicks: 0,
    counts: new BigInt64Array(Counter.Count),
    states: STATE_NAMES.map(() => 0),
    notes: new Map(),
    meetings: new Map(),
    check: emptyCheck(),
    startedMs: Infinity,
    endedMs: -Infinity,
  };
}

export function tallyEntities(tally: Tally, simulation: Simulation, { firstSlot, count }: Span): void {
  tally.counts.set(simulation.kernel.counts);
  simulation.noteFinalFaults();
  tally.hash += simulation.hash(firstSlot, firstSlot + count);
  const { columns } = simulation.store;
  const [states, allNotes] = [columns.state, columns.notes];
  for (let slot = firstSlot; slot < firstSlot + count; slot++) {
    tally.states[states[slot] - State.Moving]++;
    for (let notes = allNotes[slot] & Note.Counted; notes !== 0; notes &= notes - 1) {
      const note = notes & -notes;
      tally.notes.set(note, (tally.notes.get(note) ?? 0) + 1);
    }
  }
}

export function addTally(total: Tally, part: Tally): void {
  total.hash += part.hash;
  total.awakeEntityTicks += part.awakeEntityTicks;
  for (const [counter, count] of part.counts.entries()) total.counts[counter] += count;
  for (const [state, count] of part.states.entries()) total.states[state] += count;
  for (const [note, count] of part.notes) total.notes.set(note, (total.notes.get(note) ?? 0) + count);
  for (const meeting of part.meetings.values()) addMeeting(total.meetings, meeting);
  addCheck(total.check, part.check);
  total.startedMs = Math.min(total.startedMs, part.startedMs);
  total.endedMs = Math.max(total.endedMs, part.endedMs);
}
