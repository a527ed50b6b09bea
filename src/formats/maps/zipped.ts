// Finds the world or the map file in a zip archive.

import { InputError } from '../../core/errors.js';
import { counted, quoted } from '../../core/words.js';
import type { RegionFolder } from './anvil.js';
import { notAMap, refuseByNames } from './unsupported.js';
import { findRegions } from './world-layout.js';
import { normalPath, type ZipArchive } from './zip.js';

const MAP_FILE = /\.(schem|schematic|litematic|nbt|snbt|bp|mcstructure|mca|vox)$/i;
/** Its first group is the world's folder, and its second the dimension's folder in that. */
const REGION_FILE = /^(?:(.*?)\/)??(DIM-?\d+\/|dimensions\/.+\/)?region\/[^/]+\.mca$/s;
const MOST_CHOICES_NAMED = 5;

/** A file and the folder beside it, or else a folder of regions. */
export interface ZippedMap {
  readonly folder: RegionFolder;
  readonly file?: string;
}

const parentOf = (path: string) => path.split('/').slice(0, -1).join('/');
const lastPartOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** Joins two paths. A path that climbs above the top of the archive matches no entry. */
function pathIn(folder: string, path: string): string {
  return folder && path.startsWith('../') ? pathIn(parentOf(folder), path.slice(3)) : normalPath(`${folder}/${path}`);
}

/** The paths of all the files under a folder, from that folder. */
function pathsUnder(paths: readonly string[], folder: string): string[] {
  const prefix = folder && `${folder}/`;
  return paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
}

function onlyOne(choices: readonly string[], what: string): string {
  const distinct = [...new Set(choices)].sort();
  if (distinct.length === 1) return distinct[0];
  const named = distinct.slice(0, MOST_CHOICES_NAMED).map((path) => JSON.stringify(path));
  const list = `${named.join(', ')}${distinct.length > named.length ? ' and more' : ''}`;
  throw new InputError(
    `this zip archive holds ${counted(distinct.length, what)}: ${list}. Add one to the archive's path, as if the archive were a folder.`,
  );
}

/** The path of the one world or map file among these. A world's own structures and backups do not count. */
function choose(paths: readonly string[]): string {
  const regions = paths.map((path) => REGION_FILE.exec(path)).filter((match) => match !== null);
  // A server keeps the Nether and the End in folders beside its world's.
  const overworlds = regions.filter(([, , dimension]) => !dimension || dimension.endsWith('minecraft/overworld/'));
  const worlds = (overworlds.length > 0 ? overworlds : regions).map(([, world = '']) => world);
  if (worlds.length > 0) return worlds.includes('') ? '' : onlyOne(worlds, 'world');
  const files = paths.filter((path) => MAP_FILE.test(path));
  const isWorld = paths.some((path) => lastPartOf(path) === 'level.dat');
  if (isWorld || files.length === 0) refuseByNames(paths.flatMap((path) => path.split('/')));
  if (files.length > 1 && files.every((path) => path.endsWith('.mca'))) return onlyOne(files.map(parentOf), 'folder');
  if (files.length > 0) return onlyOne(files, 'map');
  if (paths.length === 1) return paths[0];
  throw notAMap('this zip archive holds no world or map file');
}

/** `entry` is the file or folder in the archive that the user named, if any. */
export async function findInZip(zip: ZipArchive, entry = ''): Promise<ZippedMap> {
  const { paths } = zip;
  const filesIn = (folder: string) => (name: string) => zip.read(pathIn(folder, name));
  let path = normalPath(entry);
  if (!paths.includes(path)) {
    const inside = pathsUnder(paths, path);
    if (path && inside.length === 0)
      throw new InputError(`the zip archive has nothing called ${quoted(path)}. Check the path.`);
    if (lastPartOf(path) !== 'region') path = pathIn(path, choose(inside));
  }
  if (paths.includes(path)) return { folder: filesIn(parentOf(path)), file: lastPartOf(path) };
  const list = async (folder: string) => pathsUnder(paths, pathIn(path, folder)).map((each) => each.split('/')[0]);
  return { folder: filesIn(pathIn(path, await findRegions(list, path))) };
}
