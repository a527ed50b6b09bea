import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { exportDatapack } from 'tickfall/node';
import { expect, test } from 'vitest';
import { folderWith, tickfall } from '../../support/command.ts';
import { filesIn, gameWith } from '../../support/game.ts';
import { ballIn, bothOf, expectSameFor, motionOf, roomAt } from '../../support/packs.ts';
import { units } from '../../support/worlds.ts';

const CORNER = [0, 0, 0];
const ROOM = { fill: roomAt(CORNER) };
const SETTLING = ballIn(CORNER, {
  position: [2, 1.01, 2],
  velocity: [0, 0, 0],
  restSpeed: 0.04,
  groundDrag: 0.5,
  drag: 0.01,
});
const AS_BALL = 'execute as @e[tag=tickfall.ball] run ';

/** The interpreter takes a macro's arguments only from storage. */
const calling = (prefix, name, values) => [
  `data modify storage other:args shot set value ${values}`,
  `${prefix}function tickfall:${name} with storage other:args shot`,
];

/** Expects the pack's only ball to go on like a new one with these fields. */
async function expectToFlyLike(game, fields, { origin = [0, 0, 0], fill = [] } = {}) {
  const world = await createWorld({ origin });
  for (const { from, to, block } of fill) world.fill(from, to, block);
  world.spawn(fields);
  game.run('scoreboard players set @e[tag=tickfall.ball] tickfall.id 0');
  while (world.tick < 20) {
    world.step();
    const { position, velocity } = world.get(0);
    const motion = [0, ...position.map((each, axis) => units(each) - origin[axis] * 1e5), ...velocity.map(units)];
    expect(game.tick().motion).toEqual([motion]);
  }
}

async function emptyGame(origin = [0, 0, 0]) {
  const entities = [
    { preset: 'classic', count: 2, position: origin },
    { preset: 'classic', position: origin, drag: 0.03 },
  ];
  const out = join(folderWith(), 'pack');
  await exportDatapack({ world: { origin }, entities }, { out });
  const game = gameWith(out);
  game.run(`forceload add ${origin[0] - 16} ${origin[2] - 16} ${origin[0] + 15} ${origin[2] + 15}`);
  return game;
}

test.each([
  [0, 0, 0],
  [-29_999_000, 64, 1_000_000],
])(
  'with the origin at [%d, %d, %d], launch starts a ball of an entry at the very place of the caller',
  async (...origin) => {
    const game = await emptyGame(origin);
    const position = [-0.29, 8.2, 0.57].map((each, axis) => Number((each + origin[axis]).toFixed(5)));
    game.run(
      ...calling(`execute positioned ${position.join(' ')} run `, 'launch', '{kind:1,vx:0.29,vy:1,vz:-0.57001}'),
    );
    expect(game.balls()[0].shown).toEqual(position.map((each) => expect.closeTo(each, 6)));
    await expectToFlyLike(game, { preset: 'classic', drag: 0.03, position, velocity: [0.29, 1, -0.57001] }, { origin });
  },
);

test.each([
  ['0.0 0.0 0.0', 'launch', '{kind:2,vx:0,vy:0,vz:0}', "the index of an entry of the scenario's entities, from 0 to 1"],
  ['0.0 0.0 0.0', 'launch', '{kind:"a",vx:0,vy:0,vz:0}', 'the index of an entry'],
  ['0.0 0.0 0.0', 'launch', '{kind:0,vx:0,vy:-200.00001,vz:0}', 'at most 200 blocks per tick'],
  ['0.0 0.0 0.0', 'launch', '{kind:0,vx:99999,vy:0,vz:0}', 'at most 200 blocks per tick'],
  ['99.0 0.0 0.0', 'launch', '{kind:0,vx:0,vy:0,vz:0}', 'not loaded'],
  ['0.0 -30000.0 0.0', 'launch', '{kind:0,vx:0,vy:0,vz:0}', 'too far from the origin'],
  ['0.0 0.0 0.0', 'strike', '{vx:0,vy:0,vz:0}', 'Run tickfall:strike as a ball'],
])('at %s, %s %s is refused in chat', async (place, name, values, message) => {
  const game = await emptyGame();
  const chat = game.run(...calling(`execute positioned ${place} run `, name, values));
  expect([game.balls(), chat]).toEqual([[], [expect.stringContaining(message)]]);
});

test.each([
  ['at rest', []],
  ['that a sensor holds', [{ name: 'tee', min: [1.9, 1, 1.9], max: [2.1, 1.005, 2.1], onEnter: 'stick' }]],
])('strike gives a ball %s its gravity back', async (_, sensors) => {
  const both = await bothOf({ world: ROOM, sensors, entities: [SETTLING] }, [0, 0], '1.21.7', {});
  expectSameFor(both, 4);
  const { position, state } = both.world.get(0);
  expect(state).toBe('resting');
  both.game.run(...calling(AS_BALL, 'strike', '{vx:-0.07,vy:0.3,vz:0.11}'));
  await expectToFlyLike(both.game, { ...SETTLING, position, velocity: [-0.07, 0.3, 0.11] }, ROOM);
});

