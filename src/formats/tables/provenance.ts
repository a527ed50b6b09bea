// Where a table came from, as Parquet's key-value metadata. It holds only what decides the rows, so that a table has
// the same bytes however and wherever the work was done.

import { createHash } from 'node:crypto';
import { win32 } from 'node:path';
import { PHYSICS_VERSION } from '../../../assembly/abi/units.js';
import { tickfallVersion } from '../../core/version.js';
import type { Scenario } from '../scenario/scenario.js';
import type { TableMetadata } from './table.js';

/** Every reader loads the whole footer before it reads a row. */
const MAX_SCENARIO_BYTES = 1 << 20;

/** A field that holds a path, or a key of `sweep.vary` that leads to one. */
const PATH_KEY = /(^|\.)file$/;

/** Cuts each absolute path down to its last name. The rules of Windows know both kinds of separator. */
function withoutFolders(value: unknown): unknown {
  if (typeof value === 'string') return win32.isAbsolute(value) ? win32.basename(value) : value;
  if (Array.isArray(value)) return value.map(withoutFolders);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withoutFolders(each)]));
}

/** `settings` add to the scenario's own values or replace them. One that is undefined is left out. */
export function provenanceOf({ given, game, seed }: Scenario, settings: TableMetadata): TableMetadata {
  // `$schema` is only for editors, and often names a folder.
  const json = JSON.stringify({ ...given, $schema: undefined }, (key, value) =>
    PATH_KEY.test(key) ? withoutFolders(value) : value,
  );
  return {
    version: tickfallVersion(),
    physicsVersion: PHYSICS_VERSION,
    game,
    seed,
    ...settings,
    scenarioSha256: createHash('sha256').update(json).digest('hex'),
    scenario: Buffer.byteLength(json) <= MAX_SCENARIO_BYTES ? json : undefined,
  };
}
