// Maps from disk: a file, or a world's folder.
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../core/errors.js';
import { MAX_MAP_BYTES } from '../core/limits.js';
import { checked, text } from '../core/schema.js';
import { pathFrom } from '../files/paths.js';
import { readLimited } from '../files/read.js';
import type { BlockMap } from '../voxels/block-map.js';
import type { RegionFolder } from './anvil.js';
import { type MapCut, readAnvilFolder, readMap } from './read-map.js';

/** Where a folder may keep its regions: a world or one of its dimensions, a world since 26.1, or the regions' own. */
const REGION_FOLDERS = ['region', 'dimensions/minecraft/overworld/region', '.'];

export const mapPathSchema = text("Use the path of a map file, or of a world's folder.");

function filesIn(folder: string): RegionFolder {
  return async (name) => {
    const file = pathFrom(folder, name);
    return existsSync(file) ? readLimited(file, MAX_MAP_BYTES) : undefined;
  };
}

async function regionFolderOf(world: string): Promise<string> {
  for (const folder of REGION_FOLDERS.map((part) => pathFrom(world, part))) {
    const names = await readdir(folder).catch(() => []);
    if (names.some((name) => name.endsWith('.mca'))) return folder;
  }
  if (existsSync(pathFrom(world, 'db')))
    throw new InputError('this is a Bedrock world. Export the part that you need as .mcstructure.');
  throw new InputError("this folder holds no Anvil regions. Name a map file, or a Java Edition world's folder.");
}

/** Reads a map file, or cuts a box from a world's folder. Errors in the map start with its path. */
export async function loadMap(file: string | URL, cut: MapCut = {}): Promise<BlockMap> {
  const path = file instanceof URL ? fileURLToPath(file) : checked(mapPathSchema, file, 'path');
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const bytes = isFolder ? undefined : await readLimited(path, MAX_MAP_BYTES);
  try {
    if (bytes) return await readMap(bytes, { ...cut, folder: filesIn(dirname(path)), name: basename(path) });
    return await readAnvilFolder(filesIn(await regionFolderOf(path)), cut as Required<MapCut>);
  } catch (error) {
    throw error instanceof InputError && !error.place.field ? new InputError(`${path}: ${error.problem}`) : error;
  }
}
