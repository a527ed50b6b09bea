// The directions in which a launch of a given speed passes through a point, in free flight.
//
// On each axis the distance flown is linear in the direction: `base(t) + direction · reach(t)`. So each time t asks
// for one direction vector, and the arcs are the times at which that has length 1. Between ticks, flight is straight.

import { distanceAfter, type Flight } from '../../analytic/flight.js';
import { toBlocks, toUnits } from '../../core/units.js';
import { lengthOf, perAxis, type Vector, ZERO } from '../../core/vector.js';
import { presetOf } from '../../engine/entities/body.js';
import type { EntityFields } from '../../engine/entities/fields.js';
import { motionOf } from '../../engine/entities/motion.js';

export interface Aim {
  readonly yaw: number;
  readonly pitch: number;
}

/** Two arcs may be within one tick of each other, near the greatest range. */
const LOOKS_PER_TICK = 8;
const HALVINGS = 40;
const DEGREES_PER_RADIAN = 180 / Math.PI;

/** Rounds to five decimals, so that a scenario takes the angles exactly as they are printed. */
export function roundedAim(yaw: number, pitch: number): Aim {
  return { yaw: toBlocks(toUnits(yaw)), pitch: toBlocks(toUnits(pitch)) };
}

export function aimAlong([x, y, z]: Vector): Aim {
  return roundedAim(Math.atan2(-x, z) * DEGREES_PER_RADIAN, Math.atan2(-y, Math.hypot(x, z)) * DEGREES_PER_RADIAN);
}

/** The look that throws in this direction, where the throw's vertical part is taken higher than the look. */
function lookFor([x, y, z]: Vector, loftDegrees = 0): Vector {
  const loft = loftDegrees / DEGREES_PER_RADIAN;
  return [x, (y - Math.hypot(x, z) * Math.sin(loft)) / Math.cos(loft), z];
}

function distanceAt(flight: Flight, time: number): number {
  const tick = Math.floor(time);
  const before = distanceAfter(flight, tick);
  return before + (time - tick) * (distanceAfter(flight, tick + 1) - before);
}

/** Returns a function from a time to the launch direction that puts the entity at `offset` from its start. */
function directionsOf(fields: EntityFields, game: string, offset: Vector): (time: number) => Vector {
  // Launched along +z, all that the aim adds to acceleration is on that axis.
  const preset = presetOf(fields, game);
  const { order, launch, acceleration, drag } = motionOf({ ...fields, yaw: 0, pitch: 0 }, preset);
  const thrust = fields.acceleration ? 0 : (preset.thrust ?? 0);
  const forces = perAxis((axis) => ({ order, drag: axis === 1 ? drag.vertical : drag.horizontal }));
  const bases = perAxis((axis) => ({
    ...forces[axis],
    velocity: (fields.velocity ?? ZERO)[axis],
    acceleration: acceleration[axis] - (axis === 2 ? thrust : 0),
  }));
  const reaches = perAxis((axis) => ({ ...forces[axis], velocity: lengthOf(launch), acceleration: thrust }));
  return (time) => perAxis((axis) => (offset[axis] - distanceAt(bases[axis], time)) / distanceAt(reaches[axis], time));
}

/** Lists the arcs, with the soonest first. If there is none within `ticks`, it gives the nearest to being one. */
export function arcsTo(fields: EntityFields, game: string, offset: Vector, ticks: number): Aim[] {
  const directionAt = directionsOf(fields, game, offset);
  const excessAt = (time: number) => lengthOf(directionAt(time)) - 1;
  const times: number[] = [];
  let nearest = { time: 1, excess: Infinity };
  let wasTooSlow = true;
  for (let look = 1; look <= ticks * LOOKS_PER_TICK; look++) {
    let [early, late] = [(look - 1) / LOOKS_PER_TICK, look / LOOKS_PER_TICK];
    const excess = excessAt(late);
    if (excess < nearest.excess) nearest = { time: late, excess };
    if (!(excess <= 0) === wasTooSlow) continue;
    for (let halving = 0; halving < HALVINGS; halving++) {
      const middle = (early + late) / 2;
      if (!(excessAt(middle) <= 0) === wasTooSlow) early = middle;
      else late = middle;
    }
    times.push(late);
    wasTooSlow = !wasTooSlow;
  }
  const directions = (times.length > 0 ? times : [nearest.time]).map(directionAt);
  const { loftDegrees } = presetOf(fields, game);
  return directions
    .filter((direction) => direction.every(Number.isFinite))
    .map((direction) => aimAlong(lookFor(direction, loftDegrees)));
}
