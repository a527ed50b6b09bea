import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { createWorld, InputError, readMap, summariseMap } from 'tickfall';
import { describe, expect, test } from 'vitest';
import {
  bedrock,
  blueprint,
  cellsOf,
  chunk,
  gzipped,
  int,
  litematic,
  mcEdit,
  nbt,
  region,
  sponge,
  structure,
  vox,
  zip,
} from '../../support/map-files.ts';
import { blocksIn, blocksOf, jumble } from '../../support/maps.ts';
import { listOf, runs } from '../../support/scenes.ts';

const SIZE = [3, 2, 4];
const build = jumble(5);
const numbered = (x, y, z) => [[85, 53, 64, 300, 0][(x + y + z) % 5], x + 4 * y];
const dot = [
  [2, 2, 2],
  [
    [0, 0, 0, 1],
    [1, 1, 1, 2],
  ],
];

/** Uncompressed, so that damage gets past any checksum and reaches the readers. */
const PLAIN = {
  'Sponge v2': await nbt(sponge(SIZE, build, 2)),
  'Sponge v3': await nbt(sponge(SIZE, build, 3)),
  MCEdit: await nbt(mcEdit(SIZE, numbered)),
  Litematic: await nbt(
    litematic([
      [[0, 0, 0], [-3, 2, 4], build],
      [[5, 0, 0], SIZE, build],
    ]),
  ),
  structure: await nbt(structure(SIZE, build)),
  Bedrock: await nbt(bedrock(SIZE, build), 'little'),
  vox: vox(
    [dot],
    [{ child: 1 }, { children: [2, 3] }, { child: 4, _t: '3 0 0', _r: '17' }, { child: 4 }, { model: 0 }],
    [[1, 2, 3, 4]],
  ),
  Anvil: await region([chunk(0, 0, [0], build)], 3),
  'old Anvil': await region([chunk(0, 0, [0], (x, y, z) => (y + z > 1 ? [0] : numbered(x, y, z)), 1343)], 3),
};

const WRAPPED = {
  Axiom: await blueprint([[0, 0, 0]], (x, y, z) => (x + y + z < 4 ? build(x, y, z) : 'structure_void')),
  zip64: zip({ 'a/house.schem': PLAIN['Sponge v3'] }, { isZip64: true }),
  SNBT: Buffer.from(
    `{size: [9, 9, 9], data: [${cellsOf([2, 2, 2]).map((cell) => `{pos: [${cell}], state: "stone"}`)}]}`,
  ),
};

const CHECKSUMMED = {
  gzip: gzipSync(PLAIN['Sponge v3']),
  'deflated Anvil': await region([chunk(0, 0, [0], build)], 2),
  'LZ4 Anvil': await region([chunk(0, 0, [0], build)], 4),
};

/** The map, or undefined if it was refused as it should be. */
async function attempt(bytes) {
  try {
    return await readMap(bytes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).toMatch(/^[^\n]+\. [A-Z][^\n]+\.$/);
    return undefined;
  }
}

/** Changes of single bytes and of whole lengths, mostly near the ends of the data, where the structure is. */
function damageTo(bytes, from = 0) {
  const end = bytes.findLastIndex(Boolean) + 1;
  const near = (start) =>
    fc.integer({ min: Math.max(from, start), max: Math.min(end, Math.max(from, start) + 200) - 1 });
  const place = fc.oneof(
    near(0),
    near(end - 200),
    near(bytes.length > 8192 ? 8192 : 0),
    fc.integer({ min: from, max: end - 1 }),
  );
  const patch = fc.oneof(
    fc.array(fc.nat(255), { minLength: 1, maxLength: 1 }),
    fc.constantFrom([0], [1], [9], [10], [255], [127, 255, 255, 255], [255, 255, 255, 127], [0, 0, 0, 0]),
  );
  return listOf(fc.tuple(place, patch), 1, 3).map((changes) => {
    const damaged = new Uint8Array(bytes);
    for (const [at, values] of changes) damaged.set(values.slice(0, bytes.length - at), at);
    return damaged;
  });
}

describe.each(Object.entries({ ...PLAIN, ...WRAPPED, ...CHECKSUMMED }))('%s', (_, bytes) => {
  test('cut off anywhere is refused, unless only padding went', async () => {
    const whole = await blocksIn(bytes);
    let refusals = 0;
    for (let length = bytes.length - 1; length >= 0; length -= Math.ceil(bytes.length / 150)) {
      const map = await attempt(bytes.subarray(0, length));
      if (map) expect([bytes.subarray(length).some(Boolean), blocksOf(map)]).toEqual([false, whole]);
      else refusals++;
    }
    expect(refusals).toBeGreaterThan(50);
  });

  test('fuzzed gives a clear error or a valid map', async () => {
    let refusals = 0;
    const property = fc.asyncProperty(damageTo(bytes), async (damaged) => {
      const map = await attempt(damaged);
      if (!map) return void refusals++;
      const cells = Object.keys(blocksOf(map)).map((key) =>
        key.split(',').map((each, axis) => each - map.corner[axis]),
      );
      expect(cells.filter((cell) => cell.some((each, axis) => each < 0 || each >= map.size[axis]))).toEqual([]);
      expect(summariseMap(map).nonAir).toBe(cells.length);
      (await createWorld()).importMap(map, [0, 0, 0]);
    });
    await fc.assert(property, runs(150));
    expect(refusals).toBeGreaterThan(10);
  });
});

