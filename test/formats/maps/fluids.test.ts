import { createWorld, readMap } from 'tickfall';
import { describe, expect, test } from 'vitest';
import {
  bedrock,
  blueprint,
  chunk,
  gzipped,
  int,
  litematic,
  mcEdit,
  nbt,
  region,
  sponge,
  structure,
} from '../../support/map-files.ts';

const rowOf = (blocks) => [[blocks.length, 1, 1], (x) => blocks[x]];
const inChunk = (blocks, air) => (x, y, z) => (y === 0 && z === 0 && blocks[x]) || air;

/** The first blocks along x, once the map has been turned round, imported, and passed through a snapshot. */
async function importedRow(bytes, count) {
  const map = await readMap(await bytes);
  const [world, copy] = [await createWorld(), await createWorld()];
  world.importMap(map, [0, 0, 0], { rotate: 180, mirror: 'x' });
  copy.restore(world.snapshot());
  return Array.from({ length: count }, (_, x) => copy.getBlock([x, 0, map.size[2] - 1]));
}

const MODERN = [
  'oak_slab[type=top,waterlogged=true]',
  'mod:marble_slab[type=top,waterlogged=true]',
  'water[level=3]',
  'lava[level=10]',
  'bubble_column[drag=false]',
];

test.each(
  Object.entries({
    sponge: () => gzipped(sponge(...rowOf(MODERN), 3)),
    litematic: () => gzipped(litematic([[[0, 0, 0], ...rowOf(MODERN)]])),
    structure: () => gzipped(structure(...rowOf(MODERN))),
    blueprint: () => blueprint([[0, 0, 0]], inChunk(MODERN, 'air')),
    region: () => region([chunk(0, 0, [0], inChunk(MODERN, 'air'))]),
  }),
)('a %s keeps water, levels and drag', async (_, write) => {
  expect(await importedRow(write(), MODERN.length)).toEqual(MODERN);
});

describe('before 1.13', () => {
  const numbers = [
    [8, 3],
    [9, 0],
    [9, 8],
    [10, 2],
    [11, 6],
  ];
  const names = [
    'flowing_water[level=3]',
    'water[level=0]',
    'water[level=8]',
    'flowing_lava[level=2]',
    'lava[level=6]',
  ];

  test.each(
    Object.entries({
      schematic: () => gzipped(mcEdit(...rowOf(numbers))),
      region: () => region([chunk(0, 0, [0], inChunk(numbers, [0, 0]), 1343)]),
      structure: () => gzipped(structure(...rowOf(names), 1343)),
    }),
  )('a %s keeps the levels of fluids', async (_, write) => {
    expect(await importedRow(write(), names.length)).toEqual(names.map((name) => name.replace('flowing_', '')));
  });
});

describe('a Bedrock structure', () => {
  const WATER = 'water[liquid_depth=0]';

  /** Water is the first entry of its palette, and the second layer has it under each of the other blocks. */
  function flooded(blocks, secondLayer = [-1, ...blocks.map(() => 0)]) {
    const root = bedrock(...rowOf([WATER, ...blocks]));
    const { block_palette } = root.structure.palette.default;
    const waterIndex = block_palette.findIndex(({ name }) => name.endsWith('water'));
    root.structure.block_indices[1] = secondLayer.map((index) => int(index === 0 ? waterIndex : index));
    return nbt(root, 'little');
  }

  test('keeps levels and drag, and its corals are dry unless they hold water', async () => {
    const pairs = Object.entries({
      'flowing_water[liquid_depth=5]': 'water[level=5]',
      'water[liquid_depth=8]': 'water[level=8]',
      'flowing_lava[liquid_depth=2]': 'lava[level=2]',
      'bubble_column[drag_down=0]': 'bubble_column[drag=false]',
      'bubble_column[drag_down=1]': 'bubble_column[drag=true]',
      dead_tube_coral: 'dead_tube_coral[waterlogged=false]',
    });
    const bytes = nbt(bedrock(...rowOf(pairs.map(([name]) => name))), 'little');
    expect(await importedRow(bytes, pairs.length)).toEqual(pairs.map(([, java]) => java));
  });

  test('has the water of its second layer', async () => {
    const blocks = ['oak_slab[minecraft:vertical_half=top]', 'chain[pillar_axis=x]', 'tube_coral', 'air', 'oak_fence'];
    expect((await importedRow(flooded(blocks), 6)).slice(1)).toEqual([
      'oak_slab[type=top,waterlogged=true]',
      'iron_chain[axis=x,waterlogged=true]',
      'tube_coral[waterlogged=true]',
      'water',
      'oak_fence[east=false,north=false,south=false,waterlogged=true,west=false]',
    ]);
  });

  test('names the blocks that lose their water', async () => {
    const { warnings } = await readMap(await flooded(['kelp', 'bubble_column[drag_down=0]', 'hopper']));
    expect(warnings).toEqual(['hopper cannot hold water in Java Edition, so those blocks are dry.']);
  });

  test('may have an empty second layer, but not a damaged one', async () => {
    expect(await importedRow(flooded(['stone'], []), 2)).toEqual(['water[level=0]', 'stone']);
    await expect(readMap(await flooded(['stone'], [-1]))).rejects.toThrow('disagree');
    await expect(readMap(await flooded(['stone'], [-1, 7]))).rejects.toThrow('palette');
  });
});
