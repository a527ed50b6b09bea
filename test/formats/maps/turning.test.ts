import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { createWorld, readMap } from 'tickfall';
import { runScenario } from 'tickfall/node';
import { expect, test } from 'vitest';
import { BLOCK_TABLE_JSON } from '../../../dist/src/engine/voxels/block-table.generated.js';
import { checkBlock, shapeOf } from '../../../dist/src/engine/voxels/catalogue.js';
import { turnedBlock } from '../../../dist/src/engine/voxels/turn-block.js';
import { folderWith, readCsv } from '../../support/command.ts';
import { cellsOf, chunk, gzipped, region, sponge, structure } from '../../support/map-files.ts';
import { jumble } from '../../support/maps.ts';

const TURNS = [undefined, 'x', 'z'].flatMap((mirror) => [0, 90, 180, 270].map((rotate) => ({ mirror, rotate })));

/** Where a point of a footprint goes. East is +x and south is +z, so a clockwise turn takes the north edge to the east. */
function turnedPoint([x, z], [width, length], { mirror, rotate }) {
  const [a, b] = [mirror === 'x' ? width - x : x, mirror === 'z' ? length - z : z];
  return { 0: [a, b], 90: [length - b, a], 180: [width - a, length - b], 270: [b, width - a] }[rotate];
}

const volumes = new Map();

/** The cells of 1/32 of a block that a turned shape fills, since one shape can be cut into boxes in many ways. */
function volumeOf(boxes, turn = TURNS[0]) {
  const key = JSON.stringify([boxes, turn]);
  if (volumes.has(key)) return volumes.get(key);
  const cells = Buffer.alloc(96 ** 3);
  for (const [x0, y0, z0, x1, y1, z1] of boxes) {
    const [[xa, za], [xb, zb]] = [turnedPoint([x0, z0], [1, 1], turn), turnedPoint([x1, z1], [1, 1], turn)];
    const span = (...edges) => edges.map((edge) => Math.round(32 * (edge + 1))).sort((a, b) => a - b);
    const [[left, right], [bottom, top], [near, far]] = [span(xa, xb), span(y0, y1), span(za, zb)];
    for (let y = bottom; y < top; y++)
      for (let z = near; z < far; z++) cells.fill(1, (y * 96 + z) * 96 + left, (y * 96 + z) * 96 + right);
  }
  return volumes.set(key, crc32(cells)).get(key);
}

test('every block state turns into a state whose shape is the turned shape, if it has a direction', () => {
  const wrong = [];
  // The kinds of one family have the same properties and shapes.
  for (const { kinds, properties } of JSON.parse(BLOCK_TABLE_JSON).families) {
    const choices = Object.entries(properties).reduce(
      (all, [key, values]) => all.flatMap((state) => values.map((value) => ({ ...state, [key]: value }))),
      [{}],
    );
    const states = [{}, ...choices].map((each) => ({ kind: kinds[0], properties: each }));
    // A cake or a candle has a lopsided shape, and no property that could turn it.
    const hasDirection = ['facing', 'axis', 'rotation', 'orientation', 'north', 'shape'].some(
      (key) => key in properties,
    );
    for (const state of states) {
      for (const turn of TURNS) {
        const [turned, expected] = [turnedBlock(state, turn), volumeOf(shapeOf(state), hasDirection ? turn : TURNS[0])];
        checkBlock(turned);
        if (volumeOf(shapeOf(turned)) !== expected) wrong.push(JSON.stringify([state, turn]));
      }
    }
  }
  expect(wrong.slice(0, 10)).toEqual([]);
});

test.each([
  ['oak_log[axis=x]', { rotate: 90 }, 'oak_log[axis=z]'],
  ['oak_stairs', { rotate: 90 }, 'oak_stairs[facing=east]'],
  ['oak_sign[rotation=1]', { rotate: 270 }, 'oak_sign[rotation=13]'],
  ['oak_sign[rotation=1]', { mirror: 'x' }, 'oak_sign[rotation=15]'],
  ['oak_sign[rotation=1]', { mirror: 'z', rotate: 90 }, 'oak_sign[rotation=11]'],
  ['rail', { rotate: 90 }, 'rail[shape=east_west]'],
  ['rail[shape=south_east]', { rotate: 90 }, 'rail[shape=south_west]'],
  ['rail[shape=ascending_north]', { mirror: 'z' }, 'rail[shape=ascending_south]'],
  ['redstone_wire[north=up]', { rotate: 90 }, 'redstone_wire[east=up]'],
  ['oak_door[facing=north,hinge=left]', { mirror: 'x' }, 'oak_door[facing=north,hinge=right]'],
  ['crafter[orientation=up_east]', { rotate: 180 }, 'crafter[orientation=up_west]'],
  ['mod:pipe[facing=west,north=true]', { rotate: 90 }, 'mod:pipe[east=true,facing=north]'],
])('%s, turned by %o, is %s', async (name, turn, expected) => {
  const world = await createWorld();
  world.importMap(await readMap(await gzipped(structure([1, 1, 1], () => name))), undefined, turn);
  expect(world.getBlock([0, 0, 0])).toBe(expected);
});

const withVoids = (x, y, z) => ((x + 2 * z) % 7 === 3 ? 'structure_void' : jumble(9)(x, y, z));
const SIZE = [19, 2, 5];
const CUT = { from: [-29, 3, 37], to: [-11, 4, 41] };
const MAPS = [
  await readMap(await gzipped(sponge(SIZE, jumble(9)))),
  await readMap(await gzipped(structure(SIZE, withVoids))),
  await readMap(await region([-2, -1].map((x) => chunk(x, 2, [0], jumble(9)))), CUT),
];

test.each(TURNS)('a map turned by %o has its blocks, air and voids in the turned places', async (turn) => {
  for (const map of MAPS) {
    const [plain, turned] = [await createWorld({ ground: 9 }), await createWorld({ ground: 9 })];
    plain.importMap(map, [0, 0, 0]);
    turned.importMap(map, [100, 0, -50], turn);
    // This takes in a border of one block, which must stay as it was.
    const cells = cellsOf([21, 2, 7]).map(([x, y, z]) => [x - 1, y, z - 1]);
    const found = cells.map(([x, y, z]) => {
      const [newX, newZ] = turnedPoint([x + 0.5, z + 0.5], [19, 5], turn).map(Math.floor);
      return turned.getBlock([100 + newX, y, newZ - 50]);
    });
    expect(found).toEqual(cells.map((cell) => plain.getBlock(cell)));
  }
});

test('a scenario turns its imports, and refuses other angles', async () => {
  const folder = folderWith({ 'a.schem': await gzipped(sponge([2, 1, 1], (x) => ['stone', 'oak_slab'][x])) });
  const [file, out] = [join(folder, 'a.schem'), join(folder, 'out.csv')];
  const entities = [0.5, 1.5].map((z) => ({ position: [5.5, 3, z], restitution: 0 }));
  await runScenario({ world: { import: [{ file, at: [5, 0, 0], mirror: 'x', rotate: 90 }] }, entities }, { out });
  expect(readCsv(out).map(({ y }) => y)).toEqual(['0.50000', '1.00000']);
  await expect(runScenario({ world: { import: [{ file, rotate: 45 }] }, entities })).rejects.toThrow(
    'world.import[0].rotate: cannot be 45. Use 0, 90, 180 or 270',
  );
});
