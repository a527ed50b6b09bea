// Sorts blocks by the traits for which the kernel keeps a bitmap in each section.

import { BlockFact, Fluid } from '../../../assembly/abi/game.js';
import { CellTrait } from '../../../assembly/abi/terrain.js';
import { actsInside } from './game-facts.js';
import { fillsItsCell, type Material, overhangOf } from './materials.js';

const FOOTING_FACTS = ['slipperiness', 'livingBounce', 'otherBounce', 'speedFactor', 'effect'] as const;

/** Whether the game's rule would notice nothing of the block under an entity's feet but its shape. */
function isPlainFooting(material: Material, air: Material): boolean {
  return FOOTING_FACTS.every((fact) => material[fact] === air[fact]) && !(material.facts & BlockFact.HidesFooting);
}

/** A bit for each `CellTrait`. */
export function traitsOf(material: Material, air: Material, isBorder: boolean): number {
  const { low, high } = overhangOf([material]);
  const hasShape = material.boxes.length > 0;
  const isMedium = material.damping > 0 || material.fluid !== Fluid.None || actsInside(material);
  const overhangs = Math.max(...low, ...high) > 0;
  const isCube = material.boxes.length === 1 && fillsItsCell(material);
  const isPlain = (isCube || !hasShape) && !overhangs && !isMedium && !isBorder && isPlainFooting(material, air);
  return (
    (Number(hasShape) << CellTrait.Solid) |
    (Number(isMedium) << CellTrait.Medium) |
    (Number(actsInside(material)) << CellTrait.Acting) |
    (Number(!material.isPassable) << CellTrait.Occupied) |
    (Number(hasShape || isMedium) << CellTrait.Obstacle) |
    (Number(overhangs) << CellTrait.Overhanging) |
    (Number(!isPlain) << CellTrait.Unusual) |
    (Number(hasShape && (isBorder || material.isRestitutionSet || material.restitution > 0)) << CellTrait.Special)
  );
}
