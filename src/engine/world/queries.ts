// Which entities are where. Answers are in rising order of handle, so they never depend on a world's history.

import { REACH_BLOCKS } from '../../core/limits.js';
import { checked, numberIn } from '../../core/schema.js';
import { toUnits, vectorToUnits } from '../../core/units.js';
import { dot, perAxis, type UnitBox, type Vector } from '../../core/vector.js';
import { asList, type VectorLike } from '../../core/vector-like.js';
import { positionSchema } from '../entities/fields.js';
import { bodyAt } from '../entities/places.js';
import { checkInRange } from '../voxels/terrain.js';
import type { WorldState } from './state.js';

const radiusSchema = numberIn(0, 4 * REACH_BLOCKS, 'blocks');

/** A position that is in range, in units from the origin. */
export function placeOf(
  { terrain: { origin } }: Pick<WorldState, 'terrain'>,
  position: VectorLike,
  field: string,
  reach?: number,
): Vector {
  const given = checked(positionSchema, asList(position), field);
  checkInRange(given, origin, field, reach);
  return vectorToUnits(given, origin);
}

/** The box around two points and a margin. */
export function boxAround(a: Vector, b: Vector, margin = 0): UnitBox {
  return {
    low: perAxis((axis) => Math.min(a[axis], b[axis]) - margin),
    high: perAxis((axis) => Math.max(a[axis], b[axis]) + margin),
  };
}

export function queryBox({ simulation, population, terrain }: WorldState, min: VectorLike, max: VectorLike): number[] {
  const low = vectorToUnits(checked(positionSchema, asList(min), 'min'), terrain.origin);
  const high = vectorToUnits(checked(positionSchema, asList(max), 'max'), terrain.origin);
  return population.handlesOf(simulation.findInBox(boxAround(low, high)));
}

export function queryRadius(
  { simulation, population, terrain }: WorldState,
  position: VectorLike,
  radius: number,
): number[] {
  const centre = vectorToUnits(checked(positionSchema, asList(position), 'position'), terrain.origin);
  const reach = toUnits(checked(radiusSchema, radius, 'radius'));
  const isNear = (slot: number) => {
    const { low, high } = bodyAt(simulation.store.columns, slot);
    const gap = perAxis((axis) => Math.max(0, low[axis] - centre[axis], centre[axis] - high[axis]));
    return dot(gap, gap) <= reach * reach;
  };
  return population.handlesOf(simulation.findInBox(boxAround(centre, centre, reach)).filter(isNear));
}
