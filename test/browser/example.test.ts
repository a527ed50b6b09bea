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
  return /http:\S+/.exec(await once(server.stdout, 'data'))[0];
}

async function join(context, url, delayMs) {
  const { Connection } = await import('../../examples/server/src/connection.ts');
  const connection = Object.assign(await Connection.open(url), { delayMs });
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
  const url = await startServer(context);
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
  const ends = clients.map(({ predictor: { world } }) => ({
    tick: world.tick,
    hash: world.hash(),
    balls: world.entities.length,
  }));
  await until(() => expect(ends.every(({ tick }) => serverHashes.has(tick))).toBe(true));
  for (const { tick, hash, balls } of ends) expect([hash, balls > 10]).toEqual([serverHashes.get(tick), true]);
  expect(clients.map(({ desyncs, predictor }) => [desyncs, predictor.corrections > 0])).toEqual(
    clients.map(() => [0, true]),
  );
  expect(clients[1].predictor.lateInputs).toBeGreaterThan(0);

  // A client that has gone wrong notices, and is put right.
  const { predictor } = clients[2];
  predictor.world.rollback(predictor.confirmed);
  predictor.world.spawn({ position: [3, 9, 0.5] });
  predictor.world.checkpoint(predictor.confirmed);
  await until(() => expect([clients[2].desyncs, predictor.confirmedHash]).toEqual([1, clients[2].serverHash]));
});

test('on the page, a click throws a ball, and the hash stays that of the server', async (context) => {
  const url = await startServer(context);
  const { page, faults } = await openPage(context, url);
  const status = (pattern) => page.locator('#status', { hasText: pattern }).waitFor();
  await page.getByText('player 1 (you): 0').waitFor();
  await status(/Tick \d\d/);
  await page.locator('#delay').fill('200');
  await page.locator('#court').click({ position: { x: 500, y: 100 } });
  await status(/Balls: 1\..* Corrections: [1-9]/);
  expect([await page.locator('#status').textContent(), faults]).toEqual([
    expect.stringMatching(/equals the server's.*Desyncs: 0/),
    [],
  ]);
});

test('a port that is taken gets one clear message', async (context) => {
  const { port } = new URL(await startServer(context));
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
