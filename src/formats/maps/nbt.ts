// NBT through nbtify, with typed ways to ask for the tags that a format requires.

import { read } from 'nbtify';
import { perAxis, type Vector } from '../../core/vector.js';
import { damaged } from './faults.js';
import { guardNbt } from './nbt-guard.js';

export type Compound = Readonly<Record<string, unknown>>;

/** Changes `bytes`. Arrays of every type come out as their bytes. */
export async function readNbt(bytes: Uint8Array, endian: 'big' | 'little' = 'big'): Promise<Compound> {
  const guarded = guardNbt(bytes, endian === 'little');
  try {
    return (await read<Compound>(guarded, { endian, compression: null, rootName: true, bedrockLevel: false })).data;
  } catch {
    throw damaged('its NBT does not parse');
  }
}

/** nbtify gives most numbers as subclasses of Number. */
export function numberOf(tag: unknown): number | undefined {
  return tag instanceof Number || typeof tag === 'number' ? Number(tag) : undefined;
}

export function isCompound(tag: unknown): tag is Compound {
  return typeof tag === 'object' && tag !== null && Object.getPrototypeOf(tag) === Object.prototype;
}

function wrong(name: string): never {
  throw damaged(`its ${name} tag is missing or of the wrong type`);
}

export function asInteger(tag: unknown, name: string): number {
  const value = numberOf(tag);
  return value !== undefined && Number.isInteger(value) ? value : wrong(name);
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
  return tag instanceof Int8Array ? new Uint8Array(tag.buffer, tag.byteOffset, tag.length) : wrong(name);
}

/** A list of three integers, or a compound of x, y and z. */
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
