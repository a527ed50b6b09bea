// Maps as mods, editors and upgrades leave them.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createWorld, readMap, summariseMap } from 'tickfall';
import { inspectMap } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../support/command.ts';
import { blueprint, chunk, gzipped, int, nbt, region, sponge, structure } from '../../support/map-files.ts';
import { blocksIn, blocksOf, blocksOfBuild, jumble } from '../../support/maps.ts';

const BOX = { from: [0, 0, 0], to: [15, 15, 15] };
const UNSAVED = [expect.stringContaining('1 chunk that the world has not saved')];
const MISPLACED = [expect.stringContaining('coordinates in 1 chunk differ')];
const floor = (_, y) => (y === 0 ? 'stone' : 'air');

test.each([
  ['upgraded-world', { from: [0, 9, 0], to: [15, 9, 15] }, { kinds: { stone: 256 } }],
  ['unfinished.mca', {}, { size: [16, 1, 16], warnings: UNSAVED }],
  ['unfinished.mca', { from: [0, 0, 0], to: [31, 0, 15] }, { nonAir: 256, warnings: UNSAVED }],
  ['local-palette.mca', {}, { kinds: { stone: 256 }, nonAir: 256 }],
  ['wide-ids.mca', {}, { kinds: { stone: 256 }, nonAir: 256 }],
  ['misplaced-chunk.mca', {}, { size: [48, 1, 16], kinds: { stone: 768 }, warnings: MISPLACED }],
  ['short-lengths.mca', {}, { kinds: { stone: 256 } }],
  ['trailing-bytes.schematic', {}, { kinds: { stone: 1, cobblestone: 1 } }],
  ['blueprint.bp', {}, { size: [3, 2, 1], nonAir: 3 }],
  ['game-test.snbt', {}, { kinds: { stone: 1, oak_slab: 1 } }],
  ['world.zip', BOX, { kinds: { stone: 256 } }],
])('%s is read right', async (name, cut, expected) => {
  expect(await inspectMap(join(ROOT, 'test/fixtures/maps', name), cut)).toMatchObject({ warnings: [], ...expected });
});

describe.each([
  [1631, 'Status', ''],
  [2730, 'Status', ''],
  [3955, 'Status', 'minecraft:'],
  [5100, 'status', 'minecraft:'],
])('a chunk of data version %i', (version, key, prefix) => {
  async function withStatus(status, blockAt) {
    const second = chunk(1, 0, [0], blockAt, version);
    (second.Level ?? second)[key] = prefix + status;
    return readMap(await region([chunk(0, 0, [0], floor, version), second]));
  }

  test.each(['empty', 'structure_starts', 'structure_references', 'noise_biomes', 'biomes'])(
    'at the status %s is not saved',
    async (status) => {
      expect(await withStatus(status, () => 'air')).toMatchObject({ size: [16, 1, 16], warnings: UNSAVED });
    },
  );

  test('counts from its terrain on, and whenever it has blocks', async () => {
    const maps = ['base', 'noise', 'terrain', 'full'].map((status) => withStatus(status, () => 'air'));
    for (const map of await Promise.all([...maps, withStatus('empty', floor)]))
      expect(map).toMatchObject({ size: [32, 1, 16], warnings: [] });
  });
});

describe('a modded section', () => {
  const bytes = (length, ...first) => Int8Array.from({ length }, (_, at) => first[at] ?? 0);
  const states = Int32Array.from({ length: 4097 }, (_, at) => ({ 1: 126 * 16 + 8, 16: 5000 * 16, 4096: 16 })[at] ?? 0);
  const [topSlab, Data] = ['oak_slab[type=top]', bytes(2048, 8)];

  test.each([
    ['Blocks16', { Blocks16: bytes(8192, 0, 126, 0x13, 0x88), Data }, [topSlab, 'legacy:5000']],
    ['Data16', { Blocks16: bytes(8192, 0, 126, 0, 1), Data16: bytes(8192, 0, 8) }, [topSlab, 'stone']],
    ['Blocks16 beside Blocks', { Blocks16: bytes(8192, 0x10, 1), Blocks: bytes(4096, 1), Data }, ['legacy:4097']],
    ['Add2', { Blocks: bytes(4096, 126, 1), Add2: bytes(2048, 0x10), Data }, [topSlab, 'legacy:4097']],
    [
      'BlocksB2Hi and BlocksB3',
      { Blocks: bytes(4096, 1, 1), BlocksB2Hi: bytes(2048, 1), BlocksB3: bytes(4096, 0, 1), Data },
      ['legacy:4097', 'legacy:65537'],
    ],
    [
      'a Palette',
      { Palette: states, Blocks: bytes(4096, 0, 1), Data: bytes(2048, 1), Add: bytes(2048, 0, 1) },
      [topSlab, 'legacy:5000', 'stone'],
    ],
  ])('with %s gives its blocks', async (_, section, names) => {
    const root = { Level: { xPos: int(0), zPos: int(0), Sections: [{ Y: int(0), ...section }] } };
    expect(await blocksIn(region([root]))).toEqual(Object.fromEntries(names.map((name, x) => [[x, 0, 0], name])));
  });
});

