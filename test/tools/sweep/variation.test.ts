import { InputError } from 'tickfall';
import { loadScenario, runScenario, runSweep } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { bucketScene, gridOf, rowsOf } from '../../support/sweeps.ts';

const free = (vary, more = {}, entity = {}) => ({
  ticks: 1,
  entities: [{ position: [0, 0, 0], ...entity }],
  sweep: { vary, ...more },
});
const column = (rows, name) => rows.map((row) => row[name]);

test.each([
  [{ from: 0, to: 0.3, step: 0.1 }, [0, 0.1, 0.2, 0.3]],
  [{ from: 1, to: 0, step: -0.4 }, [1, 0.6, 0.2]],
  [{ from: 0, to: 1, count: 4 }, [0, 0.33333, 0.66667, 1]],
  [{ from: 0.5, to: 0.5, step: 1 }, [0.5]],
  [
    [0.8, 0.5, 0.8],
    [0.8, 0.5, 0.8],
  ],
])('%j gives %j', async (values, expected) =>
  expect(column(await rowsOf(free({ restitution: values })), 'restitution')).toEqual(expected),
);

test('the last field changes fastest, and any field or part of one can vary', async () => {
  const vary = {
    preset: ['item', 'classic'],
    order: ['ASD', 'SAD'],
    'velocity.x': [1, 2],
    'drag.vertical': [0.5],
    tag: [-7],
    collideEntities: [false],
  };
  const rows = await rowsOf(free(vary, {}, { velocity: [9, 0, 3] }));
  expect(rows.map(({ run, preset, order, x, y, z }) => [run, preset, order, x, y, z].join(' '))).toEqual([
    '0 item ASD 1 -0.04 3',
    '1 item ASD 2 -0.04 3',
    '2 item SAD 1 0 3',
    '3 item SAD 2 0 3',
    '4 classic ASD 1 -0.002 3',
    '5 classic ASD 2 -0.002 3',
    '6 classic SAD 1 0 3',
    '7 classic SAD 2 0 3',
  ]);
  expect(Object.keys(rows[0]).join()).toBe(
    `run,${Object.keys(vary)},x,y,z,state,bounces,firstContactTick,lastBounceTick,restTick,apex,` +
      'firstContactX,firstContactY,firstContactZ,firstContactBlock,range,endSpeed,endTick,stoppedBy',
  );
  expect(rows[0]).toMatchObject({
    'velocity.x': 1,
    'drag.vertical': 0.5,
    tag: -7,
    collideEntities: false,
    restTick: null,
  });
});

test('vectors vary whole, far from 0 too, and the entity may leave a field to the sweep', async () => {
  const vary = {
    position: [
      [29_999_000.5, 1, 2],
      [29_999_001, 3, 4],
    ],
    speed: [2],
    'acceleration.z': [0.5],
  };
  const scenario = { ticks: 1, entities: [{ yaw: -90, gravity: 0.25 }], sweep: { vary } };
  expect(await rowsOf(scenario)).toMatchObject([
    { 'position.x': 29_999_000.5, 'position.y': 1, x: 29_999_002.5, y: 0.75, z: 2.5 },
    { 'position.x': 29_999_001, 'position.z': 4, x: 29_999_003, y: 2.75, z: 4.5 },
  ]);
  expect((await runScenario(scenario)).entities).toBe(1);
});

test('thrust follows each launch', async () =>
  expect(await rowsOf(free({ yaw: [0, -90] }, {}, { preset: 'fireball', speed: 1 }))).toMatchObject([
    { x: 0, z: 1.045 },
    { x: 1.045, z: 0 },
  ]));

describe('a sample', () => {
  const vary = {
    mass: { min: 1, max: 101 },
    order: ['ASD', 'SAD'],
    lifetime: { min: 1, max: 4 },
    pitch: { min: -50, max: 50 },
  };
  const drawn = async (more, seed = 0) =>
    (await rowsOf({ ...free(vary, { samples: 100, ...more }, { speed: 1 }), seed })).slice(0, 100);
  const strataOf = (rows, name, least) => new Set(column(rows, name).map((value) => Math.floor(value - least))).size;

  test('by Latin hypercube has one value in each stratum of each field, in orders of their own', async () => {
    const rows = await drawn({ sampling: 'latin' });
    expect([strataOf(rows, 'mass', 1), strataOf(rows, 'pitch', -50)]).toEqual([100, 100]);
    expect([1, 2, 3, 4].map((ticks) => rows.filter(({ lifetime }) => lifetime === ticks).length)).toEqual([
      25, 25, 25, 25,
    ]);
    expect(Math.abs(rows.reduce((sum, { mass, pitch }) => sum + (mass - 51) * pitch, 0) / (100 * 833))).toBeLessThan(
      0.3,
    );
  });

  test('at random stays in range, and follows the seed alone', async () => {
    const rows = await drawn({});
    expect(rows.every(({ mass, order }) => mass >= 1 && mass <= 101 && order === 'ASD')).toBe(true);
    expect([strataOf(rows, 'mass', 1) > 50, strataOf(rows, 'mass', 1) < 80]).toEqual([true, true]);
    expect(await drawn({})).toEqual(rows);
    expect(await drawn({}, 1)).not.toEqual(rows);
  });
});

