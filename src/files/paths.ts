// Paths as the system reads them. Node's `join` and its own `realpath` drop a `..` with the name before it, even if that is a link.
import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';

/** The same for all names of one file: hard links too, and other letter cases where the disk ignores case. */
export function identityOf(path: string): string {
  if (!existsSync(path)) return path;
  const { dev, ino } = statSync(path, { bigint: true });
  // Some disks number no files.
  return ino ? `${dev} ${ino}` : placeOf(path);
}

function spelledOut(folder: string, path: string): string {
  return isAbsolute(path) ? path : folder + sep + path;
}

/** A path that counts from `folder`, in its short spelling if that leads to the same file. */
export function pathFrom(folder: string, path: string): string {
  if (isAbsolute(path)) return path;
  const [long, short] = [spelledOut(folder, path), join(folder, path)];
  const isSame = existsSync(long) ? identityOf(long) === identityOf(short) : !existsSync(short);
  return isSame ? short : long;
}

/** Where a file is or would be made, through any links. Throws what the system says if there is no such folder. */
export function placeOf(path: string): string {
  const place = join(realpathSync.native(dirname(path)), basename(path));
  if (!lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) return place;
  // This throws for links that go in a circle.
  statSync(place, { throwIfNoEntry: false });
  return placeOf(spelledOut(dirname(place), readlinkSync(place)));
}
