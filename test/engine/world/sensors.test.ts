import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith, readCsv } from '../../support/command.ts';

const STRAIGHT = { gravity: 0, drag: 0 };
const player = (name, x, onEnter = 'stick') => ({ name, min: [x, 0, -0.3], max: [x + 0.6, 1.8, 0.3], onEnter });
const told = (world) => world.events.map(({ type, sensor }) => [type, sensor].join(' ').trim());

describe.each([{}, { collideEntities: true }])('an arrow with %j', (extra) => {
  const arrow = (speed) => ({ preset: 'arrow', position: [0.3, 1, 0], velocity: [speed, 0, 0], ...STRAIGHT, ...extra });

  test.each([0.5, 3, 200])('at %d blocks a tick ignores its shooter, and stops at the first of two', async (speed) => {
    const world = await createWorld();
    for (const sensor of [player('far', 12), player('near', 10), player('shooter', 0)]) world.addSensor(sensor);
    const entity = world.spawn({ ...arrow(speed), ignore: 'shooter' });
    world.step(40);
    expect(told(world)).toEqual(['enter near', 'rest']);
    expect(world.events[0]).toMatchObject({ entity, position: [9.75, 1, 0], velocity: [speed, 0, 0], speed });
    expect(world.get(entity)).toMatchObject({ state: 'resting', position: [9.75, 1, 0], velocity: [0, 0, 0] });
  });

  test('that does not ignore its shooter sticks there', async () => {
    const world = await createWorld();
    world.addSensor(player('shooter', 0));
    const entity = world.spawn(arrow(3));
    world.step();
    expect([told(world), world.get(entity).position]).toEqual([
      ['enter shooter', 'rest'],
      [0.3, 1, 0],
    ]);
  });

  test('hits a player who runs at it, and falls when the player has gone', async () => {
    const world = await createWorld({ ground: 0 });
    world.addSensor(player('runner', 20));
    const entity = world.spawn({ ...arrow(3), gravity: 0.001 });
    const runTo = (x) => {
      world.moveSensor('runner', player('', x).min, player('', x).max);
      world.step();
    };
    while (world.events.length === 0) runTo(20 - 0.3 * world.tick);
    expect(told(world)).toEqual(['enter runner', 'rest']);
    runTo(50);
    expect([told(world), world.get(entity).state]).toEqual([['leave runner'], 'moving']);
  });
});

test.each([0.1, 1, 7.3, 200])(
  'at %d blocks a tick, a thin sensor fires, and one behind a pane does not',
  async (speed) => {
    const world = await createWorld();
    world.fill([8, 0, -1], [8, 3, 1], 'glass_pane[north=true,south=true]');
    world.addSensor({ name: 'thin', min: [5, 0, -1], max: [5.00001, 3, 1] });
    world.addSensor({ name: 'behind', min: [8.5625, 0, -1], max: [300, 3, 1] });
    world.spawn({ position: [0, 1, 0.5], velocity: [speed, 0, 0], ...STRAIGHT, restitution: 1 });
    world.step(Math.ceil(20 / speed));
    expect(told(world)).toEqual(['enter thin', 'leave thin', 'impact', 'enter thin', 'leave thin']);
  },
);

test('crossings within a tick come in order of time, however many they are', async () => {
  const world = await createWorld();
  const count = 3000;
  for (let index = 0; index < count; index++) {
    const x = 1 + ((index * 7) % count) / 20;
    world.addSensor({ name: `gate ${index}`, min: [x, 0, 0], max: [x + 0.01, 1, 1] });
  }
  world.spawn({ position: [0, 0.5, 0.5], velocity: [199, 0, 0], size: 0.01, ...STRAIGHT });
  world.step();
  const places = world.events.map(({ position }) => position[0]);
  expect([places.length, places]).toEqual([2 * count, places.toSorted((a, b) => a - b)]);
  expect(told(world).slice(0, 4)).toEqual(['enter gate 0', 'leave gate 0', 'enter gate 2143', 'leave gate 2143']);
});

