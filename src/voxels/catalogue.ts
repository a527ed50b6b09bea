// The game's blocks: their kinds, their properties and their collision shapes.
import { InputError } from '../core/errors.js';
import { nearest, quoted, suggestion } from '../core/words.js';
import type { BlockName } from './block-name.js';
import { BLOCK_TABLE_JSON } from './block-table.generated.js';

/** The low corner, then the high corner, in blocks from the block's own low corner. */
export type ShapeBox = readonly [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

export const CUBE: readonly ShapeBox[] = [[0, 0, 0, 1, 1, 1]];

/** Kinds that are alike in all that follows. */
interface Family {
  readonly kinds: readonly string[];
  readonly properties: Readonly<Record<string, readonly string[]>>;
  readonly defaults: Readonly<Record<string, string>>;
  /** The properties that the shape depends on. */
  readonly shapeBy: readonly string[];
  /** An index into the table's shapes for each combination of those, the last changing fastest. */
  readonly shapes: readonly number[];
}

const table: { game: string; shapes: number[][][]; families: Family[] } = JSON.parse(BLOCK_TABLE_JSON);
const FAMILIES = new Map(table.families.flatMap((family) => family.kinds.map((kind) => [kind, family])));

/** The table holds edges in these parts of a block. */
const GRID_STEPS = 32;

/** Kinds that the game has renamed since 1.13. */
const NEW_KINDS = new Map([
  ['grass', 'short_grass'],
  ['grass_path', 'dirt_path'],
  ['chain', 'iron_chain'],
  ['sign', 'oak_sign'],
  ['wall_sign', 'oak_wall_sign'],
]);

/** Before 1.16, a wall's side was there or not. */
const NEW_WALL_SIDES = new Map([
  ['true', 'low'],
  ['false', 'none'],
]);

export function isKnownKind(kind: string): boolean {
  return FAMILIES.has(kind);
}

function valuesOf(family: Family, property: string): readonly string[] | undefined {
  return Object.hasOwn(family.properties, property) ? family.properties[property] : undefined;
}

/** Today's name for a block of any version since 1.13. */
export function modernised({ kind, properties }: BlockName): BlockName {
  if (kind === 'cauldron' && 'level' in properties) {
    return properties.level === '0' ? { kind, properties: {} } : { kind: 'water_cauldron', properties };
  }
  if (!kind.endsWith('_wall') || !isKnownKind(kind)) return { kind: NEW_KINDS.get(kind) ?? kind, properties };
  const isSide = (key: string) => key !== 'up' && key !== 'waterlogged';
  const sides = Object.entries(properties).map(([key, value]) => [
    key,
    (isSide(key) && NEW_WALL_SIDES.get(value)) || value,
  ]);
  return { kind, properties: Object.fromEntries(sides) };
}

/** Without the properties that the game does not know either. An unknown kind keeps all of its own. */
export function withKnownProperties(block: BlockName): BlockName {
  const family = FAMILIES.get(block.kind);
  if (!family) return block;
  const known = Object.entries(block.properties).filter(([key, value]) => valuesOf(family, key)?.includes(value));
  return { kind: block.kind, properties: Object.fromEntries(known) };
}

/** A property that the shape depends on and whose value the game does not know, as `key=value`. */
export function spoiltShapeProperty({ kind, properties }: BlockName): string | undefined {
  const family = FAMILIES.get(kind);
  const key = family?.shapeBy.find((each) => each in properties && !family.properties[each].includes(properties[each]));
  return key && `${key}=${properties[key]}`;
}

/** Refuses a block that the game does not have, with a suggestion. */
export function checkBlock({ kind, properties }: BlockName): void {
  const family = FAMILIES.get(kind);
  if (!family) {
    const guess = [`${kind}_block`, `oak_${kind}`, `white_${kind}`].find(isKnownKind) ?? nearest(kind, FAMILIES.keys());
    const remedy = guess
      ? `Did you mean "${guess}"?`
      : 'Use a name such as stone, or give your own, such as my:block, under "blocks".';
    throw new InputError(`${quoted(kind)} is not a block of game ${table.game}. ${remedy}`);
  }
  for (const [key, value] of Object.entries(properties)) {
    const [keys, values] = [Object.keys(family.properties), valuesOf(family, key)];
    if (!values)
      throw new InputError(
        `${kind} has no property ${quoted(key)}. ${keys.length > 0 ? suggestion(key, keys) : 'Remove it.'}`,
      );
    if (!values.includes(value))
      throw new InputError(`the ${key} of ${kind} cannot be ${quoted(value)}. ${suggestion(value, values)}`);
  }
}

/** With the game's defaults for the properties that are not given. */
export function allPropertiesOf({ kind, properties }: BlockName): BlockName['properties'] {
  return { ...FAMILIES.get(kind)?.defaults, ...properties };
}

/** Of a block that has only known properties. An unknown kind is a whole cube. */
export function shapeOf(block: BlockName): readonly ShapeBox[] {
  const family = FAMILIES.get(block.kind);
  if (!family) return CUBE;
  const properties = allPropertiesOf(block);
  const digits = (index: number, key: string) =>
    index * family.properties[key].length + family.properties[key].indexOf(properties[key]);
  const boxes = table.shapes[family.shapes[family.shapeBy.reduce(digits, 0)]];
  return boxes.map((box) => box.map((edge) => edge / GRID_STEPS) as unknown as ShapeBox);
}
