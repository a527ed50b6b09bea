// Builds a scenario's sensors and entities, once its files have been read.

import { DEFAULT_GAME } from '../../analytic/game-version.js';
import { type ErrorPlace, type FieldPath, InputError, underField } from '../../core/errors.js';
import { MAX_ENTITY_IDS } from '../../core/limits.js';
import { vectorToBlocks } from '../../core/units.js';
import type { Vector } from '../../core/vector.js';
import { grouped } from '../../core/words.js';
import { type Body, vectorIn } from '../../engine/entities/body.js';
import { reachOfRule } from '../../engine/entities/codes.js';
import { POSITION } from '../../engine/entities/columns.js';
import { type EntityGroup, valuesIn } from '../../engine/entities/groups.js';
import { type Sensor, SensorSet } from '../../engine/simulation/sensors.js';
import type { BlockMap } from '../../engine/voxels/block-map.js';
import { checkInRange, isInRange } from '../../engine/voxels/terrain.js';
import { checkIgnored, cornersOf, countedGroup, csvGroup, type GroupContext } from './groups.js';
import type { EntityEntry, ScenarioData } from './schema.js';

/** The files that a scenario names. */
export interface ScenarioFiles {
  /** By `mapKeyOf`. */
  readonly maps: Map<string, BlockMap>;
  /** By their paths as the scenario spells them. `name` is the path for messages. */
  readonly tables: Map<string, { readonly name: string; readonly text: string }>;
}

export type Warn = (place: ErrorPlace, parents: FieldPath, warning: string) => void;

export function sensorsOf({ sensors: given }: ScenarioData, origin: Vector): readonly Sensor[] {
  const sensors = new SensorSet();
  for (const [index, fields] of (given ?? []).entries())
    underField(['sensors', index], () => sensors.add(fields, origin));
  sensors.settle();
  return sensors.rows;
}

export class GroupBuilder {
  /** The scenes of a sweep share most of their entries, and a CSV file takes long to read. */
  private readonly built = new WeakMap<EntityEntry, { readonly context: string; readonly group: EntityGroup }>();

  constructor(
    private readonly tables: ScenarioFiles['tables'],
    private readonly warn: Warn,
  ) {}

  /** Without an origin, nothing is refused for being out of range. */
  groupsOf(data: ScenarioData, origin: Vector | undefined): EntityGroup[] {
    const { seed = 0, game = DEFAULT_GAME } = data;
    const sensorNames = new Set(data.sensors?.map(({ name }) => name));
    let firstId = 0;
    return data.entities.map((entry, index) => {
      const path = ['entities', index];
      const warn = (place: ErrorPlace, warning: string) => this.warn(place, path, warning);
      const group = underField(path, () => this.groupOf(entry, origin, { seed, game, sensorNames, firstId, warn }));
      firstId += group.count;
      if (firstId <= MAX_ENTITY_IDS) return group;
      throw new InputError(`this makes over ${grouped(MAX_ENTITY_IDS)} entities in all. Use fewer.`, { field: path });
    });
  }

  private groupOf(entry: EntityEntry, origin: Vector | undefined, context: GroupContext): EntityGroup {
    checkIgnored(entry, context);
    const known = this.built.get(entry);
    const text = [context.firstId, context.seed, context.game].join();
    const isKnown = known?.context === text;
    const group = isKnown ? known.group : this.newGroupOf(entry, undefined, context);
    this.built.set(entry, { context: text, group });
    for (const contact of new Set(origin && valuesIn(group, 'contact'))) {
      const reach = reachOfRule(contact);
      const stray = cornersOf(group, contact).find((point) => !isInRange(point, origin as Vector, reach));
      if (!stray) continue;
      // Only reading a CSV file again, with the origin known, finds the line of a row that is out of range.
      if (group.columns) this.newGroupOf(entry, origin, context);
      checkInRange(stray, origin as Vector, 'position', reach);
    }
    return group;
  }

  private newGroupOf({ count, file, ...fields }: EntityEntry, origin: Vector | undefined, context: GroupContext) {
    if (file === undefined) return countedGroup(fields, count ?? 1, context);
    if (count !== undefined || fields.position) {
      const field = [count === undefined ? 'position' : 'count'];
      throw new InputError('cannot be given beside file, whose rows say it. Remove one of them.', { field });
    }
    const checkRow = (body: Body) => {
      if (origin) checkInRange(vectorToBlocks(vectorIn(body, POSITION)), origin, 'position', reachOfRule(body.contact));
    };
    const table = this.tables.get(file);
    if (!table) throw new InputError('was not read with the scenario.', { field: ['file'] });
    return csvGroup(fields, table.name, table.text, context, checkRow);
  }
}
