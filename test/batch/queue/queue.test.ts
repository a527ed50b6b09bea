// A real Redis, which each test starts on a free port of this computer.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';
import { inspect } from 'node:util';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { loadScenario, runSweep, runWorker } from 'tickfall/node';
import { expect, test, vi } from 'vitest';
import { readAddress } from '../../../dist/src/batch/queue/address.js';
import { planKey, QUEUE, replyKey } from '../../../dist/src/batch/queue/redis.js';
import { fingerprintOf } from '../../../dist/src/batch/sweep/plan.js';
import { folderWith, tickfall, tickfallJson } from '../../support/command.ts';
import { needRedis } from '../../support/needs.ts';
import { bucketScene, ENDLESS, gridOf, mapScenarioFile, rowsOf, started, until } from '../../support/sweeps.ts';

const PASSWORD = 'hunter2-secret';
const queueKey = (part) => `${QUEUE.prefix}:${QUEUE.name}:${part}`;

/** One that accepts connections, and says nothing. */
async function silentServer() {
  const server = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: server.address().port };
}

async function freePort() {
  const { server, port } = await silentServer();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

async function startRedis(context) {
  needRedis(context);
  const port = await freePort();
  const server = spawn(
    'redis-server',
    ['--bind', '127.0.0.1', '--port', port, '--requirepass', PASSWORD, '--save', ''],
    { cwd: folderWith(), stdio: 'ignore' },
  );
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const redis = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => {});
  context.onTestFinished(() => {
    redis.disconnect();
    server.kill('SIGKILL');
  });
  await redis.ping();
  return { url, redis, server };
}

function startWorker(context, url) {
  const [controller, notices] = [new AbortController(), []];
  const done = runWorker({
    redis: url,
    threads: 1,
    signal: controller.signal,
    onNotice: (notice) => notices.push(notice),
  });
  context.onTestFinished(() => {
    controller.abort();
    return done;
  });
  return notices;
}

test('two workers, one killed in a shard, and a coordinator killed and resumed, give the bytes of a local run', async (context) => {
  const { url, redis } = await startRedis(context);
  const folder = folderWith({ 's.json': { ...bucketScene(gridOf(700, 900)), ticks: 30 } });
  const sweepWords = `sweep s.json --out rows.parquet --redis ${url} --resume --json`;
  const first = started(sweepWords, folder);
  await until(() => expect(first.output).toContain('Waiting for a worker'));
  // 154 shards, of which only a window is in Redis.
  expect(await redis.llen(queueKey('wait'))).toBe(128);

  // The workers share no folder with it.
  const doomed = started(`worker --redis ${url} --threads 1`, folderWith());
  await until(() => expect(statSync(join(folder, 'rows.parquet.journal')).size).toBeGreaterThan(1e6));
  await until(async () => {
    doomed.child.kill('SIGCONT');
    await new Promise((resolve) => setTimeout(resolve, 20));
    doomed.child.kill('SIGSTOP');
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(await redis.llen(queueKey('active'))).toBeGreaterThan(1);
  });
  doomed.child.kill('SIGKILL');
  const survivor = started(`worker --redis ${url} --threads 1`, folderWith());
  await until(() => expect(statSync(join(folder, 'rows.parquet.journal')).size).toBeGreaterThan(11e6));
  first.child.kill('SIGKILL');
  await first.ended;

  const second = started(sweepWords, folder);
  expect(await second.ended, second.output).toBe(0);
  const { rows, resumedRows } = JSON.parse(second.output);
  expect([rows, resumedRows > 50_000, resumedRows < rows]).toEqual([630_000, true, true]);
  // An idle worker's check for stalled jobs brings back a key of the queue that the sweep has removed.
  await until(async () => expect(await redis.exists(queueKey('meta'))).toBe(1));
  survivor.child.kill('SIGINT');
  expect(await survivor.ended).toBe(130);
  tickfallJson('sweep s.json --out local.parquet', folder);
  expect(readFileSync(join(folder, 'rows.parquet')).equals(readFileSync(join(folder, 'local.parquet')))).toBe(true);
  expect(await redis.keys('*')).toEqual([]);
  expect([first, second, doomed, survivor].filter(({ output }) => output.includes(PASSWORD))).toEqual([]);
});

