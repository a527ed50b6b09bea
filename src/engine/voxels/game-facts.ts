// What a block is to the game's rule, in the kernel's numbers.

import { BlockFact, Effect, Fluid } from '../../../assembly/abi/game.js';
import { WHOLE } from '../../../assembly/abi/units.js';
import { type Block, type BlockState, blockOf } from '../../analytic/game/blocks.js';
import type { Rules } from '../../analytic/game/rules.js';
import { toUnits } from '../../core/units.js';
import { unmodelledKindsOf } from './unmodelled.js';

/** Each is the `MaterialWord` of that name. */
export interface GameFacts {
  readonly fluid: Fluid;
  readonly fluidLevel: number;
  readonly slipperiness: number;
  readonly livingBounce: number;
  readonly otherBounce: number;
  readonly speedFactor: number;
  readonly effect: Effect;
  readonly facts: number;
  readonly unmodelledKinds: number;
}

const FLUID_CODES = { water: Fluid.Water, lava: Fluid.Lava };

const EFFECT_CODES: Record<NonNullable<Block['effect']>, Effect> = {
  cobweb: Effect.Cobweb,
  powderSnow: Effect.PowderSnow,
  berryBush: Effect.BerryBush,
  bubblesUp: Effect.BubblesUp,
  bubblesDown: Effect.BubblesDown,
  honey: Effect.Honey,
  soulSand: Effect.SoulSand,
  slime: Effect.Slime,
};

export function gameFactsOf(state: BlockState, rules: Rules): GameFacts {
  const block = blockOf(state, rules);
  return {
    fluid: block.fluid ? FLUID_CODES[block.fluid] : Fluid.None,
    fluidLevel: block.level,
    slipperiness: toUnits(state.slipperiness ?? block.slipperiness),
    livingBounce: toUnits(block.bounce.living),
    otherBounce: toUnits(block.bounce.other),
    speedFactor: toUnits(block.speedFactor),
    effect: block.effect ? EFFECT_CODES[block.effect] : Effect.None,
    facts:
      (block.hidesFooting ? BlockFact.HidesFooting : 0) |
      (block.isClimbable ? BlockFact.IsClimbable : 0) |
      (block.stopsFlow ? BlockFact.StopsFlow : 0) |
      (block.isWall ? BlockFact.IsWall : 0),
    unmodelledKinds: unmodelledKindsOf(state.kind),
  };
}

/** Whether the block does anything to an entity of the game's rule that is inside its cell, apart from any fluid. */
export function actsInside({ speedFactor, effect, facts, unmodelledKinds }: GameFacts): boolean {
  const hasEffect = effect !== Effect.None && effect !== Effect.Slime;
  return speedFactor !== WHOLE || hasEffect || (facts & BlockFact.IsClimbable) !== 0 || unmodelledKinds !== 0;
}
