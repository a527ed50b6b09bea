import { expect, test } from 'vitest';
import { ballIn, bothOf, chunksAround, diceOf, expectSameFor, hooksOfSameTicks, roomAt } from '../../support/packs.ts';

const SEEDS = [1, 2];
const COLLIDER = { preset: 'classic', gravity: 0, collideEntities: true, size: 0.5, restitution: 1 };
const meetingsIn = (heard) => heard.filter(({ face }) => face === 'ball');

test.each(SEEDS)('balls of many sizes and layers collide in room %i as in the kernel', async (seed) => {
  const [dice, corner] = [diceOf(seed), [-3, -2, -2]];
  const entities = Array.from({ length: 7 }, (_, index) =>
    ballIn(corner, {
      position: corner.map((each) => each + dice(1.1, 3.9)),
      velocity: [dice(-0.4, 0.4), dice(-0.2, 0.2), dice(-0.4, 0.4)],
      restitution: dice(0.2, 1),
      restSpeed: 0.1,
      groundDrag: 0.3,
      ...(index > 0 && { collideEntities: true, size: dice(0.3, 1.6) }),
      ...(index === 1 && { collisionLayers: 2 }),
      ...(index === 2 && { collisionMask: 1 }),
      ...(index === 3 && { lifetime: 20, drag: 0.02 }),
    }),
  );
  const sensors = [{ name: 'cup', min: [-2, -1, -1], max: [-1, -0.5, 0.5], onEnter: 'stick' }];
  const scenario = { ticks: 30, world: { fill: roomAt(corner) }, sensors, entities };
  expect(meetingsIn(await hooksOfSameTicks(scenario, chunksAround(corner))).length).toBeGreaterThan(7);
});

test.each(SEEDS)('so do the fastest, the largest and the smallest (%i)', async (seed) => {
  const dice = diceOf(seed);
  const entities = [
    [16, 200],
    [16, 0.001],
    [0.5, 150],
    [3, 20],
    [0.01, 0.3],
    [0.01, 0.00003],
  ].flatMap(([size, speed], index) =>
    [-1, 1].map((side) => ({
      ...COLLIDER,
      size,
      restitution: dice(0.5, 1),
      position: [
        8 + dice(-0.2, 0.2) * Math.min(size, 1),
        2000 * index - side * (0.4 * size + dice(0.1, 0.8) * speed),
        8,
      ],
      velocity: [0, side * speed, 0],
      lifetime: 2,
    })),
  );
  const heard = await hooksOfSameTicks({ ticks: 1, world: { origin: [0, 0, 0] }, entities }, [-208, 0, 208, 0]);
  expect(meetingsIn(heard).length).toBeGreaterThanOrEqual(10);
});

test('a ball wakes those at rest that it hits at once, whichever the game visits first', async () => {
  const entities = [
    { ...COLLIDER, position: [4, 5, 8], velocity: [0.3, 0, 0] },
    { ...COLLIDER, position: [6, 5, 8.25] },
    { ...COLLIDER, position: [6, 5, 7.75] },
    { ...COLLIDER, position: [4, 9, 8], velocity: [0.25, 0, 0] },
    { ...COLLIDER, position: [6, 9, 8], velocity: [-0.25, 0, 0] },
  ];
  for (const ordered of [entities, entities.toReversed()]) {
    const met = meetingsIn(await hooksOfSameTicks({ ticks: 9, entities: ordered }, [0, 0]));
    expect(new Set(met.map(({ id }) => id)).size).toBe(5);
    expect(met[0].speed).toBeCloseTo(50_000, -2);
  }
});

test('a collider costs what the pack reports, and one at rest costs nothing', async () => {
  const commandsOf = async (count, velocity) => {
    const entities = Array.from({ length: count }, (_, index) => ({
      ...COLLIDER,
      position: [8, 9 * index, 8],
      velocity,
    }));
    const both = await bothOf({ entities }, [0, 0], '1.21.7', {});
    expectSameFor(both, 2);
    return [both.tick().commands, both.result.commandsPerBallTick.flying];
  };
  const [[one], [two, flying]] = [await commandsOf(1, [0.1, 0, 0]), await commandsOf(2, [0.1, 0, 0])];
  // The interpreter counts an `execute` whose conditions hold twice.
  expect([two - one >= flying, two - one < 1.3 * flying]).toEqual([true, true]);
  expect(await commandsOf(5, [0, 0, 0])).toEqual(await commandsOf(1, [0, 0, 0]));
});
