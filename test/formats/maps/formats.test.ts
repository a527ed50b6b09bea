import { createWorld, readMap, summariseMap } from 'tickfall';
import { describe, expect, test } from 'vitest';
import { bedrock, gzipped, int, litematic, mcEdit, nbt, sponge, structure, vox } from '../../support/map-files.ts';
import { blocksIn, blocksOf, blocksOfBuild, jumble } from '../../support/maps.ts';

const SIZE = [19, 5, 18];

const WRITERS = {
  'Sponge v1': (blockAt) => gzipped(sponge(SIZE, blockAt, 1)),
  'Sponge v2': (blockAt) => nbt(sponge(SIZE, blockAt, 2)),
  'Sponge v3': (blockAt) => gzipped(sponge(SIZE, blockAt, 3)),
  'Litematic v7': (blockAt) => gzipped(litematic([[[40, -3, 9], [-19, 5, -18], blockAt]])),
  'Java structure': (blockAt) => gzipped(structure(SIZE, blockAt)),
  'Bedrock structure': (blockAt) =>
    nbt(
      bedrock(SIZE, (...cell) => blockAt(...cell).replace('type=', 'minecraft:vertical_half=')),
      'little',
    ),
};

describe.each(Object.entries(WRITERS))('%s', (format, write) => {
  test.each([3, 23, 200])('holds a build of %i kinds, and leaves the bytes alone', async (kinds) => {
    const bytes = await write(jumble(kinds));
    const before = Buffer.from(bytes);
    const map = await readMap(bytes);
    expect(map).toMatchObject({ format, size: SIZE, corner: [0, 0, 0] });
    expect(blocksOf(map)).toEqual(blocksOfBuild(SIZE, jumble(kinds)));
    expect(before.equals(bytes)).toBe(true);
  });

  test.each([true, false])('its air clears the ground, and its voids (%s) do not', async (hasVoids) => {
    const world = await createWorld({ ground: 0 });
    const row = ['air', 'dirt', hasVoids ? 'structure_void' : 'air'];
    world.importMap(await readMap(await write((x) => row[x % 3])), [-17, -9, -1]);
    const found = [-18, -17, -16, -15, 1, 2].map((x) => world.getBlock([x, -7, 16]));
    expect(found).toEqual(['stone', 'air', 'dirt', hasVoids ? 'stone' : 'air', 'air', 'stone']);
  });
});

test('a litematic keeps all its regions, and where they overlap, blocks win over air', async () => {
  const regions = [
    [[0, 0, 0], [-2, 1, 1], () => 'stone'],
    [[0, 0, 0], [2, 1, 1], (x) => ['air', 'dirt'][x]],
    [[9000, 5, 0], [1, -1, 1], () => 'ice'],
  ];
  const map = await readMap(await gzipped(litematic(regions)));
  expect([map.size, blocksOf(map)]).toEqual([
    [9002, 6, 1],
    { '0,0,0': 'stone', '1,0,0': 'stone', '2,0,0': 'dirt', '9001,5,0': 'ice' },
  ]);
});

test('of a structure with several palettes the first is used, with a warning', async () => {
  const { palette, ...rest } = structure([1, 1, 1], () => 'oak_planks');
  const map = await readMap(await gzipped({ ...rest, palettes: [palette, [{ Name: 'minecraft:birch_planks' }]] }));
  expect([blocksOf(map), map.warnings]).toEqual([{ '0,0,0': 'oak_planks' }, [expect.stringContaining('2 palettes')]]);
});

describe('MCEdit', () => {
  const row = [[44, 8], [2], [300], [1025, 3], [31, 1]];
  const names = {
    '0,0,0': 'smooth_stone_slab[type=top]',
    '1,0,0': 'grass_block',
    '2,0,0': 'legacy:300',
    '3,0,0': 'legacy:1025',
    '4,0,0': 'short_grass',
  };

  test.each([true, false])('has numbers, and AddBlocks (by WorldEdit: %s)', async (worldEdit) => {
    expect(await blocksIn(gzipped(mcEdit([5, 1, 1], (x) => row[x], { worldEdit })))).toEqual(names);
  });

  test("takes Schematica's word for what the numbers meant", async () => {
    const SchematicaMapping = { 'mod:pipe': int(300), 'minecraft:wool': int(1025), 'minecraft:grass': int(2) };
    const blocks = await blocksIn(gzipped({ ...mcEdit([5, 1, 1], (x) => row[x]), SchematicaMapping }));
    expect(blocks).toEqual({ ...names, '2,0,0': 'mod:pipe', '3,0,0': 'light_blue_wool' });
  });
});

