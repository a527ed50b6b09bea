// MCEdit schematics (.schematic): numbered blocks, as WorldEdit and Schematica wrote them before 1.13.

import { InputError } from '../../core/errors.js';
import { boxAt, ZERO } from '../../core/vector.js';
import { quoted } from '../../core/words.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { connectBlocks } from './connect.js';
import { damaged } from './faults.js';
import { nibbleAt, numberedBlocks } from './java-blocks.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { asBytes, asInteger, asText, type Compound, isCompound, schematicSize } from './nbt.js';

/** What Schematica, or MCEdit 2, noted of each number's name. */
function namesOf({ SchematicaMapping, BlockIDs }: Compound): Map<number, string> {
  if (isCompound(SchematicaMapping)) {
    return new Map(Object.entries(SchematicaMapping).map(([name, id]) => [asInteger(id, 'SchematicaMapping'), name]));
  }
  return new Map(
    Object.entries(isCompound(BlockIDs) ? BlockIDs : {}).map(([id, name]) => [Number(id), asText(name, 'BlockIDs')]),
  );
}

/** Gives the bits of a block's number above its first eight. */
function highBitsOf(schematic: Compound, volume: number): (index: number) => number {
  const tag = schematic.AddBlocks ?? schematic.Add;
  if (tag === undefined) return () => 0;
  const bytes = asBytes(tag, 'AddBlocks');
  if (schematic.AddBlocks === undefined && bytes.length === volume) return (index) => bytes[index] & 15;
  if (bytes.length < volume >> 1) throw damaged('its size and its AddBlocks disagree');
  // The format puts a byte's first block in its high half, but WorldEdit puts it in the low half.
  const isWorldEdit =
    Object.keys(schematic).some((key) => key.startsWith('WE')) || bytes.length > Math.ceil(volume / 2);
  return (index) => nibbleAt(bytes, isWorldEdit ? index : index ^ 1);
}

export function readMcEdit(schematic: Compound): BlockMap {
  if ((schematic.Materials ?? 'Alpha') !== 'Alpha') {
    const problem = `schematics with ${quoted(schematic.Materials)} block numbers are not supported, only Java Edition's`;
    throw new InputError(`${problem}. Convert it to .schem.`);
  }
  const size = schematicSize(schematic);
  const volume = checkedVolume(size);
  const [ids, data] = [asBytes(schematic.Blocks, 'Blocks'), asBytes(schematic.Data, 'Data')];
  if (ids.length !== volume || data.length !== volume) throw damaged('its size and its block data disagree');
  const builder = new MapBuilder();
  const [indexOf, highBits] = [numberedBlocks(builder, namesOf(schematic)), highBitsOf(schematic, volume)];
  const blocks = new Uint16Array(volume);
  for (let index = 0; index < volume; index++)
    blocks[index] = indexOf((highBits(index) << 8) | ids[index], data[index] & 15);
  builder.add({ size, blocks }, ZERO);
  connectBlocks(builder);
  return builder.finish('MCEdit', boxAt(ZERO, size));
}