test.each([
  ['the others', 3, undefined],
  ['its name', 2, 'r.0.0.mca'],
])('a region whose first chunk is from elsewhere is placed by %s', async (_, count, name) => {
  const chunks = [320, 1, 2].slice(0, count).map((x) => chunk(x, 0, [0], floor));
  const map = await readMap(await region(chunks), { name });
  expect(map).toMatchObject({ corner: [0, 0, 0], size: [16 * count, 1, 16], warnings: MISPLACED });
});

test.each([1, 2, 3, 4])('a chunk with compression %i may have a length that is a little off', async (compression) => {
  for (const error of [-5, -1, 4]) {
    const bytes = await region([chunk(0, 0, [0], floor)], compression);
    bytes.writeInt32BE(bytes.readInt32BE(8192) + error, 8192);
    expect(summariseMap(await readMap(bytes)).kinds).toEqual({ stone: 256 });
  }
});

test('bytes after gzip are ignored, and its members are joined', async () => {
  const [size, build] = [[3, 2, 4], jumble(5)];
  const plain = await nbt(sponge(size, build));
  const files = [
    await gzipped(structure(size, build)),
    Buffer.concat([gzipSync(plain.subarray(0, 40)), gzipSync(plain.subarray(40))]),
  ];
  for (const file of files) {
    for (const tail of ['', '\0\0\0', '\r\n', '<html>', '\x1f\x8b', '\xff'.repeat(70_000)])
      expect(await blocksIn(Buffer.concat([file, Buffer.from(tail, 'latin1')]))).toEqual(blocksOfBuild(size, build));
  }
});

describe('an Axiom blueprint', () => {
  test.each([
    [{ Version: 1n }, 'structure_void'],
    [{ Version: 2n, ContainsAir: true }, 'void_air'],
    [{ Version: 1n, ContainsAir: false }, 'air'],
  ])('with the header %o is as large as what it sets', async (header, empty) => {
    const [low, size, build] = [[-70_003, -5, 14], [7, 9, 3], jumble(400)];
    const blockAt = (...cell) => {
      const inside = cell.map((each, axis) => each - low[axis]);
      return inside.every((each, axis) => each >= 0 && each < size[axis]) ? build(...inside) : empty;
    };
    const places = [-4375, -4376].flatMap((x) => [0, -1, 5].flatMap((y) => [0, 1].map((z) => [x, y, z])));
    const map = await readMap(await blueprint(places, blockAt, header));
    expect([map.size, blocksOf(map)]).toEqual([size, blocksOfBuild(size, build)]);
  });

  test('clears with its air, and leaves its empty cells alone', async () => {
    const row = (x, y, z) => (y + z === 0 && ['air', 'void_air', 'dirt'][x]) || 'void_air';
    const world = await createWorld({ ground: 9 });
    world.importMap(await readMap(await blueprint([[0, 0, 0]], row, { Version: 2n })));
    expect([0, 1, 2].map((x) => world.getBlock([x, 0, 0]))).toEqual(['air', 'stone', 'dirt']);
  });
});

describe('a structure as text', () => {
  const expected = { '0,0,0': 'stone', '1,0,0': 'oak_slab[type=top,waterlogged=false]' };
  const slab = 'minecraft:oak_slab{type:top,waterlogged:false}';
  const extras = `nbt: {a: [B; 1B, -2B], b: [L; 3L], c: [1.0E-5d, "x", {}], 'd': '{"text":"\\'}"}', "e\\"": [I;]}`;
  const packed = `{
    DataVersion: 3953,
    size: [2, 1, 1],
    data: [{pos: [0, 0, 0], state: "minecraft:stone", ${extras}}, {pos: [1, 0, 0], state: "${slab}"}],
    palette: ["minecraft:stone", "${slab}"]
  }\n`;
  const plain = `{size:[I;2,1,1],blocks:[{pos:[0,0,0],state:1},{pos:[1,0,0],state:0}],
    palette:[{Name:"minecraft:oak_slab",Properties:{type:top,waterlogged:false}},{Name:"minecraft:stone"}]}`;

  test.each([
    ['packed', Buffer.from(packed)],
    ['plain', Buffer.from(plain)],
    ['saved on Windows', Buffer.from(`\ufeff${packed.replaceAll('\n', '\r\n')}`)],
    ['in UTF-16', Buffer.from(`\ufeff${packed}`, 'utf16le')],
    ['with comments and no commas', Buffer.from(`\n# A test.\n${packed.replaceAll(',\n', ' // More.\n')}`)],
    ['with too small a size', Buffer.from(packed.replace('[2, 1, 1]', '[1, 1, 1]'))],
  ])('is read when it is %s', async (_, bytes) => {
    expect(await blocksIn(bytes)).toEqual(expected);
  });

  test('uses the first of several palettes', async () => {
    const map = await readMap(Buffer.from(packed.replace('palette:', 'palettes: [{}, {}], palette:')));
    expect([blocksOf(map), map.warnings]).toEqual([expected, [expect.stringContaining('2 palettes')]]);
  });

  test('is refused with the line of a mistake', async () => {
    await expect(readMap(Buffer.from(packed.replace('size:', 'size')))).rejects.toThrow(
      'line 3 is not SNBT: it has "[" where a colon should be',
    );
    await expect(readMap(Buffer.from('{"ticks": 5}'))).rejects.toThrow('holds no structure');
  });
});
