import * as z from 'zod';
import { GAME_VERSION_PATTERN, GAME_VERSION_REMEDY } from '../../analytic/game-version.js';
import { checked, choice, functionSchema, integerIn, mapping } from '../../core/schema.js';
import { type WithVectorsLike, withLists } from '../../core/vector-like.js';
import { TERRAIN_OPTIONS } from '../voxels/options.js';
import { type TerrainOptions, UNLOADED_MODES } from '../voxels/terrain.js';

export interface WorldOptions extends WithVectorsLike<TerrainOptions, 'origin'> {
  /** Gives the name of the block state with this number, so that blocks can be set by number. It is asked once for each. */
  readonly blockStates?: (stateId: number) => string;
  /** The version of the game whose constants the presets take. Default: 1.21.7. */
  readonly game?: string;
  /** Kept and saved for the host's own randomness: a live world draws none. Default: 0. */
  readonly seed?: number;
}

export const gameSchema = z
  .string({ error: GAME_VERSION_REMEDY })
  .regex(GAME_VERSION_PATTERN, { error: GAME_VERSION_REMEDY });

export const seedSchema = integerIn(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);

/** Those that a snapshot holds. */
export const worldOptionsSchema = mapping({
  ...TERRAIN_OPTIONS,
  unloaded: choice(UNLOADED_MODES).optional(),
  game: gameSchema.optional(),
  seed: seedSchema.optional(),
});

const creationSchema = worldOptionsSchema.extend({ blockStates: functionSchema.optional() });

export type CheckedWorldOptions = WorldOptions & TerrainOptions;

export function checkedWorldOptions(options: WorldOptions): CheckedWorldOptions {
  return checked(creationSchema, withLists(options, ['origin'])) as CheckedWorldOptions;
}
