// What `run` does with one chunk, on whichever thread: spawn, step, check, and gather its rows.

import { Report } from '../../../assembly/abi/entity.js';
import { RecordType, RecordWord } from '../../../assembly/abi/record.js';
import { MAX_ROWS_PER_CHUNK } from '../../core/limits.js';
import type { IdRange } from '../../engine/entities/groups.js';
import { type Chunk, ChunkWorld } from '../../engine/simulation/chunk-world.js';
import type { ScenarioContent } from '../../engine/simulation/scene.js';
import { addMeeting, type Meetings, meetingOf } from '../../engine/simulation/unmodelled-log.js';
import { stepOnGpu } from '../gpu/stepper.js';
import type { ChunkRunner, Job } from '../threads/job.js';
import { runChunks } from '../threads/pool.js';
import { ChunkEvents } from './chunk-events.js';
import { ChunkEndings, type Endings } from './endings.js';
import { addCheck, FlightChecker } from './flight-checker.js';
import { eventRows, optionalColumnsOf, outRows, type TableName, Trace } from './rows.js';
import { idsToCheck, type VerifyMode } from './sample.js';
import { emptyTally, nowMs, type Tally, tallyEntities } from './tally.js';

/**
 * Between slices of stepping a run shows its progress and notices Ctrl-C. A tick may cost a thousand
 * times the usual, so slices start small, and grow only while they are quick.
 */
const SLICE_ENTITY_TICKS = { least: 1 << 12, most: 1 << 20 };
const QUICK_SLICE_MS = 25;

export interface RunPlan {
  readonly scenario: ScenarioContent;
  readonly verify: VerifyMode;
  readonly tables: readonly TableName[];
  readonly wantsEndings?: boolean;
  /** Entity-ticks done so far, asleep or awake, in memory that the threads share. */
  readonly progress: BigInt64Array;
  /** How many events a chunk may hold. Default: MAX_ROWS_PER_CHUNK. */
  readonly mostEvents?: number;
}

export interface ChunkResult {
  readonly tally: Tally;
  readonly rows: Partial<Record<TableName, Float64Array>>;
  readonly endings?: Endings;
  /** The chunk's last entities, if `rows` had no room for their events. */
  readonly leftOver: readonly Chunk[];
}

async function open({
  scenario,
  verify,
  tables,
  wantsEndings,
  progress,
  mostEvents,
}: RunPlan): Promise<ChunkRunner<ChunkResult>> {
  const events = tables.includes('events') ? new ChunkEvents(mostEvents ?? MAX_ROWS_PER_CHUNK) : undefined;
  const optional = optionalColumnsOf(scenario);
  let meetings: Meetings = new Map();
  let endings: ChunkEndings | undefined;
  let own: IdRange = { firstId: 0, count: 0 };
  const world = await ChunkWorld.create(scenario, (records) => {
    checker.take(records);
    for (let at = 0; at < records.length; at += RecordWord.Count) {
      if (records[at + RecordWord.Type] !== RecordType.Unmodelled) continue;
      const meeting = meetingOf(records, at, scenario.terrain);
      // A chunk may simulate more entities than its own.
      if (meeting.id >= own.firstId && meeting.id < own.firstId + own.count) addMeeting(meetings, meeting);
    }
    events?.take(records);
    endings?.take(records);
  });
  const { simulation } = world;
  const checker: FlightChecker = new FlightChecker(simulation);

  let sliceEntityTicks = SLICE_ENTITY_TICKS.least;

  /** Returns the entity-ticks spent awake. */
  async function stepToEnd(
    { count, among }: Chunk,
    trace: Trace | undefined,
    pause: () => Promise<void>,
  ): Promise<number> {
    let awakeEntityTicks = 0;
    let allSleep = false;
    while (simulation.tick < scenario.ticks) {
      if (simulation.tick > 0) await pause();
      const startedMs = nowMs();
      const ticks = Math.min(
        allSleep ? Infinity : Math.ceil(sliceEntityTicks / (among?.count ?? count)),
        scenario.ticks - simulation.tick,
      );
      let awake = trace ? 0 : simulation.step(ticks);
      for (let done = 0; trace && done < ticks; done++) {
        awake += simulation.step(1);
        trace.record();
      }
      const wanted = nowMs() - startedMs < QUICK_SLICE_MS ? 4 * sliceEntityTicks : sliceEntityTicks / 4;
      sliceEntityTicks = Math.max(SLICE_ENTITY_TICKS.least, Math.min(wanted, SLICE_ENTITY_TICKS.most));
      allSleep = awake === 0;
      awakeEntityTicks += awake;
      Atomics.add(progress, 0, BigInt(ticks) * BigInt(count));
    }
    return awakeEntityTicks;
  }

  return async (chunk, pause, port) => {
    const tally = { ...emptyTally(), startedMs: nowMs() };
    [own, meetings] = [chunk, tally.meetings];
    events?.begin(chunk);
    const span = world.load(chunk);
    for (const id of idsToCheck(verify, scenario.seed, scenario.entityCount, chunk)) {
      checker.watch(span.firstSlot + id - span.firstId);
    }
    if (wantsEndings) endings = new ChunkEndings(simulation.store.columns, span);
    if (events || endings) {
      const reports = simulation.store.columns.reports;
      for (let index = 0; index < span.count; index++) reports[span.firstSlot + index] |= Report.Events;
    }
    const trace = tables.includes('trace') ? new Trace(simulation, span, scenario.ticks) : undefined;
    const onTicks = (ticks: number) => Atomics.add(progress, 0, BigInt(ticks) * BigInt(span.count));
    const awakeEntityTicks = await (port
      ? stepOnGpu(port, simulation, { ...span, ticks: scenario.ticks, pause, onTicks })
      : stepToEnd(chunk, trace, pause));
    // Of the chunks that simulate the same entities, the first counts the work.
    if (chunk.firstId === (chunk.among ?? chunk).firstId) tally.awakeEntityTicks = awakeEntityTicks;
    addCheck(tally.check, checker.finish());
    tallyEntities(tally, simulation, span);
    const rows = {
      out: tables.includes('out') ? outRows(simulation, span, optional) : undefined,
      trace: trace?.finish(),
      events: events && eventRows(events.log, optional),
    };
    tally.endedMs = nowMs();
    return { tally, rows, endings: endings?.finish(simulation.store.columns), leftOver: events?.leftOver() ?? [] };
  };
}

export const runJob: Job<RunPlan, ChunkResult> = { open, workerFile: 'dist/src/batch/run-thread.js' };

/** Yields the rows of events that a chunk had no room for. Each part fills its memory, so they are run one at a time. */
export async function* leftOverEvents(
  plan: RunPlan,
  chunks: readonly Chunk[],
  signal?: AbortSignal,
): AsyncGenerator<Float64Array> {
  if (chunks.length === 0) return;
  const replay: RunPlan = {
    ...plan,
    verify: 'off',
    tables: ['events'],
    wantsEndings: false,
    progress: new BigInt64Array(1),
  };
  for await (const { rows } of runChunks(runJob, replay, chunks, { threads: 1, chunksPerTask: 1, signal }))
    yield rows.events as Float64Array;
}
