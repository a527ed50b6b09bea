// What the user has done with one reading of a scenario: its tuning, its throws, the time and the selection.

import { MAX_TICKS } from '../../../../core/limits.js';
import type { Vector } from '../../../../core/vector.js';
import { bodyOf } from '../../../../engine/entities/body.js';
import { FIRST_SLOT } from '../../../../engine/simulation/entity-store.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import { HeightRecorder } from './heights.js';
import { Playback } from './playback.js';
import type { Source } from './source.js';
import { type Survey, surveyOf } from './survey.js';
import { launchBetween, modelOf } from './throws.js';
import { Timeline } from './timeline.js';
import { canTune, changeOf, type Knob, type Tuning } from './tuning.js';

export const TICKS_PER_SECOND = 20;
/** The timeline goes on at least so long after a throw. */
const TICKS_AFTER_THROW = 200;
/** The plot shows one page of time. */
const PLOT_TICKS = 400;

export class Session {
  /** The time is in ticks. Between two ticks, the later one is simulated and the picture is interpolated. */
  time = 0;
  tuning: Tuning;
  selectedId: number | undefined;
  /** This counts the changes that need a redraw although the time is the same. */
  revision = 0;
  readonly playback: Playback;
  private recordedFor = '';

  private constructor(
    readonly source: Source,
    public scenario: Scenario,
    readonly survey: Survey,
    readonly timeline: Timeline,
    readonly recorder: HeightRecorder,
  ) {
    this.tuning = source.data.entities.map(() => ({}));
    this.playback = new Playback(timeline);
    timeline.start(scenario, []);
    this.playback.note();
  }

  static async open(source: Source): Promise<Session> {
    const scenario = await source.build([]);
    const [timeline, spare] = [await Timeline.create(source.terrain), await Timeline.create(source.terrain)];
    return new Session(source, scenario, surveyOf(scenario, spare), timeline, new HeightRecorder(spare));
  }

  get lastTick(): number {
    const lastThrow = this.timeline.throws.at(-1);
    return Math.min(Math.max(this.scenario.ticks, lastThrow ? lastThrow.tick + TICKS_AFTER_THROW : 0), MAX_TICKS);
  }

  get tick(): number {
    return Math.ceil(this.time);
  }

  get plottedTicks(): readonly [first: number, last: number] {
    const first = PLOT_TICKS * Math.floor(Math.max(0, this.tick - 1) / PLOT_TICKS);
    return [first, Math.min(first + PLOT_TICKS, this.lastTick)];
  }

  seek(time: number): void {
    this.time = Math.max(0, Math.min(time, this.lastTick));
  }

  select(id: number | undefined): void {
    const idCount = this.scenario.entityCount + this.timeline.throws.length;
    const exists = id !== undefined && Number.isInteger(id) && id >= 0 && id < idCount;
    this.selectedId = exists ? id : undefined;
    this.playback.selectedSlot = exists ? FIRST_SLOT + id : undefined;
    this.revision++;
  }

  /** Tunes one entry, or all that have the field if `entry` is undefined. */
  tune(knob: Knob, value: number, entry: number | undefined): Promise<void> {
    const { entities } = this.source.data;
    const changed = (changes: Tuning[number], index: number) =>
      index === (entry ?? index) && canTune(knob, this.scenario.groups[index])
        ? { ...changes, ...changeOf(knob, value, entities[index]) }
        : changes;
    return this.rerun(this.tuning.map(changed));
  }

  /** Takes back the tuning and the throws. */
  async reset(): Promise<void> {
    const untuned = this.tuning.map(() => ({}));
    await this.rerun(untuned, []);
    this.seek(this.time);
    this.select(this.selectedId);
  }

  /** Both points are in the scenario's coordinates. It returns false, and throws nothing, if there is no room at the start. */
  throwBall(from: Vector, to: Vector): boolean {
    const { scenario, timeline } = this;
    if (!timeline.hasRoomFor(bodyOf(modelOf(scenario), scenario.game), from)) return false;
    this.time = timeline.tick;
    timeline.addThrow({ tick: timeline.tick, launch: launchBetween(scenario, from, to) });
    this.playback.note(true);
    this.select(this.selectedId);
    return true;
  }

  /** Records more of the plot, and returns whether it has all its ticks. */
  recordHeights(deadlineMs: number): boolean {
    const { recorder, selectedId, plottedTicks } = this;
    if (selectedId === undefined) return true;
    const wanted = `${this.revision} ${plottedTicks}`;
    if (wanted !== this.recordedFor) recorder.start(this.scenario, this.timeline.throws, selectedId, plottedTicks);
    this.recordedFor = wanted;
    recorder.advance(deadlineMs);
    return recorder.isDone;
  }

  private async rerun(tuning: Tuning, throws?: []): Promise<void> {
    const earlier = this.tuning;
    this.tuning = tuning;
    const scenario = await this.source.build(tuning).catch((error) => {
      // A value that the scenario refuses must not reach the copy.
      if (tuning === this.tuning) this.tuning = earlier;
      throw error;
    });
    if (tuning !== this.tuning) return;
    this.scenario = scenario;
    this.timeline.start(scenario, throws ?? this.timeline.throws);
    this.playback.note();
    this.revision++;
  }
}
