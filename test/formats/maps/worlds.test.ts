// Finding the regions of a world, on disk and in a zip archive, and naming what cannot be read.
import { appendFileSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readMap, summariseMap } from 'tickfall';
import { inspectMap, loadMap } from 'tickfall/node';
import { describe, expect, test } from 'vitest';
import { chunk, gzipped, int, nbt, region, regionFiles, sponge, vox, zip } from '../../support/map-files.ts';
import { treeWith } from '../../support/maps.ts';

const BOX = { from: [0, 0, 0], to: [0, 0, 0] };
const regionOf = (block) => region([chunk(0, 0, [0], () => block)]);
const [stone, dirt, netherrack, endStone] = await Promise.all(
  ['stone', 'dirt', 'netherrack', 'end_stone'].map(regionOf),
);
const house = await gzipped(sponge([1, 1, 1], () => 'bricks'));
const kindsIn = async (bytes, options) => Object.keys(summariseMap(await readMap(bytes, options)).kinds);

/** The same files as a folder, and as a zip archive. */
const PLACES = {
  'on disk': (files) => treeWith(files),
  'in a zip': (files) => join(treeWith({ 'a.zip': zip(files) }), 'a.zip'),
};

describe.each(Object.entries(PLACES))('%s', (_, place) => {
  const kindsAt = async (files, path) => Object.keys((await inspectMap(join(place(files), path), BOX)).kinds);
  const upgraded = {
    ...Object.fromEntries(['', 'DIM-1/', 'DIM1/'].map((old) => [`W/${old}region/r.0.0.mca`, dirt])),
    'W/dimensions/minecraft/overworld/region/r.0.0.mca': stone,
    'W/dimensions/minecraft/the_nether/region/r.0.0.mca': netherrack,
    'W/dimensions/minecraft/the_end/region/r.0.0.mca': endStone,
    'W/dimensions/mod/moon/region/r.0.0.mca': endStone,
  };

  test.each([
    ['W', 'stone'],
    ['W/region', 'stone'],
    ['W/DIM-1', 'netherrack'],
    ['W/DIM-1/region', 'netherrack'],
    ['W/DIM1', 'end_stone'],
    ['W/dimensions/minecraft/the_nether', 'netherrack'],
    ['W/dimensions/mod/moon', 'end_stone'],
    ['W/dimensions/mod/moon/region', 'end_stone'],
  ])('%s of an upgraded world is never the stale one', async (path, kind) => {
    expect(await kindsAt(upgraded, path)).toEqual([kind]);
  });

  test('an older world keeps its dimensions apart', async () => {
    const files = { 'W/region/r.0.0.mca': stone, 'W/region/r.0.0.mcr': '', 'W/DIM-1/region/r.0.0.mca': netherrack };
    expect([await kindsAt(files, 'W'), await kindsAt(files, 'W/DIM-1')]).toEqual([['stone'], ['netherrack']]);
    await expect(kindsAt({ 'W/DIM-1/region/r.0.0.mca': netherrack }, 'W')).rejects.toThrow('Add /DIM-1 to its path');
  });

  test.each([
    ['Bedrock Edition world', ['db/CURRENT', 'behavior_packs/a/structures/b.mcstructure']],
    ['McRegion', ['region/r.0.0.mcr']],
    ['Alpha', ['1r/a/c.-1.a.dat']],
    ['Linear', ['region/r.0.0.linear']],
    ['Cubic Chunks', ['region3d/0.0.0.3dr']],
  ])('a world is named as %s', async (name, paths) => {
    const files = Object.fromEntries(['level.dat', ...paths].map((path) => [path, 'x']));
    for (const cut of [{}, BOX]) await expect(loadMap(place(files), cut)).rejects.toThrow(name);
  });
});

