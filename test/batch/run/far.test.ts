// Scenarios and sweeps far from the origin. A path must not depend on where it is flown.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetReadObjects } from 'hyparquet';
import { aim, loadScenario, runScenario, runSweep } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith, readCsv, tickfallJson } from '../../support/command.ts';
import { rowsOf } from '../../support/sweeps.ts';

/** The first two put a seam between frames a few blocks into the scene. */
const OFFSETS = [
  [19_994, 0, -20_001],
  [-29_980_006, 0, 59_999],
  [29_999_000, 0, -29_999_000],
];
const HOME = [0, 0, 0];

const mover = (offset) => (x, y, z) => [x + offset[0], y, z + offset[2]];

/** The rows with the offset taken away, in whole units. */
function broughtHome(rows, offset) {
  const offsetOf = (name) =>
    /^(position\.|arrival|firstContact)?x$/i.test(name)
      ? offset[0]
      : /^(position\.|arrival|firstContact)?z$/i.test(name)
        ? offset[2]
        : undefined;
  const cellOf = (name, cell) =>
    offsetOf(name) === undefined || cell === '' || cell === null
      ? cell
      : Math.round(cell * 1e5) - offsetOf(name) * 1e5 + 0;
  return rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, cellOf(name, cell)])));
}

function yard(offset) {
  const at = mover(offset);
  return {
    ticks: 90,
    world: {
      origin: HOME,
      fill: [
        { from: at(-10, 0, -10), to: at(30, 0, 14), block: 'stone' },
        { from: at(14, 1, -10), to: at(14, 9, 14), block: 'oak_planks' },
        { from: at(9, 1, 5), to: at(12, 1, 8), block: 'water' },
        { from: at(9, 1, -4), to: at(13, 1, -2), block: 'bubble_column' },
      ],
    },
    sensors: [{ name: 'goal', min: at(5.5, 1, -1.25), max: at(13.9, 3.00001, 3) }],
  };
}

function crowd(offset) {
  const at = mover(offset);
  const spread = {
    count: 12,
    position: { min: at(0, 2, -2), max: at(8, 6, 4) },
    velocity: { min: [0.1, 0, -0.3], max: [1, 0.4, 0.3] },
  };
  return {
    ...yard(offset),
    entities: [
      ...['ball', 'item', 'arrow', 'ender_pearl'].map((preset) => ({ ...spread, preset })),
      { preset: 'tnt', position: at(5.9, 1, 0.9), lifetime: 40 },
      { position: at(0.00001, 500, 0), velocity: [-150, 0, 190], gravity: 0 },
    ],
  };
}

async function tablesOf(offset, threads) {
  const folder = folderWith();
  const names = ['out', 'trace', 'events'];
  const paths = Object.fromEntries(names.map((name) => [name, join(folder, `${name}.csv`)]));
  const { check, verify, states } = await runScenario(crowd(offset), { ...paths, threads, verify: 'all' });
  return { check: check ?? verify, states, tables: names.map((name) => broughtHome(readCsv(paths[name]), offset)) };
}

