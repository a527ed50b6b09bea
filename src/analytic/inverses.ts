// The closed forms asked backward. A flight's move per tick only ever rises or only ever falls, so each
// question is a search for the one tick at which an answer flips.

import { InputError } from '../core/errors.js';
import { distanceAfter, type Flight, type Forces, moveAfter, velocityAfter } from './flight.js';

/** Later than this counts as never: some 1,700 years. */
const HORIZON_TICKS = 2 ** 40;

/** Lets an exact tie, such as 2.2 blocks after 10 ticks at 0.04, survive rounding in doubles. */
const TIE_SHARE = 1e-13;

/** The first tick up to `last` at which `holds`, which from then on stays true. */
function firstTick(holds: (tick: number) => boolean, last = HORIZON_TICKS): number | null {
  if (!holds(last)) return null;
  let [low, high] = [0, last];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The tick from which a flight no longer moves in `direction`. */
function turningTick(flight: Flight, direction: 1 | -1): number | null {
  // With no acceleration against it, drag alone only ever nears a stop.
  if (flight.acceleration * direction >= 0 && flight.drag < 1) {
    return moveAfter(flight, 0) * direction > 0 ? null : 0;
  }
  return firstTick((tick) => moveAfter(flight, tick) * direction <= TIE_SHARE * Math.abs(flight.velocity));
}

/** The first tick that ends with no upward velocity, or null where none does. */
export function ticksRising(flight: Flight): number | null {
  return firstTick((tick) => velocityAfter(flight, tick) <= 0);
}

/** The first highest point at the end of a tick, from the start. Null for a flight that rises for ever. */
export function apexOf(flight: Flight): { tick: number; height: number } | null {
  if (moveAfter(flight, HORIZON_TICKS) > 0) return null;
  const tick = turningTick(flight, 1);
  return tick === null ? null : { tick, height: distanceAfter(flight, tick) + 0 };
}

/** The first tick that ends at least `height` below the start, or null where none does. */
export function ticksToFall(flight: Flight, height: number): number | null {
  if (!(typeof height === 'number' && height >= 0))
    throw new InputError('must be a number, 0 or more.', { field: ['height'] });
  if (distanceAfter(flight, 0) <= -height) return 0;
  // Drag alone nears a limit, which doubles would reach and the flight does not.
  const nearsLimit = flight.acceleration === 0 && flight.drag < 1;
  if (nearsLimit && distanceAfter(flight, HORIZON_TICKS) >= -height * (1 + TIE_SHARE)) return null;
  const turnsUp = flight.acceleration > 0 ? turningTick(flight, -1) : null;
  return firstTick((tick) => distanceAfter(flight, tick) <= -height * (1 - TIE_SHARE), turnsUp ?? HORIZON_TICKS);
}

/** The start velocity that has moved by `distance` after `ticks`. Null where the start has no effect. */
export function velocityToReach(forces: Forces, distance: number, ticks: number): number | null {
  if (!Number.isFinite(distance)) throw new InputError('must be a finite number.', { field: ['distance'] });
  const fromRest = distanceAfter({ ...forces, velocity: 0 }, ticks);
  const perVelocity = distanceAfter({ ...forces, acceleration: 0, velocity: 1 }, ticks);
  return perVelocity === 0 ? null : (distance - fromRest) / perVelocity;
}