test('a sensor that is moved over a sleeper picks it up, and one that is removed is left', async () => {
  const world = await createWorld({ ground: 0 });
  const [item, other] = [0, 20].map((x) => world.spawn({ preset: 'item', position: [x, 0, 0] }));
  world.addSensor(player('collector', 5, 'remove'));
  world.addSensor(player('zone', 19.7, 'report'));
  world.step(3);
  world.moveSensor('collector', [-1, 0, -1], [1, 2, 1]);
  world.removeSensor('zone');
  world.step();
  expect(told(world)).toEqual(['enter collector', 'removed', 'leave zone']);
  expect([world.get(item).state, world.get(other).state]).toEqual(['removed', 'resting']);
  expect(world.sensors).toEqual([{ name: 'collector', min: [-1, 0, -1], max: [1, 2, 1], onEnter: 'remove' }]);
});

test('a sensor as large as the range sees the far corners', async () => {
  const world = await createWorld();
  world.addSensor({ name: 'all', min: [-20000, -20000, -20000], max: [19990, 20000, 20000] });
  world.spawn({ position: [19989, 19999, -19999], velocity: [3, 0, 0], ...STRAIGHT });
  world.step();
  expect(world.events).toMatchObject([{ type: 'enter' }, { type: 'leave', position: [19990.125, 19999, -19999] }]);
});

describe('in a scenario', () => {
  const sensors = [
    { name: '=net', min: [6, 0, -9], max: [7, 3, 9], onEnter: 'stick' },
    { name: 'gate', min: [2, 0, -9], max: [3, 9, 9] },
    { name: 'pit', min: [-9, 0, -9], max: [-4, 1, 9], onEnter: 'remove' },
  ];
  const entities = Array.from({ length: 90 }, (_, index) => ({
    preset: ['ball', 'classic', 'item'][index % 3],
    position: [index % 9 === 0 ? 6.5 : 0, 2, 0],
    velocity: [(index - 45) / 100, 0.1, 0],
    ...(index % 5 === 0 && { ignore: '=net' }),
  }));

  test('they give the events and the hash of a live world, and the check passes', async () => {
    const world = await createWorld({ ground: 0 });
    for (const sensor of sensors.toReversed()) world.addSensor(sensor);
    world.spawnMany(entities);
    world.step(200);
    const events = join(folderWith(), 'events.csv');
    for (const options of [{}, { events, threads: 2, chunkSize: 7 }]) {
      const result = await runScenario(
        { ticks: 200, world: { ground: 0 }, sensors, entities },
        { ...options, verify: 'all' },
      );
      expect(result).toMatchObject({ hash: world.hash(), verify: { checked: 90, failures: 0 } });
    }
    const live = world.events.filter(({ sensor }) => sensor).toSorted((a, b) => a.entity - b.entity);
    const rows = readCsv(events).filter(({ sensor }) => sensor);
    expect(new Set(rows.map(({ sensor }) => sensor))).toEqual(new Set(["'=net", 'gate', 'pit']));
    expect(rows.map(({ tick, id, type }) => [tick, id, type].join())).toEqual(
      live.map(({ tick, entity, type }) => [tick, entity, type].join()),
    );
  });

  test.each([
    [{ sensors: [sensors[1], sensors[1]] }, 'sensors[1].name: another sensor is named "gate"'],
    [{ sensors: [{ ...sensors[1], max: [2, 9, 9] }] }, 'sensors[0].max: 2 is not above min 2 on x'],
    [
      { sensors, entities: [{ position: [0, 0, 0], ignore: 'gaet' }] },
      'entities[0].ignore: no sensor is named "gaet". Did you mean "gate"?',
    ],
  ])('mistake %# is refused', (scenario, message) =>
    expect(runScenario({ entities: [], ...scenario })).rejects.toThrow(message),
  );
});
