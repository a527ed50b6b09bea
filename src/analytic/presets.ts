// The game's constants for each kind of entity, by version, and two presets of our own.

import { InputError } from '../core/errors.js';
import { quoted, suggestion } from '../core/words.js';
import type { Order } from './flight.js';
import { checkGameVersion, DEFAULT_GAME, isBefore } from './game-version.js';

/** Which of the game's ticks an entity has. */
export type KindName =
  | 'living'
  | 'item'
  | 'orb'
  | 'tnt'
  | 'fallingBlock'
  | 'minecart'
  | 'boat'
  | 'bobber'
  | 'thrown'
  | 'pearl'
  | 'windCharge'
  | 'spit'
  | 'arrow'
  | 'trident';

/** Off rails, on each horizontal axis, in blocks per tick. */
export const MINECART_SPEED_LIMIT = 0.4;

/** In blocks and ticks. */
export interface Preset {
  readonly contact: 'swept' | 'scoreboard' | 'game';
  readonly order: Order;
  readonly gravity: number;
  readonly drag: { readonly horizontal: number; readonly vertical: number };
  readonly size: readonly [width: number, height: number];
  readonly restitution: number;
  readonly bounceFriction: number;
  readonly groundDrag: number;
  readonly onImpact: 'bounce' | 'stick' | 'remove';
  readonly lifetime?: number;
  /** Of a launch that gives only yaw or pitch. */
  readonly speed?: number;
  /** Acceleration along the launch. */
  readonly thrust?: number;
  /** The vertical part of a launch is taken this many degrees higher than the look. */
  readonly loftDegrees?: number;
  /** Only the game's entities have one. */
  readonly kind?: KindName;
  /** Under the game's rule it counts in place of `gravity` while the entity moves up. */
  readonly risingGravity?: number;
  readonly stepHeight?: number;
  /** Of the explosion in which it ends. */
  readonly power?: number;
}

/** A constant as the game's source writes it: with an f, it is a float32. */
type Literal = number | `${number}f`;
type Motion = readonly [gravity: Literal, keptVertical: Literal, keptHorizontal: Literal, order: Order];

interface GameEntity extends Partial<Preset> {
  readonly kind: KindName;
  /** By the first version that has each, oldest first. The entity does not exist before the first. */
  readonly motions: Readonly<Record<string, Motion>>;
  readonly before1_9?: Partial<Preset>;
}

/** Earlier than every version. */
const ALWAYS = '0.0';

function motion(gravity: Literal, kept: Literal, order: Order, keptHorizontal = kept): Motion {
  return [gravity, kept, keptHorizontal, order];
}

function thrown(gravity: number, speed: number): GameEntity {
  const motions = { [ALWAYS]: motion(`${gravity}f`, '0.99f', 'SDA'), '1.21.2': motion(gravity, '0.99f', 'ADS') };
  return { kind: 'thrown', motions, onImpact: 'remove', speed };
}

const LIVING = { kind: 'living', size: [0.6, 1.8], stepHeight: 0.6 } as const;
const BLOCK = {
  [ALWAYS]: motion('0.04f', '0.98f', 'ASD'),
  '1.14': motion(0.04, 0.98, 'ASD'),
  '26.2': motion(0.04, '0.98f', 'ASD'),
};
const OLD_ARROW = motion('0.05f', '0.99f', 'SDA');
const ARROW = motion(0.05, '0.99f', 'SDA');

const GAME_ENTITIES = {
  player: { ...LIVING, motions: { [ALWAYS]: motion(0.08, '0.98f', 'SAD', '0.91f') } },
  slow_falling: { ...LIVING, motions: { '1.13': motion(0.01, '0.98f', 'SAD', '0.91f') }, risingGravity: 0.08 },
  item: { kind: 'item', motions: { ...BLOCK, '1.14': motion(0.04, 0.98, 'ASD', '0.98f') } },
  tnt: {
    kind: 'tnt',
    motions: BLOCK,
    size: [0.98, 0.98],
    groundDrag: 0.3,
    lifetime: 80,
    power: 4,
    before1_9: { lifetime: 81 },
  },
  falling_block: { kind: 'fallingBlock', motions: BLOCK, size: [0.98, 0.98] },
  minecart: {
    kind: 'minecart',
    motions: {
      [ALWAYS]: motion('0.04f', '0.95f', 'ASD'),
      '1.14': motion(0.04, 0.95, 'ASD'),
      '26.2': motion(0.04, '0.95f', 'ASD'),
    },
    size: [0.98, 0.7],
  },
  boat: {
    kind: 'boat',
    motions: {
      [ALWAYS]: motion('0.04f', '0.95f', 'ASD', '0.99f'),
      '1.9': motion('0.04f', 1, 'ADS', '0.9f'),
      '1.21.2': motion(0.04, 1, 'ADS', '0.9f'),
    },
    size: [1.375, 0.5625],
    before1_9: { size: [1.5, 0.6] },
  },
  snowball: thrown(0.03, 1.5),
  egg: thrown(0.03, 1.5),
  ender_pearl: { ...thrown(0.03, 1.5), kind: 'pearl' },
  potion: { ...thrown(0.05, 0.5), loftDegrees: 20 },
  experience_bottle: { ...thrown(0.07, 0.7), loftDegrees: 20 },
  experience_orb: {
    kind: 'orb',
    motions: {
      [ALWAYS]: motion('0.03f', '0.98f', 'ASD'),
      '1.14': motion(0.03, 0.98, 'ASD', '0.98f'),
      '1.21.2': motion(0.03, 0.98, 'ASD'),
      '26.2': motion(0.03, '0.98f', 'ASD'),
    },
    size: [0.5, 0.5],
  },
  fishing_bobber: {
    kind: 'bobber',
    motions: { [ALWAYS]: motion('0.04f', '0.92f', 'SAD'), '1.11': motion(0.03, 0.92, 'ASD') },
  },
  llama_spit: {
    kind: 'spit',
    motions: { '1.11': motion('0.06f', '0.99f', 'SDA'), '1.21.2': motion(0.06, '0.99f', 'SDA') },
    onImpact: 'remove',
  },
  arrow: {
    kind: 'arrow',
    motions: { [ALWAYS]: OLD_ARROW, '1.21.2': ARROW },
    size: [0.5, 0.5],
    onImpact: 'stick',
    speed: 3,
  },
  trident: {
    kind: 'trident',
    motions: { '1.13': OLD_ARROW, '1.21.2': ARROW },
    size: [0.5, 0.5],
    onImpact: 'stick',
    speed: 2.5,
  },
  fireball: {
    kind: 'thrown',
    motions: { [ALWAYS]: motion(0, '0.95f', 'SAD'), '1.21.2': motion(0, '0.95f', 'ADS') },
    size: [1, 1],
    onImpact: 'remove',
    thrust: 0.1,
  },
  wind_charge: {
    kind: 'windCharge',
    motions: { '1.21': motion(0, 1, 'ADS') },
    size: [0.3125, 0.3125],
    onImpact: 'remove',
    speed: 1.5,
    power: 1.2,
  },
} satisfies Record<string, GameEntity>;

