// A sensor's name is any text, and a resource's name is not.

import { sensorKey } from '../../../engine/entities/sensor-names.js';

const LONGEST_NAME = 48;
/** Windows cannot make a file with one of these names. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;

function plainNameOf(name: string): string {
  const plain = name
    .toLowerCase()
    .replace(/[^a-z0-9_.-]+|^\./g, '_')
    .slice(0, LONGEST_NAME);
  return DEVICE.test(plain) ? `_${plain}` : plain;
}

/**
 * Gives each sensor a legal name of its own. One that is legal stays. Where others would come out alike, each gets digits
 * that follow from its own name alone, so they are the same in the next export.
 */
export function resourceNamesOf(names: readonly string[]): string[] {
  const plainNames = names.map(plainNameOf);
  const counts = new Map<string, number>();
  for (const plain of plainNames) counts.set(plain, (counts.get(plain) ?? 0) + 1);
  const taken = new Set(plainNames);
  return names.map((name, index) => {
    const plain = plainNames[index];
    if (plain === name || (counts.get(plain) === 1 && /[a-z0-9]/.test(plain))) return plain;
    let distinct = `${plain}_${(sensorKey(name)[0] >>> 0).toString(36)}`;
    while (taken.has(distinct)) distinct += '_';
    taken.add(distinct);
    return distinct;
  });
}
