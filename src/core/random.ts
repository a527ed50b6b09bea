// Randomness without a generator's state: each number is a function of (seed, entity, field, attempt),
// so it does not matter which thread draws it, or when.

const TWO_TO_32 = 2 ** 32;

/** Chris Wellons's lowbias32 constants. */
export function mix(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846ca68b);
  return second ^ (second >>> 16);
}

/** Stands for a seed, a field and an attempt in `randomInteger`. */
export function randomStream(seed: number, field: number, attempt = 0): number {
  return mix(mix(mix(mix(Math.floor(seed / TWO_TO_32) + 1) ^ seed) + field) + attempt);
}

/** Uniform from `least` to `greatest`, both included. */
export function randomInteger(stream: number, entity: number, least: number, greatest: number): number {
  const bits = mix(mix(entity ^ stream) + stream) >>> 0;
  return least + Math.floor((bits / TWO_TO_32) * (greatest - least + 1));
}
