// What hits, pearls and explosions do to players.
import type { Player, Server } from 'flying-squid';
import type { Vector } from 'tickfall';
import { Vec3 } from 'vec3';
import { GAME_MODES } from './controls.js';
import { perSecond, type Shown } from './entities.js';

const PEARL_DAMAGE = 5;
const KNOCKBACK_SPEED = 0.4;
/** The flags of a `position` packet that leave the player's yaw and pitch as they are. */
const KEEP_ANGLES = 0x18;

function hurt(player: Player, damage: number, push: Vector): void {
  if (player.gameMode !== GAME_MODES.creative) player.takeDamage({ damage, velocity: perSecond(push) });
}

export function hit(server: Server, player: Player, { kind, entity }: Shown, [x, y, z]: Vector): void {
  const speed = Math.hypot(x, y, z);
  if (kind === 'arrow' && speed === 0) {
    // It was stuck, and the player has walked up to it.
    entity.itemId = server.registry.itemsByName.arrow.id;
    player.collect(entity);
    return;
  }
  const away = new Vec3(x, 0, z).normalize().scale(KNOCKBACK_SPEED);
  hurt(player, kind === 'arrow' ? Math.ceil(2 * speed) : 0, [away.x, KNOCKBACK_SPEED, away.z]);
}

export function arrive(player: Player, [x, y, z]: Vector): void {
  // flying-squid's own teleport would also turn the player round.
  void player.sendPosition(new Vec3(x, y, z), false, true);
  player._client.write('position', { x, y, z, yaw: 0, pitch: 0, flags: KEEP_ANGLES, teleportId: 1 });
  hurt(player, PEARL_DAMAGE, [0, 0, 0]);
}

/** The game works out the damage of TNT from the strength of its push. */
export function blast(player: Player, push: Vector): void {
  const impact = Math.min(1, Math.hypot(...push));
  if (impact > 0) hurt(player, Math.floor(28 * impact * (impact + 1) + 1), push);
}

export function showExplosion(server: Server, [x, y, z]: Vector, radius: number): void {
  const packet = { x, y, z, radius, affectedBlockOffsets: [], playerMotionX: 0, playerMotionY: 0, playerMotionZ: 0 };
  server._writeNearby('explosion', packet, { world: server.overworld, position: new Vec3(x, y, z) });
}
