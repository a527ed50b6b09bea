import { runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { ORDERS } from '../../../src/analytic/flight.ts';
import { eventsOf, worldWith } from '../../support/twins.ts';

const poolOf = (block) => [[-20, 0, -20], [20, 9, 20], block];
const SURFACE = 9 + 8 / 9;

describe.each([false, true])('a ball with collideEntities %s', (collideEntities) => {
  test.each([
    ['water', 0.2],
    ['lava', 0.5],
    ['cobweb', 0.9],
    ['kelp', 0.2],
  ])('loses in %s %f of its velocity in each tick', async (block, damping) => {
    const world = await worldWith([poolOf(block)]);
    world.spawn({ position: [0, 5, 0], velocity: [1, 0, 0], gravity: 0, collideEntities });
    world.step(3);
    expect(world.get(0).velocity[0]).toBeCloseTo((1 - damping) ** 3, 4);
    world.step(100);
    expect(world.get(0).state).toBe('resting');
  });

  test('is carried by a current, also if that starts while it sleeps', async () => {
    const world = await worldWith([[[0, 0, 0], [0, 0, 0], 'water[level=1]']]);
    world.spawn({ position: [0.5, 0, 0.5], collideEntities });
    world.step(20);
    expect(world.get(0).state).toBe('resting');
    world.setBlock([-1, 0, 0], 'water');
    world.step(40);
    expect(world.get(0).position[0]).toBeGreaterThan(1);
  });

  test('that floats comes to rest with the share of its height under water that its buoyancy gives', async () => {
    const world = await worldWith([poolOf('water')]);
    const floaters = ORDERS.flatMap((order) =>
      [0.01, 0.1, 0.25, 1, 3].flatMap((size) =>
        [1.05, 1.5, 2, 5, 20, 100].map((buoyancy) => ({ order, size, buoyancy })),
      ),
    );
    for (const [index, fields] of floaters.entries())
      world.spawn({
        ...fields,
        position: [0.5, 12, 0.5],
        collideEntities,
        ...(collideEntities && { collisionMask: 0 }),
        tag: index,
      });
    world.step(1500);
    const isSettled = ({ size, buoyancy }, entity) => {
      const { state, position } = world.get(entity);
      return state === 'resting' && Math.abs(SURFACE - position[1] - size / buoyancy) < 0.045;
    };
    expect(
      floaters.flatMap((each, entity) => (isSettled(each, entity) ? [] : JSON.stringify([each, world.get(entity)]))),
    ).toEqual([]);
  });

  test('that floats falls when the water goes, and rises when it comes back', async () => {
    const world = await worldWith([poolOf('water')]);
    world.spawn({ position: [0.5, 5, 0.5], buoyancy: 2, collideEntities });
    for (const [block, y] of [
      ['water', SURFACE - 0.125],
      ['air', 0],
      ['water', SURFACE - 0.125],
    ]) {
      world.fill(...poolOf(block));
      world.step(600);
      expect(world.get(0)).toMatchObject({ state: 'resting', position: [0.5, expect.closeTo(y, 2), 0.5] });
    }
  });

  test('sinks if its buoyancy is under 1, and rests against a ceiling under water if it is over', async () => {
    const world = await worldWith([poolOf('water'), [[-2, 7, -2], [2, 7, 2], 'stone']]);
    for (const buoyancy of [0.5, 2]) world.spawn({ position: [buoyancy, 4, 0.5], buoyancy, collideEntities });
    world.step(500);
    expect([0, 1].map((entity) => [world.get(entity).state, world.get(entity).position[1]])).toEqual([
      ['resting', 0],
      ['resting', 6.75],
    ]);
  });

  test('moves as in air where the damping is 0', async () => {
    const fills = [poolOf('water'), [[0, 0, 0], [9, 9, 9], 'water[level=3]']];
    const worlds = [await worldWith(fills, { blocks: { water: { damping: 0 } } }), await worldWith()];
    for (const world of worlds) {
      world.spawn({ position: [-3, 12, 0.5], velocity: [0.1, 0, 0], buoyancy: 2, collideEntities });
      world.step(200);
    }
    expect([worlds[0].hash(), worlds[0].events]).toEqual([worlds[1].hash(), worlds[1].events]);
  });
});

test('a heap of floating colliders spreads out and comes to rest', async () => {
  const world = await worldWith([poolOf('water')]);
  for (let index = 0; index < 12; index++)
    world.spawn({
      position: [Math.sin(index) / 2, 11 + index, Math.cos(index) / 2],
      size: 0.8,
      buoyancy: 2,
      collideEntities: true,
    });
  world.step(2000);
  expect([...world.entities].filter((entity) => world.get(entity).state !== 'resting')).toEqual([]);
});

test.each(['ball', 'item', 'player', 'arrow', 'snowball', 'tnt'])(
  '%s splashes once, with the block',
  async (preset) => {
    const world = await worldWith([poolOf('water')]);
    world.spawn({ preset, position: [0.5, 14, 0.5], velocity: [0, -0.5, 0] });
    world.step(30);
    expect(eventsOf(world, 'splash')).toMatchObject([{ block: 'water', blockPosition: [0, 9, 0] }]);
  },
);

test('a run of balls through fluids passes its check, in chunks of any size', async () => {
  const fill = ['water', 'water[level=4]', 'lava', 'cobweb'].map((block, x) => ({
    from: [x, 0, 0],
    to: [x, 4, 4],
    block,
  }));
  const position = { min: [0, 3, 0], max: [4, 12, 4] };
  const scenario = {
    ticks: 200,
    world: { ground: 0, fill },
    entities: [
      { count: 200, position, buoyancy: { min: 0, max: 3 } },
      { count: 50, position, preset: 'classic' },
    ],
  };
  const { hash, verify } = await runScenario(scenario, { verify: 'all' });
  expect(verify).toMatchObject({ checked: 250, failures: 0 });
  expect((await runScenario(scenario, { verify: 'off', chunkSize: 3 })).hash).toBe(hash);
});
