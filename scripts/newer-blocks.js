// The blocks of 26.2 and 26.3, which the minecraft-data package does not have yet. docs/maps.md names the sources.

export const NEWER_GAME = '26.3';

const DYES = 'white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black';
const FACINGS = ['north', 'south', 'west', 'east'];

/** Pairs of a new block and an older one that has the same states and shapes. */
export function likenesses(olderNames) {
  const like = (pattern, replacement) =>
    olderNames.filter((name) => pattern.test(name)).map((name) => [name.replace(pattern, replacement), name]);
  const tuff = /^(polished_|chiseled_)?tuff(|_slab|_stairs|_wall)$|^tuff(_brick.*)$/;
  return [
    ...like(tuff, '$1sulfur$2$3'),
    ...like(tuff, '$1cinnabar$2$3'),
    ['sulfur_spike', 'pointed_dripstone'],
    ...like(/pale_oak(?!_leaves)/, 'poplar'),
    ...['red', 'orange', 'yellow'].map((colour) => [`${colour}_poplar_leaves`, 'oak_leaves']),
    ...DYES.split(' ').flatMap((dye) =>
      ['wool', 'concrete'].flatMap((material) => like(/^stone_(slab|stairs)$/, `${dye}_${material}_$1`)),
    ),
    ['red_shrub', 'bush'],
  ];
}

/** Turns boxes that face north, in sixteenths of a block, to `facing`, and gives them in blocks. */
function turned(boxes, facing) {
  const clockwise = ([x0, y0, z0, x1, y1, z1]) => [16 - z1, y0, x0, 16 - z0, y1, x1];
  const quarters = Array.from({ length: ['north', 'east', 'south', 'west'].indexOf(facing) });
  return boxes.map((box) => quarters.reduce(clockwise, box).map((edge) => edge / 16));
}

const MATTRESS = [0, 0, 0, 16, 4, 16];
const PILLOW = [0, 4, 0, 16, 5, 8];

/** The stem and the cap, by age. */
const SHELF_MUSHROOMS = [
  [
    [5, 8, 12, 11, 9, 16],
    [3, 9, 9, 13, 11, 16],
  ],
  [
    [4, 6, 10, 12, 8, 16],
    [1, 8, 6, 15, 11, 16],
  ],
];

/** The blocks that are like no older one. */
export const NOVEL_BLOCKS = [
  {
    name: 'potent_sulfur',
    properties: { potent_sulfur_state: ['dry', 'wet', 'dormant', 'erupting', 'continuous'] },
    defaults: { potent_sulfur_state: 'dry' },
    boxesOf: () => [[0, 0, 0, 1, 1, 1]],
  },
  {
    name: 'shelf_mushroom',
    properties: { age: ['0', '1'], facing: FACINGS },
    defaults: { age: '0', facing: 'north' },
    boxesOf: ({ age, facing }) => turned(SHELF_MUSHROOMS[age], facing),
  },
  {
    name: 'straw_bed',
    properties: { facing: FACINGS, occupied: ['true', 'false'], part: ['head', 'foot'] },
    defaults: { facing: 'north', occupied: 'false', part: 'foot' },
    boxesOf: ({ facing, part }) => turned(part === 'head' ? [MATTRESS, PILLOW] : [MATTRESS], facing),
  },
];
