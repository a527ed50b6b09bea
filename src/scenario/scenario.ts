// A scenario once it is read and checked: plain data, which any thread can spawn any part of.
import type { ErrorPlace } from '../core/errors.js';
import type { Vector } from '../core/vector.js';
import type { Body } from '../entities/body.js';
import type { Sensor } from '../simulation/sensors.js';
import type { TerrainData, TerrainOptions } from '../voxels/terrain.js';
import type { Range, RangedFields } from './ranges.js';
import type { EntityEntry } from './schema.js';
import type { SweepData } from './sweep/schema.js';

export interface IdRange {
  readonly firstId: number;
  readonly count: number;
}

/** The entities of one entry, with neighbouring ids. Each is `body`, but for what the rest changes. */
export interface EntityGroup extends IdRange {
  readonly body: Body;
  /** Drawn until the entity is clear of blocks. In units. */
  readonly position?: Range<Vector>;
  /** The only other field that is drawn, in units, with any launch added. */
  readonly velocity?: Range<Vector>;
  /** Where more is drawn than those two, each entity's body is made from these. */
  readonly fields?: RangedFields;
  /** From a CSV file: each `Column` in which rows differ from `body`, in memory that threads share. */
  readonly columns?: ReadonlyMap<number, Int32Array | Float64Array>;
}

export interface ScenarioContent {
  readonly ticks: number;
  readonly seed: number;
  readonly game: string;
  /** @internal */
  readonly terrain: TerrainData;
  /** @internal In the order of their names. */
  readonly sensors: readonly Sensor[];
  /** @internal One for each entry of `entities`. */
  readonly groups: readonly EntityGroup[];
  readonly entityCount: number;
}

export interface Scenario extends ScenarioContent {
  /** @internal These three are as the file gave them, with the origin that was chosen. */
  readonly terrainOptions: TerrainOptions;
  /** @internal */
  readonly firstEntry: EntityEntry | undefined;
  /** @internal */
  readonly sweep: SweepData | undefined;
  /** The files that it was read from. */
  readonly files: readonly string[];
  readonly warnings: readonly string[];
  /** @internal Adds the file and line to the place of a field. */
  locate(place: ErrorPlace): ErrorPlace;
}