describe.each(OFFSETS)('at [%d, %d, %d]', (...offset) => {
  test('a run has the tables and the check that it has at the origin', async () => {
    const home = await tablesOf(HOME, 1);
    expect(home.check).toMatchObject({ checked: 50, failures: 0 });
    expect(home.tables[2].map(({ type }) => type)).toEqual(
      expect.arrayContaining(['impact', 'enter', 'pushed', 'splash']),
    );
    for (const threads of [1, 2]) expect(await tablesOf(offset, threads)).toEqual(home);
  });

  test.each([
    ['ender_pearl', 'end'],
    ['item', 'end'],
    ['ball', 'enter'],
  ])('a sweep of %s with the goal %s has the rows that it has at the origin', async (preset, goal) => {
    const rowsAt = async (place, threads) => {
      const vary = {
        'position.x': { from: place[0], to: place[0] + 8, count: 5 },
        yaw: { from: -180, to: 0, count: 30 },
        speed: [0.4, 1, 150],
      };
      const entities = [{ preset, position: mover(place)(0, 4, 0.5), pitch: -10 }];
      const sweep = { vary, target: 'goal', goal, repeats: 10, spread: { pitch: 3 } };
      return broughtHome(await rowsOf({ ...yard(place), entities, sweep }, { threads }), place);
    };
    const home = await rowsAt(HOME, 1);
    expect(new Set(home.map(({ hit }) => hit)).size).toBe(2);
    for (const threads of [1, 2]) expect(await rowsAt(offset, threads)).toEqual(home);
  });

  test.each(['end', 'enter'])('a long miss with the goal %s is as at the origin', async (goal) => {
    const rowsAt = async (place) => {
      const at = mover(place);
      const sensors = [{ name: 'goal', min: at(3000, 0, 2000), max: at(3001, 1, 2001) }];
      const entities = [{ position: at(0, 30, 0), speed: 60, pitch: 0 }];
      const vary = { yaw: { from: -180, to: 180, count: 200 }, delay: [0, 5], lifetime: [30, 99] };
      const sweep = { vary, target: 'goal', goal, repeats: 2, spread: { pitch: 1 } };
      return broughtHome(
        await rowsOf({ ticks: 80, world: { origin: HOME, ground: 0 }, sensors, entities, sweep }),
        place,
      );
    };
    expect(await rowsAt(offset)).toEqual(await rowsAt(HOME));
  });

  test('aim finds the angles that it finds at the origin', async () => {
    const shotsAt = async (place) => {
      const entities = [{ preset: 'snowball', position: mover(place)(0, 3, 0) }];
      return (await aim({ ...yard(place), ticks: 200, entities }, { to: mover(place)(12, 5, 3) })).solutions;
    };
    const home = await shotsAt(HOME);
    expect([home.length, await shotsAt(offset)]).toEqual([2, home]);
  });

  test('a warning names the true place of a block that is not modelled', async () => {
    const cell = mover(offset)(9, 0, 0);
    const world = { origin: HOME, fill: [{ from: cell, to: cell, block: 'nether_portal' }] };
    const scenario = {
      ticks: 20,
      world,
      entities: [{ preset: 'item', position: mover(offset)(9.5, 2, 0.5) }],
      sweep: { vary: { tag: [1] } },
    };
    for (const { warnings } of [await runScenario(scenario), await runSweep(scenario)])
      expect(warnings.join()).toContain(cell.join(', '));
  });
});

test.each(['end', 'enter'])('a miss of millions of blocks is exact, and ranks rows, with the goal %s', async (goal) => {
  const scenario = {
    ticks: 10,
    sensors: [{ name: 'goal', min: [29_000_000, 0, 0], max: [29_000_001, 9, 9] }],
    entities: [{ position: [0, 1, 1], size: 1, gravity: 0, velocity: [-1, 0, 0] }],
    sweep: { vary: { 'position.x': [-29_000_000.00001, 20_005, 0] }, target: 'goal', goal },
  };
  const { best } = await runSweep(scenario, { report: join(folderWith(), 'report.html') });
  expect(best.map(({ run, miss }) => [run, miss])).toEqual(
    goal === 'end'
      ? [
          [1, 28_980_004.5],
          [2, 29_000_009.5],
          [0, 58_000_009.50001],
        ]
      : [
          [1, 28_979_994.5],
          [2, 28_999_999.5],
          [0, 57_999_999.50001],
        ],
  );
});

