import { fit, runSweep, search } from 'tickfall/node';
import { expect, test } from 'vitest';
import { range } from '../../support/recordings.ts';

const box = (from, to, block = 'stone') => ({ from, to, block });

/** A wall parts a closed room, with a gap at its far end. The target is a speck in the air behind it. */
const bankShot = (seed, samples) => ({
  seed,
  ticks: 300,
  world: {
    ground: 0,
    fill: [box([-1, 0, -1], [40, 12, 40]), box([0, 0, 0], [39, 11, 39], 'air'), box([20, 0, 0], [20, 11, 30])],
  },
  sensors: [{ name: 'speck', min: [23, 3, 5], max: [23.1, 3.1, 5.1] }],
  entities: [{ position: [10, 1.5, 6], restitution: 0.7 }],
  sweep: {
    vary: { speed: range(0.3, 2.5), yaw: range(-180, 180), pitch: range(-80, 30) },
    target: 'speck',
    goal: 'enter',
    samples,
  },
});

const toss = (sweep) => ({
  ticks: 80,
  world: { ground: 0 },
  sensors: [{ name: 'mat', min: [12, 0, -1], max: [13, 1, 1] }],
  entities: [{ preset: 'snowball', position: [0, 1.5, 0], speed: 1, yaw: -90, pitch: -45 }],
  sweep: { vary: { speed: range(0.3, 1.5), pitch: range(-80, 0) }, target: 'mat', ...sweep },
});
const SHAKY = { repeats: 40, spread: { speed: 0.04, pitch: 6 } };

test('it finds a bank shot that about 4 of 300,000 random launches hit, in nine seeds of ten', async () => {
  const { hits } = await runSweep(bankShot(1, 300_000), { threads: 1 });
  expect(hits).toBeLessThanOrEqual(5);
  let found = 0;
  for (let seed = 1; seed <= 10; seed++) {
    const { best, launches } = await search(bankShot(seed), { budget: 20_000 });
    if (best.hit && best.bounces > 0 && launches <= 20_000) found++;
  }
  expect(found).toBeGreaterThanOrEqual(9);
});

test('with repeats it is as forgiving as the best of a grid that takes four times the launches', async () => {
  const vary = { speed: { from: 0.3, to: 1.5, count: 49 }, pitch: { from: -80, to: 0, count: 41 } };
  const grid = await runSweep(toss({ ...SHAKY, vary }), { threads: 1 });
  const { best } = await search(toss(SHAKY), { budget: 20_000 });
  expect(grid.best[0].hitRate).toBeLessThan(1);
  expect(best.hitRate).toBeGreaterThanOrEqual(grid.best[0].hitRate);
});

test('the retest tells how often the answer really hits, and a sweep replays it', async () => {
  const shaky = { ...SHAKY, repeats: 10 };
  const { best, retest } = await search(toss(shaky));
  const vary = { speed: [best.speed], pitch: [best.pitch] };
  const rateOf = async (repeats, seed) =>
    (await runSweep({ ...toss({ ...shaky, vary, repeats }), seed })).best[0].hitRate;
  const truth = await rateOf(10_000, 77);
  expect(best.hitRate - truth).toBeGreaterThan(0.1);
  expect(Math.abs(retest.hitRate - truth)).toBeLessThan(0.05);
  expect([retest.repeats, await rateOf(10)]).toEqual([1000, best.hitRate]);
  expect(1010 * (await rateOf(1010))).toBeCloseTo(10 * best.hitRate + 1000 * retest.hitRate, 1);
});

test('search and fit warn about an unmodelled block only if their answer meets it', async () => {
  const scenario = {
    ticks: 10,
    world: { ground: 0, fill: [box([5, 0, -1], [5, 9, 1], 'scaffolding')] },
    entities: [{ preset: 'item', position: [0.5, 5, 0.5] }],
    sweep: { vary: { 'velocity.x': range(0, 1) } },
  };
  const met = [expect.stringMatching(/^This launch meets .*scaffolding at \[5, \d, 0\]. In the game/)];
  expect((await search(scenario, { greatest: 'x', budget: 100 })).warnings).toEqual(met);
  expect((await search(scenario, { least: 'x', budget: 100 })).warnings).toEqual([]);
  const warningsAt = async (x) => (await fit(scenario, { observed: [{ tick: 10, x, y: null, z: null }] })).warnings;
  expect([await warningsAt(5.5), await warningsAt(2)]).toEqual([met, []]);
});

test('it goes by any column, and by hits first if asked', async () => {
  const budget = 4000;
  const slowest = await search(toss(), { least: 'speed', budget });
  expect([slowest.best.speed, slowest.warnings]).toEqual([0.3, [expect.stringContaining('--hits')]]);
  const vary = { speed: { from: 0.5, to: 0.7, step: 0.005 }, pitch: { from: -60, to: -20, step: 1 } };
  const grid = await runSweep(toss({ vary }), { least: 'speed', hits: true });
  const { best } = await search(toss(), { least: 'speed', hits: true, budget });
  expect([best.hit, best.speed <= grid.best[0].speed]).toEqual([true, true]);
  expect((await search(toss(), { nearest: ['x', 20.5], budget })).best.x).toBeCloseTo(20.5, 2);
});

test('it tries each row of a small space once, so it agrees with a sweep', async () => {
  const vary = { preset: ['arrow', 'snowball'], lifetime: { from: 5, to: 30, step: 1 }, pitch: [-10, -30] };
  for (const more of [{}, SHAKY]) {
    const grid = await runSweep(toss({ vary, ...more }), { greatest: 'x' });
    const { best, launches } = await search(toss({ vary, ...more }), { greatest: 'x', budget: grid.launches });
    expect([{ ...best, run: 0 }, launches]).toEqual([{ ...grid.best[0], run: 0 }, grid.launches]);
  }
});

test('it never exceeds its budget', async () => {
  for (const budget of [1, 2, 9, 42, 43, 101, 333, 777]) {
    expect((await search(toss(), { budget, greatest: 'x' })).launches).toBe(budget);
    if (budget >= 42) expect((await search(toss(SHAKY), { budget })).launches).toBeLessThanOrEqual(budget);
  }
  await expect(search(toss(SHAKY), { budget: 41 })).rejects.toThrow('Use at least 42');
});

test('the answer is the same on one thread and on two', async () => {
  const { best, retest, launches } = await search(toss(SHAKY), { budget: 3000, threads: 1 });
  expect(await search(toss(SHAKY), { budget: 3000, threads: 2 })).toMatchObject({ best, retest, launches });
});

test('an invalid launch inside the ranges is refused with its values', async () => {
  const scenario = {
    entities: [{ position: [0, 2, 0], velocity: [150, 0, 0], pitch: 0 }],
    sweep: { vary: { speed: range(0, 100), yaw: range(-180, 180) } },
  };
  await expect(search(scenario, { greatest: 'x' })).rejects.toThrow(/with speed [\d.]+, yaw -[\d.]+, velocity/);
});
