// Among plain cubes the game's rule reads a window of bits. A cube that has its box twice is the same block to an entity,
// but is not plain, so a world that is built of such cubes takes the long way.
import { expect, test } from 'vitest';
import { randomInteger } from '../../../dist/src/core/random.js';
import { createDebugWorld } from '../../support/worlds.ts';

const CUBE = [0, 0, 0, 1, 1, 1];
const ODD_BLOCKS = ['oak_slab', 'oak_fence', 'water', 'ice', 'slime_block', 'soul_sand', 'ladder', 'cobweb', 'poppy'];
const PRESETS = ['player', 'player', 'player', 'item', 'tnt', 'experience_orb', 'minecart'];
const REACH = 12;

/** Rough ground across the corner of eight sections, with entities on it. Returns the world and what plays a tick in it. */
async function roughGround(game, [x, z], blocks) {
  const world = await createDebugWorld({ game, blocks, origin: [0, 0, 0] });
  let draws = 0;
  const random = (least, greatest) => randomInteger(1, draws++, least, greatest);
  const cell = (lowest, highest) => [x + random(-REACH, REACH), random(lowest, highest), z + random(-REACH, REACH)];
  world.fill([x - 40, -4, z - 40], [x + 40, -2, z + 40], 'stone');
  for (let count = 0; count < 400; count++) world.setBlock(cell(-1, count % 3), 'stone');
  for (const block of ODD_BLOCKS) for (let count = 0; count < 3; count++) world.setBlock(cell(-2, 0), block);
  const mobs = [];
  for (let count = 0; count < 140; count++) {
    const preset = PRESETS[count % PRESETS.length];
    const position = cell(1, 4).map((each) => each + random(0, 4) / 4);
    const velocity = [random(-4, 4) / 10, random(-12, 2) / 10, random(-4, 4) / 10];
    const entity = world.spawn({ preset, position, velocity, power: 0, lifetime: 1000 });
    if (preset === 'player') mobs.push(entity);
  }
  const play = () => {
    for (const mob of mobs.filter(() => random(0, 9) === 0))
      world.steer(mob, { forward: 1, yaw: 15 * random(0, 23), jump: random(0, 2) === 0, sprint: random(0, 1) === 0 });
    world.setBlock(cell(-1, 1), random(0, 1) ? 'stone' : 'air');
    world.step();
    return world.counters.terrainLookups;
  };
  return { world, play };
}

test.each([
  ['26.2', [0, 0]],
  ['26.2', [20_000, -60_000]],
  ['1.16.5', [0, 0]],
  ['1.8.9', [0, 0]],
])('in %s around %j, plain cubes give the same ticks with fewer looks at the terrain', async (game, middle) => {
  const plain = await roughGround(game, middle, {});
  const doubled = await roughGround(game, middle, { stone: { shape: [CUBE, CUBE] } });
  let [plainLookups, doubledLookups] = [0, 0];
  for (let tick = 0; tick < 200; tick++) {
    plainLookups += plain.play();
    doubledLookups += doubled.play();
    expect([plain.world.hash(), plain.world.events], `tick ${tick}`).toEqual([
      doubled.world.hash(),
      doubled.world.events,
    ]);
  }
  expect(plainLookups).toBeLessThan(0.8 * doubledLookups);
});
