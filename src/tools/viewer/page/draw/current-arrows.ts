import { ConeGeometry, InstancedMesh, MeshBasicMaterial, Object3D, Vector3 } from 'three';
import type { Current } from '../terrain/currents.js';

const ARROW = new ConeGeometry(0.14, 0.6, 4);
const WHITE = new MeshBasicMaterial({ color: 0xffffff });

/** An arrowhead for each current. The pointer goes through them. */
export function arrowsOf(currents: readonly Current[]): InstancedMesh {
  const arrows = new InstancedMesh(ARROW, WHITE, currents.length);
  const pose = new Object3D();
  for (const [index, { place, direction }] of currents.entries()) {
    pose.position.set(...place);
    pose.quaternion.setFromUnitVectors(pose.up, new Vector3(...direction));
    pose.updateMatrix();
    arrows.setMatrixAt(index, pose.matrix);
  }
  return Object.assign(arrows, { raycast: () => {} });
}
