import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { loadScenario, runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { leftOverEvents, runJob } from '../../../dist/src/batch/run/job.js';
import { columnsOf } from '../../../dist/src/batch/run/rows.js';
import { scheduleOf } from '../../../dist/src/batch/run/schedule.js';
import { folderWith, readCsv } from '../../support/command.ts';

const position = { min: [0, 0, 0], max: [4, 4, 4] };
const velocity = { min: [-0.2, -0.2, -0.2], max: [0.2, 0.2, 0.2] };
const fill = [
  { from: [-1, -1, -1], to: [4, 8, 4], block: 'stone' },
  { from: [0, 0, 0], to: [3, 7, 3], block: 'air' },
];

const MIXED = {
  ticks: 150,
  world: { fill },
  entities: [
    { count: 40, position, velocity },
    { count: 120, position, velocity, collideEntities: true, mass: { min: 1, max: 10 }, size: { min: 0.1, max: 0.6 } },
    { count: 30, position, velocity, preset: 'classic' },
    { count: 50, position, velocity, preset: 'item', collideEntities: true, lifetime: { min: 20, max: 300 } },
    { count: 25, position, velocity },
  ],
};

test('a run with colliders among others is the same at any thread count and chunk size, and passes its check', async () => {
  const run = async (threads, chunkSize) => {
    const folder = folderWith();
    const tables = {
      out: join(folder, 'out.csv'),
      trace: join(folder, 'trace.csv'),
      events: join(folder, 'events.csv'),
    };
    const {
      simulateSeconds: _,
      threads: _used,
      ...result
    } = await runScenario(MIXED, { threads, chunkSize, verify: 'all', ...tables });
    return {
      result,
      pairs: readCsv(tables.events).filter(({ type }) => type === 'pair'),
      files: Object.values(tables).map((file) => readFileSync(file, 'utf8')),
    };
  };
  const first = await run(1);
  expect(first.result.verify).toMatchObject({ checked: 265, failures: 0 });
  expect(first.result.hash).toMatchInlineSnapshot(`"9942ea49832cb8b6"`);
  const sides = (from, to) => first.pairs.map((row) => `${row.tick} ${row[from]} ${row[to]}`).sort();
  expect(first.pairs.length).toBeGreaterThan(500);
  expect(sides('id', 'other')).toEqual(sides('other', 'id'));
  expect(await run(2, 7)).toEqual(first);
  expect(await run(4, 1)).toEqual(first);
  expect((await runScenario(MIXED, { verify: 'off' })).hash).toBe(first.result.hash);
});

test('a trace too long for memory comes in parts that add up to the whole', async () => {
  const scenario = await loadScenario(MIXED);
  const plan = { scenario, verify: 'all', tables: ['trace', 'events'], progress: new BigInt64Array(1) };
  const chunksAt = (ticks) =>
    [...scheduleOf({ ...plan, scenario: { ...scenario, ticks } }, {}).chunks].filter(({ among }) => among);
  const run = await runJob.open(plan);
  const totalOf = async (chunks) => {
    const total = { hash: 0n, awake: 0, trace: [], events: [] };
    for (const chunk of chunks) {
      const { tally, rows } = await run(chunk, async () => {});
      total.hash = BigInt.asUintN(64, total.hash + tally.hash);
      total.awake += tally.awakeEntityTicks;
      for (const table of plan.tables) total[table] += Buffer.from(rows[table].slice().buffer).toString('hex');
    }
    return total;
  };
  expect([chunksAt(150).length, chunksAt(70_000).length]).toEqual([1, 3]);
  expect(await totalOf(chunksAt(70_000))).toEqual(await totalOf(chunksAt(150)));
});

test('a pile that has gone to sleep costs no more work, however long the run, with events or without', async () => {
  const pile = { world: { fill }, entities: [{ count: 600, position, collideEntities: true }] };
  const run = async (ticks, events) => {
    const { counters, states } = await runScenario(pile, { ticks, events, profile: true });
    expect(states.resting).toBe(600);
    const { fullRuleTicks, restingContacts, pairTests } = counters;
    return { fullRuleTicks, restingContacts, pairTests, table: events && readFileSync(events, 'utf8') };
  };
  const events = join(folderWith(), 'events.csv');
  const settling = await run(1000, events);
  expect(settling.restingContacts).toBeGreaterThan(0);
  expect(await run(720_000, events)).toEqual(settling);
  expect(await run(720_000)).toEqual({ ...settling, table: undefined });
});

test.each([
  ['colliders', { firstId: 40, count: 200, among: { firstId: 40, count: 200 } }],
  ['entities that meet no others', { firstId: 0, count: 40 }],
])('the events of %s that outgrow their memory come in few parts that add up to the whole', async (_, chunk) => {
  const plan = {
    scenario: await loadScenario(MIXED),
    verify: 'off',
    tables: ['events'],
    progress: new BigInt64Array(1),
  };
  const partsWithin = async (mostEvents) => {
    const run = await runJob.open({ ...plan, mostEvents });
    const { rows, leftOver } = await run(chunk, async () => {});
    const parts = [rows.events];
    for await (const part of leftOverEvents({ ...plan, mostEvents }, leftOver)) parts.push(part);
    return parts;
  };
  const width = columnsOf('events', plan.scenario).length;
  const [whole] = await partsWithin(undefined);
  const eventCount = whole.length / width;
  expect(await partsWithin(eventCount)).toEqual([whole]);
  expect(await partsWithin(eventCount - 1)).toHaveLength(2);
  const mostEvents = Math.ceil(eventCount / 4);
  const parts = await partsWithin(mostEvents);
  expect(parts.length).toBeLessThanOrEqual(6);
  for (const part of parts) expect(part.length / width).toBeLessThanOrEqual(mostEvents);
  expect(parts.flatMap((part) => [...part])).toEqual([...whole]);
  await expect(partsWithin(3)).rejects.toThrow('one entity has over 3 events');
});

test('a live world has the hash of a run, whatever slots its colliders are in', async () => {
  const entities = Array.from({ length: 60 }, (_, index) => ({
    position: [2 + Math.sin(index), 1 + index / 10, 2 + Math.cos(index)],
    collideEntities: index % 7 > 0,
  }));
  const placeholders = Array(60).fill({ position: [0, 50, 0], lifetime: 1 });
  const world = await createWorld();
  for (const { from, to, block } of fill) world.fill(from, to, block);
  for (const fields of entities) world.spawn(fields);
  while (world.tick < 80) world.step();
  expect((await runScenario({ ticks: 80, world: { fill }, entities })).hash).toBe(world.hash());

  const shuffled = async (order) => {
    const other = await createWorld({ ground: 0 });
    const ids = placeholders.map((fields) => other.spawn(fields));
    for (const id of order(ids)) other.remove(id);
    const slots = entities.map((fields) => other.ecsIdOf(other.spawn(fields)));
    other.step(80);
    return { slots, hash: other.hash() };
  };
  const [rising, falling] = [await shuffled((ids) => ids), await shuffled((ids) => ids.toReversed())];
  expect(rising.slots).not.toEqual(falling.slots);
  expect(rising.hash).toBe(falling.hash);
});

test('more colliders than one world holds are refused at once, with the entry', async () => {
  const many = (count, collideEntities) => ({ count, position, collideEntities });
  await expect(runScenario({ entities: [many(1, true), many(1e6, true)] })).rejects.toThrow(
    /entities\[1\].*over 1,000,000/,
  );
  await expect(runScenario({ entities: [many(1, true), many(4e6, false), many(1, true)] })).rejects.toThrow(
    /entities\[2\].*next to each other/,
  );
});
