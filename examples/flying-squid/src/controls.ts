// Turns a player's clicks into throws, shots and lit TNT. flying-squid has none of these.
import type { Player, Server } from 'flying-squid';
import type { World } from 'tickfall';
import type { Entities, Kind } from './entities.js';
import { type HitBoxes, PROJECTILE_LAYER, sensorOf } from './hit-boxes.js';
import { AIR } from './terrain.js';

export const GAME_MODES = { survival: 0, creative: 1, adventure: 2, spectator: 3 };
export const FIRST_HOTBAR_SLOT = 36;

const RELEASE_STATUS = 5;
const LAUNCH_HEIGHT = 1.52;
const FULL_DRAW_TICKS = 20;
const FULL_DRAW_SPEED = 3;

const heldBy = (player: Player) => player.inventory.slots[FIRST_HOTBAR_SLOT + player.heldItemSlot];

/** Takes one such item, from the hand if it is there, and says whether there was one. */
function spend(player: Player, name: string): boolean {
  if (player.gameMode === GAME_MODES.creative) return true;
  const item = [heldBy(player), ...player.inventory.slots].find((each) => each?.name === name);
  if (item) player.inventory.updateSlot(item.slot, --item.count > 0 ? item : null);
  return Boolean(item);
}

export function listenToThrows(player: Player, world: World, entities: Entities, hitBoxes: HitBoxes): void {
  let aim = { yaw: 0, pitch: 0 };
  let drawnAtTick: number | undefined;

  function launch(kind: Kind, speed?: number): void {
    if (!hitBoxes.has(player) || !spend(player, kind)) return;
    const fields = {
      position: player.position.offset(0, LAUNCH_HEIGHT, 0),
      ...aim,
      speed,
      lifetime: 1200,
      collisionLayers: PROJECTILE_LAYER,
      // It starts inside its thrower, but may hit them when it comes back down.
      ignore: sensorOf(player),
      ignoreTicks: 5,
    };
    entities.spawn(kind, fields, player);
  }

  // flying-squid keeps a player's angles only to a 256th of a turn, which is too coarse to aim by.
  for (const packet of ['look', 'position_look'])
    player._client.on(packet, ({ yaw, pitch }: typeof aim) => {
      if (Number.isFinite(yaw) && Math.abs(pitch) <= 90) aim = { yaw: yaw % 360, pitch };
    });
  player._client.on('use_item', () => {
    const name = heldBy(player)?.name;
    drawnAtTick = name === 'bow' ? world.tick : undefined;
    if (name === 'snowball' || name === 'ender_pearl') launch(name);
  });
  player._client.on('block_dig', ({ status }: { status: number }) => {
    if (status !== RELEASE_STATUS || drawnAtTick === undefined || heldBy(player)?.name !== 'bow') return;
    const draw = Math.min(1, (world.tick - drawnAtTick) / FULL_DRAW_TICKS);
    const strength = (draw * (draw + 2)) / 3;
    drawnAtTick = undefined;
    if (strength >= 0.1) launch('arrow', strength * FULL_DRAW_SPEED);
  });
}

export function listenToLighting(server: Server, entities: Entities, hitBoxes: HitBoxes): void {
  server.onBlockInteraction('tnt', ({ block, player }) => {
    if (!hitBoxes.has(player) || heldBy(player)?.name !== 'flint_and_steel') return false;
    void server.setBlock(player.world, block.position, AIR);
    entities.spawn('tnt', { position: block.position.offset(0.5, 0, 0.5), velocity: [0, 0.2, 0] });
    return true;
  });
}
