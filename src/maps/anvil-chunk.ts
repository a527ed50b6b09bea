// The blocks of one Anvil chunk, in the layouts from 1.2 on.
import { SECTION_CELLS } from '../../assembly/contract/terrain.js';
import { InputError } from '../core/errors.js';
import { SAID_AIR } from '../voxels/block-map.js';
import { damaged } from './faults.js';
import { blockFromTag, indicesOf, nibbleAt, numberedBlocks } from './java-blocks.js';
import type { MapBuilder } from './map-builder.js';
import { asBytes, asCompound, asInteger, asList, type Compound, isCompound, numberOf } from './nbt.js';
import { unpackIndices } from './packed.js';

/** From the snapshot 20w17a, for 1.16, indices no longer straddle words. */
const PADDING_DATA_VERSION = 2529;
const LEAST_BITS = 4;

/** Before 1.18 a chunk's data lay one compound down. */
function levelOf(chunk: Compound): Compound {
  const level = isCompound(chunk.Level) ? chunk.Level : chunk;
  if ('Blocks' in level)
    throw new InputError('this is a McRegion file, from before 1.2. Open the world in a later version, and save it.');
  if ('xPos' in level || 'sections' in level) return level;
  throw new InputError(
    "this region holds entities or points of interest, and no blocks. Use the one in the world's region folder.",
  );
}

/** In chunks. */
export function positionOf(chunk: Compound): { x: number; z: number } {
  const { xPos, zPos } = levelOf(chunk);
  return { x: asInteger(xPos, 'xPos'), z: asInteger(zPos, 'zPos') };
}

export class ChunkReader {
  private readonly numbered: ReturnType<typeof numberedBlocks>;

  constructor(private readonly builder: MapBuilder) {
    this.numbered = numberedBlocks(builder);
  }

  /** The sections that may hold more than air. `y` counts sections. */
  *sectionsOf(chunk: Compound, wantsY: (y: number) => boolean): Generator<{ y: number; blocks: Uint16Array }> {
    const level = levelOf(chunk);
    for (const tag of asList(level.sections ?? level.Sections ?? [], 'sections')) {
      const section = asCompound(tag, 'sections');
      // Sections that hold only light have no blocks at all.
      if (!['Blocks', 'Palette', 'BlockStates', 'block_states'].some((key) => key in section)) continue;
      const y = asInteger(section.Y, 'Y');
      if (y < -128 || y > 127) throw damaged(`it has a section at height ${y}`);
      if (!wantsY(y)) continue;
      const blocks =
        'Blocks' in section
          ? this.numberedSection(section)
          : this.palettedSection(section, numberOf(chunk.DataVersion));
      if (blocks) yield { y, blocks };
    }
  }

  private numberedSection({ Blocks, Data, Add }: Compound): Uint16Array {
    const [ids, data] = [asBytes(Blocks, 'Blocks'), asBytes(Data, 'Data')];
    const high = Add === undefined ? new Uint8Array(data.length) : asBytes(Add, 'Add');
    if (ids.length !== SECTION_CELLS || 2 * data.length !== SECTION_CELLS || high.length !== data.length) {
      throw damaged('a section has the wrong number of blocks');
    }
    return new Uint16Array(ids).map((id, cell) =>
      this.numbered((nibbleAt(high, cell) << 8) | id, nibbleAt(data, cell)),
    );
  }

  private palettedSection(section: Compound, dataVersion: number | undefined): Uint16Array | undefined {
    const { palette: entries = section.Palette, data = section.BlockStates } = asCompound(
      section.block_states ?? {},
      'block_states',
    );
    const palette = indicesOf(this.builder, asList(entries, 'palette').map(blockFromTag), dataVersion);
    if (palette.length === 1)
      return palette[0] === SAID_AIR ? undefined : new Uint16Array(SECTION_CELLS).fill(palette[0]);
    const straddles = (dataVersion ?? PADDING_DATA_VERSION) < PADDING_DATA_VERSION;
    return unpackIndices(asBytes(data, 'block data'), SECTION_CELLS, palette, { leastBits: LEAST_BITS, straddles });
  }
}
