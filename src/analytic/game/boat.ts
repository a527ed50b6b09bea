// The tick of a boat with no rider.

import type { Vector } from '../../core/vector.js';
import { feelBlocks } from './effects.js';
import {
  accelerate,
  applyDrag,
  boxOf,
  type Entity,
  gravityOf,
  inOrder,
  multiplyVelocity,
  setVerticalVelocity,
} from './entity.js';
import { feelFluids, surfaceAt } from './fluids.js';
import { type Box, cellsIn, float, horizontalSquare, slice } from './geometry.js';
import type { Level } from './level.js';
import { moveAndFeel } from './objects.js';

type Status =
  | { readonly name: 'air' | 'underSource' | 'underFlow' }
  | { readonly name: 'afloat'; readonly surface: number }
  | { readonly name: 'land'; readonly slipperiness: number };

/** The highest surface in the layer of cells at this height, or minus infinity. */
function surfaceOfLayer(level: Level, box: Box, y: number): number {
  return Math.max(...cellsIn(slice(box, y, Math.floor(y) + 1)).map((cell) => surfaceAt(level, cell, 'water')));
}

function statusOf(level: Level, box: Box): Status {
  const [bottom, overTop] = [box.low[1], box.high[1] + 0.001];
  const covers = cellsIn(slice(box, box.high[1], overTop)).filter((cell) => surfaceAt(level, cell, 'water') > overTop);
  if (covers.length > 0)
    return { name: covers.some((cell) => level.blockAt(cell).level > 0) ? 'underFlow' : 'underSource' };
  const surface = Math.max(surfaceOfLayer(level, box, bottom), surfaceOfLayer(level, box, bottom + 0.001));
  if (surface > bottom) return { name: 'afloat', surface };
  const ground = new Map(level.shapesIn(slice(box, bottom - 0.001, bottom)).map(({ cell }) => [String(cell), cell]));
  const total = [...ground.values()].reduce((sum, cell) => float(sum + level.blockAt(cell).slipperiness), 0);
  return total > 0 ? { name: 'land', slipperiness: float(total / ground.size) } : { name: 'air' };
}

/** A boat that falls into water is put back at the surface that it passed, if there is room. */
function splashDown(level: Level, entity: Entity, fallSpeed: number): void {
  const box = boxOf(entity);
  const end = Math.ceil(box.high[1] + fallSpeed);
  let layer = Math.floor(box.high[1]);
  while (layer < end && surfaceOfLayer(level, box, layer) === layer + 1) layer++;
  const surface = layer < end ? Math.max(layer, surfaceOfLayer(level, box, layer)) : end + 1;
  const position: Vector = [entity.position[0], surface - entity.size[1] + 0.101, entity.position[2]];
  if (!level.isClear(boxOf(entity, position))) return;
  entity.position = position;
  setVerticalVelocity(entity, 0);
}

/** The share of its height that is under water lifts it. At 0.65 that cancels gravity. */
function buoy(entity: Entity, share: number): void {
  setVerticalVelocity(entity, (entity.velocity[1] + share * (0.04 / 0.65)) * 0.75);
}

function tickModernBoat(level: Level, entity: Entity): void {
  const status = statusOf(level, boxOf(entity));
  const splashes = entity.wasAirborne && status.name !== 'air' && status.name !== 'land';
  const fallSpeed = -entity.velocity[1];
  entity.wasAirborne = status.name === 'air';
  feelFluids(level, entity);
  if (splashes) splashDown(level, entity, fallSpeed);
  inOrder(entity, {
    A: () => {
      if (splashes) return;
      accelerate(entity, status.name === 'underFlow' ? 0.0007 : gravityOf(entity));
      if (status.name === 'afloat') buoy(entity, (status.surface - entity.position[1]) / entity.size[1]);
      if (status.name === 'underSource') buoy(entity, float(0.01));
    },
    D: () => {
      if (status.name === 'air') applyDrag(entity);
      else if (status.name === 'land') multiplyVelocity(entity, status.slipperiness, 1);
      else if (!splashes) multiplyVelocity(entity, float(status.name === 'underSource' ? 0.45 : 0.9), 1);
    },
    S: () => moveAndFeel(level, entity),
  });
  feelBlocks(level, entity);
}

const OLD_SPEED_LIMIT = 0.35;

/** How many of five slices of the box, each lowered by an eighth of a block, touch water. */
function wetFifthsOf(level: Level, entity: Entity): number {
  const heightOf = (fifths: number) => entity.position[1] + (float(entity.size[1]) * fifths) / 5 - 0.125;
  return [0, 1, 2, 3, 4].filter((fifth) =>
    cellsIn(slice(boxOf(entity), heightOf(fifth), heightOf(fifth + 1))).some((cell) => {
      const block = level.blockAt(cell);
      return block.fluid === 'water' && cell[1] + 1 - (block.level < 8 ? block.level / 8 : 0) >= heightOf(fifth);
    }),
  ).length;
}

function tickOldBoat(level: Level, entity: Entity): void {
  feelFluids(level, entity);
  const wetFifths = wetFifthsOf(level, entity);
  inOrder(entity, {
    A: () => {
      const y = entity.velocity[1];
      if (wetFifths < 5) accelerate(entity, gravityOf(entity) * (1 - 0.4 * wetFifths));
      else setVerticalVelocity(entity, Math.max(y, y / 2) + float(0.007));
    },
    S: () => {
      multiplyVelocity(entity, Math.min(1, OLD_SPEED_LIMIT / Math.sqrt(horizontalSquare(entity.velocity))), 1);
      if (entity.onGround) multiplyVelocity(entity, 0.5);
      moveAndFeel(level, entity);
    },
    D: () => applyDrag(entity),
  });
}

export function tickBoat(level: Level, entity: Entity): void {
  (level.rules.modernBoats ? tickModernBoat : tickOldBoat)(level, entity);
}
