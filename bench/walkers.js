// Mobs that walk over land. Each turns to a new direction every two seconds, and some jump all the time.
import { createWorld } from 'tickfall';
import { loadMap } from 'tickfall/node';
import { LAND_NAME, land } from './land.js';
import { millisecondsOf, seededRandom, tickSpread } from './measure.js';

const COUNT = 10_000;
const TURN_TICKS = 40;
const FALLING_TICKS = 200;

async function timeSteps(jumpingShare) {
  const {
    ground,
    import: [{ file, at }],
  } = await land();
  const world = await createWorld({ ground });
  world.importMap(await loadMap(file), at);
  const random = seededRandom(1);
  const mobs = Array.from({ length: COUNT }, () =>
    world.spawn({ preset: 'player', position: [40 + 280 * random(), 140, 20 + 130 * random()] }),
  );
  world.step(FALLING_TICKS);
  const turn = (mob) => world.steer(mob, { forward: 1, yaw: 360 * random(), jump: random() < jumpingShare });
  for (const mob of mobs) turn(mob);
  return Array.from({ length: 1000 }, (_, tick) => {
    for (let index = tick % TURN_TICKS; index < COUNT; index += TURN_TICKS) turn(mobs[index]);
    return millisecondsOf(() => world.step());
  });
}

export async function walkers() {
  return [
    [`10,000 mobs on ${LAND_NAME}, a step()`, 'median', '99th percentile', 'slowest'],
    ['all walk', ...tickSpread(await timeSteps(0))],
    ['three in ten also jump', ...tickSpread(await timeSteps(0.3))],
  ];
}
