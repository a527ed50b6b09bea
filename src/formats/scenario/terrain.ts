// Builds the terrain from a scenario's `world`.

import { type FieldPath, underField } from '../../core/errors.js';
import { MAX_ORIGIN_BLOCKS, RANGE_BLOCKS } from '../../core/limits.js';
import { perAxis, type Vector } from '../../core/vector.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { overridesOfGame } from '../../engine/voxels/overrides.js';
import { Terrain } from '../../engine/voxels/terrain.js';
import type { ScenarioData } from './schema.js';

type WorldData = NonNullable<ScenarioData['world']>;

/** Opposite corners of each import and fill. `maps` go with the imports. */
export function terrainCorners(
  { import: imports = [], fill: fills = [] }: WorldData,
  maps: readonly BlockMap[],
): Vector[] {
  return [
    ...maps.flatMap(({ corner, size }, index) => {
      const at = imports[index].at ?? corner;
      return [at, perAxis((axis) => at[axis] + size[axis] - 1)];
    }),
    ...fills.flatMap(({ from, to }) => [from, to]),
  ];
}

/** The origin is 0 on each axis where the scene is within range of 0, and the scene's middle on the others. */
export function originFor(points: readonly Vector[]): Vector {
  return perAxis((axis) => {
    const least = points.reduce((found, point) => Math.min(found, point[axis]), Infinity);
    const greatest = points.reduce((found, point) => Math.max(found, point[axis]), -Infinity);
    if (least >= -RANGE_BLOCKS && greatest <= RANGE_BLOCKS) return 0;
    // Where nothing fits, start from the first point, so that the error names one that is far from it.
    const middle = Math.round(greatest - least > 2 * RANGE_BLOCKS ? points[0][axis] : (least + greatest) / 2);
    return Math.max(-MAX_ORIGIN_BLOCKS, Math.min(middle, MAX_ORIGIN_BLOCKS));
  });
}

export function terrainOf(
  { import: imports = [], fill: fills = [], ...options }: WorldData,
  game: string,
  maps: readonly BlockMap[],
  warn: (field: FieldPath, warning: string) => void,
): Terrain {
  const mapKinds = new Set(maps.flatMap(({ palette }) => palette.map(({ kind }) => kind)));
  const blocks = underField(['world'], () => overridesOfGame(options.blocks, game, mapKinds));
  const terrain = underField(['world'], () => new Terrain({ ...options, blocks }, game));
  for (const [index, map] of maps.entries()) {
    const field = ['world', 'import', index];
    for (const warning of underField(field, () => terrain.paste(map, imports[index].at ?? map.corner)))
      warn(field, warning);
  }
  for (const [index, { from, to, block }] of fills.entries()) {
    underField(['world', 'fill', index], () => terrain.fill(from, to, block));
  }
  for (const warning of terrain.palette.warnings) warn(['world', 'fill'], warning);
  return terrain;
}
