// The game's rule with the other parts of a live world.
import { createWorld, getPreset, presetNames } from 'tickfall';
import { runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { eventsOf, worldWith } from '../../support/twins.ts';
import { follow } from '../../support/worlds.ts';

const PRESETS = presetNames('26.2').filter((name) => getPreset(name, { game: '26.2' }).kind);
const COURSE = [
  [[2, 0, -3], [4, 1, 3], 'water'],
  [[5, 0, -3], [5, 0, 3], 'water[level=3]'],
  [[6, 0, -3], [7, 1, 3], 'cobweb'],
  [[9, 0, -3], [9, 6, 3], 'stone'],
];
const launchOf = (preset) => ({ preset, position: [0.5, 3, 0.5], velocity: [0.35, -0.05, 0.01] });

describe.each(PRESETS)('%s', (preset) => {
  test.each(['report', 'stick', 'remove'])('meets a thin sensor with onEnter: %s', async (onEnter) => {
    const world = await worldWith();
    world.addSensor({ name: 'net', min: [-9, 20, -9], max: [9, 20.01, 9], onEnter });
    world.spawn({ preset, position: [0.5, 31, 0.5], velocity: [0, -4, 0] });
    world.step(5);
    const expected = { report: ['enter', 'leave'], stick: ['enter', 'rest'], remove: ['enter', 'removed'] };
    expect(world.events.map(({ type }) => type)).toEqual(expected[onEnter]);
    if (onEnter !== 'stick') return;
    const caught = world.get(0).position[1];
    world.removeSensor('net');
    world.step(5);
    expect(world.get(0).position[1] < caught).toBe(preset !== 'wind_charge');
  });

  test('does what its preview says', async () => {
    const world = await worldWith(COURSE);
    world.step(3);
    const fields = { ...launchOf(preset), delay: 2 };
    const { path, events, ...end } = world.preview(fields, 120);
    world.spawn(fields);
    world.step(120);
    expect([end, events]).toEqual([world.get(0), world.events]);
  });

  test('waits for terrain, and then takes the very path of a loaded world', async () => {
    const build = (world, section) => {
      const blocks = new Uint8Array(4096);
      if (section[1] === -1) blocks.fill(1);
      if (section[1] === 0 && section[0] === 1) blocks.fill(2, 0, 512);
      world.loadSection(section, { palette: ['air', 'ice', 'water'], blocks });
    };
    const [loaded, lazy] = [
      await worldWith([], { ground: undefined }),
      await worldWith([], { ground: undefined, unloaded: 'wait' }),
    ];
    for (let x = -1; x < 9; x++) for (let y = -1; y < 2; y++) for (let z = -1; z < 2; z++) build(loaded, [x, y, z]);
    for (const world of [loaded, lazy])
      world.spawn({ preset, position: [14.5, 3, 8], velocity: [0.39, -0.1, 0], lifetime: 60 });
    const expected = follow(loaded, 0, 60).map(({ position }) => position);
    const path = [];
    let waits = 0;
    while (path.length < expected.length && waits < 50) {
      lazy.step();
      if (lazy.get(0).state !== 'waiting') path.push(lazy.get(0).position);
      else waits++;
      for (const section of lazy.awaitedSections()) build(lazy, section);
    }
    expect([path, waits > 1]).toEqual([expected, true]);
  });
});

test.each([
  ['the ice under its slab', [0, 0, 0], 'oak_slab', [0, -1, 0], 'ice', 0.5],
  ['the water above its own', [0, 0, 0], 'water', [0, 1, 0], 'water', 15.7],
])('an item waits for %s', async (_, section, block, nextSection, nextBlock, y) => {
  const [loaded, lazy] = [await createWorld(), await createWorld({ unloaded: 'wait' })];
  for (const world of [loaded, lazy]) {
    world.loadSection(section, { palette: ['air'] });
    world.fill([0, Math.floor(y), 0], [15, Math.floor(y), 15], block);
    world.spawn({ preset: 'item', position: [4, y, 8], velocity: [0.2, 0, 0] });
  }
  lazy.step(5);
  expect(lazy.awaitedSections()).toEqual([nextSection]);
  for (const world of [loaded, lazy]) {
    world.loadSection(nextSection, { palette: [nextBlock] });
    world.step(20);
  }
  expect(lazy.get(0)).toEqual(loaded.get(0));
});

test('checkpoints, snapshots and exports hold all of the state, at any tick', async () => {
  const world = await worldWith(COURSE);
  for (const [index, preset] of PRESETS.entries()) world.spawn({ ...launchOf(preset), delay: index });
  world.spawn({ position: [3, 4, 0], buoyancy: 2 });
  for (const ticks of [0, 5, 12, 30, 36, 100]) {
    world.step(ticks);
    const [checkpoint, snapshot, exported] = [
      world.checkpoint(),
      world.snapshot(),
      world.exportEntities(world.entities),
    ];
    const futureOf = (each) => {
      each.step(90);
      return [each.hash(each.entities), each.events];
    };
    const expected = futureOf(world);
    const [restored, imported] = [await createWorld(), await worldWith(COURSE)];
    restored.restore(snapshot);
    imported.step(restored.tick);
    imported.importEntities(exported);
    world.rollback(checkpoint);
    expect([futureOf(world), futureOf(restored), futureOf(imported)]).toEqual([expected, expected, expected]);
    world.rollback(checkpoint);
  }
});

test('exported entities keep their delay, fuse and age in a world at another tick', async () => {
  const [world, other] = [await worldWith(), await worldWith()];
  world.spawn({ preset: 'item', position: [2, 0, 0] });
  world.spawn({ preset: 'tnt', position: [0, 0, 0], delay: 20, lifetime: 9 });
  world.spawn({ preset: 'tnt', position: [0, 0, 1], lifetime: 19 });
  world.step(10);
  other.step(1001);
  other.importEntities(world.exportEntities(world.entities));
  for (const each of [world, other]) each.step(40);
  expect(other.events).toEqual(world.events.map((event) => ({ ...event, tick: event.tick + 991 })));
});

test('a ball is buried with an event, once, and an item is not', async () => {
  const world = await worldWith();
  for (const preset of ['ball', 'item']) world.spawn({ preset, position: [0.5, 0, 0.5] });
  world.step(9);
  world.setBlock([0, 0, 0], 'stone');
  world.step(9);
  expect(eventsOf(world, 'buried')).toMatchObject([{ entity: 0, tick: 10 }]);
});

test('a falling block is removed by its landing, and only a pearl that hits has an arrival', async () => {
  const world = await worldWith();
  for (const [preset, lifetime] of [
    ['falling_block', 99],
    ['snowball', 99],
    ['ender_pearl', 2],
  ])
    world.spawn({ preset, lifetime, position: [0, 3, 0] });
  world.step(30);
  const removals = eventsOf(world, 'removed').map(({ entity, cause, arrival }) => [entity, cause, arrival]);
  expect(removals.sort()).toEqual([
    [0, 'impact', undefined],
    [1, 'impact', undefined],
    [2, 'lifetime', undefined],
  ]);
});

describe('a warning names what an entity has met that is not modelled', () => {
  const fill = [{ from: [3, 0, 4], to: [3, 0, 4], block: 'rail' }];
  const warningsOf = async (entities) => {
    const world = await worldWith([[[3, 0, 4], [3, 0, 4], 'rail']]);
    world.spawnMany(entities);
    world.step(50);
    const run = await runScenario({ game: '26.2', ticks: 50, world: { ground: 0, fill }, entities }, { chunkSize: 1 });
    expect(run.warnings).toEqual(world.warnings);
    return world.warnings;
  };

  test('with the place, in a run as in a live world', async () => {
    const minecart = { preset: 'minecart', position: [3.5, 3, 4.5] };
    expect(await warningsOf([minecart, minecart])).toEqual([
      expect.stringMatching(/2 entities met rail .*entity 0 at \[3, 0, 4\].*follows rails/),
    ]);
  });

  test('and there is none for another kind, or another place', async () => {
    expect(
      await warningsOf([
        { preset: 'item', position: [3.5, 3, 4.5] },
        { preset: 'minecart', position: [9, 3, 9] },
      ]),
    ).toEqual([]);
  });
});
