// Builds the scenes of a sweep from their data. What a scene shares with an earlier one is not built again.

import { DEFAULT_GAME } from '../../../analytic/game-version.js';
import type { FieldPath } from '../../../core/errors.js';
import type { ScenarioContent } from '../../../engine/simulation/scene.js';
import type { Sensor } from '../../../engine/simulation/sensors.js';
import type { BlockMap } from '../../../engine/voxels/block-map.js';
import type { Terrain, TerrainData, TerrainOptions } from '../../../engine/voxels/terrain.js';
import { GroupBuilder, type ScenarioFiles, sensorsOf, type Warn } from '../contents.js';
import { DEFAULT_TICKS, type ScenarioData } from '../schema.js';
import { importedMaps, importedTerrain, mapKeyOf, optionsOf, type WorldData, withFills } from '../terrain.js';

/** Each cache holds this many terrains, with this many sections in all, but always the last one. */
const MOST_CACHED_TERRAINS = 512;
const MOST_CACHED_SECTIONS = { imported: 1 << 16, filled: 1 << 19 };

/** It drops the terrain that was used longest ago. */
class TerrainCache {
  private readonly terrains = new Map<string, Terrain>();

  constructor(private readonly mostSections: number) {}

  get(content: unknown, build: () => Terrain): Terrain {
    const { terrains } = this;
    const key = JSON.stringify(content);
    const terrain = terrains.get(key) ?? build();
    terrains.delete(key);
    let sections = [...terrains.values(), terrain].reduce((sum, { grid }) => sum + grid.data.sections.size, 0);
    for (const [oldKey, { grid }] of terrains) {
      if (terrains.size < MOST_CACHED_TERRAINS && sections <= this.mostSections) break;
      terrains.delete(oldKey);
      sections -= grid.data.sections.size;
    }
    terrains.set(key, terrain);
    return terrain;
  }
}

export interface SweepScene extends ScenarioContent {
  /** It is missing where the terrain is the scenario's own. */
  readonly terrainOptions?: TerrainOptions;
}

export class Scenes {
  private readonly groups: GroupBuilder;
  private readonly imported = new TerrainCache(MOST_CACHED_SECTIONS.imported);
  private readonly filled = new TerrainCache(MOST_CACHED_SECTIONS.filled);
  private readonly sensors = new WeakMap<object, readonly Sensor[]>();

  /** `terrain` is that of `data`. The maps are needed only if a scene has another. */
  constructor(
    readonly data: ScenarioData,
    readonly files: ScenarioFiles,
    private readonly terrain: TerrainData,
    private readonly warn: Warn = () => {},
  ) {
    this.groups = new GroupBuilder(files.tables, warn);
  }

  /** `data` must share with the scenario's own whatever it leaves as it is. */
  of(data: ScenarioData): SweepScene {
    const { ticks = DEFAULT_TICKS, seed = 0, game = DEFAULT_GAME } = data;
    const { origin } = this.terrain;
    const groups = this.groups.groupsOf(data, origin);
    const sensors = this.sensors.get(data.sensors ?? this) ?? sensorsOf(data, origin);
    this.sensors.set(data.sensors ?? this, sensors);
    const isOwn = data.world === this.data.world && game === (this.data.game ?? DEFAULT_GAME);
    const other = isOwn ? undefined : this.terrainOf({ ...data.world, origin }, game);
    const entityCount = groups.reduce((sum, { count }) => sum + count, 0);
    const terrain = other?.data ?? this.terrain;
    return { ticks, seed, game, terrain, terrainOptions: other?.options, sensors, groups, entityCount };
  }

  private terrainOf(world: WorldData, game: string): Terrain {
    const warn = (field: FieldPath, warning: string) => this.warn({}, field, warning);
    const { maps } = this.files;
    return this.filled.get([game, world], () => {
      const imported = this.imported.get([game, world.ground, world.import], () =>
        importedTerrain(world, game, importedMaps(world, maps), warn),
      );
      const unturned = (world.import ?? []).map((each) => maps.get(mapKeyOf(each)) as BlockMap);
      return withFills(imported.fork(optionsOf(world, game, unturned).blocks), world, warn);
    });
  }
}
