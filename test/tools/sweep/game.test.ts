// Sweeps under the game's rule: arrivals, explosions, delays and what is not modelled.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { runScenario, runSweep } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../support/command.ts';
import { rowsOf } from '../../support/sweeps.ts';

const box = (from, to, block) => ({ from, to, block });

/** Each row must end as the first entity does in a plain run of the scenario with the row's values. */
async function expectRowsOfRuns({ sweep, ...scene }) {
  const rows = await rowsOf({ ...scene, sweep });
  const out = join(folderWith({}), 'out.jsonl');
  const firstOf = async (scenario, options) => {
    await runScenario(scenario, { ...options, out });
    const { x, y, z, state, bounces } = JSON.parse(readFileSync(out, 'utf8').split('\n')[0]);
    return { x, y, z, state, bounces };
  };
  for (const row of rows) {
    const values = Object.fromEntries(Object.keys(sweep.vary).map((name) => [name, row[name]]));
    const entities = scene.entities.with(0, { ...scene.entities[0], ...values });
    expect(row).toMatchObject(await firstOf({ ...scene, entities }));
    expect(row).toMatchObject(await firstOf({ ...scene, sweep }, { row: row.run }));
  }
  return rows;
}

describe('a pearl', () => {
  const sceneOf = (sweep, sensor = {}, entity = {}) => ({
    ticks: 40,
    world: { ground: 0, fill: [box([20, 0, -2], [20, 9, 2], 'stone')] },
    sensors: [{ name: 'pad', min: [14, 0, -1], max: [18, 9, 1], ...sensor }],
    entities: [{ preset: 'ender_pearl', position: [0.5, 5, 0.5], speed: 4, yaw: -90, ...entity }],
    sweep: { target: 'pad', ...sweep },
  });

  test('hits and misses by where its thrower arrives', async () => {
    const rows = await rowsOf(sceneOf({ vary: { speed: [4.3, 7] } }));
    for (const { speed, x, arrivalX, arrivalY, arrivalZ } of rows) {
      const world = await createWorld();
      world.fill([20, 0, -2], [20, 9, 2], 'stone');
      const { events } = world.preview({ preset: 'ender_pearl', position: [0.5, 5, 0.5], speed, yaw: -90 }, 40);
      expect([x, arrivalX, arrivalY, arrivalZ]).toEqual([20, ...events.at(-1).arrival]);
    }
    expect(rows).toMatchObject([{ hit: true, endedInside: true, miss: 0 }, { hit: true }]);
    const [beyond] = await rowsOf(sceneOf({ vary: { speed: [4.3] } }, { min: [19, 0, -1], max: [21, 9, 1] }));
    expect(beyond).toMatchObject({ hit: false, endedInside: false, miss: expect.closeTo(19 - beyond.arrivalX, 5) });
  });

  test('has no arrival and no hit while it flies, even inside the target', async () => {
    const rows = await rowsOf(sceneOf({ vary: { preset: ['snowball', 'ender_pearl'] } }), { ticks: 4 });
    expect(rows.map(({ hit, state, arrivalX }) => [hit, state, arrivalX])).toEqual([
      [true, 'moving', null],
      [false, 'moving', null],
    ]);
  });

  test('hits a target that catches it, and none that it ignores', async () => {
    const [caught] = await rowsOf(sceneOf({ vary: { speed: [4.3] } }, { onEnter: 'remove' }));
    const [ignoring] = await rowsOf(sceneOf({ vary: { speed: [4.3] } }, {}, { ignore: 'pad' }));
    expect([caught.hit, caught.arrivalX, ignoring.hit]).toEqual([true, null, false]);
  });

  test('has its arrival after the columns of the target, and only under the game rule', async () => {
    const [row] = await rowsOf(sceneOf({ vary: { speed: [4.3] }, repeats: 8, spread: { speed: 0.01 } }));
    expect(Object.keys(row).slice(-12, -8)).toEqual(['hitRate', 'arrivalX', 'arrivalY', 'arrivalZ']);
    expect(row.hitRate).toBe(1);
    expect((await rowsOf(sceneOf({ vary: { restitution: [0.5] } })))[0]).not.toHaveProperty('arrivalX');
  });
});

