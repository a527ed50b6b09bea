// Tells the formats apart by what is in them.

import { InputError } from '../../core/errors.js';
import type { BlockBox } from '../../core/vector.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { type RegionFolder, readRegion, readRegions } from './anvil.js';
import { isBlueprint, readBlueprint } from './axiom.js';
import { readLitematic } from './litematic.js';
import { readMcEdit } from './mcedit.js';
import { type Compound, isCompound, readNbt, Tag } from './nbt.js';
import { isRegion } from './region-file.js';
import { isSnbt, parseSnbt } from './snbt.js';
import { readSponge } from './sponge.js';
import { readStructure, readTextStructure } from './structure.js';
import { inflate, isGzip } from './unpack.js';
import { notAMap, refuseByMagic, refuseByNames, refuseByTags } from './unsupported.js';
import { readVox } from './vox.js';
import { isVox } from './vox-file.js';
import { type ByteSource, isZip, ZipArchive } from './zip.js';
import { findInZip } from './zipped.js';

export { findRegions } from './world-layout.js';
export { isZip, readRegions };

/** Bedrock's root has no name, and the length of its first key then shows the order of the bytes. */
function isLittleEndian(bytes: Uint8Array): boolean {
  return bytes[1] === 0 && bytes[2] === 0 && bytes[4] !== 0 && bytes[5] === 0;
}

async function readNbtMap(outer: Compound): Promise<BlockMap> {
  // Sponge's version 3 wraps everything in one more compound.
  const root = isCompound(outer.Schematic) ? outer.Schematic : outer;
  if ('Regions' in root) return readLitematic(root);
  // Its table of names is large, so it loads only when needed.
  if ('structure' in root) return (await import('./bedrock.js')).readBedrock(root);
  if ('BlockData' in root || isCompound(root.Blocks)) return readSponge(root);
  if ('Blocks' in root) return readMcEdit(root);
  if ('Version' in root && 'Width' in root) return readSponge(root);
  if ('blocks' in root) return readStructure(root);
  refuseByTags(root);
  if (isCompound(root.Data) && ('LevelName' in root.Data || 'RandomSeed' in root.Data))
    throw new InputError("this is a world's level.dat. Name the world's folder, with from and to.");
  throw notAMap('this is NBT, but holds no blocks in a format that is known');
}

/** Reads any format but Anvil. */
async function readWhole(bytes: Uint8Array): Promise<BlockMap> {
  if (isVox(bytes)) return readVox(bytes);
  if (isBlueprint(bytes)) return readBlueprint(bytes);
  refuseByMagic(bytes);
  if (isSnbt(bytes)) return readTextStructure(parseSnbt(bytes));
  if (bytes[0] === Tag.Compound) return readNbtMap(readNbt(bytes, isLittleEndian(bytes)));
  if (isZip(bytes)) throw new InputError('this is a zip archive inside another archive. Unpack the outer one.');
  throw notAMap(bytes.length === 0 ? 'the file is empty' : 'this is no known kind of map');
}

export async function readFile(bytes: Uint8Array, box?: BlockBox, folder?: RegionFolder, name = ''): Promise<BlockMap> {
  try {
    if (isRegion(bytes)) return await readRegion(bytes, box, folder, name);
    const map = await readWhole(isGzip(bytes) ? inflate(bytes, 'gzip') : bytes);
    if (!box) return map;
    throw new InputError('from and to cut a box from an Anvil region or world, and this is neither. Remove them.');
  } catch (error) {
    // The old formats have variants that their content does not give away, so the name is the last clue.
    if (error instanceof InputError && !error.problem.includes('is not supported')) refuseByNames([name]);
    throw error;
  }
}

/** `entry` is the path in the archive of the world, dimension or file to read, if the user named one. */
export async function readZip(source: ByteSource, box?: BlockBox, entry?: string): Promise<BlockMap> {
  const { folder, file } = await findInZip(await ZipArchive.open(source), entry);
  if (file === undefined) return readRegions(folder, box);
  return readFile((await folder(file)) as Uint8Array, box, folder, file);
}
