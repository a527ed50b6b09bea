// Fields given as {min, max}, which each entity draws for itself, uniformly and in whole units.
import { InputError } from '../core/errors.js';
import { randomInteger, randomStream } from '../core/random.js';
import { toBlocks, toUnits } from '../core/units.js';
import { AXIS_NAMES, type Axis, perAxis, type Vector } from '../core/vector.js';
import type { EntityFields, RANGED_FIELDS } from '../entities/fields.js';

export interface Range<Value> {
  readonly min: Value;
  readonly max: Value;
}

export type RangedName = keyof typeof RANGED_FIELDS;

export type RangedFields = {
  readonly [Name in keyof EntityFields]?:
    | EntityFields[Name]
    | (Name extends RangedName
        ? Range<Name extends 'position' | 'velocity' | 'acceleration' ? Vector : number>
        : never);
};

/** Each field's own stream of randomness; a vector takes three. Changing one would change every seeded run. */
const STREAMS: Readonly<Record<RangedName, number>> = {
  position: 0,
  velocity: 3,
  acceleration: 6,
  speed: 9,
  yaw: 10,
  pitch: 11,
  gravity: 12,
  drag: 13,
  size: 14,
  restitution: 15,
  bounceFriction: 16,
  groundDrag: 17,
  restSpeed: 18,
  mass: 19,
  lifetime: 20,
};

export function isRange<Value>(value: Value): value is Extract<Value, Range<unknown>> {
  return typeof value === 'object' && value !== null && 'min' in value;
}

export function streamOf(seed: number, name: RangedName, axis: Axis = 0, attempt = 0): number {
  return randomStream(seed, STREAMS[name] + axis, attempt);
}

export function rangedNames(fields: RangedFields): RangedName[] {
  return (Object.keys(STREAMS) as RangedName[]).filter((name) => isRange(fields[name]));
}

function withRanges(
  fields: RangedFields,
  pick: (name: RangedName, axis: Axis, range: Range<number>) => number,
): EntityFields {
  const picked: Record<string, unknown> = { ...fields };
  for (const name of rangedNames(fields)) {
    const { min, max } = fields[name] as Range<number> | Range<Vector>;
    picked[name] =
      typeof min === 'number' || typeof max === 'number'
        ? pick(name, 0, { min: min as number, max: max as number })
        : perAxis((axis) => pick(name, axis, { min: min[axis], max: max[axis] }));
  }
  return picked as EntityFields;
}

/** The fields with every range at one of its ends. */
export function atEnd(fields: RangedFields, end: 'min' | 'max'): EntityFields {
  return withRanges(fields, (name, axis, range) => {
    if (range.min <= range.max) return range[end];
    const where = Array.isArray((fields[name] as Range<unknown>).min) ? ` on ${AXIS_NAMES[axis]}` : '';
    throw new InputError(`min ${range.min} is above max ${range.max}${where}. Swap them.`, { field: [name] });
  });
}

/** The fields of the entity with this id. */
export function drawFields(fields: RangedFields, seed: number, id: number): EntityFields {
  return withRanges(fields, (name, axis, { min, max }) => {
    const stream = streamOf(seed, name, axis);
    if (name === 'lifetime') return randomInteger(stream, id, min, max);
    return toBlocks(randomInteger(stream, id, toUnits(min), toUnits(max)));
  });
}
