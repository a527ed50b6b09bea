// Builds the terrain and groups of a checked scenario. Files come through a callback, so this runs anywhere.

import { DEFAULT_GAME } from '../../analytic/game-version.js';
import { describeAt, type ErrorPlace, type FieldPath, InputError, underField } from '../../core/errors.js';
import { MAX_CSV_BYTES, MAX_ENTITY_IDS } from '../../core/limits.js';
import { checked } from '../../core/schema.js';
import { decodeText } from '../../core/text.js';
import { vectorToBlocks } from '../../core/units.js';
import type { Vector } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { type Body, vectorIn } from '../../engine/entities/body.js';
import { RULE_CODES, RULES, reachOfRule } from '../../engine/entities/codes.js';
import { POSITION } from '../../engine/entities/columns.js';
import { contactRulesOf, type EntityGroup, valuesIn } from '../../engine/entities/groups.js';
import { SensorSet } from '../../engine/simulation/sensors.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import type { BlockOverrides } from '../../engine/voxels/overrides.js';
import { checkInRange, isInRange } from '../../engine/voxels/terrain.js';
import { turnedMap } from '../../engine/voxels/turn-map.js';
import type { MapCut } from '../maps/read-map.js';
import { checkIgnored, cornersOf, countedGroup, csvGroup, type GroupContext } from './groups.js';
import { located } from './locate.js';
import type { Scenario } from './scenario.js';
import { DEFAULT_TICKS, type EntityEntry, type ScenarioData, scenarioSchema } from './schema.js';
import { SweepCheck } from './sweep/check.js';
import { originFor, terrainCorners, terrainOf } from './terrain.js';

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
  private readonly files: string[] = [];
  private readonly warnings: string[] = [];
  private warningCount = 0;

  constructor(private readonly source: ScenarioSource) {}

  async build(data: ScenarioData): Promise<Scenario> {
    const { ticks = DEFAULT_TICKS, seed = 0, game = DEFAULT_GAME } = data;
    const world = data.world ?? {};
    const maps: BlockMap[] = [];
    for (const [index, { file, from, to, rotate, mirror }] of (world.import ?? []).entries()) {
      const map = await this.read(file, ['world', 'import', index], (path) => this.source.loadMap(path, { from, to }));
      maps.push(turnedMap(map, { rotate, mirror }));
    }
    const sensorFields = data.sensors ?? [];
    const settings = { seed, game, sensorNames: new Set(sensorFields.map(({ name }) => name)) };
    const sweep = data.sweep && new SweepCheck(data.entities[0], data.sweep, settings);
    const entries = sweep ? data.entities.with(0, sweep.entry) : data.entities;
    const groups = await this.groupsOf(entries, settings, world.origin);
    const corners = [
      ...terrainCorners(world, maps),
      ...groups.flatMap((group) => cornersOf(group)),
      ...(sweep?.positions ?? []),
    ];
    const scoreboardCorners = [
      ...groups.flatMap((group) => cornersOf(group, RULE_CODES.scoreboard)),
      ...(sweep && usesScoreboard(groups[0]) ? sweep.positions : []),
    ];
    const sensorCorners = sensorFields.flatMap(({ min, max }) => [min, max]);
    const origin = world.origin ?? originFor([...corners, ...sensorCorners], scoreboardCorners);
    const sensors = new SensorSet();
    for (const [index, fields] of sensorFields.entries())
      underField(['sensors', index], () => sensors.add(fields, origin));
    sensors.settle();
    for (const [index, group] of groups.entries()) {
      for (const contact of new Set(valuesIn(group, 'contact'))) {
        const reach = reachOfRule(contact);
        const stray = cornersOf(group, contact).find((point) => !isInRange(point, origin, reach));
        if (!stray) continue;
        // Only reading a CSV file again, with the origin known, finds the line of a row that is out of range.
        if (group.columns) await this.groupsOf(entries, settings, origin);
        underField(['entities', index], () => checkInRange(stray, origin, 'position', reach));
      }
    }
    sweep?.checkLaunches(origin);
    const terrain = terrainOf({ ...world, origin }, game, maps, (field, warning) => this.warn({}, field, warning));
    if (groups.some(usesScoreboard)) this.warnOfIgnored(world.blocks);
    const entityCount = groups.reduce((sum, { count }) => sum + count, 0);
    if (this.warningCount > MAX_WARNINGS)
      this.warnings.push(`${grouped(this.warningCount - MAX_WARNINGS)} more like these.`);
    const { files, warnings, source } = this;
    return {
      ticks,
      seed,
      game,
      terrain: terrain.data,
      sensors: sensors.rows,
      groups,
      entityCount,
      terrainOptions: terrain.options,
      firstEntry: data.entities[0],
      sweep: data.sweep,
      files,
      warnings,
      locate: (place) => source.locate(place),
    };
  }

  private async groupsOf(
    entries: readonly EntityEntry[],
    settings: Pick<GroupContext, 'seed' | 'game' | 'sensorNames'>,
    origin: Vector | undefined,
  ): Promise<EntityGroup[]> {
    const groups: EntityGroup[] = [];
    let firstId = 0;
    for (const [index, entry] of entries.entries()) {
      const path = ['entities', index];
      const warn = (place: ErrorPlace, warning: string) => this.warn(place, path, warning);
      groups.push(await this.groupOf(entry, path, origin, { ...settings, firstId, warn }));
      firstId += groups[index].count;
      if (firstId > MAX_ENTITY_IDS) {
        throw new InputError(`this makes over ${grouped(MAX_ENTITY_IDS)} entities in all. Use fewer.`, { field: path });
      }
    }
    return groups;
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
    if (++this.warningCount > MAX_WARNINGS) return;
    const full = place.file === undefined ? { field: [...parents, ...(place.field ?? [])] } : place;
    this.warnings.push(describeAt(this.source.locate(full), warning));
  }

  /** A file that cannot be read is a fault of the field that names it. */
  private async read<Content>(
    path: string,
    entry: FieldPath,
    load: (file: string) => Promise<Content>,
  ): Promise<Content> {
    const file = this.source.resolve(path);
    this.files.push(file);
    try {
      return await load(file);
    } catch (error) {
      throw error instanceof InputError ? error.under(...entry, ...(error.place.field ? [] : ['file'])) : error;
    }
  }

  private async groupOf(
    { count, file, ...fields }: EntityEntry,
    path: FieldPath,
    origin: Vector | undefined,
    context: GroupContext,
  ): Promise<EntityGroup> {
    underField(path, () => checkIgnored(fields, context));
    if (file === undefined) return underField(path, () => countedGroup(fields, count ?? 1, context));
    if (count !== undefined || fields.position) {
      const field = [...path, count === undefined ? 'position' : 'count'];
      throw new InputError('cannot be given beside file, whose rows say it. Remove one of them.', { field });
    }
    const checkRow = (body: Body) => {
      if (origin) checkInRange(vectorToBlocks(vectorIn(body, POSITION)), origin, 'position', reachOfRule(body.contact));
    };
    return this.read(file, path, async (name) => {
      const text = decodeText(await this.source.readFile(name, MAX_CSV_BYTES), name);
      return csvGroup(fields, name, text, context, checkRow);
    });
  }
}

export async function buildScenario(data: unknown, source: ScenarioSource): Promise<Scenario> {
  try {
    return await new ScenarioBuilder(source).build(checked(scenarioSchema, data));
  } catch (error) {
    throw located(error, source);
  }
}
