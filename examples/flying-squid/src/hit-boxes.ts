// Clients move their own players, so in tickfall a player is a sensor that follows them.
import type { Player } from 'flying-squid';
import type { World } from 'tickfall';
import type { Vec3 } from 'vec3';

/** Hit boxes notice this layer alone, so items and TNT, on the default layer of 1, pass through players. */
export const PROJECTILE_LAYER = 2;

/** The game takes no longer move from a client, so a longer one is a teleport. */
const LONGEST_MOVE_BLOCKS = 10;

export const sensorOf = (player: Player) => String(player.id);

const cornersAt = (feet: Vec3) => [feet.offset(-0.3, 0, -0.3).toArray(), feet.offset(0.3, 1.8, 0.3).toArray()] as const;

export class HitBoxes {
  readonly #world: World;
  readonly #boxes = new Map<string, { player: Player; feet: Vec3 }>();

  constructor(world: World) {
    this.#world = world;
  }

  has(player: Player): boolean {
    return this.#boxes.has(sensorOf(player));
  }

  playerOf(sensor: string): Player | undefined {
    return this.#boxes.get(sensor)?.player;
  }

  /** Moves the player's box without touching what lies on the way. */
  jump(player: Player): void {
    const box = this.#boxes.get(sensorOf(player));
    if (!box) return;
    box.feet = player.position;
    this.#world.moveSensor(sensorOf(player), ...cornersAt(box.feet));
  }

  /** Gives these players boxes, and no others. Each box travels to its player through the next tick. */
  follow(players: Player[]): void {
    const names = players.map(sensorOf);
    for (const name of this.#boxes.keys()) {
      if (names.includes(name)) continue;
      this.#world.removeSensor(name);
      this.#boxes.delete(name);
    }
    for (const player of players) {
      const [name, feet] = [sensorOf(player), player.position];
      const [min, max] = cornersAt(feet);
      const before = this.#boxes.get(name)?.feet;
      if (!before) this.#world.addSensor({ name, min, max, onEnter: 'remove', mask: PROJECTILE_LAYER });
      else if (before.distanceTo(feet) > LONGEST_MOVE_BLOCKS) this.jump(player);
      this.#boxes.set(name, { player, feet });
    }
    this.#world.moveSensors(
      names,
      players.flatMap(({ position }) => cornersAt(position).flat()),
      { sweep: true },
    );
  }
}
