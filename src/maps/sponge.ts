// Sponge schematics (.schem), versions 1 to 3, as WorldEdit writes them.
import { InputError } from '../core/errors.js';
import { MAX_BLOCK_KINDS, MAX_MAP_BLOCKS } from '../core/limits.js';
import { perAxis, ZERO } from '../core/vector.js';
import { grouped } from '../core/words.js';
import type { BlockMap } from '../voxels/terrain.js';
import { bytesAt, type Compound, compoundAt, damaged, integerAt, isCompound, numberOf } from './nbt.js';

const NEWEST_VERSION = 3;
const SIZE_TAGS = ['Width', 'Height', 'Length'];

/** Version 3 wraps everything in one more compound. */
function schematicOf(root: Compound): Compound {
  return isCompound(root.Schematic) ? root.Schematic : root;
}

export function isSponge(root: Compound): boolean {
  const schematic = schematicOf(root);
  return 'BlockData' in schematic || isCompound(schematic.Blocks);
}

/** The data is a varint a block: seven bits a byte, lowest first, and the top bit set on all but the last. */
function unpack(data: Int8Array, volume: number, indices: ReadonlyMap<number, number>): Uint16Array {
  const blocks = new Uint16Array(volume);
  let at = 0;
  let [lastValue, lastIndex] = [Number.NaN, 0];
  for (let block = 0; block < volume; block++) {
    let value = 0;
    let byte = -1;
    for (let shift = 0; byte < 0; shift += 7) {
      if (at === data.length || shift > 28) throw damaged('its block data ends early');
      byte = data[at++];
      value |= (byte & 0x7f) << shift;
    }
    if (value !== lastValue) {
      const index = indices.get(value);
      if (index === undefined) throw damaged(`block ${value} is not in its palette`);
      [lastValue, lastIndex] = [value, index];
    }
    blocks[block] = lastIndex;
  }
  if (at !== data.length) throw damaged('it has more block data than its size holds');
  return blocks;
}

export function readSponge(root: Compound): BlockMap {
  const schematic = schematicOf(root);
  const version = numberOf(schematic.Version) ?? 1;
  if (version > NEWEST_VERSION) {
    throw new InputError(
      `Sponge version ${version} is not supported. Export it as version ${NEWEST_VERSION} or older.`,
    );
  }
  // The sizes are unsigned, which NBT has no type for.
  const size = perAxis((axis) => integerAt(schematic, SIZE_TAGS[axis]) & 0xffff);
  const volume = size[0] * size[1] * size[2];
  if (volume > MAX_MAP_BLOCKS) {
    throw new InputError(
      `the map is ${size.join(' x ')}, over ${grouped(MAX_MAP_BLOCKS)} blocks. Export a smaller part.`,
    );
  }
  const holder = version === NEWEST_VERSION ? compoundAt(schematic, 'Blocks') : schematic;
  const data = bytesAt(holder, version === NEWEST_VERSION ? 'Data' : 'BlockData');
  if (volume === 0 || data.length < volume) throw damaged('its size and its block data disagree');
  const numbers = compoundAt(holder, 'Palette');
  const palette = Object.keys(numbers);
  if (palette.length > MAX_BLOCK_KINDS) throw damaged('its palette is longer than the game has block states');
  const indices = new Map(palette.map((name, index) => [integerAt(numbers, name), index]));
  return {
    format: `Sponge v${version}`,
    size,
    palette,
    regions: [{ at: ZERO, size, blocks: unpack(data, volume, indices) }],
  };
}
