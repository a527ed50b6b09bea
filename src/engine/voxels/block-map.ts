import { SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { type BlockBox, perAxis, type Vector } from '../../core/vector.js';
import { counted, grouped } from '../../core/words.js';
import type { BlockName } from './block-name.js';
import { assumedFamilyOf } from './catalogue.js';
import { VoxelGrid } from './grid.js';
import { cellOfIndex, sectionOfKey } from './section.js';

/** A map's palette starts with these two: where it says nothing, and where it says air. */
export const UNSAID = 0;
export const SAID_AIR = 1;
export const FIRST_BLOCK = 2;

const MOST_KINDS_NAMED = 10;

/** The blocks of a map file. */
export interface BlockMap {
  readonly format: string;
  readonly size: Vector;
  /** Its lowest corner in the world that it was saved from, for Anvil; otherwise 0. */
  readonly corner: Vector;
  /** What a reader could not take as the file meant it. */
  readonly warnings: readonly string[];
  /** @internal */
  readonly palette: readonly BlockName[];
  /** @internal How many blocks have each index of the palette, from FIRST_BLOCK on. */
  readonly counts: readonly number[];
  /** @internal */
  readonly grid: VoxelGrid;
  /** @internal Where the lowest corner lies in `grid`. */
  readonly gridCorner: Vector;
  /** @internal In `grid`, the boxes that are air wherever it says nothing. Their air then takes no memory. */
  readonly airBoxes: readonly BlockBox[];
}

export function checkIsMap(map: BlockMap): void {
  if (!(map?.grid instanceof VoxelGrid)) throw new InputError('is no map. Use what readMap gives.', { field: ['map'] });
}

interface MapSection {
  readonly at: Vector;
  readonly blocks: Uint16Array;
}

/** The map's stored sections, each with its place from the map's lowest corner. Those at the edges overhang it. */
export function* sectionsOf(map: BlockMap): Generator<MapSection> {
  const { grid, gridCorner } = map;
  for (const [key, { blocks }] of grid.data.sections) {
    yield { at: perAxis((axis) => sectionOfKey(key)[axis] * SECTION_SIDE - gridCorner[axis]), blocks };
  }
}

type BlockVisitor = (x: number, y: number, z: number, index: number) => void;

/** Visits each of a section's blocks but air, with its index in the palette. `corner` is where the map's lowest is to lie. */
export function forEachBlockOf({ at, blocks }: MapSection, corner: Vector, visit: BlockVisitor): void {
  const [x, y, z] = perAxis((axis) => corner[axis] + at[axis]);
  for (let cell = 0; cell < blocks.length; cell++) {
    if (blocks[cell] < FIRST_BLOCK) continue;
    const [across, up, along] = cellOfIndex(cell);
    visit(x + across, y + up, z + along, blocks[cell]);
  }
}

function commonestFirst(totals: ReadonlyMap<string, number>): [string, number][] {
  return [...totals].sort(
    ([name, count], [otherName, otherCount]) => otherCount - count || (name < otherName ? -1 : 1),
  );
}

/** The number of blocks of each kind that passes `test`, commonest first. */
export function countsByKind(map: BlockMap, test: (block: BlockName) => boolean): [string, number][] {
  const { palette, counts } = map;
  const totals = new Map<string, number>();
  for (const [index, block] of palette.entries()) {
    if (counts[index] > 0 && test(block)) totals.set(block.kind, (totals.get(block.kind) ?? 0) + counts[index]);
  }
  return commonestFirst(totals);
}

function listed(items: readonly string[]): string {
  const more = items.length - MOST_KINDS_NAMED;
  return items.slice(0, MOST_KINDS_NAMED).join(', ') + (more > 0 ? `, and ${counted(more, 'more kind')}` : '');
}

/** Says what was assumed of these unknown blocks, with their counts if they have any. */
export function unknownBlockWarnings(blocks: readonly { block: BlockName; count?: number }[]): string[] {
  const [cubes, shaped] = [new Map<string, number>(), new Map<string, number>()];
  for (const { block, count = 0 } of blocks) {
    const family = assumedFamilyOf(block);
    const [totals, label] = family ? [shaped, `${block.kind} as ${family.name}`] : [cubes, block.kind];
    totals.set(label, (totals.get(label) ?? 0) + count);
  }
  const sentence = (totals: Map<string, number>, start: string, remedy: string) => {
    const items = commonestFirst(totals).map(([label, count]) => (count ? `${label} (${grouped(count)})` : label));
    return items.length === 0 ? [] : [`${start}: ${listed(items)}. "blocks" can give them ${remedy}.`];
  };
  return [
    ...sentence(shaped, 'Unknown blocks are assumed to have the shape of their family', 'other shapes'),
    ...sentence(cubes, 'Unknown blocks are whole cubes', 'shapes'),
  ];
}

/** The map's own warnings, and those about the blocks that nothing `describes`. */
export function warningsOf(map: BlockMap, describes: (block: BlockName) => boolean): string[] {
  const blocks = map.palette.map((block, index) => ({ block, count: map.counts[index] }));
  return [
    ...map.warnings,
    ...unknownBlockWarnings(blocks.filter(({ block, count }) => count > 0 && !describes(block))),
  ];
}
