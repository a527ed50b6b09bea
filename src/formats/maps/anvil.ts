// Anvil worlds: one region, or a box cut from a folder of them.

import { SECTION_SHIFT, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { MAX_ORIGIN_BLOCKS } from '../../core/limits.js';
import { type BlockBox, boxAt, difference, sizeOf, unionOf, type Vector } from '../../core/vector.js';
import { counted } from '../../core/words.js';
import { type BlockMap, FIRST_BLOCK } from '../../engine/voxels/block-map.js';
import { SECTION_SIZE } from '../../engine/voxels/section.js';
import { ChunkReader, positionOf } from './anvil-chunk.js';
import { connectBlocks } from './connect.js';
import { damaged } from './faults.js';
import { checkedVolume, MapBuilder } from './map-builder.js';
import { isRegion, REGION_CHUNKS, REGION_SLOTS, RegionFile } from './region-file.js';

/** Gives the bytes of a file in the region folder, or undefined if there is none by that name. */
export type RegionFolder = (name: string) => Promise<Uint8Array | undefined>;

const LAYER_CELLS = SECTION_SIDE ** 2;
const REGION_SIDE = REGION_CHUNKS * SECTION_SIDE;

/** The sections of every version lie within this many blocks of y = 0. */
const HEIGHT_REACH = 2048;

/** Divides an axis into runs of `side` blocks, and returns the first and the last that a box reaches. */
function spanOf({ low, high }: BlockBox, axis: number, side: number): [number, number] {
  return [Math.floor(low[axis] / side), Math.floor((high[axis] - 1) / side)];
}

function chunksAlong(box: BlockBox, axis: number): number {
  const [first, last] = spanOf(box, axis, SECTION_SIDE);
  return last - first + 1;
}

function reaches(box: BlockBox | undefined, axis: number, section: number): boolean {
  const [first, last] = box ? spanOf(box, axis, SECTION_SIDE) : [section, section];
  return section >= first && section <= last;
}

/** The coordinates in this many chunks decide where a lone region lies. */
const PLACE_SAMPLE_CHUNKS = 9;

class AnvilReader {
  private readonly builder = new MapBuilder();
  private readonly chunks = new ChunkReader(this.builder);
  private chunkCount = 0;
  private unfinishedCount = 0;
  private misplacedCount = 0;
  /** These bound the chunks that were read and the layers that hold blocks, in the world's coordinates. */
  private footprint: BlockBox | undefined;
  private layers = { low: Infinity, high: -Infinity };

  /** The grid counts from `offset` in the world, since its own range is smaller. */
  constructor(
    private readonly offset: Vector,
    private readonly box: BlockBox | undefined,
    private readonly folder: RegionFolder | undefined,
  ) {
    if (box) checkedVolume(sizeOf(box));
    if (box && (box.low[1] < -HEIGHT_REACH || box.high[1] > HEIGHT_REACH)) {
      throw new InputError(`a world has no blocks beyond y = ±${HEIGHT_REACH}. Bring from and to within that.`);
    }
  }

  async addRegion(region: RegionFile, regionX: number, regionZ: number, isNamed: boolean): Promise<void> {
    for (let slot = 0; slot < REGION_SLOTS; slot++) {
      const x = regionX * REGION_CHUNKS + (slot % REGION_CHUNKS);
      const z = regionZ * REGION_CHUNKS + Math.floor(slot / REGION_CHUNKS);
      if (!region.has(slot) || !reaches(this.box, 0, x) || !reaches(this.box, 2, z)) continue;
      const chunk = await region.read(slot, () => externalChunk(this.folder, x, z));
      if (this.chunks.lacksTerrain(chunk)) {
        this.unfinishedCount++;
        continue;
      }
      const said = positionOf(chunk);
      // In a folder the name places a region, as in the game, so a region that was moved by renaming it is fine.
      const period = isNamed ? REGION_CHUNKS : Infinity;
      if ((said.x - x) % period !== 0 || (said.z - z) % period !== 0) this.misplacedCount++;
      for (const { y, blocks } of this.chunks.sectionsOf(chunk, (each) => reaches(this.box, 1, each))) {
        this.addSection([x << SECTION_SHIFT, y << SECTION_SHIFT, z << SECTION_SHIFT], blocks);
      }
      this.footprint = unionOf(this.footprint, boxAt([x * SECTION_SIDE, 0, z * SECTION_SIDE], SECTION_SIZE));
      this.chunkCount++;
    }
  }

  finish(): BlockMap {
    const { builder, box, footprint, layers, offset } = this;
    if (box && !footprint) throw new InputError('no saved chunk lies between from and to. Check their coordinates.');
    if (!footprint || (!box && layers.low > layers.high))
      throw new InputError('this region holds no blocks. Use another.');
    const missing = box ? chunksAlong(box, 0) * chunksAlong(box, 2) - this.chunkCount : this.unfinishedCount;
    if (missing > 0) {
      const chunks = `${counted(missing, 'chunk')} that the world has not saved`;
      builder.warn(
        box ? `The box reaches ${chunks}, read as air.` : `The region has ${chunks} with terrain, read as air.`,
      );
    }
    if (this.misplacedCount > 0) {
      const chunks = counted(this.misplacedCount, 'chunk');
      builder.warn(`The coordinates in ${chunks} differ from the place in the region, which counts, as in the game.`);
    }
    if (builder.hasOldBlocks) connectBlocks(builder);
    const bounds = this.inGrid(
      box ?? {
        low: [footprint.low[0], layers.low, footprint.low[2]],
        high: [footprint.high[0], layers.high, footprint.high[2]],
      },
    );
    builder.addAir(bounds);
    return builder.finish('Anvil', bounds, offset);
  }

  private inGrid(box: BlockBox): BlockBox {
    return boxAt(difference(box.low, this.offset), sizeOf(box));
  }

  private addSection(at: Vector, blocks: Uint16Array): void {
    const isBlock = (index: number) => index >= FIRST_BLOCK;
    const first = blocks.findIndex(isBlock);
    if (first < 0) return;
    const layerOf = (cell: number) => at[1] + Math.floor(cell / LAYER_CELLS);
    this.layers = {
      low: Math.min(this.layers.low, layerOf(first)),
      high: Math.max(this.layers.high, layerOf(blocks.findLastIndex(isBlock)) + 1),
    };
    const within = this.box && this.inGrid(this.box);
    this.builder.addBlocks({ size: SECTION_SIZE, blocks }, difference(at, this.offset), within);
  }
}

async function externalChunk(folder: RegionFolder | undefined, x: number, z: number): Promise<Uint8Array> {
  const bytes = await folder?.(`c.${x}.${z}.mcc`);
  if (bytes) return bytes;
  throw new InputError(
    `an oversized chunk is kept in c.${x}.${z}.mcc, which is missing. Put it beside the region file.`,
  );
}

/** A lone region lies where its name says if its chunks allow that, and otherwise where most of them say. */
async function placeOf(region: RegionFile, name = ''): Promise<{ x: number; z: number }> {
  const slots = Array.from({ length: REGION_SLOTS }, (_, slot) => slot).filter((slot) => region.has(slot));
  if (slots.length === 0)
    throw new InputError('this file is blank where a region has its table, so it holds no chunks. Use another.');
  const claims: { x: number; z: number }[] = [];
  for (const slot of slots.filter((each) => !region.isExternal(each)).slice(0, PLACE_SAMPLE_CHUNKS)) {
    const said = positionOf(await region.read(slot, () => externalChunk(undefined, 0, 0)));
    const x = (said.x - (slot % REGION_CHUNKS)) / REGION_CHUNKS;
    const z = (said.z - Math.floor(slot / REGION_CHUNKS)) / REGION_CHUNKS;
    const isInWorld = Math.max(Math.abs(x), Math.abs(z)) * REGION_SIDE <= MAX_ORIGIN_BLOCKS + REGION_SIDE;
    if (Number.isInteger(x) && Number.isInteger(z) && isInWorld) claims.push({ x, z });
  }
  const votesFor = (place: { x: number; z: number }) =>
    claims.filter(({ x, z }) => x === place.x && z === place.z).length;
  const match = /r\.(-?\d{1,5})\.(-?\d{1,5})\.mca$/.exec(name);
  const named = { x: Number(match?.[1] ?? 0), z: Number(match?.[2] ?? 0) };
  if (claims.length === 0 || (match && votesFor(named) > 0)) return named;
  return claims.toSorted((a, b) => votesFor(b) - votesFor(a))[0];
}

function offsetFor({ low }: BlockBox): Vector {
  return [low[0] & -SECTION_SIDE, 0, low[2] & -SECTION_SIDE];
}

export async function readRegion(
  bytes: Uint8Array,
  box?: BlockBox,
  folder?: RegionFolder,
  name?: string,
): Promise<BlockMap> {
  const { x, z } = await placeOf(new RegionFile(bytes), name);
  const reader = new AnvilReader(box ? offsetFor(box) : [x * REGION_SIDE, 0, z * REGION_SIDE], box, folder);
  await reader.addRegion(new RegionFile(bytes), x, z, false);
  return reader.finish();
}

export async function readRegions(folder: RegionFolder, box: BlockBox | undefined): Promise<BlockMap> {
  if (!box) throw new InputError('a world needs from and to, the corners of the box to cut from it. Add them.');
  const reader = new AnvilReader(offsetFor(box), box, folder);
  const [[firstX, lastX], [firstZ, lastZ]] = [spanOf(box, 0, REGION_SIDE), spanOf(box, 2, REGION_SIDE)];
  for (let z = firstZ; z <= lastZ; z++) {
    for (let x = firstX; x <= lastX; x++) {
      const name = `r.${x}.${z}.mca`;
      const bytes = await folder(name);
      // The game leaves empty files for regions that it has only looked at.
      if (!bytes?.length) continue;
      try {
        if (!isRegion(bytes)) throw damaged('it has no table of chunks');
        await reader.addRegion(new RegionFile(bytes), x, z, true);
      } catch (error) {
        throw error instanceof InputError ? new InputError(`${name}: ${error.problem}`) : error;
      }
    }
  }
  return reader.finish();
}
