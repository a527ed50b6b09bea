// What a user may say about a sensor, in a scenario or to the library.
import type * as z from 'zod';
import { InputError } from '../core/errors.js';
import { mix } from '../core/random.js';
import { choice, mapping } from '../core/schema.js';
import { nearest, quoted } from '../core/words.js';
import { namesOf, ON_ENTER_CODES } from './codes.js';
import { positionSchema, sensorNameSchema } from './fields.js';

export const onEnterSchema = choice(namesOf(ON_ENTER_CODES));

const CORNERS_REMEDY = 'Use min and max, which are points: the block at [0, 4, 0] is min: [0, 4, 0], max: [1, 5, 1].';

export const sensorSchema = mapping(
  {
    name: sensorNameSchema,
    min: positionSchema.describe('the low corner, in blocks'),
    max: positionSchema.describe('the high corner: unlike a fill, [0, 0, 0] to [1, 1, 1] is one block'),
    onEnter: onEnterSchema.describe('what becomes of an entity that comes to touch it (default: report)').optional(),
  },
  new Map(['from', 'to'].map((key) => [key, CORNERS_REMEDY])),
);

export type SensorFields = z.output<typeof sensorSchema>;
export type OnEnterName = z.output<typeof onEnterSchema>;

/**
 * The 64 bits by which an entity names the sensor that it ignores. They follow from the name alone, so
 * worlds agree on them whichever sensors each has, and in whatever order it got them. Never 0.
 */
export function sensorKey(name: string): [low: number, high: number] {
  let [low, high] = [1, name.length];
  for (let index = 0; index < name.length; index++) {
    low = mix(low + name.charCodeAt(index));
    high = mix(Math.imul(high, 0x01000193) ^ name.charCodeAt(index));
  }
  return [low || 1, high];
}

export function unknownSensor(name: string, known: Iterable<string>, field: string): InputError {
  const guess = nearest(name, known);
  const remedy = guess === undefined ? 'Add a sensor with that name first.' : `Did you mean ${quoted(guess)}?`;
  return new InputError(`no sensor is named ${quoted(name)}. ${remedy}`, { field: [field] });
}
