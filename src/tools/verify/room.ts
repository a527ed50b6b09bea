import { perAxis, type Vector } from '../../core/vector.js';
import { createWorld, type World } from '../../engine/world/world.js';

/** A world with air from 0 up to `size`, in a shell of stone. */
export async function createRoom(size: Vector): Promise<World> {
  const world = await createWorld();
  const lastAir = perAxis((axis) => size[axis] - 1);
  world.fill([-1, -1, -1], size, 'stone');
  world.fill([0, 0, 0], lastAir, 'air');
  return world;
}
