// Blocks by the numbers that a server has for their states.

import { SECTION_CELLS } from '../../../assembly/abi/terrain.js';
import { InputError } from '../../core/errors.js';
import { integerIn } from '../../core/schema.js';
import { grouped, quoted } from '../../core/words.js';
import type { Palette } from './palette.js';

const MAX_STATE_ID = 2 ** 22 - 1;
const stateIdSchema = integerIn(0, MAX_STATE_ID);

/** The game has fewer states than this, so only the table of a world with mods has to grow. */
const FIRST_TABLE_LENGTH = 1 << 15;
const UNKNOWN = -1;

/** Translates cells from `start` on, up to the first whose number the table lacks. Returns that cell. */
function translate(stateIds: ArrayLike<number>, table: Int32Array, blocks: Uint16Array, start: number): number {
  const { length } = blocks;
  for (let cell = start; cell < length; cell++) {
    const stateId = stateIds[cell];
    if (typeof stateId !== 'number') return cell;
    const index = table[stateId];
    if (!(index >= 0)) return cell;
    blocks[cell] = index;
  }
  return length;
}

function areAllSame(stateIds: ArrayLike<number>): boolean {
  const { length, 0: first } = stateIds;
  for (let cell = 1; cell < length; cell++) if (stateIds[cell] !== first) return false;
  return true;
}

export class BlockStates {
  /** The host's answers. They outlast a restore, which brings another palette. */
  private readonly names = new Map<number, string>();
  private palette: Palette | undefined;
  /** The index in that palette of each number, or UNKNOWN. */
  private table = new Int32Array(0);

  constructor(private readonly nameOf: ((stateId: number) => string) | undefined) {}

  indexOf(stateId: number, palette: Palette): number {
    const known = typeof stateId === 'number' ? this.tableFor(palette)[stateId] : UNKNOWN;
    return known >= 0 ? known : this.learn(stateId, palette);
  }

  /** The palette index of each of a section's blocks, or one for all, as most sections are nothing but air. */
  indicesOf(stateIds: ArrayLike<number>, palette: Palette): Uint16Array | number {
    if (areAllSame(stateIds)) return this.indexOf(stateIds[0], palette);
    const blocks = new Uint16Array(SECTION_CELLS);
    for (let cell = 0; ; ) {
      cell = translate(stateIds, this.tableFor(palette), blocks, cell);
      if (cell === SECTION_CELLS) return blocks;
      try {
        this.learn(stateIds[cell], palette);
      } catch (error) {
        throw error instanceof InputError ? error.under(cell) : error;
      }
    }
  }

  private tableFor(palette: Palette): Int32Array {
    if (palette !== this.palette) this.table = new Int32Array(FIRST_TABLE_LENGTH).fill(UNKNOWN);
    this.palette = palette;
    return this.table;
  }

  private learn(stateId: number, palette: Palette): number {
    if (!stateIdSchema.safeParse(stateId).success)
      throw new InputError(`cannot be ${quoted(stateId)}. Use a whole number from 0 to ${grouped(MAX_STATE_ID)}.`);
    const index = this.indexOfName(stateId, palette);
    const table = this.tableFor(palette);
    if (stateId >= table.length) {
      this.table = new Int32Array(2 ** (32 - Math.clz32(stateId))).fill(UNKNOWN);
      this.table.set(table);
    }
    this.table[stateId] = index;
    return index;
  }

  private indexOfName(stateId: number, palette: Palette): number {
    const { nameOf, names } = this;
    if (!nameOf)
      throw new InputError('this world knows no blocks by number. Use a name, or give createWorld blockStates.');
    const name: unknown = names.get(stateId) ?? nameOf(stateId);
    if (typeof name !== 'string')
      throw new InputError(`blockStates gave ${quoted(name)} for ${stateId}. Have it return the name of a block.`);
    names.set(stateId, name);
    try {
      return palette.indexOfName(name);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`blockStates(${stateId}): ${error.problem}`) : error;
    }
  }
}
