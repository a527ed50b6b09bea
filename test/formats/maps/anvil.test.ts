import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readMap } from 'tickfall';
import { loadMap, runScenario } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { folderWith, readCsv } from '../../support/command.ts';
import { chunk, int, region, regionFiles } from '../../support/map-files.ts';
import { blocksIn, blocksOf, blocksOfBuild, jumble } from '../../support/maps.ts';

test.each([1519, 2230, 2529, 2730, 2860, 4671].flatMap((version) => [5, 23, 70].map((kinds) => [version, kinds])))(
  'data version %i, with %i kinds, is read in world coordinates',
  async (version, kinds) => {
    const map = await readMap(await region([chunk(-33, 70, [3], jumble(kinds), version)]));
    expect(map).toMatchObject({ format: 'Anvil', size: [16, 16, 16], corner: [-528, 48, 1120] });
    expect(blocksOf(map)).toEqual(blocksOfBuild([16, 16, 16], jumble(kinds), map.corner));
  },
);

test('numbered blocks have high bits, and join across chunks', async () => {
  const cells = { '15,1,0': [85], '16,1,0': [85], '20,2,3': [700, 1], '21,2,3': [44, 8] };
  const chunks = [0, 1].map((x) => chunk(x, 0, [0], (...cell) => cells[cell] ?? [0], 1343));
  expect(await blocksIn(region(chunks))).toEqual({
    '15,1,0': 'oak_fence[east=true,north=false,south=false,west=false]',
    '16,1,0': 'oak_fence[east=false,north=false,south=false,west=true]',
    '20,2,3': 'legacy:700',
    '21,2,3': 'smooth_stone_slab[type=top]',
  });
});

const layered = (x, y, z) => (y < -16 ? 'stone' : y < -10 ? jumble(5)(x, y, z) : 'air');

test.each([1, 2, 3, 4, 129, 130, 131, 132])('compression %i is read, oversized or not', async (compression) => {
  const files = await regionFiles([chunk(-1, 33, [-2, -1, 0], layered)], compression);
  const map = await loadMap(join(folderWith(files), 'r.-1.1.mca'));
  expect([map.size, map.corner]).toEqual([
    [16, 22, 16],
    [-16, -32, 528],
  ]);
  expect(blocksOf(map)).toEqual(blocksOfBuild(map.size, layered, map.corner));
});

test.each([
  ['an unknown compression', [chunk(0, 0, [0], layered)], 9, 'unknown compression type 9'],
  ['a custom compression', [chunk(0, 0, [0], layered)], 127, 'unknown compression "mod:zstd"'],
  ['an oversized chunk without its file', [chunk(0, 0, [0], layered)], 130, 'c.0.0.mcc, which is missing'],
  ['no chunks', [], 2, 'holds no chunks'],
  ['only air', [chunk(0, 0, [0], layered)], 2, 'holds no blocks'],
  ['entities', [{ Position: Int32Array.of(0, 0), Entities: [] }], 2, 'holds entities or points of interest'],
  ['McRegion chunks', [{ Level: { xPos: int(0), zPos: int(0), Blocks: new Int8Array(9) } }], 2, 'McRegion'],
])('a region with %s is refused by name', async (_, chunks, compression, message) => {
  await expect(readMap(await region(chunks, compression))).rejects.toThrow(message);
});

describe.each(['region', 'dimensions/minecraft/overworld/region'])('a world folder with its %s', (part) => {
  async function world() {
    const folder = folderWith();
    mkdirSync(join(folder, part), { recursive: true });
    const regions = await Promise.all([-1, 0].map((x) => regionFiles([chunk(x, 0, [-2, -1], layered)])));
    for (const [name, bytes] of Object.entries(Object.assign({ 'r.0.-1.mca': '' }, ...regions)))
      writeFileSync(join(folder, part, name), bytes);
    return folder;
  }

  test('gives the box between from and to, and is left untouched', async () => {
    const folder = await world();
    const listing = () =>
      readdirSync(folder, { recursive: true }).map((name) => [name, statSync(join(folder, name)).mtimeMs]);
    const before = listing();
    const map = await loadMap(folder, { from: [4, -12, 3], to: [-5, -18, -2] });
    expect(map).toMatchObject({
      size: [10, 7, 6],
      corner: [-5, -18, -2],
      warnings: [expect.stringContaining('2 chunks')],
    });
    expect(blocksOf(map)).toEqual(blocksOfBuild([10, 7, 4], layered, [-5, -18, 0]));
    expect(listing()).toEqual(before);
  });

  test('is imported where it was, unless `at` says otherwise', async () => {
    const out = join(folderWith(), 'out.csv');
    const cut = { file: await world(), from: [-5, -30, 0], to: [5, -20, 9] };
    const entities = [0, 100].map((x) => ({ position: [x, 20, 5], restitution: 0 }));
    await runScenario({ world: { import: [cut, { ...cut, at: [95, 0, 0] }] }, entities }, { out });
    expect(readCsv(out).map(({ y }) => y)).toEqual(['-19.00000', '11.00000']);
  });

  test('is refused without a box, with a box off its chunks, and with a damaged region', async () => {
    const folder = await world();
    await expect(loadMap(folder)).rejects.toThrow('needs from and to');
    await expect(loadMap(folder, { from: [900, 0, 0], to: [999, 9, 9] })).rejects.toThrow(
      'no saved chunk lies between',
    );
    await expect(loadMap(folder, { from: [0, 0, 0], to: [9999, 99, 9999] })).rejects.toThrow('over the limit');
    writeFileSync(join(folder, part, 'r.-1.0.mca'), 'rubbish');
    await expect(loadMap(folder, { from: [-9, 0, 0], to: [9, 9, 9] })).rejects.toThrow(
      'r.-1.0.mca: the map is damaged',
    );
  });
});
