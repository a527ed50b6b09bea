// How high a fluid stands, where it flows, and how it pushes.

import { dot, lengthOf, type Vector, ZERO } from '../../core/vector.js';
import type { Block, Fluid } from './blocks.js';
import { boxOf, type Entity } from './entity.js';
import { above, type Box, cellOf, cellsIn, directionOf, float, grown, scaled, sum } from './geometry.js';
import type { Level } from './level.js';

const SIDES: readonly Vector[] = [
  [0, 0, -1],
  [1, 0, 0],
  [0, 0, 1],
  [-1, 0, 0],
];
const SOURCE_HEIGHT = float(8 / 9);

const isFalling = (block: Block) => block.level >= 8;
const ownHeightOf = (block: Block) => (isFalling(block) ? SOURCE_HEIGHT : float((8 - block.level) / 9));

/** The y of the fluid's surface in the cell of this point, or minus infinity where the cell has none. */
export function surfaceAt(level: Level, point: Vector, fluid: Fluid): number {
  const cell = cellOf(point);
  const block = level.blockAt(cell);
  if (block.fluid !== fluid) return -Infinity;
  return cell[1] + (level.blockAt(above(cell)).fluid === fluid ? 1 : ownHeightOf(block));
}

/** A unit vector, or zero. */
export function flowAt(level: Level, cell: Vector): Vector {
  const block = level.blockAt(cell);
  let flow = ZERO;
  let isBesideWall = false;
  for (const side of SIDES) {
    const next = sum(cell, side);
    const [lower, beside, upper] = [-1, 0, 1].map((height) => level.blockAt(above(next, height)));
    let height = ownHeightOf(block);
    if (beside.fluid === block.fluid) height = ownHeightOf(beside);
    else if (!beside.fluid && !beside.stopsFlow && lower.fluid === block.fluid)
      height = float(ownHeightOf(lower) - SOURCE_HEIGHT);
    flow = sum(flow, scaled(side, float(ownHeightOf(block) - height)));
    isBesideWall ||= [beside, upper].some((each) => each.isWall && each.fluid !== block.fluid);
  }
  return directionOf(isFalling(block) && isBesideWall ? above(directionOf(flow), -6) : flow);
}

/** Before a fluid had a depth, most entities felt it only with the middle of their box. */
function oldProbeOf(entity: Entity, fluid: Fluid): Box {
  if (fluid === 'lava') return grown(boxOf(entity), -float(0.1), -float(0.4));
  if (entity.kind === 'item' || entity.kind === 'orb') return boxOf(entity);
  return grown(grown(boxOf(entity), 0, -float(0.4)), -0.001);
}

/** The depth of the entity's feet, and the sum of the flows of the cells that wet it. */
export function immersionOf(level: Level, entity: Entity, fluid: Fluid) {
  const hasDepth = fluid === 'water' ? level.rules.aquatic : level.rules.netherUpdate;
  const box = hasDepth ? grown(boxOf(entity), -0.001) : oldProbeOf(entity, fluid);
  let [depth, flow, cells] = [0, ZERO, 0];
  for (const cell of cellsIn(box)) {
    const surface = surfaceAt(level, cell, fluid);
    if (surface < (hasDepth ? box.low[1] : cell[1])) continue;
    depth = hasDepth ? Math.max(depth, surface - entity.position[1]) : 1;
    flow = sum(flow, scaled(flowAt(level, cell), depth < 0.4 ? depth : 1));
    cells++;
  }
  return { depth, flow, cells };
}

const LEAST_PUSH = 0.0045;

/** Lets one fluid's current push the entity, and returns its depth in that fluid. */
function feel(level: Level, entity: Entity, fluid: Fluid, strength: number): number {
  const { depth, flow, cells } = immersionOf(level, entity, fluid);
  if (strength === 0 || dot(flow, flow) < float(1e-5)) return depth;
  // A player takes the mean of the flows, and so is pushed less in shallow or partly still water.
  const takesMean = entity.kind === 'living' && level.rules.aquatic;
  let push = scaled(takesMean ? scaled(flow, 1 / cells) : directionOf(flow), strength);
  const isAtRest = Math.abs(entity.velocity[0]) < 0.003 && Math.abs(entity.velocity[2]) < 0.003;
  if (level.rules.netherUpdate && isAtRest && lengthOf(push) < LEAST_PUSH) push = scaled(directionOf(push), LEAST_PUSH);
  entity.velocity = sum(entity.velocity, push);
  return depth;
}

/** Lets the currents push the entity, notes whether it is in water, and returns its depths. */
export function feelFluids(level: Level, entity: Entity): Record<Fluid, number> {
  const lavaStrength = level.isNether ? 0.007 : 0.007 / 3;
  const water = feel(level, entity, 'water', 0.014);
  const lava = feel(level, entity, 'lava', level.rules.netherUpdate ? lavaStrength : 0);
  entity.inWater = water > 0;
  return { water, lava };
}
