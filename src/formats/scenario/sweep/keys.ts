// The keys under `vary` and `spread`. A key is a field of the watched entry, such as `speed`, or any path in the
// scenario, such as `entities.1.delay` or `sensors.0.min.x`.

import * as z from 'zod';
import { DEFAULT_GAME } from '../../../analytic/game-version.js';
import { type FieldPath, InputError } from '../../../core/errors.js';
import { MAX_VARIED_YAW, REACH_BLOCKS } from '../../../core/limits.js';
import { integerIn, numberIn, vectorOf } from '../../../core/schema.js';
import { toBlocks, toUnits } from '../../../core/units.js';
import { AXIS_NAMES, perAxis, type Vector, ZERO } from '../../../core/vector.js';
import { counted, nearest, oneOf } from '../../../core/words.js';
import { changeKey, FIELD_KEYS, type FieldKey, partNamesOf, setKey } from '../../../engine/entities/field-keys.js';
import { type EntityFields, FIELD_NAMES, type FieldName } from '../../../engine/entities/fields.js';
import { isRange } from '../../../engine/entities/ranges.js';
import { ANY_INT32 } from '../../../engine/entities/state-columns.js';
import { type ScenarioData, scenarioSchema } from '../schema.js';

export interface SweepKey extends Pick<FieldKey, 'key' | 'schema' | 'isWhole'> {
  /** Where the value lies in the scenario. A part of an entity's field has that field's path, and then its `part`. */
  readonly path: FieldPath;
  /** These two are set for a field of an entry under `entities`. */
  readonly field?: FieldName;
  readonly part?: number;
}

/** A sweep on another machine gets the scenario only if it needs more of it than the watched entry. */
export interface KeyContext {
  readonly watch: number;
  readonly scenario?: ScenarioData;
}

/** What stays the same in all rows, as their table depends on it. */
const FIXED = new Set(['sweep', 'version', '$schema', 'origin']);

/** An entry has these beside the fields of its entities. */
const ENTRY_KEYS = ['count', 'file'];

/** No file has this key. It moves both corners of a sensor or a fill. */
const OFFSET = 'offset';
const BOXES: Readonly<Record<string, { readonly corners: readonly string[]; readonly offset: z.ZodType }>> = {
  sensors: { corners: ['min', 'max'], offset: vectorOf(numberIn(-REACH_BLOCKS, REACH_BLOCKS, 'blocks')) },
  fill: { corners: ['from', 'to'], offset: vectorOf(integerIn(-REACH_BLOCKS, REACH_BLOCKS)) },
};

/** A place in a scenario: what may stand there, and what does. */
interface Place {
  readonly path: FieldPath;
  readonly schema: z.core.$ZodType;
  readonly value: unknown;
}

export function isFieldKey(key: SweepKey): key is SweepKey & FieldKey {
  return key.field !== undefined;
}

function childOf(value: unknown, name: string | number): unknown {
  return Object.hasOwn(Object(value), name) ? (value as Record<string, unknown>)[name] : undefined;
}

export function valueAt(data: ScenarioData, path: FieldPath): unknown {
  return path.reduce<unknown>(childOf, data);
}

function unwrapped(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return unwrapped(schema.unwrap());
  return schema instanceof z.ZodPipe ? unwrapped(schema.out) : schema;
}

/** The places within one, by the names that a key may give them. `typed` is taken for a block's name where any will do. */
function placesIn({ path, schema, value }: Place, typed: string): Map<string, Place> {
  const inner = unwrapped(schema);
  const at = (name: string | number, own: z.core.$ZodType, held = childOf(value, name)): Place => ({
    path: [...path, name],
    schema: own,
    value: held,
  });
  if (inner instanceof z.ZodUnion) {
    const given = inner.options.find((option) => z.safeParse(option, value).success);
    return given ? placesIn({ path, schema: given, value }, typed) : new Map();
  }
  if (inner instanceof z.ZodRecord) return new Map([[typed, at(typed, inner.valueType)]]);
  if (inner instanceof z.ZodObject) {
    const places = new Map(Object.entries<z.core.$ZodType>(inner.shape).map(([name, own]) => [name, at(name, own)]));
    const box = typeof path.at(-1) === 'number' ? BOXES[path[path.length - 2]] : undefined;
    return box ? places.set(OFFSET, at(OFFSET, box.offset, ZERO)) : places;
  }
  if (!Array.isArray(value)) return new Map();
  if (inner instanceof z.ZodArray) return new Map(value.map((_, index) => [String(index), at(index, inner.element)]));
  const { items } = (inner as z.ZodTuple).def;
  return new Map(items.map((item, index) => [items.length === 3 ? AXIS_NAMES[index] : String(index), at(index, item)]));
}

