import { join } from 'node:path';
import { fit } from 'tickfall/node';
import { expect, test } from 'vitest';
import { ORDERS } from '../../../src/analytic/flight.ts';
import { folderWith } from '../../support/command.ts';
import { RANGES, range, recorded, sceneOf, THROW, TRUTH } from '../../support/recordings.ts';

function expectWithinFivePercent({ best, fits, undetermined }, truth = TRUTH) {
  for (const [key, value] of Object.entries(truth)) expect(Math.abs(best[key] / value - 1), key).toBeLessThan(0.05);
  expect({ fits, undetermined }).toEqual({ fits: true, undetermined: [] });
}

test.each([
  [1, TRUTH],
  [2, { gravity: 0.08, drag: 0.01, restitution: 0.85 }],
  [3, { gravity: 0.03, drag: 0.03, restitution: 0.35 }],
])('45 noisy samples give the coefficients, through bounces off a floor and a wall (%i)', async (seed, truth) => {
  const world = { fill: [{ from: [6, 0, -9], to: [6, 9, 9], block: 'stone' }] };
  const observed = await recorded({ ...THROW, ...truth }, { seed, world });
  const result = await fit(sceneOf(RANGES, THROW, world), { observed });
  expectWithinFivePercent(result, truth);
  expect([result.samples.length, result.warnings]).toEqual([45, []]);
  // Noise of 0.01 in each of three coordinates is 0.017 in all.
  expect(result.rmse).toBeLessThan(0.022);
});

test('rows may be unsorted, repeated and partial, and may count in the ticks of the game', async () => {
  const rows = (await recorded()).map((row, index) => ({ ...row, x: index % 3 ? null : row.x, z: null }));
  const launch = { tick: 0, x: null, y: null, z: null };
  const observed = [launch, ...rows, ...rows.slice(5, 20)].map((row) => ({ ...row, tick: row.tick + 9e6 })).reverse();
  const result = await fit(sceneOf(), { observed });
  expectWithinFivePercent(result);
  expect(result.warnings).toEqual([expect.stringContaining('start at 9,000,000')]);
});

test('a file may be as a spreadsheet saves it', async () => {
  const rows = await recorded();
  const lines = rows.map(({ tick, x, y }) => `${tick};${x.toFixed(4)};${y.toFixed(4)};#N/A`.replaceAll('.', ','));
  const folder = folderWith({ 'a.csv': ['\ufeffMy throw', 'Tick;X;Y;Z', ...lines].join('\r\n') });
  expectWithinFivePercent(await fit(sceneOf(), { observed: join(folder, 'a.csv') }));
});

test('a flight with no bounce determines neither the restitution nor all of the order', async () => {
  const high = { ...THROW, position: [0, 80, 0] };
  const observed = await recorded({ ...high, ...TRUTH, order: 'DAS' }, { noise: 0.001 });
  const { best, undetermined, alternatives, warnings } = await fit(sceneOf({ ...RANGES, order: [...ORDERS] }, high), {
    observed,
  });
  expect(undetermined).toEqual(['restitution', 'order']);
  expect([best.order, ...alternatives.order].sort()).toEqual(['ADS', 'DAS']);
  expect(warnings[1]).toBe(`order could also be ${alternatives.order[0]}.`);
});

test('a wide range hides no doubt, and a full turn of yaw makes none', async () => {
  const observed = await recorded(undefined, { ticks: 4, noise: 0.03 });
  const wide = await fit(sceneOf({ drag: range(0, 1) }, { ...THROW, gravity: 0.05 }), { observed });
  expect(wide.undetermined).toEqual(['drag']);
  const aimed = { position: [0, 4, 0], speed: 1, pitch: -20 };
  const turn = await fit(sceneOf({ yaw: range(-180, 180) }, aimed), {
    observed: await recorded({ ...aimed, yaw: 180 }),
  });
  expect([Math.abs(turn.best.yaw), turn.undetermined]).toEqual([expect.closeTo(180, 1), []]);
});

test('it chooses among presets, and names those that fly alike', async () => {
  const high = { ...THROW, position: [0, 80, 0] };
  const observed = await recorded({ ...high, preset: 'snowball' }, { ticks: 20 });
  const result = await fit(sceneOf({ preset: ['arrow', 'snowball', 'item', 'egg'] }, high), { observed });
  expect(result).toMatchObject({ best: { preset: 'snowball' }, alternatives: { preset: ['egg'] } });
});

