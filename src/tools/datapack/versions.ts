// What differs between the game's versions, as far as a pack of ours is concerned.

import { isBefore } from '../../analytic/game-version.js';
import { InputError } from '../../core/errors.js';

/** Each format holds from its version until the next one. A pair is a major and a minor number. */
const FORMATS: readonly (readonly [version: string, format: number | readonly [number, number]])[] = [
  ['1.20.4', 26],
  ['1.20.5', 41],
  ['1.21', 48],
  ['1.21.2', 57],
  ['1.21.4', 61],
  ['1.21.5', 71],
  ['1.21.6', 80],
  ['1.21.7', 81],
  ['1.21.9', 88],
  ['1.21.11', [94, 1]],
  ['26.1', [101, 1]],
  ['26.2', [107, 1]],
  ['26.3', 121],
];

export interface Layout {
  readonly game: string;
  /** What `pack.mcmeta` says of the format. */
  readonly format: Readonly<Record<string, unknown>>;
  readonly functions: string;
  readonly blocks: string;
  /** An item stack of one, as SNBT. */
  stackOf(id: string): string;
  /** The game rule that limits a function's length. */
  readonly limitRule: string;
  readonly warnings: readonly string[];
}

export function layoutFor(game: string): Layout {
  const [[oldest], [newest]] = [FORMATS[0], FORMATS[FORMATS.length - 1]];
  const format = FORMATS.findLast(([version]) => !isBefore(game, version))?.[1];
  if (format === undefined)
    throw new InputError(
      `a pack needs Java Edition ${oldest} or later, and not ${game}. Name the version that it is for.`,
      { field: ['game'] },
    );
  const plural = isBefore(game, '1.21') ? 's' : '';
  const count = isBefore(game, '1.20.5') ? 'Count:1b' : 'count:1';
  const unknown = `The newest format that this release knows is that of ${newest}, so ${game} will ask whether to load the pack.`;
  return {
    game,
    format: isBefore(game, '1.21.9') ? { pack_format: format } : { min_format: format, max_format: format },
    functions: `function${plural}`,
    blocks: `block${plural}`,
    stackOf: (id) => `{id:"${id}",${count}}`,
    limitRule: isBefore(game, '1.21.11') ? 'maxCommandChainLength' : 'max_command_sequence_length',
    warnings: isBefore(newest, game) ? [unknown] : [],
  };
}
