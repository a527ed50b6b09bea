// A quick flight of a few of the entities, which tells where to point the camera and how to scale the colours.

import { State } from '../../../../../assembly/abi/entity.js';
import { FRAME_BLOCKS } from '../../../../../assembly/abi/frame.js';
import { toBlocks, vectorToBlocks } from '../../../../core/units.js';
import { AXES, type BlockBox, lengthOf, perAxis, type Vector } from '../../../../core/vector.js';
import { mayPushEachOther } from '../../../../engine/entities/colliding.js';
import { VELOCITY } from '../../../../engine/entities/columns.js';
import type { IdRange } from '../../../../engine/entities/groups.js';
import { placeAt } from '../../../../engine/entities/places.js';
import { FIRST_SLOT } from '../../../../engine/simulation/entity-store.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import type { Timeline } from './timeline.js';

const MOST_ENTRIES = 16;
const ENTITIES_PER_ENTRY = 32;
const MOST_TICKS = 200;
const MOST_VISITED = 48;
const STRIDE_TICKS = 4;
const DEEPEST_FALL_BLOCKS = 100;
/** In a crowd, this share at each end of an axis is let out of view. */
const STRAY_SHARE = 0.03;

/** In blocks from the origin. */
export interface Survey {
  readonly starts: readonly Vector[];
  /** Some of the places that the entities pass. */
  readonly visited: readonly Vector[];
  readonly reach: BlockBox | undefined;
  /** Few entities go faster than this. */
  readonly briskSpeed: number;
}

const quantile = (values: number[], share: number) =>
  values.sort((a, b) => a - b)[Math.round(share * (values.length - 1))];

/** Entities that push each other fly together if they are few, since a cannon's shot would otherwise stay in its barrel. */
function surveyedRanges({ groups, ticks, entityCount }: Scenario): IdRange[] {
  if (entityCount <= MOST_ENTRIES * ENTITIES_PER_ENTRY && mayPushEachOther(groups, ticks))
    return [{ firstId: 0, count: entityCount }];
  return groups
    .filter((_, entry) => entry % Math.ceil(groups.length / MOST_ENTRIES) === 0)
    .map(({ firstId, count }) => ({ firstId, count: Math.min(count, ENTITIES_PER_ENTRY) }));
}

/** This overwrites whatever the timeline held. */
export function surveyOf(scenario: Scenario, timeline: Timeline): Survey {
  const [starts, points, speeds]: [Vector[], Vector[], number[]] = [[], [], []];
  const velocityAt = (slot: number) => vectorToBlocks(perAxis((axis) => timeline.columns[VELOCITY[axis]][slot]));
  for (const range of surveyedRanges(scenario)) {
    timeline.start(scenario, [], range);
    for (; timeline.tick <= Math.min(scenario.ticks, MOST_TICKS); timeline.step(STRIDE_TICKS)) {
      for (let slot = FIRST_SLOT; slot < FIRST_SLOT + timeline.count; slot++) {
        const point = vectorToBlocks(placeAt(timeline.columns, slot));
        // A view of places that are further apart would show nothing of either.
        if (starts.length > 0 && AXES.some((axis) => Math.abs(point[axis] - starts[0][axis]) > FRAME_BLOCKS)) continue;
        if (timeline.tick === 0) starts.push(point);
        // What falls out of the world is not followed.
        if (timeline.tick === 0 || point[1] > starts[0][1] - DEEPEST_FALL_BLOCKS)
          points.push(point, [point[0], point[1] + toBlocks(timeline.columns.height[slot]), point[2]]);
        if (timeline.columns.state[slot] === State.Moving) speeds.push(lengthOf(velocityAt(slot)));
      }
    }
  }
  const stray = starts.length < ENTITIES_PER_ENTRY ? 0 : STRAY_SHARE;
  const coordinates = perAxis((axis) => points.map((point) => point[axis]));
  const endAt = (share: number) => perAxis((axis) => quantile(coordinates[axis], share));
  // A block counts once, however long entities rest in it.
  const distinct = [...new Map(points.map((point) => [String(point.map(Math.floor)), point])).values()];
  return {
    starts,
    visited: distinct.filter((_, index) => index % Math.ceil(distinct.length / MOST_VISITED) === 0),
    reach: points.length > 0 ? { low: endAt(stray), high: endAt(1 - stray) } : undefined,
    briskSpeed: quantile(speeds, 0.95) || 1,
  };
}
