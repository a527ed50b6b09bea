// Fields given as {min, max}, which each entity draws for itself, uniformly and in whole units.

import type * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { randomInteger, randomStream } from '../../core/random.js';
import { toBlocks, toUnits } from '../../core/units.js';
import { AXES, AXIS_NAMES, type Axis, type Vector } from '../../core/vector.js';
import { FIELDS } from './field-table.js';
import { type EntityFields, RANGED_NAMES, type RangedName, simpleSchemaOf } from './fields.js';

export interface Range<Value> {
  readonly min: Value;
  readonly max: Value;
}

export type RangedFields = {
  readonly [Name in keyof EntityFields]?:
    | EntityFields[Name]
    | (Name extends RangedName
        ? Range<Name extends 'position' | 'velocity' | 'acceleration' ? Vector : number>
        : never);
};

export function isRange<Value>(value: Value): value is Extract<Value, Range<unknown>> {
  return typeof value === 'object' && value !== null && 'min' in value;
}

export function streamOf(seed: number, name: RangedName, axis: Axis = 0, attempt = 0): number {
  return randomStream(seed, FIELDS[name].stream + axis, attempt);
}

export function rangedNames(fields: RangedFields): RangedName[] {
  return RANGED_NAMES.filter((name) => isRange(fields[name]));
}

/** One value for a ranged number, and three for a ranged vector. */
function perRange<Value>(
  fields: RangedFields,
  name: RangedName,
  pick: (axis: Axis, range: Range<number>) => Value,
): Value | Value[] {
  const { min, max } = fields[name] as Range<number> | Range<Vector>;
  if (typeof min === 'number' || typeof max === 'number') return pick(0, { min: min as number, max: max as number });
  return AXES.map((axis) => pick(axis, { min: min[axis], max: max[axis] }));
}

/** The fields with every range at one of its ends. */
export function atEnd(fields: RangedFields, end: 'min' | 'max'): EntityFields {
  const picked: Record<string, unknown> = { ...fields };
  for (const name of rangedNames(fields)) {
    picked[name] = perRange(fields, name, (axis, range) => {
      if (range.min <= range.max) return range[end];
      const where = Array.isArray((fields[name] as Range<unknown>).min) ? ` on ${AXIS_NAMES[axis]}` : '';
      throw new InputError(`min ${range.min} is above max ${range.max}${where}. Swap them.`, { field: [name] });
    });
  }
  return picked as EntityFields;
}

function numberDrawer(stream: number, name: RangedName, { min, max }: Range<number>): (id: number) => number {
  if ((simpleSchemaOf(name) as z.ZodNumber).isInt) return (id) => randomInteger(stream, id, min, max);
  const [least, greatest] = [toUnits(min), toUnits(max)];
  return (id) => toBlocks(randomInteger(stream, id, least, greatest));
}

/** Gives the fields of the entity with any id, as a new object. */
export function fieldDrawer(fields: RangedFields, seed: number): (id: number) => EntityFields {
  const drawers = rangedNames(fields).map((name) => ({
    name,
    draw: perRange(fields, name, (axis, range) => numberDrawer(streamOf(seed, name, axis), name, range)),
  }));
  return (id) => {
    const drawn: Record<string, unknown> = { ...fields };
    for (const { name, draw } of drawers)
      drawn[name] = Array.isArray(draw) ? [draw[0](id), draw[1](id), draw[2](id)] : draw(id);
    return drawn as EntityFields;
  };
}