describe('explosions', () => {
  const charges = { preset: 'tnt', position: [0.5, 0, 0.5], count: 3, lifetime: 10 };

  test.each([
    [{ preset: 'tnt' }, { delay: [0, 5, 12], lifetime: [10, 30] }],
    [{ preset: 'item' }, { gravity: [0.02, 0.04] }],
    [{ preset: 'ball', collideEntities: true }, { restitution: [0.2, 0.8] }],
    [{ preset: 'classic' }, { gravity: [0.01, 0.02] }],
  ])('push each launch of %j as in a run', async (entity, vary) => {
    const others = [
      charges,
      { preset: 'tnt', position: [1, 0, 0.5], delay: 4, lifetime: 7 },
      { position: { min: [5, 0, 0], max: [6, 1, 1] }, collideEntities: true, count: 3 },
    ];
    const entities = [{ position: [2, 0.5, 0.5], ...entity }, ...others];
    const rows = await expectRowsOfRuns({ ticks: 50, world: { ground: 0 }, entities, sweep: { vary } });
    expect(Math.max(...rows.map(({ x }) => x))).toBeGreaterThan(4);
  });

  test('of lone launches leave the other rows alone', async () => {
    const entities = [{ ...charges, count: 1, speed: 0.05 }];
    const sweep = { vary: { lifetime: [5, 20], power: [0, 4], yaw: [0, 90] } };
    const rows = await expectRowsOfRuns({ ticks: 30, world: { ground: 0 }, entities, sweep });
    expect(Math.max(...rows.map(({ y }) => y))).toBe(0);
  });
});

test.each([
  [{ preset: 'player', velocity: [1, 0, 0] }, { stepHeight: [0, 0.6] }],
  [{ position: [8.5, 1, 0.5] }, { buoyancy: [0, 2] }],
  [{ preset: 'item', position: [8.5, 9, 0.5] }, { delay: [0, 30, 99] }],
])('%j ends differently with each of %j', async (entity, vary) => {
  const world = { ground: 0, fill: [box([2, 0, 0], [5, 0, 0], 'oak_slab'), box([7, 0, -1], [9, 3, 1], 'water')] };
  const entities = [{ position: [0.5, 0, 0.5], ...entity }];
  const rows = await expectRowsOfRuns({ ticks: 40, world, entities, sweep: { vary } });
  expect(new Set(rows.map(({ x, y }) => `${x} ${y}`)).size).toBe(rows.length);
});

const dropOf = (entity, sweep) => ({
  ticks: 20,
  world: { ground: 0 },
  sensors: [{ name: 'floor', min: [-1, 0, -1], max: [1, 0.01, 1] }],
  entities: [{ position: [0, 3, 0], preset: 'item', ...entity }],
  sweep: { vary: {}, target: 'floor', repeats: 50, ...sweep },
});

test('a spread delay makes some repeats late', async () => {
  const [{ hitRate }] = await rowsOf(dropOf({ delay: 7 }, { spread: { delay: 7 } }));
  expect(hitRate).toBeGreaterThan(0.2);
  expect(hitRate).toBeLessThan(0.8);
});

test('a spread that makes the repeats swept does so to the row too', async () => {
  const sweep = { spread: { bounceFriction: 0.1 } };
  const [pearl, swept] = [{}, { contact: 'swept' }].map((rule) => dropOf({ preset: 'ender_pearl', ...rule }, sweep));
  expect(await rowsOf(pearl)).toEqual(await rowsOf(swept));
});

test('a warning names a block that is not modelled, with the first row that met it and the place', async () => {
  const { warnings } = await runSweep({
    ticks: 15,
    world: { ground: 0, fill: [box([1001, 0, 0], [1001, 0, 0], 'rail'), box([1004, 0, 0], [1004, 0, 0], 'fire')] },
    entities: [{ preset: 'minecart', position: [0, 1, 0.5] }],
    sweep: { vary: { 'position.x': [990, 1001.5, 1004.5], 'position.y': { from: 0.5, to: 1, count: 3000 } } },
  });
  expect(warnings).toEqual([
    expect.stringContaining('3,000 rows met rail (among them row 3000 at [1001, 0, 0]). In the game, a minecart'),
    expect.stringContaining('3,000 rows met fire (among them row 6000 at [1004, 0, 0])'),
  ]);
});
