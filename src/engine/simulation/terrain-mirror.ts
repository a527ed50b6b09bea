// Keeps the kernel's copy of the terrain equal to the grid, and copies a section only when the kernel asks for it.

import {
  AIR,
  DIRECTORY_ENTRY_BYTES,
  MaterialWord,
  NOT_FETCHED,
  SECTION_BLOCKS_OFFSET,
  SECTION_BYTES,
  SECTION_CELLS,
  SECTION_SHIFT,
} from '../../../assembly/abi/terrain.js';
import { WHOLE } from '../../../assembly/abi/units.js';
import { WORD_BYTES } from '../../core/arrays.js';
import { perAxis, ZERO } from '../../core/vector.js';
import { BOX_WORDS, putBox } from '../kernel/boxes.js';
import type { Region } from '../kernel/heap.js';
import type { Kernel } from '../kernel/kernel.js';
import { overhangOf } from '../voxels/materials.js';
import { keyOf, type Section, sectionOfKey } from '../voxels/section.js';
import { traitsOf } from '../voxels/traits.js';
import type { Scene } from './scene.js';

/** 2^13 pages of the cache of free space are 100 MB, of which only those that entities visit become real memory. */
const MAX_CACHE_BITS = 13;
/** A few sections that lie far apart need no more pages than entities visit around them. */
const PAGES_PER_SECTION = 8;
const LEAST_CACHE_BITS = 6;

const PLAIN_WORDS = [
  [MaterialWord.Slipperiness, 'slipperiness'],
  [MaterialWord.Damping, 'damping'],
  [MaterialWord.Fluid, 'fluid'],
  [MaterialWord.FluidLevel, 'fluidLevel'],
  [MaterialWord.LivingBounce, 'livingBounce'],
  [MaterialWord.OtherBounce, 'otherBounce'],
  [MaterialWord.SpeedFactor, 'speedFactor'],
  [MaterialWord.Effect, 'effect'],
  [MaterialWord.Facts, 'facts'],
  [MaterialWord.UnmodelledKinds, 'unmodelledKinds'],
] as const;

/** The least n with 2^n >= count. */
function bitsFor(count: number): number {
  return 32 - Math.clz32(count - 1);
}

/** The kernel's memory as far as its terrain reaches, and the addresses of that terrain's parts. */
export interface TerrainImage
  extends Readonly<Record<'directory' | 'buried' | 'surface' | 'sky' | 'materials' | 'overhang', number>> {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly directoryBits: number;
}

interface SectionRecord extends Region {
  /** The section's count of writes when it was copied. */
  readonly writes: number | undefined;
}

export class TerrainMirror {
  private readonly records = new Map<Section, SectionRecord>();
  /** What the kernel's directory shows at each key. */
  private readonly shown = new Map<number, Section>();
  private directory: Region | undefined;
  private palette: Region | undefined;
  private paletteLength = 0;
  private materialsAddress = 0;
  private cacheBits = '';
  private mostCacheBits = LEAST_CACHE_BITS;

  constructor(
    private readonly kernel: Kernel,
    private readonly scene: Scene,
    private readonly maxCacheBits = MAX_CACHE_BITS,
  ) {
    const { groundY, buried, surface, sky, sections } = scene.grid.data;
    this.copyPalette();
    kernel.onFetch = (x, y, z) => this.upload(this.shown.get(keyOf(x, y, z)) as Section);
    const unstored = [this.upload(buried), this.upload(surface), this.upload(sky)] as const;
    for (const address of unstored) kernel.exports.indexSection(address);
    kernel.exports.useGround(groundY, ...unstored);
    scene.grid.takeChangedKeys();
    this.copy([...sections.keys()]);
  }

  /** Gives back its memory. The kernel must have another terrain before it is next called. */
  dispose(): void {
    const regions = [...this.records.values(), this.directory, this.palette];
    // In order of address, each joins the hole before it.
    for (const region of regions.sort((a, b) => (a?.address ?? 0) - (b?.address ?? 0))) this.kernel.heap.free(region);
  }

  /** Valid until the kernel's memory next grows. */
  image(): TerrainImage {
    for (const key of this.shown.keys()) this.kernel.exports.fetch(...sectionOfKey(key));
    const [directory, palette] = [this.directory as Region, this.palette as Region];
    const end = [...this.records.values(), directory, palette].reduce(
      (most, { address, bytes }) => Math.max(most, address + bytes),
      0,
    );
    const { buried, surface, sky } = this.scene.grid.data;
    const addressOf = (section: Section) => (this.records.get(section) as Region).address;
    return {
      bytes: new Uint8Array(this.kernel.buffer, 0, end),
      directory: directory.address,
      directoryBits: bitsFor(directory.bytes / DIRECTORY_ENTRY_BYTES),
      buried: addressOf(buried),
      surface: addressOf(surface),
      sky: addressOf(sky),
      materials: this.materialsAddress,
      overhang: palette.address,
    };
  }

  copyChanges(): void {
    this.copy([...this.scene.grid.takeChangedKeys()]);
  }

