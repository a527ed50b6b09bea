// Reads NBT, the game's binary format. Libraries believe every length that a file states and nest without limit,
// so a damaged file could exhaust memory or the stack. This reader refuses such a file.

import { MUtf8Decoder } from 'mutf-8';
import { viewOf } from '../../core/bytes.js';
import { InputError } from '../../core/errors.js';
import { MAX_NBT_DEPTH, MAX_NBT_TAG_BYTES } from '../../core/limits.js';
import { perAxis, type Vector } from '../../core/vector.js';
import { damaged } from './faults.js';

export type Compound = Readonly<Record<string, unknown>>;

export enum Tag {
  End,
  Byte,
  Short,
  Int,
  Long,
  Float,
  Double,
  ByteArray,
  String,
  List,
  Compound,
  IntArray,
  LongArray,
}

/** These estimate the memory of a number or a string, and of a compound, a list or an array. */
const PLAIN_TAG_BYTES = 48;
const CONTAINER_TAG_BYTES = 200;

export class TagBudget {
  private spentBytes = 0;

  spend(tags: number, areContainers: boolean): void {
    this.spentBytes += tags * (areContainers ? CONTAINER_TAG_BYTES : PLAIN_TAG_BYTES);
    if (this.spentBytes <= MAX_NBT_TAG_BYTES) return;
    throw new InputError(
      `the map's NBT tags would take over ${MAX_NBT_TAG_BYTES >> 20} MiB. Export a smaller part, or as .schem.`,
    );
  }
}

export function checkDepth(depth: number): void {
  if (depth > MAX_NBT_DEPTH) throw new InputError(`the map's NBT nests over ${MAX_NBT_DEPTH} deep. Export it again.`);
}

/** Strings are in Java's modified UTF-8. */
const decoder = new MUtf8Decoder();

/** Arrays of every type come out as views of their bytes, which is all that the map formats need. */
export function readNbt(bytes: Uint8Array, isLittleEndian = false): Compound {
  const [view, budget] = [viewOf(bytes), new TagBudget()];
  let at = 0;

  /** Moves past `count` bytes, and returns where they start. */
  function advance(count: number): number {
    if (count < 0 || at + count > bytes.length) throw damaged('its NBT ends early');
    at += count;
    return at - count;
  }

  const take = (count: number) => bytes.subarray(advance(count), at);
  const type = (): Tag => bytes[advance(1)];
  const int = () => view.getInt32(advance(4), isLittleEndian);
  const string = () => decoder.decode(take(view.getUint16(advance(2), isLittleEndian)));
  const spend = (tag: Tag, count: number) => budget.spend(count, tag > Tag.Double && tag !== Tag.String);

  function payload(tag: Tag, depth: number): unknown {
    checkDepth(depth);
    if (tag === Tag.Byte) return view.getInt8(advance(1));
    if (tag === Tag.Short) return view.getInt16(advance(2), isLittleEndian);
    if (tag === Tag.Int) return int();
    if (tag === Tag.Long) return view.getBigInt64(advance(8), isLittleEndian);
    if (tag === Tag.Float) return view.getFloat32(advance(4), isLittleEndian);
    if (tag === Tag.Double) return view.getFloat64(advance(8), isLittleEndian);
    if (tag === Tag.String) return string();
    if (tag === Tag.ByteArray) return take(int());
    if (tag === Tag.IntArray) return take(4 * int());
    if (tag === Tag.LongArray) return take(8 * int());
    if (tag === Tag.List) return list(depth);
    if (tag === Tag.Compound) return compound(depth);
    throw damaged(`its NBT has a tag of type ${tag}`);
  }

  function list(depth: number): unknown[] {
    const [tag, length] = [type(), Math.max(0, int())];
    if (length > bytes.length - at) throw damaged('its NBT ends early');
    spend(tag, length);
    return Array.from({ length }, () => payload(tag, depth + 1));
  }

  function compound(depth: number): Compound {
    const tags: Record<string, unknown> = {};
    for (let tag = type(); tag !== Tag.End; tag = type()) {
      spend(tag, 1);
      tags[string()] = payload(tag, depth + 1);
    }
    return tags;
  }

  if (type() !== Tag.Compound) throw damaged('its NBT does not start with a compound');
  // The root's name means nothing.
  string();
  return compound(0);
}

export function numberOf(tag: unknown): number | undefined {
  return typeof tag === 'number' ? tag : undefined;
}

export function isCompound(tag: unknown): tag is Compound {
  return typeof tag === 'object' && tag !== null && Object.getPrototypeOf(tag) === Object.prototype;
}

function wrong(name: string): never {
  throw damaged(`its ${name} tag is missing or of the wrong type`);
}

export function asInteger(tag: unknown, name: string): number {
  return typeof tag === 'number' && Number.isInteger(tag) ? tag : wrong(name);
}

export function asCompound(tag: unknown, name: string): Compound {
  return isCompound(tag) ? tag : wrong(name);
}

export function asList(tag: unknown, name: string): readonly unknown[] {
  return Array.isArray(tag) ? tag : wrong(name);
}

export function asText(tag: unknown, name: string): string {
  return typeof tag === 'string' && tag !== '' ? tag : wrong(name);
}

export function asBytes(tag: unknown, name: string): Uint8Array {
  return tag instanceof Uint8Array ? tag : wrong(name);
}

/** A vector is a list of three integers, or a compound of x, y and z. */
export function asVector(tag: unknown, name: string): Vector {
  const components = isCompound(tag) ? [tag.x, tag.y, tag.z] : asList(tag, name);
  return components.length === 3 ? perAxis((axis) => asInteger(components[axis], name)) : wrong(name);
}

/** The sizes of both kinds of schematic are unsigned shorts, which NBT has no type for. */
export function schematicSize(schematic: Compound): Vector {
  const names = ['Width', 'Height', 'Length'];
  return perAxis((axis) => {
    const side = asInteger(schematic[names[axis]], names[axis]);
    return side < 0 ? side & 0xffff : side;
  });
}
