// A survival server with the plugin, for this computer alone. Everyone who joins gets things to throw.
import { once } from 'node:events';
import { createMCServer, type Player, type Server } from 'flying-squid';
import itemsOf from 'prismarine-item';
import { FIRST_HOTBAR_SLOT, GAME_MODES } from './controls.js';
import { createPlugin } from './plugin.js';
import { VERSION } from './terrain.js';

export const HOST = '127.0.0.1';

const KIT = { bow: 1, ender_pearl: 16, snowball: 16, tnt: 64, flint_and_steel: 1, arrow: 64 };
const Item = itemsOf(VERSION);

/** `generator` is the name of one of flying-squid's. */
export async function startServer(port: number, generator = 'diamond_square'): Promise<Server> {
  const plugin = await createPlugin();
  const server = createMCServer({
    host: HOST,
    port,
    version: VERSION,
    // Offline, neither a login nor a command asks Mojang about a player.
    'online-mode': false,
    'everybody-op': true,
    gameMode: GAME_MODES.survival,
    difficulty: 1,
    generation: { name: generator, options: { worldHeight: 80 } },
    'view-distance': 4,
    // Past this number flying-squid throws, which would end the server.
    'max-entities': Infinity,
    'player-list-text': { header: { text: 'tickfall' }, footer: { text: '' } },
    plugins: {},
  });
  server.addPlugin('tickfall', plugin);
  server.on('newPlayer', (player: Player) =>
    player.once('spawned', () => {
      for (const [slot, [name, count]] of Object.entries(KIT).entries())
        player.inventory.updateSlot(FIRST_HOTBAR_SLOT + slot, new Item(server.registry.itemsByName[name].id, count));
    }),
  );
  await once(server, 'ready');
  return server;
}
