// NBT through nbtify, with typed ways to ask for the tags that a format requires.
import { InputError } from '../core/errors.js';
import { MAX_MAP_BYTES } from '../core/limits.js';

export type Compound = Readonly<Record<string, unknown>>;

export function damaged(fault: string): InputError {
  return new InputError(`the map is damaged or cut off: ${fault}. Export it again.`);
}

async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const reader = new Blob([bytes as BlobPart]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
  const pieces: BlobPart[] = [];
  for (let size = 0; ; ) {
    const { done, value } = await reader.read().catch(() => {
      throw damaged('its gzip data does not unpack');
    });
    if (done) return new Uint8Array(await new Blob(pieces).arrayBuffer());
    pieces.push(value);
    size += value.length;
    if (size > MAX_MAP_BYTES) {
      await reader.cancel();
      throw new InputError(`the map unpacks to over ${MAX_MAP_BYTES >> 20} MiB. Export a smaller part of it.`);
    }
  }
}

/** The root of big-endian NBT, gzipped or not; undefined for bytes that do not start as NBT does. */
export async function readNbt(bytes: Uint8Array): Promise<Compound | undefined> {
  const { read, TAG } = await import('nbtify');
  const plain = bytes[0] === 0x1f && bytes[1] === 0x8b ? await gunzip(bytes) : bytes;
  if (plain[0] !== TAG.COMPOUND) return undefined;
  try {
    return (await read<Compound>(plain, { endian: 'big', compression: null, rootName: true, bedrockLevel: false }))
      .data;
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

function missing(key: string): never {
  throw damaged(`its ${key} tag is missing or of the wrong type`);
}

export function integerAt(parent: Compound, key: string): number {
  const value = numberOf(parent[key]);
  return value !== undefined && Number.isInteger(value) ? value : missing(key);
}

export function compoundAt(parent: Compound, key: string): Compound {
  const tag = parent[key];
  return isCompound(tag) ? tag : missing(key);
}

export function bytesAt(parent: Compound, key: string): Int8Array {
  const tag = parent[key];
  return tag instanceof Int8Array ? tag : missing(key);
}
