// A folder's own time of change stays the same when a file in it is saved, so a world's regions are watched one by one.

import { readdir, realpath } from 'node:fs/promises';
import { pathFrom } from '../../core/files/paths.js';
import type { MapCut } from '../../formats/maps/read-map.js';
import { findRegions } from '../../formats/maps/world-layout.js';

const REGION_NAME = /^r\.(-?\d+)\.(-?\d+)\.mca$/;
const REGION_SHIFT = 9;

/** If `path` is a world's folder, this lists the regions that the cut reaches, and the folders in which more may appear. */
export async function regionPathsOf(path: string, { from, to }: MapCut): Promise<string[]> {
  const searched: string[] = [];
  const list = (folder: string) => {
    searched.push(pathFrom(path, folder));
    return readdir(pathFrom(path, folder)).catch(() => []);
  };
  // Reading the map reports any fault of the path.
  const folder = await realpath(path)
    .then((named) => findRegions(list, named))
    .catch(() => undefined);
  if (folder === undefined || !from || !to) return searched;
  const isReached = (region: number, axis: 0 | 2) =>
    region >= Math.min(from[axis], to[axis]) >> REGION_SHIFT &&
    region <= Math.max(from[axis], to[axis]) >> REGION_SHIFT;
  const names = (await list(folder)).filter((name) => {
    const [, x, z] = REGION_NAME.exec(name) ?? [];
    return isReached(Number(x), 0) && isReached(Number(z), 2);
  });
  return [...searched, ...names.map((name) => pathFrom(path, `${folder}/${name}`))];
}
