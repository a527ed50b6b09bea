// What the library loads by name while it runs: the scripts of threads and pages, shaders, scenarios and optional packages.
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inflateSync } from 'node:zlib';
import { PACKED_COPY } from './packed-copy.js';
import { removeLeftover } from './unfinished.js';

let root: string | undefined;

/** Gives nothing in a user's bundle, which lies elsewhere, and as CommonJS has no `import.meta.url`. */
function installedRoot(): string | undefined {
  const folder = import.meta.url && join(fileURLToPath(import.meta.url), '../../../..');
  return folder && existsSync(join(folder, 'bin/tickfall.js')) ? folder : undefined;
}

/** Piscina starts threads only from files, so a bundle's copy must go to the disk. */
function unpackedRoot(): string {
  const folder = mkdtempSync(join(tmpdir(), 'tickfall-'));
  process.once('exit', () => removeLeftover(folder));
  const files: Record<string, string> = JSON.parse(inflateSync(Buffer.from(PACKED_COPY, 'base64')).toString());
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes, 'latin1');
  }
  return folder;
}

/** Where a file of this package is. `path` counts from the package's folder. */
export function shippedFile(path: string): string {
  root ??= installedRoot() ?? unpackedRoot();
  return join(root, path);
}

/** A bundler does not follow a name in a variable, so it neither misses the package nor takes in its native code. */
export function importOptional<Module>(name: string): Promise<Module> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}
