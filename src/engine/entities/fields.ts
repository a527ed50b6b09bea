// The schemas and types that follow from the table of fields.

import type * as z from 'zod';
import type { Preset } from '../../analytic/presets.js';
import { mapping } from '../../core/schema.js';
import type { WithVectorsLike } from '../../core/vector-like.js';
import { FIELDS, type Field } from './field-table.js';

type Table = typeof FIELDS;
export type FieldName = keyof Table;
export type RangedName = { [Name in FieldName]: Table[Name] extends { stream: number } ? Name : never }[FieldName];

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];

export const fieldOf = (name: FieldName): Field => FIELDS[name];

export const RANGED_NAMES = FIELD_NAMES.filter((name): name is RangedName => 'stream' in FIELDS[name]);

/** The schema of one end of a range, and of a CSV cell. */
export const simpleSchemaOf = (name: FieldName): z.ZodType => fieldOf(name).simple ?? FIELDS[name].schema;

export function meaningOf(name: FieldName): string {
  const { meaning, rules } = fieldOf(name);
  return rules ? `${meaning} (${rules.join(' and ')} only)` : meaning;
}

/** The field's value where an entity does not give one. */
export function defaultOf(name: FieldName, preset: Preset): unknown {
  return preset[name as keyof Preset] ?? fieldOf(name).fallback;
}

const schemas = Object.fromEntries(FIELD_NAMES.map((name) => [name, FIELDS[name].schema]));

export const positionSchema = FIELDS.position.schema;
export const entityFieldsSchema = mapping(
  schemas as { -readonly [Name in FieldName]: Table[Name]['schema'] },
).partial();
export const spawnSchema = entityFieldsSchema.extend({ position: positionSchema });

/** Lengths are blocks, times ticks and angles degrees. What is left out comes from the preset. */
export type EntityFields = z.output<typeof entityFieldsSchema>;
export type SpawnFields = z.output<typeof spawnSchema>;

export const VECTOR_FIELDS = ['position', 'velocity', 'acceleration'] as const;
/** The same with any form of vector, as a live world takes them. */
export type SpawnFieldsLike = WithVectorsLike<SpawnFields, (typeof VECTOR_FIELDS)[number]>;
