// What a sweep does with one shard, on whichever thread: launch its rows, and gather what came of them.

import { Note } from '../../../assembly/abi/entity.js';
import { MilestoneWord } from '../../../assembly/abi/milestone.js';
import { WHOLE } from '../../../assembly/abi/units.js';
import { joined } from '../../core/arrays.js';
import { InputError } from '../../core/errors.js';
import { middleOf } from '../../core/frames.js';
import type { UnitBox } from '../../core/vector.js';
import { stateIndex } from '../../engine/entities/codes.js';
import { ARRIVAL } from '../../engine/entities/columns.js';
import { bodyAt } from '../../engine/entities/places.js';
import type { Chunk } from '../../engine/simulation/chunk-world.js';
import { FIRST_SLOT } from '../../engine/simulation/entity-store.js';
import { NULL_CELL } from '../../formats/tables/table.js';
import type { ChunkRunner, Job } from '../threads/job.js';
import { ArrivalTarget, goesByArrival, hasArrived, writeArrival } from './arrival.js';
import { ContactAndEnd } from './contact-and-end.js';
import { type Flights, Launcher } from './launcher.js';
import { ShardMeetings } from './meetings.js';
import { gapBetween, SURE_MISS_UNITS } from './miss.js';
import { type OpenPlan, openPlan, type SweepPlan } from './plan.js';
import { MAX_SHARD_ROWS, ShardWord } from './shard.js';
import type { Launches } from './stages.js';

/** A run of a sweep's rows. A search gives the values of its own rows, and leaves out the repeats of most. */
export interface SweepPart extends Chunk {
  readonly values?: readonly (readonly unknown[])[];
  readonly skipsRepeats?: boolean;
  /** With these, the result is no shard, but where each launch is at these ticks: see `Launcher.trace`. */
  readonly tracedTicks?: readonly number[];
}

/** The rows of one shard, as their launches come in. */
class ShardBuilder implements Launches {
  /** Of its launches. */
  readonly count: number;
  private readonly launchesPerRow: number;
  private readonly counts = new Int32Array(ShardWord.Count);
  private readonly rows: Float64Array;
  private readonly width: number;
  private readonly outcomesAt: number;
  private readonly hitRateAt: number;
  private readonly arrivalAt: number;
  private readonly contactAt: number;
  private readonly contactAndEnd: ContactAndEnd;
  private targetBox: UnitBox | undefined;
  private arrivalTarget: ArrivalTarget | undefined;
  private readonly meetings: ShardMeetings;
  private values: readonly unknown[] = [];
  /** The row within the shard that has `values`. */
  private valuesIndex = Number.NaN;

  constructor(
    private readonly sweep: OpenPlan,
    private readonly chunk: SweepPart,
  ) {
    const { columns } = sweep.selection;
    this.width = columns.width;
    this.outcomesAt = 1 + columns.varied.length;
    this.hitRateAt = columns.indexOf('hitRate');
    this.arrivalAt = columns.indexOf(ARRIVAL[0]);
    this.contactAt = columns.indexOf('firstContactX');
    this.contactAndEnd = new ContactAndEnd(columns.survey);
    this.meetings = new ShardMeetings(columns.survey.blockKinds);
    this.launchesPerRow = chunk.skipsRepeats ? 1 : 1 + sweep.variation.repeats;
    this.count = chunk.count * this.launchesPerRow;
    this.rows = new Float64Array(chunk.count * this.width);
    this.counts.set([chunk.firstId, chunk.count]);
  }

  /** `launch` counts within the shard. */
  valuesOf(launch: number): readonly unknown[] {
    const index = (launch / this.launchesPerRow) | 0;
    if (index !== this.valuesIndex) this.beginRow(index);
    return this.values;
  }

  repeatOf(launch: number): number {
    return launch % this.launchesPerRow;
  }

  addFlights(flights: Flights): void {
    const { launches, stage } = flights;
    const { launchesPerRow } = this;
    const { target, goal } = this.sweep.variation.data.sweep;
    const sensor = stage.sensors.find(({ name }) => name === target);
    this.targetBox = sensor?.box ?? undefined;
    if (sensor?.box && goal !== 'enter' && this.arrivalAt >= 0)
      this.arrivalTarget = new ArrivalTarget(sensor.name, sensor.box);
    for (let index = 0; index < launches.length; index++)
      this.addLaunch(
        (launches[index] / launchesPerRow) | 0,
        launches[index] % launchesPerRow,
        flights,
        FIRST_SLOT + index,
      );
  }

  /** `index` counts rows within the shard. */
  private beginRow(index: number): void {
    const { rows, width, values: lastValues } = this;
    const row = this.chunk.firstId + index;
    const values = this.chunk.values?.[index] ?? this.sweep.variation.valuesOf(row);
    const follows = index === this.valuesIndex + 1;
    let at = index * width;
    rows[at++] = row;
    // Most axes have the value that they had in the row before.
    for (const { axis, cellOf } of this.sweep.selection.columns.varied) {
      rows[at] = follows && values[axis] === lastValues[axis] ? rows[at - width] : cellOf(values[axis]);
      at++;
    }
    this.values = values;
    this.valuesIndex = index;
  }

