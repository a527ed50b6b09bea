// The shader against the kernel, over every entity, and not only the sample that a run checks by itself.
// A change to a rule must be made in both. This runs on Chromium's SwiftShader, unless VK_ICD_FILENAMES names another driver.
import { join } from 'node:path';
import fc from 'fast-check';
import { loadScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { REACH_BLOCKS } from '../../../dist/src/core/limits.js';
import { withEntityCount } from '../../../dist/src/tools/run/benchmark.js';
import { ROOT } from '../../support/command.ts';
import { expectSameRun, expectSameSweep } from '../../support/gpu.ts';
import { needGpu } from '../../support/needs.ts';
import {
  between,
  CUBES,
  entityOf,
  fillOf,
  listOf,
  merged,
  ROOM,
  runs,
  SHAPES,
  vectorOf,
} from '../../support/scenes.ts';
import { bucketScene, gridOf, yardScene } from '../../support/sweeps.ts';
import { movedBy, PLACES } from './places.ts';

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
  ['a room of shapes', SHAPES, crowdOf(4), 60, ['resting', 'buried', 'removed']],
  ['a room of cubes, at every legal speed', CUBES, crowdOf(200), 12, ['lost']],
  [
    'the edges of the range',
    CUBES,
    crowdOf(200, vectorOf(fc.oneof(between(-20000, 20000), fc.constantFrom(0, -20000, 19990)))),
    40,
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

const layers = fc.constantFrom(0, 1, 2, 3, -(2 ** 31));
const maskedSensors = fc
  .tuple(...[0, 1, 2, 3, 4, 5].map(() => fc.tuple(vectorOf(between(-5, 2)), vectorOf(between(1, 4)))))
  .map((boxes) =>
    boxes.map(([min, size], index) => ({
      name: `s${index}`,
      min,
      max: min.map((low, axis) => Number((low + size[axis]).toFixed(5))),
      onEnter: index % 2 ? 'stick' : 'remove',
      mask: [undefined, -1, 1, 2, 0, -(2 ** 31) | 2][index],
    })),
  );
const noticing = fc.record(
  {
    collisionLayers: layers,
    ignore: fc.constantFrom('s0', 's1', 's2', 's3'),
    ignoreTicks: fc.integer({ min: 0, max: 65 }),
    delay: fc.constantFrom(0, 0, 0, 1, 30, 60),
  },
  { requiredKeys: ['ignore'] },
);

test.for([['the origin', [0, 0, 0]], ...PLACES])(
  'so have swept entities among sensors that have masks or are ignored for a time, at %s',
  async ([, place], context) => {
    await needGpu(context);
    // The room has no roof, so that fast entities leave it.
    const world = listOf(fillOf(SHAPES), 5, 15).map((fills) => ({
      blocks: SHAPES,
      fill: [...ROOM, { from: [-5, 5, -5], to: [4, 5, 4], block: 'air' }, ...fills],
    }));
    const entities = listOf(merged(entityOf('swept', 20), noticing), 900, 1000);
    const compare = async (scenario) => {
      const { states } = await expectSameRun(movedBy(place, { ...scenario, ticks: 60 }), { verify: 'off' });
      expect(Math.min(states.moving, states.resting, states.removed, states.buried, states.waiting)).toBeGreaterThan(0);
    };
    await fc.assert(fc.asyncProperty(fc.record({ world, sensors: maskedSensors, entities }), compare), runs(1));
  },
);

test('so have entities that stop on a seam, cross several, or leave the world', async (context) => {
  await needGpu(context);
  const flying = { preset: 'ball', gravity: 0, drag: 0 };
  const entities = [1, -1].flatMap((side) =>
    [20_000, 60_000, REACH_BLOCKS - 500].flatMap((seam) =>
      [1, -1].flatMap((way) => [
        { ...flying, position: [side * seam - way, 0, side * seam + way], velocity: [way, 0, -way], lifetime: 1 },
        { ...flying, position: [side * seam, 0, 0], velocity: [200 * way, 0, 199.99999] },
      ]),
    ),
  );
  const { states } = await expectSameRun({ ticks: 450, world: { origin: [0, 0, 0] }, entities }, { verify: 'off' });
  expect(states).toMatchObject({ removed: 12, lost: 2, moving: 10 });
});

test('a sensor notices a sleeper once its time of ignoring is over, however late', async (context) => {
  await needGpu(context);
  const sensors = [{ name: 'drain', min: [-1, 0, -1], max: [1, 1, 1], onEnter: 'remove' }];
  const entities = [1e9 - 1, 1e9].map((ignoreTicks) => ({ position: [0, 2, 0], ignore: 'drain', ignoreTicks }));
  const { states } = await expectSameRun({ ticks: 1e9, world: { ground: 0 }, sensors, entities });
  expect(states).toMatchObject({ removed: 1, resting: 1 });
});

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

test('so has a sweep across a seam, to a target that it ignores for a time', async (context) => {
  await needGpu(context);
  const vary = { speed: { min: 0, max: 1 }, yaw: { min: -180, max: 180 }, pitch: { min: -90, max: 90 } };
  const scenario = {
    ticks: 60,
    world: { fill: ROOM },
    sensors: [
      { name: 'target', min: [-3, -5, -3], max: [2, -1, 2] },
      { name: 'net', min: [0, -5, -5], max: [5, -3, 5], onEnter: 'stick' },
    ],
    entities: [{ position: [-1, 0, 1], ignore: 'target', ignoreTicks: 40 }],
    sweep: { vary, samples: 300, target: 'target', goal: 'enter' },
  };
  const { hits, rows } = await expectSameSweep(movedBy(PLACES[0][1], scenario));
  expect(Math.min(hits, rows - hits)).toBeGreaterThan(0);
});

test('so have the first contacts and the ends of launches that bounce, stick and break', async (context) => {
  await needGpu(context);
  const scene = yardScene({});
  await expectSameSweep({
    ...scene,
    sweep: { vary: { onImpact: ['bounce', 'stick', 'remove'], ...scene.sweep.vary } },
  });
});