test('places all over the map come out exactly in each format, and a range spreads over it', async () => {
  const places = [
    [-29_999_999.99999, 5, 21_474.83648],
    [-21_474.83648, 5, 29_999_999.99999],
  ];
  const range = { min: [-3e7, 5, -3e7], max: [3e7, 5, 3e7] };
  const scenario = {
    ticks: 0,
    entities: [...places.map((position) => ({ position })), { count: 100, position: range }],
  };
  const folder = folderWith();
  for (const name of ['o.csv', 'o.jsonl', 'o.parquet']) await runScenario(scenario, { out: join(folder, name) });
  const [csv, ...others] = [
    readCsv(folder, 'o.csv'),
    readFileSync(join(folder, 'o.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
    await parquetReadObjects({ file: new Uint8Array(readFileSync(join(folder, 'o.parquet'))).buffer }),
  ].map((rows) => rows.map(({ x, y, z }) => [x, y, z].map(Number)));
  expect([csv.slice(0, 2), ...others]).toEqual([places, csv, csv]);
  expect(new Set(csv.slice(2).map(([x]) => Math.floor(x / 1e7))).size).toBe(6);
});

test('an entity is lost at the edge of the map, and the warning gives the limits', async () => {
  const { states, warnings } = await runScenario({
    ticks: 9,
    world: { origin: HOME },
    entities: [{ position: [30_019_999, 0, 0], velocity: [1, 0, 0] }],
  });
  expect([states.lost, warnings]).toEqual([1, [expect.stringMatching(/30,020,000 blocks.*20,000 on y/)]]);
});

describe('the scoreboard rule', () => {
  const classic = (x) => ({ preset: 'classic', position: [x, 5, 0] });
  const refusal =
    /x = 50000 is over 20,000 blocks from the origin \[0, 0, 0\], which is the range of the scoreboard rule/;
  const fromCsv = (rows) =>
    join(folderWith({ 's.json': { entities: [{ file: 'e.csv' }] }, 'e.csv': `x,y,z,preset\n${rows}` }), 's.json');

  test('has the origin of a wide scene put near its entities', async () => {
    const listed = { entities: [{ position: [-9e6, 5, 0] }, classic(1e6), classic(1_030_000)] };
    for (const scenario of [listed, fromCsv('-9000000,5,0,ball\n1000000,5,0,classic\n1030000,5,0,classic\n')])
      expect((await loadScenario(scenario)).terrain.origin).toEqual([1_015_000, 0, 0]);
  });

  test('keeps its range in a list, a CSV file, a sweep and an aim', async () => {
    await expect(loadScenario({ entities: [classic(0), classic(50_000)] })).rejects.toThrow(refusal);
    await expect(loadScenario(fromCsv('0,5,0,classic\n90000,5,0,ball\n50000,5,0,classic\n'))).rejects.toThrow(
      /e.csv:4: .*scoreboard/,
    );
    await expect(
      loadScenario({ entities: [classic(0)], sweep: { vary: { 'position.x': [0, 50_000] } } }),
    ).rejects.toThrow(refusal);
    const vary = {
      preset: ['ball', 'classic', 'item'],
      position: [
        [0, 5, 0],
        [50_000, 5, 0],
        [1, 5, 0],
      ],
    };
    await expect(runSweep({ entities: [{}], sweep: { vary } })).rejects.toThrow(refusal);
    await expect(aim({ entities: [{ ...classic(0), speed: 1 }] }, { to: [50_000, 5, 0] })).rejects.toThrow(refusal);
  });
});

test('mask and ignoreTicks work from a scenario file, and in a sweep', async () => {
  const scenario = {
    ticks: 60,
    sensors: [{ name: 'archer', min: [-1, 0, -1], max: [1, 2, 1], onEnter: 'remove', mask: 2 }],
    entities: [
      {
        preset: 'arrow',
        position: [0, 1, 0],
        speed: 1,
        pitch: -90,
        ignore: 'archer',
        ignoreTicks: 5,
        collisionLayers: 2,
      },
    ],
    sweep: { vary: { collisionLayers: [1, 2], ignoreTicks: [5, 500] }, target: 'archer', goal: 'enter' },
  };
  expect(tickfallJson('run s.json', folderWith({ 's.json': scenario })).states.removed).toBe(1);
  expect((await rowsOf(scenario)).map(({ hit }) => hit)).toEqual([false, false, true, false]);
});
