// The blocks of one Anvil chunk, in the layouts from 1.2 on.

import { SECTION_CELLS } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { FIRST_BLOCK } from '../../engine/voxels/block-map.js';
import { damaged } from './faults.js';
import { blockFromTag, indicesOf, numberedBlocks } from './java-blocks.js';
import type { MapBuilder } from './map-builder.js';
import { asBytes, asCompound, asInteger, asList, type Compound, isCompound, numberOf } from './nbt.js';
import { isNumbered, numberedSection } from './numbered-section.js';
import { unpackIndices } from './packed.js';
import { unsupported } from './unsupported.js';

/** From the snapshot 20w17a, for 1.16, indices no longer straddle words. */
const PADDING_DATA_VERSION = 2529;
const LEAST_BITS = 4;

/** The game's own block ids are below this. */
const ID_LIMIT = 4096;

/** The stages of generation that come before terrain, in any version from 1.13 on. */
const EARLY_STATUS = /^(minecraft:)?(empty|structure_starts|structure_references|noise_biomes|biomes)$/;

/** Before 1.18 a chunk's data lay one compound down. */
function levelOf(chunk: Compound): Compound {
  const level = isCompound(chunk.Level) ? chunk.Level : chunk;
  if ('Blocks' in level) throw unsupported('mcRegion');
  if ('xPos' in level || 'sections' in level) return level;
  throw new InputError(
    "this region holds entities or points of interest, and no blocks. Use the one in the world's region folder.",
  );
}

/** Returns a chunk's position, counted in chunks. */
export function positionOf(chunk: Compound): { x: number; z: number } {
  const { xPos, zPos } = levelOf(chunk);
  return { x: asInteger(xPos, 'xPos'), z: asInteger(zPos, 'zPos') };
}

/** A section's blocks, from the long array in which the game packs their indices into `palette`. */
export function unpackSection(data: unknown, palette: readonly number[], straddles = false): Uint16Array {
  if (palette.length === 1) return new Uint16Array(SECTION_CELLS).fill(palette[0]);
  return unpackIndices(asBytes(data, 'block data'), SECTION_CELLS, palette, { leastBits: LEAST_BITS, straddles });
}

export class ChunkReader {
  private readonly wideIds = new Map<number, number>();
  private readonly numbered: ReturnType<typeof numberedBlocks>;

  constructor(private readonly builder: MapBuilder) {
    this.numbered = numberedBlocks(builder);
  }

  /** Whether the game has only begun the chunk. One that it is upgrading has an early status too, but has blocks. */
  lacksTerrain(chunk: Compound): boolean {
    const { Status, status = Status } = levelOf(chunk);
    if (typeof status !== 'string' || !EARLY_STATUS.test(status)) return false;
    return ![...this.sectionsOf(chunk, () => true)].some(({ blocks }) => blocks.some((each) => each >= FIRST_BLOCK));
  }

  /** The sections that may hold more than air. `y` counts sections. */
  *sectionsOf(chunk: Compound, wantsY: (y: number) => boolean): Generator<{ y: number; blocks: Uint16Array }> {
    const level = levelOf(chunk);
    for (const tag of asList(level.sections ?? level.Sections ?? [], 'sections')) {
      const section = asCompound(tag, 'sections');
      // Sections that hold only light have no blocks at all.
      if (!['Blocks', 'Blocks16', 'Palette', 'BlockStates', 'block_states'].some((key) => key in section)) continue;
      const y = asInteger(section.Y, 'Y');
      if (y < -128 || y > 127) throw damaged(`it has a section at height ${y}`);
      if (!wantsY(y)) continue;
      const blocks = isNumbered(section)
        ? numberedSection(section, (id, data) => (id < ID_LIMIT ? this.numbered(id, data) : this.indexOfWideId(id)))
        : this.palettedSection(section, numberOf(chunk.DataVersion));
      if (blocks) yield { y, blocks };
    }
  }

  private indexOfWideId(id: number): number {
    const index = this.wideIds.get(id) ?? this.builder.indexOf({ kind: `legacy:${id}`, properties: {} });
    this.wideIds.set(id, index);
    return index;
  }

  private palettedSection(section: Compound, dataVersion: number | undefined): Uint16Array | undefined {
    const { palette: entries = section.Palette, data = section.BlockStates } = asCompound(
      section.block_states ?? {},
      'block_states',
    );
    const palette = indicesOf(this.builder, asList(entries, 'palette').map(blockFromTag), dataVersion);
    if (palette.length === 1 && palette[0] < FIRST_BLOCK) return undefined;
    return unpackSection(data, palette, (dataVersion ?? PADDING_DATA_VERSION) < PADDING_DATA_VERSION);
  }
}
