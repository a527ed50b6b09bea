import { join } from 'node:path';
import { runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith, readCsv } from '../../support/command.ts';
import { bucketScene, gridOf, rowsOf } from '../../support/sweeps.ts';
import { units } from '../../support/worlds.ts';

/** A row's outcomes, worked out from the tables of its replay. */
async function replayed(scenario, row, size) {
  const folder = folderWith();
  const [out, trace, events] = ['out', 'trace', 'events'].map((name) => join(folder, `${name}.csv`));
  const { verify } = await runScenario(scenario, { row, out, trace, events });
  expect(verify.failures).toBe(0);
  const own = (file) => readCsv(file).filter(({ id }) => id === '0');
  const [[last], path, told] = [own(out), own(trace), own(events)];
  const { min, max } = scenario.sensors[0];
  const missOf = (place) => {
    const gaps = ['x', 'y', 'z'].map((name, axis) => {
      const low = units(place[name]) - (name === 'y' ? 0 : units(size / 2));
      return Math.max(0, units(min[axis]) - low - units(size), low - units(max[axis]));
    });
    return Math.floor(Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0))) / 1e5;
  };
  const tickOf = (event) => (event ? Number(event.tick) : null);
  const enterTick = tickOf(told.find(({ type, sensor }) => type === 'enter' && sensor === 'bucket'));
  const byEntering = scenario.sweep.goal === 'enter';
  const hit = byEntering ? enterTick !== null : missOf(last) === 0;
  return {
    ...Object.fromEntries(['x', 'y', 'z', 'bounces'].map((name) => [name, Number(last[name])])),
    state: last.state,
    firstContactTick: tickOf(told.find(({ type }) => type === 'impact' || type === 'pair')),
    restTick: last.state === 'resting' ? tickOf(told.findLast(({ type }) => type === 'rest')) : null,
    apex: Math.max(...path.map(({ y }) => Number(y))),
    hit,
    enterTick,
    endedInside: missOf(last) === 0,
    miss: hit ? 0 : byEntering ? Math.min(...path.map(missOf)) : missOf(last),
  };
}

describe.each(['end', 'enter'])('under goal %s, each row replays alone to the same result', (goal) => {
  const crowd = [{ count: 12, position: { min: [5, 4, 8], max: [12, 8, 9] }, size: 0.6, collideEntities: true }];
  test.each([
    ['balls', {}, 0.25, []],
    ['items', { preset: 'item', restitution: undefined }, 0.25, []],
    ['arrows', { preset: 'arrow' }, 0.5, []],
    ['classic balls', { preset: 'classic', gravity: 0.04, groundDrag: 0.1 }, 0, []],
    ['balls that could collide, but only with each other', { collideEntities: true }, 0.25, []],
    ['balls among others, each in a world of its own', { collideEntities: true }, 0.25, crowd],
  ])('for %s', async (_, entity, size, others) => {
    const scene = bucketScene({ ...gridOf(4, 11), goal }, entity);
    const scenario = { ...scene, entities: [...scene.entities, { position: [9, 6, 8.5] }, ...others] };
    const rows = await rowsOf(scenario);
    expect(rows.length).toBe(44);
    for (const row of rows) {
      expect(row).toMatchObject(await replayed(scenario, row.run, size));
      if (row.bounces === 0) expect(row.lastBounceTick).toBeNull();
      else if (row.run % 6 === 0) {
        const [before, after] = await Promise.all(
          [-1, 0].map((more) => rowsOf(scenario, { ticks: row.lastBounceTick + more })),
        );
        expect([before[row.run].bounces < row.bounces, after[row.run].bounces]).toEqual([true, row.bounces]);
      }
    }
    if (others.length > 0) expect(rows).not.toEqual(await rowsOf(scene));
  });
});

test('for a real cauldron, entered, bounced out and came to rest inside are told apart', async () => {
  const rows = await rowsOf(bucketScene(gridOf(40, 81), { restitution: 0.8, groundDrag: 0.4 }), { ticks: 600 });
  const entered = rows.filter(({ enterTick }) => enterTick !== null);
  const [stayed, bouncedOut] = [true, false].map((wanted) =>
    entered.filter(({ endedInside }) => endedInside === wanted),
  );
  expect([stayed.length > 5, bouncedOut.length > 5, entered.length < rows.length / 4]).toEqual([true, true, true]);
  for (const row of stayed) expect(row).toMatchObject({ state: 'resting', y: 4.25, hit: true, miss: 0 });
  for (const row of bouncedOut) expect([row.hit, row.miss > 0, row.y === 4.25]).toEqual([false, true, false]);
});

test('under seeded launch spread, launches rank by hit rate', async () => {
  // A straight shot at a gate 2 wide from 10 away, with up to 10 degrees of error either way.
  const scenario = {
    ticks: 20,
    sensors: [{ name: 'gate', min: [-1, -1, 10], max: [1, 1, 10.001] }],
    entities: [{ position: [0, 0, 0], speed: 1, gravity: 0, size: 0.01 }],
    sweep: { vary: { yaw: [30, 10, 0, 14] }, target: 'gate', goal: 'enter', repeats: 4000, spread: { yaw: 10 } },
  };
  const halfAngle = (Math.atan(0.1005) * 180) / Math.PI;
  const rows = await rowsOf(scenario);
  const expected = [0, halfAngle / 20, halfAngle / 10, (halfAngle - 4) / 20];
  for (const [index, { hitRate }] of rows.entries()) expect(Math.abs(hitRate - expected[index])).toBeLessThan(0.025);
  expect(rows.map(({ hit }) => hit)).toEqual([false, false, true, false]);
  expect((await rowsOf(scenario, { best: 2 })).map(({ yaw }) => yaw)).toEqual([10, 0]);
  expect(await rowsOf(scenario, { threads: 2 })).toEqual(rows);
  expect(await rowsOf({ ...scenario, seed: 1 })).not.toEqual(rows);
});

test('a sensor that stops launches does so in a sweep too, and is no contact', async () => {
  const scene = bucketScene({ vary: { pitch: [-30] }, target: 'net' });
  const [row] = await rowsOf({
    ...scene,
    sensors: [{ name: 'net', min: [6, 4, 0], max: [7, 20, 20], onEnter: 'stick' }],
  });
  expect(row).toMatchObject({
    x: 5.875,
    state: 'resting',
    firstContactTick: null,
    hit: true,
    enterTick: 7,
    restTick: 7,
  });
});
