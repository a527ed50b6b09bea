import { expect, test } from 'vitest';
import { filesIn, gameWith } from '../../support/game.ts';
import {
  ballIn,
  bothOf,
  chunksAround,
  expectSameFor,
  hooksOfSameTicks,
  motionOf,
  roomAt,
} from '../../support/packs.ts';

const CORNER = [0, 0, 0];
const ROOM = { fill: roomAt(CORNER) };
/** It hits three faces in its first tick, and lands. */
const CORNERED = ballIn(CORNER, { position: [1.1, 1.01, 1.1], velocity: [-0.3, 0, -0.2], restSpeed: 0.04 });
const wordsOf = (heard) => heard.map(({ hook, face }) => `${hook} ${face}`);

test('the tags are empty, and replace nothing', async () => {
  const sensors = [{ name: 'cup', min: [0, 0, 0], max: [1, 1, 1] }];
  const files = filesIn((await bothOf({ sensors, entities: [CORNERED] }, [0, 0])).out);
  for (const hook of ['on_bounce', 'on_land', 'on_end', 'on_enter/cup'])
    expect(JSON.parse(files[`data/tickfall/tags/function/${hook}.json`])).toEqual({ values: [] });
});

test.each(['1.20.4', '1.21.11'])('in %s the hooks of one tick run in the order of its events', async (version) => {
  const sensors = [{ name: 'rim', min: [1.2, 1, 1], max: [2, 2, 2] }];
  const scenario = { ticks: 2, world: ROOM, sensors, entities: [{ ...CORNERED, lifetime: 1 }] };
  const heard = await hooksOfSameTicks(scenario, [0, 0], version);
  expect(wordsOf(heard).slice(0, -1)).toEqual([
    'on_bounce east',
    'on_bounce up',
    'on_land up',
    'on_bounce south',
    'on_enter/rim west',
  ]);
  expect([heard[2].speed, heard[5].cause]).toEqual([heard[1].speed, 'lifetime']);
});

test('a ball lands once, even if it slides on inside a block', async () => {
  const entities = [
    ballIn(CORNER, { restSpeed: 0.05 }),
    ballIn(CORNER, { position: [2, 0.5, 2], velocity: [0.01, 0, 0] }),
  ];
  const heard = await hooksOfSameTicks({ ticks: 70, world: ROOM, entities }, chunksAround(CORNER));
  expect(heard.filter(({ hook }) => hook === 'on_land').map(({ id }) => id)).toEqual([1, 0]);
});

test('a tick that waits for a chunk runs no hook, until it stands', async () => {
  const sensors = [{ name: 'far', min: [16, 0, 0], max: [17, 9, 16] }];
  const fill = [{ from: [15, 0, 8], to: [15, 0, 8], block: 'stone' }];
  const entities = [{ preset: 'classic', position: [15.9, 1.1, 8.5], velocity: [0.3, -0.3, 0] }];
  const both = await bothOf({ world: { fill }, sensors, entities }, [0, 0], '1.21.7', {});
  expect([both.tick().heard, both.tick().heard]).toEqual([[], []]);
  both.game.run('forceload add 16 0');
  expect(wordsOf(expectSameFor(both, 2))).toEqual(['on_bounce up', 'on_enter/far west']);
});

test('a hook runs at the ball, and one that kills it is its last', async () => {
  const hooks = { on_bounce: ['summon marker ~ ~ ~', 'kill @s'] };
  const { game, world, tick } = await bothOf({ world: ROOM, entities: [CORNERED] }, [0, 0], '1.21.7', hooks);
  world.step();
  expect([wordsOf(tick().heard), game.balls()]).toEqual([['on_bounce east'], []]);
  const { x, y, z } = game.state().entities.find(({ type }) => type === 'minecraft:marker');
  expect([x, y, z]).toEqual(world.get(0).position.map((each) => expect.closeTo(each, 6)));
});

test('a hook may strike its ball and launch others, and no other ball notices', async () => {
  const on_land = [
    'data modify storage other:args shot set value {kind:1,vx:0.1,vy:0.2,vz:0.3}',
    'function tickfall:launch with storage other:args shot',
    'function tickfall:strike with storage other:args shot',
  ];
  const entities = [CORNERED, ballIn(CORNER, { drag: 0.01 }), { ...CORNERED, order: 'ADS' }];
  const { game, world, tick, expected } = await bothOf({ world: ROOM, entities }, [0, 0], '1.21.7', { on_land });
  world.step();
  expect(tick().heard.filter(({ hook }) => hook === 'on_bounce')).toHaveLength(6);
  for (const id of [0, 2]) {
    const start = { position: world.get(id).position, velocity: [0.1, 0.2, 0.3] };
    world.spawnMany([{ ...entities[1], ...start }]);
    world.set(id, { velocity: start.velocity, gravity: 0.02 });
  }
  world.step(4);
  for (let count = 0; count < 4; count++) tick();
  expect(game.balls().map(motionOf).sort()).toEqual(
    expected()
      .map((row) => row.slice(1))
      .sort(),
  );
});

test('in the game a hook is a plain call of its tag, so that a return does not skip the next function', async () => {
  const sensors = [{ name: 'rim', min: [1.2, 1, 1], max: [2, 2, 2] }];
  const { out } = await bothOf({ world: ROOM, sensors, entities: [{ ...CORNERED, lifetime: 1 }] }, [0, 0]);
  // The game leaves the probe at its first function. The interpreter needs the plain call spelled in its own way.
  const asInGame = Object.entries(filesIn(out)).flatMap(([path, text]) => {
    if (path.endsWith('probe_1.mcfunction')) return [[path, '']];
    if (!text.includes('run function #')) return [];
    return [[path, text.replace(/run function (#\S+)/, 'if function $1 run return 0').replace(/.*\n$/, '')]];
  });
  const hooks = ['on_bounce', 'on_land', 'on_enter/rim', 'on_end'].flatMap((hook) => [
    [`data/tickfall/tags/function/${hook}.json`, JSON.stringify({ values: [`other:${hook}`] })],
    [`data/other/function/${hook}.mcfunction`, `tellraw @a "${hook}"`],
  ]);
  const game = gameWith(out, '1.21.7', Object.fromEntries([...asInGame, ...hooks]));
  game.run('forceload add 0 0', 'function tickfall:spawn', 'fill 0 0 0 4 4 4 stone', 'fill 1 1 1 3 3 3 air');
  expect(game.tick().chat).toEqual(['on_bounce', 'on_bounce', 'on_land', 'on_bounce', 'on_enter/rim', 'on_end']);
});