test('strike_forward sends it where a player looks', async () => {
  const both = await bothOf({ world: ROOM, entities: [SETTLING] }, [0, 0], '1.21.7', {});
  expectSameFor(both, 4);
  const { position } = both.world.get(0);
  both.game.run(
    'tp @a 3.0 2.0 3.0 90 -30',
    ...calling('execute at @p as @e[tag=tickfall.ball] run ', 'strike_forward', '{speed:0.4}'),
  );
  expect(both.game.balls()[0].shown).toEqual(position.map((each) => expect.closeTo(each, 6)));
  await expectToFlyLike(both.game, { ...SETTLING, position, velocity: [-0.34641, 0.2, 0] }, ROOM);
});

test('strike_forward refuses a ball that a selector does not find in its dimension', async () => {
  const game = await emptyGame();
  const inNether = 'execute in minecraft:the_nether positioned 1.5 70.0 1.5 run ';
  game.run(`${inNether}forceload add 0 0`, ...calling(inNether, 'launch', '{kind:0,vx:0,vy:0,vz:0}'));
  const strike = calling('execute as @e[tag=tickfall.ball] at @s rotated 0 0 run ', 'strike_forward', '{speed:0.3}');
  expect([game.run(...strike), motionOf(game.balls()[0]).slice(3)]).toEqual([[], [0, 0, 30_000]]);
  // The interpreter's selectors see into every dimension, so a marker stands in for a ball that they miss.
  const chat = game.run('function tickfall:clear', 'summon marker 0 0 0 {Tags:["tickfall.ball"]}', ...strike);
  expect(chat).toEqual([expect.stringContaining("in the ball's dimension")]);
});

test('balls at rest cost no command, and still expire on their tick', async () => {
  const commandsOf = async (count) => {
    const entities = Array.from({ length: count }, (_, index) => ({ ...SETTLING, lifetime: 8 + index }));
    const both = await bothOf({ world: ROOM, entities }, [0, 0], '1.21.7', {});
    expectSameFor(both, 4);
    both.world.step();
    const { commands } = both.tick();
    expect(expectSameFor(both, 4 + count).map(({ tick }) => tick)).toEqual(entities.map(({ lifetime }) => lifetime));
    return commands;
  };
  expect(await commandsOf(6)).toBe(await commandsOf(1));
});

test.each([
  [{ vx: 5000, vy: 30_000, ay: -2000, landed: 0 }, { velocity: [0.05, 0.3, 0] }],
  [{ py: 300_000, ay: -2000, landed: 0 }, { position: [2, 3, 2] }],
  [{ pz: 300_000 }, { position: [2, 1.00001, 3], gravity: 0 }],
])('the scores %j still launch a ball at rest', async (scores, fields) => {
  const both = await bothOf({ world: ROOM, entities: [SETTLING] }, [0, 0], '1.21.7', {});
  expectSameFor(both, 4);
  both.game.run(
    ...Object.entries(scores).map(([name, value]) => `${AS_BALL}scoreboard players set @s tickfall.${name} ${value}`),
  );
  await expectToFlyLike(both.game, { ...SETTLING, position: [2, 1.00001, 2], ...fields }, ROOM);
  const [ball] = both.game.balls();
  expect(ball.shown).toEqual(
    motionOf(ball)
      .slice(0, 3)
      .map((each) => expect.closeTo(each / 1e5, 6)),
  );
});

test('a ball that landed under a pack of 0.1.0 rests, and can be struck', async () => {
  const fields = { preset: 'classic', position: [2, 1.00001, 2] };
  const sensors = [{ name: 'high', min: [0, 9, 0], max: [1, 10, 1], onEnter: 'stick' }];
  const { game } = await bothOf({ world: ROOM, sensors, entities: [fields] }, [0, 0]);
  const { restitution, kept_in_bounce, rest_speed } = game.balls()[0];
  const scores = {
    px: 200_000,
    py: 100_001,
    pz: 200_000,
    vx: 0,
    vy: 0,
    vz: 0,
    ay: 0,
    restitution,
    kept_in_bounce,
    rest_speed,
  };
  game.run('function tickfall:clear');
  game.tick();
  const { commands } = game.tick();
  game.run(
    'summon item_display 2.0 1.0 2.0 {Tags:["tickfall.ball","tickfall.asd_ay"]}',
    ...Object.entries(scores).map(([name, value]) => `${AS_BALL}scoreboard players set @s tickfall.${name} ${value}`),
  );
  expect([game.tick().commands > commands, game.tick().commands]).toEqual([true, commands]);
  game.run(...calling(AS_BALL, 'strike', '{vx:0.2,vy:0.01,vz:0}'));
  await expectToFlyLike(game, { ...fields, velocity: [0.2, 0.01, 0] }, ROOM);
});

test('--item is what a ball looks like, and --no-throw leaves the carrot alone', () => {
  const folder = folderWith({ 's.json': { entities: [SETTLING] } });
  const { stdout } = tickfall('datapack s.json --out pack --item snowball --no-throw', folder);
  expect(stdout + Object.values(filesIn(join(folder, 'pack')))).not.toMatch(/carrot|apple|\.used/);
  const game = gameWith(join(folder, 'pack'));
  game.run('forceload add 0 0', 'function tickfall:spawn');
  game.tick();
  expect(game.balls()[0].item.id).toBe('minecraft:snowball');
  game.run('function tickfall:uninstall');
  const { objectives, storage } = game.state();
  expect([objectives, storage['tickfall:args'] ?? {}]).toEqual([{}, {}]);
});
