import { readMap, summariseMap } from 'tickfall';
import { expect, test } from 'vitest';
import { parseBlockName } from '../../../dist/src/engine/voxels/block-name.js';
import { shapeOf } from '../../../dist/src/engine/voxels/catalogue.js';
import { bedrock, gzipped, int, mcEdit, nbt, structure } from '../../support/map-files.ts';
import { blocksIn } from '../../support/maps.ts';

const rowOf = (names, dataVersion) => gzipped(structure([names.length, 1, 1], (x) => names[x], dataVersion));
const namesIn = async (bytes) => Object.values(await blocksIn(bytes));

test.each([
  ['mod:marble_slab[type=top,polished=true]', 'oak_slab[type=top]'],
  ['mod:marble_slab[half=top,variant=white]', 'oak_slab[type=top]'],
  ['mod:plate[type=bottom,waterlogged=false]', 'oak_slab'],
  ['mod:marble_stairs[facing=east,half=top]', 'oak_stairs[facing=east,half=top]'],
  ['mod:roof[facing=west,half=bottom,shape=inner_left]', 'oak_stairs[facing=west,shape=inner_left]'],
  ['maple_fence[north=true]', 'oak_fence[north=true]'],
  ['maple_fence_gate[facing=east]', 'oak_fence_gate[facing=east]'],
  ['maple_fence_gate[open=true]', 'air'],
  ['mod:marble_wall[east=true,up=false]', 'cobblestone_wall[east=low,up=false]'],
  ['mod:quartz_pane[west=true]', 'glass_pane[west=true]'],
  ['mod:gold_bars', 'iron_bars'],
  ['maple_door[facing=south,hinge=right,open=true]', 'oak_door[facing=south,hinge=right,open=true]'],
  ['maple_trapdoor[half=top]', 'oak_trapdoor[half=top]'],
  ['mod:leaf_carpet', 'red_carpet'],
  ['maple_button[face=floor]', 'air'],
  ['maple_sapling[stage=1]', 'air'],
  ['potted_maple_sapling', 'flower_pot'],
  ['maple_wall_sign[facing=east]', 'air'],
  ['maple_wall_hanging_sign[facing=east]', 'oak_wall_hanging_sign[facing=east]'],
  ['mod:track[shape=north_south]', 'air'],
  ['mod:oak_vertical_slab[type=north]', 'stone'],
  ['mod:odd_slab[type=north]', 'stone'],
  ['mod:double_marble_slab', 'stone'],
  ['mod:lamp_wall[facing=north]', 'stone'],
  ['mod:drywall', 'stone'],
  ['mod:river_bed', 'stone'],
])('%s has the shape of %s', (unknown, known) => {
  expect(shapeOf(parseBlockName(unknown))).toEqual(shapeOf(parseBlockName(known)));
});

test('a summary says what was assumed', async () => {
  const row = [
    'sulfur_slab[type=bottom]',
    'mod:marble_slab[type=bottom]',
    'mod:marble_stairs[facing=east]',
    'mod:gear',
  ];
  expect(summariseMap(await readMap(await rowOf(row, 5023)))).toEqual(
    expect.objectContaining({
      shapes: { cube: 1, partial: 3, none: 0 },
      unknown: { 'mod:gear': 1, 'mod:marble_slab': 1, 'mod:marble_stairs': 1 },
      assumed: { 'mod:marble_slab': 'slab', 'mod:marble_stairs': 'stairs' },
      warnings: [
        expect.stringContaining('mod:marble_slab as slab (1), mod:marble_stairs as stairs (1).'),
        expect.stringContaining('whole cubes: mod:gear (1).'),
      ],
    }),
  );
});

test("a map's names are read by its own version", async () => {
  const slab = ['stone_slab[type=top]'];
  expect(await namesIn(rowOf(slab, 1631))).toEqual(['smooth_stone_slab[type=top]']);
  expect(await namesIn(rowOf(slab, 1952))).toEqual(slab);
  expect(await namesIn(rowOf(['creaking_heart[active=true]'], 4189))).toEqual([
    'creaking_heart[creaking_heart_state=awake]',
  ]);
  expect(await namesIn(rowOf(['wool[color=red]', 'skull[facing=east,nodrop=false]', 'snow'], 1343))).toEqual([
    'red_wool',
    'skeleton_wall_skull[facing=east]',
    'snow_block',
  ]);
});

test("a mod's numbered blocks take their data, and their arms, as the game's do", async () => {
  const row = [[300, 15], [301], [301]];
  const SchematicaMapping = { 'mod:marble_slab': int(300), 'mod:marble_fence': int(301) };
  expect(await namesIn(gzipped({ ...mcEdit([3, 1, 1], (x) => row[x]), SchematicaMapping }))).toEqual([
    'mod:marble_slab[type=top]',
    'mod:marble_fence[east=true,north=false,south=false,west=false]',
    'mod:marble_fence[east=false,north=false,south=false,west=true]',
  ]);
});

test("Bedrock Edition's newest blocks keep their states", async () => {
  const row = [
    'red_wool_slab[minecraft:vertical_half=top]',
    'poplar_double_slab[minecraft:vertical_half=bottom]',
    'poplar_stairs[upside_down_bit=1,weirdo_direction=0]',
  ];
  const file = bedrock([3, 1, 1], (x) => row[x]);
  expect(await namesIn(nbt(file, 'little'))).toEqual([
    'red_wool_slab[type=top]',
    'poplar_slab[type=double]',
    'poplar_stairs[facing=east,half=top,shape=straight]',
  ]);
});
