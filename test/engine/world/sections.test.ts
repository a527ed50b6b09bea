import { createWorld } from 'tickfall';
import { describe, expect, test } from 'vitest';

/** A floor, and a wall at x = 9 of every third section. */
function hostSection([x, y]) {
  if (y !== 0) return { palette: [y < 0 ? 'stone' : 'air'] };
  const isSolid = (index) => index < 256 || (index % 16 === 9 && x % 3 === 2);
  return { palette: ['air', 'stone'], blocks: Uint8Array.from({ length: 4096 }, (_, index) => Number(isSolid(index))) };
}

const KINDS = [
  {},
  { preset: 'arrow' },
  { preset: 'item' },
  { preset: 'classic', gravity: 0.02 },
  { collideEntities: true },
];

describe.each([
  [0, 0, 0],
  [5, -3, 1001],
])('with the origin at [%d, %d, %d]', (...origin) => {
  test.each(KINDS)('%j waits at each border, and then takes the very path of a loaded world', async (kind) => {
    const [lazy, loaded] = [await createWorld({ unloaded: 'wait', origin }), await createWorld({ origin })];
    for (let x = -4; x < 4; x++) for (const y of [-1, 0, 1, 2]) loaded.loadSection([x, y, 0], hostSection([x, y]));
    const fields = { position: [3, 12, 8], velocity: [0.95, 0.7, 0], lifetime: 60, ...kind };
    const pathOf = (world) => {
      const entity = world.spawn(fields);
      const path = [];
      while (path.at(-1)?.state !== 'removed') {
        for (const section of world.awaitedSections()) world.loadSection(section, hostSection(section));
        world.step();
        if (world.get(entity).state === 'waiting') world.step(100);
        else path.push(world.get(entity));
      }
      return path;
    };
    expect(pathOf(lazy)).toEqual(pathOf(loaded));
    expect([lazy.hash(), lazy.tick > 200]).toEqual([loaded.hash(), true]);
  });

  test('a section holds what was loaded, and unloading puts back what was there at first', async () => {
    const world = await createWorld({ unloaded: 'solid', ground: -10, origin });
    const untouched = world.snapshot();
    world.loadSection([-1, -1, 2], {
      palette: ['air', 'oak_slab[type=top]'],
      blocks: Array.from({ length: 4096 }, (_, index) => Number(index === 256 * 3 + 16 * 2 + 1)),
    });
    const blocks = () =>
      [
        [-15, -13, 34],
        [-16, -16, 32],
        [-1, -1, 47],
        [0, -1, 47],
      ].map((position) => world.getBlock(position));
    expect(blocks()).toEqual(['oak_slab[type=top]', 'air', 'air', 'unloaded']);
    world.unloadSection([-1, -1, 2]);
    expect(blocks()).toEqual(['stone', 'stone', 'unloaded', 'unloaded']);
    expect(world.snapshot()).toEqual(untouched);
  });
});

test.each([
  ['air', 'moving', 18, []],
  ['solid', 'moving', 14.175, ['unloaded']],
  ['wait', 'waiting', 15, []],
])('with unloaded: %s, a ball at the border is %s', async (unloaded, state, x, hit) => {
  const world = await createWorld({ unloaded });
  world.loadSection([0, 0, 0], { palette: ['air'] });
  const ball = world.spawn({ position: [8, 8, 8], velocity: [1, 0, 0], gravity: 0 });
  world.step(10);
  expect(world.get(ball)).toMatchObject({ state, position: [x, 8, 8] });
  expect(world.events.map(({ block }) => block)).toEqual(hit);
  expect(world.awaitedSections()).toEqual(unloaded === 'wait' ? [[1, 0, 0]] : []);
});

test('entities in a section that goes are paused as they are, stuck arrows too', async () => {
  const world = await createWorld({ unloaded: 'wait' });
  world.loadSection([2, 0, 0], hostSection([2, 0]));
  world.spawn({ preset: 'arrow', position: [36, 8, 8], velocity: [2, 0, 0] });
  world.spawn({ position: [36, 14, 8], velocity: [0, 0, 0.1], lifetime: 20 });
  world.step(5);
  const [before, hash] = [[0, 1].map((entity) => world.get(entity)), world.hash()];
  world.unloadSection([2, 0, 0]);
  world.step(1000);
  expect([0, 1].map((entity) => world.get(entity))).toEqual(before.map((view) => ({ ...view, state: 'waiting' })));
  world.loadSection([2, 0, 0], hostSection([2, 0]));
  world.step(15);
  expect([world.get(0), world.get(1).state, world.hash() === hash]).toEqual([
    { ...before[0], age: 20 },
    'removed',
    false,
  ]);
  expect(world.events.at(-1)).toMatchObject({ type: 'removed', tick: 1020 });
});

test('streaming sections in and out keeps the memory of the kernel bounded', async () => {
  const world = await createWorld({ unloaded: 'wait' });
  const data = hostSection([2, 0]);
  const bytesAfter = (rounds) => {
    for (let index = 0; index < rounds; index++) {
      const section = [(world.tick % 1000) - 500, 0, Math.floor(world.tick / 1000) * 32];
      world.loadSection(section, data);
      world.step();
      world.unloadSection(section);
    }
    return world.components.Position.x.buffer.byteLength;
  };
  const early = bytesAfter(2000);
  expect(bytesAfter(10_000)).toBeLessThan(early + 20e6);
});

test('a fill that passes a limit half way changes nothing', async () => {
  const world = await createWorld();
  world.fill([-8000, 0, -8000], [7999, 0, 7999], 'stone');
  expect(() => world.fill([-2000, 0, -2000], [1999, 16, 1999], 'dirt')).toThrow('would pass the limit');
  expect([world.getBlock([-2000, 0, -2000]), world.getBlock([-2000, 16, -2000])]).toEqual(['stone', 'air']);
});

test('sections that come and go in a small directory never hide those that stay', async () => {
  const world = await createWorld();
  const isLoaded = new Array(40).fill(false);
  // These all share one place in the cache before the directory, so each look reaches the directory itself.
  const sectionOf = (index) => [16 * index * index, 0, 112 * index];
  for (let turn = 1; turn <= 600; turn++) {
    const changed = (turn * turn + 11 * (turn >> 3)) % isLoaded.length;
    isLoaded[changed] = !isLoaded[changed];
    if (isLoaded[changed]) world.loadSection(sectionOf(changed), { palette: ['stone'] });
    else world.unloadSection(sectionOf(changed));
    const hits = isLoaded.map((_, index) => {
      const [x, , z] = sectionOf(index).map((each) => 16 * each + 8);
      return world.raycast([x, 20, z], [x, 8, z]) !== undefined;
    });
    expect(hits, `turn ${turn}`).toEqual(isLoaded);
  }
});
