// Calls that a server makes thousands of times a tick cannot afford zod, which copies all that it checks. So a schema is
// compiled once into a plain test, and zod only words the refusal of a value that fails it.

import * as z from 'zod';
import type { FieldPath } from './errors.js';
import { checked } from './schema.js';

type Test = (value: unknown) => boolean;

const hasCustomCheck = (schema: z.core.$ZodType) =>
  schema._zod.def.checks?.some(({ _zod }) => _zod.def.check === 'custom');

/** Passes a plain object that has the `required` keys, and whose every key has a test that its value passes. */
export class MappingTest {
  /** A caller mostly gives the same keys in the same order. The last such shape is kept, so no key is looked up again. */
  private shape: readonly { readonly key: string; readonly test: Test }[] | undefined;

  constructor(
    private readonly tests: ReadonlyMap<string, Test>,
    private readonly required: readonly string[],
  ) {}

  passes(value: unknown): boolean {
    if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return false;
    const fields = value as Record<string, unknown>;
    return this.hasKeptShape(fields) || this.passesAnew(fields);
  }

  private hasKeptShape(fields: Record<string, unknown>): boolean {
    const { shape } = this;
    if (!shape) return false;
    let count = 0;
    for (const key in fields) if (key !== shape[count]?.key || !shape[count++].test(fields[key])) return false;
    return count === shape.length;
  }

  private passesAnew(fields: Record<string, unknown>): boolean {
    const shape = [];
    for (const key in fields) {
      const test = this.tests.get(key);
      if (!test || (fields[key] !== undefined && !test(fields[key]))) return false;
      shape.push({ key, test });
    }
    for (const key of this.required) if (fields[key] === undefined) return false;
    this.shape = shape;
    return true;
  }
}

/** The test of each key's value, where one is given. */
export function testsOf({ shape }: z.ZodObject): Map<string, Test> {
  const given = (schema: z.core.$ZodType) =>
    schema instanceof z.ZodOptional && !hasCustomCheck(schema) ? schema.unwrap() : schema;
  return new Map(Object.entries<z.core.$ZodType>(shape).map(([key, schema]) => [key, testOf(given(schema))]));
}

function objectTest(schema: z.ZodObject): Test {
  const required = Object.keys(schema.shape).filter((key) => !testOf(schema.shape[key])(undefined));
  const test = new MappingTest(testsOf(schema), required);
  return (value) => test.passes(value);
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
