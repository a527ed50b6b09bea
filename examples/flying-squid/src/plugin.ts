// The plugin: one tickfall world for the Overworld, which steps once in each of the server's ticks.
import type { Player, Plugin, Server } from 'flying-squid';
import { createWorld, type Vector, type World } from 'tickfall';
import type { Vec3 } from 'vec3';
import { GAME_MODES, listenToLighting, listenToThrows } from './controls.js';
import { arrive, blast, hit, showExplosion } from './effects.js';
import { Entities } from './entities.js';
import { HitBoxes } from './hit-boxes.js';
import { followTerrain, nameOfState, VERSION } from './terrain.js';

/** Clients may claim any position. These bounds leave room, within tickfall's reach, for the chunks around a player. */
const isInBounds = ({ x, y, z }: Vec3) => Math.max(Math.abs(x), Math.abs(z)) < 29_999_000 && Math.abs(y) < 19_000;

function tick(server: Server, world: World, entities: Entities, hitBoxes: HitBoxes): void {
  const players = server.players.filter(
    (player) => player.world === server.overworld && player.health > 0 && player.gameMode !== GAME_MODES.spectator,
  );
  hitBoxes.follow(players);
  // Explosions do not push sensors, so while TNT burns an entity stands in for each player.
  const isTntLit = [...entities.shown.values()].some(({ kind }) => kind === 'tnt');
  const standIns = new Map<number, Player>();
  if (isTntLit)
    for (const player of players) standIns.set(world.spawn({ preset: 'player', position: player.position }), player);

  world.step();

  const pushes = new Map<Player, Vector>();
  for (const event of world.events) {
    const [shown, standIn] = [entities.shown.get(event.entity), standIns.get(event.entity)];
    const struck = event.type === 'enter' && hitBoxes.playerOf(event.sensor);
    if (shown && struck) hit(server, struck, shown, event.velocity);
    if (event.type === 'explode') showExplosion(server, event.position, event.power);
    // Each event has the sum of the tick's pushes so far, so the last one counts.
    if (event.type === 'pushed' && standIn) pushes.set(standIn, event.velocity);
    if (event.type === 'removed' && event.arrival && shown?.kind === 'ender_pearl') {
      if (shown.thrower && hitBoxes.has(shown.thrower)) arrive(shown.thrower, event.arrival);
    }
  }
  for (const [player, push] of pushes) blast(player, push);
  world.removeMany([...standIns.keys()]);
  entities.broadcast();
  entities.dropStranded();
}

function install(server: Server, world: World): void {
  const entities = new Entities(server, world);
  const hitBoxes = new HitBoxes(world);
  followTerrain(server.overworld, world);
  listenToLighting(server, entities, hitBoxes);

  const { spawnObject } = server;
  server.spawnObject = (...fields) => {
    const entity = spawnObject(...fields);
    if (entity.itemId !== undefined && entity.world === server.overworld) entities.adoptItem(entity);
    return entity;
  };
  server.on('newPlayer', (player: Player) => {
    listenToThrows(player, world, entities, hitBoxes);
    player.on(
      'move_cancel',
      ({ position }: { position: Vec3 }, cancel: () => void) => isInBounds(position) || cancel(),
    );
    player.on('move_done', ({ teleport }: { teleport: boolean }) => teleport && hitBoxes.jump(player));
  });
  server.on('tick', () => tick(server, world, entities, hitBoxes));
}

/** Add the plugin as soon as the server is made, before it loads any chunk. */
export async function createPlugin(): Promise<Plugin> {
  const world = await createWorld({ game: VERSION, unloaded: 'wait', blockStates: nameOfState });
  return { server: (server) => server.once('pluginsReady', () => install(server, world)) };
}
