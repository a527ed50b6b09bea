import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';
import { inspectMap, runScenario } from 'tickfall/node';
import { nbtFile, schematic, sizeTags, tag, voxFile, voxNode, writeRepeated } from './big-files.js';

const MAP_BYTES = 512 * 2 ** 20;
const SNBT_START = '{size:[1,1,1],palette:["minecraft:stone"],data:[{pos:[0,0,0],state:"minecraft:stone"}]';
const DOT = [1, 1, 1];

const saved = (make) => (amount) => writeFileSync('map', make(amount));
const packed = (bytes) => gzipSync(bytes, { level: 1 });
const blockCount = async () => (await inspectMap('map')).nonAir;

async function blockCountAfterRun() {
  await runScenario({ ticks: 1, world: { import: [{ file: 'map' }] }, entities: [{ position: [0, -5, 0] }] });
  return blockCount();
}

function schematicOfBytes(bytes) {
  const padded = (count) => schematic(DOT, { Padding: tag.bytes(Buffer.alloc(count)) });
  return padded(bytes - padded(0).length);
}

const ZIPPED_WORLD = new URL('../../fixtures/maps/world.zip', import.meta.url);

/** Empty files with long names pad the list of files, in which an entry takes 46 bytes and its name. */
function zipWithListOf(bytes) {
  const files = unzipSync(readFileSync(ZIPPED_WORLD));
  const left = Object.keys(files).reduce((rest, name) => rest - 46 - Buffer.byteLength(name), bytes);
  const count = 60_000;
  for (let index = 0; index < count; index++)
    files[`${index}`.padEnd(Math.floor((left + index) / count) - 46, '_')] = new Uint8Array();
  return zipSync(files, { level: 0 });
}

const nested = (levels) => (levels === 1 ? tag.int(0) : tag.compound({ inner: nested(levels - 1) }));
const xyz = (x, y, z) => tag.compound({ x: tag.int(x), y: tag.int(y), z: tag.int(z) });
const named = (name) => tag.compound({ Name: tag.text(`minecraft:${name}`) });

/** One section of stone. */
function regionFile() {
  const section = tag.compound({ Y: tag.int(0), block_states: tag.compound({ palette: tag.list([named('stone')]) }) });
  const chunk = nbtFile({
    DataVersion: tag.int(3955),
    xPos: tag.int(0),
    zPos: tag.int(0),
    sections: tag.list([section]),
  });
  const [bytes, data] = [Buffer.alloc(3 * 4096), packed(chunk)];
  bytes.writeInt32BE((2 << 8) | 1);
  bytes.writeInt32BE(data.length + 1, 8192);
  bytes.set([1, ...data], 8196);
  return bytes;
}

/** So many layers of 1,024 x 1,024 blocks. */
const LAYERS = { most: 256, refusal: /268,435,456/, gives: 2 ** 28 };

/** As the editor saves it, each object is a move over a shape. */
function voxScene(side, objects) {
  const ids = Array.from({ length: objects }, (_, index) => 2 + 2 * index);
  const nodes = ids.flatMap((id) => [voxNode.move(id, id + 1), voxNode.shape(id + 1)]);
  return voxFile(side, [voxNode.move(0, 1), voxNode.group(1, ids)].concat(nodes));
}

