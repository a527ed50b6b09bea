// Builds the terrain from a scenario's `world`.

import { type FieldPath, InputError, underField } from '../../core/errors.js';
import { MAX_ORIGIN_BLOCKS, RANGE_BLOCKS } from '../../core/limits.js';
import { type Axis, boxAt, boxBetween, perAxis, type Vector } from '../../core/vector.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { overridesOfGame } from '../../engine/voxels/overrides.js';
import { Terrain } from '../../engine/voxels/terrain.js';
import { turnedMap } from '../../engine/voxels/turn-map.js';
import type { ScenarioData } from './schema.js';

export type WorldData = NonNullable<ScenarioData['world']>;
export type MapImport = NonNullable<WorldData['import']>[number];
type Warn = (field: FieldPath, warning: string) => void;

/** Imports that have the same key read the same blocks. */
export function mapKeyOf({ file, from, to }: MapImport): string {
  return JSON.stringify([file, from, to]);
}

/** The map of each import, turned as it says. */
export function importedMaps(world: WorldData, maps: ReadonlyMap<string, BlockMap>): BlockMap[] {
  return (world.import ?? []).map((each, index) => {
    const map = maps.get(mapKeyOf(each));
    if (!map) throw new InputError('was not read with the scenario.', { field: ['world', 'import', index] });
    return turnedMap(map, each);
  });
}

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

function originOn(axis: Axis, points: readonly Vector[], whenTooWide: (first: number) => number): number {
  const least = points.reduce((found, point) => Math.min(found, point[axis]), Infinity);
  const greatest = points.reduce((found, point) => Math.max(found, point[axis]), -Infinity);
  if (least >= -RANGE_BLOCKS && greatest <= RANGE_BLOCKS) return 0;
  const middle = greatest - least > 2 * RANGE_BLOCKS ? whenTooWide(points[0][axis]) : (least + greatest) / 2;
  return Math.max(-MAX_ORIGIN_BLOCKS, Math.min(Math.round(middle), MAX_ORIGIN_BLOCKS));
}

/**
 * The origin is 0 on each axis where the scene is within 20,000 blocks of 0, and else the scene's middle. If the scene is too
 * wide for either, only the entities of the scoreboard rule count, since everything else is in reach from 0.
 */
export function originFor(points: readonly Vector[], scoreboardPoints: readonly Vector[]): Vector {
  // Where nothing fits, start from the first point, so that the error names one that is far from it.
  const atFirst = (first: number) => first;
  return perAxis((axis) =>
    originOn(axis, points, axis === 1 ? atFirst : () => originOn(axis, scoreboardPoints, atFirst)),
  );
}

export function optionsOf({ import: _, fill: __, ...options }: WorldData, game: string, maps: readonly BlockMap[]) {
  const mapKinds = new Set(maps.flatMap(({ palette }) => palette.map(({ kind }) => kind)));
  return { ...options, blocks: underField(['world'], () => overridesOfGame(options.blocks, game, mapKinds)) };
}

/** The ground and the imports. `maps` go with the imports. */
export function importedTerrain(world: WorldData, game: string, maps: readonly BlockMap[], warn: Warn): Terrain {
  const options = optionsOf(world, game, maps);
  const terrain = underField(['world'], () => new Terrain(options, game));
  for (const [index, map] of maps.entries()) {
    const field = ['world', 'import', index];
    const at = world.import?.[index].at ?? map.corner;
    for (const warning of underField(field, () => terrain.paste(map, at))) warn(field, warning);
    terrain.parts.push(boxAt(at, map.size));
  }
  return terrain;
}

export function withFills(terrain: Terrain, { fill: fills = [] }: WorldData, warn: Warn): Terrain {
  for (const [index, { from, to, block }] of fills.entries()) {
    underField(['world', 'fill', index], () => terrain.fill(from, to, block));
    terrain.parts.push(boxBetween(from, to));
  }
  for (const warning of terrain.palette.warnings) warn(['world', 'fill'], warning);
  return terrain;
}