const BALL: Preset = {
  contact: 'swept',
  order: 'ASD',
  gravity: 0.04,
  drag: { horizontal: 0, vertical: 0 },
  size: [0.25, 0.25],
  restitution: 0.8,
  bounceFriction: 0.05,
  groundDrag: 0.05,
  onImpact: 'bounce',
};

const OWN_PRESETS = {
  ball: BALL,
  classic: { ...BALL, contact: 'scoreboard', gravity: 0.002, restitution: 0.95, groundDrag: 0 },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof OWN_PRESETS | keyof typeof GAME_ENTITIES;
export const PRESET_NAMES = Object.keys({ ...OWN_PRESETS, ...GAME_ENTITIES }) as readonly PresetName[];

export function isGamePreset(name: string | undefined): name is keyof typeof GAME_ENTITIES {
  return name !== undefined && Object.hasOwn(GAME_ENTITIES, name);
}

function motionIn(game: string, { motions }: GameEntity): Motion | undefined {
  return Object.entries(motions).findLast(([since]) => !isBefore(game, since))?.[1];
}

/** The presets that exist in a version of the game. */
export function presetNames(game: string = DEFAULT_GAME): PresetName[] {
  checkGameVersion(game);
  return PRESET_NAMES.filter((name) => !isGamePreset(name) || motionIn(game, GAME_ENTITIES[name]));
}

export interface PresetOptions {
  readonly game?: string;
  /** Keep the game's float32 rounding of its constants, as `fall` does. The kernel takes the plain decimals. */
  readonly float32?: boolean;
}

const OPTION_NAMES = ['game', 'float32'];

/** By hand, as a schema would slow every spawn. */
function checkOptions(options: PresetOptions): void {
  if (typeof options !== 'object' || options === null)
    throw new InputError(`cannot be ${quoted(options)}. Use { game, float32 }.`, { field: ['options'] });
  for (const key in options)
    if (!OPTION_NAMES.includes(key))
      throw new InputError(`unknown key. ${suggestion(key, OPTION_NAMES)}`, { field: [key] });
  if (options.float32 !== undefined && typeof options.float32 !== 'boolean')
    throw new InputError(`cannot be ${quoted(options.float32)}. Use true or false.`, { field: ['float32'] });
}

export function getPreset(name: PresetName, options: PresetOptions = {}): Preset {
  checkOptions(options);
  const { game = DEFAULT_GAME, float32 = false } = options;
  checkGameVersion(game);
  if (!PRESET_NAMES.includes(name)) {
    throw new InputError(`cannot be ${quoted(name)}. ${suggestion(String(name), PRESET_NAMES)}`, { field: ['preset'] });
  }
  if (!isGamePreset(name)) return structuredClone(OWN_PRESETS[name]);
  const { motions, before1_9, ...newest }: GameEntity = GAME_ENTITIES[name];
  const traits = { ...newest, ...(isBefore(game, '1.9') && before1_9) };
  const found = motionIn(game, GAME_ENTITIES[name]);
  if (!found) {
    const problem = `${name} does not exist in game ${game}. Set game to ${Object.keys(motions)[0]} or later.`;
    throw new InputError(problem, { field: ['preset'] });
  }
  const constant = (literal: Literal) =>
    typeof literal === 'number' ? literal : (float32 ? Math.fround : Number)(Number.parseFloat(literal));
  // In doubles 1 - 0.98 is 0.020000000000000018.
  const lost = (kept: Literal) => (float32 ? 1 - constant(kept) : Number((1 - constant(kept)).toFixed(10)));
  const [gravity, keptVertical, keptHorizontal, order] = found;
  return {
    ...BALL,
    contact: 'game',
    restitution: 0,
    bounceFriction: 0,
    groundDrag: 0.4,
    ...traits,
    size: [...(traits.size ?? BALL.size)],
    order,
    gravity: constant(gravity),
    drag: { horizontal: lost(keptHorizontal), vertical: lost(keptVertical) },
  };
}
