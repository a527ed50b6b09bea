// The game's rule, fluids and delays in the shader against the kernel, over every entity.
import fc from 'fast-check';
import { presetNames } from 'tickfall';
import { expect, test } from 'vitest';
import { expectSameRun, expectSameSweep } from '../../support/gpu.ts';
import { needGpu } from '../../support/needs.ts';
import { movedBy, PLACES } from './places.ts';

const OLD_BLOCKS = [
  ...['stone', 'stone', 'ice', 'slime_block', 'soul_sand', 'oak_stairs', 'oak_fence', 'cobweb', 'ladder', 'rail'],
  ...['water', 'water', 'water[level=2]', 'water[level=5]', 'water[level=8]', 'lava', 'lava[level=4]'],
];
const NEW_BLOCKS = [
  ...OLD_BLOCKS,
  ...['honey_block', 'powder_snow', 'sweet_berry_bush', 'red_bed', 'oak_slab', 'oak_slab[waterlogged=true]'],
  ...['bubble_column[drag=false]', 'bubble_column[drag=true]'],
];
const SIDE = 12;
const SENSORS = [
  { name: 'net', min: [1, 1, 1], max: [2, 4, 2], onEnter: 'stick' },
  { name: 'drain', min: [9, 1, 1], max: [10, 4, 2], onEnter: 'remove' },
];

/** A field of random blocks, with a few more on top of it, and a pool with a current in one corner. */
function worldOf(blocks, seed) {
  const picks = fc.sample(fc.noBias(fc.constantFrom(...blocks)), { seed, numRuns: 2 * SIDE * SIDE });
  const cells = picks.flatMap((block, index) => {
    const at = [index % SIDE, Math.floor(index / SIDE / SIDE), Math.floor(index / SIDE) % SIDE];
    return at[1] === 0 || index % 5 === 0 ? [{ from: at, to: at, block }] : [];
  });
  const pool = [
    { from: [7, 0, 7], to: [11, 2, 11], block: 'water' },
    { from: [10, 2, 7], to: [11, 2, 11], block: 'water[level=3]' },
  ];
  return { ground: 0, fill: [...cells, ...pool] };
}

const thrown = (fields, count = 24) => ({
  count,
  position: { min: [0, 0.5, 0], max: [SIDE, 4, SIDE] },
  velocity: { min: [-0.4, -0.8, -0.4], max: [0.4, 0.3, 0.4] },
  power: 0,
  ...fields,
});
const delayed = { delay: { min: 0, max: 45 }, lifetime: { min: 1, max: 50 } };

test.for([
  ['1.8.9', OLD_BLOCKS],
  ['1.16.5', [...OLD_BLOCKS, 'honey_block', 'bubble_column[drag=true]']],
  ['26.2', NEW_BLOCKS],
])('every preset of %s has the same table and warnings', { timeout: 600_000 }, async ([game, blocks], context) => {
  await needGpu(context);
  const presets = presetNames(game).filter((name) => name !== 'ball' && name !== 'classic');
  const entities = [
    ...presets.map((preset) => thrown({ preset })),
    ...['player', 'item'].map((preset) => thrown({ preset }, 100)),
    ...['stick', 'remove'].map((onImpact) => thrown({ preset: 'item', onImpact })),
    thrown({ preset: 'tnt', stepHeight: 1.5 }),
    thrown({ preset: 'arrow', velocity: { min: [-9, -9, -9], max: [9, 0, 9] } }),
    thrown({ preset: 'item', position: [5, 19_990, 5], velocity: [0, 4, 0] }, 1),
    thrown({ preset: 'item', ...delayed }, 60),
  ];
  const scenario = { game, ticks: 40, world: worldOf(blocks, 1), sensors: SENSORS, entities };
  const { states, warnings } = await expectSameRun(scenario, { verify: 'off' });
  expect(Math.min(states.moving, states.resting, states.removed, states.waiting, states.lost)).toBeGreaterThan(0);
  expect(warnings.join('\n')).toMatch(/entities met lava/);
});

