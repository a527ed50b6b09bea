// Balls that the user adds. They are like the first entity without its delay, and come after all of the scenario's.

import { MAX_SPEED_UNITS, UNITS_PER_BLOCK, WHOLE } from '../../../../../assembly/abi/units.js';
import { velocityToReach } from '../../../../analytic/inverses.js';
import { vectorToUnits } from '../../../../core/units.js';
import { AXES, difference, lengthOf, perAxis, type Vector } from '../../../../core/vector.js';
import { type Body, bodyOf } from '../../../../engine/entities/body.js';
import { ORDER_BY_CODE } from '../../../../engine/entities/codes.js';
import { ACCELERATION, DRAG, POSITION, VELOCITY } from '../../../../engine/entities/columns.js';
import type { EntityGroup } from '../../../../engine/entities/groups.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';

/** A throw takes this long for each block of its way, and a little more. */
const TICKS_PER_BLOCK = 1.1;
const LEAST_FLIGHT_TICKS = 6;

/** In units from the origin. */
export interface Throw {
  readonly tick: number;
  readonly position: Vector;
  readonly velocity: Vector;
}

export const modelOf = ({ groups, game }: Scenario): Body => groups[0]?.body ?? bodyOf({}, game);

/** Makes a throw that flies through `to`. Both points are in blocks from the origin. */
export function throwBetween(scenario: Scenario, tick: number, from: Vector, to: Vector): Throw {
  const body = modelOf(scenario);
  const offset = vectorToUnits(difference(to, from));
  const ticks = Math.round(LEAST_FLIGHT_TICKS + TICKS_PER_BLOCK * lengthOf(difference(to, from)));
  const velocity = perAxis((axis) => {
    const drag = body[DRAG[axis]] / WHOLE;
    const forces = { order: ORDER_BY_CODE[body.order], acceleration: body[ACCELERATION[axis]], drag };
    const needed = Math.round(velocityToReach(forces, offset[axis], ticks) ?? 0);
    return Math.max(-MAX_SPEED_UNITS, Math.min(needed, MAX_SPEED_UNITS));
  });
  return { tick, position: vectorToUnits(from), velocity };
}

export function groupOfThrow(scenario: Scenario, { position, velocity }: Throw, id: number): EntityGroup {
  const body = { ...modelOf(scenario), birthTick: 0 };
  for (const axis of AXES) {
    body[POSITION[axis]] = position[axis] + scenario.terrain.origin[axis] * UNITS_PER_BLOCK;
    body[VELOCITY[axis]] = velocity[axis];
  }
  return { firstId: id, count: 1, body };
}
