// Where a world keeps the regions of each dimension, on disk or in a zip archive.

import { InputError } from '../../core/errors.js';
import { notAMap, refuseByNames } from './unsupported.js';

/** Gives the names in a folder, or none if it is missing. Its path counts from the folder that the user named. */
export type FolderLister = (path: string) => Promise<readonly string[]>;

/** Since 26.1 each dimension has moved from the folder on the left to the one on the right. */
const MOVED_DIMENSIONS = new Map([
  ['', 'dimensions/minecraft/overworld'],
  ['DIM-1', 'dimensions/minecraft/the_nether'],
  ['DIM1', 'dimensions/minecraft/the_end'],
]);

/**
 * The path of the regions from the folder at `named`, which is a world, one of its dimensions, or the regions' own.
 * An upgrade may leave old regions behind, so the place where today's game looks comes first.
 */
export async function findRegions(list: FolderLister, named: string): Promise<string> {
  const hasRegions = async (path: string) => (await list(path)).some((each) => each.endsWith('.mca'));
  const [, oldName = '', regionPart] = /(?:^|[/\\])(DIM-?1)?[/\\]?(region)?$/.exec(named) ?? [];
  const toWorld = '../'.repeat([oldName, regionPart].filter(Boolean).length);
  const places = [`${toWorld}${MOVED_DIMENSIONS.get(oldName)}/region`, 'region', '.'];
  for (const path of places) if (await hasRegions(path)) return path;
  for (const dimension of [...MOVED_DIMENSIONS].flatMap(([old, current]) => [current, old])) {
    if (dimension && (await hasRegions(`${dimension}/region`)))
      throw new InputError(`this world has no Overworld. Add /${dimension} to its path for the dimension that it has.`);
  }
  const names = await list('.');
  // An Alpha world keeps its chunks two folders down, under their coordinates in base 36.
  const alpha = names.find((each) => /^1?[0-9a-z]$/.test(each));
  const alphaChunks = alpha ? await list(`${alpha}/${(await list(alpha))[0]}`) : [];
  refuseByNames([...names, ...(await list('region')), ...alphaChunks]);
  throw notAMap('this folder holds no Anvil regions');
}