test('a worker serves two sweeps at once and one after them, even if Redis forgets all half way', async (context) => {
  const { url, redis } = await startRedis(context);
  startWorker(context, url);
  const crowd = { count: 5, position: { min: [5, 4, 8], max: [12, 8, 9] }, collideEntities: true };
  const colliding = bucketScene(gridOf(5, 6), { collideEntities: true });
  const scenarios = [bucketScene(gridOf(90, 100)), { ...colliding, entities: [...colliding.entities, crowd] }];
  const local = await Promise.all(scenarios.map((each) => rowsOf(each)));
  expect(await Promise.all(scenarios.map((each) => rowsOf(each, { redis: url })))).toEqual(local);
  const large = { ...bucketScene(gridOf(200, 200)), ticks: 50 };
  const onProgress = ({ doneRows }) => doneRows === 4096 && redis.flushall();
  expect((await runSweep(large, { redis: url, onProgress })).best).toEqual((await runSweep(large)).best);
});

test('a worker that stops leaves the queue to a sweep that still needs it', async (context) => {
  const { url, redis } = await startRedis(context);
  await redis.hset(planKey('other'), { settings: '' });
  await new Queue(QUEUE.name, { connection: redis, prefix: QUEUE.prefix }).add('shard', {}, { delay: 3_600_000 });
  await runWorker({ redis: url, signal: AbortSignal.abort() });
  expect(await redis.zcard(queueKey('delayed'))).toBe(1);
  await redis.del(planKey('other'));
  await runWorker({ redis: url, signal: AbortSignal.abort() });
  expect(await redis.keys('*')).toEqual([]);
});

test('workers that have no files vary a map, its blocks and a table of entities', async (context) => {
  const { url } = await startRedis(context);
  startWorker(context, url);
  const scenario = await loadScenario(await mapScenarioFile());
  expect(await rowsOf(scenario, { redis: url })).toEqual(await rowsOf(scenario));
});

test('a worker that is stopped in a long shard does not refuse it', async (context) => {
  const { url, redis } = await startRedis(context);
  const [sweepStop, workerStop, notices] = [new AbortController(), new AbortController(), []];
  const ended = runSweep(ENDLESS, { redis: url, signal: sweepStop.signal }).catch((error) => error);
  const onNotice = (notice) => notices.push(notice);
  const worked = runWorker({ redis: url, threads: 1, signal: workerStop.signal, onNotice });
  await until(() => expect(notices.at(-1)).toContain('Working on'));
  workerStop.abort();
  expect(await worked).toEqual({ shards: 0, rows: 0 });
  await until(async () => expect(await redis.keys(queueKey('*:lock'))).toEqual([]));
  sweepStop.abort();
  expect([await ended, notices.filter((notice) => notice.includes('Refused'))]).toEqual([sweepStop.signal.reason, []]);
});

test('a queue that was left paused, half way through its removal, does not hold up the next sweep', async (context) => {
  const { url, redis } = await startRedis(context);
  await new Queue(QUEUE.name, { connection: redis, prefix: QUEUE.prefix }).pause();
  startWorker(context, url);
  const scenario = bucketScene(gridOf(2, 2));
  expect(await rowsOf(scenario, { redis: url, signal: AbortSignal.timeout(60_000) })).toEqual(await rowsOf(scenario));
});

test.for([
  [
    'of another physics version',
    (settings) => ({ ...settings, physicsVersion: 999 }),
    'the sweep has physics version 999',
  ],
  [
    'that names a file',
    (settings) => ({ ...settings, entity: { ...settings.entity, file: 'drops.csv' } }),
    'the plan lacks the scenario and the files of its rows',
  ],
])('a worker refuses a plan %s', async ([, change, problem], context) => {
  const { url, redis } = await startRedis(context);
  const controller = new AbortController();
  const waiting = runSweep(bucketScene(gridOf(2, 2)), { redis: url, signal: controller.signal }).catch(() => {});
  await until(async () => expect(await redis.keys(planKey('*'))).toHaveLength(1));
  const [settings, world] = await redis.hmgetBuffer((await redis.keys(planKey('*')))[0], 'settings', 'world');
  controller.abort();
  await waiting;
  expect(await redis.keys('*')).toEqual([]);

  const plan = { settings: JSON.stringify(change(JSON.parse(settings))), world };
  await redis.hset(planKey('other'), plan);
  const queue = new Queue(QUEUE.name, { connection: redis, prefix: QUEUE.prefix });
  await queue.add('shard', { token: 'other', fingerprint: fingerprintOf(plan), firstRow: 0, count: 4 });
  const notices = startWorker(context, url);
  await until(async () => expect(await redis.lindex(replyKey('other', 0), 0)).toContain(problem));
  expect(notices.at(-1)).toContain(problem);
});

