// The game's constants for each kind of entity, in three eras, and two presets of our own.

import { InputError } from '../core/errors.js';
import { quoted, suggestion } from '../core/words.js';
import type { Order } from './flight.js';
import { DEFAULT_GAME, ERA_STARTS, eraOf } from './game-version.js';

/** In blocks and ticks. */
export interface Preset {
  readonly contact: 'swept' | 'scoreboard';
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
}

/** A constant as the game's source writes it: with an f, it is a float32. */
type Literal = number | `${number}f`;
type Motion = readonly [gravity: Literal, keptVertical: Literal, keptHorizontal: Literal, order: Order];

interface GameEntity extends Partial<Preset> {
  /** By era; null where the entity did not exist yet. */
  readonly motions: readonly [Motion | null, Motion, Motion];
  readonly firstEraSize?: Preset['size'];
}

function motion(gravity: Literal, kept: Literal, order: Order, keptHorizontal = kept): Motion {
  return [gravity, kept, keptHorizontal, order];
}

function thrown(gravity: number): GameEntity {
  const early = motion(`${gravity}f`, '0.99f', 'SDA');
  return { motions: [early, early, motion(gravity, '0.99f', 'ADS')], onImpact: 'remove' };
}

const PLAYER = motion(0.08, '0.98f', 'SAD', '0.91f');
const SLOW_FALLING = motion(0.01, '0.98f', 'SAD', '0.91f');
const OLD_BLOCK = motion('0.04f', '0.98f', 'ASD');
const BLOCK = motion(0.04, 0.98, 'ASD');
const ITEM = motion(0.04, 0.98, 'ASD', '0.98f');
const MINECART = motion(0.04, 0.95, 'ASD');
const BOBBER = motion(0.03, 0.92, 'ASD');
const OLD_ARROW = motion('0.05f', '0.99f', 'SDA');
const ARROW = motion(0.05, '0.99f', 'SDA');
const OLD_FIREBALL = motion(0, '0.95f', 'SAD');

const GAME_ENTITIES = {
  player: { motions: [PLAYER, PLAYER, PLAYER], size: [0.6, 1.8] },
  slow_falling: { motions: [null, SLOW_FALLING, SLOW_FALLING], size: [0.6, 1.8] },
  item: { motions: [OLD_BLOCK, ITEM, ITEM] },
  tnt: { motions: [OLD_BLOCK, BLOCK, BLOCK], size: [0.98, 0.98], groundDrag: 0.3, lifetime: 80 },
  falling_block: { motions: [OLD_BLOCK, BLOCK, BLOCK], size: [0.98, 0.98] },
  minecart: { motions: [motion('0.04f', '0.95f', 'ASD'), MINECART, MINECART], size: [0.98, 0.7] },
  boat: {
    motions: [
      motion('0.04f', '0.95f', 'ASD', '0.99f'),
      motion('0.04f', 1, 'ADS', '0.9f'),
      motion(0.04, 1, 'ADS', '0.9f'),
    ],
    size: [1.375, 0.5625],
    firstEraSize: [1.5, 0.6],
  },
  snowball: { ...thrown(0.03), speed: 1.5 },
  egg: { ...thrown(0.03), speed: 1.5 },
  ender_pearl: { ...thrown(0.03), speed: 1.5 },
  potion: thrown(0.05),
  experience_bottle: thrown(0.07),
  experience_orb: {
    motions: [motion('0.03f', '0.98f', 'ASD'), motion(0.03, 0.98, 'ASD', '0.98f'), motion(0.03, 0.98, 'ASD')],
    size: [0.5, 0.5],
  },
  fishing_bobber: { motions: [motion('0.04f', '0.92f', 'SAD'), BOBBER, BOBBER] },
  llama_spit: { motions: [null, motion('0.06f', '0.99f', 'SDA'), motion(0.06, '0.99f', 'SDA')], onImpact: 'remove' },
  arrow: { motions: [OLD_ARROW, OLD_ARROW, ARROW], size: [0.5, 0.5], onImpact: 'stick', speed: 3 },
  trident: { motions: [null, OLD_ARROW, ARROW], size: [0.5, 0.5], onImpact: 'stick', speed: 2.5 },
  fireball: {
    motions: [OLD_FIREBALL, OLD_FIREBALL, motion(0, '0.95f', 'ADS')],
    size: [1, 1],
    onImpact: 'remove',
    thrust: 0.1,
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

/** The presets that exist in a version of the game. */
export function presetNames(game: string = DEFAULT_GAME): PresetName[] {
  const era = eraOf(game);
  return PRESET_NAMES.filter((name) => !isGamePreset(name) || GAME_ENTITIES[name].motions[era] !== null);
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
  const era = eraOf(game);
  if (!PRESET_NAMES.includes(name)) {
    throw new InputError(`cannot be ${quoted(name)}. ${suggestion(String(name), PRESET_NAMES)}`, { field: ['preset'] });
  }
  if (!isGamePreset(name)) return structuredClone(OWN_PRESETS[name]);
  const { motions, firstEraSize, ...traits }: GameEntity = GAME_ENTITIES[name];
  const found = motions[era];
  if (!found) {
    const problem = `${name} does not exist in game ${game}. Set game to ${ERA_STARTS[0]} or later.`;
    throw new InputError(problem, { field: ['preset'] });
  }
  const constant = (literal: Literal) =>
    typeof literal === 'number' ? literal : (float32 ? Math.fround : Number)(Number.parseFloat(literal));
  // In doubles 1 - 0.98 is 0.020000000000000018.
  const lost = (kept: Literal) => (float32 ? 1 - constant(kept) : Number((1 - constant(kept)).toFixed(10)));
  const [gravity, keptVertical, keptHorizontal, order] = found;
  return {
    ...BALL,
    restitution: 0,
    bounceFriction: 0,
    groundDrag: 0.4,
    ...traits,
    size: [...((era === 0 && firstEraSize) || traits.size || BALL.size)],
    order,
    gravity: constant(gravity),
    drag: { horizontal: lost(keptHorizontal), vertical: lost(keptVertical) },
  };
}
