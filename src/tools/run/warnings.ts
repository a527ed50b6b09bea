// What a run points out about its own result.

import { Note, State } from '../../../assembly/abi/entity.js';
import type { Tally } from '../../batch/run/tally.js';
import { MAX_SPEED_BLOCKS, RANGE_BLOCKS, REACH_BLOCKS } from '../../core/limits.js';
import { counted, grouped } from '../../core/words.js';
import { stateIndex } from '../../engine/entities/codes.js';
import { limitWarnings } from '../../engine/simulation/limit-notes.js';
import { meetingWarnings } from '../../engine/simulation/unmodelled-log.js';

export const FAULT_PREFIX = 'Scoreboard fault: ';

const FAULTS = {
  tunnelled: [Note.Tunnelled, 'passed through a block at over 1 block per tick'],
  enteredBlock: [Note.EnteredBlock, 'got inside a block, as by cutting a corner'],
  endlessBounce: [Note.EndlessBounce, 'gained from a floor bounce all that restitution took, and may never land'],
  hungFromCeiling: [Note.HungFromCeiling, 'touched a ceiling slowly and hung in the air'],
  hovering: [Note.Hovering, 'ended above air, having lost gravity on landing'],
  endlessSlide: [Note.EndlessSlide, 'landed and will slide for ever, having no groundDrag'],
  creep: [Note.Creep, 'kept a small negative speed that floor division cannot slow'],
} as const;

/** For each fault of the scoreboard rule, how many entities showed it. */
export type FaultCounts = Readonly<Record<keyof typeof FAULTS, number>>;

export function faultCounts({ notes }: Tally): FaultCounts {
  return Object.fromEntries(
    Object.entries(FAULTS).map(([name, [note]]) => [name, notes.get(note) ?? 0]),
  ) as FaultCounts;
}

export function resultWarnings({ notes, states, meetings }: Pick<Tally, 'notes' | 'states' | 'meetings'>): string[] {
  const warnings: string[] = [];
  const warn = (count: number | undefined, what: string, prefix = '') => {
    if (count) warnings.push(`${prefix}${counted(count, 'entity', 'entities')} ${what}.`);
  };
  const reach = `${grouped(REACH_BLOCKS)} blocks from world.origin (${grouped(RANGE_BLOCKS)} on y, or under the scoreboard rule)`;
  const range = `${reach} or ${MAX_SPEED_BLOCKS} blocks per tick`;
  warn(states[stateIndex(State.Lost)], `got lost, on the point of passing ${range}`);
  warn(states[stateIndex(State.Buried)], 'started inside a block, and stayed buried');
  warnings.push(...limitWarnings((note) => notes.get(note) ?? 0));
  warnings.push(...meetingWarnings(meetings));
  for (const [note, what] of Object.values(FAULTS)) warn(notes.get(note), what, FAULT_PREFIX);
  return warnings;
}
