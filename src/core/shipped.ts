// Finds what the library loads by name while it runs: scripts, shaders, scenarios and optional packages.

import { existsSync, mkdirSync, mkdtempSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inflateSync } from 'node:zlib';
import { removeLeftover } from './files/unfinished.js';
import { PACKED_COPY } from './packed-copy.js';

/** An installed package has its scripts two folders deep in dist. A user's bundle lies elsewhere, or has no URL. */
function installedRoot(): string | undefined {
  if (!/\/dist\/src\/[^/]+\/[^/]+$/.test(import.meta.url ?? '')) return undefined;
  const folder = join(fileURLToPath(import.meta.url), '../../../..');
  return existsSync(join(folder, 'bin/tickfall.js')) ? folder : undefined;
}

/** Piscina starts threads only from files, so a bundle's copy must go to the disk. Only its owner can enter the folder. */
function unpack(): { readonly folder: string; isWhole(): boolean } {
  const folder = mkdtempSync(join(tmpdir(), 'tickfall-'));
  process.once('exit', () => removeLeftover(folder));
  const files: Record<string, string> = JSON.parse(inflateSync(Buffer.from(PACKED_COPY, 'base64')).toString());
  for (const [path, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes, 'latin1');
  }
  const [paths, { uid }] = [Object.keys(files), statSync(folder)];
  const isOurs = (path: string) => statSync(join(folder, path), { throwIfNoEntry: false })?.uid === uid;
  return { folder, isWhole: () => paths.every(isOurs) };
}

let unpacked: ReturnType<typeof unpack> | undefined;

/** Finds a file of this package. `path` is relative to the package's folder. */
export function shippedFile(path: string): string {
  const root = installedRoot();
  if (root) return join(root, path);
  // Systems clear old temporary files under a server that runs for weeks, and another user could then take their names.
  if (!unpacked?.isWhole()) unpacked = unpack();
  return join(unpacked.folder, path);
}

/** A bundler does not follow a name in a variable, so it neither misses the package nor takes in its native code. */
export function importOptional<Module>(name: string): Promise<Module> {
  return import(/* @vite-ignore */ /* webpackIgnore: true */ name);
}
