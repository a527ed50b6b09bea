// Calls that a server makes thousands of times a tick cannot afford zod, which copies all that it checks. So a schema is
// compiled once into a plain test, and zod only words the refusal of a value that fails it.

import * as z from 'zod';
import type { FieldPath } from './errors.js';
import { checked } from './schema.js';

type Test = (value: unknown) => boolean;

const hasCustomCheck = (schema: z.core.$ZodType) =>
  schema._zod.def.checks?.some(({ _zod }) => _zod.def.check === 'custom');

function objectTest({ shape }: z.ZodObject): Test {
  const tests = new Map(Object.entries<z.core.$ZodType>(shape).map(([key, schema]) => [key, testOf(schema)]));
  const required = [...tests].filter(([, test]) => !test(undefined)).map(([key]) => key);
  return (value) => {
    if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return false;
    const fields = value as Record<string, unknown>;
    for (const key in fields) if (!tests.get(key)?.(fields[key])) return false;
    for (const key of required) if (fields[key] === undefined) return false;
    return true;
  };
}

/** A vector is the commonest value of all, so its numbers are tested in one plain loop. */
function tupleTest({ def: { items } }: z.ZodTuple): Test {
  const [item] = items;
  if (!(item instanceof z.ZodNumber) || hasCustomCheck(item) || items.some((other) => other !== item))
    return () => false;
  const { length } = items;
  const [least, greatest, isInt] = [item.minValue ?? 0, item.maxValue ?? 0, item.isInt];
  return (value) => {
    if (!Array.isArray(value) || value.length !== length) return false;
    for (let at = 0; at < length; at++) {
      const number = value[at];
      if (!(typeof number === 'number' && number >= least && number <= greatest) || (isInt && number % 1 !== 0))
        return false;
    }
    return true;
  };
}

/** It passes nothing that the schema refuses. For a kind of schema that it does not know, it passes nothing at all. */
function testOf(schema: z.core.$ZodType): Test {
  if (hasCustomCheck(schema)) return () => false;
  if (schema instanceof z.ZodNumber) {
    const [least, greatest, isInt] = [schema.minValue ?? 0, schema.maxValue ?? 0, schema.isInt];
    return (value) => typeof value === 'number' && value >= least && value <= greatest && !(isInt && value % 1 !== 0);
  }
  if (schema instanceof z.ZodString && schema.format === null) {
    const [least, greatest] = [schema.minLength ?? 0, schema.maxLength ?? Infinity];
    return (value) => typeof value === 'string' && value.length >= least && value.length <= greatest;
  }
  if (schema instanceof z.ZodTuple) return tupleTest(schema);
  if (schema instanceof z.ZodOptional) {
    const inner = testOf(schema.unwrap());
    return (value) => value === undefined || inner(value);
  }
  if (schema instanceof z.ZodUnion) {
    const options = schema.options.map(testOf);
    return (value) => options.some((test) => test(value));
  }
  if (schema instanceof z.ZodEnum) {
    const names = new Set<unknown>(schema.options);
    return (value) => names.has(value);
  }
  if (schema instanceof z.ZodBoolean) return (value) => typeof value === 'boolean';
  return schema instanceof z.ZodObject ? objectTest(schema) : () => false;
}

/** Like `checked`, but it may return the caller's own object. So use the result at once, and keep no part of it. */
export function quickCheckOf<Schema extends z.ZodType>(
  schema: Schema,
  ...parents: FieldPath
): (value: unknown) => z.output<Schema> {
  const test = testOf(schema);
  return (value) => (test(value) ? (value as z.output<Schema>) : checked(schema, value, ...parents));
}
