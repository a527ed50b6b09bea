// Mirrors and rotates one block, by changing the properties that say which way it points.

import type { BlockName } from './block-name.js';
import { allPropertiesOf, isKnownKind } from './catalogue.js';

/** How a map is turned as it is imported. It is mirrored first, and then rotated. */
export interface MapTurn {
  /** Degrees clockwise, seen from above. */
  readonly rotate?: 0 | 90 | 180 | 270;
  /** The axis that is reversed. */
  readonly mirror?: 'x' | 'z';
}

const CLOCKWISE = ['north', 'east', 'south', 'west'];

/** A sign, a banner or a head has a `rotation` in sixteenths of a turn, clockwise from south. */
const ROTATION_STEPS = 16;

/** The words that a mirror swaps. The slots are those of a chiseled bookshelf, which has two rows of three. */
const MIRRORED_WORDS = [
  ['left', 'right'],
  ['slot_0_occupied', 'slot_2_occupied'],
  ['slot_3_occupied', 'slot_5_occupied'],
];

function turnedWord(word: string, { rotate = 0, mirror }: MapTurn): string {
  const side = CLOCKWISE.indexOf(word);
  if (side < 0)
    return (mirror && MIRRORED_WORDS.find((pair) => pair.includes(word))?.find((each) => each !== word)) || word;
  const isReversed = mirror === (side % 2 === 1 ? 'x' : 'z');
  return CLOCKWISE[(side + (isReversed ? 2 : 0) + rotate / 90) % CLOCKWISE.length];
}

function turnedValue(kind: string, key: string, value: string, turn: MapTurn): string {
  const { rotate = 0, mirror } = turn;
  if (/(^|_)axis$/.test(key) && /^[xz]$/.test(value)) return rotate % 180 === 0 ? value : value === 'x' ? 'z' : 'x';
  // Other blocks of mods may count their rotation in other steps.
  if (key === 'rotation' && /^\d+$/.test(value) && (isKnownKind(kind) || /sign|banner|head|skull/.test(kind))) {
    const mirrored = mirror ? ROTATION_STEPS * (mirror === 'x' ? 1 : 1.5) - Number(value) : Number(value);
    return String((mirrored + (ROTATION_STEPS * rotate) / 360) % ROTATION_STEPS);
  }
  const words = value.split('_').map((word) => turnedWord(word, turn));
  // The game spells a rail's two ends in this order.
  const order = ['north', 'south', 'east', 'west'];
  if (words.every((word) => order.includes(word))) words.sort((a, b) => order.indexOf(a) - order.indexOf(b));
  return words.join('_');
}

/** Properties that were left out have their defaults, which turn too. They stay out if they are still the defaults. */
export function turnedBlock(block: BlockName, turn: MapTurn): BlockName {
  const { kind, properties } = block;
  const defaults = allPropertiesOf({ kind, properties: {} });
  const turned = Object.entries(allPropertiesOf(block)).flatMap(([key, value]) => {
    const [newKey, newValue] = [turnedWord(key, turn), turnedValue(kind, key, value, turn)];
    return Object.hasOwn(properties, key) || defaults[newKey] !== newValue ? [[newKey, newValue]] : [];
  });
  return { kind, properties: Object.fromEntries(turned) };
}
