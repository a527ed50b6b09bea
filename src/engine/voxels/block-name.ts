import { InputError } from '../../core/errors.js';
import { quoted } from '../../core/words.js';

/** A block's kind, without `minecraft:`, and the properties that make it one state of that kind. */
export interface BlockName {
  readonly kind: string;
  readonly properties: Readonly<Record<string, string>>;
}

const NAME_PATTERN = /^(?:minecraft:)?((?:[\w.-]+:)?[\w./-]+)\s*(?:\[([^[\]]*)\])?$/;
const PROPERTY_PATTERN = /^\s*([\w:.-]+)\s*=\s*([\w:.+-]+)\s*$/;

export const BLOCK_NAME_REMEDY = 'Use a block name, such as stone or oak_slab[type=top].';

export function parseBlockName(text: string): BlockName {
  const malformed = () => new InputError(`${quoted(text)} is not a block name. ${BLOCK_NAME_REMEDY}`);
  const match = NAME_PATTERN.exec(text.trim().toLowerCase());
  if (!match) throw malformed();
  const pairs = (match[2]?.trim() ? match[2].split(',') : []).map((pair) => {
    const property = PROPERTY_PATTERN.exec(pair);
    if (!property) throw malformed();
    return [property[1], property[2]];
  });
  return { kind: match[1], properties: Object.fromEntries(pairs) };
}

/** A mod may spell a name as the game never would. It is then an unknown kind. */
export function blockFromText(text: string): BlockName {
  try {
    return parseBlockName(text);
  } catch (error) {
    if (error instanceof InputError) return { kind: text, properties: {} };
    throw error;
  }
}

/** One spelling for each state: properties go in alphabetical order. */
export function formatBlockName({ kind, properties }: BlockName): string {
  const keys = Object.keys(properties).sort();
  return keys.length === 0 ? kind : `${kind}[${keys.map((key) => `${key}=${properties[key]}`).join(',')}]`;
}
