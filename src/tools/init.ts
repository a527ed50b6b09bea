import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError } from '../core/errors.js';
import { canonicalPath, writeWhole } from '../core/files/pending-file.js';
import { checked, text } from '../core/schema.js';
import { shippedFile } from '../core/shipped.js';
import { shippedScenario } from '../formats/scenario/shipped.js';

export const STARTER_FILE = 'scenario.yaml';

/** Relative, so that a project can move. Editors end the address at a space, which a URL has not. */
function schemaAddressFrom(file: string): string {
  const schema = shippedFile('scenario.schema.json');
  const path = relative(dirname(canonicalPath(file)), schema);
  return isAbsolute(path) || /\s/.test(path) ? pathToFileURL(schema).href : path.replaceAll(sep, '/');
}

/** Writes a commented scenario to start from. It never replaces a file. */
export async function initScenario(file: string = STARTER_FILE): Promise<{ file: string }> {
  checked(text('Use the path of a .yaml file.'), file, 'file');
  if (!/^\.ya?ml$/i.test(extname(file)))
    throw new InputError(`the starter is YAML, and ${file} is not. End its name with .yaml.`);
  if (existsSync(canonicalPath(file)))
    throw new InputError(`${file} exists already. Name another file, as in: tickfall init other.yaml`);
  const starter = readFileSync(shippedScenario('starter'), 'utf8');
  writeWhole(file, Buffer.from(starter.replace(/(?<=\$schema=)\S+/, () => schemaAddressFrom(file))));
  return { file };
}
