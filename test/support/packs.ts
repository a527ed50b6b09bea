// Runs a scenario as a pack in the interpreter and in a live world, side by side.
import { join } from 'node:path';
import { createWorld } from 'tickfall';
import { exportDatapack } from 'tickfall/node';
import { expect } from 'vitest';
import { folderWith } from './command.ts';
import { gameWith } from './game.ts';
import { units } from './worlds.ts';

export const FACES = ['west', 'east', 'down', 'up', 'north', 'south', 'ball'];
const CAUSES = [undefined, 'sensor', 'lifetime', 'lost'];
const HEARD = ['id', 'face', 'speed', 'cause'];

export const motionOf = ({ px, py, pz, vx, vy, vz }) => [px, py, pz, vx, vy, vz];

/** A pack whose hooks print their own number and what they can read, and then run the lines in `more`, by hook. */
function listenerTo(hooks, version, more) {
  const functions = version === '1.20.4' ? 'functions' : 'function';
  const files = hooks.flatMap((hook, number) => {
    const lines = [
      `scoreboard players set #hook tickfall.temp ${number}`,
      'scoreboard players get #hook tickfall.temp',
      ...HEARD.map((name) => `scoreboard players get @s tickfall.${name}`),
      ...(more[hook] ?? []),
    ];
    return [
      [`data/tickfall/tags/${functions}/${hook}.json`, JSON.stringify({ values: [`other:hook_${number}`] })],
      [`data/other/${functions}/hook_${number}.mcfunction`, lines.join('\n')],
    ];
  });
  return Object.fromEntries(files);
}

/** `loaded` is the corners of the chunks to load. With `hooks`, each tick also has the hooks that were `heard`. */
export async function bothOf(scenario, loaded, version = '1.21.7', hooks = undefined) {
  const out = join(folderWith(), 'pack');
  const result = await exportDatapack(scenario, { out, game: version });
  const { fill = [], origin = [0, 0, 0], blocks } = scenario.world ?? {};
  const names = ['on_bounce', 'on_land', 'on_end', ...result.sensors.map(({ hook }) => hook.split(':')[1])];
  const game = gameWith(out, version, hooks && listenerTo(names, version, hooks));
  const world = await createWorld({ origin, blocks });
  for (const { from, to, block } of fill) world.fill(from, to, block);
  for (const sensor of scenario.sensors ?? []) world.addSensor(sensor);
  game.run(
    `forceload add ${loaded.join(' ')}`,
    'function tickfall:spawn',
    ...fill.map(({ from, to, block }) => `fill ${[...from, ...to].join(' ')} ${block}`),
  );
  world.spawnMany(scenario.entities);
  const expected = () =>
    [...world.entities]
      .map((entity) => ({ entity, ...world.get(entity) }))
      .filter(({ state }) => state !== 'removed' && state !== 'lost')
      .map(({ entity, position, velocity }) => [
        entity,
        ...position.map((each, axis) => units(each) - origin[axis] * 1e5),
        ...velocity.map(units),
      ]);
  const actual = () =>
    game
      .balls()
      .map((ball) => [ball.id, ...motionOf(ball)])
      .sort(([a], [b]) => a - b);
  const tick = () => {
    const { printed, ...rest } = game.tick();
    const heard = [];
    while (printed.length > 0) {
      const [number, id, face, speed, cause] = printed.splice(0, 1 + HEARD.length);
      const sensor = result.sensors[number - 3]?.name;
      heard.push({ hook: names[number], id, face: FACES[face], speed, cause: CAUSES[cause], sensor });
    }
    return { ...rest, heard };
  };
  return { game, world, result, expected, actual, tick, out };
}

/** What the hooks should tell of the kernel's events, ball by ball. All the pairs of a ball in one tick are one bounce. */
function storyOfEvents(events) {
  const lines = events.flatMap(({ type, entity, face, velocity, sensor, cause }, index) => {
    if (type === 'impact') return [[entity, face, Math.abs(units(velocity[FACES.indexOf(face) >> 1]))]];
    if (type === 'enter') return [[entity, 'enters', sensor]];
    if (type === 'removed' || type === 'lost') return [[entity, 'ends', cause ?? type]];
    const isFirstPair = index === events.findIndex((event) => event.type === 'pair' && event.entity === entity);
    return isFirstPair ? [[entity, 'ball']] : [];
  });
  return lines.sort(([a], [b]) => a - b);
}

function storyOfHooks(heard) {
  const lines = heard.flatMap(({ hook, id, face, speed, cause, sensor }) => {
    if (hook === 'on_land') return [];
    if (hook === 'on_bounce') return [face === 'ball' ? [id, face] : [id, face, speed]];
    return [hook === 'on_end' ? [id, 'ends', cause] : [id, 'enters', sensor]];
  });
  return lines.sort(([a], [b]) => a - b);
}

/** Expects the same motion and the same events in each of the next ticks. Returns the hooks that ran. */
export function expectSameFor({ world, tick, expected }, ticks) {
  return Array.from({ length: ticks }).flatMap(() => {
    world.step();
    const story = storyOfEvents(world.events);
    const { motion, heard } = tick();
    expect([world.tick, storyOfHooks(heard), motion]).toEqual([world.tick, story, expected()]);
    return heard.map((each) => ({ ...each, tick: world.tick }));
  });
}

/** The same for a whole scenario. */
export async function hooksOfSameTicks(scenario, loaded, version) {
  const both = await bothOf(scenario, loaded, version, {});
  const { game, world, expected, actual } = both;
  expect(actual()).toEqual(expected());
  const heard = expectSameFor(both, scenario.ticks);
  for (const { id, shown } of game.balls())
    expect(shown).toEqual(world.get(id).position.map((each) => expect.closeTo(each, 6)));
  return heard;
}

/** Returns the bounces. */
export async function expectSameTicks(scenario, loaded, version) {
  return (await hooksOfSameTicks(scenario, loaded, version)).filter(({ hook }) => hook === 'on_bounce').length;
}

export const roomAt = (corner) => [
  { from: corner, to: corner.map((each) => each + 4), block: 'stone' },
  { from: corner.map((each) => each + 1), to: corner.map((each) => each + 3), block: 'cave_air' },
];

export const ballIn = (corner, fields) => ({
  preset: 'classic',
  position: corner.map((each) => each + 3),
  velocity: [0.21, 0.05, -0.137],
  gravity: 0.02,
  restitution: 0.6,
  ...fields,
});

export const chunksAround = ([x, , z]) => [x - 1, z - 1, x + 5, z + 5];

/** Gives numbers between two bounds, in whole units. The same seed gives the same numbers. */
export function diceOf(seed) {
  return (least, most) => {
    seed = (Math.imul(seed, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.round((least + ((most - least) * seed) / 2 ** 32) * 1e5) / 1e5;
  };
}
