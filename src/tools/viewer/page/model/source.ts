// A scenario as the page has it: terrain that is ready, and entities that it reads again under each tuning.

import { InputError } from '../../../../core/errors.js';
import { readSnapshot } from '../../../../engine/snapshot/snapshot.js';
import type { TerrainData } from '../../../../engine/voxels/terrain.js';
import { buildScenario, withoutSweep } from '../../../../formats/scenario/build.js';
import { ScenarioDocument } from '../../../../formats/scenario/document.js';
import type { Scenario } from '../../../../formats/scenario/scenario.js';
import type { ScenarioData } from '../../../../formats/scenario/schema.js';
import { unpacked } from '../../../page-kit/dom.js';
import type { ViewData } from '../../view-data.js';
import { type Tuning, tunedData } from './tuning.js';

export interface Source {
  readonly view: ViewData;
  readonly data: ScenarioData;
  readonly terrain: TerrainData;
  build(tuning: Tuning): Promise<Scenario>;
}

export async function openSource(view: ViewData): Promise<Source> {
  const document = new ScenarioDocument(view.name, view.text);
  const data = document.read() as ScenarioData;
  const terrain = readSnapshot(await unpacked(view.world)).terrain.data;
  const tables = new Map(view.tables);
  const build = async (tuning: Tuning) => {
    const scenario = await buildScenario(
      { ...withoutSweep(tunedData(data, tuning)), world: { origin: terrain.origin } },
      {
        resolve: (path) => path,
        readFile: async (path) => new Uint8Array(await unpacked(tables.get(path) as string)),
        loadMap: () => Promise.reject(new InputError('a page reads no maps.')),
        locate: (place) => document.locate(place),
      },
    );
    return { ...scenario, terrain, ticks: view.ticks ?? scenario.ticks };
  };
  return { view, data, terrain, build };
}