test('a Redis that goes away is an error, and the journal stays', async (context) => {
  const { url, server } = await startRedis(context);
  startWorker(context, url);
  const out = join(folderWith(), 'rows.csv');
  const scenario = { ...bucketScene(gridOf(200, 200)), ticks: 50 };
  await expect(runSweep(scenario, { out, redis: url, onProgress: () => server.kill('SIGKILL') })).rejects.toThrow(
    /lost Redis at 127.0.0.1:\d+.* kept/,
  );
  expect((await runSweep(scenario, { out, resume: true })).resumedRows).toBeGreaterThan(0);
});

test('a wrong password is named as that, and not shown', async (context) => {
  const { url } = await startRedis(context);
  const { status, stderr } = tickfall(`worker --redis ${url.replace(PASSWORD, `${PASSWORD}!`)}`);
  expect([status, stderr.includes(PASSWORD), stderr]).toEqual([
    2,
    false,
    expect.stringContaining('Check the password'),
  ]);
});

test('a full Redis, and a database that it has not, are named as that', async (context) => {
  const { url, redis } = await startRedis(context);
  await expect(runWorker({ redis: `${url}/99` })).rejects.toThrow('DB index is out of range');
  await redis.config('SET', 'maxmemory', '1');
  await expect(runSweep(bucketScene(gridOf(2, 2)), { redis: url })).rejects.toThrow('refused: it is out of memory');
});

test('a Redis that is not there, or does not answer, or a bad URL, is one clear message without the password', async (context) => {
  const { server, port } = await silentServer();
  context.onTestFinished(() => server.close());
  const folder = folderWith({ 's.json': bucketScene(gridOf(2, 2)) });
  const closed = await freePort();
  const cases = [
    [
      `sweep s.json --out rows.csv --redis redis://:${PASSWORD}@127.0.0.1:${closed}`,
      `--redis: cannot use Redis at 127.0.0.1:${closed}: ECONNREFUSED`,
    ],
    [`worker --redis redis://:${PASSWORD}@127.0.0.1:${port}`, 'it does not answer'],
    [`worker --redis :${PASSWORD}@127.0.0.1:${closed}`, '--redis: is no Redis URL'],
    [`worker --redis redis://:${PASSWORD}%@127.0.0.1:${closed}`, '%-escaped'],
    [`sweep s.json --reddis=redis://:${PASSWORD}@127.0.0.1:${closed}`, 'unknown option'],
    [`sweep s.json --reddis=:${PASSWORD}@127.0.0.1:${closed}`, 'unknown option'],
    [`worker --redis redis://:${PASSWORD}@127.0.0.1:${closed}?ssl=true`, 'For TLS, start it with rediss'],
  ];
  for (const [words, message] of cases) {
    const running = started(words, folder);
    expect([await running.ended, running.output.includes(PASSWORD), running.output.split('\n').length]).toEqual([
      2,
      false,
      2,
    ]);
    expect(running.output).toContain(message);
  }
});

test.each([
  ['redis://example.test', { host: 'example.test', port: 6379, db: 0, password: '', tls: undefined }],
  [
    ' RediSS://me:a%40b@Example.test:7/2',
    { username: 'me', password: 'a@b', db: 2, tls: { servername: 'example.test' } },
  ],
  [
    'rediss://[::1]?db=3&family=6&password=a',
    { host: '::1', db: 3, family: 6, password: 'a', tls: { servername: undefined } },
  ],
])('the URL %s is read', (url, options) => {
  expect(readAddress(url)).toMatchObject(options);
});

test('the password comes from the environment unless the URL has one', ({ onTestFinished }) => {
  vi.stubEnv('TICKFALL_REDIS_PASSWORD', 'p@ss%');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(readAddress('redis://example.test').password).toBe('p@ss%');
  expect(readAddress('redis://:own@example.test').password).toBe('own');
});

test.for(['rediss', 'REDISS'])('%s:// starts with TLS, and sends the name of the server', async (scheme, context) => {
  const names = [];
  const SNICallback = (name, done) => done(new Error(`no certificate for name ${names.push(name)}`));
  const server = createTlsServer({ SNICallback }).listen(0, 'localhost');
  context.onTestFinished(() => server.close());
  await once(server, 'listening');
  const redis = `${scheme}://:${PASSWORD}@localhost:${server.address().port}`;
  await expect(runWorker({ redis })).rejects.toThrow('cannot use Redis');
  expect(names).toEqual(['localhost']);
});

