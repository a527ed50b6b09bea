import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld, PHYSICS_VERSION } from 'tickfall';
import { loadScenario, runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { withEntityCount } from '../../../dist/src/tools/run/benchmark.js';
import { folderWith, ROOT, readCsv } from '../../support/command.ts';

const anywhere = { min: [1, 1, 1], max: [127, 63, 127] };
const velocity = { min: [-1, -1, -1], max: [1, 1, 1] };

const MIXED = {
  seed: 7,
  ticks: 120,
  world: { import: [{ file: join(ROOT, 'scenarios/arena.schem') }] },
  entities: [
    { count: 301, position: anywhere, velocity },
    { count: 150, position: anywhere, velocity, preset: 'classic' },
    { count: 99, position: anywhere, preset: 'arrow', yaw: { min: -180, max: 180 }, pitch: { min: -60, max: 10 } },
    {
      count: 77,
      position: anywhere,
      velocity,
      preset: 'item',
      lifetime: { min: 1, max: 200 },
      size: { min: 0.1, max: 2 },
    },
    // It crosses a seam, and is then lost above the world.
    { position: [64, 90, 64], velocity: [190, 190, 0] },
  ],
};

test('the result, its hash and its tables are the same at any thread count and chunk size', async () => {
  const run = async (threads, chunkSize) => {
    const folder = folderWith();
    const tables = {
      out: join(folder, 'out.parquet'),
      trace: join(folder, 'trace.csv'),
      events: join(folder, 'events.jsonl'),
    };
    const {
      simulateSeconds: _,
      threads: used,
      ...result
    } = await runScenario(MIXED, { threads, chunkSize, ...tables });
    expect(used).toBe(threads);
    expect((await runScenario(MIXED, { threads, chunkSize, verify: 'off' })).hash).toBe(result.hash);
    return { result, tables: Object.values(tables).map((file) => readFileSync(file, 'latin1')) };
  };
  const first = await run(1);
  expect(first.result).toMatchObject({ entities: 628, states: { lost: 1 }, verify: { checked: 512, failures: 0 } });
  for (const [threads, chunkSize] of [
    [1, 1],
    [2, 7],
    [3, 130],
    [4, undefined],
  ])
    expect(await run(threads, chunkSize)).toEqual(first);
});

test('a live world has the hash of a run, also after entities have ended', async () => {
  const entities = Array.from({ length: 50 }, (_, index) => ({
    preset: ['ball', 'classic', 'snowball', 'tnt', 'arrow'][index % 5],
    position: [index, 5 + index / 7, 0.5],
    velocity: [0.1, 0.01 * index, -0.2],
  }));
  const world = await createWorld({ ground: 4 });
  for (const fields of entities) world.spawn(fields);
  while (world.tick < 150) world.step();
  expect(await runScenario({ ticks: 150, world: { ground: 4 }, entities })).toMatchObject({
    hash: world.hash(),
    states: { removed: 20 },
  });
});

// A change here is a change of physics: raise PHYSICS_VERSION with it.
test('hashes are pinned, with the tick at which all sleep', async () => {
  const arena = async (rule) =>
    (await runScenario(withEntityCount(await loadScenario(join(ROOT, `scenarios/arena-${rule}.yaml`)), 5000))).hash;
  const events = join(folderWith(), 'events.csv');
  const { states } = await runScenario({ ...MIXED, ticks: 5000, entities: MIXED.entities.slice(0, 1) }, { events });
  expect(states.resting).toBe(301);
  expect({
    physicsVersion: PHYSICS_VERSION,
    scoreboard: await arena('scoreboard'),
    swept: await arena('swept'),
    mixed: (await runScenario(MIXED)).hash,
    allAsleepTick: Math.max(...readCsv(events).map(({ tick }) => Number(tick))),
  }).toMatchInlineSnapshot(`
    {
      "allAsleepTick": 738,
      "mixed": "600b6e2584d35f20",
      "physicsVersion": 3,
      "scoreboard": "4b734b22a47c7540",
      "swept": "a3a48f380db45130",
    }
  `);
});

test('the plain JavaScript baseline ends on the integers of the kernel', async () => {
  const { plainArena, timeBaseline } = await import('../../../bench/plain-arena.js');
  const arena = await plainArena(
    withEntityCount(await loadScenario(join(ROOT, 'scenarios/arena-scoreboard.yaml')), 4000),
  );
  await expect(timeBaseline(arena)).resolves.toBeGreaterThan(0);
  arena.end.vz[3999]++;
  await expect(timeBaseline(arena)).rejects.toThrow('differ in vz');
});

test('every entity of a mixed run passes the check', async () => {
  const { verify } = await runScenario({ ...MIXED, ticks: 1500 }, { verify: 'all' });
  expect(verify).toMatchObject({ checked: 628, failures: 0 });
  expect(verify.flights).toBeGreaterThan(5000);
});

test.each([990, 1000, 1007])(
  '%i entities, which fill the last word of a body set, run as they do in chunks',
  async (count) => {
    const scenario = { ticks: 50, world: { ground: 0 }, entities: [{ count, position: [0, 9, 0], restitution: 1 }] };
    const hashOf = async (chunkSize) => (await runScenario(scenario, { threads: 1, chunkSize })).hash;
    expect(await hashOf(count)).toBe(await hashOf(100));
  },
);
