// Builds the terrain and groups of a checked scenario. Files come through a callback, so this runs anywhere.

import { DEFAULT_GAME } from '../../analytic/game-version.js';
import { describeAt, type ErrorPlace, type FieldPath, InputError } from '../../core/errors.js';
import { MAX_CSV_BYTES } from '../../core/limits.js';
import { checked } from '../../core/schema.js';
import { decodeText } from '../../core/text.js';
import { grouped } from '../../core/words.js';
import { RULE_CODES, RULES } from '../../engine/entities/codes.js';
import { MIXED_COLLIDERS } from '../../engine/entities/collider-counts.js';
import { mixesColliders } from '../../engine/entities/colliding.js';
import { contactRulesOf, type EntityGroup } from '../../engine/entities/groups.js';
import type { ScenarioContent } from '../../engine/simulation/scene.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import type { BlockOverrides } from '../../engine/voxels/overrides.js';
import type { MapCut } from '../maps/read-map.js';
import { GroupBuilder, type ScenarioFiles, sensorsOf, type Warn } from './contents.js';
import { cornersOf } from './groups.js';
import { located } from './locate.js';
import type { CheckedSweep, Scenario } from './scenario.js';
import { DEFAULT_TICKS, type ScenarioData, scenarioSchema } from './schema.js';
import { SweepCheck } from './sweep/check.js';
import { Scenes } from './sweep/scenes.js';
import { importedMaps, importedTerrain, mapKeyOf, originFor, terrainCorners, withFills } from './terrain.js';

export interface ScenarioSource {
  /** Turns a path from the scenario into the one that `readFile`, `loadMap` and messages use. */
  resolve(path: string): string;
  readFile(file: string, maxBytes: number): Promise<Uint8Array>;
  loadMap(file: string, cut: MapCut): Promise<BlockMap>;
  locate(place: ErrorPlace): ErrorPlace;
}

/** Further warnings are counted, but not listed. */
const MAX_WARNINGS = 20;

function usesScoreboard(group: EntityGroup): boolean {
  return contactRulesOf(group).some((rule) => RULES[rule].isPoint);
}

class ScenarioBuilder {
  private readonly paths: string[] = [];
  private readonly files: ScenarioFiles = { maps: new Map(), tables: new Map() };
  private readonly warnings = new Set<string>();
  private unlistedCount = 0;

  constructor(private readonly source: ScenarioSource) {}

  async build(given: ScenarioData): Promise<Scenario> {
    const { ticks = DEFAULT_TICKS, seed = 0, game = DEFAULT_GAME } = given;
    const world = given.world ?? {};
    const warn: Warn = (place, parents, warning) => this.warn(place, parents, warning);
    const sweep = given.sweep && new SweepCheck(given, given.sweep);
    const data = sweep?.plain ?? given;
    for (const reader of [data, ...(sweep?.readers() ?? [])]) await this.readFiles(reader);
    const maps = importedMaps(world, this.files.maps);
    const groupBuilder = new GroupBuilder(this.files.tables, warn);
    const groups = groupBuilder.groupsOf(data, world.origin);
    const corners = [
      ...terrainCorners(world, maps),
      ...groups.flatMap((group) => cornersOf(group)),
      ...(sweep?.positions ?? []),
      ...(data.sensors ?? []).flatMap(({ min, max }) => [min, max]),
    ];
    const scoreboardCorners = [
      ...groups.flatMap((group) => cornersOf(group, RULE_CODES.scoreboard)),
      ...(sweep && usesScoreboard(groups[sweep.variation.watch]) ? sweep.positions : []),
    ];
    const origin = world.origin ?? originFor(corners, scoreboardCorners);
    const sensors = sensorsOf(data, origin);
    if (!world.origin) groupBuilder.groupsOf(data, origin);
    const warnOfWorld = (field: FieldPath, warning: string) => warn({}, field, warning);
    const terrain = withFills(importedTerrain({ ...world, origin }, game, maps, warnOfWorld), world, warnOfWorld);
    if (groups.some(usesScoreboard)) this.warnOfIgnored(world.blocks);
    if (mixesColliders(groups)) warn({}, ['entities'], MIXED_COLLIDERS);
    const entityCount = groups.reduce((sum, { count }) => sum + count, 0);
    const content = { ticks, seed, game, terrain: terrain.data, sensors, groups, entityCount };
    const checkedSweep = sweep && this.checkedSweep(sweep, content, warn);
    const unlisted = this.unlistedCount > 0 ? [`${grouped(this.unlistedCount)} more like these.`] : [];
    const { source } = this;
    return {
      ...content,
      terrainOptions: terrain.options,
      firstEntry: given.entities[0],
      sweep: checkedSweep,
      given,
      files: this.paths,
      warnings: [...this.warnings, ...unlisted],
      locate: (place) => source.locate(place),
    };
  }

