import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const IS_WINDOWS = process.platform === 'win32';

/** Every command takes it. */
export const SCENE = {
  ticks: 20,
  world: { ground: 0 },
  entities: [
    { preset: 'classic', position: [0, 3, 0], speed: 0.5 },
    { preset: 'classic', position: [0, 3, 0], count: 40 },
  ],
  sweep: { vary: { pitch: { from: -80, to: 0, count: 50 } } },
};

/** All that is in a folder, hidden or not, with each file's bytes as text. */
export function contentsOf(folder) {
  const read = (path) => (statSync(path).isFile() ? readFileSync(path, 'latin1') : null);
  return Object.fromEntries(readdirSync(folder, { recursive: true }).map((name) => [name, read(join(folder, name))]));
}
