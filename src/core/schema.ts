// Building blocks for zod schemas whose every complaint carries its remedy, and the one way to apply them.

import * as z from 'zod';
import { type FieldPath, InputError } from './errors.js';
import { MAX_TICKS } from './limits.js';
import type { Vector } from './vector.js';
import { grouped, oneOf, quoted, suggestion } from './words.js';

type Issue = z.core.$ZodIssue;

const MOST_FAULTS = 1000;

export const VECTOR_REMEDY = 'Use a list of three numbers, as in [0, 4, 0].';

export function numberIn(least: number, greatest: number, unit = '') {
  const error = `Use a number from ${grouped(least)} to ${grouped(greatest)}${unit && ` (${unit})`}.`;
  return z.number({ error }).min(least, { error }).max(greatest, { error });
}

export function integerIn(
  least: number,
  greatest: number,
  error = `Use a whole number from ${grouped(least)} to ${grouped(greatest)}.`,
) {
  return z.number({ error }).min(least, { error }).max(greatest, { error }).int({ error });
}

export function vectorOf(component: z.ZodNumber): z.ZodType<Vector> {
  return z.tuple([component, component, component], { error: VECTOR_REMEDY });
}

export function choice<const Names extends readonly string[]>(names: Names) {
  return z.enum(names, { error: ({ input }) => suggestion(typeof input === 'string' ? input : '', names) });
}

export function text(remedy: string) {
  return z.string({ error: remedy }).min(1, { error: remedy });
}

export const flagSchema = z.boolean({ error: 'Use true or false.' });

export const functionSchema = z.custom((value) => typeof value === 'function', { error: 'Use a function.' });

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<readonly z.output<Item>[]> {
  const list = z.array(item, { error: 'Use a list: start each entry with "- ", or put them all in [ ].' });
  // Zod describes every fault, and for a million of them would run out of memory. Only the first is ever shown.
  const upToFault = (value: unknown) => {
    if (!Array.isArray(value) || value.length <= MOST_FAULTS) return value;
    const at = value.findIndex((each) => !item.safeParse(each).success);
    return at < 0 ? value : value.slice(0, at + 1);
  };
  return z.preprocess(upToFault, list);
}

/** An object that refuses unknown keys. `remedies` has advice for wrong keys that are not misspellings. */
export function mapping<Shape extends z.ZodRawShape>(shape: Shape, remedies = new Map<string, string>()) {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? (remedies.get(issue.keys[0]) ?? suggestion(issue.keys[0], keys))
        : `Use a mapping with keys such as ${oneOf(keys.slice(0, 3))}.`,
  });
}

/** Whether the value is of another kind altogether, as a list is where a number should be. */
function isWrongKind(issue: Issue): boolean {
  if (issue.path.length > 0) return false;
  return issue.code === 'invalid_union'
    ? meantBranch(issue.errors) === undefined
    : issue.code === 'invalid_type' && issue.expected !== 'int';
}

/** Finds the branch of a union that the value comes closest to. */
function meantBranch(branches: readonly Issue[][]): Issue[] | undefined {
  const faults = (issues: Issue[]) => issues.reduce((sum, issue) => sum + ('keys' in issue ? issue.keys.length : 1), 0);
  return branches.filter((issues) => !issues.some(isWrongKind)).sort((a, b) => faults(a) - faults(b))[0];
}

function toError(issues: readonly Issue[], parents: readonly PropertyKey[]): InputError {
  // A misspelt key also shows as a missing one, which would be the less helpful complaint.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const field = [...parents, ...issue.path].map((key) => (typeof key === 'number' ? key : String(key)));
  if (issue.code === 'unrecognized_keys') {
    return new InputError(`unknown key. ${issue.message}`, { field: [...field, issue.keys[0]] });
  }
  const branch = issue.code === 'invalid_union' && meantBranch(issue.errors);
  if (branch) return toError(branch, field);
  const fault = issue.input === undefined ? 'is missing' : `cannot be ${quoted(issue.input)}`;
  const commas =
    typeof issue.input === 'string' && /^\d{1,3}(,\d{3})+$/.test(issue.input) ? ' Leave out the commas.' : '';
  return new InputError(`${field.length === 0 ? 'the input ' : ''}${fault}. ${issue.message}${commas}`, { field });
}

/** Returns the checked value, or throws an InputError for its first fault, under the path `parents`. */
export function checked<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  ...parents: FieldPath
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  // Any option makes zod several times slower, so only a value that has failed gets this one.
  throw toError((schema.safeParse(value, { reportInput: true }).error ?? result.error).issues, parents);
}

export const ticksSchema = integerIn(0, MAX_TICKS);

export const signalSchema = z.instanceof(AbortSignal, { error: 'Use an AbortSignal.' });
