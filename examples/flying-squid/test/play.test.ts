// Real clients play on loopback, far from the origin. Neither side keeps time: the test runs each tick, and waits
// until its packets have arrived, so a busy machine changes nothing.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { createInterface } from 'node:readline';
import { afterEach, mock, test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { createBot } from 'mineflayer';
import { createWorld } from 'tickfall';
import { Vec3 } from 'vec3';
import { HOST, startServer } from '../src/server.js';
import { nameOfState, VERSION } from '../src/terrain.js';

/** The generator's grass is one layer, whose top is at y = 51. */
const FIELD = new Vec3(25_000_008.5, 51, -17_000_007.5);
const SLOTS = { bow: 0, ender_pearl: 1, snowball: 2, tnt: 3, flint_and_steel: 4 };

let bots = [];
let fieldsUsed = 0;
/** Each test has untouched land, around this point. */
let home = FIELD;

// This stops the server's ticks, and those in which mineflayer sends its position and angles.
mock.timers.enable({ apis: ['setInterval'] });
const server = await startServer(0, 'grass_field');
// With this set, flying-squid lets errors through to the test.
server.debug = () => {};
server.getSpawnPoint = async () => home;

afterEach(async () => {
  const gone = server.players.map((player) => once(player, 'disconnected'));
  for (const bot of bots) bot.quit();
  await Promise.all(gone);
  bots = [];
  home = FIELD.offset(1600 * ++fieldsUsed, 0, 0);
});

const connect = (username, port) => createBot({ host: HOST, port, username, version: VERSION, auth: 'offline' });

/** Packets keep their order, so all that were sent before a question, or before its answer, have been read after it. */
async function settle() {
  for (let round = 0; round < 2; round++) {
    for (const bot of bots) {
      await setImmediate();
      const answer = once(bot._client, 'statistics');
      bot._client.write('client_command', { actionId: 'request_stats' });
      await answer;
    }
  }
}

async function join(username, offset = [0, 0, 0]) {
  const bot = connect(username, server.listeningPort);
  await once(bot, 'spawn');
  const player = server.getPlayer(username);
  player._client.on('client_command', () => player._client.write('statistics', { entries: [] }));
  bots.push(bot);
  // flying-squid ends a login when the client first looks round, and then puts the player back at the start.
  const placed = once(bot, 'forcedMove');
  bot._client.write('look', { yaw: 0, pitch: 0, onGround: true });
  await placed;
  await settle();
  await moveTo(bot, home.offset(...offset));
  await ticks(1);
  return bot;
}

async function moveTo(bot, position) {
  bot.entity.position = position.clone();
  bot._client.write('position', { ...position, onGround: true });
  await settle();
}

async function ticks(count, beforeEach = () => {}) {
  for (let tick = 0; tick < count; tick++) {
    await beforeEach(tick);
    server.emit('tick', 0.05, ++server.tickCount);
    await settle();
  }
}

/** The angles are the game's, in degrees. */
async function use(bot, item, yaw, pitch) {
  bot.setQuickBarSlot(SLOTS[item]);
  bot._client.write('look', { yaw, pitch, onGround: true });
  bot.activateItem();
  await settle();
}

async function shoot(bot, yaw, pitch) {
  await use(bot, 'bow', yaw, pitch);
  await ticks(20);
  bot.deactivateItem();
  await settle();
}

async function fill(from, to, name) {
  const { defaultState } = server.registry.blocksByName[name];
  for (let x = from[0]; x <= to[0]; x++)
    for (let y = from[1]; y <= to[1]; y++)
      for (let z = from[2]; z <= to[2]; z++)
        await server.setBlock(server.overworld, home.offset(x, y, z).floored(), defaultState);
}

async function drop(bot, item) {
  bot.setQuickBarSlot(SLOTS[item]);
  bot._client.write('block_dig', { status: 4, location: new Vec3(0, 0, 0), face: 0 });
  await settle();
}

async function portOf(command) {
  for await (const line of createInterface(command.stdout)) {
    const port = line.match(/Join 127\.0\.0\.1:(\d+)/)?.[1];
    if (port) return Number(port);
  }
  assert.fail('The command ended before it listened.');
}

const seenBy = (bot, name) => Object.values(bot.entities).filter((entity) => entity.name === name);
const countOf = (bot, name) => bot.inventory.count(bot.registry.itemsByName[name].id);
const assertNear = (found, wanted, blocks) => assert.ok(found.distanceTo(wanted) < blocks, `${found} is not ${wanted}`);

test('a pearl takes its thrower where the same throw at the origin arrives', async () => {
  const atOrigin = await createWorld({ game: VERSION, ground: 0 });
  const pearl = atOrigin.spawn({ preset: 'ender_pearl', position: [0, 1.52, 0], yaw: -60.25, pitch: -10.5 });
  const { arrival } = atOrigin.preview(pearl, 100).events.at(-1);
  assert.ok(Math.hypot(...arrival) > 20);

  const alex = await join('alex');
  await use(alex, 'ender_pearl', -60.25, -10.5);
  assert.equal(seenBy(alex, 'ender_pearl').length, 1);
  await ticks(30);
  assertNear(alex.entity.position, home.offset(...arrival), 1e-4);
  assert.deepEqual([alex.health, countOf(alex, 'ender_pearl'), seenBy(alex, 'ender_pearl')], [15, 15, []]);
});

test('an arrow hits a player who walks into its path', async () => {
  const [alex, steve] = [await join('alex'), await join('steve', [-1.2, 0, 14])];
  await shoot(alex, 0, 0);
  await ticks(8, (tick) => moveTo(steve, home.offset(-1.2 + 0.216 * (tick + 1), 0, 14)));
  assert.deepEqual([alex.health, steve.health, countOf(alex, 'arrow'), seenBy(steve, 'arrow')], [20, 14, 63, []]);
});

test('an arrow hits a player who crosses its path within one tick, and not one who teleports across', async () => {
  const [alex, steve] = [await join('alex'), await join('steve', [-1, 0, 13.2])];
  await shoot(alex, 0, 0);
  await ticks(6, (tick) => tick === 4 && server.getPlayer('steve').teleport(home.offset(1, 0, 13.2)));
  assert.equal(steve.health, 20);
  await shoot(alex, 0, 0);
  await ticks(6, (tick) => tick === 4 && moveTo(steve, home.offset(-1, 0, 13.2)));
  assert.equal(steve.health, 14);
});

test('an arrow that is shot straight up comes down on its archer', async () => {
  const alex = await join('alex');
  await shoot(alex, 0, -90);
  await ticks(90);
  assert.equal(alex.health, 20);
  await ticks(30);
  assert.ok(alex.health < 20);
});

test('an arrow sticks in a new block, falls when that goes, and can be picked up', async () => {
  const alex = await join('alex');
  await fill([0, 1, 5], [0, 1, 5], 'oak_planks');
  await shoot(alex, 0, 0);
  await ticks(5);
  const [arrow] = seenBy(alex, 'arrow');
  assertNear(arrow.position, home.offset(0, 1.5, 4.45), 0.05);
  await fill([0, 1, 5], [0, 1, 5], 'air');
  await ticks(15);
  assert.ok(arrow.position.y < home.y + 0.1);
  await moveTo(alex, arrow.position);
  await ticks(1);
  assert.deepEqual([alex.health, countOf(alex, 'arrow'), seenBy(alex, 'arrow')], [20, 64, []]);
});

test('a snowball knocks a player back', async () => {
  const [alex, steve] = [await join('alex'), await join('steve', [0, 0, 5])];
  await use(alex, 'snowball', 0, 0);
  await ticks(5);
  assertNear(steve.entity.velocity, new Vec3(0, 0.4, 0.4), 0.001);
  assert.equal(steve.health, 20);
});

test('what flies or lies in a chunk that is unloaded waits for five seconds, and is then dropped', async () => {
  const alex = await join('alex');
  await drop(alex, 'tnt');
  await moveTo(alex, home.offset(4, 0, 0));
  await use(alex, 'snowball', 0, -90);
  await ticks(15);
  const counts = () => ['item', 'snowball'].map((name) => seenBy(alex, name).length);
  assert.deepEqual(counts(), [1, 1]);
  server.overworld.unloadColumn(Math.floor(home.x / 16), Math.floor(home.z / 16));
  await ticks(95);
  assert.deepEqual(counts(), [1, 1]);
  await ticks(10);
  assert.deepEqual(counts(), [0, 0]);
});

test('an item that is dropped at the bottom of a pool floats', async () => {
  const alex = await join('alex', [5, 0, 0]);
  await fill([4, 0, -1], [6, 1, 1], 'water');
  await drop(alex, 'snowball');
  await moveTo(alex, home);
  await ticks(120);
  const [item] = seenBy(alex, 'item');
  // It bobs just under the surface, which is 8/9 up the top block.
  await ticks(60, () => assertNear(item.position, home.offset(5, 1 + 8 / 9 - 0.25, 0), 0.25));
});

test('TNT that a player lights pushes an item and a player, but not one behind a wall', async () => {
  const [alex, steve] = [await join('alex', [2, 0, 0]), await join('steve', [0, 0, 6])];
  await fill([0, 0, 0], [0, 0, 0], 'tnt');
  await fill([-3, 0, -2], [-3, 3, 2], 'stone');
  await drop(alex, 'snowball');
  alex.setQuickBarSlot(SLOTS.flint_and_steel);
  alex._client.write('block_place', {
    hand: 0,
    location: home.floored(),
    direction: 1,
    cursorX: 0,
    cursorY: 0,
    cursorZ: 0,
  });
  await moveTo(alex, home.offset(-5, 0, 0));
  await ticks(79);
  const [item] = seenBy(alex, 'item');
  assert.deepEqual([alex.blockAt(home).name, seenBy(alex, 'tnt').length], ['air', 1]);
  assertNear(item.position, home.offset(2, 0, 0), 0.01);
  await ticks(6);
  assert.ok(item.position.x > home.x + 3);
  assert.ok(steve.entity.velocity.z > 0.2);
  assert.deepEqual([alex.health, steve.health, seenBy(alex, 'tnt')], [20, 11, []]);
});

test('a client that claims an impossible place or angle does not stop the server', async () => {
  const alex = await join('alex');
  for (const x of [Number.NaN, 1e12]) alex._client.write('position', { x, y: 60, z: 0, onGround: true });
  await use(alex, 'snowball', Number.NaN, 500);
  await ticks(1);
  assertNear(server.getPlayer('alex').position, home, 1e-6);
  assert.equal(seenBy(alex, 'snowball').length, 1);
});

test('tickfall knows every block state by the name that the plugin gives it', async () => {
  const world = await createWorld({ game: VERSION, blockStates: nameOfState });
  const { blocksArray, blocksByName } = server.registry;
  for (let stateId = 0; stateId <= blocksArray.at(-1).maxStateId; stateId++) world.setBlock([0, 0, 0], stateId);
  assert.deepEqual(world.warnings, []);
  const topOf = (stateId) => {
    world.setBlock([0, 0, 0], stateId);
    return world.raycast([0.5, 2, 0.5], [0.5, 0, 0.5]).point[1];
  };
  assert.deepEqual([blocksByName.oak_slab.defaultState, blocksByName.oak_slab.minStateId].map(topOf), [0.5, 1]);
});

test('the command starts a server on loopback, where a pearl flies over generated land', async (context) => {
  assert.equal(server._server.socketServer.address().address, '127.0.0.1');
  const child = spawn(process.execPath, ['--import', 'tsx', 'src/main.ts'], { env: { ...process.env, PORT: '0' } });
  context.after(() => child.kill('SIGKILL'));
  const alex = connect('alex', await portOf(child));
  context.after(() => alex.end());
  await once(alex, 'spawn');
  alex.setQuickBarSlot(SLOTS.ender_pearl);
  alex._client.write('look', { yaw: 0, pitch: 90, onGround: true });
  // This server keeps its own time, which it sends once a second. By then alex is in play.
  await once(alex, 'time');
  await once(alex, 'time');
  alex.activateItem();
  for await (const _ of on(alex, 'health')) if (alex.health < 20) break;
  assert.equal(alex.health, 15);
});
