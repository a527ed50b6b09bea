// Brings a timeline to the tick that is wanted, a frame's worth at a time, and keeps the last few ticks for drawing.

import { State } from '../../../../../assembly/abi/entity.js';
import { UNITS_PER_BLOCK } from '../../../../../assembly/abi/units.js';
import { AXES } from '../../../../core/vector.js';
import { POSITION } from '../../../../engine/entities/columns.js';
import { coordinateAt } from '../../../../engine/entities/places.js';
import { FIRST_SLOT } from '../../../../engine/simulation/entity-store.js';
import type { Timeline } from './timeline.js';

export const PLACE_COLUMNS = [...POSITION, 'anchor'] as const;

export const TRAIL_TICKS = 36;
/** At most this many of the scenario's entities have trails, and as many of the thrown ones. */
export const MOST_TRAILS = 60;

/** A slice of stepping doubles while it takes less than this. */
const SLICE_MS = 4;

export class Playback {
  /** For each slot, this holds x, y and z in blocks at each of its latest ticks. */
  readonly trails = new Map<number, number[]>();
  /** The PLACE_COLUMNS as they were a tick ago. */
  previous: Int32Array[] = [];
  selectedSlot: number | undefined;
  private sliceTicks = 1;

  constructor(readonly timeline: Timeline) {}

  /** Call this after the timeline has jumped, or has gained an entity. */
  note(isContinuous = false): void {
    if (!isContinuous) this.trails.clear();
    this.keepPositions();
    this.extendTrails(false);
  }

  /** Steps toward `tick` until the deadline, and returns whether it has arrived. */
  approach(tick: number, deadlineMs: number): boolean {
    const { timeline } = this;
    const trailStart = Math.max(0, tick - TRAIL_TICKS);
    if (tick < timeline.tick || trailStart > timeline.tick) {
      timeline.jumpToward(trailStart);
      this.note();
    }
    while (timeline.tick < tick) {
      const startedMs = performance.now();
      if (timeline.tick < trailStart) {
        timeline.step(Math.min(this.sliceTicks, trailStart - timeline.tick));
        const wasQuick = performance.now() - startedMs < SLICE_MS;
        this.sliceTicks = wasQuick ? Math.min(2 * this.sliceTicks, tick) : Math.ceil(this.sliceTicks / 2);
        this.note();
      } else {
        this.keepPositions();
        timeline.step(1);
        this.extendTrails(true);
      }
      timeline.remember();
      if (performance.now() > deadlineMs) break;
    }
    return timeline.tick === tick;
  }

  private keepPositions(): void {
    const { columns, count } = this.timeline;
    if (this.previous[0]?.length !== FIRST_SLOT + count)
      this.previous = PLACE_COLUMNS.map(() => new Int32Array(FIRST_SLOT + count));
    for (const [index, name] of PLACE_COLUMNS.entries())
      this.previous[index].set(columns[name].subarray(0, FIRST_SLOT + count));
  }

  private trailedSlots(): Set<number> {
    const { count, throws, tick } = this.timeline;
    const thrownCount = throws.filter((thrown) => thrown.tick <= tick).length;
    const ownCount = count - thrownCount;
    const slots = new Set(this.selectedSlot === undefined ? [] : [this.selectedSlot]);
    for (let index = 0; index < ownCount; index += Math.ceil(ownCount / MOST_TRAILS)) slots.add(FIRST_SLOT + index);
    for (let index = count - Math.min(thrownCount, MOST_TRAILS); index < count; index++) slots.add(FIRST_SLOT + index);
    return slots;
  }

  private extendTrails(hasStepped: boolean): void {
    const { columns } = this.timeline;
    const slots = this.trailedSlots();
    for (const slot of this.trails.keys()) if (!slots.has(slot)) this.trails.delete(slot);
    for (const slot of slots) {
      const trail = this.trails.get(slot) ?? [];
      if (!(columns.state[slot] > State.Vacant) || (trail.length > 0 && !hasStepped)) continue;
      for (const axis of AXES)
        trail.push((coordinateAt(columns, slot, axis) + (axis === 1 ? columns.height[slot] / 2 : 0)) / UNITS_PER_BLOCK);
      this.trails.set(slot, trail.slice(-AXES.length * (TRAIL_TICKS + 1)));
    }
  }
}
