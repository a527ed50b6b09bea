// Keeps track of half-written files, so that a process which exits suddenly leaves none behind.
import { rmSync } from 'node:fs';

const discards = new Set<() => void>();
let beforeEach: (() => void) | undefined;

function discardAll(): void {
  for (const discard of discards) discard();
}

/** Call it before the file is made. `discard` runs if the process exits before the returned function is called. */
export function noteUnfinished(discard: () => void): () => void {
  beforeEach?.();
  if (discards.size === 0) process.on('exit', discardAll);
  discards.add(discard);
  return () => {
    if (discards.delete(discard) && discards.size === 0) process.off('exit', discardAll);
  };
}

export function hasUnfinished(): boolean {
  return discards.size > 0;
}

/** The command uses this to start catching signals. The library itself leaves a host's signals alone. */
export function beforeUnfinished(listener: () => void): void {
  beforeEach = listener;
}

/** Removes a file or a folder of ours that is no longer needed. */
export function removeLeftover(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // A virus scanner may have it open, which must not hide the result or the real error.
  }
}
