import { BufferAttribute, InstancedBufferGeometry } from 'three';

/** A square from -1 to 1, for a vertex shader to place once for each instance. */
export function instancedQuads(): InstancedBufferGeometry {
  const corners = Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);
  return new InstancedBufferGeometry()
    .setAttribute('position', new BufferAttribute(corners, 3))
    .setIndex([0, 1, 2, 0, 2, 3]);
}
