import { createWorld } from 'tickfall';

const inWorld = (use, options) => async (amount) => use(await createWorld(options), amount);

/** On a lattice, a block apart. */
function latticeOf(count) {
  return Float64Array.from({ length: 3 * count }, (_, at) => Math.floor(Math.floor(at / 3) / 200 ** (at % 3)) % 200);
}

/** What is at a limit can be saved and opened too. */
async function reopened(world, options) {
  const bytes = world.snapshot();
  world.dispose();
  const copy = await createWorld(options);
  copy.restore(bytes);
  return copy;
}

function crowd(fields) {
  return inWorld(async (world, count) => {
    world.spawnMany({ positions: latticeOf(count), ...fields });
    world.step(2);
    return (await reopened(world)).entities.length;
  });
}

function terrain(build, last) {
  return inWorld(async (world, count) => {
    build(world, count);
    world.spawn({ position: [0, 100, 0] });
    world.step();
    return (await reopened(world)).getBlock(last);
  });
}

const blast = (name) =>
  inWorld((world, amount) => {
    world.spawn({ position: [1, 0, 0] });
    return world.applyRadialImpulse({ position: [0, 0, 0], radius: 5, strength: 1, [name]: amount }).length;
  });

const sensorNamed = (name, x = 0) => ({ name, min: [x, 0, 0], max: [x + 0.5, 1, 1] });

function field(name, most, others) {
  const use = inWorld((world, value) => {
    world.addSensor(sensorNamed('gate'));
    const entity = world.spawn({ position: [0, 0, 0], ...others, [name]: value });
    world.step(2);
    return world.isAlive(entity);
  });
  return { most, refusal: new RegExp(`${name}.* ${most.toLocaleString('en-US')}`), gives: true, use };
}

