// prismarine-physics moves mineflayer's players, and shares nothing with this project.
import { Physics } from 'prismarine-physics';
import { terrainOf } from './game-model.ts';

const KINDS =
  'air stone oak_slab oak_stairs ice packed_ice blue_ice slime_block soul_sand cobweb water lava ladder vine'.split(
    ' ',
  );

/** It is given the little that it reads of minecraft-data. */
export function prismarineOf(fill, majorVersion) {
  const terrain = terrainOf(fill);
  const getBlock = (point) => {
    const position = point.floored();
    const { kind, properties, boxes } = terrain.blockAt(position.toArray());
    const boundingBox = boxes.length > 0 ? 'block' : 'empty';
    return { position, type: KINDS.indexOf(kind), shapes: boxes, boundingBox, metadata: Number(properties.level ?? 0) };
  };
  const data = {
    version: { majorVersion },
    blocksByName: Object.fromEntries(KINDS.map((kind, id) => [kind, { id }])),
    attributesByName: { movementSpeed: { resource: 'movement_speed' } },
  };
  const physics = Physics(data, { getBlock });
  return (player) => physics.simulatePlayer(player, { getBlock });
}

export const NO_KEYS = {
  forward: false,
  back: false,
  left: false,
  right: false,
  jump: false,
  sprint: false,
  sneak: false,
};