  /** A row's hitRate counts the hits of its repeats, until `finish`. */
  private addLaunch(index: number, repeat: number, flights: Flights, slot: number): void {
    const { columns, milestones, unmodelled, longLeastMisses } = flights;
    const { rows, arrivalTarget } = this;
    const { target, goal } = this.sweep.variation.data.sweep;
    const own = slot * MilestoneWord.Count;
    // One that ignores the target is never in it.
    const hasEntered = milestones[own + MilestoneWord.EnterTick] !== 0;
    let lastMiss = milestones[own + MilestoneWord.LastMiss];
    if (lastMiss >= SURE_MISS_UNITS && this.targetBox) lastMiss = gapBetween(bodyAt(columns, slot), this.targetBox);
    let endedInside = hasEntered && lastMiss === 0;
    if (arrivalTarget && goesByArrival(columns, slot)) {
      if (hasArrived(columns, slot)) lastMiss = arrivalTarget.missOf(columns, slot);
      endedInside = hasArrived(columns, slot) && lastMiss === 0 && !arrivalTarget.isIgnoredBy(columns, slot);
    }
    const hit = goal === 'enter' ? hasEntered : endedInside;
    if (repeat > 0) {
      rows[index * this.width + this.hitRateAt] += hit ? 1 : 0;
      return;
    }
    let at = index * this.width + this.outcomesAt;
    rows[at++] = columns.x[slot] + middleOf(columns.anchor[slot], 0);
    rows[at++] = columns.y[slot];
    rows[at++] = columns.z[slot] + middleOf(columns.anchor[slot], 2);
    rows[at++] = stateIndex(columns.state[slot]);
    rows[at++] = columns.bounces[slot];
    rows[at++] = milestones[own + MilestoneWord.FirstContactTick] || NULL_CELL;
    rows[at++] = milestones[own + MilestoneWord.LastBounceTick] || NULL_CELL;
    rows[at++] = milestones[own + MilestoneWord.RestTick] || NULL_CELL;
    rows[at++] = milestones[own + MilestoneWord.Apex];
    this.tally(columns, slot, hit);
    if (unmodelled.size > 0)
      for (const record of unmodelled.get(slot - FIRST_SLOT) ?? [])
        this.meetings.add(this.chunk.firstId + index, record, flights.stage.terrain);
    if (this.arrivalAt >= 0) writeArrival(columns, slot, rows, index * this.width + this.arrivalAt);
    this.contactAndEnd.write(flights, slot, rows, index * this.width + this.contactAt);
    if (target === undefined) return;
    rows[at++] = hit ? 1 : 0;
    rows[at++] = milestones[own + MilestoneWord.EnterTick] || NULL_CELL;
    rows[at++] = endedInside ? 1 : 0;
    if (hit) rows[at] = 0;
    else if (goal === 'enter') rows[at] = longLeastMisses?.get(slot) ?? milestones[own + MilestoneWord.LeastMiss];
    else rows[at] = lastMiss;
  }

  finish(): Float64Array {
    const { rows, width, counts } = this;
    const { selection, variation, sendsAll } = this.sweep;
    if (variation.repeats > 0)
      for (let at = this.hitRateAt; at < rows.length; at += width)
        rows[at] = Math.round((rows[at] * WHOLE) / variation.repeats);
    const leaders = selection.leaders();
    leaders.offer(selection.eligible(rows));
    const kept = sendsAll ? rows : selection.surelyKept(rows);
    counts[ShardWord.KeptCount] = kept.length / width;
    const meetings = this.meetings.words;
    counts[ShardWord.MeetingCount] = meetings.length;
    return joined(Float64Array, [counts, ...meetings, kept, ...leaders.ranked()]);
  }

  private tally(columns: Flights['columns'], slot: number, hit: boolean): void {
    const { counts } = this;
    counts[ShardWord.Hits] += hit ? 1 : 0;
    counts[ShardWord.States + stateIndex(columns.state[slot])]++;
    for (let notes = columns.notes[slot] & Note.Counted; notes !== 0; notes &= notes - 1)
      counts[ShardWord.Notes + 31 - Math.clz32(notes & -notes)]++;
  }
}

async function open(plan: SweepPlan): Promise<ChunkRunner<Float64Array, SweepPart>> {
  const sweep = openPlan(plan);
  const launcher = await Launcher.create(sweep);

  return async (chunk, pause, port) => {
    if (!chunk.values && (chunk.count > MAX_SHARD_ROWS || chunk.firstId + chunk.count > sweep.variation.rowCount))
      throw new InputError('the shard has rows that its sweep has not.');
    const shard = new ShardBuilder(sweep, chunk);
    if (chunk.tracedTicks) return launcher.trace(shard, chunk.tracedTicks, pause);
    for await (const flights of launcher.fly(shard, pause, port)) shard.addFlights(flights);
    return shard.finish();
  };
}

export const sweepJob: Job<SweepPlan, Float64Array, SweepPart> = { open, workerFile: 'dist/src/batch/sweep-thread.js' };
