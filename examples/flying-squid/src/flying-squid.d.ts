// flying-squid ships no types. These cover what the example uses. Its velocities are in blocks per second.
declare module 'flying-squid' {
  import type { EventEmitter } from 'node:events';
  import type { Item } from 'prismarine-item';
  import type { Vec3 } from 'vec3';

  export interface Column {
    /** A section of air may be null. */
    sections: (object | null)[];
    getBlockStateId(positionInColumn: Vec3): number;
  }

  export interface Dimension extends EventEmitter {
    getLoadedColumnAt(position: Vec3): Column;
  }

  export interface Entity extends EventEmitter {
    id: number;
    uuid: string;
    world: Dimension;
    position: Vec3;
    velocity: Vec3;
    /** flying-squid's own physics passes over an entity that has none. */
    size?: Vec3;
    itemId?: number;
    /** The `objectData` of its spawn packet. */
    data: number;
    updateAndSpawn(): void;
    sendPosition(position: Vec3, onGround: boolean, teleport?: boolean): Promise<unknown>;
    sendVelocity(velocity: Vec3): void;
    destroy(): void;
  }

  export interface Player extends Entity {
    _client: EventEmitter & { write(packet: string, fields: object): void };
    gameMode: number;
    health: number;
    heldItemSlot: number;
    inventory: { slots: (Item | null)[]; updateSlot(slot: number, item: Item | null): void };
    takeDamage(blow: { damage: number; velocity?: Vec3 }): void;
    collect(entity: Entity): void;
  }

  export interface Plugin {
    server(server: Server): void;
  }

  export interface Server extends EventEmitter {
    registry: Record<'entitiesByName' | 'itemsByName', Record<string, { id: number }>>;
    overworld: Dimension;
    players: Player[];
    listeningPort: number;
    addPlugin(name: string, plugin: Plugin): void;
    initEntity(type: 'object', entityType: number, world: Dimension, position: Vec3): Entity;
    spawnObject(entityType: number, world: Dimension, position: Vec3, options: object): Entity;
    setBlock(world: Dimension, position: Vec3, stateId: number): Promise<void>;
    /** The handler returns true if it has dealt with the click. */
    onBlockInteraction(name: string, handler: (click: { block: { position: Vec3 }; player: Player }) => boolean): void;
    _writeNearby(packet: string, fields: object, place: { world: Dimension; position: Vec3 }): void;
  }

  export function createMCServer(settings: object): Server;
}
