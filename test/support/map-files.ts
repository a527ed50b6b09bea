// Writes small map files from each format's specification, with none of the readers' code.
import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { Int8, Int16, Int32, write } from 'nbtify';
import loadXxHash from 'xxhash-wasm';

export const int = (value) => new Int32(value);
export const nbt = (root, endian = 'big') => write(root, { endian, rootName: '', compression: null });
export const gzipped = async (root) => gzipSync(await nbt(root));

/** A build is a size and a function from a cell to its block. These list it with x fastest, then z, then y. */
export function cellsOf([width, height, length]) {
  return Array.from({ length: width * height * length }, (_, at) => [
    at % width,
    Math.floor(at / (width * length)),
    Math.floor(at / width) % length,
  ]);
}

function paletted(size, blockAt, cells = cellsOf(size)) {
  const names = cells.map((cell) => blockAt(...cell));
  const palette = [...new Set(names)];
  return { palette, indices: names.map((name) => palette.indexOf(name)) };
}

function split(name) {
  const [, kind, list] = /^([^[]+)(?:\[(.*)\])?$/.exec(name);
  return [
    kind.includes(':') ? kind : `minecraft:${kind}`,
    list && Object.fromEntries(list.split(',').map((pair) => pair.split('='))),
  ];
}

function stateTag(name) {
  const [Name, Properties] = split(name);
  return Properties ? { Name, Properties } : { Name };
}

function packed(indices, paletteLength, leastBits, straddles) {
  const bits = Math.max(leastBits, Math.ceil(Math.log2(paletteLength)));
  const perWord = Math.floor(64 / bits);
  const startOf = (at) => (straddles ? at * bits : 64 * Math.floor(at / perWord) + bits * (at % perWord));
  const words = new BigInt64Array(Math.ceil((startOf(indices.length - 1) + bits) / 64));
  for (const [at, index] of indices.entries()) {
    const shifted = BigInt(index) << BigInt(startOf(at) % 64);
    words[startOf(at) >> 6] |= shifted;
    if (shifted >> 64n) words[(startOf(at) >> 6) + 1] |= shifted >> 64n;
  }
  return words;
}

const sizeTags = (size) => ({ Width: new Int16(size[0]), Height: new Int16(size[1]), Length: new Int16(size[2]) });

export function sponge(size, blockAt, version = 2) {
  const { palette, indices } = paletted(size, blockAt);
  const Palette = Object.fromEntries(
    palette.map((name, index) => [name.includes(':') ? name : `minecraft:${name}`, int(index)]),
  );
  const data = Int8Array.from(indices.flatMap((index) => (index < 128 ? [index] : [128 + (index % 128), index >> 7])));
  const common = { Version: int(version), ...sizeTags(size), Offset: Int32Array.of(5, 6, 7) };
  return version < 3
    ? { ...common, Palette, BlockData: data }
    : { Schematic: { ...common, DataVersion: int(3700), Blocks: { Palette, Data: data } } };
}

/** `blockAt` gives [id, data]. WorldEdit puts a byte's first block in the low half, and others in the high half. */
export function mcEdit(size, blockAt, { worldEdit = false } = {}) {
  const blocks = cellsOf(size).map((cell) => blockAt(...cell));
  const AddBlocks = new Int8Array(worldEdit ? (blocks.length >> 1) + 1 : Math.ceil(blocks.length / 2));
  for (const [at, [id]] of blocks.entries()) AddBlocks[at >> 1] |= (id >> 8) << (at % 2 === Number(worldEdit) ? 4 : 0);
  return {
    ...sizeTags(size),
    Materials: 'Alpha',
    Blocks: Int8Array.from(blocks, ([id]) => id),
    Data: Int8Array.from(blocks, ([, data = 0]) => data),
    ...(AddBlocks.some(Boolean) && { AddBlocks }),
    ...(worldEdit && { WEOriginX: int(0) }),
  };
}

/** Each region is [position, signed size, blockAt]. */
export function litematic(regions, version = 7, dataVersion = 3955) {
  const xyz = ([x, y, z]) => ({ x: int(x), y: int(y), z: int(z) });
  const regionTag = ([position, size, blockAt]) => {
    const { palette, indices } = paletted(size.map(Math.abs), blockAt);
    return {
      Position: xyz(position),
      Size: xyz(size),
      BlockStatePalette: palette.map(stateTag),
      BlockStates: packed(indices, palette.length, 2, true),
    };
  };
  return {
    Version: int(version),
    MinecraftDataVersion: int(dataVersion),
    Regions: Object.fromEntries(regions.map((region, index) => [`part ${index}`, regionTag(region)])),
  };
}

export function structure(size, blockAt, dataVersion = 3700) {
  const cells = cellsOf(size).filter((cell) => blockAt(...cell) !== 'structure_void');
  const { palette, indices } = paletted(size, blockAt, cells);
  return {
    size: size.map(int),
    DataVersion: int(dataVersion),
    palette: palette.map(stateTag),
    blocks: cells.map((cell, at) => ({ pos: cell.map(int), state: int(indices[at]) })),
  };
}

export function bedrock(size, blockAt) {
  const cells = cellsOf(size).toSorted((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
  const { palette, indices } = paletted(size, blockAt, cells);
  const typed = ([key, value]) => [
    key,
    Number.isNaN(Number(value)) ? value : key.endsWith('_bit') ? new Int8(Number(value)) : int(Number(value)),
  ];
  const entries = palette
    .map(split)
    .map(([name, states = {}]) => ({ name, states: Object.fromEntries(Object.entries(states).map(typed)) }));
  const layers = [indices.map((index) => (palette[index] === 'structure_void' ? -1 : index)), indices.map(() => -1)];
  return {
    format_version: int(1),
    size: size.map(int),
    structure: {
      block_indices: layers.map((layer) => layer.map(int)),
      palette: { default: { block_palette: entries } },
    },
  };
}

const SECTION = [16, 16, 16];

/** `blockAt` takes the world's coordinates, and gives [id, data] for a data version of 1.12. */
export function chunk(chunkX, chunkZ, sectionYs, blockAt, dataVersion = 3955) {
  const sections = sectionYs.map((sectionY) => {
    const inSection = (x, y, z) => blockAt(16 * chunkX + x, 16 * sectionY + y, 16 * chunkZ + z);
    const Y = new Int8(sectionY);
    if (dataVersion < 1451) {
      const blocks = cellsOf(SECTION).map((cell) => inSection(...cell));
      const nibbles = (pick) =>
        Int8Array.from({ length: 2048 }, (_, at) => pick(blocks[2 * at]) | (pick(blocks[2 * at + 1]) << 4));
      return {
        Y,
        Blocks: Int8Array.from(blocks, ([id]) => id),
        Data: nibbles(([, data = 0]) => data),
        Add: nibbles(([id]) => id >> 8),
      };
    }
    const { palette, indices } = paletted(SECTION, inSection);
    const data = packed(indices, palette.length, 4, dataVersion < 2529);
    if (dataVersion < 2844) return { Y, Palette: palette.map(stateTag), BlockStates: data };
    return { Y, block_states: { palette: palette.map(stateTag), ...(palette.length > 1 && { data }) } };
  });
  const place = { xPos: int(chunkX), zPos: int(chunkZ) };
  const lightOnly = { Y: new Int8(-9), SkyLight: new Int8Array(2048) };
  return {
    DataVersion: int(dataVersion),
    ...(dataVersion < 2844 ? { Level: { ...place, Sections: [lightOnly, ...sections] } } : { ...place, sections }),
  };
}

const littleInts = (...values) => Buffer.from(Int32Array.from(values).buffer);

/** An LZ4 block that finds only runs of one byte, as copies that overlap themselves. */
function lz4Block(plain) {
  const more = (length) =>
    length < 15 ? [] : [...Array(Math.floor((length - 15) / 255)).fill(255), (length - 15) % 255];
  const parts = [];
  let start = 0;
  for (let at = 1; at < plain.length - 12; at++) {
    let run = 0;
    while (at + run < plain.length - 5 && plain[at + run] === plain[at - 1]) run++;
    if (run < 4) continue;
    parts.push(
      [(Math.min(at - start, 15) << 4) | Math.min(run - 4, 15), ...more(at - start)],
      plain.subarray(start, at),
      [1, 0, ...more(run - 4)],
    );
    at += run;
    start = at;
  }
  parts.push([Math.min(plain.length - start, 15) << 4, ...more(plain.length - start)], plain.subarray(start));
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

const { h32Raw } = await loadXxHash();

/** Blocks of 2,000 bytes, compressed and stored in turn. */
function lz4Stream(plain) {
  const blocks = Array.from({ length: Math.ceil(plain.length / 2000) + 1 }, (_, index) => {
    const part = plain.subarray(2000 * index, 2000 * (index + 1));
    const compresses = index % 2 === 0 && part.length > 0;
    const stored = compresses ? lz4Block(part) : part;
    const checksum = part.length && h32Raw(part, 0x9747b28c) & 0xfffffff;
    return [
      Buffer.from('LZ4Block'),
      Buffer.of(compresses ? 0x26 : 0x16),
      littleInts(stored.length, part.length, checksum),
      stored,
    ];
  });
  return Buffer.concat(blocks.flat());
}

const COMPRESSORS = { 1: gzipSync, 2: deflateSync, 4: lz4Stream, 127: () => Buffer.from('\0\x08mod:zstd') };

/** The files of one region. With 128 added to `compression`, each chunk has a file of its own. */
export async function regionFiles(chunks, compression = 2) {
  const files = {};
  const header = Buffer.alloc(8192);
  const bodies = [];
  let name = 'r.0.0.mca';
  for (const root of chunks) {
    const [x, z] = ['xPos', 'zPos'].map((key) => Number((root.Level ?? root)[key] ?? 0));
    const data = (COMPRESSORS[compression % 128] ?? Buffer.from)(await nbt(root));
    const inline = compression < 128 ? data : Buffer.alloc(0);
    if (compression >= 128) files[`c.${x}.${z}.mcc`] = data;
    const body = Buffer.alloc(4096 * Math.ceil((inline.length + 5) / 4096));
    body.writeInt32BE(inline.length + 1);
    body.set([compression, ...inline], 4);
    header.writeInt32BE(
      ((2 + Buffer.concat(bodies).length / 4096) << 8) | (body.length / 4096),
      4 * ((x & 31) + 32 * (z & 31)),
    );
    bodies.push(body);
    name = `r.${x >> 5}.${z >> 5}.mca`;
  }
  return { [name]: Buffer.concat([header, ...bodies]), ...files };
}

export const region = async (chunks, compression) => Object.values(await regionFiles(chunks, compression))[0];

/** Models are [size, voxels]. A node is {child, _r, _t}, {children} or {model}, and its id is its index. */
export function vox(models, nodes = [], colours = undefined) {
  const riff = (type, content, children = []) =>
    Buffer.concat([
      Buffer.from(type),
      littleInts(Buffer.concat(content).length, Buffer.concat(children).length),
      ...content,
      ...children,
    ]);
  const dictionary = (pairs) => [
    littleInts(Object.keys(pairs).length),
    ...Object.entries(pairs)
      .flat()
      .flatMap((text) => [littleInts(text.length), Buffer.from(text)]),
  ];
  const nodeChunk = ({ child, children, model, ...frame }, id) => {
    if (children) return riff('nGRP', [littleInts(id, 0, children.length, ...children)]);
    return model === undefined
      ? riff('nTRN', [littleInts(id, 0, child, -1, 0, 1), ...dictionary(frame)])
      : riff('nSHP', [littleInts(id, 0, 1, model, 0)]);
  };
  const parts = [
    ...models.flatMap(([size, voxels]) => [
      riff('SIZE', [littleInts(...size)]),
      riff('XYZI', [littleInts(voxels.length), Buffer.from(voxels.flat())]),
    ]),
    ...nodes.map(nodeChunk),
    ...(colours ? [riff('RGBA', [Buffer.concat([Buffer.from(colours.flat())], 1024)])] : []),
    riff('NOTE', [littleInts(0)]),
  ];
  return Buffer.concat([Buffer.from('VOX '), littleInts(200), riff('MAIN', [], parts)]);
}

/** An Axiom blueprint of the sections at these places. */
export async function blueprint(places, blockAt, header = { Version: 1n }) {
  const BlockRegion = places.map(([x, y, z]) => {
    const [{ block_states }] = chunk(x, z, [y], blockAt).sections;
    return { X: int(x), Y: int(y), Z: int(z), BlockStates: block_states };
  });
  const parts = [await nbt(header), Buffer.from('thumbnail'), await gzipped({ DataVersion: int(4082), BlockRegion })];
  const withLengths = parts.flatMap((part) => [littleInts(part.length).reverse(), part]);
  return Buffer.concat([Buffer.of(0x0a, 0xe5, 0xbb, 0x36), ...withLengths]);
}

/** As a streaming writer does, this gives the sizes only in the directory. */
export function zip(files, { method = 8, flags = 8, isZip64 = false, comment = '' } = {}) {
  const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const longs = (...values) => Buffer.from(BigUint64Array.from(values, BigInt).buffer);
  const record = (magic, ...parts) => Buffer.concat([Buffer.from(`PK${magic}`), ...parts]);
  const [bodies, entries] = [[], []];
  for (const [path, content] of Object.entries(files)) {
    const [name, plain, start] = [Buffer.from(path), Buffer.from(content), Buffer.concat(bodies).length];
    const packed = method === 8 ? deflateRawSync(plain) : plain;
    const common = shorts(45, flags, method, 0, 0);
    const checksum = gzipSync(plain).subarray(-8, -4);
    const extra = isZip64 ? [shorts(0x5455, 2, 0, 1, 24), longs(plain.length, packed.length, start)] : [];
    const sizes = isZip64 ? littleInts(-1, -1) : littleInts(packed.length, plain.length);
    const lengths = shorts(name.length, Buffer.concat(extra).length, 0, 0, 0, 0, 0);
    bodies.push(record('\x03\x04', common, littleInts(0, 0, 0), shorts(name.length, 0), name, packed));
    entries.push(
      record(
        '\x01\x02',
        shorts(45),
        common,
        checksum,
        sizes,
        lengths,
        littleInts(isZip64 ? -1 : start),
        name,
        ...extra,
      ),
    );
  }
  const [start, length, count] = [Buffer.concat(bodies).length, Buffer.concat(entries).length, entries.length];
  const zip64End = [
    record('\x06\x06', longs(44), shorts(45, 45), littleInts(0, 0), longs(count, count, length, start)),
    record('\x06\x07', littleInts(0), longs(start + length), littleInts(1)),
  ];
  const place = isZip64 ? littleInts(-1, -1) : littleInts(length, start);
  const end = record('\x05\x06', shorts(0, 0, count, count), place, shorts(comment.length), Buffer.from(comment));
  return Buffer.concat([...bodies, ...entries, ...(isZip64 ? zip64End : []), end]);
}