describe('what neighbours decide is filled in', () => {
  const plan = (size, cells, air) => [size, (...cell) => cells[cell] ?? air];

  test('for numbered blocks', async () => {
    const cells = {
      ...{ '0,0,0': [1], '1,0,0': [102], '2,0,0': [102], '3,0,0': [18] },
      ...{ '0,0,2': [85], '1,0,2': [85], '2,0,2': [113], '0,0,3': [107, 1] },
      ...{ '5,0,0': [53, 0], '6,0,0': [53, 2], '5,0,3': [53, 1], '6,0,3': [53, 3] },
      ...{ '3,0,4': [64, 5], '3,1,4': [64, 9] },
      ...{ '0,0,6': [139], '1,0,6': [139], '2,0,6': [139] },
    };
    expect(await blocksIn(gzipped(mcEdit(...plan([7, 2, 7], cells, [0]))))).toMatchObject({
      '1,0,0': 'glass_pane[east=true,north=false,south=false,west=true]',
      '2,0,0': 'glass_pane[east=false,north=false,south=false,west=true]',
      '0,0,2': 'oak_fence[east=true,north=false,south=true,west=false]',
      '1,0,2': 'oak_fence[east=false,north=false,south=false,west=true]',
      '5,0,0': 'oak_stairs[facing=east,half=bottom,shape=outer_right]',
      '6,0,0': 'oak_stairs[facing=south,half=bottom,shape=straight]',
      '5,0,3': 'oak_stairs[facing=west,half=bottom,shape=inner_right]',
      '3,0,4': 'oak_door[facing=south,half=lower,hinge=right,open=true]',
      '3,1,4': 'oak_door[facing=south,half=upper,hinge=right,open=true]',
      '0,0,6': 'cobblestone_wall[east=low,north=none,south=none,up=true,west=none]',
      '1,0,6': 'cobblestone_wall[east=low,north=none,south=none,up=false,west=low]',
    });
  });

  test('for Bedrock blocks, old and new', async () => {
    const cells = {
      '0,0,0': 'oak_stairs[upside_down_bit=1,weirdo_direction=3]',
      '2,0,0': 'fence[wood_type=birch]',
      '3,0,0': 'oak_fence',
      '5,0,0': 'wooden_slab[top_slot_bit=1,wood_type=spruce]',
      '6,0,0': 'snow_layer[covered_bit=0,height=2]',
      '7,0,0': 'chain[pillar_axis=x]',
      '8,0,0': 'seaLantern',
      '9,0,0': 'oak_hanging_sign[attached_bit=0,facing_direction=4,ground_sign_direction=0,hanging=0]',
    };
    expect(Object.values(await blocksIn(nbt(bedrock(...plan([10, 1, 1], cells, 'air')), 'little')))).toEqual([
      'oak_stairs[facing=north,half=top,shape=straight]',
      'birch_fence[east=true,north=false,south=false,west=false]',
      'oak_fence[east=false,north=false,south=false,west=true]',
      'spruce_slab[type=top]',
      'snow[layers=3]',
      'iron_chain[axis=x]',
      'sea_lantern',
      'oak_wall_hanging_sign[facing=west]',
    ]);
  });
});

test('old names resolve by the version of the file, and unknown ones are reported with counts', async () => {
  const row = [
    'grass',
    'grass_path',
    'chain[axis=x]',
    'cobblestone_wall[north=true,up=false]',
    'cauldron[level=2]',
    'stone[new=1]',
    'mod:gear',
    'mod:gear',
    'Odd name',
  ];
  const map = await readMap(await gzipped(structure([9, 1, 1], (x) => row[x], 1976)));
  expect(Object.values(blocksOf(map)).slice(0, 6)).toEqual([
    'short_grass',
    'dirt_path',
    'iron_chain[axis=x]',
    'cobblestone_wall[north=low,up=false]',
    'water_cauldron[level=2]',
    'stone',
  ]);
  expect(summariseMap(map)).toMatchObject({
    nonAir: 9,
    unknown: { 'mod:gear': 2, 'minecraft:Odd name': 1 },
    warnings: [expect.stringContaining('mod:gear (2)')],
  });
  const older = structure([3, 1, 1], (x) => ['grass', 'planks[variant=oak]', 'wooden_slab[half=top]'][x], 1343);
  expect(Object.values(await blocksIn(gzipped(older)))).toEqual(['grass_block', 'oak_planks', 'oak_slab[type=top]']);
});

test('in a file with no version, one old name shows that all are old', async () => {
  const blocksFor = async (row) => Object.values(await blocksIn(gzipped(sponge([row.length, 1, 1], (x) => row[x], 1))));
  expect(await blocksFor(['grass', 'snow'])).toEqual(['short_grass', 'snow']);
  expect(await blocksFor(['grass', 'snow', 'stone_slab[half=top]'])).toEqual([
    'grass_block',
    'snow_block',
    'smooth_stone_slab[type=top]',
  ]);
});

test('an unknown value that would change a shape is reported', async () => {
  const { warnings } = await readMap(await gzipped(sponge([1, 1, 1], () => 'oak_slab[type=tpo]')));
  expect(warnings).toEqual(['oak_slab cannot have type=tpo, so those blocks have its default shape.']);
});

describe('MagicaVoxel', () => {
  /** An arm along x, and one red voxel above its start. */
  const model = [
    [4, 2, 2],
    [
      [0, 0, 0, 1],
      [1, 0, 0, 1],
      [2, 0, 0, 1],
      [0, 0, 1, 2],
      [0, 1, 0, 1],
    ],
  ];
  const colours = [
    [255, 255, 255, 255],
    [200, 0, 0, 255],
  ];
  const [white, red] = ['white_concrete', 'red_concrete'];

  test('Z up becomes Y up, by a turn and not a mirror', async () => {
    expect(await blocksIn(vox([model], [], colours))).toEqual({
      '0,0,1': white,
      '1,0,1': white,
      '2,0,1': white,
      '0,1,1': red,
      '0,0,0': white,
    });
  });

  test('every instance is placed, with the turns and shifts of all its parents', async () => {
    // (x, y, z) becomes (-y, x, z).
    const quarterTurn = String(1 | (0 << 2) | (1 << 4));
    const nodes = [
      { child: 1 },
      { children: [2, 3] },
      { child: 5 },
      { child: 4, _r: quarterTurn, _t: '0 0 10' },
      { child: 5, _t: '20 0 0' },
      { model: 0 },
    ];
    const blocks = await blocksIn(vox([model], nodes, colours));
    expect(Object.keys(blocks).sort()).toEqual([
      '0,0,20',
      '0,0,21',
      '0,1,21',
      '1,0,21',
      '1,10,2',
      '2,0,21',
      '2,10,0',
      '2,10,1',
      '2,10,2',
      '2,11,2',
    ]);
    expect([blocks['0,1,21'], blocks['2,11,2']]).toEqual([red, red]);
  });
});
