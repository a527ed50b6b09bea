// What should cost nothing: things that are far away, entities that sleep, and stepping a tick at a time.
import { createWorld } from 'tickfall';
import { fillRoom } from './room.js';
import { LIVELY } from './scenes.js';

const COUNT = 20_000;
const TICKS = 400;
const BALLS = { lively: LIVELY, default: {} };
const FAR_THINGS = {
  'slime in the palette': [{}, (world) => world.setBlock([-16, -16, -16], 'slime_block')],
  'a far sensor': [{}, (world) => world.addSensor({ name: 'far', min: [300, 0, 0], max: [301, 1, 1] })],
  "unloaded: 'wait'": [{ unloaded: 'wait' }],
};

async function room(fields, options = {}, furnish = () => {}) {
  const world = fillRoom(await createWorld(options), COUNT, fields);
  furnish(world);
  world.step();
  return world;
}

const atOnce = (world) => world.step(TICKS);

function oneByOne(world, ticks = TICKS) {
  for (let tick = 0; tick < ticks; tick++) world.step();
}

/** The cases take turns. Returns the least time of each, over that of the first. */
async function ratios(...cases) {
  const least = cases.map(() => Infinity);
  for (let round = 0; round < 7; round++)
    for (const [index, [prepare, work]] of cases.entries()) {
      const [world, started] = [await prepare(), performance.now()];
      work(world);
      least[index] = Math.min(least[index], performance.now() - started);
    }
  return least.slice(1).map((ms) => `${(ms / least[0]).toFixed(2)} x ${least[0].toFixed(0)} ms`);
}

async function sleepers(count, isScattered) {
  const world = await createWorld({ ground: 0 });
  for (let awake = 0; awake < 100; awake++) {
    world.spawn({ position: [awake, 9, 0], restitution: 1 });
    if (isScattered) world.spawnMany({ positions: new Float64Array((3 * count) / 100) });
  }
  if (!isScattered) world.spawnMany({ positions: new Float64Array(3 * count) });
  world.step(2);
  return world;
}

export async function locality() {
  const rows = [];
  for (const [name, fields] of Object.entries(BALLS)) {
    const far = Object.values(FAR_THINGS).map((thing) => [() => room(fields, ...thing), atOnce]);
    const found = await ratios([() => room(fields), atOnce], ...far, [() => room(fields), oneByOne]);
    rows.push(...[...Object.keys(FAR_THINGS), 'a tick at a time'].map((what, index) => [name, what, found[index]]));
  }
  const worlds = [await sleepers(0), await sleepers(1_000_000), await sleepers(1_000_000, true)];
  const [after, between] = await ratios(...worlds.map((world) => [() => world, () => oneByOne(world, 10_000)]));
  return [
    ['Balls', 'with', 'times as long as without'],
    ...rows,
    ['100 awake', 'a million sleepers', after],
    ['100 awake', 'as many between them', between],
  ];
}
