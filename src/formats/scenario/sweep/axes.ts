// Turns one entry under `vary` or `spread` into the values that it stands for.

import * as z from 'zod';
import { InputError } from '../../../core/errors.js';
import { MAX_SWEEP_LAUNCHES, MAX_VARIED_YAW } from '../../../core/limits.js';
import { randomInteger, randomStream, shuffled } from '../../../core/random.js';
import { checked, integerIn, listOf, mapping, numberIn } from '../../../core/schema.js';
import { toBlocks, toUnits } from '../../../core/units.js';
import { quoted } from '../../../core/words.js';
import { FIELDS } from '../../../engine/entities/field-table.js';
import { sensorKey } from '../../../engine/entities/sensor-names.js';
import type { SweepKey } from './keys.js';
import type { SweepData } from './schema.js';

export interface Axis {
  readonly key: SweepKey;
  readonly count: number;
  /** All randomly drawn axes advance together, as if they were one axis. */
  readonly isDrawn: boolean;
  /** These values are the likeliest to make an invalid entity. */
  readonly extremes: readonly unknown[];
  /** The least and the greatest value, unless the values are a list. A search takes any number between them. */
  readonly bounds?: readonly [number, number];
  /** Why a sweep cannot make rows of it, if it cannot. */
  readonly gridProblem?: string;
  valueAt(index: number): unknown;
}

/** The errors of a field in repeats. They are the same for every row, so that luck favours none. */
export interface Spread {
  readonly key: SweepKey;
  changeAt(repeat: number): (value: number) => number;
}

/** Lets a range whose step divides it, such as 0.1 into 0.3, reach its end in doubles. */
const END_SLACK = 1e-9;
/** A range with no more values is worked out once. */
const MOST_LISTED_VALUES = 65_536;
/** The resolution of a place within a sample's stratum. */
const DRAW_PARTS = 2 ** 30;
const VALUES_REMEDY = 'Use a list, {from, to, count}, {from, to, step}, or {min, max} with samples.';

const NEEDS_STEPS = 'needs either a count or a step. Give one of them.';
const NEEDS_SAMPLES =
  'is drawn at random, so the sweep needs samples, such as samples: 1000. For even steps, use {from, to, count}.';

/** In a list, these may also have a number for each part. */
const PAIR_SCHEMAS: Readonly<Record<string, z.ZodType>> = {
  size: FIELDS.size.schema,
  drag: z.union([FIELDS.drag.simple, mapping({ horizontal: FIELDS.drag.simple, vertical: FIELDS.drag.simple })], {
    error: 'Use a number from 0 to 1, or give both horizontal and vertical.',
  }),
};

function numberSchemaOf({ key, schema }: SweepKey, what: string): z.ZodNumber {
  if (schema instanceof z.ZodNumber) return schema;
  const remedy =
    schema instanceof z.ZodTuple && schema.def.items.length === 3
      ? `Name one part of it, such as ${key}.x.`
      : 'Give it a list under vary.';
  throw new InputError(`is not one number, so it cannot have ${what}. ${remedy}`);
}

/** Rounds to what a table prints, so that a row's numbers are exactly those that were used. */
export function rounded(key: SweepKey, value: unknown): unknown {
  if (Array.isArray(value)) return value.map((each) => rounded(key, each));
  if (typeof value === 'object' && value)
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, rounded(key, each)]));
  if (typeof value !== 'number') return value;
  return key.isWhole ? Math.round(value) + 0 : toBlocks(toUnits(value));
}

function streamOf(seed: number, { key }: SweepKey, use: number): number {
  return randomStream(seed, sensorKey(key)[0], use);
}

function listAxis(key: SweepKey, given: unknown): Axis {
  const values = checked(
    listOf((key.part === undefined && key.field && PAIR_SCHEMAS[key.field]) || key.schema),
    given,
  ).map((value) => rounded(key, value));
  if (values.length === 0) throw new InputError('is an empty list. Give at least one value.');
  const numbers = values.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  const extremes = numbers.length === values.length ? [numbers[0], numbers.at(-1)] : values;
  return { key, count: values.length, isDrawn: false, extremes, valueAt: (index) => values[index] };
}

function stepsIn(from: number, to: number, step: number, key: SweepKey): number {
  const fail = (problem: string) => new InputError(problem, { field: ['step'] });
  const least = key.isWhole ? 1 : toBlocks(1);
  if (Math.abs(step) < least) throw fail(`cannot be ${step}. Use a step of at least ${least}, or give a count.`);
  const around = key.field === 'yaw' ? ` To pass 180, end at ${to + 360 * Math.sign(step)}.` : '';
  if ((to - from) * step < 0) throw fail(`${step} leads away from ${to}. Use ${-step}, or swap from and to.${around}`);
  return Math.floor((to - from) / step + END_SLACK);
}

