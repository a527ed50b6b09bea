// Finds the shell of each closed room: the blocks between it and the open air. With only their inner faces drawn,
// the room opens like a doll's house, as its near walls are then seen from behind.

import { SECTION_SHIFT, SECTION_SIDE } from '../../../../../assembly/abi/terrain.js';
import { type BlockBox, perAxis, sizeOf, type Vector } from '../../../../core/vector.js';
import { VoxelGrid } from '../../../../engine/voxels/grid.js';
import { indexOfCell } from '../../../../engine/voxels/section.js';
import type { TerrainData } from '../../../../engine/voxels/terrain.js';

const MOST_CELLS = 24_000_000;
const THICKEST_SHELL_BLOCKS = 4;

enum Cell {
  Enclosed,
  Blocked,
  Open,
  Shell,
}

export class Rooms {
  private readonly size: Vector;
  private readonly cells: Uint8Array;
  /** From a cell to its six neighbours. */
  private readonly steps: readonly number[];

  private constructor(
    private readonly box: BlockBox,
    { grid: data, materials }: TerrainData,
  ) {
    const grid = new VoxelGrid(data);
    const { low, high } = box;
    this.size = sizeOf(box);
    this.cells = new Uint8Array(this.size[0] * this.size[1] * this.size[2]);
    this.steps = [1, this.size[0], this.size[0] * this.size[2]].flatMap((stride) => [stride, -stride]);
    const kinds = Uint8Array.from(materials, ({ boxes }) => (boxes.length > 0 ? Cell.Blocked : Cell.Enclosed));
    let at = 0;
    for (let y = low[1]; y < high[1]; y++) {
      for (let z = low[2]; z < high[2]; z++) {
        for (let x = low[0]; x < high[0]; ) {
          const blocks = grid.blocksOfSection([x >> SECTION_SHIFT, y >> SECTION_SHIFT, z >> SECTION_SHIFT]);
          for (const end = Math.min(high[0], (x | (SECTION_SIDE - 1)) + 1); x < end; x++)
            this.cells[at++] = kinds[blocks[indexOfCell(x, y, z)]];
        }
      }
    }
    this.flood();
    this.markShells();
  }

  /** Returns undefined if the terrain is empty or too large. `built` bounds all its blocks but the ground. */
  static of(terrain: TerrainData, built: BlockBox | undefined): Rooms | undefined {
    if (!built) return undefined;
    const box = { low: perAxis((axis) => built.low[axis] - 1), high: perAxis((axis) => built.high[axis] + 1) };
    return sizeOf(box).reduce((cells, side) => cells * side) <= MOST_CELLS ? new Rooms(box, terrain) : undefined;
  }

  isShell(cell: Vector): boolean {
    return this.cellAt(...cell) === Cell.Shell;
  }

  isEnclosed(point: Vector): boolean {
    return this.cellAt(...perAxis((axis) => Math.floor(point[axis]))) === Cell.Enclosed;
  }

  private cellAt(x: number, y: number, z: number): Cell {
    const { low, high } = this.box;
    if (x < low[0] || y < low[1] || z < low[2] || x >= high[0] || y >= high[1] || z >= high[2]) return Cell.Open;
    return this.cells[((y - low[1]) * this.size[2] + z - low[2]) * this.size[0] + x - low[0]];
  }

  /** Floods the open air from a top corner. A step off one side wraps to the opposite one, and both are margin. */
  private flood(): void {
    const { cells, steps } = this;
    for (let front = [cells.length - 1]; front.length > 0; ) {
      const next: number[] = [];
      for (const from of front) {
        for (const step of steps) {
          if (cells[from + step] !== Cell.Enclosed) continue;
          cells[from + step] = Cell.Open;
          next.push(from + step);
        }
      }
      front = next;
    }
  }

  private markShells(): void {
    const { cells, steps } = this;
    const isSolid = (at: number) => cells[at] === Cell.Blocked || cells[at] === Cell.Shell;
    for (let outer = 0; outer < cells.length; outer++) {
      if (!isSolid(outer)) continue;
      for (const step of steps) {
        if (cells[outer - step] !== Cell.Open) continue;
        let thickness = 1;
        while (thickness < THICKEST_SHELL_BLOCKS && isSolid(outer + thickness * step)) thickness++;
        if (cells[outer + thickness * step] !== Cell.Enclosed) continue;
        while (thickness-- > 0) cells[outer + thickness * step] = Cell.Shell;
      }
    }
  }
}
