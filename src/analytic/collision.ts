// Two spheres that meet, in closed form. Any unit of length will do; time is ticks.

import { InputError } from '../core/errors.js';
import { difference, dot, perAxis, type Vector } from '../core/vector.js';

export interface Sphere {
  readonly centre: Vector;
  readonly velocity: Vector;
  readonly diameter: number;
  readonly mass: number;
  readonly restitution: number;
}

type Check = readonly [holds: (value: unknown) => boolean, remedy: string];

const FINITE_VECTOR: Check = [
  (value) => Array.isArray(value) && value.length === 3 && [...value].every(Number.isFinite),
  'three finite numbers',
];
const POSITIVE: Check = [(value) => Number.isFinite(value) && Number(value) > 0, 'a number above 0'];
const CHECKS: Readonly<Record<keyof Sphere, Check>> = {
  centre: FINITE_VECTOR,
  velocity: FINITE_VECTOR,
  diameter: POSITIVE,
  mass: POSITIVE,
  restitution: [(value) => typeof value === 'number' && value >= 0 && value <= 1, 'a number from 0 to 1'],
};

function checkSpheres(spheres: Record<string, Partial<Sphere>>, fields: readonly (keyof Sphere)[]): void {
  for (const [name, sphere] of Object.entries(spheres)) {
    for (const field of fields) {
      const [holds, remedy] = CHECKS[field];
      if (!holds(sphere?.[field])) throw new InputError(`must be ${remedy}.`, { field: [name, field] });
    }
  }
}

type Flying = Pick<Sphere, 'centre' | 'velocity' | 'diameter'>;

/** When two spheres that keep their velocities first touch while they approach, or null. It need not be whole. */
export function ticksToCollision(first: Flying, second: Flying): number | null {
  checkSpheres({ first, second }, ['centre', 'velocity', 'diameter']);
  const line = difference(second.centre, first.centre);
  const closing = difference(first.velocity, second.velocity);
  const approach = dot(closing, line);
  const gap = dot(line, line) - ((first.diameter + second.diameter) / 2) ** 2;
  const discriminant = approach ** 2 - dot(closing, closing) * gap;
  // This form of the smaller root loses no digits when the gap is small.
  return approach > 0 && discriminant > 0 ? Math.max(0, gap / (approach + Math.sqrt(discriminant))) : null;
}

type Touching = Omit<Sphere, 'diameter'>;

/** For two spheres at the moment at which they touch. Two that do not approach keep their velocities. */
export function velocitiesAfterCollision(first: Touching, second: Touching): [Vector, Vector] {
  checkSpheres({ first, second }, ['centre', 'velocity', 'mass', 'restitution']);
  const line = difference(second.centre, first.centre);
  const approach = dot(difference(first.velocity, second.velocity), line);
  const impulse =
    approach > 0 ? ((1 + Math.max(first.restitution, second.restitution)) * approach) / dot(line, line) : 0;
  const after = ({ velocity }: Touching, otherMass: number) =>
    perAxis((axis) => velocity[axis] + (impulse * line[axis] * otherMass) / (first.mass + second.mass));
  return [after(first, -second.mass), after(second, first.mass)];
}
