// Keeps the kernel's copy of the terrain equal to the grid, a changed section at a time.
import {
  CACHE_PAGE_BYTES,
  DIRECTORY_ENTRY_BYTES,
  MaterialWord,
  SECTION_BLOCKS_OFFSET,
  SECTION_BYTES,
  SECTION_CELLS,
  SECTION_SHIFT,
  SHAPE_BOX_BYTES,
} from '../../assembly/contract/terrain.js';
import { UNITS_PER_BLOCK } from '../../assembly/contract/units.js';
import { AXES, perAxis, ZERO } from '../core/vector.js';
import type { Region } from '../kernel/heap.js';
import type { Kernel } from '../kernel/kernel.js';
import { type Section, sectionOfKey, type VoxelGrid } from '../voxels/grid.js';
import type { Material } from '../voxels/materials.js';

const WORD_BYTES = Int32Array.BYTES_PER_ELEMENT;
const BOX_WORDS = SHAPE_BOX_BYTES / WORD_BYTES;

/** 2^13 pages are 64 MiB, of which only those that entities visit become real memory. */
const MAX_CACHE_BITS = 13;

/** The least n with 2^n >= count. */
function bitsFor(count: number): number {
  return 32 - Math.clz32(count - 1);
}

export class TerrainMirror {
  private readonly records = new Map<Section, Region>();
  /** What the kernel's directory shows at each key. */
  private readonly shown = new Map<number, Section>();
  private directory: Region | undefined;
  private palette: Region | undefined;
  private paletteLength = 0;
  private cache: Region | undefined;
  private cacheBits = '';

  constructor(
    private readonly kernel: Kernel,
    private readonly grid: VoxelGrid,
    private readonly materials: readonly Material[],
  ) {
    const { groundY, buried, surface } = grid.data;
    kernel.exports.useGround(groundY, this.upload(buried), this.upload(surface));
    this.copyChanges();
  }

  copyChanges(): void {
    this.copyPalette();
    this.copySections(this.grid.takeChangedKeys());
    this.fitCache();
  }

  private upload(section: Section): number {
    const record = this.records.get(section) ?? this.kernel.heap.allocate(SECTION_BYTES);
    this.records.set(section, record);
    new Uint16Array(this.kernel.buffer, record.address + SECTION_BLOCKS_OFFSET, SECTION_CELLS).set(section.blocks);
    this.kernel.exports.indexSection(record.address);
    return record.address;
  }

  private copySections(keys: ReadonlySet<number>): void {
    const { exports, heap } = this.kernel;
    const { sections } = this.grid.data;
    const bits = bitsFor(4 * sections.size + 16);
    const isOutgrown = (this.directory?.bytes ?? 0) < DIRECTORY_ENTRY_BYTES << bits;
    if (isOutgrown) {
      heap.free(this.directory);
      this.directory = heap.allocate(DIRECTORY_ENTRY_BYTES << bits);
      exports.useDirectory(this.directory.address, bits);
    }
    const uploaded = new Map<Section, number>();
    for (const key of isOutgrown ? sections.keys() : keys) {
      const replaced = this.shown.get(key);
      if (replaced?.uses === 0) {
        heap.free(this.records.get(replaced));
        this.records.delete(replaced);
      }
      const section = sections.get(key) as Section;
      const address = uploaded.get(section) ?? this.upload(section);
      uploaded.set(section, address);
      exports.putSection(...sectionOfKey(key), address);
      this.shown.set(key, section);
    }
  }

  /** The region holds the overhang as one box, then all the shapes' boxes, then the entries. */
  private copyPalette(): void {
    const { materials, kernel } = this;
    if (this.paletteLength === materials.length) return;
    this.paletteLength = materials.length;
    const entriesWord = BOX_WORDS * materials.reduce((count, { boxes }) => count + boxes.length, 1);
    kernel.heap.free(this.palette);
    this.palette = kernel.heap.allocate((entriesWord + materials.length * MaterialWord.Count) * WORD_BYTES);
    const { address } = this.palette;
    const words = kernel.wordsOf(this.palette);
    const high = BOX_WORDS / 2;
    let boxWord = BOX_WORDS;
    materials.forEach(({ restitution, slipperiness, boxes }, index) => {
      const entry = entriesWord + index * MaterialWord.Count;
      words[entry + MaterialWord.Restitution] = restitution;
      words[entry + MaterialWord.Slipperiness] = slipperiness;
      words[entry + MaterialWord.Boxes] = address + boxWord * WORD_BYTES;
      words[entry + MaterialWord.BoxCount] = boxes.length;
      for (const box of boxes) {
        for (const axis of AXES) {
          words[boxWord + axis] = box[axis];
          words[boxWord + high + axis] = box[3 + axis];
          words[axis] = Math.max(words[axis], -box[axis]);
          words[high + axis] = Math.max(words[high + axis], box[3 + axis] - UNITS_PER_BLOCK);
        }
        boxWord += BOX_WORDS;
      }
    });
    const greatestRestitution = materials.reduce((most, { restitution }) => Math.max(most, restitution), 0);
    kernel.exports.usePalette(address + entriesWord * WORD_BYTES, address, greatestRestitution);
  }

  /** Gives each section within the built bounds a cache page of its own, as far as the limit allows. */
  private fitCache(): void {
    const { exports, heap } = this.kernel;
    const { low, high } = this.grid.data.built ?? { low: ZERO, high: ZERO };
    exports.useBuiltBounds(...low, ...high);
    const bits = perAxis((axis) =>
      bitsFor(Math.max(1, ((high[axis] - 1) >> SECTION_SHIFT) - (low[axis] >> SECTION_SHIFT) + 1)),
    );
    while (bits[0] + bits[1] + bits[2] > MAX_CACHE_BITS) bits[bits.indexOf(Math.max(...bits))]--;
    if (this.cacheBits === bits.join()) return;
    this.cacheBits = bits.join();
    heap.free(this.cache);
    this.cache = heap.allocate(CACHE_PAGE_BYTES * 2 ** (bits[0] + bits[1] + bits[2]));
    exports.useCache(this.cache.address, ...bits);
  }
}