  private copy(keys: readonly number[]): void {
    this.copyPalette();
    this.copySections(keys);
    this.fitCache();
  }

  private upload(section: Section): number {
    const known = this.records.get(section);
    if (known) return known.address;
    const record = { ...this.kernel.heap.allocate(SECTION_BYTES), writes: section.writes };
    this.records.set(section, record);
    new Uint16Array(this.kernel.buffer, record.address + SECTION_BLOCKS_OFFSET, SECTION_CELLS).set(section.blocks);
    return record.address;
  }

  private copySections(keys: readonly number[]): void {
    const { exports, heap } = this.kernel;
    const { sections } = this.scene.grid.data;
    let entryCount = this.shown.size;
    for (const key of keys) {
      const replaced = this.shown.get(key);
      if (!replaced) entryCount++;
      // A section is written only while one key shows it, so no unchanged key leads to a record that is out of date.
      if (!replaced || (replaced.uses > 0 && replaced.writes === this.records.get(replaced)?.writes)) continue;
      heap.free(this.records.get(replaced));
      this.records.delete(replaced);
    }
    if ((this.directory?.bytes ?? 0) <= 4 * entryCount * DIRECTORY_ENTRY_BYTES) this.renewDirectory(entryCount);
    for (const key of keys) {
      const section = sections.get(key);
      if (section) {
        exports.putSection(...sectionOfKey(key), NOT_FETCHED);
        this.shown.set(key, section);
      } else if (this.shown.delete(key)) {
        exports.putSection(...sectionOfKey(key), 0);
      }
    }
  }

  private renewDirectory(entryCount: number): void {
    const { exports, heap } = this.kernel;
    const bits = bitsFor(5 * entryCount + 16);
    heap.free(this.directory);
    this.directory = heap.allocate(DIRECTORY_ENTRY_BYTES << bits);
    exports.useDirectory(this.directory.address, bits);
    for (const [key, section] of this.shown)
      exports.putSection(...sectionOfKey(key), this.records.get(section)?.address ?? NOT_FETCHED);
  }

  /** The region holds the overhang as one box, then all the shapes' boxes, then the entries. */
  private copyPalette(): void {
    const { kernel } = this;
    const { materials, borderBlock } = this.scene;
    if (this.paletteLength === materials.length) return;
    this.paletteLength = materials.length;
    const entriesWord = BOX_WORDS * materials.reduce((count, { boxes }) => count + boxes.length, 1);
    kernel.heap.free(this.palette);
    this.palette = kernel.heap.allocate((entriesWord + materials.length * MaterialWord.Count) * WORD_BYTES);
    const { address } = this.palette;
    const words = kernel.wordsOf(this.palette);
    putBox(words, 0, overhangOf(materials));
    let boxWord = BOX_WORDS;
    materials.forEach((material, index) => {
      const { restitution, isRestitutionSet, boxes } = material;
      const entry = entriesWord + index * MaterialWord.Count;
      words[entry + MaterialWord.Traits] =
        index === AIR ? 0 : traitsOf(material, materials[AIR], index === borderBlock);
      words[entry + MaterialWord.LeastRestitution] = restitution;
      words[entry + MaterialWord.MostRestitution] = isRestitutionSet ? restitution : WHOLE;
      words[entry + MaterialWord.Boxes] = address + boxWord * WORD_BYTES;
      words[entry + MaterialWord.BoxCount] = boxes.length;
      for (const [word, fact] of PLAIN_WORDS) words[entry + word] = material[fact];
      for (const box of boxes) {
        putBox(words, boxWord, { low: [box[0], box[1], box[2]], high: [box[3], box[4], box[5]] });
        boxWord += BOX_WORDS;
      }
    });
    this.materialsAddress = address + entriesWord * WORD_BYTES;
    kernel.exports.usePalette(this.materialsAddress, address, borderBlock);
  }

  /** Gives each section within the built bounds a cache page of its own, as far as the limit allows. */
  private fitCache(): void {
    const { exports } = this.kernel;
    const { low, high } = this.scene.grid.data.built ?? { low: ZERO, high: ZERO };
    exports.useBuiltBounds(...low, ...high);
    const bits = perAxis((axis) =>
      bitsFor(Math.max(1, ((high[axis] - 1) >> SECTION_SHIFT) - (low[axis] >> SECTION_SHIFT) + 1)),
    );
    const wantedBits = bitsFor(PAGES_PER_SECTION * this.scene.grid.data.sections.size + 1);
    // It shrinks only once it is several times too large, so that its size does not go to and fro.
    const keptBits = Math.min(this.mostCacheBits, wantedBits + 2);
    this.mostCacheBits = Math.max(LEAST_CACHE_BITS, keptBits, Math.min(wantedBits, this.maxCacheBits));
    while (bits[0] + bits[1] + bits[2] > this.mostCacheBits) bits[bits.indexOf(Math.max(...bits))]--;
    if (this.cacheBits === bits.join()) return;
    this.cacheBits = bits.join();
    exports.useCache(...bits);
  }
}
