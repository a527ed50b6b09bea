// The columns that the engine keeps for every entity, besides those of its fields. Each is an int32.

import { Attachment, State } from '../../../assembly/abi/entity.js';
import { Kind } from '../../../assembly/abi/game.js';
import {
  MAX_POSITION_UNITS,
  MAX_SPEED_UNITS,
  NEVER_TICK,
  UNITS_PER_BLOCK,
  WHOLE,
} from '../../../assembly/abi/units.js';
import { MAX_ENTITY_IDS, MAX_SIZE_BLOCKS } from '../../core/limits.js';

/**
 * How the kernel uses a column. Lanes hold the first three kinds, and give back the first two. A tick that is taken back
 * restores the `state`. The kernel reads a `cold` column where it lies in the store.
 */
export const COLUMN_KINDS = ['derived', 'state', 'setting', 'cold'] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

export interface ColumnSpec {
  readonly kind: ColumnKind;
  /** A column without a range only saves work. It is neither saved nor hashed. */
  readonly range?: readonly [least: number, greatest: number];
  /** It is saved, but is no part of the physics. */
  readonly isUnhashed?: true;
}

export const ANY_INT32 = [-(2 ** 31), 2 ** 31 - 1] as const;

function vector<Stem extends string>(stem: Stem, spec: ColumnSpec) {
  return { [`${stem}X`]: spec, [`${stem}Y`]: spec, [`${stem}Z`]: spec } as Record<
    `${Stem}${'X' | 'Y' | 'Z'}`,
    ColumnSpec
  >;
}

const within = (greatest: number): ColumnSpec => ({ kind: 'state', range: [-greatest, greatest] });

export const STATE_COLUMNS = {
  // See assembly/fastpath/clear-box.ts.
  ...vector('clearLow', { kind: 'derived' }),
  ...vector('clearHigh', { kind: 'derived' }),
  nearSensors: { kind: 'derived' },
  /** For an entity with a floor box, that floor's slipperiness plus 1. */
  floor: { kind: 'derived' },
  /** `Note` bits: what a report may point out. */
  notes: { kind: 'derived', range: ANY_INT32, isUnhashed: true },

  x: within(MAX_POSITION_UNITS),
  y: within(MAX_POSITION_UNITS),
  z: within(MAX_POSITION_UNITS),
  ...vector('velocity', within(MAX_SPEED_UNITS)),
  // Thrust adds a little to the greatest gravity.
  ...vector('acceleration', within(MAX_SPEED_UNITS + UNITS_PER_BLOCK)),
  /** What the rounding of drag has left over. */
  ...vector('remainder', within(WHOLE / 2)),
  /** The frame in which x and z count: see assembly/abi/frame.ts. */
  anchor: { kind: 'state', range: ANY_INT32 },
  state: { kind: 'state', range: [State.Moving, State.Removed] },
  /** `Attachment` bits. */
  attached: { kind: 'state', range: [0, Attachment.Sides | Attachment.Caught | Attachment.Delayed] },
  /** `Stance` bits. */
  stance: { kind: 'state', range: [0, 2 ** 30 - 1] },
  /** What a sleeper's velocity would be in the game, where even an entity that stands is pulled down. */
  restingVelocityY: within(MAX_SPEED_UNITS),
  bounces: { kind: 'state', range: [0, ANY_INT32[1]] },
  /** The entity is removed after this tick. While it waits, this is the ticks that it has left. */
  expiryTick: { kind: 'state', range: [0, NEVER_TICK] },

  id: { kind: 'setting', range: [0, MAX_ENTITY_IDS - 1] },
  /** `Switch` bits, under the game's rule. */
  switches: { kind: 'setting', range: [0, ANY_INT32[1]] },
  /** `Report` bits: what the host wants to hear of the entity. */
  reports: { kind: 'setting', range: ANY_INT32, isUnhashed: true },

  /** The `Kind` of a preset of the game. */
  kind: { kind: 'cold', range: [Kind.None, Kind.Trident] },
  /** The tick after which it runs its first. While it waits at a border, this counts back from 0. */
  birthTick: { kind: 'cold', range: [-NEVER_TICK, NEVER_TICK] },
  /** How near an entity that is a point comes to others that collide. Its `size` gives this, in place of a box. */
  pointRadius: { kind: 'cold', range: [0, (MAX_SIZE_BLOCKS * UNITS_PER_BLOCK) / 2] },
  /** A living entity's input, turned by its yaw, and the way that it faces: see assembly/abi/game.ts. */
  steering: { kind: 'cold', range: ANY_INT32 },
  heading: { kind: 'cold', range: ANY_INT32 },
  /** Where a pearl's thrower arrives, once it has `Note.Arrived`. */
  ...vector('arrival', { ...within(MAX_POSITION_UNITS), kind: 'cold', isUnhashed: true }),
  arrivalAnchor: { kind: 'cold', range: ANY_INT32, isUnhashed: true },
  /** Where it was after the last step, if the host has moved it since. Otherwise a `Sensed`, 0 and 0. */
  ...vector('sensed', { kind: 'cold', range: [-ANY_INT32[1], ANY_INT32[1]], isUnhashed: true }),
  sensedAnchor: { kind: 'cold', range: ANY_INT32, isUnhashed: true },
  /** The last tick in which it has met the sensors that sweep by its own rule. */
  sweptTick: { kind: 'cold' },
  /**
   * Unless it is moving or has ended, the last tick that changed it. What the host does counts for the next tick. For one
   * that waits for terrain this is the first tick that it missed, and only then does a snapshot keep it.
   */
  changedTick: { kind: 'cold' },
  /** `Pile` bits. */
  pile: { kind: 'cold', range: [0, 255] },
  /** See assembly/store/pair-marks.ts. */
  pairMarks: { kind: 'cold' },
} as const satisfies Record<string, ColumnSpec>;
