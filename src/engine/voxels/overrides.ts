// From `blocks` as a user wrote it for some version of the game, to overrides of today's blocks.

import { isBefore } from '../../analytic/game-version.js';
import { InputError, underField } from '../../core/errors.js';
import { type BlockName, formatBlockName, parseBlockName } from './block-name.js';
import { CATALOGUE_GAME, checkBlock, isKnownKind, type ShapeBox } from './catalogue.js';
import { AIR_KINDS, type BlockOverride, isPassable } from './materials.js';
import { blocksCoveredBy, FLATTENING_GAME, matches, modernised, typedBlockOfGame } from './spelling.js';

export type BlockOverrides = Readonly<Record<string, BlockOverride>>;

export type KindSet = Pick<ReadonlySet<string>, 'has'>;

export type OverrideRule = readonly [BlockName, BlockOverride];

/** This name in `blocks` stands for every block state that has no collision shape. Only the scoreboard rule tells those from air. */
export const NO_COLLISION = 'no_collision';

const inSixteenths = (...boxes: ShapeBox[]): BlockOverride => ({
  shape: boxes.map((box) => box.map((edge) => edge / 16) as unknown as ShapeBox),
});

const basin = (floor: number) =>
  inSixteenths(
    [0, 0, 0, 16, floor, 16],
    [0, floor, 0, 2, 16, 16],
    [14, floor, 0, 16, 16, 16],
    [2, floor, 0, 14, 16, 2],
    [2, floor, 14, 14, 16, 16],
  );

/** The shapes that were simpler before 1.13. As overrides they travel in a snapshot, which so keeps its own shapes. */
const OLD_SHAPES: BlockOverrides = {
  anvil: inSixteenths([2, 0, 0, 14, 16, 16]),
  'anvil[facing=east]': inSixteenths([0, 0, 2, 16, 16, 14]),
  'anvil[facing=west]': inSixteenths([0, 0, 2, 16, 16, 14]),
  bed: inSixteenths([0, 0, 0, 16, 9, 16]),
  brewing_stand: inSixteenths([0, 0, 0, 16, 2, 16], [7, 2, 7, 9, 14, 9]),
  cauldron: basin(5),
  'end_portal_frame[eye=true]': inSixteenths([0, 0, 0, 16, 13, 16], [5, 13, 5, 11, 16, 11]),
  hopper: basin(10),
};

/** The more properties an override names, the later it applies. */
function inOrder(rules: readonly OverrideRule[]): OverrideRule[] {
  return rules.toSorted(([a], [b]) => Object.keys(a.properties).length - Object.keys(b.properties).length);
}

function checkNoCollision({ properties }: BlockName, override: BlockOverride): void {
  const { shape: _, ...others } = override;
  if (isPassable(override) && Object.values({ ...properties, ...others }).every((value) => value === undefined)) return;
  throw new InputError(`write ${NO_COLLISION}: { shape: none }. Give any other change to a block by its own name.`);
}

function checkedRules(overrides: BlockOverrides, game: string, mapKinds: KindSet): OverrideRule[] {
  const rules = Object.entries(overrides).map(([name, override]) =>
    underField(['blocks', name], () => {
      const typed = parseBlockName(name);
      const block = typedBlockOfGame(typed, game);
      if (AIR_KINDS.has(block.kind)) throw new InputError('air cannot be overridden. Fill it with another block.');
      const mayBeUnknown = block.kind.includes(':') || mapKinds.has(block.kind) || isBefore(CATALOGUE_GAME, game);
      if (block.kind === NO_COLLISION) checkNoCollision(block, override);
      else if (isKnownKind(block.kind) || !mayBeUnknown) checkBlock(block, game);
      return [typed, override] as const;
    }),
  );
  return inOrder(rules);
}

/**
 * The same overrides in today's names. One may be of a block of the game, of one of `mapKinds`, or of one with a
 * namespace of its own.
 */
export function overridesOfGame(
  overrides: BlockOverrides | undefined,
  game: string,
  mapKinds: KindSet = new Set(),
): BlockOverrides | undefined {
  const oldShapes = isBefore(game, FLATTENING_GAME) ? OLD_SHAPES : undefined;
  if (!overrides && !oldShapes) return undefined;
  const rules = new Map<string, OverrideRule>();
  for (const [typed, override] of [oldShapes, overrides].flatMap((each) => checkedRules(each ?? {}, game, mapKinds))) {
    for (const block of blocksCoveredBy(typed, game)) {
      const name = formatBlockName(block);
      if (!rules.has(name)) rules.set(name, [block, {}]);
      // An earlier override may name more of today's properties than this one, and must still yield to it.
      for (const [key, [earlier, fields]] of rules)
        if (matches(earlier, block)) rules.set(key, [earlier, { ...fields, ...override }]);
    }
  }
  return Object.fromEntries([...rules].map(([name, [, override]]) => [name, override]));
}

/** The overrides of single blocks, in today's names, in the order in which they apply. */
export function overrideRulesOf(overrides: BlockOverrides = {}): OverrideRule[] {
  const own = Object.entries(overrides).filter(([name]) => name !== NO_COLLISION);
  return inOrder(own.map(([name, override]) => [modernised(parseBlockName(name)), override]));
}
