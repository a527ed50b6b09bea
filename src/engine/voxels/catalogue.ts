// The game's blocks: their kinds, their properties and their collision shapes.

import { InputError } from '../../core/errors.js';
import { nearest, quoted, suggestion } from '../../core/words.js';
import type { BlockName } from './block-name.js';
import { BLOCK_TABLE_JSON } from './block-table.generated.js';
import { FAMILIES, type Family, MISLEADING_NAME } from './families.js';

/** The low corner, then the high corner, in blocks from the block's own low corner. */
export type ShapeBox = readonly [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

export const CUBE: readonly ShapeBox[] = [[0, 0, 0, 1, 1, 1]];

/** Kinds that are alike in all that follows. */
interface Definition {
  readonly kinds: readonly string[];
  readonly properties: Readonly<Record<string, readonly string[]>>;
  readonly defaults: Readonly<Record<string, string>>;
  /** The properties that the shape depends on. */
  readonly shapeBy: readonly string[];
  /** An index into the table's shapes for each combination of those, the last changing fastest. */
  readonly shapes: readonly number[];
}

const table: { game: string; shapes: number[][][]; families: Definition[] } = JSON.parse(BLOCK_TABLE_JSON);
const DEFINITIONS = new Map(table.families.flatMap((definition) => definition.kinds.map((kind) => [kind, definition])));

/** The table holds edges in these parts of a block. */
const GRID_STEPS = 32;

/** The newest version whose blocks are known. */
export const CATALOGUE_GAME = table.game;

/** Before 1.16, a wall's side was there or not. */
const NEW_WALL_SIDES = new Map([
  ['true', 'low'],
  ['false', 'none'],
]);

export function isKnownKind(kind: string): boolean {
  return DEFINITIONS.has(kind);
}

function valuesOf(definition: Definition, property: string): readonly string[] | undefined {
  return Object.hasOwn(definition.properties, property) ? definition.properties[property] : undefined;
}

export function withTodaysWallSides({ kind, properties }: BlockName): BlockName {
  const isSide = (key: string) => key !== 'up' && key !== 'waterlogged';
  const sides = Object.entries(properties).map(([key, value]) => [
    key,
    (isSide(key) && NEW_WALL_SIDES.get(value)) || value,
  ]);
  return { kind, properties: Object.fromEntries(sides) };
}

/** Without the properties that the game does not know either. An unknown kind keeps all of its own. */
export function withKnownProperties(block: BlockName): BlockName {
  const definition = DEFINITIONS.get(block.kind);
  if (!definition) return block;
  const known = Object.entries(block.properties).filter(([key, value]) => valuesOf(definition, key)?.includes(value));
  return { kind: block.kind, properties: Object.fromEntries(known) };
}

/** A property that the shape depends on and whose value the game does not know, as `key=value`. */
export function spoiltShapeProperty({ kind, properties }: BlockName): string | undefined {
  const definition = DEFINITIONS.get(kind);
  const key = definition?.shapeBy.find(
    (each) => each in properties && !definition.properties[each].includes(properties[each]),
  );
  return key && `${key}=${properties[key]}`;
}

/** Refuses an unknown block, with a suggestion. `game` is the version that the user has chosen. */
export function checkBlock({ kind, properties }: BlockName, game: string): void {
  const definition = DEFINITIONS.get(kind);
  if (!definition) {
    const problem = `${quoted(kind)} is not a block of game ${game}.`;
    if (kind.includes(':'))
      throw new InputError(`${problem} If it is a mod's, describe it under "blocks", as with { shape: cube }.`);
    const guess =
      [`${kind}_block`, `oak_${kind}`, `white_${kind}`].find(isKnownKind) ?? nearest(kind, DEFINITIONS.keys());
    const remedy = guess
      ? `Did you mean "${guess}"?`
      : 'Use a name such as stone, or give your own, such as my:block, under "blocks".';
    throw new InputError(`${problem} ${remedy}`);
  }
  for (const [key, value] of Object.entries(properties)) {
    const [keys, values] = [Object.keys(definition.properties), valuesOf(definition, key)];
    if (!values)
      throw new InputError(
        `${kind} has no property ${quoted(key)}. ${keys.length > 0 ? suggestion(key, keys) : 'Remove it.'}`,
      );
    if (!values.includes(value))
      throw new InputError(`the ${key} of ${kind} cannot be ${quoted(value)}. ${suggestion(value, values)}`);
  }
}

/** The block as the family's model would be, with all of its properties. */
function asModel({ model }: Family, { properties }: BlockName): BlockName {
  // Before 1.13 a slab's type was its half.
  const type = model.endsWith('_slab') && properties.half ? { type: properties.half } : undefined;
  const block = { kind: model, properties: { ...type, ...properties } };
  return model.endsWith('_wall') ? withTodaysWallSides(block) : block;
}

/** The family that an unknown block's name and properties show. Properties that do not suit a family rule it out. */
export function assumedFamilyOf(block: BlockName): Family | undefined {
  const { kind, properties } = block;
  if (isKnownKind(kind) || MISLEADING_NAME.test(kind)) return undefined;
  const fitsName = (family: Family) => {
    if (!family.namePattern?.test(kind)) return false;
    const [model, { shapeBy }] = [asModel(family, block), DEFINITIONS.get(family.model) as Definition];
    const keys = Object.keys(model.properties).filter((key) => key !== 'waterlogged');
    const isForeign = keys.length > 0 && shapeBy.length > 0 && !keys.some((key) => shapeBy.includes(key));
    return !isForeign && !spoiltShapeProperty(model);
  };
  const fitsProperties = ({ model, telltales }: Family) => {
    const known = withKnownProperties({ kind: model, properties }).properties;
    return telltales?.every((key) => key in known);
  };
  return FAMILIES.find(fitsName) ?? FAMILIES.find(fitsProperties);
}

/** A block of the game that has this one's shape, if it is unknown and of a family. Otherwise the block itself. */
function standInFor(block: BlockName): BlockName {
  const family = assumedFamilyOf(block);
  return family ? withKnownProperties(asModel(family, block)) : block;
}

/** With the game's defaults, or those of its family, for the properties that are not given. */
export function allPropertiesOf(block: BlockName): BlockName['properties'] {
  const { kind, properties } = standInFor(block);
  return { ...DEFINITIONS.get(kind)?.defaults, ...properties, ...block.properties };
}

/** Of a block that has only known properties. An unknown kind has the shape of its family, or is a whole cube. */
export function shapeOf(given: BlockName): readonly ShapeBox[] {
  const block = standInFor(given);
  const definition = DEFINITIONS.get(block.kind);
  if (!definition) return CUBE;
  const properties = allPropertiesOf(block);
  const digits = (index: number, key: string) =>
    index * definition.properties[key].length + definition.properties[key].indexOf(properties[key]);
  const boxes = table.shapes[definition.shapes[definition.shapeBy.reduce(digits, 0)]];
  return boxes.map((box) => box.map((edge) => edge / GRID_STEPS) as unknown as ShapeBox);
}

/** For each kind that has states without a collision shape, the properties that mark those states. */
export function shapelessBlocks(): BlockName[] {
  return table.families.flatMap(({ kinds, properties, shapeBy, shapes }) => {
    const states = shapeBy.reduce<Record<string, string>[]>(
      (earlier, key) => earlier.flatMap((state) => properties[key].map((value) => ({ ...state, [key]: value }))),
      [{}],
    );
    const shapeless = states.filter((_, index) => table.shapes[shapes[index]].length === 0);
    if (shapeless.length === 0) return [];
    const shared = Object.entries(shapeless[0]).filter(([key, value]) =>
      shapeless.every((state) => state[key] === value),
    );
    return kinds.map((kind) => ({ kind, properties: Object.fromEntries(shared) }));
  });
}
