// A terrain's sections as bytes. They depend on its blocks alone, and not on the edits that led to them.

import { SECTION_CELLS, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { crc32 } from '../../core/bytes.js';
import { MAX_BLOCK_KINDS, MAX_DISTINCT_SECTIONS, MAX_SECTIONS } from '../../core/limits.js';
import { checked, listOf } from '../../core/schema.js';
import { ZERO } from '../../core/vector.js';
import { blockFromText } from '../voxels/block-name.js';
import { withKnownProperties } from '../voxels/catalogue.js';
import { blockNameSchema } from '../voxels/options.js';
import { haveSameBlocks, keyOf, type Section, sectionOfKey } from '../voxels/section.js';
import { modernised } from '../voxels/spelling.js';
import { isInRange, type Terrain, type TerrainData } from '../voxels/terrain.js';
import { damaged, type Reader, sensible, type Writer } from './bytes.js';

const PLACE_WORDS = 4;

/** Pairs of a length and a block. Where those would be no shorter, the blocks as they are. */
function packed(blocks: Uint16Array, numberOf: (block: number) => number): Uint16Array {
  const runs: number[] = [];
  for (let start = 0, end = 0; start < SECTION_CELLS; start = end) {
    while (blocks[end] === blocks[start]) end++;
    runs.push(end - start, numberOf(blocks[start]));
  }
  return runs.length < SECTION_CELLS ? Uint16Array.from(runs) : blocks.map(numberOf);
}

function unpacked(words: Uint16Array, translation: readonly number[]): Uint16Array {
  const blockOf = (number: number) => {
    if (number >= translation.length) throw damaged(`it names no block ${number}`);
    return translation[number];
  };
  if (words.length === SECTION_CELLS) return words.map(blockOf);
  const blocks = new Uint16Array(SECTION_CELLS);
  let end = 0;
  for (let at = 0; at + 1 < words.length; end += words[at], at += 2)
    blocks.fill(blockOf(words[at + 1]), end, end + words[at]);
  if (end !== SECTION_CELLS) throw damaged(`a section has ${end} blocks`);
  return blocks;
}

/** Numbers different contents as they first appear. */
class Contents {
  readonly list: Uint16Array[] = [];
  private readonly byChecksum = new Map<number, number[]>();

  numberOf(words: Uint16Array): number {
    const checksum = crc32(words);
    const alike = this.byChecksum.get(checksum) ?? [];
    this.byChecksum.set(checksum, alike);
    const known = alike.find((number) => haveSameBlocks(this.list[number], words));
    if (known !== undefined) return known;
    alike.push(this.list.length);
    return this.list.push(words) - 1;
  }
}

export interface SavedTerrain extends Pick<Terrain, 'options' | 'grid'> {
  readonly palette: Pick<TerrainData, 'materials'>;
}

export function writeSections(writer: Writer, { grid, palette }: SavedTerrain): void {
  const names: string[] = [];
  const blockNumbers: number[] = [];
  const numberOf = (block: number) => {
    blockNumbers[block] ??= names.push(palette.materials[block].name) - 1;
    return blockNumbers[block];
  };
  const contents = new Contents();
  const contentNumbers = new Map<Section, number>();
  const places: number[] = [];
  for (const key of Float64Array.from(grid.data.sections.keys()).sort()) {
    const [section, place] = [grid.data.sections.get(key) as Section, sectionOfKey(key)];
    if (haveSameBlocks(section.blocks, grid.unstoredAt(place[1]).blocks)) continue;
    const number = contentNumbers.get(section) ?? contents.numberOf(packed(section.blocks, numberOf));
    contentNumbers.set(section, number);
    places.push(...place, number);
  }
  writer.json(names);
  writer.integer(contents.list.length);
  for (const words of contents.list) {
    writer.integer(words.length);
    writer.array(words);
  }
  writer.integer(places.length / PLACE_WORDS);
  writer.array(Int32Array.from(places));
}

/** Into a terrain that has none yet. */
export function readSections(reader: Reader, { grid, palette }: Terrain): void {
  const names = reader.json();
  const translation = sensible(() =>
    checked(listOf(blockNameSchema), names, 'blocks')
      .slice(0, MAX_BLOCK_KINDS)
      .map((name) => palette.indexOf(withKnownProperties(modernised(blockFromText(name))))),
  );
  const contents = Array.from(
    { length: reader.integer('the number of different sections', 0, MAX_DISTINCT_SECTIONS) },
    () => {
      const words = new Uint16Array(reader.take(2 * reader.integer('the length of a section', 2, SECTION_CELLS)));
      return { blocks: unpacked(words, translation), uses: 0 };
    },
  );
  const places = new Int32Array(
    reader.take(4 * PLACE_WORDS * reader.integer('the number of sections', 0, MAX_SECTIONS)),
  );
  const sections = new Map<number, Section>();
  for (let at = 0; at < places.length; at += PLACE_WORDS) {
    const [x, y, z, number] = places.subarray(at, at + PLACE_WORDS);
    if (!isInRange([x * SECTION_SIDE, y * SECTION_SIDE, z * SECTION_SIDE], ZERO) || !contents[number])
      throw damaged(`the section at [${x}, ${y}, ${z}] cannot be`);
    sections.set(keyOf(x, y, z), contents[number]);
  }
  grid.replace(sections);
}
