// What a block is to the game's rule.

import type { Vector } from '../../core/vector.js';
import { float } from './geometry.js';
import type { Rules } from './rules.js';

export type Fluid = 'water' | 'lava';

/** A block under today's name, without `minecraft:`, and with all its properties. */
export interface BlockState {
  readonly kind: string;
  readonly properties: Readonly<Record<string, string>>;
  /** Its collision shape. Each box is x, y and z of the low corner and then of the high one, within the cell. */
  readonly boxes: readonly (readonly number[])[];
  /** These two are a user's values, which count in place of the game's. */
  readonly slipperiness?: number;
  readonly restitution?: number;
}

export interface Block {
  readonly boxes: BlockState['boxes'];
  readonly isAir: boolean;
  readonly slipperiness: number;
  /** The share of its speed that a landing gives back to the living, and to others. */
  readonly bounce: { readonly living: number; readonly other: number };
  /** It multiplies the horizontal velocity of what stands in it or on it. */
  readonly speedFactor: number;
  /** With its feet in this block, an entity ignores the speed factor of its footing. */
  readonly hidesFooting: boolean;
  /** What it does to a box that is in it. Slime acts on what stands on it. */
  readonly effect?:
    | 'cobweb'
    | 'powderSnow'
    | 'berryBush'
    | 'bubblesUp'
    | 'bubblesDown'
    | 'honey'
    | 'soulSand'
    | 'slime';
  readonly isClimbable: boolean;
  readonly fluid?: Fluid;
  /** Of its fluid: 0 is a source, 1 to 7 are ever lower, and 8 or more is falling. */
  readonly level: number;
  /** Fluid beside it does not flow toward the fluid that is under it. */
  readonly stopsFlow: boolean;
  /** Falling fluid beside it pulls down. */
  readonly isWall: boolean;
}

/** The factors of the next move of what these effects have caught. */
export const SLOWING = {
  cobweb: [0.25, float(0.05), 0.25],
  powderSnow: [float(0.9), 1.5, float(0.9)],
  berryBush: [float(0.8), 0.75, float(0.8)],
} satisfies Record<string, Vector>;

type Facts = Partial<Block> & { readonly livingBounce?: number };

const AIR: Facts = { isAir: true };
const WET: Facts = { fluid: 'water' };
const CLIMBABLE: Facts = { isClimbable: true };

const FACTS = new Map<string, Facts>(
  Object.entries({
    air: AIR,
    cave_air: AIR,
    void_air: AIR,
    water: { fluid: 'water', hidesFooting: true },
    lava: { fluid: 'lava' },
    bubble_column: { fluid: 'water', hidesFooting: true, effect: 'bubblesDown' },
    kelp: WET,
    kelp_plant: WET,
    seagrass: WET,
    tall_seagrass: WET,
    ice: { slipperiness: 0.98, isWall: false },
    frosted_ice: { slipperiness: 0.98, isWall: false },
    packed_ice: { slipperiness: 0.98 },
    blue_ice: { slipperiness: 0.989 },
    slime_block: { slipperiness: 0.8, livingBounce: 1, effect: 'slime' },
    shelf_mushroom: { livingBounce: 0.75 },
    soul_sand: { speedFactor: 0.4, isWall: true },
    honey_block: { speedFactor: 0.4, effect: 'honey' },
    cobweb: { effect: 'cobweb' },
    powder_snow: { effect: 'powderSnow' },
    sweet_berry_bush: { effect: 'berryBush' },
    ladder: CLIMBABLE,
    scaffolding: CLIMBABLE,
    vine: CLIMBABLE,
    cave_vines: CLIMBABLE,
    cave_vines_plant: CLIMBABLE,
    twisting_vines: CLIMBABLE,
    twisting_vines_plant: CLIMBABLE,
    weeping_vines: CLIMBABLE,
    weeping_vines_plant: CLIMBABLE,
  } satisfies Record<string, Facts>),
);

function factsOf({ kind, properties }: BlockState, rules: Rules): Facts {
  if (kind === 'soul_sand' && !rules.speedFactors) return { effect: 'soulSand', isWall: true };
  if (kind === 'bubble_column' && properties.drag === 'false') return { ...FACTS.get(kind), effect: 'bubblesUp' };
  if (kind.endsWith('_bed') && kind !== 'straw_bed' && rules.bedsBounce)
    return { livingBounce: rules.restitution ? 0.75 : 0.66 };
  if (/_(sign|banner|pressure_plate)$/.test(kind)) return { stopsFlow: true };
  return FACTS.get(kind) ?? {};
}

export function blockOf(state: BlockState, rules: Rules): Block {
  const { kind, properties, boxes, restitution } = state;
  const { livingBounce = 0, slipperiness = 0.6, speedFactor = 1, ...facts } = factsOf(state, rules);
  const otherBounce = float(livingBounce) * (rules.weakerBounce ? float(0.8) : 1);
  return {
    boxes,
    isAir: false,
    slipperiness: float(state.slipperiness ?? slipperiness),
    bounce: { living: restitution ?? float(livingBounce), other: restitution ?? float(otherBounce) },
    speedFactor: float(speedFactor),
    hidesFooting: false,
    isClimbable: false,
    fluid: properties.waterlogged === 'true' ? 'water' : undefined,
    level: kind === 'water' || kind === 'lava' ? Number(properties.level ?? 0) : 0,
    stopsFlow: boxes.length > 0,
    isWall: boxes.some((box) => box.every((edge, index) => (index < 3 ? edge <= 0 : edge >= 1))),
    ...facts,
  };
}
