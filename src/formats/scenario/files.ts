// Loads scenarios from disk.

import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ErrorPlace, InputError } from '../../core/errors.js';
import { pathFrom } from '../../core/files/paths.js';
import { readLimited } from '../../core/files/read.js';
import { MAX_SCENARIO_BYTES } from '../../core/limits.js';
import { decodeText } from '../../core/text.js';
import { loadMap } from '../maps/files.js';
import { buildScenario, type ScenarioSource } from './build.js';
import { ScenarioDocument } from './document.js';
import type { Scenario } from './scenario.js';
import type { ScenarioData } from './schema.js';

export function sourceIn(folder: string, document?: ScenarioDocument): ScenarioSource {
  const locate = (place: ErrorPlace) => document?.locate(place) ?? place;
  return { locate, loadMap, readFile: readLimited, resolve: (path) => pathFrom(folder, path) };
}

export async function readDocument(file: string): Promise<ScenarioDocument> {
  return new ScenarioDocument(file, decodeText(await readLimited(file, MAX_SCENARIO_BYTES), file));
}

/** A file's path, data of the same form, or what `loadScenario` gave. */
export type ScenarioInput = string | URL | ScenarioData | Scenario;

function isLoaded(input: ScenarioInput): input is Scenario {
  return typeof (input as Partial<Scenario> | null)?.locate === 'function';
}

export async function scenarioFrom(input: ScenarioInput): Promise<Scenario> {
  return isLoaded(input) ? input : loadScenario(input);
}

/** Reads and checks a YAML or JSON file, or data of the same form, whose paths count from the working folder. */
export async function loadScenario(input: string | URL | ScenarioData): Promise<Scenario> {
  if (input instanceof URL && input.protocol !== 'file:')
    throw new InputError(`cannot read a URL that starts with ${input.protocol} Name a file.`);
  if (input instanceof URL) return loadScenario(fileURLToPath(input));
  if (typeof input !== 'string') return buildScenario(input, sourceIn('.'));
  const document = await readDocument(input);
  const scenario = await buildScenario(document.read(), sourceIn(dirname(input), document));
  return { ...scenario, files: [input, ...scenario.files] };
}
