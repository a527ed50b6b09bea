// Scenarios from disk.
import { readFile, stat } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError, inFile, type Place } from '../core/errors.js';
import { MAX_SCENARIO_BYTES } from '../core/limits.js';
import { buildScenario, type ScenarioSource } from './build.js';
import { ScenarioDocument } from './document.js';
import type { Scenario } from './scenario.js';
import type { ScenarioData } from './schema.js';
import { decodeText } from './text.js';

const READ_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: 'permission is denied. Make it readable',
};

async function readLimited(file: string, maxBytes: number): Promise<Uint8Array> {
  let fault = `it is over ${maxBytes >> 20} MiB. Split it, or use a smaller one`;
  try {
    const stats = await stat(file);
    if (stats.isCharacterDevice()) fault = 'it is a device. Name a file';
    else if (stats.size <= maxBytes) return await readFile(file);
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    fault = READ_FAULTS[code] ?? `${message}. Check the path`;
  }
  throw new InputError(`cannot read ${file}: ${fault}.`);
}

function sourceIn(folder: string, locate: (place: Place) => Place): ScenarioSource {
  return {
    locate,
    async readFile(path, maxBytes) {
      const file = isAbsolute(path) ? path : join(folder, path);
      return { file, bytes: await readLimited(file, maxBytes) };
    },
  };
}

/** Reads and checks a YAML or JSON file, or data of the same form, whose paths count from the working folder. */
export async function loadScenario(input: string | URL | ScenarioData): Promise<Scenario> {
  if (input instanceof URL) return loadScenario(fileURLToPath(input));
  if (typeof input !== 'string')
    return buildScenario(
      input,
      sourceIn('.', (place) => place),
    );
  const bytes = await readLimited(input, MAX_SCENARIO_BYTES);
  const document = new ScenarioDocument(
    input,
    inFile(input, () => decodeText(bytes)),
  );
  const scenario = await buildScenario(
    document.read(),
    sourceIn(dirname(input), (place) => document.locate(place)),
  );
  return { ...scenario, files: [input, ...scenario.files] };
}
