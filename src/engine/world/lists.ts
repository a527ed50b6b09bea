// The checks on the long lists that a host hands over. They make no garbage.

import type * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { checked } from '../../core/schema.js';
import { grouped, quoted } from '../../core/words.js';

export function checkList(list: unknown, field: string, of: string): void {
  if (Array.isArray(list) || (ArrayBuffer.isView(list) && 'length' in list)) return;
  throw new InputError(`cannot be ${quoted(list)}. Use a list or a typed array of ${of}.`, { field: [field] });
}

/** `remedy` is for a list of the wrong length. */
export function checkNumbers(
  values: ArrayLike<number>,
  field: string,
  length: number,
  schema: z.ZodNumber,
  remedy: string,
): void {
  checkList(values, field, 'numbers');
  if (values.length !== length) {
    const problem = `has ${grouped(values.length)} numbers, and needs ${grouped(length)}`;
    throw new InputError(`${problem}. ${remedy}`, { field: [field] });
  }
  const [least, greatest, isWhole] = [schema.minValue ?? 0, schema.maxValue ?? 0, schema.isInt];
  for (let index = 0; index < length; index++) {
    const value = values[index];
    const isSound = typeof value === 'number' && value >= least && value <= greatest && !(isWhole && value % 1 !== 0);
    if (!isSound) checked(schema, values[index], field, index);
  }
}
