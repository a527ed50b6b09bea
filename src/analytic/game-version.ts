// The game's versions.

import { InputError } from '../core/errors.js';
import { quoted } from '../core/words.js';

/** An old, a middle and a recent version, between which most constants differ. */
export const GAME_VERSIONS = ['1.8.8', '1.20.1', '1.21.7'] as const;
export const DEFAULT_GAME = GAME_VERSIONS[2];
export const GAME_VERSION_PATTERN = /^\d{1,3}\.\d{1,3}(\.\d{1,3})?$/;
export const GAME_VERSION_REMEDY = 'Use a Java Edition version in quotes, such as "1.21.7".';

/** Reading a map compares the same few versions for each of its blocks. */
const ranks = new Map<string, number>();

function versionRank(version: string): number {
  let rank = ranks.get(version);
  if (rank === undefined) {
    const [major, minor, patch = 0] = version.split('.').map(Number);
    rank = (major * 1000 + minor) * 1000 + patch;
    ranks.set(version, rank);
  }
  return rank;
}

export function isBefore(version: string, other: string): boolean {
  return versionRank(version) < versionRank(other);
}

export function checkGameVersion(game: string): void {
  if (typeof game !== 'string' || !GAME_VERSION_PATTERN.test(game)) {
    throw new InputError(`cannot be ${quoted(game)}. ${GAME_VERSION_REMEDY}`, { field: ['game'] });
  }
}