/** A search or a fit needs no more than the bounds. A plain run takes the middle. */
function unsteppedAxis(key: SweepKey, bounds: readonly [number, number], gridProblem: string): Axis {
  const middle = rounded(key, (bounds[0] + bounds[1]) / 2);
  return { key, count: 1, isDrawn: false, extremes: bounds, bounds, gridProblem, valueAt: () => middle };
}

function rangeAxis(key: SweepKey, given: unknown): Axis {
  const end = numberSchemaOf(key, 'a range');
  const schema = mapping({
    from: end,
    to: end,
    count: integerIn(1, MAX_SWEEP_LAUNCHES).optional(),
    step: z.number({ error: 'Use a number.' }).optional(),
  });
  const { from, to, count, step } = checked(schema, given);
  const bounds = [Math.min(from, to), Math.max(from, to)].map((each) => rounded(key, each)) as [number, number];
  if (count === undefined && step === undefined) return unsteppedAxis(key, bounds, NEEDS_STEPS);
  if (count !== undefined && step !== undefined) throw new InputError(NEEDS_STEPS);
  if (count === 1 && from !== to)
    throw new InputError('cannot be 1, as a range includes both ends. Use 2 or more.', { field: ['count'] });
  const wholeCount = Math.abs(to - from) + 1;
  if (key.isWhole && count !== undefined && count > wholeCount)
    throw new InputError(`would repeat whole numbers. Use at most ${wholeCount}.`, { field: ['count'] });
  const steps = step === undefined ? (count as number) - 1 : stepsIn(from, to, step, key);
  const stride = step ?? (to - from) / Math.max(1, steps);
  const computed = (index: number) => rounded(key, from + index * stride);
  const listed =
    steps < MOST_LISTED_VALUES ? Array.from({ length: steps + 1 }, (_, index) => computed(index)) : undefined;
  const valueAt = listed ? (index: number) => listed[index] : computed;
  return { key, count: steps + 1, isDrawn: false, extremes: [valueAt(0), valueAt(steps)], bounds, valueAt };
}

function drawnAxis(key: SweepKey, given: unknown, { samples, sampling }: SweepData, seed: number): Axis {
  const end = numberSchemaOf(key, 'a min and a max');
  const { min, max } = checked(mapping({ min: end, max: end }), given);
  if (min > max) throw new InputError(`min ${min} is above max ${max}. Swap them.`);
  const bounds = [min, max].map((each) => rounded(key, each)) as [number, number];
  if (samples === undefined) return unsteppedAxis(key, bounds, NEEDS_SAMPLES);
  const [drawStream, orderStream] = [streamOf(seed, key, 0), streamOf(seed, key, 1)];
  // Each whole number gets an equal share.
  const [low, width] = key.isWhole ? [min - 0.5, max - min + 1] : [min, max - min];
  const valueAt = (index: number) => {
    const drawn = (randomInteger(drawStream, index, 0, DRAW_PARTS - 1) + 0.5) / DRAW_PARTS;
    const share = sampling === 'latin' ? (shuffled(orderStream, index, samples) + drawn) / samples : drawn;
    return rounded(key, Math.max(min, Math.min(low + share * width, max)));
  };
  return { key, count: samples, isDrawn: true, extremes: bounds, bounds, valueAt };
}

export function axisOf(key: SweepKey, given: unknown, sweep: SweepData, seed: number): Axis {
  if (Array.isArray(given)) return listAxis(key, given);
  if (typeof given !== 'object' || given === null) throw new InputError(`cannot be ${quoted(given)}. ${VALUES_REMEDY}`);
  return 'min' in given || 'max' in given ? drawnAxis(key, given, sweep, seed) : rangeAxis(key, given);
}

export function spreadOf(key: SweepKey, given: unknown, seed: number): Spread {
  const schema = numberSchemaOf(key, 'a spread');
  const [least, greatest] = [schema.minValue as number, schema.maxValue as number];
  const most = toUnits(checked(numberIn(0, Math.min(greatest - least, MAX_VARIED_YAW)), given));
  const stream = streamOf(seed, key, 2);
  const changeAt = (repeat: number) => (value: number) => {
    const changed = rounded(key, value + toBlocks(randomInteger(stream, repeat, -most, most))) as number;
    return Math.max(least, Math.min(changed, greatest));
  };
  return { key, changeAt };
}
