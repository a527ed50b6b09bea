// A section as a host hands it over.

import * as z from 'zod';
import { SECTION_CELLS, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { MAX_COORDINATE_BLOCKS } from '../../core/limits.js';
import { checked, integerIn, listOf, mapping, vectorOf } from '../../core/schema.js';
import { grouped, quoted } from '../../core/words.js';
import { blockNameSchema } from '../voxels/options.js';
import { checkList } from './population.js';

/** 16 x 16 x 16 blocks, laid out as the game stores them. */
export interface SectionData {
  /** Block names. */
  readonly palette: readonly string[];
  /** An index into `palette` for each block, at `256·y + 16·z + x`. Without it, all are the first. */
  readonly blocks?: ArrayLike<number>;
}

const MAX_SECTION = MAX_COORDINATE_BLOCKS / SECTION_SIDE;
export const sectionPositionSchema = vectorOf(integerIn(-MAX_SECTION, MAX_SECTION));

const dataSchema = mapping({
  palette: listOf(blockNameSchema).refine(({ length }) => length > 0, { error: 'Name at least one block.' }),
  blocks: z.custom<ArrayLike<number>>().optional(),
});

export function checkedSection(data: SectionData): [names: readonly string[], blocks: Uint16Array] {
  const { palette, blocks } = checked(dataSchema, data);
  const indices = new Uint16Array(SECTION_CELLS);
  if (blocks === undefined && palette.length === 1) return [palette, indices];
  checkList(blocks, 'blocks', 'indices into the palette');
  if (blocks?.length !== SECTION_CELLS) {
    const problem = `has ${grouped(blocks?.length ?? 0)} entries. Give all ${grouped(SECTION_CELLS)}, at 256·y + 16·z + x.`;
    throw new InputError(problem, { field: ['blocks'] });
  }
  for (let cell = 0; cell < SECTION_CELLS; cell++) {
    const index = blocks[cell];
    if (typeof index === 'number') indices[cell] = index;
    if (indices[cell] === index && index < palette.length) continue;
    const problem = `cannot be ${quoted(index)}. Use an index into the palette, from 0 to ${palette.length - 1}.`;
    throw new InputError(problem, { field: ['blocks', cell] });
  }
  return [palette, indices];
}
