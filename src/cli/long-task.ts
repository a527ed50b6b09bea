// What every long command has: a progress bar on a terminal, and a clean stop on Ctrl-C.

import { printable } from '../core/words.js';
import type { Progress } from '../tools/run/run.js';
import { NOTHING_WRITTEN, stoppable } from './signals.js';

const BAR_CELLS = 30;
const CLEAR_LINE = '\r\x1b[K';

/** Replaces the last status, on a terminal only. */
export function showStatus(line: string): void {
  const { isTTY, columns } = process.stderr;
  if (isTTY) process.stderr.write(CLEAR_LINE + line.slice(0, (columns || Infinity) - 1));
}

/** Prints a line that stays, above any status. */
export function notify(notice: string): void {
  showStatus('');
  process.stderr.write(`${printable(notice)}\n`);
}

export function whileSaying<Result>(status: string, work: () => Promise<Result>): Promise<Result> {
  showStatus(status);
  return work().finally(() => showStatus(''));
}

/** `newShare` is the part of `share` that was done in the time that has passed. */
export function barOf(share: number, elapsedSeconds: number, newShare = share): string {
  const filled = Math.round(share * BAR_CELLS);
  const left = newShare > 0 ? `  ${Math.ceil((elapsedSeconds * (1 - share)) / newShare)} s left` : '';
  return `${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)} ${String(Math.floor(share * 100)).padStart(3)}%${left}`;
}

/** `aftermath` tells the user what is left if the task is interrupted. */
export function longTask<Result>(
  work: (controls: { signal: AbortSignal; onProgress: (progress: Progress) => void }) => Promise<Result>,
  aftermath = NOTHING_WRITTEN,
): Promise<Result> {
  const startedMs = performance.now();
  const onProgress = ({ share }: Progress) => showStatus(barOf(share, (performance.now() - startedMs) / 1000));
  return stoppable((signal) => work({ signal, onProgress }), aftermath).finally(() => showStatus(''));
}
