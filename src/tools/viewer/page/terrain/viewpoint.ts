// Chooses from where to look at first, so that no hill, tree or roof hides the entities.

import { lengthOf, perAxis, type Vector } from '../../../../core/vector.js';
import { VoxelGrid } from '../../../../engine/voxels/grid.js';
import type { TerrainData } from '../../../../engine/voxels/terrain.js';
import { modelOf } from './faces.js';
import type { Cutaway } from './mesher.js';

/** These point toward the camera, from the usual slant to nearly overhead. */
const SLANTS: readonly Vector[] = [
  [0.55, 0.46, 1],
  [0.55, 1.1, 1],
  [0.55, 4, 1],
];
/** These turn the camera to each corner, as signs of x and z. */
const CORNERS = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
const STEP_BLOCKS = 0.5;
const LONGEST_SIGHT_BLOCKS = 200;
/** A view is good enough once it shows this share of the places. A cut is tried only while it shows less than the second. */
const GOOD_SHARE = 0.75;
const LEAST_SHARE = 0.3;

export interface Viewpoint {
  readonly toCamera: Vector;
  readonly cutY: number;
}

/** `visited` are the places to be seen, and `toward` points to the side that the camera should rather be on. */
export function viewpointOf(
  terrain: TerrainData,
  visited: readonly Vector[],
  toward: Vector,
  rooms: Cutaway['rooms'],
): Viewpoint & { readonly areAllBuried: boolean } {
  const grid = new VoxelGrid(terrain.grid);
  const hides = terrain.materials.map((material, index) => modelOf(material, index).isSolidCube);
  const places = visited.filter((place) => !hides[grid.blockAt(perAxis((axis) => Math.floor(place[axis])))]);
  const isSeen = (place: Vector, { toCamera, cutY }: Viewpoint) => {
    const length = lengthOf(toCamera);
    for (let way = STEP_BLOCKS; way < LONGEST_SIGHT_BLOCKS; way += STEP_BLOCKS) {
      const cell = perAxis((axis) => Math.floor(place[axis] + (way * toCamera[axis]) / length));
      if (cell[1] >= cutY) break;
      if (hides[grid.blockAt(cell)] && !rooms?.isShell(cell)) return false;
    }
    return true;
  };
  const [signX, signZ] = [toward[0] < 0 ? -1 : 1, toward[2] < -1 ? -1 : 1];
  const directions = SLANTS.flatMap(([x, y, z]) =>
    CORNERS.map(([turnX, turnZ]): Vector => [x * signX * turnX, y, z * signZ * turnZ]),
  );
  const heights = places.map((place) => Math.floor(place[1]));
  let best = { toCamera: directions[0], cutY: Infinity, share: 0 };
  for (const cutY of [Infinity, Math.max(...heights) + 2, Math.min(...heights) + 1]) {
    if (best.share >= LEAST_SHARE) break;
    for (const toCamera of directions) {
      if (best.share >= GOOD_SHARE) break;
      const share = places.filter((place) => isSeen(place, { toCamera, cutY })).length / places.length;
      if (share > best.share) best = { toCamera, cutY, share };
    }
  }
  return { ...best, areAllBuried: places.length === 0 };
}
