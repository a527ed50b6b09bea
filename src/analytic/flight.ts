// Free flight along one axis, in closed form. docs/physics.md derives it. These are what the kernel is
// checked against, so they share no code with it. Any unit of length will do; time is whole ticks.

import { InputError } from '../core/errors.js';

/** The order of a tick's stages: Accelerate, Drag and Step. */
export const ORDERS = ['ASD', 'ADS', 'SAD', 'SDA', 'DAS', 'DSA'] as const;
export type Order = (typeof ORDERS)[number];

export interface Forces {
  readonly order: Order;
  readonly acceleration: number;
  /** The share of velocity lost each tick, from 0 to 1. */
  readonly drag: number;
}

export interface Flight extends Forces {
  /** At tick 0. */
  readonly velocity: number;
}

/** The precision of the game's debug screen, in blocks per tick. */
const DEFAULT_TOLERANCE = 0.00001;

/** Below this `drag * ticks`, the direct form of `coastingSum` would cancel away its digits. */
const SERIES_BELOW = 0.5;

/** Of three stages, one comes before another if it is the first or if the other is the last. */
function precedes(order: Order, first: string, second: string): boolean {
  return order[0] === first || order[2] === second;
}

const refuse = (field: string, remedy: string) => new InputError(`must be ${remedy}.`, { field: [field] });

function checkFlight(flight: Flight, ticks: number): void {
  if (typeof flight !== 'object' || flight === null) throw refuse('flight', '{ order, acceleration, drag, velocity }');
  const { order, acceleration, drag, velocity } = flight;
  if (!ORDERS.includes(order)) throw refuse('order', `one of ${ORDERS.join(', ')}`);
  if (!Number.isFinite(acceleration)) throw refuse('acceleration', 'a finite number');
  if (!Number.isFinite(velocity)) throw refuse('velocity', 'a finite number');
  if (!(typeof drag === 'number' && drag >= 0 && drag <= 1)) throw refuse('drag', 'a number from 0 to 1');
  if (!Number.isSafeInteger(ticks) || ticks < 0) throw refuse('ticks', 'a whole number, 0 or more');
}

/** What a tick adds to velocity, beside taking drag's share: v' = q·v + gain. */
function gainOf({ order, acceleration, drag }: Forces): number {
  return precedes(order, 'A', 'D') ? acceleration * (1 - drag) : acceleration;
}

/** q^t */
function keptShare(drag: number, ticks: number): number {
  return ticks === 0 ? 1 : Math.exp(ticks * Math.log1p(-drag));
}

/** 1 + q + ... + q^(t-1): how far a velocity of 1 coasts. */
function coasting(drag: number, ticks: number): number {
  return drag === 0 || ticks <= 1 ? ticks : -Math.expm1(ticks * Math.log1p(-drag)) / drag;
}

/** coasting(0) + ... + coasting(t-1), which is C(t,2) - f·C(t,3) + f²·C(t,4) - ... */
function coastingSum(drag: number, ticks: number): number {
  if (drag * ticks >= SERIES_BELOW) return (ticks - coasting(drag, ticks)) / drag;
  let sum = 0;
  let term = (ticks * (ticks - 1)) / 2;
  for (let k = 2; sum + term !== sum; k++) {
    sum += term;
    term *= (-drag * (ticks - k)) / (k + 1);
  }
  return sum;
}

/** A tick that starts at velocity v moves by `share * v + offset`. */
function moveLaw(forces: Forces): { share: number; offset: number } {
  const drags = precedes(forces.order, 'D', 'S');
  const share = drags ? 1 - forces.drag : 1;
  if (!precedes(forces.order, 'A', 'S')) return { share, offset: 0 };
  return { share, offset: drags ? gainOf(forces) : forces.acceleration };
}

export function velocityAfter(flight: Flight, ticks: number): number {
  checkFlight(flight, ticks);
  return flight.velocity * keptShare(flight.drag, ticks) + gainOf(flight) * coasting(flight.drag, ticks);
}

/** How far the tick after `ticks` moves. */
export function moveAfter(flight: Flight, ticks: number): number {
  const velocity = velocityAfter(flight, ticks);
  const { share, offset } = moveLaw(flight);
  return share * velocity + offset;
}

export function distanceAfter(flight: Flight, ticks: number): number {
  checkFlight(flight, ticks);
  const { share, offset } = moveLaw(flight);
  const sum = flight.velocity * coasting(flight.drag, ticks) + gainOf(flight) * coastingSum(flight.drag, ticks);
  return share * sum + offset * ticks;
}

/** Null where there is none: with acceleration and no drag. With neither, the velocity stays. */
export function terminalVelocity(flight: Flight): number | null {
  checkFlight(flight, 0);
  if (flight.drag > 0) return gainOf(flight) / flight.drag + 0;
  return flight.acceleration === 0 ? flight.velocity : null;
}

/** The first tick at which velocity is within `tolerance` of terminal, or null where it never is. */
export function ticksToTerminal(flight: Flight, tolerance = DEFAULT_TOLERANCE): number | null {
  if (!(typeof tolerance === 'number' && tolerance > 0)) throw refuse('tolerance', 'a number above 0');
  const terminal = terminalVelocity(flight);
  if (terminal === null) return null;
  const gap = Math.abs(flight.velocity - terminal);
  return gap <= tolerance ? 0 : Math.max(1, Math.ceil(Math.log(tolerance / gap) / Math.log1p(-flight.drag)));
}
