// The example's server as its start script runs it, with real Colyseus clients.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { EXAMPLE, needExample, openPage } from '../support/needs.ts';
import { until } from '../support/sweeps.ts';

const START = ['--import', 'tsx', 'src/main.ts'];

async function startServer(context) {
  needExample(context);
  const server = spawn(process.execPath, START, {
    cwd: EXAMPLE,
    env: { ...process.env, PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  context.onTestFinished(() => server.kill('SIGKILL'));
  return { server, url: /http:\S+/.exec(await once(server.stdout, 'data'))[0] };
}

async function join(context, url, delayMs, secret) {
  const { Connection } = await import('../../examples/server/src/connection.ts');
  const connection = Object.assign(await Connection.open(url, secret), { delayMs });
  const clock = setInterval(() => connection.predictor.advance(), 50);
  context.onTestFinished(() => clearInterval(clock));
  return connection;
}

async function playFor(connection, rounds) {
  const { player } = connection.predictor;
  for (let round = 0; round < rounds; round++) {
    connection.act({ type: 'walk', direction: round % 9 < 5 ? 1 : -1 });
    if (round % 2 === 0) connection.act({ type: 'throw', x: (((round + player) % 7) - 3) / 4, y: (round % 5) / 5 });
    if (round % 7 === 0) connection.act({ type: 'build', x: 5 * player + (round % 3), y: 3 });
    if (round % 15 === 14) connection.act({ type: 'blast', x: 8 * player, y: 0 });
    await sleep(50);
  }
}

test("clients with delayed inputs, one of them late to join, end on the server's hash", async (context) => {
  const { url } = await startServer(context);
  const clients = [await join(context, url, 0), await join(context, url, 300)];
  clients[0].room.send('input', { sequence: 'one', action: { type: 'throw', x: Number.NaN } });
  await Promise.all(clients.map((client) => playFor(client, 20)));
  clients.push(await join(context, url, 120));
  await Promise.all(clients.map((client) => playFor(client, 40)));
  await until(() => expect(clients.map(({ predictor }) => predictor.pending)).toEqual([[], [], []]));
  await sleep(200);

  // With no input left to come, each client's own world, as it has predicted it, must be the server's at that tick.
  const serverHashes = new Map();
  clients[0].room.onMessage('frame', ({ tick, hash }) => serverHashes.set(tick, hash));
  await until(() => expect(serverHashes.size).toBeGreaterThan(2));
  await until(() =>
    expect(clients.every(({ predictor }) => predictor.world.tick > Math.min(...serverHashes.keys()))).toBe(true),
  );
  const { hashOf } = await import('../../examples/server/src/game.ts');
  const ends = clients.map(({ predictor: { world } }) => ({
    tick: world.tick,
    hash: hashOf(world),
    balls: world.entities.length,
  }));
  await until(() => expect(ends.every(({ tick }) => serverHashes.has(tick))).toBe(true));
  for (const { tick, hash, balls } of ends) expect([hash, balls > 10]).toEqual([serverHashes.get(tick), true]);
  expect(clients.map(({ desyncs, predictor }) => [desyncs, predictor.corrections > 0])).toEqual(
    clients.map(() => [0, true]),
  );
  expect(clients[1].predictor.lateInputs).toBeGreaterThan(0);

  // A client that has gone wrong about a ball, a player or a block notices, and is put right.
  const { predictor } = clients[2];
  const mistakes = [
    (world) => world.spawn({ position: [3, 9, 0.5] }),
    (world) => world.moveSensor('player 1', [1, 13, 0], [1.8, 14.8, 1]),
    (world) => world.setBlock([31, 15, 0], 'stone'),
  ];
  for (const [index, mistake] of mistakes.entries()) {
    predictor.world.rollback(predictor.confirmed);
    mistake(predictor.world);
    predictor.world.checkpoint(predictor.confirmed);
    await until(() =>
      expect([clients[2].desyncs, predictor.confirmedHash]).toEqual([index + 1, clients[2].serverHash]),
    );
  }
});

const statusOn = (page) => (pattern) => page.locator('#status', { hasText: pattern }).waitFor();

test('on the page, the lead follows the delay, and the score outlasts a reload and Back', async (context) => {
  const { url } = await startServer(context);
  const { page, faults } = await openPage(context, url);
  const status = statusOn(page);
  await page.getByText('player 1 (you): 0').waitFor();
  await page.locator('#delay').fill('500');
  await page.locator('#delay').press('ArrowLeft');
  expect(await page.inputValue('#delay')).toBe('500');
  await status(/Ticks ahead: [1-3]\d\./);
  await page.locator('#delay').fill('0');
  await status(/Ticks ahead: [0-5]\./);

  // The second player stands 11 blocks to the right of the first.
  const other = await join(context, url, 0);
  await page.getByText('player 2: 0').waitFor();
  const { width, height } = await page.locator('#court').boundingBox();
  await page.locator('#court').click({ position: { x: 0.95 * width, y: 0.83 * height } });
  await page.getByText('player 1 (you): 1').waitFor();
  await status(/equals the server's.*Desyncs: 0/);
  await other.room.leave();
  await page.reload();
  await page.getByText('player 1 (you): 1').waitFor();
  await page.goto(`${url}/page.js`);
  await page.evaluate(() => history.back());
  const tickOf = async () => Number(/Tick (\d+).*equals/.exec(await page.textContent('#status'))[1]);
  const tick = await until(tickOf);
  await until(async () => expect(await tickOf()).toBeGreaterThan(tick + 5));
  expect([await page.textContent('#scores'), faults.filter((fault) => !/404/.test(fault))]).toEqual([
    'player 1 (you): 1',
    [],
  ]);
});

test('the page says when the court is full, a join fails, and the server hangs or stops', async (context) => {
  const { server, url } = await startServer(context);
  const { page } = await openPage(context, `${url}/page.js`);
  const status = statusOn(page);
  const players = [];
  for (let count = 0; count < 8; count++) players.push(await join(context, url, 0, `secret ${count}`));
  await page.goto(url);
  await status('Could not join: the court is full, with 8 players.');
  // One who comes back takes the place of their old connection, even in a full court.
  players.push(await join(context, url, 0, 'secret 2'));
  await until(() => expect([players[2].isOpen, players[8].predictor.player]).toEqual([false, 3]));
  await until(() => expect(players[8].predictor.world.sensors).toHaveLength(8));
  await Promise.all(players.filter(({ isOpen }) => isOpen).map(({ room }) => room.leave()));

  for (const [pattern, handle, text] of [
    ['**/page.js', (route) => route.abort(), 'The game did not load.'],
    ['**/matchmake/**', (route) => route.abort(), 'Could not join: the server cannot be reached.'],
    ['**/matchmake/**', () => {}, 'The server has not answered'],
  ]) {
    await page.route(pattern, handle);
    await page.reload({ waitUntil: 'commit' });
    await status(text);
    await page.unroute(pattern);
  }
  await page.reload();
  await status('equals');
  await until(async () => expect(await page.textContent('#scores')).toBe('player 9 (you): 0'));
  server.kill('SIGSTOP');
  await status(/^The server has not answered for \d+ s\. The game goes on when it does\.$/);
  server.kill('SIGCONT');
  await status('equals');
  server.kill('SIGKILL');
  await status('The connection is lost.');
});

test('a port that is taken gets one clear message', async (context) => {
  const { port } = new URL((await startServer(context)).url);
  const second = spawnSync(process.execPath, START, {
    cwd: EXAMPLE,
    env: { ...process.env, PORT: port },
    encoding: 'utf8',
  });
  expect([second.status, second.stderr]).toEqual([
    2,
    `Port ${port} is taken. Stop what uses it, or set PORT to another.\n`,
  ]);
});
