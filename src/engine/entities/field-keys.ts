// An entity's fields by key, where a key is a field or one part of it: `speed`, `velocity.x`, `drag.vertical`.

import * as z from 'zod';
import { AXIS_NAMES, perAxis, ZERO } from '../../core/vector.js';
import { presetOf } from './body.js';
import { FIELDS, VECTOR_COMPONENTS } from './field-table.js';
import { defaultOf, type EntityFields, FIELD_NAMES, type FieldName, simpleSchemaOf } from './fields.js';

interface Compound {
  readonly parts: readonly string[];
  readonly schema: z.ZodNumber;
  read(fields: EntityFields, game: string): readonly number[];
  write(fields: EntityFields, values: readonly number[]): void;
}

function vectorField(name: 'position' | 'velocity'): Compound {
  return {
    parts: AXIS_NAMES,
    schema: VECTOR_COMPONENTS[name],
    read: (fields) => fields[name] ?? ZERO,
    write: (fields, values) => Object.assign(fields, { [name]: perAxis((axis) => values[axis]) }),
  };
}

const COMPOUNDS: Readonly<Partial<Record<FieldName, Compound>>> = {
  position: vectorField('position'),
  velocity: vectorField('velocity'),
  acceleration: {
    parts: AXIS_NAMES,
    schema: VECTOR_COMPONENTS.acceleration,
    read: (fields, game) => fields.acceleration ?? [0, 0 - (fields.gravity ?? presetOf(fields, game).gravity), 0],
    write: (fields, values) =>
      Object.assign(fields, { acceleration: perAxis((axis) => values[axis]), gravity: undefined }),
  },
  drag: {
    parts: ['horizontal', 'vertical'],
    schema: FIELDS.drag.simple,
    read(fields, game) {
      if (typeof fields.drag === 'number') return [fields.drag, fields.drag];
      const { horizontal, vertical } = presetOf(fields, game).drag;
      return [fields.drag?.horizontal ?? horizontal, fields.drag?.vertical ?? vertical];
    },
    write: (fields, [horizontal, vertical]) => Object.assign(fields, { drag: { horizontal, vertical } }),
  },
  size: {
    parts: ['width', 'height'],
    schema: FIELDS.size.simple,
    read: (fields, game) =>
      typeof fields.size === 'number' ? [fields.size, fields.size] : (fields.size ?? presetOf(fields, game).size),
    write: (fields, [width, height]) => Object.assign(fields, { size: [width, height] }),
  },
};

export interface FieldKey {
  readonly key: string;
  readonly field: FieldName;
  /** Which part of the field, if it is one. */
  readonly part?: number;
  /** Of one value. A field with parts takes one number for all of them, or is a vector. */
  readonly schema: z.ZodType;
  readonly isWhole: boolean;
}

export const FIELD_KEYS: ReadonlyMap<string, FieldKey> = new Map(
  FIELD_NAMES.flatMap((field): Omit<FieldKey, 'isWhole'>[] => [
    { key: field, field, schema: simpleSchemaOf(field) },
    ...(COMPOUNDS[field]?.parts ?? []).map((name, part) => ({
      key: `${field}.${name}`,
      field,
      part,
      schema: (COMPOUNDS[field] as Compound).schema,
    })),
  ]).map((each) => [each.key, { ...each, isWhole: each.schema instanceof z.ZodNumber && each.schema.isInt }]),
);

/** The names of a field's parts, if it has any. */
export function partNamesOf(field: FieldName): readonly string[] {
  return COMPOUNDS[field]?.parts ?? [];
}

/** One part of a field's whole value, which may be one number for all of them. */
export function partOf(field: FieldName, value: unknown, part: number): number {
  if (typeof value === 'number') return value;
  return Array.isArray(value) ? value[part] : (value as Record<string, number>)[partNamesOf(field)[part]];
}

/** Changes `fields` itself, and nothing that they hold. */
export function setKey(fields: EntityFields, { field, part }: FieldKey, value: unknown, game: string): void {
  const compound = part === undefined ? undefined : COMPOUNDS[field];
  if (compound) compound.write(fields, compound.read(fields, game).with(part as number, value as number));
  else (fields as Record<string, unknown>)[field] = value;
}

/** Moves the number, or each of the numbers, that an entity has for a key. False if it has none. */
export function changeKey(
  fields: EntityFields,
  { field, part }: FieldKey,
  change: (value: number) => number,
  game: string,
): boolean {
  const compound = COMPOUNDS[field];
  if (compound) {
    const changed = compound
      .read(fields, game)
      .map((value, index) => (index === (part ?? index) ? change(value) : value));
    compound.write(fields, changed);
    return true;
  }
  const value = fields[field] ?? defaultOf(field, presetOf(fields, game));
  if (typeof value === 'number') (fields as Record<string, unknown>)[field] = change(value);
  return typeof value === 'number';
}
