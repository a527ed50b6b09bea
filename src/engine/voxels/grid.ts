// A sparse grid of palette indices, in blocks from the origin. Only sections that were written are
// stored. Sections that one fill makes alike are one array, copied when it is next written, so a vast
// floor or a solid hill costs a few.

import { AIR, CELL_BIAS, SECTION_CELLS, SECTION_SHIFT, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { MAX_DISTINCT_SECTIONS, MAX_SECTIONS } from '../../core/limits.js';
import { AXES, type BlockBox, boxAt, overlapOf, perAxis, unionOf, type Vector } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { addEdit, type Edit } from './edits.js';
import {
  haveSameBlocks,
  indexOfCell,
  keyOf,
  layered,
  SECTION_SIZE,
  type Section,
  sectionOfKey,
  soleBlockOf,
} from './section.js';

/** Plain data, which can be sent to another thread. */
export interface GridData {
  /** Every block below this y is ground, unless a stored section says otherwise. */
  readonly groundY: number;
  /** What is not stored: the section that holds `groundY`, those below it, and those above. */
  readonly surface: Section;
  readonly buried: Section;
  readonly sky: Section;
  readonly sections: Map<number, Section>;
  /** Holds every block that was ever written. */
  built: BlockBox | undefined;
}

/** A block of palette indices in y, z, x order, to be copied into a grid. */
export interface DenseBlocks {
  readonly size: Vector;
  readonly blocks: Uint16Array;
}

/** In a translation for `paste`: leave what is there. */
export const KEEP = -1;

export const NO_GROUND_Y = -CELL_BIAS;

const AIR_SECTION = layered(AIR, 0, AIR);

export function emptyGrid(groundY: number, groundBlock: number, skyBlock = AIR): GridData {
  return {
    groundY,
    buried: layered(groundBlock, 0, groundBlock),
    surface: layered(groundBlock, groundY, skyBlock),
    sky: skyBlock === AIR ? AIR_SECTION : layered(skyBlock, 0, skyBlock),
    sections: new Map(),
    built: undefined,
  };
}

function tooMuchTerrain(limit: string): InputError {
  return new InputError(`the terrain would pass the limit of ${limit}. Use less of it, and "ground" for a flat floor.`);
}

function isWritable({ uses, isFrozen }: Section): boolean {
  return uses === 1 && !isFrozen;
}

/** `part` is the part of a box that lies in the section. */
type SectionVisitor = (key: number, section: Section, part: BlockBox) => void;

export class VoxelGrid {
  /** Called with the key of each section that changes. */
  onChange: ((key: number) => void) | undefined;
  private changedKeys: Set<number>;
  private readonly edits: Edit[] = [];
  private readonly plainSections = new Map<number, Section>();
  private distinctSections: number;

  constructor(readonly data: GridData) {
    this.changedKeys = new Set(data.sections.keys());
    this.distinctSections = new Set(data.sections.values()).size;
  }

  blockAt([x, y, z]: Vector): number {
    return this.blocksOfSection([x >> SECTION_SHIFT, y >> SECTION_SHIFT, z >> SECTION_SHIFT])[indexOfCell(x, y, z)];
  }

  /** The coordinates count sections. */
  blocksOfSection([x, y, z]: Vector): Readonly<Uint16Array> {
    return this.sectionAt(keyOf(x, y, z), y).blocks;
  }

  fill(box: BlockBox, block: number): void {
    // The same part of the same section gives the same result.
    const results = new Map<Section, Map<number, Section>>();
    this.editSections({ ...box, onlyClears: block === AIR }, (key, section, { low, high }) => {
      const partKey = indexOfCell(...low) * SECTION_CELLS + indexOfCell(high[0] - 1, high[1] - 1, high[2] - 1);
      const isWhole = AXES.every((axis) => high[axis] - low[axis] === SECTION_SIDE);
      const source = isWhole ? AIR_SECTION : section;
      if (block === AIR && section === AIR_SECTION) return;
      const known = results.get(source)?.get(partKey);
      if (known) return this.place(key, known);
      const result = this.writable(key, source);
      for (let y = low[1]; y < high[1]; y++) {
        for (let z = low[2]; z < high[2]; z++) {
          const start = indexOfCell(low[0], y, z);
          result.blocks.fill(block, start, start + high[0] - low[0]);
        }
      }
      if (result !== source) results.set(source, (results.get(source) ?? new Map()).set(partKey, result));
    });
  }

  /** Copies `source` with its low corner at `at`. `translation` turns its indices into this grid's. */
  paste(source: DenseBlocks, at: Vector, translation: Int32Array, within?: BlockBox): void {
    const [width, , length] = source.size;
    const sourceBlocks = source.blocks;
    const box = overlapOf(boxAt(at, source.size), within ?? boxAt(at, source.size));
    if (!box) return;
    this.editSections(box, (key, section, { low, high }) => {
      let { blocks } = section;
      let isCopied = false;
      for (let y = low[1]; y < high[1]; y++) {
        for (let z = low[2]; z < high[2]; z++) {
          let from = ((y - at[1]) * length + z - at[2]) * width + low[0] - at[0];
          for (let to = indexOfCell(low[0], y, z), end = to + high[0] - low[0]; to < end; to++) {
            const block = translation[sourceBlocks[from++]];
            if (block === blocks[to] || block === KEEP) continue;
            if (!isCopied) blocks = this.writable(key, section).blocks;
            isCopied = true;
            blocks[to] = block;
          }
        }
      }
    });
  }

  /** Replaces the section that `box` is, with all of one block or with an array that it then owns. */
  setSection(box: BlockBox, blocks: number | Uint16Array): void {
    const key = keyOf(box.low[0] >> SECTION_SHIFT, box.low[1] >> SECTION_SHIFT, box.low[2] >> SECTION_SHIFT);
    const plain = typeof blocks === 'number' ? this.plainSections.get(blocks) : undefined;
    this.place(
      key,
      plain ?? { blocks: typeof blocks === 'number' ? new Uint16Array(SECTION_CELLS).fill(blocks) : blocks, uses: 0 },
    );
    this.noteEdit({ low: box.low, high: box.high, onlyClears: blocks === AIR });
  }

  /** Makes the section that `box` is what it is where nothing was stored. */
  dropSection(box: BlockBox): void {
    const sectionY = box.low[1] >> SECTION_SHIFT;
    const key = keyOf(box.low[0] >> SECTION_SHIFT, sectionY, box.low[2] >> SECTION_SHIFT);
    if (!this.data.sections.has(key)) return;
    this.place(key, undefined);
    this.noteEdit({ low: box.low, high: box.high, onlyClears: this.unstoredAt(sectionY) === AIR_SECTION });
  }

  /** Sets one block, and notes no edit. For a grid that no simulation uses. */
  poke([x, y, z]: Vector, block: number): void {
    const sectionY = y >> SECTION_SHIFT;
    const key = keyOf(x >> SECTION_SHIFT, sectionY, z >> SECTION_SHIFT);
    const section = this.sectionAt(key, sectionY);
    (isWritable(section) ? section : this.writable(key, section)).blocks[indexOfCell(x, y, z)] = block;
  }

  /** Stops storing those sections of `box` that say nothing new, and shares those that are all of one block. */
  tidy(box: BlockBox): void {
    // One section may stand at a million keys, and is read only once.
    const soleBlocks = new Map<Section, number | undefined>();
    this.eachSection(box, (key, section, { low }) => {
      const unstored = this.unstoredAt(low[1] >> SECTION_SHIFT);
      if (section === unstored) return;
      if (!soleBlocks.has(section))
        soleBlocks.set(
          section,
          this.plainSections.get(section.blocks[0]) === section ? section.blocks[0] : soleBlockOf(section),
        );
      const block = soleBlocks.get(section);
      const isUsual =
        unstored === this.data.surface ? haveSameBlocks(section.blocks, unstored.blocks) : block === unstored.blocks[0];
      if (isUsual) return this.place(key, undefined);
      if (block === undefined) return;
      const plain = this.plainSections.get(block) ?? Object.assign(section, { isFrozen: true });
      this.plainSections.set(block, plain);
      if (plain !== section) this.place(key, plain);
    });
  }

  /** Shows each section at its key, or none, in place of what is there. Together they must be within the limits. */
  replace(sections: ReadonlyMap<number, Section | undefined>): void {
    for (const key of sections.keys()) this.place(key, undefined);
    for (const [key, section] of sections) {
      const [x, y, z] = sectionOfKey(key);
      this.noteEdit(boxAt([x * SECTION_SIDE, y * SECTION_SIDE, z * SECTION_SIDE], SECTION_SIZE));
      this.place(key, section);
    }
  }

  /** Whether writing in `box` is sure to stay within the limits. */
  hasRoomFor({ low, high }: BlockBox): boolean {
    const most = AXES.reduce<number>((count, axis) => count * (((high[axis] - low[axis]) >> SECTION_SHIFT) + 2), 1);
    return this.data.sections.size + most <= MAX_SECTIONS && this.distinctSections + most <= MAX_DISTINCT_SECTIONS;
  }

  /** The sections written since the last call. */
  takeChangedKeys(): Set<number> {
    const keys = this.changedKeys;
    this.changedKeys = new Set();
    return keys;
  }

  /** A few boxes that cover all that was written since the last call. */
  takeEdits(): Edit[] {
    return this.edits.splice(0);
  }

  get hasChanges(): boolean {
    return this.changedKeys.size > 0 || this.edits.length > 0;
  }

  /** What a section at this height holds unless it is stored. */
  unstoredAt(sectionY: number): Section {
    const { groundY, surface, buried, sky } = this.data;
    const surfaceY = groundY >> SECTION_SHIFT;
    return sectionY > surfaceY ? sky : sectionY === surfaceY ? surface : buried;
  }

  private sectionAt(key: number, sectionY: number): Section {
    return this.data.sections.get(key) ?? this.unstoredAt(sectionY);
  }

  private noteEdit(box: Edit): void {
    this.data.built = unionOf(this.data.built, box);
    addEdit(this.edits, box);
  }

  private editSections(edit: Edit, visit: SectionVisitor): void {
    this.eachSection(edit, visit, () => this.noteEdit(edit));
  }

  /** Visits each section that `box` reaches. Unless those are too many, it calls `begin` first. */
  private eachSection(box: BlockBox, visit: SectionVisitor, begin?: () => void): void {
    const first = perAxis((axis) => box.low[axis] >> SECTION_SHIFT);
    const last = perAxis((axis) => (box.high[axis] - 1) >> SECTION_SHIFT);
    if (AXES.reduce<number>((count, axis) => count * (last[axis] - first[axis] + 1), 1) > MAX_SECTIONS) {
      throw tooMuchTerrain(`${grouped(MAX_SECTIONS)} sections of 16 x 16 x 16 blocks`);
    }
    begin?.();
    for (let y = first[1]; y <= last[1]; y++) {
      for (let z = first[2]; z <= last[2]; z++) {
        for (let x = first[0]; x <= last[0]; x++) {
          const start = [x << SECTION_SHIFT, y << SECTION_SHIFT, z << SECTION_SHIFT];
          const low = perAxis((axis) => Math.max(box.low[axis], start[axis]));
          const high = perAxis((axis) => Math.min(box.high[axis], start[axis] + SECTION_SIDE));
          visit(keyOf(x, y, z), this.sectionAt(keyOf(x, y, z), y), { low, high });
        }
      }
    }
  }

  /** The section at `key`, holding what `source` holds, and safe to write. */
  private writable(key: number, source: Section): Section {
    const section: Section = isWritable(source) ? source : { blocks: source.blocks.slice(), uses: 0 };
    section.writes = (section.writes ?? 0) + 1;
    this.place(key, section);
    return section;
  }

  private place(key: number, section: Section | undefined): void {
    const { sections } = this.data;
    const replaced = sections.get(key);
    if (section) {
      if (!replaced && sections.size === MAX_SECTIONS) throw tooMuchTerrain(`${grouped(MAX_SECTIONS)} sections`);
      if (section.uses === 0 && this.distinctSections === MAX_DISTINCT_SECTIONS && replaced?.uses !== 1) {
        throw tooMuchTerrain(`${grouped(MAX_DISTINCT_SECTIONS)} sections that differ from each other`);
      }
      if (section.uses++ === 0) this.distinctSections++;
      sections.set(key, section);
    } else if (!sections.delete(key)) {
      return;
    }
    if (replaced && --replaced.uses === 0) {
      this.distinctSections--;
      if (this.plainSections.get(replaced.blocks[0]) === replaced) this.plainSections.delete(replaced.blocks[0]);
    }
    this.changedKeys.add(key);
    this.onChange?.(key);
  }
}