export const MAP_LIMITS = {
  'map file': { most: MAP_BYTES, refusal: /512 MiB/, gives: 1, prepare: saved(schematicOfBytes), use: blockCount },
  'map file, unpacked': {
    most: MAP_BYTES,
    refusal: /512 MiB/,
    gives: 1,
    prepare: saved((bytes) => packed(schematicOfBytes(bytes))),
    use: blockCount,
  },
  'SNBT file': {
    most: 256 * 2 ** 20,
    refusal: /256 MiB/,
    gives: 1,
    prepare: (bytes) => writeRepeated('map', bytes, SNBT_START, ' ', '}'),
    use: blockCount,
  },
  'list of a zip archive': {
    most: 32 * 2 ** 20,
    refusal: /32 MiB/,
    gives: true,
    prepare: saved(zipWithListOf),
    use: async () => (await inspectMap('map', { from: [0, 0, 0], to: [15, 15, 15] })).nonAir > 0,
  },
  'side of a map': {
    most: 20_000,
    refusal: /20,000/,
    prepare: saved((side) => schematic([side, 1, 1])),
    use: blockCountAfterRun,
  },
  'layers of a schematic': {
    ...LAYERS,
    prepare: saved((layers) => packed(schematic([1024, layers, 1024]))),
    use: blockCountAfterRun,
  },
  'layers of a litematic': {
    ...LAYERS,
    prepare: saved((layers) => {
      const region = tag.compound({
        Position: xyz(0, 0, 0),
        Size: xyz(1024, layers, 1024),
        BlockStatePalette: tag.list(['air', 'stone', 'dirt'].map(named)),
        BlockStates: tag.longs(Buffer.alloc(layers * 2 ** 18, 0b01100110)),
      });
      return packed(
        nbtFile({ Version: tag.int(7), MinecraftDataVersion: tag.int(3955), Regions: tag.compound({ region }) }),
      );
    }),
    use: blockCount,
  },
  'length of a thin schematic': {
    most: 4096,
    refusal: /131,072 sections/,
    gives: 4096 * 8192,
    prepare: saved((length) => packed(schematic([8192, 1, length]))),
    use: blockCount,
  },
  'layers of an older schematic': {
    most: 255,
    refusal: /512 MiB/,
    gives: 255 * 2 ** 20,
    prepare: saved((layers) => {
      const [Blocks, Data] = [Buffer.of(1, 3, 3), 0].map((fill) => tag.bytes(Buffer.alloc(layers * 2 ** 20, fill)));
      return packed(nbtFile({ ...sizeTags([1024, layers, 1024]), Materials: tag.text('Alpha'), Blocks, Data }));
    }),
    use: blockCount,
  },
  'height of a box cut from a world': {
    most: 2047,
    refusal: /2,?04[78]/,
    gives: 4096,
    prepare: () => writeFileSync('r.0.0.mca', regionFile()),
    use: async (y) => (await inspectMap('.', { from: [0, -2048, 0], to: [15, y, 15] })).nonAir,
  },
  'layers of a box cut from a world': {
    ...LAYERS,
    gives: 4096,
    prepare: () => writeFileSync('r.0.0.mca', regionFile()),
    use: async (layers) => (await inspectMap('.', { from: [0, 0, 0], to: [1023, layers - 1, 1023] })).nonAir,
  },
  'depth of NBT': {
    most: 512,
    refusal: /512 deep/,
    gives: 1,
    prepare: saved((levels) => schematic(DOT, { Deep: nested(levels) })),
    use: blockCount,
  },
  'blocks of a structure': {
    most: 900_000,
    step: 10_000,
    refusal: /512 MiB/,
    prepare: saved((length) => {
      const blockAt = (_, at) => {
        const pos = tag.list([at % 100, Math.floor(at / 10_000), Math.floor(at / 100) % 100].map(tag.int));
        return tag.compound({ pos, state: tag.int(0) });
      };
      const [size, blocks] = [tag.list([100, 100, 100].map(tag.int)), tag.list(Array.from({ length }, blockAt))];
      return nbtFile({ size, DataVersion: tag.int(3700), palette: tag.list([named('stone')]), blocks });
    }),
    use: blockCount,
  },
  'depth of a .vox scene': {
    most: 512,
    refusal: /512/,
    gives: 1,
    prepare: saved((length) =>
      voxFile(1, [...Array.from({ length }, (_, id) => voxNode.move(id, id + 1)), voxNode.shape(length)]),
    ),
    use: blockCount,
  },
  'nodes of a .vox scene': {
    most: 1_000_000,
    step: 2,
    refusal: /1,000,000/,
    gives: 1,
    prepare: saved((nodes) => voxScene(1, nodes / 2 - 1)),
    use: blockCount,
  },
  'cubes of 64 in a .vox scene': {
    most: 256,
    refusal: /67,108,864/,
    gives: 64 ** 3,
    prepare: saved((objects) => voxScene(64, objects)),
    use: blockCount,
  },
};
