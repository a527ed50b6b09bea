// What every reader writes into: a sparse grid and one palette of today's block names.

import { AIR } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { MAX_BLOCK_KINDS, MAX_MAP_BLOCKS, MAX_MAP_SIDE_BLOCKS } from '../../core/limits.js';
import { type BlockBox, boxAt, perAxis, sizeOf, type Vector, ZERO } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { type BlockMap, FIRST_BLOCK, SAID_AIR, UNSAID } from '../../engine/voxels/block-map.js';
import { type BlockName, formatBlockName } from '../../engine/voxels/block-name.js';
import { spoiltShapeProperty, withKnownProperties } from '../../engine/voxels/catalogue.js';
import { type DenseBlocks, emptyGrid, KEEP, NO_GROUND_Y, VoxelGrid } from '../../engine/voxels/grid.js';
import { AIR_KINDS, VOID_KIND } from '../../engine/voxels/materials.js';
import { tooManyBlockStates } from '../../engine/voxels/palette.js';
import { modernised } from '../../engine/voxels/spelling.js';
import { damaged } from './faults.js';

const MAX_WARNINGS = 10;

/** Refuses a size that no real map has, and gives its volume. */
export function checkedVolume(size: Vector, mostBlocks = MAX_MAP_BLOCKS): number {
  if (size.some((side) => !(side >= 1))) throw damaged(`its size is ${size.join(' x ')}`);
  const volume = size[0] * size[1] * size[2];
  if (volume <= mostBlocks && Math.max(...size) <= MAX_MAP_SIDE_BLOCKS) return volume;
  const limit =
    volume > mostBlocks ? `${grouped(mostBlocks)} blocks` : `${grouped(MAX_MAP_SIDE_BLOCKS)} blocks on a side`;
  throw new InputError(`the map is ${size.join(' x ')}, over the limit of ${limit}. Use a smaller part of it.`);
}

function translation(keeps: readonly number[]): Int32Array {
  return new Int32Array(MAX_BLOCK_KINDS).map((_, index) => (keeps.includes(index) ? KEEP : index));
}

export class MapBuilder {
  readonly grid = new VoxelGrid(emptyGrid(NO_GROUND_Y, AIR));
  readonly palette: BlockName[] = [VOID_KIND, 'air'].map((kind) => ({ kind, properties: {} }));
  /** Whether any block is from before 1.13, and so lacks what its neighbours decide. */
  hasOldBlocks = false;
  private readonly indices = new Map<string, number>();
  private readonly warnings = new Set<string>();
  private readonly airBoxes: BlockBox[] = [];
  private readonly withAir = translation([UNSAID]);
  private readonly withoutAir = translation([UNSAID, SAID_AIR]);

  /** Gives the palette index of a block that is named as in any version since 1.13. */
  indexOf(given: BlockName): number {
    if (given.kind === VOID_KIND) return UNSAID;
    if (AIR_KINDS.has(given.kind)) return SAID_AIR;
    const modern = modernised(given);
    const block = withKnownProperties(modern);
    const name = formatBlockName(block);
    const spoilt = spoiltShapeProperty(modern);
    if (spoilt) this.warn(`${block.kind} cannot have ${spoilt}, so those blocks have its default shape.`);
    if (!this.indices.has(name)) {
      if (this.palette.length === MAX_BLOCK_KINDS) throw tooManyBlockStates();
      this.indices.set(name, this.palette.push(block) - 1);
    }
    return this.indices.get(name) as number;
  }

  /** Only the first few distinct warnings are kept. */
  warn(warning: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.add(warning);
  }

  /** Adds a box of this builder's indices. Its air does not erase what another box put there. */
  add(source: DenseBlocks, at: Vector): void {
    const hasVoids = source.blocks.includes(UNSAID);
    if (!hasVoids) this.addAir(boxAt(at, source.size));
    this.grid.paste(source, at, hasVoids ? this.withAir : this.withoutAir);
  }

  /** Adds only the blocks, and only those `within` a box. */
  addBlocks(source: DenseBlocks, at: Vector, within?: BlockBox): void {
    this.grid.paste(source, at, this.withoutAir, within);
  }

  addAir(box: BlockBox): void {
    this.airBoxes.push(box);
  }

  /** `bounds` is the map's box in the grid, and `offset` where the grid's 0 lies in the world, if the file says. */
  finish(format: string, bounds: BlockBox, offset?: Vector): BlockMap {
    const counts = new Float64Array(this.palette.length);
    for (const { blocks } of this.grid.data.sections.values()) {
      for (let cell = 0; cell < blocks.length; cell++) if (blocks[cell] >= FIRST_BLOCK) counts[blocks[cell]]++;
    }
    const { grid, palette, airBoxes } = this;
    const corner = offset ? perAxis((axis) => offset[axis] + bounds.low[axis]) : ZERO;
    return {
      format,
      size: sizeOf(bounds),
      corner,
      warnings: [...this.warnings],
      palette,
      counts: [...counts],
      grid,
      gridCorner: bounds.low,
      airBoxes,
    };
  }
}
