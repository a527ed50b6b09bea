import { type BufferGeometry, InstancedMesh, type Object3D } from 'three';

/** Empties a group, and frees its geometry on the graphics card. */
export function disposeOf(group: Object3D): void {
  group.traverse((child) => {
    if (child instanceof InstancedMesh) child.dispose();
    else (child as { geometry?: BufferGeometry }).geometry?.dispose();
  });
  group.clear();
}
