import { basename, dirname } from 'node:path';
import { stringify } from 'yaml';
import { sceneSnapshot } from '../../batch/sweep/scene-snapshot.js';
import { InputError } from '../../core/errors.js';
import { readLimited } from '../../core/files/read.js';
import { MAX_CSV_BYTES, MAX_VIEW_DATA_BYTES, MAX_VIEW_ENTITIES, MAX_YAML_CHARACTERS } from '../../core/limits.js';
import { grouped } from '../../core/words.js';
import { interactingRange } from '../../engine/entities/colliding.js';
import { buildScenario, type ScenarioSource } from '../../formats/scenario/build.js';
import { readDocument, sourceIn } from '../../formats/scenario/files.js';
import { locating } from '../../formats/scenario/locate.js';
import type { Scenario } from '../../formats/scenario/scenario.js';
import type { ScenarioData } from '../../formats/scenario/schema.js';
import { dataOfRow, scenarioOfRow } from '../../formats/scenario/sweep/row.js';
import { packedWithin } from '../page-kit/html.js';
import { runScenario } from '../run/run.js';
import { regionPathsOf } from './regions.js';
import type { ViewData } from './view-data.js';

export interface ViewChoice {
  /** Shows one row of the scenario's sweep. */
  readonly row?: number;
  /** Overrides the scenario's `ticks`. */
  readonly ticks?: number;
}

function textOf(data: ScenarioData): string {
  const json = JSON.stringify(data);
  const yaml = json.length > MAX_YAML_CHARACTERS ? json : stringify(data, { aliasDuplicateObjects: false });
  return yaml.length > MAX_YAML_CHARACTERS ? json : yaml;
}

function checkSize({ entityCount, groups }: Scenario, ticks: number): void {
  interactingRange(groups, ticks);
  if (entityCount <= MAX_VIEW_ENTITIES) return;
  const problem = `a page holds at most ${grouped(MAX_VIEW_ENTITIES)} entities, and this has ${grouped(entityCount)}`;
  throw new InputError(`${problem}. Lower a count to look at it.`, { field: ['entities'] });
}

/** Returns a function that packs a page's data, and that refuses once the total passes the limit. */
function packer(file: string): (bytes: Uint8Array) => string {
  let room = MAX_VIEW_DATA_BYTES;
  return (bytes) => {
    const text = packedWithin(bytes, room);
    const limit = `a page holds at most ${MAX_VIEW_DATA_BYTES >> 20} MiB of packed terrain and CSV files`;
    if (text === undefined) throw new InputError(`${limit}. Import less to look at it.`, { file });
    room -= text.length;
    return text;
  };
}

/** `files` gains each file that the scenario names, even if reading then fails. */
export async function readView(file: string, { row, ticks }: ViewChoice, files: Set<string>): Promise<ViewData> {
  files.add(file);
  const document = await readDocument(file);
  const source = sourceIn(dirname(file), document);
  const resolve = (path: string) => {
    files.add(source.resolve(path));
    return source.resolve(path);
  };
  const loadMap: ScenarioSource['loadMap'] = async (path, cut) => {
    for (const each of await regionPathsOf(path, cut)) files.add(each);
    return source.loadMap(path, cut);
  };
  const given = document.read() as ScenarioData;
  const whole = await buildScenario(given, { ...source, resolve, loadMap });
  const scenario = scenarioOfRow(whole, row, ticks);
  const ofRow = row === undefined ? undefined : dataOfRow(whole, row, ticks);
  const data = ofRow ? { ...ofRow, world: { ...ofRow.world, origin: scenario.terrain.origin } } : given;
  locating(scenario, () => checkSize(scenario, ticks ?? scenario.ticks));
  // Some mistakes show only when the entities are placed, such as a random position with no room.
  await runScenario(scenario, { ticks: 0, threads: 1, verify: 'off' });
  const tables: [string, string][] = [];
  const pack = packer(file);
  for (const path of new Set(data.entities.flatMap((entry) => entry.file ?? [])))
    tables.push([path, pack(await readLimited(resolve(path), MAX_CSV_BYTES))]);
  return {
    name: basename(file) + (row === undefined ? '' : `, row ${row}`),
    text: row === undefined ? document.text : textOf(data),
    world: pack(sceneSnapshot(scenario)),
    ticks,
    tables,
    // A page may be shared, so it must not reveal the user's folders.
    warnings: scenario.warnings.map((warning) => warning.replace(file, () => basename(file))),
  };
}
