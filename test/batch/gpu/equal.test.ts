// The shader against the kernel, over every entity, and not only the sample that a run checks by itself.
import { join } from 'node:path';
import fc from 'fast-check';
import { loadScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { withEntityCount } from '../../../dist/src/tools/run/benchmark.js';
import { ROOT } from '../../support/command.ts';
import { expectSameRun, expectSameSweep } from '../../support/gpu.ts';
import { needGpu } from '../../support/needs.ts';
import { between, CUBES, entityOf, fillOf, listOf, ROOM, runs, SHAPES, vectorOf } from '../../support/scenes.ts';
import { bucketScene, gridOf } from '../../support/sweeps.ts';

test.for(['classic-room', 'classic-drift', 'mixed-room'])('%s has the same hash and table', async (name, context) => {
  await needGpu(context);
  await expectSameRun(join(ROOT, `test/cases/${name}.json`));
});

test.for(['scoreboard', 'swept'])('so has arena/%s, in uneven chunks', async (rule, context) => {
  await needGpu(context);
  await expectSameRun(withEntityCount(await loadScenario(join(ROOT, `scenarios/arena-${rule}.yaml`)), 1000), {
    chunkSize: 377,
    ticks: 200,
  });
});

const sensors = listOf(
  fc.tuple(vectorOf(between(-5, 4, 12500)), vectorOf(between(0.01, 2)), fc.constantFrom('stick', 'remove')),
  0,
  2,
).map((each) =>
  each.map(([min, size, onEnter], index) => ({
    name: `s${index}`,
    min,
    max: min.map((low, axis) => low + size[axis]),
    onEnter,
  })),
);
const crowdOf = (topSpeed, place) =>
  listOf(
    fc
      .tuple(fc.oneof(entityOf('swept', topSpeed), entityOf('scoreboard', topSpeed)), place ?? fc.constant(undefined))
      .map(([fields, position]) => ({ ...fields, position: position ?? fields.position })),
    900,
    1000,
  );

test.for([
  ['a room of shapes', SHAPES, crowdOf(4), 120, ['resting', 'buried', 'removed']],
  ['a room of cubes, at every legal speed', CUBES, crowdOf(200), 12, ['lost']],
  [
    'the edges of the range',
    CUBES,
    crowdOf(200, vectorOf(fc.oneof(between(-20000, 20000), fc.constantFrom(0, -20000, 19990)))),
    150,
    ['lost'],
  ],
])(
  'so have random entities under the swept and scoreboard rules in %s',
  async ([, blocks, entities, ticks, mustSee], context) => {
    await needGpu(context);
    const fill = listOf(fillOf(blocks), 5, 25).map((fills) => [...ROOM, ...fills]);
    const world = fc.record({
      blocks: fc.constant(blocks),
      fill,
      ground: fc.constantFrom(undefined, -19_990, -3),
      origin: fc.constant([0, 0, 0]),
    });
    const seen = new Set();
    const compare = async (scenario) => {
      const { states } = await expectSameRun({ ...scenario, ticks }, { verify: 'off' });
      for (const [state, count] of Object.entries(states)) if (count > 0) seen.add(state);
    };
    await fc.assert(fc.asyncProperty(fc.record({ world, sensors, entities }), compare), runs(2));
    expect([...seen]).toEqual(expect.arrayContaining(mustSee));
  },
);

test('so has a chunk whose ticks go some lanes at a time', async (context) => {
  await needGpu(context);
  const entities = [
    { preset: 'classic', count: 9000, position: { min: [0, 1, 0], max: [9, 400, 9] }, velocity: [0, -190, 0] },
  ];
  await expectSameRun({ ticks: 4, world: { ground: 0 }, entities });
});

test('entities that sleep cost no dispatches, and still expire', async (context) => {
  await needGpu(context);
  const entities = [{ position: [0, 9, 0] }, { position: [0, 9, 0], lifetime: 1_500_000_000 }];
  expect((await expectSameRun({ ticks: 2e9, world: { ground: 0 }, entities })).states).toMatchObject({
    resting: 1,
    removed: 1,
  });
});

test.for([
  ['ending in the target, with repeats', { ...gridOf(12, 14), repeats: 9, spread: { yaw: 2, speed: 0.05 } }, {}],
  [
    'entering it, for several presets',
    { vary: { preset: ['arrow', 'item', 'classic', 'tnt'], ...gridOf(20, 20).vary }, target: 'bucket', goal: 'enter' },
    {},
  ],
  ['the best of several shards', gridOf(130, 130), { best: 500, greatest: 'apex', ticks: 25 }],
])('a sweep of %s has the same bytes', async ([, sweep, options], context) => {
  await needGpu(context);
  expect((await expectSameSweep(bucketScene(sweep), options)).hits).toBeGreaterThan(0);
});

test('so has a sweep of random launches under the swept and scoreboard rules, in random rooms', async (context) => {
  await needGpu(context);
  const drawn = (min, max) => ({ min, max });
  const vary = {
    preset: ['ball', 'classic', 'arrow', 'item'],
    ...Object.fromEntries(['x', 'y', 'z'].map((axis) => [`position.${axis}`, drawn(-4, 4)])),
    speed: drawn(0, 2),
    yaw: drawn(-180, 180),
    pitch: drawn(-90, 90),
  };
  const target = { name: 'target', min: [-3, -6, -3], max: [2, -1, 2] };
  let [seenHits, seenMisses] = [0, 0];
  const compare = async (seed, fills, others, goal) => {
    const world = { blocks: SHAPES, fill: [...ROOM, ...fills] };
    const sweep = { vary, samples: 200, target: target.name, goal };
    const { hits, rows } = await expectSameSweep({
      seed,
      ticks: 60,
      world,
      sensors: [target, ...others],
      entities: [{ restitution: 0.6 }],
      sweep,
    });
    seenHits += hits;
    seenMisses += rows - hits;
  };
  await fc.assert(
    fc.asyncProperty(fc.nat(1e6), listOf(fillOf(SHAPES), 5, 25), sensors, fc.constantFrom('end', 'enter'), compare),
    runs(3),
  );
  expect(Math.min(seenHits, seenMisses)).toBeGreaterThan(0);
});
