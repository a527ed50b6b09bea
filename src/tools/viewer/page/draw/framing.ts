// What the first view holds. Boxes are in blocks from the origin.

import { Box3, Vector3 } from 'three';
import { FRAME_BLOCKS } from '../../../../../assembly/abi/frame.js';
import { AIR } from '../../../../../assembly/abi/terrain.js';
import type { BlockBox, Vector } from '../../../../core/vector.js';
import { type GridData, VoxelGrid } from '../../../../engine/voxels/grid.js';

/** Terrain is brought into view up to this share of the entities' reach from it. */
const SURROUNDINGS_SHARE = 0.06;
/** A build whose diagonal is shorter is shown whole. */
const SMALL_BUILD_BLOCKS = 48;
const LEAST_VIEW_BLOCKS = 6;

const boxOf = (box?: BlockBox) => (box ? new Box3(new Vector3(...box.low), new Vector3(...box.high)) : new Box3());
const diagonalOf = (box: Box3) => box.getSize(new Vector3()).length();

/** A view of places that are too far apart would show nothing of either, so then the first stays alone. */
function joined(box: Box3, other: Box3): Box3 {
  const both = box.clone().union(other);
  return box.isEmpty() || diagonalOf(both) < 2 * FRAME_BLOCKS ? both : box;
}

/** The height of the highest block that is under any of these places. Without one, it is the bottom of what is built. */
export function surfaceUnder(places: readonly Vector[], data: GridData, built: BlockBox | undefined): number {
  if (!built) return -Infinity;
  const grid = new VoxelGrid(data);
  let surfaceY = built.low[1];
  for (const [x, placeY, z] of places.map((place) => place.map(Math.floor))) {
    for (let y = Math.min(placeY, built.high[1]); y > surfaceY; y--) if (grid.blockAt([x, y, z]) !== AIR) surfaceY = y;
  }
  return surfaceY;
}

/** It holds the entities' reach, the sensors, and the terrain around them, or all the terrain if they never fly near it. */
export function boundsOf(
  reach: BlockBox | undefined,
  built: BlockBox | undefined,
  surfaceY: number,
  sensors: Box3,
  areAllBuried: boolean,
): Box3 {
  const [flights, terrain] = [boxOf(reach), boxOf(built)];
  const near = flights.clone().expandByScalar(SURROUNDINGS_SHARE * diagonalOf(flights) + 2);
  if (!areAllBuried && near.intersectsBox(terrain) && diagonalOf(terrain) > SMALL_BUILD_BLOCKS) {
    // Much of a landscape's box is sky, so the view goes down to the land under the flights.
    near.min.y = Math.min(near.min.y, surfaceY - 2);
    terrain.intersect(near);
  }
  const bounds = joined(joined(flights, terrain), sensors);
  const least = new Vector3().setScalar(LEAST_VIEW_BLOCKS);
  return bounds.union(new Box3().setFromCenterAndSize(bounds.getCenter(new Vector3()), least));
}
