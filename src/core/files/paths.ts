// Resolves paths as the system does. Node's `join` and `realpath` cancel `name/..` even if the name is a link.
import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';

/** Whether two paths are names of one file: by a link, or in another letter case where the disk ignores case. */
export function isSameFile(first: string, second: string): boolean {
  if (!existsSync(first) || !existsSync(second)) return first === second;
  const [place, otherPlace] = [placeOf(first), placeOf(second)];
  if (place === otherPlace) return true;
  const [stats, other] = [statSync(first, { bigint: true }), statSync(second, { bigint: true })];
  if (stats.size !== other.size || stats.mtimeNs !== other.mtimeNs) return false;
  // Inode numbers find hard links, but prove nothing by differing: some disks have none, or change them.
  const hasSameInode = stats.ino !== 0n && stats.dev === other.dev && stats.ino === other.ino;
  return hasSameInode || place.toLowerCase() === otherPlace.toLowerCase();
}

function spelledOut(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

/** Resolves a path against `folder`, and normalises it only if that still leads to the same file. */
export function pathFrom(folder: string, path: string): string {
  if (isAbsolute(path)) return path;
  const [long, short] = [spelledOut(folder, path), join(folder, path)];
  const isSame = existsSync(long) ? isSameFile(long, short) : !existsSync(short);
  return isSame ? short : long;
}

/** Follows any links to where a file is or would be made. Throws the system's error if the folder is missing. */
export function placeOf(path: string): string {
  const place = join(realpathSync.native(dirname(path)), basename(path));
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return place;
  // This throws for links that go in a circle.
  statSync(place, { throwIfNoEntry: false });
  return placeOf(spelledOut(dirname(place), readlinkSync(place)));
}

/** The longest start of a path that exists. For a path that goes on into a zip archive, that is the archive. */
export function existingPartOf(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : existingPartOf(dirname(path));
}
