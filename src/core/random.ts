// Randomness without a generator's state: each number is a function of (seed, entity, field, attempt),
// so it does not matter which thread draws it, or when.

const TWO_TO_32 = 2 ** 32;

/** An integer hash, with the constants of Chris Wellons's lowbias32. */
export function mix(bits: number): number {
  const first = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  const second = Math.imul(first ^ (first >>> 15), 0x846ca68b);
  return second ^ (second >>> 16);
}

/** Combines a seed, a field and an attempt into the `stream` that `randomInteger` takes. */
export function randomStream(seed: number, field: number, attempt = 0): number {
  return mix(mix(mix(mix(Math.floor(seed / TWO_TO_32) + 1) ^ seed) + field) + attempt);
}

/** Gives the place of `index` in a seeded shuffle of the numbers below `count`, by a cycle-walking Feistel network. */
export function shuffled(stream: number, index: number, count: number): number {
  const halfBits = Math.max(1, Math.ceil((32 - Math.clz32(count - 1)) / 2));
  const mask = (1 << halfBits) - 1;
  let place = index;
  do {
    let [left, right] = [place >> halfBits, place & mask];
    for (let round = 0; round < 4; round++) [left, right] = [right, left ^ (mix(mix(stream + round) ^ right) & mask)];
    place = (left << halfBits) | right;
  } while (place >= count);
  return place;
}

/** Draws uniformly from `least` to `greatest`, both included. assembly/commands/draws.ts repeats this. */
export function randomInteger(stream: number, entity: number, least: number, greatest: number): number {
  const bits = mix((mix(entity ^ stream) + stream) | 0) >>> 0;
  return least + Math.floor((bits / TWO_TO_32) * (greatest - least + 1));
}
