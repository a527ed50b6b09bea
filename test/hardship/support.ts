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

/** Neither its run nor a launch of its sweep ends within a test. */
export const ENDLESS = {
  ticks: 2e9,
  world: { ground: 0 },
  entities: [
    { position: [0, 9, 0], restitution: 1 },
    { position: [0, 9, 0], restitution: 1, count: 999 },
  ],
  sweep: { vary: { 'position.y': { from: 1, to: 2, count: 100 } } },
};

/** All that is in a folder, hidden or not, with each file's bytes as text. */
export function contentsOf(folder) {
  const read = (path) => (statSync(path).isFile() ? readFileSync(path, 'latin1') : null);
  return Object.fromEntries(readdirSync(folder, { recursive: true }).map((name) => [name, read(join(folder, name))]));
}
