// Which entities are where. Answers are in rising order of handle, so they never depend on a world's history.

import { State } from '../../../assembly/abi/entity.js';
import { SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { REACH_BLOCKS } from '../../core/limits.js';
import { checked, numberIn } from '../../core/schema.js';
import { toUnits, vectorToUnits } from '../../core/units.js';
import { dot, perAxis, type UnitBox, type Vector } from '../../core/vector.js';
import { positionSchema } from '../entities/fields.js';
import { bodyAt } from '../entities/places.js';
import { checkInRange } from '../voxels/terrain.js';
import type { WorldState } from './state.js';

const radiusSchema = numberIn(0, 4 * REACH_BLOCKS, 'blocks');

/** A position that is in range, in units from the origin. */
export function placeOf({ terrain: { origin } }: WorldState, position: Vector, field: string, reach?: number): Vector {
  const given = checked(positionSchema, position, field);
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

export function queryBox({ simulation, population, terrain }: WorldState, min: Vector, max: Vector): number[] {
  const low = vectorToUnits(checked(positionSchema, min, 'min'), terrain.origin);
  const high = vectorToUnits(checked(positionSchema, max, 'max'), terrain.origin);
  return population.handlesOf(simulation.findInBox(boxAround(low, high)));
}

export function queryRadius(
  { simulation, population, terrain }: WorldState,
  position: Vector,
  radius: number,
): number[] {
  const centre = vectorToUnits(checked(positionSchema, position, 'position'), terrain.origin);
  const reach = toUnits(checked(radiusSchema, radius, 'radius'));
  const isNear = (slot: number) => {
    const { low, high } = bodyAt(simulation.store.columns, slot);
    const gap = perAxis((axis) => Math.max(0, low[axis] - centre[axis], centre[axis] - high[axis]));
    return dot(gap, gap) <= reach * reach;
  };
  return population.handlesOf(simulation.findInBox(boxAround(centre, centre, reach)).filter(isNear));
}

/** In the order of the first entity that needs each. */
export function awaitedSections({ simulation, population, terrain }: WorldState): Vector[] {
  const sections = new Map<string, Vector>();
  for (const slot of population.roster.slots) {
    const corner = simulation.store.columns.state[slot] === State.Waiting && simulation.findAwaited(slot);
    if (!corner) continue;
    const section = perAxis((axis) =>
      Math.floor((corner[axis] / UNITS_PER_BLOCK + terrain.origin[axis]) / SECTION_SIDE),
    );
    sections.set(section.join(), section);
  }
  return [...sections.values()];
}
