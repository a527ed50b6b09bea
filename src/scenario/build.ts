// From a scenario's checked data to its terrain and groups. Files come through a callback, so this runs anywhere.

import { Column } from '../../assembly/contract/entity.js';
import { describeAt, type FieldPath, InputError, type Place, underField } from '../core/errors.js';
import { MAX_CSV_BYTES, MAX_ENTITY_IDS, MAX_MAP_BYTES, MAX_ORIGIN_BLOCKS, RANGE_BLOCKS } from '../core/limits.js';
import { checked } from '../core/schema.js';
import { toBlocks } from '../core/units.js';
import { perAxis, type Vector, ZERO } from '../core/vector.js';
import { grouped } from '../core/words.js';
import { DEFAULT_GAME } from '../laws/presets.js';
import { readMap } from '../maps/read-map.js';
import { type BlockMap, checkInRange, Terrain } from '../voxels/terrain.js';
import { countedGroup, csvGroup, extentOf, type GroupContext, vectorIn } from './groups.js';
import type { EntityGroup, Scenario } from './scenario.js';
import { DEFAULT_TICKS, type EntityEntry, type ScenarioData, scenarioSchema } from './schema.js';
import { decodeText } from './text.js';

export interface ScenarioSource {
  /** `path` is as the scenario spells it, and the result's `file` is as messages should. */
  readFile(path: string, maxBytes: number): Promise<{ file: string; bytes: Uint8Array }>;
  locate(place: Place): Place;
}

type WorldData = NonNullable<ScenarioData['world']>;

/** More are counted, and not listed. */
const MAX_WARNINGS = 20;

function blocksOf(units: Vector): Vector {
  return perAxis((axis) => toBlocks(units[axis]));
}

/** 0 on each axis on which the scene fits around 0, and the scene's middle on the others. */
function originFor(points: readonly Vector[]): Vector {
  return perAxis((axis) => {
    const least = points.reduce((found, point) => Math.min(found, point[axis]), Infinity);
    const greatest = points.reduce((found, point) => Math.max(found, point[axis]), -Infinity);
    const fitsNowhere = greatest - least > 2 * RANGE_BLOCKS;
    if (least >= -RANGE_BLOCKS && greatest <= RANGE_BLOCKS) return 0;
    // Where nothing fits, start from the first point, so that the error names one that is far from it.
    const middle = Math.round(fitsNowhere ? points[0][axis] : (least + greatest) / 2);
    return Math.max(-MAX_ORIGIN_BLOCKS, Math.min(middle, MAX_ORIGIN_BLOCKS));
  });
}

class ScenarioBuilder {
  private readonly files: string[] = [];
  private readonly warnings: string[] = [];
  private warningCount = 0;

  constructor(private readonly source: ScenarioSource) {}

  async build(data: ScenarioData): Promise<Scenario> {
    const { ticks = DEFAULT_TICKS, seed = 0, game = DEFAULT_GAME } = data;
    const world = data.world ?? {};
    const maps: BlockMap[] = [];
    for (const [index, { file }] of (world.import ?? []).entries()) {
      maps.push(await this.read(file, MAX_MAP_BYTES, ['world', 'import', index], (_, bytes) => readMap(bytes)));
    }
    const groups: EntityGroup[] = [];
    let entityCount = 0;
    for (const [index, entry] of data.entities.entries()) {
      const path = ['entities', index];
      const warn = (place: Place, warning: string) => this.warn(place, path, warning);
      groups.push(await this.groupOf(entry, path, world.origin, { firstId: entityCount, seed, game, warn }));
      entityCount += groups[index].count;
      if (entityCount > MAX_ENTITY_IDS) {
        throw new InputError(`this makes over ${grouped(MAX_ENTITY_IDS)} entities in all. Use fewer.`, { field: path });
      }
    }
    const terrain = this.terrainOf(world, maps, groups);
    if (this.warningCount > MAX_WARNINGS)
      this.warnings.push(`${grouped(this.warningCount - MAX_WARNINGS)} more like these.`);
    const { files, warnings, source } = this;
    return {
      ticks,
      seed,
      game,
      terrain: terrain.data,
      groups,
      entityCount,
      files,
      warnings,
      locate: (place) => source.locate(place),
    };
  }

  private warn(place: Place, parents: FieldPath, warning: string): void {
    if (++this.warningCount > MAX_WARNINGS) return;
    const full = place.file === undefined ? { field: [...parents, ...(place.field ?? [])] } : place;
    this.warnings.push(describeAt(this.source.locate(full), warning));
  }

  /** A file that cannot be read is a fault of the field that names it. */
  private async read<Content>(
    path: string,
    maxBytes: number,
    entry: FieldPath,
    parse: (file: string, bytes: Uint8Array) => Content | Promise<Content>,
  ): Promise<Content> {
    let prefix = '';
    try {
      const { file, bytes } = await this.source.readFile(path, maxBytes);
      this.files.push(file);
      prefix = `${file}: `;
      return await parse(file, bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (error.place.file !== undefined || error.place.field) throw error.under(...entry);
      throw new InputError(prefix + error.problem, { field: [...entry, 'file'] });
    }
  }

  private async groupOf(
    { count, file, ...fields }: EntityEntry,
    path: FieldPath,
    origin: Vector | undefined,
    context: GroupContext,
  ): Promise<EntityGroup> {
    if (file === undefined) return underField(path, () => countedGroup(fields, count ?? 1, context));
    if (count !== undefined || fields.position) {
      const field = [...path, count === undefined ? 'position' : 'count'];
      throw new InputError('cannot be given beside file, whose rows say it. Remove one of them.', { field });
    }
    return this.read(file, MAX_CSV_BYTES, path, (name, bytes) =>
      csvGroup(fields, name, decodeText(bytes), context, (body) => {
        if (origin) underField(['position'], () => checkInRange(blocksOf(vectorIn(body, Column.X)), origin));
      }),
    );
  }

  private terrainOf(world: WorldData, maps: readonly BlockMap[], groups: readonly EntityGroup[]): Terrain {
    const { import: imports = [], fill: fills = [], ...options } = world;
    const corners = imports.map(({ at = ZERO }) => at);
    const extents = groups.map(extentOf).map(({ min, max }) => [blocksOf(min), blocksOf(max)]);
    const origin =
      options.origin ??
      originFor([
        ...corners.flatMap((at, index) => [at, perAxis((axis) => at[axis] + maps[index].size[axis] - 1)]),
        ...fills.flatMap(({ from, to }) => [from, to]),
        ...extents.flat(),
      ]);
    for (const [index, extent] of extents.entries()) {
      const field = ['entities', index, groups[index].columns ? 'file' : 'position'];
      for (const point of extent) underField(field, () => checkInRange(point, origin));
    }
    const terrain = underField(['world'], () => new Terrain({ ...options, origin }));
    for (const [index, map] of maps.entries())
      underField(['world', 'import', index], () => terrain.paste(map, corners[index]));
    for (const [index, { from, to, block }] of fills.entries())
      underField(['world', 'fill', index], () => terrain.fill(from, to, block));
    return terrain;
  }
}

/** The same error, with its file and line. */
export function located(error: unknown, { locate }: Pick<ScenarioSource, 'locate'>): unknown {
  return error instanceof InputError ? new InputError(error.problem, locate(error.place)) : error;
}

export async function buildScenario(data: unknown, source: ScenarioSource): Promise<Scenario> {
  try {
    return await new ScenarioBuilder(source).build(checked(scenarioSchema, data));
  } catch (error) {
    throw located(error, source);
  }
}