export const WORLD_LIMITS = {
  origin: {
    most: 30_000_000,
    refusal: /origin.* 30,000,000/,
    use: async (x) => {
      const world = await createWorld({ origin: [x, 0, -x] });
      return world.get(world.spawn({ position: [x, 0, -x] })).position[0];
    },
  },
  'range of entities': {
    most: 30_020_000,
    step: 0.001,
    refusal: /30,?020,?000/,
    use: inWorld((world, x) => world.get(world.spawn({ position: [x, 0, 0] })).position[0]),
  },
  'range of blocks': {
    most: 30_020_000,
    refusal: /30,?020,?000/,
    gives: 'stone',
    use: inWorld((world, x) => {
      world.setBlock([-x, 0, 0], 'stone');
      return world.getBlock([-x, 0, 0]);
    }),
  },
  speed: {
    most: 200,
    step: 0.00001,
    refusal: /velocity.* 200/,
    gives: ['moving', 'lost'],
    use: inWorld((world, speed) => {
      const entities = [0, 1].map((gravity) => world.spawn({ position: [0, 0, 0], velocity: [0, -speed, 0], gravity }));
      world.step();
      return entities.map((entity) => world.get(entity).state);
    }),
  },
  'ticks of a world': {
    most: 2_147_483_646,
    refusal: /ticks/,
    use: inWorld(
      (world, ticks) => {
        world.spawn({ position: [0, 3, 0] });
        world.step(ticks - 1);
        world.step();
        return world.tick;
      },
      { ground: 0 },
    ),
  },
  'live entities': { most: 4_000_000, refusal: /4,000,000/, use: crowd({}) },
  'live entities that collide': {
    most: 1_000_000,
    refusal: /1,000,000/,
    use: crowd({ collideEntities: true, size: 1 }),
  },
  'live sensors': {
    most: 16_384,
    refusal: /16,384/,
    use: inWorld(async (world, count) => {
      for (let x = 0; x < count; x++) world.addSensor(sensorNamed(String(x).padEnd(256, '箱'), x));
      world.step();
      return (await reopened(world)).sensors.length;
    }),
  },
  'name of a sensor': {
    most: 256,
    refusal: /256/,
    use: inWorld((world, length) => world.addSensor(sensorNamed('箱'.repeat(length))).length),
  },
  'events of a step': {
    most: 4_000_000,
    refusal: /4,000,000/,
    use: inWorld(
      (world, count) => {
        // Each tick, the ball crosses its gap once.
        world.fill([0, 1, 0], [0, 1, 0], 'stone');
        world.spawn({ position: [0.5, 0.25, 0.5], size: 0.5, velocity: [0, 0.5, 0], gravity: 0, restitution: 1 });
        world.step(count);
        return world.events.length;
      },
      { ground: 0 },
    ),
  },
  preview: {
    most: 100_000,
    refusal: /100,000/,
    gives: 100,
    use: inWorld(
      (world, ticks) => world.preview({ position: [0, 0, 0], velocity: [0.001, 0, 0], gravity: 0 }, ticks).position[0],
    ),
  },
  'radius of an impulse': { most: 10_000, refusal: /radius.* 10,000/, gives: 1, use: blast('radius') },
  'strength of an impulse': { most: 10_000, refusal: /strength.* 10,000/, gives: 1, use: blast('strength') },
  'power of an explosion': {
    most: 128,
    refusal: /power.* 128/,
    gives: 1,
    use: inWorld((world, power) => {
      world.spawn({ preset: 'item', position: [1, 0, 0] });
      return world.explode({ position: [0, 0, 0], power }).length;
    }),
  },
  'field power': field('power', 128, { preset: 'tnt' }),
  'field buoyancy': field('buoyancy', 100),
  'field stepHeight': field('stepHeight', 16, { preset: 'player' }),
  'field delay': field('delay', 2_147_483_646),
  'field ignoreTicks': field('ignoreTicks', 2_147_483_646, { ignore: 'gate' }),
  'damping of a block': {
    most: 1,
    step: 0.001,
    refusal: /damping.* 1/,
    gives: 0,
    use: async (damping) => {
      const world = await createWorld({ blocks: { water: { damping } } });
      world.fill([-2, -2, -2], [2, 2, 2], 'water');
      const ball = world.spawn({ position: [0, 0, 0], velocity: [0.1, 0, 0], gravity: 0 });
      world.step(2);
      return world.get(ball).velocity[0];
    },
  },
  'mask of a sensor': {
    most: 2 ** 32 - 1,
    refusal: /mask/,
    gives: 'gate',
    use: inWorld((world, mask) => world.addSensor({ ...sensorNamed('gate'), mask })),
  },
  'numbers of block states': {
    most: 4_194_303,
    refusal: /4,194,303/,
    gives: 'stone',
    use: inWorld(
      (world, stateId) => {
        world.setBlock([0, 0, 0], stateId);
        return world.getBlock([0, 0, 0]);
      },
      { blockStates: () => 'stone' },
    ),
  },
  'scoreboard entities that collide': {
    most: 10_000,
    refusal: /10,000 scoreboard/,
    use: crowd({ preset: 'classic', collideEntities: true }),
  },
  sections: {
    most: 1_048_576,
    refusal: /1,048,576/,
    gives: 'stone',
    use: terrain(
      (world, count) => {
        world.fill([0, 0, 0], [16_383, 15, 16_383], 'stone');
        if (count > 1024 ** 2) world.setBlock([0, 16, 0], 'stone');
      },
      [16_383, 15, 16_383],
    ),
  },
  'sections that differ': {
    most: 131_072,
    refusal: /131,072/,
    gives: 'stone',
    use: terrain(
      (world, count) => {
        for (let at = 0; at < count; at++)
          world.setBlock([16 * (at % 512) + (at % 13), at % 11, 16 * (at >> 9) + (at % 7)], 'stone');
      },
      [0, 0, 0],
    ),
  },
  'block states': {
    most: 65_536,
    refusal: /65,536/,
    gives: 'mod:block[n=9]',
    use: inWorld(
      async (world, count) => {
        // Air is one of them.
        for (let n = 1; n < count; n++) world.setBlock([n % 256, 0, n >> 8], `mod:block[n=${n}]`);
        world.step();
        return (await reopened(world, { blocks: { 'mod:block': { restitution: 1 } } })).getBlock([9, 0, 0]);
      },
      { blocks: { 'mod:block': { restitution: 1 } } },
    ),
  },
  'boxes of a shape': {
    most: 64,
    refusal: /64/,
    gives: 1,
    use: async (count) => {
      const shape = Array.from({ length: count }, (_, at) => [0, 0, 0, 1, (at + 1) / count, 1]);
      const world = await createWorld({ blocks: { 'mod:steps': { shape } } });
      world.setBlock([0, 0, 0], 'mod:steps');
      const ball = world.spawn({ position: [0.5, 3, 0.5] });
      world.step(500);
      return world.get(ball).position[1];
    },
  },
};
