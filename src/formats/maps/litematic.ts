// Litematica's files (.litematic), versions 1 to 7: named regions, each with a palette of its own.

import { MAX_MAP_BLOCKS } from '../../core/limits.js';
import { type BlockBox, boxAt, difference, perAxis, sizeOf, unionOf, ZERO } from '../../core/vector.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { connectBlocks } from './connect.js';
import { damaged, tooManyBlocks, tooNew } from './faults.js';
import { blockFromTag, indicesOf } from './java-blocks.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { asBytes, asCompound, asInteger, asList, asVector, type Compound, numberOf } from './nbt.js';
import { unpackIndices } from './packed.js';

const NEWEST_VERSION = 7;
const PACKING = { leastBits: 2, straddles: true };

/** Files from before this version are of 1.12, and may not say so. */
const FIRST_FLATTENED_VERSION = 5;

/** A negative size reaches back from the position, which is inside either way. Blocks still start at the low corner. */
function boxOf(region: Compound): BlockBox {
  const [position, size] = [asVector(region.Position, 'Position'), asVector(region.Size, 'Size')];
  return boxAt(
    perAxis((axis) => position[axis] + Math.min(0, size[axis] + 1)),
    perAxis((axis) => Math.abs(size[axis])),
  );
}

export function readLitematic(root: Compound): BlockMap {
  const version = asInteger(root.Version, 'Version');
  if (version > NEWEST_VERSION) throw tooNew('Litematic', version, NEWEST_VERSION);
  const dataVersion = numberOf(root.MinecraftDataVersion) ?? (version < FIRST_FLATTENED_VERSION ? 0 : undefined);
  const regions = Object.values(asCompound(root.Regions, 'Regions')).map((region) => asCompound(region, 'Regions'));
  if (regions.length === 0) throw damaged('it has no regions');
  const boxes = regions.map(boxOf);
  const bounds = boxes.reduce(unionOf);
  // The space between regions costs nothing, so only its sides are limited.
  checkedVolume(sizeOf(bounds), Infinity);
  const volumes = boxes.map((box) => checkedVolume(sizeOf(box)));
  if (volumes.reduce((sum, volume) => sum + volume) > MAX_MAP_BLOCKS) throw tooManyBlocks();
  const builder = new MapBuilder();
  for (const [index, region] of regions.entries()) {
    const size = sizeOf(boxes[index]);
    const states = asList(region.BlockStatePalette, 'BlockStatePalette').map(blockFromTag);
    const palette = indicesOf(builder, states, dataVersion);
    const blocks = unpackIndices(asBytes(region.BlockStates, 'BlockStates'), volumes[index], palette, PACKING);
    builder.add({ size, blocks }, difference(boxes[index].low, bounds.low));
  }
  if (builder.hasOldBlocks) connectBlocks(builder);
  return builder.finish(`Litematic v${version}`, boxAt(ZERO, sizeOf(bounds)));
}
