// One walk over NBT before nbtify reads it. nbtify believes every length that it is told and nests without
// limit, so this refuses what would exhaust memory or the stack. nbtify also reads int and long arrays a
// hundred times slower than byte arrays, so this relabels them as such, in place.

import { TAG } from 'nbtify';
import { InputError } from '../../core/errors.js';
import { MAX_NBT_DEPTH, MAX_NBT_TAG_BYTES } from '../../core/limits.js';
import { damaged } from './faults.js';
import { viewOf } from './unpack.js';

const NUMBER_BYTES: Partial<Record<number, number>> = {
  [TAG.BYTE]: 1,
  [TAG.SHORT]: 2,
  [TAG.INT]: 4,
  [TAG.LONG]: 8,
  [TAG.FLOAT]: 4,
  [TAG.DOUBLE]: 8,
};
const ELEMENT_BYTES: Partial<Record<number, number>> = { [TAG.BYTE_ARRAY]: 1, [TAG.INT_ARRAY]: 4, [TAG.LONG_ARRAY]: 8 };

/** About what nbtify spends on a number or a string, and on a compound, a list or an array. */
const PLAIN_TAG_BYTES = 48;
const HOLDER_TAG_BYTES = 200;

export class TagBudget {
  private spentBytes = 0;

  spend(tags: number, areHolders: boolean): void {
    this.spentBytes += tags * (areHolders ? HOLDER_TAG_BYTES : PLAIN_TAG_BYTES);
    if (this.spentBytes <= MAX_NBT_TAG_BYTES) return;
    throw new InputError(
      `the map's NBT tags would take over ${MAX_NBT_TAG_BYTES >> 20} MiB. Export a smaller part, or as .schem.`,
    );
  }
}

export function checkDepth(depth: number): void {
  if (depth > MAX_NBT_DEPTH) throw new InputError(`the map's NBT nests over ${MAX_NBT_DEPTH} deep. Export it again.`);
}

class Walk {
  at = 0;
  private readonly budget = new TagBudget();
  private readonly view: DataView;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly isLittleEndian: boolean,
  ) {
    this.view = viewOf(bytes);
  }

  /** Returns where the bytes that it passes start. */
  private pass(count: number): number {
    if (count < 0 || this.at + count > this.bytes.length) throw damaged('its NBT ends early');
    this.at += count;
    return this.at - count;
  }

  private count(type: number, tags: number): void {
    this.budget.spend(tags, !NUMBER_BYTES[type] && type !== TAG.STRING);
  }

  type(): number {
    const at = this.pass(1);
    const type = this.bytes[at];
    if (ELEMENT_BYTES[type]) this.bytes[at] = TAG.BYTE_ARRAY;
    return type;
  }

  payload(type: number, depth: number): void {
    checkDepth(depth);
    const [numberBytes, elementBytes] = [NUMBER_BYTES[type], ELEMENT_BYTES[type]];
    if (numberBytes) this.pass(numberBytes);
    else if (elementBytes) this.array(elementBytes);
    else if (type === TAG.STRING) this.pass(this.view.getUint16(this.pass(2), this.isLittleEndian));
    else if (type === TAG.LIST) this.list(depth);
    else if (type === TAG.COMPOUND) this.compound(depth);
    else throw damaged(`its NBT has a tag of type ${type}`);
  }

  private array(elementBytes: number): void {
    const at = this.pass(4);
    const size = this.view.getInt32(at, this.isLittleEndian) * elementBytes;
    this.pass(size);
    this.view.setInt32(at, size, this.isLittleEndian);
  }

  private list(depth: number): void {
    const type = this.type();
    const length = Math.max(0, this.view.getInt32(this.pass(4), this.isLittleEndian));
    if (length > this.bytes.length - this.at) throw damaged('its NBT ends early');
    this.count(type, length);
    for (let index = 0; index < length; index++) this.payload(type, depth + 1);
  }

  private compound(depth: number): void {
    for (let type = this.type(); type !== TAG.END; type = this.type()) {
      this.count(type, 1);
      this.payload(TAG.STRING, depth);
      this.payload(type, depth + 1);
    }
  }
}

/** Changes `bytes`, and returns the part of them that is the root compound. */
export function guardNbt(bytes: Uint8Array, isLittleEndian: boolean): Uint8Array {
  const walk = new Walk(bytes, isLittleEndian);
  if (walk.type() !== TAG.COMPOUND) throw damaged('its NBT does not start with a compound');
  walk.payload(TAG.STRING, 0);
  walk.payload(TAG.COMPOUND, 0);
  return bytes.subarray(0, walk.at);
}
