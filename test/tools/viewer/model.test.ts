// The parts of the page that need no browser. They are only in its bundle, so these tests take their source.
import { loadScenario, runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Session } from '../../../src/tools/viewer/page/model/session.ts';
import { KNOBS, tunedData, tunedText } from '../../../src/tools/viewer/page/model/tuning.ts';
import { lookOf } from '../../../src/tools/viewer/page/terrain/colours.ts';
import { layoutOf } from '../../../src/tools/viewer/page/terrain/layout.ts';
import { Mesher, Quads } from '../../../src/tools/viewer/page/terrain/mesher.ts';
import { Rooms } from '../../../src/tools/viewer/page/terrain/rooms.ts';

async function meshed(fills, { ground, cutY = Infinity, opens = false } = {}) {
  const fill = fills.map(([from, to, block]) => ({ from, to, block }));
  const { terrain } = await loadScenario({ world: { ground, fill }, entities: [] });
  const layout = layoutOf(terrain.grid, [0, 0, 0]);
  const [mesher, opaque, clear] = [new Mesher(terrain), new Quads(), new Quads()];
  const rooms = opens ? Rooms.of(terrain, layout.built) : undefined;
  for (const section of layout.tiles.flat()) mesher.mesh(section, { cutY, rooms }, opaque, clear);
  return { opaque, clear, layout };
}

const CUBE = [[-2, -2, -2], [17, 17, 17], 'stone'];
const HOLLOW = [[-1, -1, -1], [16, 16, 16], 'air'];

test.each([
  ['a solid cube across sections has only its surface', [CUBE], {}, [6 * 400, 0]],
  ['so has one of glass', [[CUBE[0], CUBE[1], 'glass']], {}, [0, 6 * 400]],
  ['a cut one has a lid', [CUBE], { cutY: 3 }, [2 * 400 + 4 * 100, 0]],
  ['a room has two surfaces', [CUBE, HOLLOW], {}, [6 * 400 + 6 * 324, 0]],
  ['an opened one has the inner, and a frame', [CUBE, HOLLOW], { opens: true }, [6 * 324 + 6 * 76 + 6 * 72, 0]],
  [
    'slabs hide each other, and stone shows through glass',
    [
      [[0, 0, 0], [1, 0, 0], 'oak_slab'],
      [[5, 0, 0], [5, 0, 0], 'stone'],
      [[6, 0, 0], [6, 0, 0], 'glass'],
    ],
    {},
    [16, 5],
  ],
])('%s', async (_, fills, options, counts) => {
  const { opaque, clear } = await meshed(fills, options);
  expect([opaque.count, clear.count]).toEqual(counts);
});

test('a shape is its collision boxes', async () => {
  const { positions } = (await meshed([[[0, 0, 0], [0, 0, 0], 'oak_fence']])).opaque;
  expect([...new Set(positions)].sort()).toEqual([0, 0.375, 0.625, 1.5]);
});

test('the ground is covered once, around a pit on the border of a section too', async () => {
  const { opaque, layout } = await meshed(
    [
      [[0, -1, 0], [0, -1, 0], 'air'],
      [[99, 0, -70], [99, 0, -70], 'stone'],
    ],
    { ground: 0 },
  );
  const plainArea = layout.plains.reduce((sum, [x0, z0, x1, z1]) => sum + (x1 - x0) * (z1 - z0), 0);
  expect(plainArea + opaque.count).toBe(80_000 ** 2 + 4 + 4);
});

test('colours go by what a block is made of', () => {
  const strongest = (name) => {
    const channels = [16, 8, 0].map((shift) => (lookOf(name).top >> shift) & 255);
    return 'rgb'[channels.indexOf(Math.max(...channels))];
  };
  expect(
    ['red_wool', 'brick_stairs[facing=east]', 'grass_block', 'oak_leaves', 'water', 'blue_ice'].map(strongest).join(''),
  ).toBe('rrggbb');
  expect(lookOf('birch_stairs')).toEqual(lookOf('birch_planks'));
});

test('tuning one entry leaves alone those that alias it', () => {
  const text = 'entities:\n  - &ball { position: [0, 1, 0] }\n  - *ball\n';
  const drags = (tuning) => parse(tunedText(text, tuning)).entities.map(({ drag }) => drag);
  expect([drags([{ drag: 0.1 }, {}]), drags([{}, { drag: 0.2 }])]).toEqual([
    [0.1, undefined],
    [undefined, 0.2],
  ]);
});

test('a fluid stands at its level, in a waterlogged block too, and fills its cell only under more of itself', async () => {
  const heightsOf = async (...fills) =>
    [...new Set((await meshed(fills)).clear.positions.filter((_, at) => at % 3 === 1))].sort();
  expect(await heightsOf([[0, 0, 0], [0, 0, 0], 'water[level=5]'])).toEqual([0, 3 / 9]);
  expect(await heightsOf([[0, 0, 0], [0, 0, 0], 'oak_slab[waterlogged=true]'])).toEqual([0, 8 / 9]);
  expect(await heightsOf([[0, 0, 0], [0, 1, 0], 'water'])).toEqual([0, 1, 1 + 8 / 9]);
  const pond = await meshed([
    [[0, 0, 0], [2, 2, 2], 'water'],
    [[1, 1, 1], [1, 1, 1], 'kelp'],
  ]);
  expect(pond.clear.count).toBe(6 * 9);
});

const CANNON = {
  ticks: 120,
  world: { ground: 0 },
  entities: [
    { preset: 'tnt', position: [2, 2, 0.5], delay: 35, lifetime: 60 },
    { preset: 'tnt', position: [0.5, 0, 0.5], count: 3, lifetime: 40 },
    { preset: 'item', position: [-2, 0, 0.5] },
    { position: [9, 5, 0.5], delay: 70 },
  ],
};

async function sessionOf(data) {
  const { terrain } = await loadScenario(data);
  return Session.open({ data, terrain, build: (tuning) => loadScenario(tunedData(data, tuning)) });
}

test('scrubbing back and forth over delays and explosions shows what a run gives', async () => {
  const { playback, timeline } = await sessionOf(CANNON);
  for (const ticks of [120, 39, 40, 101, 34, 71, 110, 0, 96]) {
    playback.approach(ticks, Infinity);
    expect(timeline.hash()).toBe((await runScenario(CANNON, { ticks })).hash);
  }
});

test('the closed form follows an entity from the end of its delay, and again after a push', async () => {
  const session = await sessionOf(CANNON);
  session.select(0);
  session.recordHeights(Infinity);
  const free = session.recorder.heights.filter(({ expected }) => !Number.isNaN(expected));
  expect([free[0].tick, free.some(({ tick }) => tick > 41)]).toEqual([36, true]);
  for (const { actual, expected } of free) expect(actual).toBeCloseTo(expected, 3);
});

test('a throw has no delay, and a slider leaves alone the entities whose rule lacks its field', async () => {
  const session = await sessionOf(CANNON);
  session.throwBall([20, 5, 0], [25, 0, 0]);
  session.playback.approach(1, Infinity);
  expect(session.timeline.columns.x[session.timeline.slotOf(6)]).toBeGreaterThan(2_000_000);
  await session.tune(
    KNOBS.find(({ field }) => field === 'restitution'),
    0.5,
    undefined,
  );
  expect(session.tuning).toEqual([{}, {}, {}, { restitution: 0.5 }]);
});
