import { createWorld } from 'tickfall';
import { aim } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith, tickfall } from '../../support/command.ts';

const START = [0.5, 5.5, 0.5];
const TO = [14.5, 6, -9.5];
const sceneOf = (entity, fill = []) => ({ world: { ground: 4, fill }, entities: [{ position: START, ...entity }] });

test.each([
  { preset: 'ender_pearl' },
  { preset: 'arrow' },
  { preset: 'potion', speed: 1.5 },
  { preset: 'snowball', velocity: [0.1, 0.2, 0.3] },
  { preset: 'player', speed: 4 },
  { preset: 'classic', speed: 0.3 },
  { speed: 1.2, order: 'DSA', acceleration: [0.003, -0.04, 0], drag: 0.005 },
])('%j has a low and a high arc, and both pass through the point in a live world', async (entity) => {
  const { solutions, nearest } = await aim(sceneOf(entity), { to: TO });
  expect([solutions.length, nearest, solutions[0].pitch > solutions[1].pitch + 10]).toEqual([2, null, true]);
  for (const { yaw, pitch, ticks, miss } of solutions) {
    const world = await createWorld();
    const thrown = world.spawn({ position: START, ...entity, yaw, pitch });
    const [before, after] = [ticks - 1, 1].map((more) => {
      world.step(more);
      return world.get(thrown).position;
    });
    const distance = (a, b) => Math.hypot(...a.map((each, axis) => each - b[axis]));
    // A point on the line between two others is as far from both as they are from each other.
    expect(distance(before, TO) + distance(TO, after) - distance(before, after)).toBeLessThan(0.001);
    expect(miss).toBeLessThan(0.002);
  }
});

test('a wall removes only the low arc, and a roof only the high one', async () => {
  const arcs = async (fill) => (await aim(sceneOf({ preset: 'snowball' }, fill), { to: TO })).solutions;
  const [low, high] = await arcs([]);
  expect(await arcs([{ from: [7, 4, -20], to: [7, 10, 20], block: 'glass' }])).toEqual([high]);
  expect(await arcs([{ from: [-5, 12, -20], to: [20, 12, 20], block: 'glass' }])).toEqual([low]);
});

test.each([
  ['on the ground', { preset: 'snowball' }, [20, 4, 3], 2],
  ['straight above', { preset: 'snowball' }, [0.5, 12, 0.5], 1],
  ['on the ground, by the scoreboard rule', { preset: 'classic', speed: 0.3 }, [12, 4, 3], 2],
  ['for what has thrust and no weight', { preset: 'fireball', speed: 0.1 }, TO, 1],
])('a point %s is reached', async (_, entity, to, count) => {
  const { solutions } = await aim(sceneOf(entity), { to });
  expect(solutions.map(({ miss }) => miss < 0.002)).toEqual(new Array(count).fill(true));
});

test('a point on a wall has both arcs, and one just behind it has none, however wide the entity', async () => {
  const wall = (block) => [{ from: [10, 4, -9], to: [10, 100, 9], block }];
  const onIt = await aim(sceneOf({ preset: 'snowball' }, wall('stone')), { to: [10, 7, 0.5] });
  expect(onIt.solutions.map(({ pitch, miss }) => [pitch < -80, miss < 0.2])).toEqual([
    [false, true],
    [true, true],
  ]);
  for (const entity of [{ preset: 'tnt' }, { size: 0.5 }, { size: 3 }]) {
    const behind = await aim(sceneOf({ ...entity, speed: 1.5 }, wall('glass_pane[north=true,south=true]')), {
      to: [10.6, 7, 0.5],
    });
    expect(behind).toMatchObject({ solutions: [], nearest: { stoppedBy: expect.stringContaining('glass_pane') } });
  }
});