describe('a zip archive', () => {
  const world = (top, bytes = stone) => ({ [`${top}level.dat`]: 'x', [`${top}region/r.0.0.mca`]: bytes });

  test.each([
    ['a world at its top', world('')],
    ['a world in folders', { 'a/': '', 'a/read me.txt': '', ...world('a/b/Мир/') }],
    ['backslashes', { 'W\\region\\r.0.0.mca': stone }],
    ["macOS's notes", { ...world('W/'), '__MACOSX/W/region/._r.0.0.mca': 'x' }],
    ['entities and structures', { ...world('W/'), 'W/entities/r.0.0.mca': 'x', 'W/generated/a.nbt': house }],
    ["a server's three folders", { ...world('world/'), 'world_nether/DIM-1/region/r.0.0.mca': netherrack }],
    ['loose regions', { 'r.0.0.mca': stone, 'r.0.1.mca': '' }],
    ['paths that lead out', { ...world('./W/'), ...world('../', dirt), ...world('W/../', dirt) }],
  ])('with %s gives the Overworld', async (_, files) => {
    for (const options of [{}, { method: 0 }, { isZip64: true, comment: 'Have fun.' }])
      expect(await kindsIn(zip(files, options), BOX)).toEqual(['stone']);
  });

  test('gives oversized chunks, and its only map file', async () => {
    const files = Object.entries(await regionFiles([chunk(0, 0, [0], () => 'stone')], 130));
    expect(
      await kindsIn(zip(Object.fromEntries(files.map(([name, bytes]) => [`region/${name}`, bytes]))), BOX),
    ).toEqual(['stone']);
    expect(await kindsIn(zip({ 'a/House.SCHEM': house, 'a/house.png': '', 'a/._House.SCHEM': '' }))).toEqual([
      'bricks',
    ]);
  });

  test('with several worlds or maps lists them, and gives the one that is named', async () => {
    const worlds = zip({ ...world('A/'), ...world('B/', dirt) });
    await expect(readMap(worlds, BOX)).rejects.toThrow('holds 2 worlds: "A", "B". Add one');
    expect(await kindsIn(worlds, { ...BOX, entry: 'B' })).toEqual(['dirt']);
    const maps = zip({ 'a.schem': house, 'b.schem': '' });
    await expect(readMap(maps)).rejects.toThrow('holds 2 maps: "a.schem", "b.schem"');
    expect(await kindsIn(maps, { entry: 'a.schem' })).toEqual(['bricks']);
    await expect(readMap(maps, { entry: '../a.schem' })).rejects.toThrow('has nothing called');
  });

  test('is read in place, even if it is larger than a map file may be', async () => {
    const bytes = zip(world('W/'));
    const gap = 600 << 20;
    const directoryStart = bytes.readUInt32LE(bytes.length - 6);
    bytes.writeUInt32LE(gap, bytes.length - 6);
    const folder = treeWith({ 'big.zip': bytes.subarray(0, directoryStart) });
    truncateSync(join(folder, 'big.zip'), gap);
    appendFileSync(join(folder, 'big.zip'), bytes.subarray(directoryStart));
    expect((await inspectMap(join(folder, 'big.zip'), BOX)).kinds).toEqual({ stone: 1 });
    expect(readdirSync(folder)).toEqual(['big.zip']);
  });

  const changed = (bytes, at, value) => Buffer.from(bytes).fill(value, at, at + 1);
  const stored = zip({ 'a.schem': house }, { method: 0 });

  test.each([
    ['a world and no box', zip(world('')), 'needs from and to'],
    ['nothing', zip({}), 'holds no world or map file'],
    ['a password', zip({ 'a.schem': house }, { flags: 1 }), 'has a password'],
    ['LZMA', zip({ 'a.schem': house }, { method: 14 }), 'compression method 14'],
    ['another zip', zip({ 'a.zip': stored }), 'inside another archive'],
    ['a changed byte', changed(stored, 41, 7), 'fails its checksum'],
    ['a huge file', changed(stored, stored.lastIndexOf('PK\x01\x02') + 27, 0x7f), 'over 512 MiB'],
  ])('with %s is refused by name', async (_, bytes, message) => {
    await expect(readMap(bytes)).rejects.toThrow(message);
  });
});

const Blocks = new Int8Array(8);
const oldChunk = { Level: { xPos: int(0), zPos: int(0), Blocks } };
const bedrockLevel = await nbt({ LevelName: 'W' }, 'little');
const teardown = vox([[[1, 1, 1], [[0, 0, 0, 1]]]]);
teardown.write('TDCZ', teardown.indexOf('XYZI'));

test.each([
  ['McRegion', await region([oldChunk])],
  ['McRegion', Buffer.alloc(9000, 1), 'r.0.0.mcr'],
  ['Alpha', await gzipped(oldChunk)],
  ['Indev', await gzipped({ Map: { Blocks }, Environment: {} })],
  ['Classic', gzipSync(Buffer.from([0x27, 0x1b, 0xb7, 0x88, 2, 0xac, 0xed]))],
  ['Classic', await gzipped({ FormatVersion: int(1), BlockArray: Blocks })],
  ['Bedrock', Buffer.concat([Buffer.from(Int32Array.of(10, bedrockLevel.length).buffer), bedrockLevel])],
  ['Teardown', teardown],
  ['RAR', Buffer.from('Rar!\x1a\x07')],
  ['tar', gzipSync(Buffer.from(`${'\0'.repeat(257)}ustar`))],
])('%s is named, and not called damaged', async (format, bytes, name = undefined) => {
  for (const cut of [{}, BOX]) {
    const { message } = await readMap(bytes, { ...cut, name }).catch((error) => error);
    expect(message).toMatch(new RegExp(`^this is .*${format}.*, which is not supported\\. [A-Z]`));
    expect(message).not.toContain('damaged');
  }
});