test.each(Object.entries(CHECKSUMMED))('damage inside %s never gives other blocks', async (name, bytes) => {
  const whole = await blocksIn(bytes);
  const property = fc.asyncProperty(damageTo(bytes, name === 'gzip' ? 0 : 8192), async (damaged) => {
    const map = await attempt(damaged);
    if (map) expect(blocksOf(map)).toEqual(whole);
  });
  await fc.assert(property, runs(100));
});

describe('past a limit, or not supported, is refused by name', () => {
  const nested = (depth) =>
    Buffer.from([10, 0, 0, ...Array(depth).fill([10, 0, 1, 97]).flat(), ...Array(depth + 1).fill(0)]);
  const oneTag = (...bytes) => Buffer.from([10, 0, 0, ...bytes, 0]);
  const doubling = [...Array.from({ length: 40 }, (_, id) => ({ children: [id + 1, id + 1] })), { model: 0 }];
  const manyRegions = litematic(Array(3).fill([[0, 0, 0], SIZE, build]));
  for (const part of Object.values(manyRegions.Regions)) part.Size = { x: int(1024), y: int(128), z: int(1024) };
  const scattered = [[256, 256, 256], cellsOf([16, 16, 16]).map((cell) => [...cell.map((each) => 16 * each), 1])];
  const shifts = Array.from({ length: 17 }, (_, index) => ({ child: 1, _t: `${256 * index} 0 0` }));
  const scatter = [{ children: shifts.map((_, index) => index + 2) }, { model: 0 }, ...shifts];
  const far = { ...structure(SIZE, build), size: [30_000, 1, 1].map(int) };

  test.each([
    ['nesting', () => nested(513), 'nests over 512 deep'],
    ['nesting just within', () => nested(512), 'holds no blocks in a format that is known'],
    ['an array longer than the file', () => oneTag(12, 0, 1, 97, 127, 255, 255, 255), 'its NBT ends early'],
    ['a list of nothing without end', () => oneTag(9, 0, 1, 97, 0, 127, 255, 255, 255), 'its NBT ends early'],
    [
      'too many tags',
      () => Buffer.concat([Buffer.from([10, 0, 0, 9, 0, 1, 97, 10, 0, 64, 0, 0]), Buffer.alloc(2 ** 22 + 1)]),
      'NBT tags',
    ],
    [
      'gzip that is huge',
      () => Buffer.concat(Array(33).fill(gzipSync(Buffer.alloc(16 << 20)))),
      'unpacks to over 512 MiB',
    ],
    [
      'volume',
      () => gzipped({ ...sponge(SIZE, build), Width: int(9000), Height: int(9000) }),
      '9000 x 9000 x 4, over the limit',
    ],
    ['regions together', () => gzipped(manyRegions), 'parts take up over'],
    ['scattered voxels', () => vox([scattered], scatter), 'parts take up over'],
    ['a side', () => gzipped(far), '20,000 blocks on a side'],
    ['a scene that doubles itself', () => vox([dot], doubling), 'over 1,000,000 objects'],
    ['a scene inside itself', () => vox([dot], [{ child: 0 }]), 'one inside itself'],
    ['a newer Sponge', () => gzipped(sponge(SIZE, build, 4)), 'Sponge version 4 is not supported'],
    [
      'a newer litematic',
      () => gzipped(litematic([[[0, 0, 0], SIZE, build]], 8)),
      'Litematic version 8 is not supported',
    ],
    ["another edition's numbers", () => gzipped({ ...mcEdit(SIZE, numbered), Materials: 'Pocket' }), '"Pocket"'],
    ['a level.dat', () => gzipped({ Data: { LevelName: 'Valley' } }), "Name the world's folder"],
    ['a zip that is cut off', () => Buffer.from('PK\x03\x04'), "zip archive's directory is missing"],
    ['nesting in text', () => Buffer.from(`{a:${'['.repeat(600)}`), 'nests over 512 deep'],
    ['an empty file', () => Buffer.alloc(0), 'the file is empty'],
  ])('%s', async (_, write, message) => {
    await expect(readMap(await write())).rejects.toThrow(message);
  });
});