function wrongPath(names: readonly string[], depth: number, { schema, value }: Place, known: string[]): InputError {
  const parent = names.slice(0, depth).join('.');
  const didYouMean = (name: string) => `Did you mean "${names.with(depth, name).join('.')}"?`;
  const fail = (remedy: string) => new InputError(`is no path in the scenario. ${remedy}`);
  const inner = unwrapped(schema);
  if (known.length === 0)
    return value === undefined || value === null || inner instanceof z.ZodArray
      ? fail(`It has no ${parent}. Add that first.`)
      : fail(`Did you mean "${parent}"?`);
  if (!(inner instanceof z.ZodArray)) {
    const guess = (inner instanceof z.ZodTuple && known[Number(names[depth])]) || nearest(names[depth], known);
    return fail(guess === undefined ? `After ${parent}, use ${oneOf(known)}.` : didYouMean(guess));
  }
  const named = (value as unknown[]).findIndex((each) => childOf(each, 'name') === names[depth]);
  const isIndex = /^\d+$/.test(names[depth]);
  const guess = named >= 0 ? String(named) : isIndex ? String(known.length - 1) : `0.${names[depth]}`;
  return fail(`${parent} has ${counted(known.length, 'entry', 'entries')}, counted from 0. ${didYouMean(guess)}`);
}

/** For a path that names a field of an entity, and then a part that it has not. */
function wrongPart(key: string, [, , field, ...rest]: readonly string[]): InputError {
  const parts = partNamesOf(field as FieldName);
  const stem = key.slice(0, key.lastIndexOf(field) + field.length);
  const guess = parts[Number(rest[0])] ?? nearest(rest[0], parts);
  const remedy = guess
    ? `Did you mean "${stem}.${guess}"?`
    : parts.length > 0
      ? `After ${stem}, use ${oneOf(parts)}.`
      : `Did you mean "${stem}"?`;
  return new InputError(`is no entity field. ${remedy}`);
}

function fieldKeyOf(key: string, entry: number, { field, part, schema, isWhole }: FieldKey): SweepKey {
  const own = field === 'yaw' ? numberIn(-MAX_VARIED_YAW, MAX_VARIED_YAW, 'degrees') : schema;
  return { key, path: ['entities', entry, field], field, part, schema: own, isWhole };
}

/** Spells out a key that starts with a field of the watched entry. */
function wholePathOf(key: string, watch: number): string[] {
  const names = key.replace(/\[(\d+)\]/g, '.$1').split('.');
  const roots = Object.keys(scenarioSchema.shape);
  if (roots.includes(names[0])) return names;
  if ([...FIELD_NAMES, ...ENTRY_KEYS].includes(names[0])) return ['entities', String(watch), ...names];
  const root = nearest(names[0], roots);
  const ofWorld = Object.hasOwn(scenarioSchema.shape.world.unwrap().unwrap().shape, names[0])
    ? `world.${key}`
    : undefined;
  const guess =
    ofWorld ??
    (names.length > 1 && root
      ? names.with(0, root).join('.')
      : nearest(key, [...FIELD_KEYS.keys(), ...ENTRY_KEYS, ...roots])) ??
    root;
  const remedy = guess ? `Did you mean "${guess}"?` : 'Use a field such as speed, or a path such as entities.1.delay.';
  throw new InputError(`is no entity field, and no path in the scenario. ${remedy}`);
}

