// Made-up recordings for `fit`: a live world's positions, with gaps and noise.
import { createWorld } from 'tickfall';

export const range = (min, max) => ({ min, max });
export const THROW = { position: [0, 4, 0], velocity: [0.4, 0.2, 0.1] };
export const TRUTH = { gravity: 0.05, drag: 0.02, restitution: 0.6 };
export const RANGES = { gravity: range(0.005, 0.2), drag: range(0, 0.1), restitution: range(0, 1) };

export const sceneOf = (vary = RANGES, entity = THROW, world = {}) => ({
  world: { ground: 0, ...world },
  entities: [entity],
  sweep: { vary },
});

/** Every fourth tick is missing, so 60 ticks give 45 samples. The noise is normal, with that deviation in blocks. */
export async function recorded(
  entity = { ...THROW, ...TRUTH },
  { ticks = 60, noise = 0.01, seed = 1, world: options } = {},
) {
  let state = seed * 7919;
  const share = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const error = () => noise * Math.sqrt(-2 * Math.log(share())) * Math.cos(2 * Math.PI * share());
  const { fill = [], ...terrain } = options ?? {};
  const world = await createWorld({ ground: 0, ...terrain });
  for (const { from, to, block } of fill) world.fill(from, to, block);
  const thrown = world.spawn(entity);
  const rows = [];
  for (let tick = 1; tick <= ticks; tick++) {
    world.step();
    const [x, y, z] = world.get(thrown).position.map((blocks) => blocks + error());
    if (tick % 4 !== 2) rows.push({ tick, x, y, z });
  }
  return rows;
}

export const csvOf = (rows) => ['tick,x,y,z', ...rows.map((row) => Object.values(row).join())].join('\n');
