// Everything in the game's rule that differs between versions, apart from the constants of the presets.

import { checkGameVersion, isBefore } from '../game-version.js';

/** The first version in which each switch is on. */
const SINCE = {
  /** The living lose a velocity under 0.003, and not one under 0.005. */
  fineCutoff: '1.9',
  /** What is not alive bounces 0.8 times as hard as the living. */
  weakerBounce: '1.9',
  /** Boats float by the height of the surface, and not by how many fifths of them are wet. */
  modernBoats: '1.9',
  bedsBounce: '1.12',
  /** Fluids have a depth, items and orbs float, and the living sink slowly. Before, a wet cell is full. */
  aquatic: '1.13',
  /** The larger of x and z moves first, tiny moves are dropped, and items idle. */
  modernMove: '1.14',
  /** Soul sand slows once, as the footing, and not once for each cell. The living's footing is half a block down. */
  speedFactors: '1.15',
  /** Lava has a depth and a current, a weak current still starts what is at rest, and items keep their bounce. */
  netherUpdate: '1.16',
  /** Slime slows all that slides on it and not only the living, and water slows minecarts. */
  cavesUpdate: '1.17',
  /** A block acts on a box that reaches 0.00001 into it, and not 0.001. */
  fineReach: '1.19.3',
  /** The block under an entity is in the column that holds it up, and not in its own. */
  supportingBlock: '1.20',
  /** A step up tries the top of each shape, lowest first. */
  stepsToTops: '1.21',
  /** Blocks act along the whole move. The living feel them, and projectiles feel fluids, at the end of the tick. */
  sweptEffects: '1.21.2',
  orbsBounce: '1.21.4',
  /** A player's cutoff goes by horizontal speed and not by axis. Of the projectiles, bubbles limit only pearls. */
  springUpdate: '1.21.5',
  /** A bounce allows for the part of the tick that is left, and beds give back 0.75 and not 0.66. */
  restitution: '26.2',
};

export type Rules = Readonly<Record<keyof typeof SINCE, boolean>>;

export function rulesOf(game: string): Rules {
  checkGameVersion(game);
  return Object.fromEntries(Object.entries(SINCE).map(([name, since]) => [name, !isBefore(game, since)])) as Rules;
}
