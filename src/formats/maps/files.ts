// Maps from disk: a file, a world's folder, or something in a zip archive.

import { createReadStream, existsSync, realpathSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../core/errors.js';
import { existingPartOf, pathFrom } from '../../core/files/paths.js';
import { readLimited } from '../../core/files/read.js';
import { MAX_MAP_BYTES } from '../../core/limits.js';
import { checked, text } from '../../core/schema.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import type { RegionFolder } from './anvil.js';
import { checkedBox, type MapCut, readMap } from './read-map.js';
import type { ByteSource } from './zip.js';

export const mapPathSchema = text("Use the path of a map file, or of a world's folder.");

function filesIn(folder: string): RegionFolder {
  return async (name) => {
    const file = pathFrom(folder, name);
    return existsSync(file) ? readLimited(file, MAX_MAP_BYTES) : undefined;
  };
}

/** A zip archive that `path` names or goes on into, with the rest of the path. */
async function zipAlong(path: string): Promise<{ source: ByteSource; entry: string } | undefined> {
  const file = existingPartOf(path);
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile()) return undefined;
  const read = async (start: number, length: number) =>
    length === 0 ? new Uint8Array() : buffer(createReadStream(file, { start, end: start + length - 1 }));
  const { isZip } = await import('./recognise.js');
  // A file that cannot be opened gets its message when it is read whole.
  if (!(await read(0, 4).then(isZip, () => false))) return undefined;
  return { source: { size: stats.size, read }, entry: path.slice(file.length) };
}

async function readFolder(path: string, cut: MapCut): Promise<BlockMap> {
  const { findRegions, readRegions } = await import('./recognise.js');
  const list = (folder: string) => readdir(pathFrom(path, folder)).catch(() => []);
  const regions = await findRegions(list, realpathSync.native(path));
  return readRegions(filesIn(pathFrom(path, regions)), checkedBox(cut));
}

/** Reads a map file, or cuts a box from a world's folder or zip. Errors in the map start with its path. */
export async function loadMap(file: string | URL, cut: MapCut = {}): Promise<BlockMap> {
  const path = file instanceof URL ? fileURLToPath(file) : checked(mapPathSchema, file, 'path');
  const isFolder = (await stat(path).catch(() => undefined))?.isDirectory();
  const zip = await zipAlong(path);
  const bytes = isFolder || zip ? undefined : await readLimited(path, MAX_MAP_BYTES);
  try {
    if (zip) return await (await import('./recognise.js')).readZip(zip.source, checkedBox(cut), zip.entry);
    if (bytes) return await readMap(bytes, { ...cut, folder: filesIn(dirname(path)), name: basename(path) });
    return await readFolder(path, cut);
  } catch (error) {
    throw error instanceof InputError && !error.place.field ? new InputError(`${path}: ${error.problem}`) : error;
  }
}