test('a server that quotes the password in its refusal does not get it shown', async (context) => {
  const reply = `-ERR no such thing as ${PASSWORD}\r\n`;
  const answer = (socket, bytes) => socket.write(reply.repeat(String(bytes).match(/^\*/gm).length));
  const server = createServer((socket) => socket.on('error', () => {}).on('data', (bytes) => answer(socket, bytes)));
  context.onTestFinished(() => server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const error = await runWorker({ redis: `redis://:${PASSWORD}@127.0.0.1:${server.address().port}` }).catch((e) => e);
  expect([error.message, inspect(error).includes(PASSWORD)]).toEqual([expect.stringContaining('no such thing'), false]);
});

test('a sweep says that it waits for a worker, and again when its only one has died', async (context) => {
  const { url } = await startRedis(context);
  const sweep = started(`sweep s.json --redis ${url}`, folderWith({ 's.json': ENDLESS }));
  await until(() => expect(sweep.output).toMatch(/^Waiting for a worker[^\n]*\n$/));
  const worker = started(`worker --redis ${url} --threads 1`, folderWith());
  await until(() => expect(worker.output).toContain('Working on'));
  worker.child.kill('SIGKILL');
  await until(() => expect(sweep.output).toMatch(/\nA worker has died.* Waiting for a worker/));
});

test('a sweep and a worker that were suspended go on, and do not claim to have lost Redis', async (context) => {
  const { url, redis } = await startRedis(context);
  const folder = folderWith({ 's.json': bucketScene(gridOf(9, 9)) });
  const worker = started(`worker --redis ${url} --threads 1`, folder);
  await until(() => expect(worker.output).toContain('Ready'));
  worker.child.kill('SIGSTOP');
  // Redis drops the connections of a computer that sleeps.
  await redis.client('KILL', 'TYPE', 'normal');
  const sweep = started(`sweep s.json --redis ${url}`, folder);
  await until(async () => expect(await redis.client('LIST')).toContain('cmd=blpop'));
  sweep.child.kill('SIGSTOP');
  // After a minute, the plan would have expired.
  await redis.del(await redis.keys(planKey('*')));
  await sleep(9000);
  for (const { child } of [sweep, worker]) child.kill('SIGCONT');
  expect(await sweep.ended, sweep.output).toBe(0);
  expect(sweep.output + worker.output).not.toMatch(/lost Redis/i);
});

test('a read-only Redis is named, and a worker waits for it without spinning', async (context) => {
  const { url, redis } = await startRedis(context);
  const scenario = bucketScene(gridOf(2, 2));
  const { server, port } = await silentServer();
  context.onTestFinished(() => server.close());
  const notices = startWorker(context, url);
  await until(() => expect(notices).toHaveLength(1));
  await redis.replicaof('127.0.0.1', port);
  await until(() => expect(notices.at(-1)).toContain('it is read-only'));
  await expect(runWorker({ redis: url })).rejects.toThrow('it is read-only');
  await expect(runSweep(scenario, { redis: url })).rejects.toThrow('it is read-only');
  await redis.config('RESETSTAT');
  await until(async () => expect(await redis.info('commandstats')).toMatch(/cmdstat_set:.*rejected_calls=2/));
  // From one of its tries to the next, a worker that spins is refused thousands of times.
  expect(Number((await redis.info('errorstats')).match(/READONLY:count=(\d+)/)[1])).toBeLessThan(20);
  await redis.replicaof('NO', 'ONE');
  expect(await rowsOf(scenario, { redis: url })).toEqual(await rowsOf(scenario));
  expect(notices.map((notice) => notice.split(' ')[0])).toEqual(['Ready', 'Redis', 'Ready', 'Working']);
});

test('a changed password is named by a sweep and a worker, and not shown', async (context) => {
  const { url, redis } = await startRedis(context);
  const notices = startWorker(context, url);
  await until(() => expect(notices).toHaveLength(1));
  await redis.config('SET', 'requirepass', 'another');
  await redis.client('KILL', 'TYPE', 'normal');
  await until(() => expect(notices.at(-1)).toContain('the password is wrong, or has been changed'));
  await redis.config('SET', 'requirepass', PASSWORD);
  const ended = runSweep(ENDLESS, { redis: url }).catch((error) => error);
  await until(() => expect(notices.at(-1)).toContain('Working on'));
  await redis.config('SET', 'requirepass', 'another');
  await redis.client('KILL', 'TYPE', 'normal');
  expect((await ended).message).toContain('the password is wrong, or has been changed');
  expect(inspect([await ended, notices])).not.toMatch(new RegExp(`${PASSWORD}|Lost Redis`));
});
