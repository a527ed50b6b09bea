// The kinds of work that users bring. Each takes a build of the library, of which it uses only the public calls,
// and prepares its work. It returns the function to time, which resolves to how many of its `unit` it did.
import { land } from './land.js';
import { fillRoom, seededRandom } from './room.js';
import { ARENA, BURST, HIGH_IN_ARENA, inPit, LIVELY, pitOf, within } from './scenes.js';

const LIVE_TICKS = 200;
const OVER_LAND = { position: { min: [32, 90, 16], max: [224, 130, 160] }, velocity: within(0.5) };
const COLLIDING = { collideEntities: true };

const arena = () => ARENA;
const flatGround = () => ({ ground: 0 });
const iceRink = () => ({ fill: [{ from: [-200, -1, -200], to: [200, -1, 200], block: 'ice' }] });

function run(worldOf, count, ticks, ...fields) {
  const prepare = async ({ loadScenario, runScenario }) => {
    const entities = [Object.assign({ count }, ...fields)];
    const scenario = await loadScenario({ ticks, world: await worldOf(), entities });
    return async () => {
      const { verify, awakeEntityTicks } = await runScenario(scenario, { threads: 1 });
      if (verify.failures > 0) throw new Error('A run failed its check.');
      return awakeEntityTicks;
    };
  };
  return { unit: 'entity-ticks', prepare };
}

function sweep(worldOf, entity, target) {
  const vary = {
    speed: { from: 0.5, to: 3, count: 40 },
    yaw: { from: -180, to: 176, count: 50 },
    pitch: { from: -80, to: 0, count: 50 },
  };
  const prepare = async ({ loadScenario, runSweep }) => {
    const scenario = await loadScenario({
      ticks: 200,
      world: await worldOf(),
      sensors: [{ name: 'target', ...target }],
      entities: [entity],
      sweep: { vary, target: 'target' },
    });
    return async () => (await runSweep(scenario, { threads: 1 })).kept;
  };
  return { unit: 'launches', prepare };
}

/** `tickOf` furnishes the world, and returns what a server does in each tick. */
function live(options, tickOf) {
  const prepare = async ({ createWorld }) => {
    const tick = tickOf(await createWorld(options), seededRandom());
    return () => {
      for (let index = 0; index < LIVE_TICKS; index++) tick(index);
      return LIVE_TICKS;
    };
  };
  return { unit: 'ticks', prepare };
}

function bareStep(world) {
  fillRoom(world, 20_000, {});
  return () => world.step();
}

/** Players walk through the balls, a block changes, and the new positions are read for the clients. */
function serverTick(world, random) {
  const [ballCount, playerCount] = [10_000, 200];
  fillRoom(world, ballCount, LIVELY);
  const players = Array.from({ length: playerCount }, (_, index) => {
    const [x, z] = [2 + 50 * random(), 2 + 58 * random()];
    return { name: world.addSensor({ name: `player${index}`, min: [x, 0, z], max: [x + 0.6, 1.8, z + 0.6] }), x, z };
  });
  const positions = new Float32Array(3 * ballCount);
  return (tick) => {
    const walked = 0.04 * tick;
    for (const { name, x, z } of players) world.moveSensor(name, [x + walked, 0, z], [x + walked + 0.6, 1.8, z + 0.6]);
    world.setBlock([Math.floor(64 * random()), 0, Math.floor(64 * random())], tick % 2 === 0 ? 'air' : 'slime_block');
    world.step();
    world.readPositions(world.changed, positions);
  };
}

function snowballFight(world, random) {
  return () => {
    for (let thrown = 0; thrown < 200; thrown++)
      world.spawn({ preset: 'snowball', position: [99 * random(), 2, 99 * random()], yaw: 360 * random(), pitch: -20 });
    world.step();
  };
}

/** There are 200 columns of 24 sections. The lowest 8 of each are mixed blocks, and the rest are air. */
async function loadSections({ createWorld }) {
  const [world, random] = [await createWorld({ unloaded: 'wait' }), seededRandom()];
  const palette = ['air', 'stone', 'dirt', 'oak_slab'];
  const underground = Array.from({ length: 50 }, () => ({
    palette,
    blocks: new Uint16Array(4096).map(() => palette.length * random()),
  }));
  return () => {
    let loaded = 0;
    for (let x = 0; x < 10; x++)
      for (let z = 0; z < 20; z++)
        for (let y = 0; y < 24; y++, loaded++)
          world.loadSection([x, y, z], y < 8 ? underground[loaded % underground.length] : { palette: ['air'] });
    world.step();
    return loaded;
  };
}

export const WORKLOADS = {
  'arena scoreboard': run(arena, 65_536, 1000, HIGH_IN_ARENA, { preset: 'classic' }),
  'arena swept': run(arena, 65_536, 1000, HIGH_IN_ARENA, LIVELY),
  'batch default balls': run(arena, 32_768, 1000, HIGH_IN_ARENA),
  'batch balls on land': run(land, 16_384, 1000, OVER_LAND),
  'batch items on land': run(land, 32_768, 400, OVER_LAND, { preset: 'item' }),
  'batch sliding on ice': run(iceRink, 4096, 400, {
    position: { min: [-9, 0, -9], max: [9, 0, 9] },
    velocity: { min: [-0.4, 0, -0.4], max: [0.4, 0, 0.4] },
  }),
  'batch fast balls': run(arena, 4096, 200, HIGH_IN_ARENA, LIVELY, { restitution: 1, velocity: within(10) }),
  'batch short run': run(arena, 500_000, 5, HIGH_IN_ARENA),
  'sweep balls': sweep(arena, { position: [64.5, 30, 64.5] }, { min: [90, 0, 60], max: [94, 24, 64] }),
  'sweep pearls on land': sweep(
    land,
    { preset: 'ender_pearl', position: [128.5, 100, 128.5] },
    { min: [150, 60, 120], max: [156, 90, 126] },
  ),
  'live step': live({}, bareStep),
  'live server tick': live({ unloaded: 'wait' }, serverTick),
  'live spawn and expire': live({ ground: 0 }, snowballFight),
  'live load sections': { unit: 'sections', prepare: loadSections },
  'pairs gas': run(arena, 10_000, 300, HIGH_IN_ARENA, LIVELY, COLLIDING),
  'pairs pit': run(() => pitOf(6), 4000, 300, COLLIDING, inPit(6)),
  'pairs burst': run(flatGround, 4000, 60, COLLIDING, BURST),
};
