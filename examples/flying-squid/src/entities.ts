// Pairs each entity that tickfall moves with the flying-squid entity through which clients see it.
import { randomUUID } from 'node:crypto';
import type { Entity, Player, Server } from 'flying-squid';
import type { SpawnFieldsLike, Vector, World } from 'tickfall';
import { Vec3 } from 'vec3';

/** The game and tickfall's presets have the same names for these. */
export type Kind = 'arrow' | 'snowball' | 'ender_pearl' | 'item' | 'tnt';

export interface Shown {
  kind: Kind;
  entity: Entity;
  thrower?: Player;
}

const TICKS_PER_SECOND = 20;
const LONGEST_WAIT_TICKS = 100;
/** A packet has room for no more blocks per tick. */
const FASTEST_SENT = 3.9;

export function perSecond(velocity: Vector): Vec3 {
  const [x, y, z] = velocity.map((part) => Math.max(-FASTEST_SENT, Math.min(FASTEST_SENT, part)));
  return new Vec3(x, y, z).scale(TICKS_PER_SECOND);
}

export class Entities {
  /** By tickfall's handle. */
  readonly shown = new Map<number, Shown>();
  readonly #server: Server;
  readonly #world: World;

  constructor(server: Server, world: World) {
    this.#server = server;
    this.#world = world;
  }

  spawn(kind: Kind, fields: SpawnFieldsLike, thrower?: Player): void {
    const handle = this.#world.spawn({ preset: kind, ...fields });
    const { position, velocity } = this.#world.get(handle);
    const { registry, overworld } = this.#server;
    const entity = this.#server.initEntity(
      'object',
      registry.entitiesByName[kind].id,
      overworld,
      new Vec3(...position),
    );
    Object.assign(entity, { uuid: randomUUID(), data: 0, velocity: perSecond(velocity) });
    entity.updateAndSpawn();
    this.#pair(handle, { kind, entity, thrower });
  }

  /** Takes over the motion of an item that flying-squid has dropped. It still sees to pickup and despawning. */
  adoptItem(entity: Entity): void {
    entity.size = undefined;
    const velocity = entity.velocity.scaled(1 / TICKS_PER_SECOND);
    this.#pair(this.#world.spawn({ preset: 'item', position: entity.position, velocity }), { kind: 'item', entity });
  }

  /** Tells the clients what the last step did. */
  broadcast(): void {
    for (const handle of Array.from(this.#world.changed)) {
      const entity = this.shown.get(handle)?.entity;
      if (!entity) continue;
      const { position, velocity, onGround } = this.#world.get(handle);
      entity.velocity = perSecond(velocity);
      if (this.#world.isAlive(handle)) void entity.sendPosition(new Vec3(...position), onGround);
      else entity.destroy();
    }
  }

  /** This server saves no entities, so one whose chunk does not come is dropped. */
  dropStranded(): void {
    for (const { entity, ticks } of this.#world.waitingEntities())
      if (ticks > LONGEST_WAIT_TICKS) this.shown.get(entity)?.entity.destroy();
  }

  #pair(handle: number, shown: Shown): void {
    this.shown.set(handle, shown);
    const { destroy } = shown.entity;
    shown.entity.destroy = () => {
      if (!this.shown.delete(handle)) return;
      if (this.#world.has(handle)) this.#world.remove(handle);
      destroy();
    };
  }
}
