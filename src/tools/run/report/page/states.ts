import type { EntityState } from '../../../../engine/entities/codes.js';
import { MARKED_COLOUR, PLAIN_COLOUR } from '../../../page-kit/page/figure.js';

export const STATE_COLOURS: Readonly<Record<EntityState, string>> = {
  resting: PLAIN_COLOUR,
  removed: '#c78ae6',
  lost: '#f26d6d',
  moving: MARKED_COLOUR,
  buried: '#b39274',
  waiting: '#a3adbf',
};

export const STATES = Object.keys(STATE_COLOURS) as EntityState[];
