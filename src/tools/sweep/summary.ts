// What a sweep adds up over its shards.

import { PHYSICS_VERSION } from '../../../assembly/abi/units.js';
import type { SweepRow } from '../../batch/sweep/columns.js';
import { meetingIn } from '../../batch/sweep/meetings.js';
import type { Sweep } from '../../batch/sweep/plan.js';
import { type Leaders, SUMMARY_ROWS } from '../../batch/sweep/selection.js';
import { MeetingWord, NOTE_BITS, rowsOfShard, ShardWord, startOfRows } from '../../batch/sweep/shard.js';
import { joined } from '../../core/arrays.js';
import { countsByState, type EntityState } from '../../engine/entities/codes.js';
import { addMeeting, type Meetings, meetingWarnings } from '../../engine/simulation/unmodelled-log.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import { startWarnings, targetWarnings } from '../../formats/scenario/warnings.js';
import { resultWarnings } from '../run/warnings.js';

export interface SweepSummary {
  readonly rows: number;
  /** Rows and their repeats. */
  readonly launches: number;
  readonly ticks: number;
  /** How many of the rows are in the table. */
  readonly kept: number;
  /** Null without a target. */
  readonly hits: number | null;
  readonly states: Readonly<Record<EntityState, number>>;
  /** The names of the columns that were varied. */
  readonly varied: readonly string[];
  /** Up to ten rows, with the best first. It is empty if there is no target and no column to rank by. */
  readonly best: readonly SweepRow[];
  readonly physicsVersion: number;
  readonly warnings: readonly string[];
}

/** @internal */
export class SweepTally {
  private readonly counts = new Array<number>(ShardWord.Count).fill(0);
  private readonly meetings: Meetings = new Map();
  private readonly leaders: Leaders;

  /** `onRows` gets all the rows that shards hold. */
  constructor(
    private readonly scenario: Scenario,
    private readonly sweep: Sweep,
    private readonly onRows?: (rows: Float64Array) => void,
  ) {
    this.leaders = sweep.selection.leaders();
  }

  get rowsDone(): number {
    return this.counts[ShardWord.RowCount];
  }

  /** Returns the rows that are sure to be kept. */
  add(shard: Float64Array): Float64Array {
    const { kept, best } = rowsOfShard(shard, this.sweep.selection.columns.width);
    for (let word = ShardWord.RowCount; word < ShardWord.Count; word++) this.counts[word] += shard[word];
    for (let at = ShardWord.Count; at < startOfRows(shard); at += MeetingWord.Count)
      addMeeting(
        this.meetings,
        meetingIn(shard, at, this.scenario.terrain.origin, this.sweep.selection.columns.survey.blockKinds),
      );
    this.leaders.offer(best);
    this.onRows?.(kept);
    if (!this.sweep.sendsAll) return kept;
    const chosen = this.sweep.selection.surelyKept(kept);
    this.counts[ShardWord.KeptCount] -= (kept.length - chosen.length) / this.sweep.selection.columns.width;
    return chosen;
  }

  /** Returns the rows that are kept because they are the best, in row order. */
  bestRows(): Float64Array {
    const best = this.leaders.ranked().slice(0, this.sweep.selection.options.best ?? 0);
    best.sort((a, b) => a[0] - b[0]);
    return joined(Float64Array, best);
  }

  summary(): SweepSummary {
    const { scenario, counts, leaders } = this;
    const { variation, selection, ticks } = this.sweep;
    const states = counts.slice(ShardWord.States, ShardWord.Notes);
    const notes = new Map(Array.from({ length: NOTE_BITS }, (_, bit) => [1 << bit, counts[ShardWord.Notes + bit]]));
    const shown = Math.min(SUMMARY_ROWS, selection.options.best ?? Infinity);
    const hits = selection.hitIndex < 0 ? null : counts[ShardWord.Hits];
    return {
      rows: variation.rowCount,
      launches: variation.rowCount * (1 + variation.repeats),
      ticks,
      kept: counts[ShardWord.KeptCount] + Math.min(selection.options.best ?? 0, leaders.ranked().length),
      hits,
      states: countsByState(states),
      varied: selection.columns.varied.map(({ column }) => column.name),
      best: [...selection.columns.objectsOf(joined(Float64Array, leaders.ranked().slice(0, shown)))],
      physicsVersion: PHYSICS_VERSION,
      warnings: [
        ...scenario.warnings,
        ...startWarnings(scenario, variation.watch, variation.data.entity),
        ...(hits === 0 ? targetWarnings(scenario) : []),
        ...resultWarnings({ notes, states, meetings: new Map() }),
        ...meetingWarnings(this.meetings, ['row', 'rows']),
      ],
    };
  }
}
