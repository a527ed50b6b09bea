import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createWorld, readMap } from 'tickfall';
import { expect, test } from 'vitest';
import { BLOCK_TABLE_JSON } from '../../../dist/src/engine/voxels/block-table.generated.js';
import { ROOT } from '../../support/command.ts';
import { gzipped, structure } from '../../support/map-files.ts';

const AT = [0, 0, 0];

function nameAfterSetting(world, name) {
  world.setBlock(AT, name);
  return world.getBlock(AT);
}

/** The height at which a ray from above meets the block, or undefined if it passes through. */
function topOf(world, name, [x, z] = [0.5, 0.5]) {
  if (name) world.setBlock(AT, name);
  return world.raycast([x, 3, z], [x, -3, z])?.point[1];
}

async function copyOf(world) {
  const copy = await createWorld();
  copy.restore(world.snapshot());
  return copy;
}

test.each([
  ['1.8', 'minecraft:grass', 'grass_block'],
  ['1.12', 'grass[snowy=true]', 'grass_block[snowy=true]'],
  ['1.12', 'tallgrass[type=tall_grass]', 'short_grass'],
  ['1.12', 'snow', 'snow_block'],
  ['1.12', 'snow_layer', 'snow[layers=1]'],
  ['1.12', 'snow_layer[layers=5]', 'snow[layers=5]'],
  ['1.12', 'stone_slab[half=top,variant=stone]', 'smooth_stone_slab[type=top]'],
  ['1.12', 'stone_slab[half=bottom,variant=wood_old]', 'petrified_oak_slab[type=bottom]'],
  ['1.12', 'double_stone_slab[seamless=false,variant=brick]', 'brick_slab[type=double]'],
  ['1.12', 'double_stone_slab[seamless=true,variant=sandstone]', 'smooth_sandstone'],
  ['1.12', 'wooden_slab[half=top]', 'oak_slab[type=top]'],
  ['1.12', 'purpur_slab[half=top,variant=default]', 'purpur_slab[type=top]'],
  ['1.12', 'stone_stairs[facing=east]', 'cobblestone_stairs[facing=east]'],
  ['1.12', 'melon_block', 'melon'],
  ['1.12', 'fence[north=true]', 'oak_fence[north=true]'],
  ['1.12', 'web', 'cobweb'],
  ['1.12', 'slime', 'slime_block'],
  ['1.12', 'bed[part=head]', 'red_bed[part=head]'],
  ['1.12', 'wool[color=silver]', 'light_gray_wool'],
  ['1.12', 'log2[axis=none,variant=dark_oak]', 'dark_oak_wood'],
  ['1.12', 'leaves[check_decay=true,decayable=false,variant=birch]', 'birch_leaves[persistent=true]'],
  ['1.12', 'stone[variant=smooth_diorite]', 'polished_diorite'],
  ['1.12', 'skull[facing=east,nodrop=false]', 'skeleton_wall_skull[facing=east]'],
  ['1.12', 'unlit_redstone_torch[facing=west]', 'redstone_wall_torch[facing=west,lit=false]'],
  ['1.12', 'lever[facing=down_x,powered=true]', 'lever[face=ceiling,facing=west,powered=true]'],
  ['1.12', 'melon_stem[age=7,facing=north]', 'attached_melon_stem[facing=north]'],
  ['1.12', 'flower_pot[contents=houstonia,legacy_data=3]', 'potted_azure_bluet'],
  ['1.12', 'double_plant[facing=north,half=upper,variant=syringa]', 'lilac[half=upper]'],
  ['1.12', 'anvil[damage=2,facing=east]', 'damaged_anvil[facing=east]'],
  ['1.12', 'cauldron[level=2]', 'water_cauldron[level=2]'],
  ['1.12', 'grass_path', 'dirt_path'],
  ['1.8.8', 'fire[age=3,alt=true,flip=false,upper=2]', 'fire[age=3]'],
  ['1.12', 'stone_slab[type=top]', 'stone_slab[type=top]'],
  ['1.8.8', 'honey_block', 'honey_block'],
  ['1.13', 'grass', 'short_grass'],
  ['1.13.2', 'stone_slab[type=top]', 'smooth_stone_slab[type=top]'],
  ['1.14', 'stone_slab', 'stone_slab'],
  ['1.15', 'jigsaw[facing=east]', 'jigsaw[orientation=east_up]'],
  ['1.19.4', 'torchflower_crop[age=2]', 'torchflower'],
  ['1.21.3', 'creaking_heart[creaking=dormant]', 'creaking_heart[creaking_heart_state=dormant]'],
  ['1.21.4', 'creaking_heart[active=true,axis=x]', 'creaking_heart[axis=x,creaking_heart_state=awake]'],
  ['1.21.7', 'grass', 'short_grass'],
  ['1.21.7', 'snow', 'snow'],
  ['26.3', 'potent_sulfur[potent_sulfur_state=wet]', 'potent_sulfur[potent_sulfur_state=wet]'],
])('under %s, %s is %s, in a restored copy too', async (game, name, expected) => {
  const world = await createWorld({ game });
  world.loadSection([1, 0, 0], { palette: [name] });
  expect([nameAfterSetting(world, name), world.getBlock([16, 0, 0])]).toEqual([expected, expected]);
  const copy = await copyOf(world);
  expect([copy.getBlock(AT), nameAfterSetting(copy, name)]).toEqual([expected, expected]);
  expect(nameAfterSetting(world, expected)).toBe(expected);
});

