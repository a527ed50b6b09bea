// Runs the rules of neighbour-rules.ts over a map.

import { SECTION_CELLS, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { MAX_NEIGHBOURHOODS } from '../../core/limits.js';
import { perAxis } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { allPropertiesOf } from '../../engine/voxels/catalogue.js';
import { cellOfIndex, indexOfCell, sectionOfKey } from '../../engine/voxels/section.js';
import type { MapBuilder } from './map-builder.js';
import { DIRECTIONS, ruleFor, STEPS } from './neighbour-rules.js';

/** Lists each cell's neighbour in one direction. SECTION_CELLS is subtracted if it lies in the next section. */
function cellsToward(direction: string): Int16Array {
  return Int16Array.from({ length: SECTION_CELLS }, (_, index) => {
    const cell = cellOfIndex(index);
    const next = perAxis((axis) => cell[axis] + STEPS[direction][axis]);
    return indexOfCell(...next) - (next.every((each) => each >= 0 && each < SECTION_SIDE) ? 0 : SECTION_CELLS);
  });
}

/** There is one table for each direction. They are made on first use, since most maps never need them. */
let nextCells: readonly Int16Array[] | undefined;

export function connectBlocks(builder: MapBuilder, { storesWalls = false } = {}): void {
  const { grid, palette } = builder;
  const rules = palette.map(({ kind }) => ruleFor(kind, storesWalls));
  const described = palette.map((block) => ({ kind: block.kind, properties: allPropertiesOf(block) }));
  const answers = new Map<string, number>();
  const answerFor = (index: number, around: readonly number[]): number => {
    const key = String.fromCharCode(index, ...around);
    if (answers.has(key)) return answers.get(key) as number;
    if (answers.size === MAX_NEIGHBOURHOODS) {
      const problem = `fences, panes and stairs have over ${grouped(MAX_NEIGHBOURHOODS)} different surroundings`;
      throw new InputError(`${problem}. Export a smaller part, or as .schem.`);
    }
    const decided = rules[index]?.(described[index], (direction) => described[around[DIRECTIONS.indexOf(direction)]]);
    const answer = builder.indexOf({
      kind: palette[index].kind,
      properties: { ...palette[index].properties, ...decided },
    });
    answers.set(key, answer);
    return answer;
  };
  // Every block sees its neighbours as the file had them, so the changes wait until all are known.
  const connected = [...grid.data.sections].flatMap(([key, { blocks }]) => {
    if (!blocks.some((index) => rules[index])) return [];
    const beside = DIRECTIONS.map((direction) =>
      grid.blocksOfSection(perAxis((axis) => sectionOfKey(key)[axis] + STEPS[direction][axis])),
    );
    nextCells ??= DIRECTIONS.map(cellsToward);
    const tables = nextCells;
    const around = (cell: number) =>
      tables.map((next, side) => (next[cell] < 0 ? beside[side][next[cell] + SECTION_CELLS] : blocks[next[cell]]));
    return [{ blocks, result: blocks.map((index, cell) => (rules[index] ? answerFor(index, around(cell)) : index)) }];
  });
  for (const { blocks, result } of connected) blocks.set(result);
}
