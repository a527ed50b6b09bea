// Sponge schematics (.schem), versions 1 to 3, as WorldEdit writes them.

import { InputError } from '../../core/errors.js';
import { boxAt, ZERO } from '../../core/vector.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { blockFromText } from '../../engine/voxels/block-name.js';
import { connectBlocks } from './connect.js';
import { damaged, tooNew } from './faults.js';
import { indicesOf } from './java-blocks.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { asBytes, asCompound, asInteger, type Compound, isCompound, numberOf, schematicSize } from './nbt.js';
import { notInPalette } from './packed.js';

const NEWEST_VERSION = 3;

/** The data is a varint a block: seven bits a byte, lowest first, and the top bit set on all but the last. */
function unpack(data: Uint8Array, volume: number, indices: ReadonlyMap<number, number>): Uint16Array {
  if (data.length < volume) throw damaged('its size and its block data disagree');
  const blocks = new Uint16Array(volume);
  let at = 0;
  let [lastValue, lastIndex] = [Number.NaN, 0];
  for (let block = 0; block < volume; block++) {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      if (at === data.length || shift > 28) throw damaged('its block data ends early');
      byte = data[at++];
      value |= (byte & 0x7f) << shift;
    }
    if (value !== lastValue) {
      const index = indices.get(value);
      if (index === undefined) throw notInPalette(value);
      [lastValue, lastIndex] = [value, index];
    }
    blocks[block] = lastIndex;
  }
  if (at !== data.length) throw damaged('it has more block data than its size holds');
  return blocks;
}

export function readSponge(schematic: Compound): BlockMap {
  const hasContainer = isCompound(schematic.Blocks);
  const version = numberOf(schematic.Version) ?? (hasContainer ? NEWEST_VERSION : 1);
  if (version > NEWEST_VERSION) throw tooNew('Sponge', version, NEWEST_VERSION);
  if (!hasContainer && schematic.BlockData === undefined)
    throw new InputError('this Sponge schematic holds no blocks. Export it with them.');
  if (!hasContainer && schematic.Palette === undefined) {
    throw new InputError('Sponge schematics without a palette are not supported. Save it again with WorldEdit.');
  }
  const size = schematicSize(schematic);
  const volume = checkedVolume(size);
  const holder = hasContainer ? asCompound(schematic.Blocks, 'Blocks') : schematic;
  const data = hasContainer ? asBytes(holder.Data, 'Data') : asBytes(holder.BlockData, 'BlockData');
  const dataVersion = numberOf(schematic.DataVersion);
  const builder = new MapBuilder();
  const palette = Object.entries(asCompound(holder.Palette, 'Palette'));
  const indices = indicesOf(
    builder,
    palette.map(([name]) => blockFromText(name)),
    dataVersion,
  ).map((index, entry) => [asInteger(palette[entry][1], 'Palette'), index] as const);
  builder.add({ size, blocks: unpack(data, volume, new Map(indices)) }, ZERO);
  if (builder.hasOldBlocks) connectBlocks(builder);
  return builder.finish(`Sponge v${version}`, boxAt(ZERO, size));
}
