// What a block is to an entity that meets it.

import { Fluid, OLD_FLUID_MARGIN_UNITS } from '../../../assembly/abi/game.js';
import { UNITS_PER_BLOCK, WHOLE } from '../../../assembly/abi/units.js';
import type { Rules } from '../../analytic/game/rules.js';
import { toUnits } from '../../core/units.js';
import { AXES, perAxis, type UnitBox, ZERO } from '../../core/vector.js';
import { type BlockName, formatBlockName } from './block-name.js';
import { allPropertiesOf, CUBE, type ShapeBox, shapeOf } from './catalogue.js';
import { type GameFacts, gameFactsOf } from './game-facts.js';

/** In blocks. */
export interface BlockOverride {
  readonly shape?: 'cube' | 'none' | readonly ShapeBox[];
  readonly restitution?: number;
  readonly slipperiness?: number;
  readonly damping?: number;
}

/** In units. */
export interface Material extends GameFacts {
  readonly name: string;
  readonly boxes: readonly (readonly number[])[];
  readonly restitution: number;
  /** The user has set the restitution, so it counts in place of the entity's. Otherwise the greater of the two counts. */
  readonly isRestitutionSet: boolean;
  /** The user has said that it has no shape, so even the scoreboard rule lets entities through. */
  readonly isPassable: boolean;
  /** The share of velocity that a swept entity loses in each tick inside it. */
  readonly damping: number;
  /** How far below and above its cell it acts on an entity of the game's rule. */
  readonly reach: readonly [below: number, above: number];
}

export const AIR_KINDS: ReadonlySet<string> = new Set(['air', 'cave_air', 'void_air']);

/** In a map it means "leave what is there". */
export const VOID_KIND = 'structure_void';

const DAMPING = { water: 0.2, lava: 0.5, cobweb: 0.9 };

const NAMED_SHAPES: Record<'cube' | 'none', readonly ShapeBox[]> = { cube: CUBE, none: [] };

function restitutionOf(kind: string): number {
  if (kind === 'slime_block') return 0.8;
  if (kind === 'shelf_mushroom') return 0.6;
  return kind.endsWith('_bed') && kind !== 'straw_bed' ? 0.528 : 0;
}

export function isPassable({ shape }: BlockOverride): boolean {
  return shape === 'none' || shape?.length === 0;
}

function reachOf({ fluid, speedFactor }: GameFacts, rules: Rules): Material['reach'] {
  if (fluid !== Fluid.None && !rules.aquatic) return [OLD_FLUID_MARGIN_UNITS, OLD_FLUID_MARGIN_UNITS];
  // The game reads the speed factor from up to a block under the feet, even in the air.
  return [0, speedFactor === WHOLE ? 0 : UNITS_PER_BLOCK];
}

/** `overrideOf` gives what the user has said of a block. A block that holds a fluid has that fluid's damping. */
export function materialOf(block: BlockName, overrideOf: (block: BlockName) => BlockOverride, rules: Rules): Material {
  const { kind } = block;
  const override = overrideOf(block);
  const shape = override.shape ?? shapeOf(block);
  const boxes = typeof shape === 'string' ? NAMED_SHAPES[shape] : shape;
  const facts = gameFactsOf({ ...override, kind, properties: allPropertiesOf(block), boxes }, rules);
  const medium = facts.fluid === Fluid.Water ? 'water' : kind === 'lava' || kind === 'cobweb' ? kind : undefined;
  const usualDamping = medium && (overrideOf({ kind: medium, properties: {} }).damping ?? DAMPING[medium]);
  return {
    ...facts,
    name: formatBlockName(block),
    boxes: boxes.map((box) => box.map(toUnits)),
    restitution: toUnits(override.restitution ?? restitutionOf(kind)),
    isRestitutionSet: override.restitution !== undefined,
    isPassable: isPassable(override),
    damping: toUnits(override.damping ?? usualDamping ?? 0),
    reach: reachOf(facts, rules),
  };
}

export function fillsItsCell({ boxes }: Material): boolean {
  return boxes.some((box) => AXES.every((axis) => box[axis] <= 0 && box[axis + 3] >= UNITS_PER_BLOCK));
}

/** How far any block reaches out of its cell, as a fence does at the top. Both corners are distances outward. */
export function overhangOf(materials: readonly Material[], least: UnitBox = { low: ZERO, high: ZERO }): UnitBox {
  const [low, high] = [perAxis((axis) => least.low[axis]), perAxis((axis) => least.high[axis])];
  for (const { boxes, reach } of materials) {
    low[1] = Math.max(low[1], reach[0]);
    high[1] = Math.max(high[1], reach[1]);
    for (const box of boxes) {
      for (const axis of AXES) {
        low[axis] = Math.max(low[axis], -box[axis]);
        high[axis] = Math.max(high[axis], box[3 + axis] - UNITS_PER_BLOCK);
      }
    }
  }
  return { low, high };
}
