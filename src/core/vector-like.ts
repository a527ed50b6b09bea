// The forms in which a host may give a vector. A scenario takes lists alone, so these become lists before any schema sees them.

import type * as z from 'zod';
import { quickCheckOf } from './quick-check.js';
import type { Vector } from './vector.js';

/** A list or a typed array of three numbers, or any object with `x`, `y` and `z`. */
export type VectorLike =
  Vector | { readonly x: number; readonly y: number; readonly z: number } | (ArrayBufferView & ArrayLike<number>);

/** `Fields`, with any form of vector under `Keys`. */
export type WithVectorsLike<Fields, Keys extends keyof Fields> = {
  [Key in keyof Fields]: Key extends Keys ? VectorLike | Extract<Fields[Key], undefined> : Fields[Key];
};

/** Returns what is no vector as it is, for a schema to refuse. */
export function asList(value: unknown): unknown {
  if (Array.isArray(value) || typeof value !== 'object' || value === null) return value;
  if ('x' in value) {
    const { x, y, z } = value as Record<string, unknown>;
    return [x, y, z];
  }
  const numbers = value as ArrayLike<number>;
  return ArrayBuffer.isView(value) && numbers.length === 3 ? [numbers[0], numbers[1], numbers[2]] : value;
}

/** Returns a copy with lists under `keys`, or `fields` itself if there is nothing to change. */
export function withLists(fields: unknown, keys: readonly string[]): unknown {
  let result = fields as Record<string, unknown> | undefined;
  for (const key of keys) {
    const list = asList(result?.[key]);
    if (typeof list !== 'object' || list === result?.[key]) continue;
    if (result === fields) result = { ...result };
    (result as Record<string, unknown>)[key] = list;
  }
  return result;
}

/** A `quickCheckOf` that takes every form of vector. */
export function vectorCheckOf(schema: z.ZodType<Vector>, field: string): (value: unknown) => Vector {
  const check = quickCheckOf(schema, field);
  return (value) => check(asList(value));
}
