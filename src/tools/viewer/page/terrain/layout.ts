// Where there is terrain to draw: the sections to mesh, in tiles, and the endless ground around them.

import { SECTION_CELLS, SECTION_SHIFT, SECTION_SIDE } from '../../../../../assembly/abi/terrain.js';
import { RANGE_BLOCKS } from '../../../../core/limits.js';
import {
  AXES,
  type BlockBox,
  difference,
  lengthOf,
  moved,
  perAxis,
  unionOf,
  type Vector,
} from '../../../../core/vector.js';
import { type GridData, NO_GROUND_Y, VoxelGrid } from '../../../../engine/voxels/grid.js';
import { cellOfIndex, keyOf, type Section, sectionOfKey } from '../../../../engine/voxels/section.js';

/** Beyond this many sections, the furthest are left out. */
const MOST_SECTIONS = 20_000;
/** A tile is one mesh, of a square of sections in one layer. */
const TILE_SHIFT = 2;

export interface Layout {
  /** The nearest tile comes first. */
  readonly tiles: readonly (readonly Vector[])[];
  /** Holds the blocks that are not as the ground would have them. */
  readonly built: BlockBox | undefined;
  /** Rectangles of the ground's surface that no tile has: low x, low z, high x, high z. */
  readonly plains: readonly (readonly number[])[];
  readonly isWhole: boolean;
}

function builtOf(data: GridData, sections: readonly Vector[]): BlockBox | undefined {
  const grid = new VoxelGrid(data);
  let built: BlockBox | undefined;
  for (const section of sections) {
    const corner = perAxis((axis) => section[axis] * SECTION_SIDE);
    const { low, high } = built ?? { low: corner, high: corner };
    if (AXES.every((axis) => low[axis] <= corner[axis] && corner[axis] + SECTION_SIDE <= high[axis])) continue;
    const [{ blocks }, plain] = [data.sections.get(keyOf(...section)) as Section, grid.unstoredAt(section[1]).blocks];
    // A bit for each x, y and z that has a block.
    const seen = [0, 0, 0];
    for (let index = 0; index < SECTION_CELLS; index++) {
      if (blocks[index] === plain[index]) continue;
      const cell = cellOfIndex(index);
      for (const axis of AXES) seen[axis] |= 1 << cell[axis];
    }
    const within = {
      low: perAxis((axis) => 31 - Math.clz32(seen[axis] & -seen[axis])),
      high: perAxis((axis) => 32 - Math.clz32(seen[axis])),
    };
    if (seen[0] !== 0) built = unionOf(built, moved(within, corner));
  }
  return built;
}

function plainsAround(holes: readonly Vector[]): number[][] {
  const plains: number[][] = [];
  const far = 2 * RANGE_BLOCKS;
  let [nextX, rowZ] = [far, -far - SECTION_SIDE];
  const finishRow = (untilZ: number) =>
    plains.push([nextX, rowZ, far, rowZ + SECTION_SIDE], [-far, rowZ + SECTION_SIDE, far, untilZ]);
  for (const hole of holes.toSorted((a, b) => a[2] - b[2] || a[0] - b[0])) {
    const [x, , z] = hole.map((each) => each * SECTION_SIDE);
    if (z !== rowZ) {
      finishRow(z);
      [nextX, rowZ] = [-far, z];
    }
    plains.push([nextX, z, x, z + SECTION_SIDE]);
    nextX = x + SECTION_SIDE;
  }
  finishRow(far);
  return plains.filter(([x0, z0, x1, z1]) => x0 < x1 && z0 < z1);
}

/** `focus` is in blocks. */
export function layoutOf(grid: GridData, focus: Vector): Layout {
  const centre = perAxis((axis) => focus[axis] / SECTION_SIDE);
  const stored = [...grid.sections.keys()]
    .map(sectionOfKey)
    .map((section) => ({ section, distance: lengthOf(difference(section, centre)) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MOST_SECTIONS)
    .map(({ section }) => section);
  const hasGround = grid.groundY > NO_GROUND_Y;
  const surfaceLayer = (grid.groundY - 1) >> SECTION_SHIFT;
  const meshed = new Map<number, Vector>();
  for (const section of stored) {
    meshed.set(keyOf(...section), section);
    // The ground beside a pit has faces too.
    for (const step of hasGround ? [-1, 1] : []) {
      for (const axis of AXES) {
        const next = perAxis((each) => section[each] + (each === axis ? step : 0));
        if (next[1] <= surfaceLayer) meshed.set(keyOf(...next), next);
      }
    }
  }
  const tiles = new Map<number, Vector[]>();
  for (const [x, y, z] of meshed.values()) {
    const key = keyOf(x >> TILE_SHIFT, y, z >> TILE_SHIFT);
    tiles.set(key, [...(tiles.get(key) ?? []), [x, y, z]]);
  }
  return {
    tiles: [...tiles.values()],
    built: builtOf(grid, stored),
    plains: hasGround ? plainsAround([...meshed.values()].filter(([, y]) => y === surfaceLayer)) : [],
    isWhole: stored.length === grid.sections.size,
  };
}