test('out of range, the command exits with 1 and gives the nearest miss', () => {
  const folder = folderWith({
    's.json': { world: { ground: 0 }, entities: [{ position: [0, 0, 0], speed: 1, gravity: 0.01 }] },
  });
  const { status, stdout } = tickfall('aim s.json --to -150,0,0 --json', folder);
  const { solutions, nearest } = JSON.parse(stdout);
  expect([status, solutions, nearest.stoppedBy]).toEqual([1, [], 'stone']);
  // The greatest range is v²/g, at 45 degrees, less what whole ticks take.
  expect([Math.round(nearest.yaw), Math.abs(nearest.pitch + 45) < 1.5, Math.abs(nearest.miss - 50.7) < 0.2]).toEqual([
    90,
    true,
    true,
  ]);
  expect(tickfall('aim s.json --to -50,0,0', folder)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('these reach [-50, 0, 0]'),
  });
});

test('a point that is walled in has no solution', async () => {
  const fill = [
    { from: [12, 4, -12], to: [16, 9, -8], block: 'obsidian' },
    { from: [13, 5, -11], to: [15, 8, -9], block: 'air' },
  ];
  expect(await aim(sceneOf({ preset: 'arrow' }, fill), { to: TO })).toMatchObject({
    solutions: [],
    nearest: { stoppedBy: 'obsidian' },
  });
});

test.each([
  [sceneOf({}), { to: TO }, 'entities[0].speed: aiming needs one'],
  [sceneOf({ speed: 1, count: 3 }), { to: TO }, 'entities[0].count: the first entry is launched'],
  [sceneOf({ speed: 1 }), { to: [1, 2] }, 'to: cannot be a list of 2'],
  [sceneOf({ speed: 1 }), { to: [0, 30_000, 0] }, 'to: y = 30000 is over'],
])('mistake %# is refused', (scenario, options, message) => expect(aim(scenario, options)).rejects.toThrow(message));

const POND = [{ from: [-6, 4, 6], to: [6, 7, 30], block: 'water' }];
const STREAM = [0, 1, 2, 3, 4, 5, 6].map((level) => ({
  from: [level - 3, 4, 4],
  to: [level - 3, 7, 30],
  block: `water[level=${level}]`,
}));

test.each([
  [{ preset: 'ender_pearl' }, POND, -14, 17],
  [{ preset: 'arrow' }, POND, -3, 6],
  [{ preset: 'trident' }, STREAM, -4, 8],
  [{ preset: 'item', speed: 1 }, STREAM, -25, 22],
  [{ speed: 1, buoyancy: 1.5 }, POND, -20, 16],
  [{ speed: 1.2 }, STREAM, -15, 13],
  [{ preset: 'slow_falling', speed: 2, delay: 5 }, [], -50, 25],
])('%j is aimed at a point that a launch passes off its free arc', async (entity, fill, pitch, ticks) => {
  const world = await createWorld();
  world.fill([-9, 3, -9], [9, 3, 40], 'stone');
  for (const { from, to, block } of fill) world.fill(from, to, block);
  const pathOf = (angles, length) => world.preview({ position: START, ...entity, ...angles }, length).path;
  const to = pathOf({ yaw: 3, pitch }, ticks)[ticks];
  const { solutions } = await aim({ ...sceneOf(entity, fill), ticks: 100 }, { to });
  expect(solutions).not.toEqual([]);
  for (const { yaw, pitch: found, ticks: length } of solutions) {
    const [before, after] = pathOf({ yaw, pitch: found }, length).slice(-2);
    const gapAt = (share) =>
      Math.hypot(...to.map((each, axis) => before[axis] + share * (after[axis] - before[axis]) - each));
    expect(Math.min(...Array.from({ length: 2001 }, (_, index) => gapAt(index / 2000)))).toBeLessThan(0.011);
  }
});

test('a ray is aimed through a gap that its box would not pass', async () => {
  const tunnel = [{ from: [-1, 6, -1], to: [1, 6, 9], block: 'stone' }];
  const { solutions } = await aim(sceneOf({ preset: 'arrow', position: [0.5, 5.62, 0.5] }, tunnel), {
    to: [0.5, 5.5, 9],
  });
  expect(solutions).toHaveLength(1);
});
