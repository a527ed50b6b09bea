// Where fluids carry an entity: along their flow, or up or down a bubble column.

import { BlockFact, Effect, Fluid } from '../../../../../assembly/abi/game.js';
import { SECTION_CELLS, SECTION_SIDE } from '../../../../../assembly/abi/terrain.js';
import type { Block } from '../../../../analytic/game/blocks.js';
import { flowAt, surfaceAt } from '../../../../analytic/game/fluids.js';
import type { Level } from '../../../../analytic/game/level.js';
import { lengthOf, perAxis, type Vector } from '../../../../core/vector.js';
import { VoxelGrid } from '../../../../engine/voxels/grid.js';
import type { Material } from '../../../../engine/voxels/materials.js';
import { cellOfIndex } from '../../../../engine/voxels/section.js';
import type { TerrainData } from '../../../../engine/voxels/terrain.js';

export interface Current {
  /** It is on the fluid's surface if the cell has one, and otherwise in the middle of the cell. */
  readonly place: Vector;
  readonly direction: Vector;
}

const FLUID_NAMES = { [Fluid.None]: undefined, [Fluid.Water]: 'water', [Fluid.Lava]: 'lava' } as const;
const BUBBLES: Partial<Record<Effect, Vector>> = { [Effect.BubblesUp]: [0, 1, 0], [Effect.BubblesDown]: [0, -1, 0] };
const SIDE_STRIDES = [-1, 1, -SECTION_SIDE, SECTION_SIDE];

/** It has only the facts that a flow depends on. */
function blockOf({ fluid, fluidLevel, facts }: Material): Block {
  const [stopsFlow, isWall] = [BlockFact.StopsFlow, BlockFact.IsWall].map((fact) => (facts & fact) !== 0);
  return { fluid: FLUID_NAMES[fluid], level: fluidLevel, stopsFlow, isWall } as Block;
}

export class Currents {
  private readonly grid: VoxelGrid;
  private readonly materials: readonly Material[];
  private readonly level: Level;

  constructor({ grid, materials }: TerrainData) {
    const blocks = materials.map(blockOf);
    this.grid = new VoxelGrid(grid);
    this.materials = materials;
    this.level = { blockAt: (cell: Vector) => blocks[this.grid.blockAt(cell)] } as Level;
  }

  /** `section` counts sections. Cells from `cutY` up are left out. */
  inSection(section: Vector, cutY: number): Current[] {
    const blocks = this.grid.blocksOfSection(section);
    const currents: Current[] = [];
    for (let index = 0; index < SECTION_CELLS; index++) {
      const { fluid, fluidLevel, effect } = this.materials[blocks[index]];
      const name = FLUID_NAMES[fluid];
      if (!name) continue;
      const local = cellOfIndex(index);
      // Most of a sea is sources amid their like, which are still.
      const isInner = [local[0], local[2]].every((each) => each > 0 && each < SECTION_SIDE - 1);
      const isStill = fluidLevel === 0 && isInner && SIDE_STRIDES.every((by) => blocks[index + by] === blocks[index]);
      const cell = perAxis((axis) => section[axis] * SECTION_SIDE + local[axis]);
      const direction = BUBBLES[effect] ?? (isStill ? undefined : flowAt(this.level, cell));
      if (!direction || lengthOf(direction) === 0 || cell[1] >= cutY) continue;
      const surface = surfaceAt(this.level, cell, name);
      currents.push({
        place: [cell[0] + 0.5, surface < cell[1] + 1 ? surface : cell[1] + 0.5, cell[2] + 0.5],
        direction,
      });
    }
    return currents;
  }
}
