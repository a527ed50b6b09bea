// Java Edition's structure files (.nbt and .snbt): a list of placed blocks. What is not listed is a structure void.

import { boxAt, sizeOf, unionOf, ZERO } from '../../core/vector.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { connectBlocks } from './connect.js';
import { damaged } from './faults.js';
import { blockFromTag, indicesOf } from './java-blocks.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { asCompound, asInteger, asList, asVector, type Compound, numberOf } from './nbt.js';
import { notInPalette } from './packed.js';
import { notAMap } from './unsupported.js';

export function readStructure(root: Compound): BlockMap {
  const size = asVector(root.size, 'size');
  checkedVolume(size);
  const dataVersion = numberOf(root.DataVersion);
  const builder = new MapBuilder();
  const palettes = root.palette === undefined ? asList(root.palettes, 'palette') : [root.palette];
  if (palettes.length > 1)
    builder.warn(`Of its ${palettes.length} palettes, among which the game draws, the first is used.`);
  const palette = indicesOf(builder, asList(palettes[0], 'palette').map(blockFromTag), dataVersion);
  for (const entry of asList(root.blocks, 'blocks')) {
    const { pos, state } = asCompound(entry, 'blocks');
    const [position, index] = [asVector(pos, 'pos'), asInteger(state, 'state')];
    if (position.some((each, axis) => each < 0 || each >= size[axis]))
      throw damaged(`a block at ${position.join()} is outside it`);
    if (palette[index] === undefined) throw notInPalette(index);
    builder.grid.poke(position, palette[index]);
  }
  if (builder.hasOldBlocks) connectBlocks(builder);
  return builder.finish('Java structure', boxAt(ZERO, size));
}

/** In text the game packs a structure: its blocks are under `data`, each with a state such as `oak_slab{type:top}`. */
export function readTextStructure(root: Compound): BlockMap {
  if (!('size' in root && ('data' in root || 'blocks' in root)))
    throw notAMap('this is SNBT or JSON text, but holds no structure');
  const indices = new Map<string, number>();
  let box = boxAt(ZERO, asVector(root.size, 'size'));
  const blocks = asList(root.data ?? root.blocks, 'data').map((entry) => {
    const { pos, state } = asCompound(entry, 'data');
    // Text is edited by hand, and the game also places a block that lies beyond the size.
    box = unionOf(box, boxAt(asVector(pos, 'pos'), [1, 1, 1]));
    if (typeof state !== 'string') return { pos, state };
    if (!indices.has(state)) indices.set(state, indices.size);
    return { pos, state: indices.get(state) };
  });
  const palette = [...indices.keys()].map((state) =>
    state.replace(/\{(.*)\}$/, (_, pairs: string) => `[${pairs.replaceAll(':', '=')}]`),
  );
  const palettes = indices.size > 0 ? asList(root.palettes ?? [[]], 'palettes').map(() => palette) : undefined;
  return readStructure({ ...root, size: sizeOf(box), blocks, ...(palettes && { palette: undefined, palettes }) });
}
