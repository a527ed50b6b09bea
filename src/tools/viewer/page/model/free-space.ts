// Finds where a throw can start. Points are in the scenario's coordinates.

import { toBlocks } from '../../../../core/units.js';
import { perAxis, type Vector } from '../../../../core/vector.js';
import { bodyOf } from '../../../../engine/entities/body.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import { modelOf } from './throws.js';
import type { Timeline } from './timeline.js';

const STEP_BLOCKS = 0.125;
const LONGEST_SEARCH_BLOCKS = 256;

/** A point that is shown and copied has two decimals. */
export const roundedPoint = (point: Vector): Vector => perAxis((axis) => Number(point[axis].toFixed(2)) + 0);

/**
 * Moves a thrown entity from a point along a direction until it is clear of blocks, and then on to `wantedBlocks`
 * for as long as it stays clear, so that it does not leave a room. Returns its position, if it found any.
 */
export function freeStartAlong(
  scenario: Scenario,
  timeline: Timeline,
  [point, direction]: readonly [Vector, Vector],
  wantedBlocks: number,
): Vector | undefined {
  const body = bodyOf(modelOf(scenario), scenario.game);
  let start: Vector | undefined;
  for (let way = STEP_BLOCKS; way <= (start ? wantedBlocks : LONGEST_SEARCH_BLOCKS); way += STEP_BLOCKS) {
    // Upward its feet lead, downward its head, and sideways its middle.
    const drop = (toBlocks(body.height) * (1 - direction[1])) / 2;
    const position = roundedPoint(perAxis((axis) => point[axis] + way * direction[axis] - (axis === 1 ? drop : 0)));
    if (timeline.hasRoomFor(body, position)) start = position;
    else if (start) break;
  }
  return start;
}
