// Block names as each version of the game writes them, to and from today's.

import { isBefore } from '../../analytic/game-version.js';
import { type BlockName, parseBlockName } from './block-name.js';
import { allPropertiesOf, isKnownKind, withTodaysWallSides } from './catalogue.js';
import { checkOldValues, flattened, flattenedAll, REUSED_NAMES } from './flattening.js';

export const FLATTENING_GAME = '1.13';

/** Changes since 1.13 whose old spelling has no other meaning today, each with the version that made it. */
const CHANGES = [
  ['1.14', 'sign', 'oak_sign'],
  ['1.14', 'wall_sign', 'oak_wall_sign'],
  ['1.16', 'jigsaw[facing=down]', 'jigsaw[orientation=down_south]'],
  ['1.16', 'jigsaw[facing=up]', 'jigsaw[orientation=up_north]'],
  ...['north', 'east', 'south', 'west'].map((side) => [
    '1.16',
    `jigsaw[facing=${side}]`,
    `jigsaw[orientation=${side}_up]`,
  ]),
  ['1.17', 'grass_path', 'dirt_path'],
  ['1.17', 'cauldron[level=0]', 'cauldron'],
  ...[1, 2, 3].map((level) => ['1.17', `cauldron[level=${level}]`, `water_cauldron[level=${level}]`]),
  ['1.20', 'torchflower_crop[age=2]', 'torchflower'],
  ['1.20.3', 'grass', 'short_grass'],
  ['1.21.4', 'creaking_heart[creaking=disabled]', 'creaking_heart[creaking_heart_state=uprooted]'],
  ['1.21.4', 'creaking_heart[creaking=dormant]', 'creaking_heart[creaking_heart_state=dormant]'],
  ['1.21.4', 'creaking_heart[creaking=active]', 'creaking_heart[creaking_heart_state=awake]'],
  ['1.21.5', 'creaking_heart[active=false]', 'creaking_heart[creaking_heart_state=uprooted]'],
  ['1.21.5', 'creaking_heart[active=true]', 'creaking_heart[creaking_heart_state=awake]'],
  ['1.21.9', 'chain', 'iron_chain'],
].map(([version, old, today]) => ({ version, old: parseBlockName(old), today: parseBlockName(today) }));

/** Whether `block` is of the pattern's kind, and has all the properties that the pattern names. */
export function matches(block: BlockName, { kind, properties }: BlockName): boolean {
  return block.kind === kind && Object.entries(properties).every(([key, value]) => block.properties[key] === value);
}

function replaced({ properties }: BlockName, from: BlockName, to: BlockName): BlockName {
  const others = Object.entries(properties).filter(([key]) => !Object.hasOwn(from.properties, key));
  return { kind: to.kind, properties: { ...Object.fromEntries(others), ...to.properties } };
}

/** Today's name for a block of any version since 1.14. A name of today's stays as it is. */
export function modernised(block: BlockName): BlockName {
  const change = CHANGES.find(({ old }) => matches(block, old));
  if (change) return replaced(block, change.old, change.today);
  return block.kind.endsWith('_wall') && isKnownKind(block.kind) ? withTodaysWallSides(block) : block;
}

/** Today's name for a block as `game` writes it. Today's names pass too, unless that version gave them another meaning. */
export function blockOfGame(block: BlockName, game: string): BlockName {
  if (isBefore(game, FLATTENING_GAME)) return modernised(flattened(block));
  if (isBefore(game, '1.14') && block.kind === 'stone_slab') return { ...block, kind: 'smooth_stone_slab' };
  return modernised(block);
}

/** The same for a name that a user typed, in which an old property must have one of its values. */
export function typedBlockOfGame(block: BlockName, game: string): BlockName {
  if (isBefore(game, FLATTENING_GAME)) checkOldValues(block);
  return blockOfGame(block, game);
}

/** Today's blocks that a name of `game` covers, whatever the properties that it leaves out. */
export function blocksCoveredBy(block: BlockName, game: string): BlockName[] {
  if (block.kind === 'cauldron' && !('level' in block.properties) && isBefore(game, '1.17'))
    return [block, { ...block, kind: 'water_cauldron' }];
  return isBefore(game, FLATTENING_GAME) ? flattenedAll(block).map(modernised) : [blockOfGame(block, game)];
}

/** Where `game` would take today's name for another block, adds the property that tells the two apart. */
export function unmistakable(block: BlockName, game: string): BlockName {
  const key = isBefore(game, FLATTENING_GAME) && REUSED_NAMES.get(block.kind);
  return key ? { ...block, properties: { ...block.properties, [key]: allPropertiesOf(block)[key] } } : block;
}

/** A block of today's as `game`, which is 1.17 or later, writes it. */
export function spelledFor(block: BlockName, game: string): BlockName {
  const change = CHANGES.find(({ version, today }) => isBefore(game, version) && matches(block, today));
  return change ? replaced(block, change.today, change.old) : block;
}