export function keyNamed(key: string, { watch, scenario }: KeyContext): SweepKey {
  const names = wholePathOf(key, watch);
  const fieldKey = names[0] === 'entities' ? FIELD_KEYS.get(names.slice(2).join('.')) : undefined;
  const entry = childOf(scenario?.entities, names[1]);
  const isPartOfRange = fieldKey?.part !== undefined && isRange(childOf(entry, fieldKey.field));
  if (fieldKey && !isPartOfRange && (typeof entry === 'object' || names[1] === String(watch)))
    return fieldKeyOf(key, Number(names[1]), fieldKey);
  let place: Place = { path: [], schema: scenarioSchema, value: scenario };
  for (const [depth, name] of names.entries()) {
    if (FIXED.has(name) && depth < 2) throw new InputError('is the same in all rows, and cannot be varied. Remove it.');
    const places = placesIn(place, name);
    const next = places.get(name);
    if (!next && depth === 3 && names[0] === 'entities' && !isRange(place.value)) throw wrongPart(key, names);
    if (!next) throw wrongPath(names, depth, place, [...places.keys()]);
    place = next;
  }
  if (names.length === 1 && names[0] === 'world')
    throw new InputError('holds the origin. Vary a part of it, such as world.fill.');
  const schema = names[0] === 'seed' ? integerIn(...ANY_INT32) : (unwrapped(place.schema) as z.ZodType);
  return { key, path: place.path, schema, isWhole: schema instanceof z.ZodNumber && schema.isInt };
}

/** Whether one key sets all or a part of what the other does. */
export function overlap(a: SweepKey, b: SweepKey): boolean {
  const [first, second] = [a, b].map(({ path, part }) => (part === undefined ? path : [...path, part]));
  return first.every((name, depth) => depth >= second.length || name === second[depth]);
}

function replaced(parent: unknown, [name, ...rest]: FieldPath, change: (value: unknown) => unknown): unknown {
  if (name === undefined) return change(parent);
  const child = replaced(childOf(parent, name), rest, change);
  return Array.isArray(parent) ? parent.with(name as number, child) : { ...(parent as object), [name]: child };
}

function changedEntry(data: ScenarioData, { path }: SweepKey, change: (fields: EntityFields, game: string) => void) {
  return replaced(data, path.slice(0, 2), (entry) => {
    const fields = { ...(entry as EntityFields) };
    change(fields, data.game ?? DEFAULT_GAME);
    return fields;
  }) as ScenarioData;
}

/** Whether a key adds to what the others have set. */
export function isOffset({ path }: SweepKey): boolean {
  return path.includes(OFFSET) && path[1] !== 'blocks';
}

function withOffset(data: ScenarioData, { path }: SweepKey, value: unknown): ScenarioData {
  const depth = path.indexOf(OFFSET);
  const offset = replaced(ZERO, path.slice(depth + 1), () => value) as Vector;
  const moved = (corner: unknown) => perAxis((axis) => toBlocks(toUnits((corner as Vector)[axis] + offset[axis])));
  return BOXES[path[depth - 2]].corners.reduce(
    (changed, corner) => replaced(changed, [...path.slice(0, depth), corner], moved) as ScenarioData,
    data,
  );
}

/** A copy of the scenario, which shares with it all that the key leaves alone. */
export function withValue(data: ScenarioData, key: SweepKey, value: unknown): ScenarioData {
  if (isFieldKey(key)) return changedEntry(data, key, (fields, game) => setKey(fields, key, value, game));
  return isOffset(key) ? withOffset(data, key, value) : (replaced(data, key.path, () => value) as ScenarioData);
}

/** The same with the key's number changed. Undefined if the scenario has no number there. */
export function withChange(
  data: ScenarioData,
  key: SweepKey,
  change: (value: number) => number,
): ScenarioData | undefined {
  const value = isOffset(key) ? 0 : valueAt(data, key.path);
  if (!isFieldKey(key)) return typeof value === 'number' ? withValue(data, key, change(value)) : undefined;
  let hasNumber = !isRange(value);
  const changed = changedEntry(data, key, (fields, game) => {
    hasNumber &&= changeKey(fields, key, change, game);
  });
  return hasNumber ? changed : undefined;
}
