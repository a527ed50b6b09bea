import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { existingPartOf } from '../../core/files/paths.js';

/** Polling works on any file system, and for editors that save by renaming. */
const POLL_MS = 150;

function stampOf(file: string): string {
  try {
    const existing = existingPartOf(file);
    const stats = statSync(existing);
    return existing === file || stats.isFile() ? `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}` : 'missing';
  } catch {
    return 'missing';
  }
}

/** A set of files, each as it was when it was added. */
export class WatchedFiles extends Set<string> {
  private readonly stamps = new Map<string, string>();

  override add(file: string): this {
    if (!this.has(file)) this.stamps.set(file, stampOf(file));
    return super.add(file);
  }

  /** Waits until one has changed, and is no longer being written. False if `signal` came first. */
  async changed(signal: AbortSignal): Promise<boolean> {
    const first = [...this.stamps.values()].join();
    for (let last = first; ; ) {
      await setTimeout(POLL_MS, undefined, { signal }).catch(() => {});
      if (signal.aborted) return false;
      const now = [...this].map(stampOf).join();
      if (now === last && now !== first) return true;
      last = now;
    }
  }
}