/** Seams through the place of the origin then cut the field, its pool and its sensors. */
const centred = (scenario) => movedBy([-8, 0, -8], scenario);
const SEAM_SENSORS = [
  ...SENSORS,
  { name: 'across', min: [7.50001, 2, 2], max: [8.7, 4, 3.00003], onEnter: 'stick', mask: 2 },
  { name: 'along', min: [2, 2, 7.9], max: [4, 4, 8.2], onEnter: 'remove' },
];

test.for(PLACES)('so has every preset at %s', { timeout: 600_000 }, async ([, place], context) => {
  await needGpu(context);
  const presets = presetNames('26.2').filter((name) => name !== 'ball' && name !== 'classic');
  const entities = [
    ...presets.map((preset) => thrown({ preset })),
    thrown({ preset: 'item', collisionLayers: 2, ignore: 'along', ignoreTicks: { min: 0, max: 30 } }, 100),
    thrown({ preset: 'arrow', velocity: { min: [-9, -2, -9], max: [9, 2, 9] } }),
  ];
  const scenario = { game: '26.2', ticks: 30, world: worldOf(NEW_BLOCKS, 4), sensors: SEAM_SENSORS, entities };
  const { states } = await expectSameRun(movedBy(place, centred(scenario)), { verify: 'off' });
  expect(Math.min(states.moving, states.resting, states.removed)).toBeGreaterThan(0);
  expect(states.lost > 0).toBe(place === PLACES.at(-1)[1]);
});

test("a pearl's thrower arrives in the frame that the pearl came from", { timeout: 600_000 }, async (context) => {
  await needGpu(context);
  // They are so few that the run itself compares all their columns with the kernel's.
  const position = { min: [7, 1, 7], max: [9, 2, 9] };
  const entities = [thrown({ preset: 'ender_pearl', position, velocity: { min: [-2, -2, -2], max: [2, -1, 2] } }, 60)];
  const scenario = centred({ ticks: 3, world: { ground: 0, fill: [] }, sensors: [], entities });
  expect((await expectSameRun(movedBy(PLACES[1][1], scenario), { verify: 'off' })).states.removed).toBe(60);
});

test("a sweep of the game's presets has the same bytes", { timeout: 600_000 }, async (context) => {
  await needGpu(context);
  const vary = {
    preset: ['ender_pearl', 'item', 'player', 'arrow'],
    speed: { min: 0, max: 0.8 },
    yaw: { min: -180, max: 180 },
    pitch: { min: -60, max: 60 },
  };
  const { hits, rows } = await expectSameSweep({
    ticks: 40,
    world: worldOf(NEW_BLOCKS, 2),
    sensors: [{ name: 'target', min: [3, 0, 3], max: [6, 2, 6] }],
    entities: [{ position: [6, 3, 6], delay: 3 }],
    sweep: { vary, samples: 60, target: 'target', goal: 'enter' },
  });
  expect(Math.min(hits, rows - hits)).toBeGreaterThan(0);
});

test('wind charges that can push nothing just end, and a long delay costs no dispatches', {
  timeout: 600_000,
}, async (context) => {
  await needGpu(context);
  const entities = [0, 1_500_000_000].map((delay) => ({
    preset: 'wind_charge',
    position: [0, 3, 0],
    velocity: [0, -1, 0],
    delay,
  }));
  expect((await expectSameRun({ ticks: 2e9, world: { ground: 0 }, entities })).states.removed).toBe(2);
});

test('swept balls float, drift and wait as they do on the CPU', async (context) => {
  await needGpu(context);
  const entities = [
    thrown({ preset: 'ball' }, 100),
    thrown({ preset: 'ball', buoyancy: { min: 0, max: 4 } }, 200),
    thrown({ preset: 'player', buoyancy: 2 }, 100),
    thrown({ preset: 'ball', ...delayed }, 200),
    thrown({ preset: 'ball', position: [5, -3, 5], delay: 4 }, 1),
  ];
  const scenario = { ticks: 40, world: worldOf(NEW_BLOCKS, 3), sensors: SENSORS, entities };
  const { states } = await expectSameRun(scenario, { verify: 'off' });
  expect(Math.min(states.resting, states.removed, states.waiting, states.buried)).toBeGreaterThan(0);
});
