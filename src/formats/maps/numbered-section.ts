// A section of an Anvil chunk from before 1.13, as the game and the mods that allow more block ids store it.

import { SECTION_CELLS } from '../../../assembly/abi/terrain.js';
import { viewOf } from '../../core/bytes.js';
import { damaged } from './faults.js';
import { nibbleAt } from './java-blocks.js';
import { asBytes, type Compound } from './nbt.js';
import { notInPalette } from './packed.js';

/** Gives each cell's value in an array of `bits` to a cell. Without the array, every value is 0. */
function arrayOf(section: Compound, key: string, bits: 4 | 8 | 16): (cell: number) => number {
  if (!(key in section)) return () => 0;
  const bytes = asBytes(section[key], key);
  if (8 * bytes.length !== bits * SECTION_CELLS) throw damaged('a section has the wrong number of blocks');
  if (bits === 4) return (cell) => nibbleAt(bytes, cell);
  return bits === 8 ? (cell) => bytes[cell] : (cell) => (bytes[2 * cell] << 8) | bytes[2 * cell + 1];
}

function idsOf(section: Compound): (cell: number) => number {
  // NotEnoughIDs wrote Blocks16 for 1.7, and Add2 for 1.12. EndlessIDs writes BlocksB2Hi and BlocksB3.
  if ('Blocks16' in section) return arrayOf(section, 'Blocks16', 16);
  const [low, add, top] = [arrayOf(section, 'Blocks', 8), arrayOf(section, 'Add', 4), arrayOf(section, 'BlocksB3', 8)];
  const high = arrayOf(section, 'Add2' in section ? 'Add2' : 'BlocksB2Hi', 4);
  return (cell) => low(cell) | (add(cell) << 8) | (high(cell) << 12) | (top(cell) << 16);
}

export function isNumbered(section: Compound): boolean {
  return 'Blocks' in section || 'Blocks16' in section;
}

/** `indexOf` takes a block's id, and the four bits of its data that the game's own blocks use. */
export function numberedSection(section: Compound, indexOf: (id: number, data: number) => number): Uint16Array {
  if (!('Data16' in section)) asBytes(section.Data, 'Data');
  const idAt = idsOf(section);
  const dataAt = 'Data16' in section ? arrayOf(section, 'Data16', 16) : arrayOf(section, 'Data', 4);
  // With JustEnoughIDs, what would be a block's state is an index into the section's own list of states.
  const palette = 'Palette' in section ? viewOf(asBytes(section.Palette, 'Palette')) : undefined;
  const blocks = new Uint16Array(SECTION_CELLS);
  for (let cell = 0; cell < SECTION_CELLS; cell++) {
    let state = (idAt(cell) << 4) | (dataAt(cell) & 15);
    if (palette && 4 * (state + 1) > palette.byteLength) throw notInPalette(state);
    if (palette) state = palette.getUint32(4 * state);
    blocks[cell] = indexOf(state >>> 4, state & 15);
  }
  return blocks;
}
