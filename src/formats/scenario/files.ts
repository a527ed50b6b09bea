// Scenarios from disk.

import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ErrorPlace, InputError, inFile } from '../../core/errors.js';
import { pathFrom } from '../../core/files/paths.js';
import { readLimited } from '../../core/files/read.js';
import { MAX_SCENARIO_BYTES } from '../../core/limits.js';
import { decodeText } from '../../core/text.js';
import { loadMap } from '../maps/files.js';
import { buildScenario, type ScenarioSource } from './build.js';
import { ScenarioDocument } from './document.js';
import type { Scenario } from './scenario.js';
import type { ScenarioData } from './schema.js';

export function sourceIn(folder: string, locate: (place: ErrorPlace) => ErrorPlace): ScenarioSource {
  return { locate, loadMap, readFile: readLimited, resolve: (path) => pathFrom(folder, path) };
}

export async function readDocument(file: string): Promise<ScenarioDocument> {
  const bytes = await readLimited(file, MAX_SCENARIO_BYTES);
  return new ScenarioDocument(
    file,
    inFile(file, () => decodeText(bytes)),
  );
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
  if (typeof input !== 'string')
    return buildScenario(
      input,
      sourceIn('.', (place) => place),
    );
  const document = await readDocument(input);
  const scenario = await buildScenario(
    document.read(),
    sourceIn(dirname(input), (place) => document.locate(place)),
  );
  return { ...scenario, files: [input, ...scenario.files] };
}