test.each(['1.8', '1.12.2', '1.14', '26.3'])('under %s, setBlock takes back what getBlock gives', async (game) => {
  const kinds = [...JSON.parse(BLOCK_TABLE_JSON).families.flatMap((family) => family.kinds), 'mod:gear', 'Odd name'];
  const world = await createWorld({ game });
  const map = await readMap(await gzipped(structure([kinds.length, 1, 1], (x) => kinds[x], 5023)));
  world.importMap(map, [0, 5, 0]);
  const names = kinds.map((_, x) => world.getBlock([x, 5, 0]));
  expect(names.map((name) => nameAfterSetting(world, name))).toEqual(names);
  expect(names[kinds.indexOf('snow')]).toMatch(/^snow(\[layers=1\])?$/);
});

test('an old property must have one of its values, and an old name needs an old game', async () => {
  const [old, today] = [await createWorld({ game: '1.12' }), await createWorld()];
  expect(() => old.setBlock(AT, 'wool[color=rde]')).toThrow('the color of wool cannot be "rde". Did you mean "red"?');
  expect(() => old.setBlock(AT, 'web[color=red]')).toThrow('has no property "color"');
  expect(() => today.setBlock(AT, 'wooden_slab')).toThrow('is not a block');
});

test('an override of an old name covers all that the name did, and is not translated twice', async () => {
  const shapeOfHeight = (height) => ({ shape: [[0, 0, 0, 1, height, 1]] });
  const blocks = {
    'wool[color=red]': shapeOfHeight(0.1),
    wool: shapeOfHeight(0.2),
    snow_layer: shapeOfHeight(0.3),
    wooden_slab: shapeOfHeight(0.4),
    'wooden_slab[variant=birch]': shapeOfHeight(0.6),
    grass: shapeOfHeight(0.7),
    anvil: shapeOfHeight(0.8),
  };
  const tops = {
    red_wool: 0.1,
    'wool[color=lime]': 0.2,
    'snow_layer[layers=8]': 0.3,
    snow: 1,
    'wooden_slab[half=top,variant=acacia]': 0.4,
    'wooden_slab[half=top,variant=birch]': 0.6,
    double_wooden_slab: 1,
    grass: 0.7,
    short_grass: undefined,
    'anvil[damage=1,facing=east]': 0.8,
  };
  const world = await createWorld({ game: '1.12', blocks });
  for (const each of [world, await copyOf(world)])
    expect(Object.fromEntries(Object.keys(tops).map((name) => [name, topOf(each, name)]))).toEqual(tops);
});

