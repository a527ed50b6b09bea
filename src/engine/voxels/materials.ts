// What a block is to an entity that meets it.

import { DEFAULT_SLIPPERINESS, UNITS_PER_BLOCK } from '../../../assembly/abi/units.js';
import { toBlocks, toUnits } from '../../core/units.js';
import { AXES, perAxis, type UnitBox, ZERO } from '../../core/vector.js';
import { type BlockName, formatBlockName } from './block-name.js';
import { CUBE, type ShapeBox, shapeOf } from './catalogue.js';

/** In blocks. */
export interface BlockOverride {
  readonly shape?: 'cube' | 'none' | readonly ShapeBox[];
  readonly restitution?: number;
  readonly slipperiness?: number;
}

/** In units. */
export interface Material {
  readonly name: string;
  readonly boxes: readonly (readonly number[])[];
  readonly restitution: number;
  /** The user has set the restitution, so it counts in place of the entity's. Otherwise the greater of the two counts. */
  readonly isRestitutionSet: boolean;
  /** The user has said that it has no shape, so even the scoreboard rule lets entities through. */
  readonly isPassable: boolean;
  readonly slipperiness: number;
  readonly isFluid: boolean;
}

export const AIR_KINDS: ReadonlySet<string> = new Set(['air', 'cave_air', 'void_air']);

/** In a map it means "leave what is there". */
export const VOID_KIND = 'structure_void';

const FLUID_KINDS: ReadonlySet<string> = new Set(['water', 'lava', 'bubble_column']);

const SLIPPERINESS = new Map([
  ['ice', 0.98],
  ['packed_ice', 0.98],
  ['frosted_ice', 0.98],
  ['blue_ice', 0.989],
  ['slime_block', 0.8],
]);

const NAMED_SHAPES: Record<'cube' | 'none', readonly ShapeBox[]> = { cube: CUBE, none: [] };

function restitutionOf(kind: string): number {
  if (kind === 'slime_block') return 0.8;
  if (kind === 'shelf_mushroom') return 0.6;
  return kind.endsWith('_bed') && kind !== 'straw_bed' ? 0.528 : 0;
}

export function materialOf(block: BlockName, override: BlockOverride): Material {
  const { kind } = block;
  const shape = override.shape ?? shapeOf(block);
  return {
    name: formatBlockName(block),
    boxes: (typeof shape === 'string' ? NAMED_SHAPES[shape] : shape).map((box) => box.map(toUnits)),
    restitution: toUnits(override.restitution ?? restitutionOf(kind)),
    isRestitutionSet: override.restitution !== undefined,
    isPassable: override.shape === 'none' || override.shape?.length === 0,
    slipperiness: toUnits(override.slipperiness ?? SLIPPERINESS.get(kind) ?? toBlocks(DEFAULT_SLIPPERINESS)),
    isFluid: FLUID_KINDS.has(kind) || block.properties.waterlogged === 'true',
  };
}

export function fillsItsCell({ boxes }: Material): boolean {
  return boxes.some((box) => AXES.every((axis) => box[axis] <= 0 && box[axis + 3] >= UNITS_PER_BLOCK));
}

/** How far any shape reaches out of its cell, as a fence does at the top. Both corners are distances outward. */
export function overhangOf(materials: readonly Material[], least: UnitBox = { low: ZERO, high: ZERO }): UnitBox {
  const [low, high] = [perAxis((axis) => least.low[axis]), perAxis((axis) => least.high[axis])];
  for (const { boxes } of materials) {
    for (const box of boxes) {
      for (const axis of AXES) {
        low[axis] = Math.max(low[axis], -box[axis]);
        high[axis] = Math.max(high[axis], box[3 + axis] - UNITS_PER_BLOCK);
      }
    }
  }
  return { low, high };
}
