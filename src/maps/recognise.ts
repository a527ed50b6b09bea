// Tells the formats apart by what is in them.
import { InputError } from '../core/errors.js';
import type { BlockBox } from '../core/vector.js';
import type { BlockMap } from '../voxels/block-map.js';
import { type RegionFolder, readRegion } from './anvil.js';
import { readLitematic } from './litematic.js';
import { readMcEdit } from './mcedit.js';
import { type Compound, isCompound, readNbt } from './nbt.js';
import { isRegion } from './region-file.js';
import { readSponge } from './sponge.js';
import { readStructure } from './structure.js';
import { inflate, isGzip } from './unpack.js';
import { readVox } from './vox.js';
import { isVox } from './vox-file.js';

export { readRegions } from './anvil.js';

const COMPOUND_TAG = 10;

function notAMap(what: string): InputError {
  return new InputError(`${what}. Use a .schem, .schematic, .litematic, .nbt, .mcstructure, .mca or .vox file.`);
}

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
  if (isCompound(root.Data) && 'LevelName' in root.Data)
    throw new InputError("this is a world's level.dat. Name the world's folder, with from and to.");
  throw notAMap('this is NBT, but holds no blocks in a format that is known');
}

export async function readAnyMap(
  bytes: Uint8Array,
  box?: BlockBox,
  folder?: RegionFolder,
  name?: string,
): Promise<BlockMap> {
  if (isRegion(bytes)) return readRegion(bytes, box, folder, name);
  if (box)
    throw new InputError('from and to cut a box from an Anvil region or world, and this is neither. Remove them.');
  if (isVox(bytes)) return readVox(bytes);
  // Reading NBT changes its bytes, so the caller's are copied.
  const plain = isGzip(bytes) ? await inflate(bytes, 'gzip') : new Uint8Array(bytes);
  if (plain[0] === COMPOUND_TAG) return readNbtMap(await readNbt(plain, isLittleEndian(plain) ? 'little' : 'big'));
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) throw notAMap('this is a zip archive, which must be unpacked first');
  throw notAMap(
    bytes.length === 0
      ? 'the file is empty'
      : "this is no known kind of map, or its start, such as a region's table of chunks, is damaged",
  );
}
