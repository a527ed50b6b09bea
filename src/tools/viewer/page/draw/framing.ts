// What the first view holds. Boxes are in blocks from the origin.

import { Box3, Vector3 } from 'three';
import { FRAME_BLOCKS } from '../../../../../assembly/abi/frame.js';
import type { BlockBox } from '../../../../core/vector.js';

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

/** It holds the entities' reach, the sensors, and the terrain around them, or all the terrain if they never fly near it. */
export function boundsOf(
  reach: BlockBox | undefined,
  built: BlockBox | undefined,
  sensors: Box3,
  areAllBuried: boolean,
): Box3 {
  const [flights, terrain] = [boxOf(reach), boxOf(built)];
  const near = flights.clone().expandByScalar(SURROUNDINGS_SHARE * diagonalOf(flights) + 2);
  if (!areAllBuried && near.intersectsBox(terrain) && diagonalOf(terrain) > SMALL_BUILD_BLOCKS) terrain.intersect(near);
  const bounds = joined(joined(flights, terrain), sensors);
  const least = new Vector3().setScalar(LEAST_VIEW_BLOCKS);
  return bounds.union(new Box3().setFromCenterAndSize(bounds.getCenter(new Vector3()), least));
}