test.each([
  ['1.12', 'hopper', [0.5, 0.5], 0.625],
  ['1.13', 'hopper', [0.5, 0.5], 0.6875],
  ['1.12', 'cauldron[level=1]', [0.5, 0.5], 0.3125],
  ['1.13', 'cauldron[level=1]', [0.5, 0.5], 0.25],
  ['1.12', 'anvil[facing=east]', [0.02, 0.15], 1],
  ['1.13', 'anvil[facing=east]', [0.02, 0.15], undefined],
  ['1.12', 'cobblestone_wall[east=false,north=false,south=false,up=false,west=false]', [0.5, 0.5], 1.5],
  ['26.3', 'red_wool_slab', [0.5, 0.5], 0.5],
  ['26.3', 'cinnabar_brick_wall', [0.5, 0.5], 1.5],
  ['26.3', 'red_shrub', [0.5, 0.5], undefined],
  ['26.3', 'straw_bed[facing=east,part=head]', [0.9, 0.5], 0.3125],
  ['26.3', 'straw_bed[facing=east,part=head]', [0.1, 0.5], 0.25],
  ['26.3', 'shelf_mushroom[facing=east]', [0.1, 0.5], 0.6875],
  ['26.3', 'shelf_mushroom[facing=east]', [0.9, 0.5], undefined],
])('under %s the top of %s at %j is at %s', async (game, name, place, top) => {
  const world = await createWorld({ game });
  expect([topOf(world, name, place), topOf(await copyOf(world), undefined, place)]).toEqual([top, top]);
});

test('the table has as many blocks and states as 26.3', () => {
  const { families } = JSON.parse(BLOCK_TABLE_JSON);
  const statesOf = ({ properties }) => Object.values(properties).reduce((count, { length }) => count * length, 1);
  const counts = families.flatMap((family) =>
    family.kinds.filter((kind) => !kind.endsWith('item_frame')).map(() => statesOf(family)),
  );
  expect([counts.length, counts.reduce((sum, count) => sum + count)]).toEqual([1286, 35_723]);
});

test("a mod's block is accepted if it shows a family, with one warning, and survives a snapshot", async () => {
  const world = await createWorld();
  expect([topOf(world, 'mod:marble_slab[type=top]'), topOf(world, 'mod:marble_slab')]).toEqual([1, 0.5]);
  expect(world.warnings).toEqual([expect.stringContaining('mod:marble_slab as slab')]);
  expect(topOf(await copyOf(world))).toBe(0.5);
  for (const name of ['mod:gear', 'oka_slab']) expect(() => world.setBlock(AT, name)).toThrow('is not a block');
});

test('a game that is newer than the table may have any block', async () => {
  const world = await createWorld({ game: '27.1' });
  expect([topOf(world, 'maple_fence'), topOf(world, 'maple_planks')]).toEqual([1.5, 1]);
  expect(world.warnings).toEqual([expect.stringContaining('as fence'), expect.stringContaining('cubes: maple_planks')]);
});

test("a snapshot that 0.1.0 took under 1.12 has today's names, and keeps its shapes", async () => {
  const world = await createWorld();
  world.restore(readFileSync(join(ROOT, 'test/fixtures/snapshot-v1-old-game.bin')));
  const row = [0, 1, 2, 3, 4, 5].map((x) => [world.getBlock([x, 0, 0]), topOf(world, undefined, [x + 0.5, 0.5])]);
  expect(row).toEqual([
    ['short_grass', 0.4],
    ['snow[layers=1]', 0.3],
    ['stone_slab[type=bottom]', 0.5],
    ['hopper', 0.6875],
    ['grass_block', 1],
    ['snow_block', 1],
  ]);
});