test("it finds a block's slipperiness", async () => {
  const item = { preset: 'item', position: [0.5, 1, 0.5], velocity: [0.4, 0, 0] };
  const fill = [{ from: [0, 0, 0], to: [20, 0, 0], block: 'gold_block' }];
  const observed = await recorded(item, { world: { fill, blocks: { gold_block: { slipperiness: 0.93 } } } });
  const key = 'world.blocks.gold_block.slipperiness';
  const result = await fit(sceneOf({ [key]: range(0.4, 1) }, item, { fill }), { observed });
  expect([result.best[key], result.undetermined]).toEqual([expect.closeTo(0.93, 2), []]);
  expect(result.changes.world.blocks).toEqual({ gold_block: { slipperiness: result.best[key] } });
});

test('nothing fits a wrong bounce, even between sparse samples, or points that are no flight', async () => {
  const rows = await recorded();
  const wrong = sceneOf({ gravity: RANGES.gravity }, { ...THROW, drag: 0.02, restitution: 0.4 });
  const scattered = rows.map(({ tick }) => ({ tick, x: (tick ** 3 % 97) / 9, y: (tick ** 4 % 89) / 9, z: 0 }));
  for (const observed of [rows, rows.filter((_, index) => index % 5 === 0), scattered])
    expect(await fit(wrong, { observed })).toMatchObject({
      fits: false,
      warnings: expect.arrayContaining([expect.stringMatching(/^Nothing within the ranges fits/)]),
    });
});

test('nothing fits a zigzag around a flight, or a slightly wrong bounce', async () => {
  const rows = await recorded();
  for (const bit of [1, 2]) {
    const observed = rows.map(({ tick, x, y }, index) => {
      const side = index & bit ? 0.3 : -0.3;
      return { tick, x: x + side, y: y + side, z: null };
    });
    expect((await fit(sceneOf({ drag: RANGES.drag }, { ...THROW, ...TRUTH }), { observed })).fits).toBe(false);
  }
  const wrong = sceneOf({ drag: RANGES.drag }, { ...THROW, ...TRUTH, restitution: 0.58 });
  expect((await fit(wrong, { observed: rows })).fits).toBe(false);
});

test('many bounces between sparse samples do not pass for noise', async () => {
  const ball = { position: [0, 2, 0], velocity: [0.5, 0, 0], drag: 0, restitution: 0.97, bounceFriction: 0 };
  const rows = await recorded({ ...ball, gravity: 0.08 }, { ticks: 200 });
  const observed = rows.filter(({ tick }) => tick % 5 === 0).map((row) => ({ ...row, z: null }));
  expect((await fit(sceneOf({ gravity: range(0.005, 0.04) }, ball), { observed })).fits).toBe(false);
  expect((await fit(sceneOf({ gravity: range(0.005, 0.2) }, ball), { observed })).fits).toBe(true);
});

test.each([
  ['a digit too many', { 30: { x: 100 } }],
  ['a small slip', { 20: { y: 0.15 } }],
  ['a wrong tick', { 10: { tick: 400 } }],
  ['a wrong last sample', { 44: { x: -10 } }],
  ['three mistakes', { 5: { y: 50 }, 6: { y: 2 }, 30: { z: 0.4 } }],
])('it names the samples with %s, and fits the others', async (_, slips) => {
  const observed = await recorded();
  for (const [index, slip] of Object.entries(slips))
    for (const [name, error] of Object.entries(slip)) observed[index][name] += error;
  const ticks = Object.keys(slips).map((index) => observed[index].tick);
  const result = await fit(sceneOf(), { observed });
  expectWithinFivePercent(result);
  expect([result.outliers.map(({ tick }) => tick), result.samples.length]).toEqual([ticks, 45 - ticks.length]);
  expect(result.warnings).toEqual([expect.stringContaining(`tick ${ticks[0]} (`)]);
});

test('it keeps to a small budget, and says that it ran out', async () => {
  const observed = await recorded();
  for (const budget of [1000, 1013, 1500]) {
    const { launches, warnings } = await fit(sceneOf({ ...RANGES, order: [...ORDERS] }), { observed, budget });
    expect(launches).toBeLessThanOrEqual(budget);
    expect(warnings).toContainEqual(expect.stringContaining('budget ran out'));
  }
});

test('the answer is the same on two threads, and with a target and repeats', async () => {
  const observed = await recorded();
  const aimed = {
    ...sceneOf(),
    sensors: [{ name: 'goal', min: [3, 0, 0], max: [4, 1, 1] }],
    sweep: { vary: RANGES, target: 'goal', repeats: 20, spread: { gravity: 0.01 } },
  };
  const { best, rmse, launches } = await fit(sceneOf(), { observed, threads: 1 });
  expect(await fit(aimed, { observed, threads: 2 })).toMatchObject({ best, rmse, launches });
});
