// Against prismarine-physics, which moves mineflayer's players and shares nothing with this project.
import { Vec3 } from 'vec3';
import { expect, test } from 'vitest';
import { modelOf } from '../support/game-model.ts';
import { NO_KEYS, prismarineOf } from '../support/prismarine.ts';

const layer = (block, from, to = from) => ({ from: [-99, from, -99], to: [99, to, 99], block });
const FLOOR = layer('stone', -1);

const SCENES = {
  stone: [FLOOR],
  ice: [layer('ice', -1)],
  slime: [layer('slime_block', -1)],
  'a wall': [FLOOR, { from: [3, 0, -99], to: [3, 9, 99], block: 'stone' }],
  'a slab': [layer('ice', -1), { from: [4, 0, -99], to: [99, 0, 99], block: 'oak_slab' }],
  cobwebs: [FLOOR, layer('cobweb', 0)],
  vines: [FLOOR, layer('vine', 0, 1)],
  water: [layer('stone', -9), layer('water', -8, 5)],
};

const CASES = ['1.12', '1.16', '1.20'].flatMap((game) => Object.keys(SCENES).map((scene) => [game, scene]));

test.each(CASES)('in %s a player who is thrown at %s moves as in prismarine-physics', (game, scene) => {
  const [position, velocity] = [
    [0.5, 2.5, 0.5],
    [0.6, 0.1, 0.25],
  ];
  const { spawn, step } = modelOf(SCENES[scene], game);
  const ours = spawn('player', { position, velocity });
  const simulate = prismarineOf(SCENES[scene], game);
  const theirs = {
    pos: new Vec3(...position),
    vel: new Vec3(...velocity),
    yaw: 0,
    pitch: 0,
    control: NO_KEYS,
    depthStrider: 0,
  };
  // It takes plain decimals for most float32 constants. It also never drops a tiny move, which a last bounce may be.
  const tolerance = scene === 'slime' && game !== '1.12' ? Math.sqrt(1e-7) : 1e-5;
  for (let tick = 1; tick <= 80; tick++) {
    step();
    simulate(theirs);
    expect(theirs.pos.distanceTo(new Vec3(...ours.position)), `tick ${tick}`).toBeLessThan(tolerance);
  }
});