describe('the rows that are kept', async () => {
  const scenario = bucketScene(gridOf(100, 130));
  const all = await rowsOf(scenario);
  const bestBy = (score, count, rows = all) =>
    rows.toSorted((a, b) => score(a) - score(b) || a.miss - b.miss).slice(0, count);

  test.each([
    [{ hits: true }, all.filter(({ hit }) => hit)],
    [{ best: 3 }, bestBy(() => 0, 3)],
    [{ best: 5000, greatest: 'apex' }, bestBy(({ apex }) => -apex, 5000)],
    [{ best: 40, least: 'enterTick' }, bestBy(({ enterTick }) => enterTick ?? 1e9, 40)],
    [{ best: 7, nearest: ['x', 5.5] }, bestBy(({ x }) => Math.round(1e5 * Math.abs(x - 5.5)), 7)],
    [
      { best: 7, hits: true, least: 'bounces' },
      bestBy(
        ({ bounces }) => bounces,
        7,
        all.filter(({ hit }) => hit),
      ),
    ],
  ])('with %j', async (options, ranked) => {
    expect(await rowsOf(scenario, { ...options, threads: 2 })).toEqual(ranked.toSorted((a, b) => a.run - b.run));
    const hits = all.filter(({ hit }) => hit).length;
    expect(await runSweep(scenario, options)).toMatchObject({
      rows: 13_000,
      kept: ranked.length,
      hits,
      best: ranked.slice(0, 10),
    });
  });
});

test('a reader that stops ends the work', async () => {
  const { sweep } = await import('tickfall/node');
  for await (const { run } of sweep(bucketScene(gridOf(30_000, 30_000))))
    if (run === 5000) return expect(run).toBe(5000);
});

describe('is refused on reading, before any work', () => {
  const range = (fields) => free({ pitch: { from: -80, to: 0, ...fields } }, {}, { speed: 1 });
  test.each([
    [range({ step: 0 }), 'sweep.vary.pitch.step: cannot be 0'],
    [range({ step: -1 }), 'sweep.vary.pitch.step: -1 leads away from 0. Use 1, or swap from and to.'],
    [range({ count: 1 }), 'sweep.vary.pitch.count: cannot be 1'],
    [range({ to: 91, count: 3 }), 'sweep.vary.pitch.to: cannot be 91'],
    [free({ pich: [1] }), 'sweep.vary.pich: is no entity field, and no path in the scenario. Did you mean "pitch"?'],
    [free({ speed: 2 }), 'sweep.vary.speed: cannot be 2. Use a list'],
    [free({ speed: [] }), 'sweep.vary.speed: is an empty list'],
    [free({ velocity: { from: 0, to: 1, count: 2 } }), 'Name one part of it, such as velocity.x.'],
    [free({ lifetime: { from: 1, to: 3, count: 7 } }), 'count: would repeat whole numbers. Use at most 3.'],
    [free({ 'position.x': [1] }, {}, { position: undefined }), 'entities[0].position: is missing'],
    [
      bucketScene({ ...gridOf(2, 2), repeats: 5, spread: { lifetime: 3 } }),
      'sweep.spread.lifetime: the entity has none',
    ],
    [bucketScene({ ...gridOf(2, 2), repeats: 5, spread: { restSpeed: 1 } }), 'sweep.spread: with speed 0.5'],
    [free({ speed: [1] }, { samples: 5 }), 'sweep.samples: nothing is drawn'],
    [free({ speed: [1] }, { goal: 'enter' }), 'sweep.goal: needs a target'],
    [
      free({ preset: ['ball', 'classic'], size: [1] }),
      'sweep.vary: with preset "classic", size 1, size: a scoreboard entity is a point, unless it collides',
    ],
    [free({ 'position.y': [0, 50_000] }), 'with position.y 50000, position: y = 50000 is over'],
    [
      bucketScene({ vary: {}, target: 'buckett' }),
      'sweep.target: no sensor is named "buckett". Did you mean "bucket"?',
    ],
    [bucketScene({ ...gridOf(2, 2), repeats: 5 }), 'sweep.repeats: would all be alike'],
    [bucketScene({ ...gridOf(2, 2), repeats: 5, spread: { order: 1 } }), 'sweep.spread.order: is not one number'],
  ])('case %#', async (scenario, message) => {
    await expect(loadScenario(scenario)).rejects.toThrow(InputError);
    await expect(loadScenario(scenario)).rejects.toThrow(message);
  });
});

test.each([
  [{ hits: true }, 'hits: the sweep has no target'],
  [{ best: 3 }, 'best: the sweep has no target to be best at'],
  [{ least: 'apx' }, 'least: "apx" is no column of numbers. Did you mean "apex"?'],
  [{ least: 'x', greatest: 'y' }, 'greatest: cannot be given beside least'],
  [{ resume: true }, 'resume: needs out'],
])('the options %j are refused', (options, message) =>
  expect(runSweep(free({ speed: [1] }), options)).rejects.toThrow(message),
);

test.each([
  [free({ pitch: { from: -80, to: 0 } }, {}, { speed: 1 }), 'sweep.vary.pitch: needs either a count or a step'],
  [free({ speed: { min: 1, max: 2 } }), 'the sweep needs samples'],
  [bucketScene(gridOf(100_000, 10_001)), 'sweep.vary: this makes 1,000,100,000 rows, over the limit of 1,000,000,000'],
])('ranges that only a search can use are read, and a sweep refuses them: case %#', async (given, message) => {
  const scenario = await loadScenario(given);
  await expect(runSweep(scenario)).rejects.toThrow(InputError);
  await expect(runSweep(scenario)).rejects.toThrow(message);
});
