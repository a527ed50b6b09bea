import { InputError } from '../core/errors.js';
import type { BlockMap } from '../voxels/terrain.js';
import { readNbt } from './nbt.js';
import { isSponge, readSponge } from './sponge.js';

/** Reads a map file's bytes, whatever the file was called. */
export async function readMap(bytes: Uint8Array): Promise<BlockMap> {
  const root = await readNbt(bytes);
  if (root && isSponge(root)) return readSponge(root);
  throw new InputError('this is not a Sponge schematic. Export the build as .schem, for example with WorldEdit.');
}