  private checkedSweep(check: SweepCheck, content: ScenarioContent, warn: Warn): CheckedSweep {
    const { variation } = check;
    // Maps take much memory, so they are kept only if rows may need to paste them again.
    const files = variation.changes('world', 'game') ? this.files : { ...this.files, maps: new Map() };
    let isChecking = true;
    const scenes = new Scenes(variation.data.scenario as ScenarioData, files, content.terrain, (...warning) => {
      if (isChecking && this.warnings.size < MAX_WARNINGS) warn(...warning);
    });
    const survey = check.survey(scenes, content);
    isChecking = false;
    return { variation, scenes, survey };
  }

  private async readFiles({ world, entities }: ScenarioData): Promise<void> {
    const { source } = this;
    const { maps, tables } = this.files;
    for (const [index, each] of (world?.import ?? []).entries()) {
      const load = (path: string) => source.loadMap(path, { from: each.from, to: each.to });
      if (!maps.has(mapKeyOf(each)))
        maps.set(mapKeyOf(each), await this.read(each.file, ['world', 'import', index], load));
    }
    const load = async (name: string) => ({ name, text: decodeText(await source.readFile(name, MAX_CSV_BYTES), name) });
    for (const [index, { file }] of entities.entries())
      if (file !== undefined && !tables.has(file)) tables.set(file, await this.read(file, ['entities', index], load));
  }

  private warnOfIgnored(overrides: BlockOverrides = {}): void {
    for (const [name, { shape, slipperiness }] of Object.entries(overrides)) {
      const warn = (key: string, remedy: string) =>
        this.warn({}, ['world', 'blocks', name, key], `the scoreboard rule ignores this. ${remedy}`);
      if (typeof shape === 'object' && shape.length > 0) warn('shape', 'It takes the block for a whole cube.');
      if (slipperiness !== undefined) warn('slipperiness', "Only an entity's own groundDrag slows it on the ground.");
    }
  }

  private warn(place: ErrorPlace, parents: FieldPath, warning: string): void {
    if (this.warnings.size === MAX_WARNINGS) {
      this.unlistedCount++;
      return;
    }
    const full = place.file === undefined ? { field: [...parents, ...(place.field ?? [])] } : place;
    this.warnings.add(describeAt(this.source.locate(full), warning));
  }

  /** A file that cannot be read is a fault of the field that names it. */
  private async read<Content>(
    path: string,
    entry: FieldPath,
    load: (file: string) => Promise<Content>,
  ): Promise<Content> {
    const file = this.source.resolve(path);
    this.paths.push(file);
    try {
      return await load(file);
    } catch (error) {
      throw error instanceof InputError ? error.under(...entry, ...(error.place.field ? [] : ['file'])) : error;
    }
  }
}

/** The scenario as a plain run has it. */
export function withoutSweep(data: ScenarioData): ScenarioData {
  return data.sweep ? new SweepCheck(data, data.sweep).plain : data;
}

export async function buildScenario(data: unknown, source: ScenarioSource): Promise<Scenario> {
  try {
    return await new ScenarioBuilder(source).build(checked(scenarioSchema, data));
  } catch (error) {
    throw located(error, source);
  }
}
