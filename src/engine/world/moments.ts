// A world at one moment, as far as a ray asks about it: either now, or as a checkpoint has it.

import { State } from '../../../assembly/abi/entity.js';
import { middleOf } from '../../core/frames.js';
import type { UnitBox, Vector } from '../../core/vector.js';
import { type Columns, perColumn } from '../entities/columns.js';
import type { StoreCopy } from '../simulation/entity-store.js';
import type { Sensor } from '../simulation/sensors.js';
import type { GridVersion } from '../voxels/history.js';
import type { Terrain } from '../voxels/terrain.js';
import type { WorldState } from './state.js';

export interface Moment {
  /** For its origin and its palette, whose numbers never change. */
  readonly terrain: Terrain;
  readonly sensors: readonly Sensor[];
  /** A palette index. */
  blockAt(cell: Vector): number;
  /** The living entities that touch a box, in no order. */
  entitiesIn(box: UnitBox): { readonly columns: Columns; readonly slots: Int32Array };
}

export function presentMoment({ terrain, simulation }: WorldState): Moment {
  return {
    terrain,
    sensors: simulation.sensors.inOrder,
    blockAt: (cell) => terrain.grid.blockAt(cell),
    entitiesIn(box) {
      const slots = simulation.findInBox(box);
      return { columns: simulation.store.columns, slots };
    },
  };
}

function slotsIn({ x, y, z, anchor, halfWidth, height, state }: Columns, { low, high }: UnitBox): Int32Array {
  const slots: number[] = [];
  const [lowX, lowY, lowZ] = low;
  const [highX, highY, highZ] = high;
  for (let slot = 0; slot < state.length; slot++) {
    const middleX = x[slot] + (anchor[slot] && middleOf(anchor[slot], 0));
    if (middleX + halfWidth[slot] < lowX || middleX - halfWidth[slot] > highX) continue;
    const middleZ = z[slot] + middleOf(anchor[slot], 2);
    if (middleZ + halfWidth[slot] < lowZ || middleZ - halfWidth[slot] > highZ) continue;
    if (y[slot] + height[slot] < lowY || y[slot] > highY) continue;
    if (state[slot] !== State.Vacant && state[slot] < State.Lost) slots.push(slot);
  }
  return Int32Array.from(slots);
}

/** It reads the saved state where that lies, so nothing is rolled back or copied. */
export function pastMoment(
  terrain: Terrain,
  version: GridVersion,
  sensors: readonly Sensor[],
  { words, slotsEnd }: StoreCopy,
): Moment {
  const columns = perColumn((_, index) => words.subarray(index * slotsEnd, (index + 1) * slotsEnd));
  return {
    terrain,
    sensors,
    blockAt: (cell) => terrain.history.blockAt(version, cell),
    entitiesIn: (box) => ({ columns, slots: slotsIn(columns, box) }),
  };
}
