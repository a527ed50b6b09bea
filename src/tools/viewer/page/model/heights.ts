// One entity's height over a stretch of ticks, from a simulation of its own, beside what the closed forms say.

import { State } from '../../../../../assembly/abi/entity.js';
import { FlightChecker } from '../../../../batch/run/flight-checker.js';
import { toBlocks } from '../../../../core/units.js';
import { interactingRange } from '../../../../engine/entities/colliding.js';
import { hasPower } from '../../../../engine/entities/groups.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import type { Throw } from './throws.js';
import type { Timeline } from './timeline.js';

const SLICE_ENTITY_TICKS = 10_000;

/** Heights are in blocks. `expected` is NaN in a tick with a contact, after which the closed form starts anew. */
export interface Height {
  readonly tick: number;
  readonly actual: number;
  readonly expected: number;
}

export class HeightRecorder {
  heights: Height[] = [];
  private checker: FlightChecker | undefined;
  private slot = 0;
  private firstTick = 0;
  private lastTick = 0;
  isDone = true;

  constructor(private readonly timeline: Timeline) {
    timeline.simulation.kernel.onRecords = (records) => this.checker?.take(records);
  }

  start(scenario: Scenario, throws: readonly Throw[], id: number, [firstTick, lastTick]: readonly number[]): void {
    const { timeline } = this;
    // A thrown entity may push any other or be pushed by it, also after the scenario's last tick.
    const mayPushAll = throws.length > 0 && scenario.groups.some(hasPower);
    const crowd = mayPushAll
      ? { firstId: 0, count: scenario.entityCount }
      : interactingRange(scenario.groups, scenario.ticks);
    const isThrown = id >= scenario.entityCount;
    const isInCrowd =
      crowd && (isThrown ? crowd.firstId === 0 : id >= crowd.firstId && id < crowd.firstId + crowd.count);
    Object.assign(this, { heights: [], checker: undefined, isDone: false, firstTick, lastTick });
    timeline.start(scenario, throws, isInCrowd ? crowd : { firstId: id, count: isThrown ? 0 : 1 });
    this.slot = timeline.slotOf(id);
  }

  advance(deadlineMs: number): void {
    const { timeline, slot } = this;
    const { simulation } = timeline;
    const inBlocks = (units: number) => toBlocks(units, simulation.scene.origin[1]);
    while (!this.isDone && performance.now() < deadlineMs) {
      const state = timeline.columns.state[slot] ?? State.Vacant;
      if (state !== State.Vacant && !this.checker) {
        this.checker = new FlightChecker(simulation);
        this.checker.watch(slot);
      }
      if (this.checker && timeline.tick >= this.firstTick) {
        const expected = state < State.Lost ? this.checker.expectedHeight(slot) : undefined;
        this.heights.push({
          tick: timeline.tick,
          actual: inBlocks(timeline.columns.y[slot]),
          expected: inBlocks(expected ?? NaN),
        });
      }
      this.isDone = timeline.tick >= this.lastTick || state >= State.Lost;
      const sliceTicks = Math.min(this.firstTick - timeline.tick, Math.floor(SLICE_ENTITY_TICKS / timeline.count));
      if (!this.isDone) timeline.step(Math.max(1, sliceTicks));
    }
  }
}
