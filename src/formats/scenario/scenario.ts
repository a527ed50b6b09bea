// A scenario once it is read and checked: plain data, which any thread can spawn any part of.

import type { ErrorPlace } from '../../core/errors.js';
import type { ScenarioContent } from '../../engine/simulation/scene.js';
import type { TerrainOptions } from '../../engine/voxels/terrain.js';
import type { EntityEntry, ScenarioData } from './schema.js';
import type { SweepSurvey } from './sweep/check.js';
import type { Scenes } from './sweep/scenes.js';
import type { Variation } from './sweep/variation.js';

export interface CheckedSweep {
  readonly variation: Variation;
  readonly scenes: Scenes;
  readonly survey: SweepSurvey;
}

export interface Scenario extends ScenarioContent {
  /** @internal This field and the next are as the file gave them, but with the origin that was chosen. */
  readonly terrainOptions: TerrainOptions;
  /** @internal */
  readonly firstEntry: EntityEntry | undefined;
  /** @internal */
  readonly sweep: CheckedSweep | undefined;
  /** @internal What it was built from, for the metadata of tables. */
  readonly given: ScenarioData;
  /** The files that it was read from. */
  readonly files: readonly string[];
  readonly warnings: readonly string[];
  /** @internal Adds the file and line to the place of a field. */
  locate(place: ErrorPlace): ErrorPlace;
}
