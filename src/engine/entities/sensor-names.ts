import { InputError } from '../../core/errors.js';
import { MAX_NAME_LENGTH } from '../../core/limits.js';
import { mix } from '../../core/random.js';
import { text } from '../../core/schema.js';
import { nearest, quoted } from '../../core/words.js';

export const sensorNameSchema = text('Use a name, such as bucket.').max(MAX_NAME_LENGTH, {
  error: `Use at most ${MAX_NAME_LENGTH} characters.`,
});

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

export function unknownSensor(name: string, known: Iterable<string>, field?: string): InputError {
  const guess = nearest(name, known);
  const remedy = guess === undefined ? 'Add a sensor with that name first.' : `Did you mean ${quoted(guess)}?`;
  return new InputError(`no sensor is named ${quoted(name)}. ${remedy}`, field ? { field: [field] } : {});
}
