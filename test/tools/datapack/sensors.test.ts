import { expect, test } from 'vitest';
import { folderWith, tickfall } from '../../support/command.ts';
import { filesIn } from '../../support/game.ts';
import { ballIn, bothOf, chunksAround, diceOf, expectSameFor, hooksOfSameTicks, roomAt } from '../../support/packs.ts';

const SEEDS = [1, 2];
const FLOATING = { preset: 'classic', gravity: 0 };
const ANSWERS = ['report', 'report', 'stick', 'report', 'remove', 'report', 'report'];
const entriesIn = (heard) => heard.filter(({ sensor }) => sensor !== undefined);

test.each(SEEDS)('balls in room %i enter its sensors on the ticks and at the points of the kernel', async (seed) => {
  const [dice, corner] = [diceOf(seed), [-3, -2, -2]];
  const within = (least, most) => corner.map((each) => each + dice(least, most));
  const sensors = ANSWERS.map((onEnter, index) => {
    const min = within(0.8, 3);
    const mask = index % 3 === 1 ? 2 : undefined;
    return { name: `s${index}`, min, max: min.map((each) => each + dice(0.3, 1.6)), onEnter, mask };
  });
  const entities = ['ADS', 'SAD', 'DSA', 'ASD', 'SDA', 'DAS'].map((order, index) =>
    ballIn(corner, {
      order,
      position: within(1.1, 3.9),
      velocity: [dice(-0.6, 0.6), dice(-0.3, 0.3), dice(-0.6, 0.6)],
      drag: index % 2 ? 0.01 : 0,
      restSpeed: 0.08,
      collisionLayers: 1 + (index % 3),
      ...(index > 2 && { ignore: `s${index - 1}`, ignoreTicks: index === 3 ? undefined : 4 * index - 16 }),
    }),
  );
  const scenario = { ticks: 30, world: { fill: roomAt(corner) }, sensors, entities };
  expect(entriesIn(await hooksOfSameTicks(scenario, chunksAround(corner))).length).toBeGreaterThan(2);
});

test.each(SEEDS)(
  'at up to 200 blocks per tick, thin sensors fire in order and stop balls exactly (%i)',
  async (seed) => {
    const dice = diceOf(seed);
    const sensors = [-170, -120, -60, -3, 7, 50, 110, 160].map((height, index) => {
      const low = height + dice(0, 1);
      const onEnter = Math.abs(height) > 150 ? ['stick', 'remove'][index % 2] : height === -120 ? 'stick' : 'report';
      return {
        name: `${(index * 5) % 8}`,
        min: [-90_000, low, dice(-9, 7)],
        max: [dice(9, 90_000), low + 0.00001, 25_000],
        onEnter,
      };
    });
    const entities = [200, -200, dice(161, 200), dice(-200, -161), dice(40, 90), dice(-90, -40)].map((speed) => ({
      ...FLOATING,
      position: [dice(7, 9), dice(-1, 1), dice(7, 9)],
      velocity: [dice(-1, 1), speed, dice(-1, 1)],
    }));
    const heard = await hooksOfSameTicks({ ticks: 5, world: { origin: [0, 0, 0] }, sensors, entities }, [0, 0]);
    expect(entriesIn(heard).length).toBeGreaterThan(12);
  },
);

test('names settle a tie, remove wins one, a face counts, and a ball that starts inside enters', async () => {
  const slab = (name, z, onEnter) => ({ name, min: [4, 0, z], max: [5, 9, z + 1], onEnter });
  const sensors = [
    slab('b', 0, 'stick'),
    slab('a', 0),
    slab('d', 2, 'stick'),
    slab('c', 2, 'remove'),
    slab('e', 4, 'stick'),
  ];
  const flying = (position, fields) => ({ ...FLOATING, position, velocity: [0.5, 0, 0], ...fields });
  const entities = [
    flying([3, 1, 0.5]),
    flying([3, 1, 3]),
    flying([4.5, 1, 0.5], { lifetime: 3 }),
    flying([4.5, 1, 4.5], { velocity: [0, 0, 0], ignore: 'e', ignoreTicks: 4 }),
    flying([3.5, 1, 5.5], { velocity: [1, 0, -1], ignore: 'd' }),
  ];
  const heard = entriesIn(await hooksOfSameTicks({ ticks: 6, sensors, entities }, [0, 0]));
  expect(heard.map(({ tick, id, sensor }) => `${tick}: ${id} ${sensor}`).sort()).toEqual([
    '1: 2 a',
    '1: 2 b',
    '1: 4 e',
    '2: 0 a',
    '2: 0 b',
    '2: 1 c',
    '2: 1 d',
    '5: 3 e',
  ]);
  expect(heard.find(({ id }) => id === 0)).toMatchObject({ face: 'west', speed: 50_000 });
});

test('a thousand sensors cost a ball that is far from them a few commands, and one among them a few dozen', async () => {
  const sensors = Array.from({ length: 1000 }, (_, index) => {
    const min = [4 * (index % 40) - 80, 0, 4 * Math.floor(index / 40) - 48];
    return { name: `s${index}`, min, max: min.map((each) => each + 1) };
  });
  const costAt = async (height, sensors) => {
    const both = await bothOf(
      { sensors, entities: [{ ...FLOATING, position: [2, height, 2], velocity: [0, 0, 0.1] }] },
      [0, 0],
      '1.21.7',
      {},
    );
    expectSameFor(both, 1);
    return both.tick().commands;
  };
  const plain = await costAt(9, []);
  expect((await costAt(9, sensors)) - plain).toBeLessThan(10);
  expect((await costAt(0.5, sensors)) - plain).toBeLessThan(70);
});

test("a sensor's name is mapped to a legal one of its own, and never reaches a command", async () => {
  const names = ['cup', 'Cup', 'hole 1', '../up', 'x"}\nop me', '$(sx)', '球洞', '果岭', 'con', '__proto__'];
  const sensors = names.map((name) => ({ name, min: [4, 0, 0], max: [5, 9, 9] }));
  const scenario = { ticks: 1, sensors, entities: [{ ...FLOATING, position: [3.9, 1, 1], velocity: [0.5, 0, 0] }] };
  const both = await bothOf(scenario, [0, 0], '1.21.7', {});
  expect(expectSameFor(both, 1).map(({ sensor }) => sensor)).toEqual(names.toSorted());
  const hooks = new Map(both.result.sensors.map(({ name, hook }) => [name, hook.replace('#tickfall:on_enter/', '')]));
  expect(['cup', 'hole 1', 'con'].map((name) => hooks.get(name))).toEqual(['cup', 'hole_1', '_con']);
  expect([new Set(hooks.values()).size, [...hooks.values()].join('')]).toEqual([
    10,
    expect.stringMatching(/^[a-z0-9_.-]+$/),
  ]);
  expect(Object.values(filesIn(both.out)).join()).not.toMatch(/op me|球/);
  const { stdout } = tickfall('datapack s.json --out pack', folderWith({ 's.json': scenario }));
  expect(stdout).toContain('"hole 1" runs #tickfall:on_enter/hole_1');
});
