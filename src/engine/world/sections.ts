// A section as a host hands it over.

import * as z from 'zod';
import { SECTION_CELLS, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { MAX_COORDINATE_BLOCKS } from '../../core/limits.js';
import { quickCheckOf } from '../../core/quick-check.js';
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
export const checkSectionPosition = quickCheckOf(vectorOf(integerIn(-MAX_SECTION, MAX_SECTION)), 'section');

const dataSchema = mapping({
  palette: listOf(blockNameSchema).refine(({ length }) => length > 0, { error: 'Name at least one block.' }),
  blocks: z.custom<ArrayLike<number>>().optional(),
});

function isPlainly(data: SectionData): boolean {
  const hasNames = Array.isArray(data?.palette) && data.palette.length > 0;
  return (
    hasNames &&
    data.palette.every((name) => typeof name === 'string' && name !== '') &&
    Object.keys(data).every((key) => key in dataSchema.shape)
  );
}

/** Each block's index among the names. */
function indicesOf(blocks: ArrayLike<number>, nameCount: number): Uint16Array {
  // Whatever else than a small whole number a list holds, it would not come through this copy unchanged.
  const isExact = blocks instanceof Uint16Array || blocks instanceof Uint8Array;
  const indices = isExact
    ? new Uint16Array(blocks)
    : Uint16Array.from(blocks, (index) => (typeof index === 'number' ? index : 0));
  for (let cell = 0; cell < indices.length; cell++) {
    if (indices[cell] < nameCount && (isExact || indices[cell] === blocks[cell])) continue;
    const problem = `cannot be ${quoted(blocks[cell])}. Use an index into the palette, from 0 to ${nameCount - 1}.`;
    throw new InputError(problem, { field: ['blocks', cell] });
  }
  return indices;
}

/** The blocks are a new array, or nothing where all of them are the first name. */
export function checkedSection(data: SectionData): [names: readonly string[], blocks: Uint16Array | undefined] {
  const { palette, blocks } = isPlainly(data) ? data : checked(dataSchema, data);
  if (blocks === undefined && palette.length === 1) return [palette, undefined];
  checkList(blocks, 'blocks', 'indices into the palette');
  if (blocks?.length !== SECTION_CELLS) {
    const problem = `has ${grouped(blocks?.length ?? 0)} entries. Give all ${grouped(SECTION_CELLS)}, at 256·y + 16·z + x.`;
    throw new InputError(problem, { field: ['blocks'] });
  }
  return [palette, indicesOf(blocks, palette.length)];
}
