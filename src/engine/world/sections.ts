// Blocks and sections as a host hands them over: by name, or by number.

import * as z from 'zod';
import { SECTION_CELLS, SECTION_SIDE } from '../../../assembly/abi/terrain.js';
import { InputError, underField } from '../../core/errors.js';
import { MAX_COORDINATE_BLOCKS } from '../../core/limits.js';
import { quickCheckOf } from '../../core/quick-check.js';
import { checked, integerIn, listOf, mapping, vectorOf } from '../../core/schema.js';
import { type VectorLike, vectorCheckOf } from '../../core/vector-like.js';
import { grouped, quoted } from '../../core/words.js';
import { blockNameSchema } from '../voxels/options.js';
import { checkList } from './lists.js';
import type { WorldState } from './state.js';

/** 16 x 16 x 16 blocks, laid out as the game stores them. */
export interface SectionData {
  /** Block names. */
  readonly palette: readonly string[];
  /** An index into `palette` for each block, at `256·y + 16·z + x`. Without it, all are the first. */
  readonly blocks?: ArrayLike<number>;
}

/** The same by the numbers that the world's `blockStates` knows. */
export interface SectionStates {
  /** The number of each block, at `256·y + 16·z + x`, or one number for all. */
  readonly stateIds: ArrayLike<number> | number;
}

const MAX_SECTION = MAX_COORDINATE_BLOCKS / SECTION_SIDE;
export const checkSectionPosition = vectorCheckOf(vectorOf(integerIn(-MAX_SECTION, MAX_SECTION)), 'section');

const dataSchema = mapping({
  palette: listOf(blockNameSchema).refine(({ length }) => length > 0, { error: 'Name at least one block.' }),
  blocks: z.custom<ArrayLike<number>>().optional(),
});

const checkBlockName = quickCheckOf(blockNameSchema, 'block');

/** A name, or for a state's number its index in the palette. */
export function checkedBlock({ blockStates, terrain }: WorldState, block: string | number): string | number {
  if (typeof block !== 'number') return checkBlockName(block);
  return underField(['block'], () => blockStates.indexOf(block, terrain.palette));
}

function checkCells(cells: ArrayLike<number> | undefined, field: string, of: string): asserts cells {
  checkList(cells, field, of);
  if (cells?.length === SECTION_CELLS) return;
  const problem = `has ${grouped(cells?.length ?? 0)} entries. Give all ${grouped(SECTION_CELLS)}, at 256·y + 16·z + x.`;
  throw new InputError(problem, { field: [field] });
}

function blocksByNumber({ blockStates, terrain: { palette } }: WorldState, data: SectionStates): number | Uint16Array {
  const { stateIds } = data;
  for (const key in data)
    if (key !== 'stateIds') throw new InputError('cannot be given beside stateIds. Remove it.', { field: [key] });
  if (typeof stateIds === 'number') return underField(['stateIds'], () => blockStates.indexOf(stateIds, palette));
  checkCells(stateIds, 'stateIds', 'the numbers of block states');
  return underField(['stateIds'], () => blockStates.indicesOf(stateIds, palette));
}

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

function blocksByName({ terrain: { palette } }: WorldState, data: SectionData): number | Uint16Array {
  const [names, indices] = checkedSection(data);
  const translation = new Uint16Array(names.length);
  for (const [index, name] of names.entries())
    translation[index] = underField(['palette', index], () => palette.indexOfName(name));
  return indices ? translated(indices, translation) : translation[0];
}

export function loadSection(world: WorldState, section: VectorLike, data: SectionData | SectionStates): void {
  const position = checkSectionPosition(section);
  const isNumbered = typeof data === 'object' && data !== null && 'stateIds' in data;
  const blocks = isNumbered ? blocksByNumber(world, data) : blocksByName(world, data);
  world.terrain.loadSection(position, blocks);
}

/** There are no indices where all of them are the first name. */
function checkedSection(data: SectionData): [names: readonly string[], blocks: Uint16Array | undefined] {
  const { palette, blocks } = isPlainly(data) ? data : checked(dataSchema, data);
  if (blocks === undefined && palette.length === 1) return [palette, undefined];
  checkCells(blocks, 'blocks', 'indices into the palette');
  return [palette, indicesOf(blocks, palette.length)];
}
