import { readdirSync, statSync } from 'node:fs';

/** The file at `path`, or all those below it, in a fixed order and with / between names. */
export function filesIn(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(`${path}/${name}`));
}
