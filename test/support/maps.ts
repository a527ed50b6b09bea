import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readMap } from 'tickfall';
import { forEachBlockOf, sectionsOf } from '../../dist/src/engine/voxels/block-map.js';
import { formatBlockName } from '../../dist/src/engine/voxels/block-name.js';
import { folderWith } from './command.ts';
import { cellsOf } from './map-files.ts';

/** From "x,y,z" to the name of each block but air. */
export function blocksOf(map) {
  const blocks = {};
  forEachBlock(map, map.corner, (x, y, z, index) => {
    blocks[[x, y, z]] = formatBlockName(map.palette[index]);
  });
  return blocks;
}

export const blocksIn = async (bytes, options) => blocksOf(await readMap(await bytes, options));

/** The same for a build as the writers take it, from `low` on. */
export function blocksOfBuild(size, blockAt, low = [0, 0, 0]) {
  const cells = cellsOf(size).map((cell) => cell.map((each, axis) => each + low[axis]));
  return Object.fromEntries(cells.map((cell) => [cell, blockAt(...cell)]).filter(([, name]) => name !== 'air'));
}

/** No two axes look alike in it. With many kinds, indices take more than a byte, and straddle words. */
export function jumble(kinds) {
  const names = [
    'air',
    'stone',
    'oak_slab[type=top]',
    ...Array.from({ length: kinds - 3 }, (_, index) => `test:kind_${index}`),
  ];
  return (x, y, z) => names[Math.abs(x * 7 + y * 31 + z * 101 + x * y * z) % kinds];
}

export function forEachBlock(map, corner, visit) {
  for (const section of sectionsOf(map)) forEachBlockOf(section, corner, visit);
}

/** A new folder with these files, whose paths may have folders in them. */
export function treeWith(files) {
  const folder = folderWith();
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}
