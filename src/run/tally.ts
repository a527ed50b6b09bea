// What a run adds up over its chunks. Sums do not care about order, so neither do these.
import { Column, Report, State } from '../../assembly/contract/entity.js';
import { STATE_NAMES } from '../entities/codes.js';
import type { Span } from '../scenario/spawn.js';
import type { Simulation } from '../simulation/simulation.js';
import { addCheck, type CheckResult, emptyCheck } from '../verify/flight-checker.js';

export interface Tally {
  hash: bigint;
  awakeEntityTicks: number;
  /** In the order of STATE_NAMES. */
  readonly states: number[];
  /** For each `Note`, how many entities have it. */
  readonly notes: Map<number, number>;
  hasGameEntities: boolean;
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
    states: STATE_NAMES.map(() => 0),
    notes: new Map(),
    hasGameEntities: false,
    check: emptyCheck(),
    startedMs: Infinity,
    endedMs: -Infinity,
  };
}

export function tallyEntities(tally: Tally, simulation: Simulation, { firstSlot, count }: Span): void {
  simulation.noteFinalFaults();
  tally.hash += simulation.hash(firstSlot, firstSlot + count);
  const { columns } = simulation.store;
  const [states, allNotes, reports] = [columns[Column.State], columns[Column.Notes], columns[Column.Reports]];
  let reported = 0;
  for (let slot = firstSlot; slot < firstSlot + count; slot++) {
    tally.states[states[slot] - State.Moving]++;
    reported |= reports[slot];
    for (let notes = allNotes[slot]; notes !== 0; notes &= notes - 1) {
      const note = notes & -notes;
      tally.notes.set(note, (tally.notes.get(note) ?? 0) + 1);
    }
  }
  tally.hasGameEntities ||= (reported & Report.MovingOn) !== 0;
}

export function addTally(total: Tally, part: Tally): void {
  total.hash += part.hash;
  total.awakeEntityTicks += part.awakeEntityTicks;
  for (const [state, count] of part.states.entries()) total.states[state] += count;
  for (const [note, count] of part.notes) total.notes.set(note, (total.notes.get(note) ?? 0) + count);
  total.hasGameEntities ||= part.hasGameEntities;
  addCheck(total.check, part.check);
  total.startedMs = Math.min(total.startedMs, part.startedMs);
  total.endedMs = Math.max(total.endedMs, part.endedMs);
}
