// How far the kernel may be from the closed forms, and how far it is. All in units.

import { distanceAfter, type Flight, velocityAfter } from './flight.js';

/** The closed form is itself rounded: a few dozen operations on doubles, with little cancellation. */
const DOUBLE_ROUNDING = 64 * Number.EPSILON;

export interface Comparison {
  readonly expected: number;
  readonly error: number;
  readonly bound: number;
}

/** The error as a share of its bound; above 1 is a deviation. */
export function severity({ error, bound }: Pick<Comparison, 'error' | 'bound'>): number {
  return error === 0 ? 0 : error / bound;
}

/** Without drag the kernel is exact, and so are the closed forms: their integers stay below 2^53. */
export function compareDistance(flight: Flight, ticks: number, distance: number): Comparison {
  const expected = distanceAfter(flight, ticks);
  const error = Math.abs(distance - expected);
  if (flight.drag === 0) return { expected, error, bound: 0 };
  const size = distanceAfter(
    {
      order: flight.order,
      acceleration: Math.abs(flight.acceleration),
      drag: flight.drag,
      velocity: Math.abs(flight.velocity),
    },
    ticks,
  );
  return { expected, error, bound: 1 / (2 * flight.drag) + 1 + DOUBLE_ROUNDING * size };
}

export function compareVelocity(flight: Flight, ticks: number, velocity: number): Comparison {
  const expected = velocityAfter(flight, ticks);
  const bound = flight.drag === 0 ? 0 : 1 + DOUBLE_ROUNDING * (Math.abs(flight.velocity) + Math.abs(expected));
  return { expected, error: Math.abs(velocity - expected), bound };
}
