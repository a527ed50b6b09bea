// A section as a host hands it over.

import * as z from 'zod';
import { SECTION_CELLS, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError, underField } from '../../core/errors.js';
import { MAX_COORDINATE_BLOCKS } from '../../core/limits.js';
import { quickCheckOf } from '../../core/quick-check.js';
import { checked, integerIn, listOf, mapping, vectorOf } from '../../core/schema.js';
import type { Vector } from '../../core/vector.js';
import { grouped, quoted } from '../../core/words.js';
import { blockNameSchema } from '../voxels/options.js';
import type { Terrain } from '../voxels/terrain.js';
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

function badIndex(blocks: ArrayLike<number>, cell: number, nameCount: number): InputError {
  const problem = `cannot be ${quoted(blocks[cell])}. Use an index into the palette, from 0 to ${nameCount - 1}.`;
  return new InputError(problem, { field: ['blocks', cell] });
}

/** Each block's index among the names. It is the host's own array if that has the right type. */
function indicesOf(blocks: ArrayLike<number>, nameCount: number): Uint16Array {
  if (blocks instanceof Uint16Array) return blocks;
  // Whatever else than a small whole number a list holds, it would not come through this copy unchanged.
  const indices = new Uint16Array(SECTION_CELLS);
  for (let cell = 0; cell < indices.length; cell++) {
    const index = blocks[cell];
    indices[cell] = typeof index === 'number' ? index : 0;
    if (indices[cell] !== index) throw badIndex(blocks, cell, nameCount);
  }
  return indices;
}

function translated(indices: Uint16Array, translation: Uint16Array): Uint16Array {
  const blocks = new Uint16Array(indices.length);
  for (let cell = 0; cell < indices.length; cell++) {
    const index = indices[cell];
    if (index >= translation.length) throw badIndex(indices, cell, translation.length);
    blocks[cell] = translation[index];
  }
  return blocks;
}

export function loadSection(terrain: Terrain, section: Vector, data: SectionData): void {
  const position = checkSectionPosition(section);
  const [names, indices] = checkedSection(data);
  const translation = new Uint16Array(names.length);
  for (const [index, name] of names.entries())
    translation[index] = underField(['palette', index], () => terrain.palette.indexOfName(name));
  terrain.loadSection(position, indices ? translated(indices, translation) : translation[0]);
}

/** There are no indices where all of them are the first name. */
function checkedSection(data: SectionData): [names: readonly string[], blocks: Uint16Array | undefined] {
  const { palette, blocks } = isPlainly(data) ? data : checked(dataSchema, data);
  if (blocks === undefined && palette.length === 1) return [palette, undefined];
  checkList(blocks, 'blocks', 'indices into the palette');
  if (blocks?.length !== SECTION_CELLS) {
    const problem = `has ${grouped(blocks?.length ?? 0)} entries. Give all ${grouped(SECTION_CELLS)}, at 256·y + 16·z + x.`;
    throw new InputError(problem, { field: ['blocks'] });
  }
  return [palette, indicesOf(blocks, palette.length)];
}
