// Axiom's blueprints (.bp). After the magic number come a header, a thumbnail and the blocks, each behind its length.

import { SECTION_CELLS, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { viewOf } from '../../core/bytes.js';
import { InputError } from '../../core/errors.js';
import { MAX_MAP_BLOCKS } from '../../core/limits.js';
import { type BlockBox, difference, perAxis, sizeOf, unionOf, type Vector } from '../../core/vector.js';
import { type BlockMap, SAID_AIR, UNSAID } from '../../engine/voxels/block-map.js';
import { VOID_KIND } from '../../engine/voxels/materials.js';
import { cellOfIndex, SECTION_SIZE } from '../../engine/voxels/section.js';
import { unpackSection } from './anvil-chunk.js';
import { damaged, tooManyBlocks } from './faults.js';
import { blockFromTag, indicesOf } from './java-blocks.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { asCompound, asInteger, asList, numberOf, readNbt } from './nbt.js';
import { hasMagic, inflate } from './unpack.js';

const MAGIC = '\x0a\xe5\xbb\x36';

/** Version 1 marks the cells that a blueprint leaves alone with the first, and version 2 with the second. */
const EMPTY_KINDS = [VOID_KIND, 'void_air'];

export function isBlueprint(bytes: Uint8Array): boolean {
  return hasMagic(bytes, MAGIC);
}

function partsOf(bytes: Uint8Array): Uint8Array[] {
  const parts = [];
  for (let at = MAGIC.length; parts.length < 3; ) {
    const start = at + 4;
    at = start + (start <= bytes.length ? viewOf(bytes).getUint32(at) : 0);
    if (at > bytes.length) throw damaged('a part of the blueprint ends early');
    parts.push(bytes.subarray(start, at));
  }
  return parts;
}

/** The box around the cells of a section that are not empty. */
function extentOf(blocks: Uint16Array, corner: Vector): BlockBox {
  // On each axis, a bit for every layer that is used.
  const used = [0, 0, 0];
  for (let index = 0; index < SECTION_CELLS; index++) {
    if (blocks[index] === UNSAID) continue;
    const cell = cellOfIndex(index);
    for (let axis = 0; axis < 3; axis++) used[axis] |= 1 << cell[axis];
  }
  return {
    low: perAxis((axis) => corner[axis] + 31 - Math.clz32(used[axis] & -used[axis])),
    high: perAxis((axis) => corner[axis] + 32 - Math.clz32(used[axis])),
  };
}

export function readBlueprint(bytes: Uint8Array): BlockMap {
  const [header, , body] = partsOf(bytes);
  // In a blueprint that was saved without its air, any air is only padding.
  const hasAir = readNbt(header).ContainsAir !== 0;
  const root = readNbt(inflate(body, 'gzip'));
  const sections = asList(root.BlockRegion, 'BlockRegion').map((tag) => asCompound(tag, 'BlockRegion'));
  if (sections.length * SECTION_CELLS > MAX_MAP_BLOCKS) throw tooManyBlocks();
  const corners = sections.map((section) =>
    perAxis((axis) => SECTION_SIDE * asInteger(section['XYZ'[axis]], 'XYZ'[axis])),
  );
  const builder = new MapBuilder();
  let bounds: BlockBox | undefined;
  let gridOrigin: Vector | undefined;
  for (const [at, section] of sections.entries()) {
    const { palette: tags, data } = asCompound(section.BlockStates, 'BlockStates');
    const states = asList(tags, 'palette').map(blockFromTag);
    const palette = indicesOf(builder, states, numberOf(root.DataVersion) || undefined).map((index, entry) =>
      EMPTY_KINDS.includes(states[entry].kind) || (index === SAID_AIR && !hasAir) ? UNSAID : index,
    );
    const blocks = unpackSection(data, palette);
    if (blocks.every((index) => index === UNSAID)) continue;
    gridOrigin ??= corners[at];
    const corner = difference(corners[at], gridOrigin);
    bounds = unionOf(bounds, extentOf(blocks, corner));
    // The space between sections costs nothing, so only its sides are limited.
    checkedVolume(sizeOf(bounds), Infinity);
    builder.add({ size: SECTION_SIZE, blocks }, corner);
  }
  if (!bounds) throw new InputError('this blueprint holds no blocks. Use another.');
  return builder.finish('Axiom blueprint', bounds);
}
